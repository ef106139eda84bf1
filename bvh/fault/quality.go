package fault

var qualityCodes []Info
