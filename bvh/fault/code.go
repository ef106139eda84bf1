package fault

import (
	"fmt"
	"slices"
	"strings"
)

// Code identifies one kind of fault. Its number and its name never change.
type Code uint32

// CodeLimit is above every code's number.
const CodeLimit = 256

// Severity tells how much a finding matters.
type Severity uint8

// The severities.
const (
	Off     Severity = iota // not reported
	Warning                 // legal, but suspect
	Error                   // rays can go wrong, or traversal can crash
)

var severityNames = []string{"off", "warning", "error"}

// String returns "off", "warning" or "error".
func (s Severity) String() string {
	if int(s) < len(severityNames) {
		return severityNames[s]
	}
	return fmt.Sprintf("Severity(%d)", uint8(s))
}

// MarshalText implements [encoding.TextMarshaler].
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown severity %q (known: %s)", text, strings.Join(severityNames, ", "))
	}
	*s = Severity(i)
	return nil
}

// Info is a code's entry in the table.
type Info struct {
	Code     Code
	Name     string   // such as "topology.cycle"
	Severity Severity // unless the user changes it
	Meaning  string   // what is wrong
	Symptom  string   // what a user would see on screen
	Causes   string   // the usual causes
	Advice   string   // what to try
	GRL      []uint32 // the error codes of Intel's GRL that this one covers
	VUIDs    []string // the Vulkan rules that it enforces

	// message is the template of Record.Message. Codes whose findings are
	// always worded by the host have none.
	message string
	// special returns another template for a record that lacks the values of this one, or "".
	special func(*Record) string
	// vuid picks the rule that one record breaks, where VUIDs has several.
	vuid func(*Record) string
}

// Each family of codes has a file and a range of numbers of its own.
var table = slices.Concat(
	inputCodes,    // from 1
	topologyCodes, // from 32
	refitCodes,    // from 64
	instanceCodes, // from 80
	geometryCodes, // from 112
	sceneCodes,    // from 144
	updateCodes,   // from 160
	qualityCodes,  // from 176
	replayCodes,   // from 192
	rgpCodes,      // from 208
)

var byNumber = func() (index [CodeLimit]*Info) {
	for i := range table {
		index[table[i].Code] = &table[i]
	}
	return index
}()

// Codes returns every code, in numerical order.
func Codes() []Code {
	codes := make([]Code, len(table))
	for i := range table {
		codes[i] = table[i].Code
	}
	return codes
}

// ParseCode returns the code that has the given name.
func ParseCode(name string) (Code, error) {
	for i := range table {
		if table[i].Name == name {
			return table[i].Code, nil
		}
	}
	return 0, fmt.Errorf("unknown code %q", name)
}

// Info returns the code's entry. That of an unknown code has only its number and a made-up name.
func (c Code) Info() Info {
	if c < CodeLimit && byNumber[c] != nil {
		return *byNumber[c]
	}
	return Info{Code: c, Name: fmt.Sprintf("unknown.%d", uint32(c))}
}

// String returns the code's name.
func (c Code) String() string { return c.Info().Name }

// Check returns the family of the code: the part of its name before the dot.
func (c Code) Check() string {
	check, _, _ := strings.Cut(c.String(), ".")
	return check
}

// MarshalText implements [encoding.TextMarshaler].
func (c Code) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (c *Code) UnmarshalText(text []byte) (err error) {
	*c, err = ParseCode(string(text))
	return err
}
