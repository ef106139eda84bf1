package fault

var replayCodes []Info
