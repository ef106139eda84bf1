package witness

const MaxCaseSteps = maxCaseSteps

func (f *Finder) Spent() int { return f.spent }
