package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// validator checks syntax and limits in one pass. encoding/json would need a copy
// of the text without its comments, and several passes more.
type validator struct {
	*document
	limits          JSONLimits
	at              int
	values, objects int
	relaxed         bool
}

// validate also reports whether the text has comments or trailing commas.
func validate(doc *document, limits JSONLimits) (relaxed bool, err error) {
	v := validator{document: doc, limits: limits}
	if err := v.value(0); err != nil {
		return false, err
	}
	if v.nextToken(); v.at < len(v.text) {
		return false, v.unexpected("after top-level value")
	}
	return v.relaxed, nil
}

// peek returns the current byte, or 0 at the end.
func (v *validator) peek() byte {
	if v.at < len(v.text) {
		return v.text[v.at]
	}
	return 0
}

// nextToken moves to the next token, and returns its first byte.
func (v *validator) nextToken() byte {
	for isSpace(v.peek()) {
		v.at++
	}
	if v.peek() == '/' {
		v.at, v.relaxed = v.skipSpace(v.at), true
	}
	return v.peek()
}

func (v *validator) value(depth int) error {
	c := v.nextToken()
	if v.values++; v.values > v.limits.Values {
		return v.errorAt(v.at, fmt.Errorf("the file has more than the limit of %d values", v.limits.Values))
	}
	switch c {
	case '{':
		if v.objects++; v.objects > v.limits.Objects {
			return v.errorAt(v.at, fmt.Errorf("the file has more than the limit of %d objects", v.limits.Objects))
		}
		return v.container('}', depth+1)
	case '[':
		return v.container(']', depth+1)
	case '"':
		return v.quoted()
	case 't':
		return v.literal("true")
	case 'f':
		return v.literal("false")
	case 'n':
		return v.literal("null")
	}
	return v.number()
}

func (v *validator) container(closer byte, depth int) error {
	if depth > MaxJSONDepth {
		return v.errorAt(v.at, fmt.Errorf("values are nested deeper than the limit of %d", MaxJSONDepth))
	}
	v.at++
	for v.nextToken() != closer {
		if closer == '}' {
			if err := v.key(); err != nil {
				return err
			}
		}
		if err := v.value(depth); err != nil {
			return err
		}
		if c := v.nextToken(); c == closer {
			break
		} else if c != ',' {
			return v.unexpected(fmt.Sprintf("where ',' or '%c' should be", closer))
		}
		if v.at++; v.nextToken() == closer {
			v.relaxed = true
		}
	}
	v.at++
	return nil
}

func (v *validator) key() error {
	if v.peek() != '"' {
		return v.unexpected("where a key in double quotes should be")
	}
	if err := v.quoted(); err != nil {
		return err
	}
	if v.nextToken() != ':' {
		return v.unexpected("where ':' should be")
	}
	v.at++
	return nil
}

func (v *validator) literal(word string) error {
	for i := range len(word) {
		if v.peek() != word[i] {
			return v.unexpected("in what should be " + word)
		}
		v.at++
	}
	return nil
}

func (v *validator) number() error {
	start := v.at
	if v.peek() == '-' {
		v.at++
	}
	if v.peek() == '0' {
		v.at++
	} else if !v.digits() {
		return v.unexpected("where a value should be")
	}
	if v.peek() == '.' {
		if v.at++; !v.digits() {
			return v.unexpected("after a decimal point")
		}
	}
	if c := v.peek(); c == 'e' || c == 'E' {
		if v.at++; v.peek() == '+' || v.peek() == '-' {
			v.at++
		}
		if !v.digits() {
			return v.unexpected("in an exponent")
		}
	}
	return v.withinToken(start, v.at-start)
}

func (v *validator) digits() (some bool) {
	start := v.at
	for v.peek()-'0' <= 9 {
		v.at++
	}
	return v.at > start
}

func (v *validator) quoted() error {
	start := v.at
	for v.at++; ; {
		text, i := v.text, v.at
		for i < len(text) && text[i]-' ' < utf8.RuneSelf-' ' && text[i] != '"' && text[i] != '\\' {
			i++
		}
		v.at = i
		switch c := v.peek(); {
		case c == '"':
			v.at++
			return v.withinToken(start, i-start-1)
		case c == '\\':
			if !v.escape() {
				return v.unexpected(`in a string's escape; write a backslash as \\, or use / in paths`)
			}
		case c < ' ':
			return v.unexpected("in a string")
		default:
			_, size := utf8.DecodeRune(text[i:])
			if size == 1 && !v.limits.AnyBytes {
				return v.errorAt(i, errors.New("the text is not UTF-8; save the file as UTF-8 or UTF-16"))
			}
			v.at += size
		}
	}
}

func (v *validator) escape() (sound bool) {
	v.at++
	allowed, count := `"\/bfnrt`, 1
	if v.peek() == 'u' {
		allowed, count = "0123456789abcdefABCDEF", 4
		v.at++
	}
	for range count {
		if strings.IndexByte(allowed, v.peek()) < 0 {
			return false
		}
		v.at++
	}
	return true
}

func (v *validator) withinToken(start, size int) error {
	if size > v.limits.Token {
		return v.errorAt(start, fmt.Errorf("a string or number has %d bytes, more than the limit of %d MiB", size, v.limits.Token>>20))
	}
	return nil
}

// unexpected blames the current character, with a cure for what fprintf most often gets wrong.
func (v *validator) unexpected(where string) error {
	if v.at >= len(v.text) {
		return v.errorAt(len(v.text), errors.New("the JSON ends too early; the file may have been cut short"))
	}
	switch near := bytes.ToLower(v.text[max(v.at-1, 0):min(v.at+4, len(v.text))]); {
	case strings.Contains(where, "string"):
	case bytes.HasPrefix(near, []byte("0x")):
		where += "; put a hexadecimal number in quotes"
	case bytes.Contains(near, []byte("nan")), bytes.Contains(near, []byte("inf")):
		where += "; JSON has no bare NaN or infinity"
	}
	r, _ := utf8.DecodeRune(v.text[v.at:])
	return v.errorAt(v.at, fmt.Errorf("invalid character %+q %s", r, where))
}
