package shaders

import (
	"regexp"
	"slices"
	"strings"
)

// A library is GLSL cut into its top-level declarations. Linking puts those that
// a kernel needs in an order that GLSL accepts. Translated code can then keep
// Go's order, and a driver compiles nothing that is not used.
type library struct {
	byName map[string][]string // several, where a function is overloaded
	always []string            // blocks and layout qualifiers, which declare no one name
}

var (
	comment    = regexp.MustCompile(`//.*|(?s)/\*.*?\*/`)
	identifier = regexp.MustCompile(`\.?\b[A-Za-z_]\w*`)
	// The name in a declaration is the last word before its parameters, its body or its value.
	declared  = regexp.MustCompile(`^(?:#define (\w+)|[^({=;]*?(\w+)(?:\[[^\]]*\])* *[({=;])`)
	qualifier = regexp.MustCompile(`= [a-z]\w*\)`)
	number    = regexp.MustCompile(`(\d+)u;?$`)
)

// add takes in a text. A directive is allowed inside a function, and outside one if it is a
// #define of one line, which replaces whatever had that name.
func (l *library) add(text string) {
	text = comment.ReplaceAllString(text, "")
	for text = strings.TrimSpace(text); text != ""; {
		end := declarationEnd(text)
		declaration := text[:end]
		text = strings.TrimSpace(text[end:])
		match := declared.FindStringSubmatch(declaration)
		if match == nil || strings.HasPrefix(declaration, "layout") {
			l.always = append(l.always, declaration)
		} else if name := match[1] + match[2]; declaration[0] == '#' {
			l.byName[name] = []string{declaration}
		} else if !slices.Contains(l.byName[name], declaration) {
			l.byName[name] = append(slices.Clip(l.byName[name]), declaration)
		}
	}
}

func declarationEnd(text string) int {
	depth := 0
	isFunction := false
	for i := range len(text) {
		switch c := text[i]; {
		case text[0] == '#':
			if c == '\n' {
				return i
			}
		case c == '{':
			if depth++; depth == 1 {
				isFunction = strings.HasSuffix(strings.TrimSpace(text[:i]), ")")
			}
		case c == '}':
			if depth--; depth == 0 && isFunction {
				return i + 1
			}
		case c == ';' && depth == 0:
			return i + 1
		}
	}
	return len(text)
}

// link returns main and all that it needs, each declaration after those that it names.
func (l *library) link() string {
	var text strings.Builder
	done := map[string]bool{}
	var write func(declarations []string)
	write = func(declarations []string) {
		for _, declaration := range declarations {
			for _, name := range identifier.FindAllString(declaration, -1) {
				if !done[name] {
					done[name] = true
					write(l.byName[name])
				}
			}
			text.WriteString(declaration + "\n")
		}
	}
	for _, declaration := range l.always {
		write([]string{qualifier.ReplaceAllStringFunc(declaration, l.literal)})
	}
	done["main"] = true
	write(l.byName["main"])
	return text.String()
}

// literal puts a constant's value in place of its name in a layout qualifier, as GLSL 4.30 demands.
func (l *library) literal(qualifier string) string {
	return "= " + number.FindStringSubmatch(l.byName[strings.Trim(qualifier, "= )")][0])[1] + ")"
}
