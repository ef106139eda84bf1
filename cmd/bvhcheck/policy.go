package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// maxSettingsSize bounds a config file or a layout description.
const maxSettingsSize = 1 << 20

// policyFlags are the flags that tell how much each code matters.
type policyFlags struct {
	cmd              *cobra.Command
	config           string
	ignore, severity []string
	warningsAsErrors bool
	cap              int
}

// config is the file that --config names.
type config struct {
	Ignore           []codeName                  `json:"ignore"`
	Severity         map[codeName]fault.Severity `json:"severity"`
	WarningsAsErrors bool                        `json:"warnings_as_errors"`
	Cap              *int                        `json:"cap"`
}

// codeName is a code that suggests the right name when it is misspelt.
type codeName fault.Code

func (c *codeName) UnmarshalText(text []byte) error {
	code, err := parseCode(string(text))
	*c = codeName(code)
	return err
}

func addPolicyFlags(cmd *cobra.Command) *policyFlags {
	p, flags := &policyFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&p.config, "config", "", "read the next four settings from a JSON `FILE`; flags override it")
	flags.StringSliceVar(&p.ignore, "ignore", nil, "do not report this `CODE`; may be repeated")
	flags.StringSliceVar(&p.severity, "severity", nil, "set `CODE=LEVEL`, where the level is off, warning or error; may be repeated")
	flags.BoolVar(&p.warningsAsErrors, "warnings-as-errors", false, "make an error of every warning")
	flags.IntVar(&p.cap, "cap", check.DefaultCap, "keep the first `N` findings of each code; totals count them all")
	flags.SortFlags = false
	_ = cmd.RegisterFlagCompletionFunc("ignore", completeCodes)
	return p
}

// policy reads the config file and applies the flags. Any error is a usage error.
func (p *policyFlags) policy() (check.Policy, error) {
	text := []byte("{}")
	if p.config != "" {
		var err error
		if text, err = mapped.ReadFile(p.config, maxSettingsSize); err != nil {
			return check.Policy{}, usageError{err}
		}
	}
	return p.over(text)
}

// over applies the flags over the text of a config file.
func (p *policyFlags) over(text []byte) (check.Policy, error) {
	var file config
	if err := textfile.DecodeJSON(p.config, text, &file); err != nil {
		return check.Policy{}, usageError{err}
	}
	policy := check.Policy{Severity: map[fault.Code]fault.Severity{}, WarningsAsErrors: file.WarningsAsErrors, Cap: p.cap}
	for code, severity := range file.Severity {
		policy.Severity[fault.Code(code)] = severity
	}
	for _, code := range file.Ignore {
		policy.Severity[fault.Code(code)] = fault.Off
	}
	if p.cmd.Flags().Changed("warnings-as-errors") {
		policy.WarningsAsErrors = p.warningsAsErrors
	}
	source := "--cap"
	if file.Cap != nil && !p.cmd.Flags().Changed("cap") {
		policy.Cap, source = *file.Cap, p.config+": cap"
	}
	if policy.Cap < 1 || policy.Cap > check.MaxCap {
		return policy, usagef("%s is %d; it must be from 1 to %d", source, policy.Cap, check.MaxCap)
	}
	return policy, p.setSeverities(policy.Severity)
}

func (p *policyFlags) setSeverities(severities map[fault.Code]fault.Severity) error {
	for _, setting := range p.severity {
		name, level, ok := strings.Cut(setting, "=")
		if !ok {
			return usagef("--severity takes CODE=LEVEL, not %q", setting)
		}
		var severity fault.Severity
		code, err := parseCode(name)
		if err == nil {
			err = severity.UnmarshalText([]byte(level))
		}
		if err != nil {
			return usagef("--severity: %w", err)
		}
		severities[code] = severity
	}
	for _, name := range p.ignore {
		code, err := parseCode(name)
		if err != nil {
			return usagef("--ignore: %w", err)
		}
		severities[code] = fault.Off
	}
	return nil
}
