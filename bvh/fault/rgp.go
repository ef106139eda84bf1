package fault

var rgpCodes []Info
