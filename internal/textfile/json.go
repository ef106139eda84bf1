package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// Limits on a JSON file.
const (
	MaxJSONSize  = 512 << 20 // bytes
	MaxJSONDepth = 64        // objects and arrays inside one another
)

// DecodeJSON is [ParseJSON] followed by [Value.Decode].
func DecodeJSON(file string, data []byte, into any) error {
	v, err := ParseJSON(file, data)
	if err != nil {
		return err
	}
	return v.Decode(into)
}

// ParseJSON checks the syntax of data, which may have comments and trailing
// commas and be in any encoding that [UTF8] reads. It builds no tree, so memory
// stays near the file's size. The value may point into data, which is never
// written to. The name of the file is only for messages, and may be empty.
func ParseJSON(file string, data []byte) (Value, error) {
	if len(data) > MaxJSONSize {
		return Value{}, ErrorAt(file, nil, 0, fmt.Errorf("the file has %d bytes, more than the limit of %d MiB", len(data), MaxJSONSize>>20))
	}
	doc := &document{file: file, text: UTF8(data)}
	if err := doc.standardize(); err != nil {
		return Value{}, err
	}
	start := doc.skipSpace(0)
	if start == len(doc.text) {
		return Value{}, doc.errorAt(start, errors.New("the file is empty"))
	}
	if !json.Valid(doc.text) {
		return Value{}, doc.syntaxError()
	}
	if !utf8.Valid(doc.text) {
		return Value{}, doc.errorAt(firstInvalidRune(doc.text), errors.New("the text is not UTF-8; save the file as UTF-8 or UTF-16"))
	}
	return Value{doc, start}, nil
}

// document is a JSON file's text. Once ParseJSON has returned, it is valid JSON.
type document struct {
	file string
	text []byte
}

func (d *document) errorAt(offset int, err error) error { return ErrorAt(d.file, d.text, offset, err) }

// standardize turns comments and trailing commas into spaces, so that every
// offset stays, and enforces the limit on nesting.
func (d *document) standardize() error {
	copied := false
	blank := func(from, to int) {
		if !copied {
			d.text, copied = bytes.Clone(d.text), true
		}
		for i := from; i < to; i++ {
			if d.text[i] != '\n' {
				d.text[i] = ' '
			}
		}
	}
	depth, comma, last := 0, -1, byte(',')
	for i := d.skipSpace(0); i < len(d.text); i = d.skipSpace(i) {
		c, next := d.text[i], i+1
		switch c {
		case '/':
			if end := d.commentEnd(i); end > i {
				blank(i, end)
				i = end
				continue
			}
		case '"':
			next = d.stringEnd(i)
		case '{', '[':
			if depth++; depth > MaxJSONDepth {
				return d.errorAt(i, fmt.Errorf("values are nested deeper than the limit of %d", MaxJSONDepth))
			}
		case '}', ']':
			depth--
			if comma >= 0 {
				blank(comma, comma+1)
			}
		}
		comma = -1
		if c == ',' && last != ',' && last != '[' && last != '{' {
			comma = i
		}
		i, last = next, c
	}
	return nil
}

// commentEnd returns the offset after the comment at i, or i if there is none.
// A block comment that is never closed runs to the end of the file.
func (d *document) commentEnd(i int) int {
	var closer string
	switch rest := d.text[i:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		closer = "\n"
	case bytes.HasPrefix(rest, []byte("/*")):
		closer = "*/"
	default:
		return i
	}
	if n := bytes.Index(d.text[i+2:], []byte(closer)); n >= 0 {
		return i + 2 + n + len(closer)
	}
	return len(d.text)
}

func (d *document) skipSpace(i int) int {
	for i < len(d.text) && (d.text[i] == ' ' || d.text[i] == '\n' || d.text[i] == '\r' || d.text[i] == '\t') {
		i++
	}
	return i
}

// stringEnd returns the offset after the string that opens at i.
func (d *document) stringEnd(i int) int {
	for i++; i < len(d.text); i++ {
		switch d.text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(d.text)
}

// syntaxError explains why the text is not JSON, with a cure for what fprintf
// most often gets wrong.
func (d *document) syntaxError() error {
	var syntax *json.SyntaxError
	if err := json.Unmarshal(d.text, new(struct{})); !errors.As(err, &syntax) {
		return d.errorAt(0, errors.New("the text is not JSON"))
	}
	message := syntax.Error()
	if strings.Contains(message, "unexpected end") {
		return d.errorAt(len(d.text), errors.New("the JSON ends too early; the file may have been cut short"))
	}
	at := max(int(syntax.Offset)-1, 0)
	near := bytes.ToLower(d.text[max(at-1, 0):min(at+3, len(d.text))])
	switch {
	case strings.Contains(message, "escape"):
		message += `; write a backslash as \\, or use / in paths`
	case bytes.HasPrefix(near, []byte("0x")):
		message += "; put a hexadecimal number in quotes"
	case bytes.Contains(near, []byte("nan")), bytes.Contains(near, []byte("inf")):
		message += "; JSON has no bare NaN or infinity"
	}
	return d.errorAt(at, errors.New(message))
}

func firstInvalidRune(text []byte) int {
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
	return len(text)
}
