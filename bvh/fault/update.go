package fault

var updateCodes []Info
