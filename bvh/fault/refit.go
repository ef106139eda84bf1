package fault

var refitCodes []Info
