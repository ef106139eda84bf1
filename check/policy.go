package check

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// DefaultCap is the number of findings kept for each code, unless a [Policy] says otherwise.
const DefaultCap = 100

// MaxCap is the largest cap.
const MaxCap = 1 << 20

// Policy tells how much each code matters. The zero Policy keeps the defaults.
type Policy struct {
	// Severity overrides the severity of some codes. [fault.Off] ignores one.
	Severity map[fault.Code]fault.Severity `json:"severity,omitempty"`
	// WarningsAsErrors makes an error of every warning.
	WarningsAsErrors bool `json:"warnings_as_errors,omitempty"`
	// Cap is the number of findings kept for each code; 0 means [DefaultCap].
	Cap int `json:"cap,omitempty"`
}

func (p *Policy) severity(code fault.Code) fault.Severity {
	severity, ok := p.Severity[code]
	if !ok {
		severity = code.Info().Severity
	}
	if severity == fault.Warning && p.WarningsAsErrors {
		return fault.Error
	}
	return severity
}

func (p *Policy) limit() int {
	if p.Cap <= 0 {
		return DefaultCap
	}
	return min(p.Cap, MaxCap)
}

// Reporter gathers findings into a report under a policy. Every kind of check
// uses one, so that all share their codes, caps and verdicts.
type Reporter struct {
	policy Policy
	report *Report
	kept   [fault.CodeLimit]int32
}

// NewReporter empties the report, keeping its memory, and returns a reporter that fills it.
func NewReporter(report *Report, policy Policy) *Reporter {
	r := new(Reporter)
	r.reset(report, policy)
	return r
}

func (r *Reporter) reset(report *Report, policy Policy) {
	*r = Reporter{policy: policy, report: report}
	findings := report.Findings[:0]
	if findings == nil {
		findings = []Finding{} // JSON has a list even when it is empty
	}
	*report = Report{Version: ReportVersion, Valid: true, Findings: findings, Notes: report.Notes[:0]}
}

// Add counts a finding, and keeps it unless its code has reached the cap.
// It fills in the finding's Check and Severity.
func (r *Reporter) Add(f Finding) {
	f.Check, f.Severity = f.Code.Check(), r.policy.severity(f.Code)
	if f.Severity == fault.Off {
		return
	}
	if int(r.kept[f.Code]) >= r.policy.limit() {
		r.omit(f.Code, 1)
		return
	}
	r.kept[f.Code]++
	r.count(f.Code, 1)
	r.report.Findings = append(r.report.Findings, f)
}

// Note adds a remark to the report.
func (r *Reporter) Note(n Note) { r.report.Notes = append(r.report.Notes, n) }

// omit counts findings that are not kept.
func (r *Reporter) omit(code fault.Code, n int64) {
	if n > 0 && r.policy.severity(code) != fault.Off {
		r.report.Truncated = true
		r.count(code, n)
	}
}

func (r *Reporter) count(code fault.Code, n int64) {
	if r.report.Totals == nil {
		r.report.Totals = make(map[fault.Code]int64)
	}
	r.report.Totals[code] += n
	if r.policy.severity(code) == fault.Error {
		r.report.Errors += n
		r.report.Valid = false
	} else {
		r.report.Warnings += n
	}
}
