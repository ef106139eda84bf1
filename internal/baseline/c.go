package baseline

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	comment    = regexp.MustCompile(`(?s)/\*.*?\*/`)
	define     = regexp.MustCompile(`(?m)^#define \w+ .+`)
	enumerator = regexp.MustCompile(`\bBVH[A-Z0-9_]+ = \w+`)
	structure  = regexp.MustCompile(`typedef struct (\w+) \{([^}]*)\}`)
	alias      = regexp.MustCompile(`(?m)^typedef [^{(]+;`)
	function   = regexp.MustCompile(`(?m)^(\w.*\w\()(.*)\)(?:;| \{) *$`)
	// parameter matches the name at the end of a parameter, which is free to change.
	parameter = regexp.MustCompile(`(?: |(\*))\w+(,|$)`)
)

// CHeader lists the declarations of one of our headers. A field is listed with its place, and a
// struct with its length unless mayGrow takes its name, so only a field at the end is an addition.
func CHeader(text string, mayGrow func(name string) bool) []string {
	text = comment.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")
	var lines []string
	for _, pattern := range []*regexp.Regexp{define, enumerator, alias} {
		lines = append(lines, pattern.FindAllString(text, -1)...)
	}
	for _, match := range function.FindAllStringSubmatch(text, -1) {
		lines = append(lines, match[1]+parameter.ReplaceAllString(match[2], "$1$2")+")")
	}
	for _, match := range structure.FindAllStringSubmatch(text, -1) {
		name, fields := match[1], strings.Split(match[2], ";")
		for i, field := range fields[:len(fields)-1] {
			lines = append(lines, fmt.Sprintf("struct %s, member %02d: %s", name, i, field))
		}
		if !mayGrow(name) {
			lines = append(lines, fmt.Sprintf("struct %s has %d members", name, len(fields)-1))
		}
	}
	for i, line := range lines {
		lines[i] = strings.Join(strings.Fields(line), " ")
	}
	return lines
}
