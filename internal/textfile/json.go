package textfile

import (
	"bytes"
	"errors"
	"fmt"
)

// Limits on every JSON file.
const (
	MaxJSONSize  = 512 << 20 // bytes
	MaxJSONDepth = 64        // objects and arrays inside one another
)

// The limits of [ParseJSON]. Only a file with under 8 bytes for each value can reach the second.
const (
	MaxJSONToken  = 1 << 20 // bytes in one string or number
	MaxJSONValues = 1 << 26
)

// JSONLimits are the limits that depend on how a file will be decoded.
type JSONLimits struct {
	Token           int // bytes in one string or number
	Values, Objects int // in the whole file
	// AnyBytes lets strings hold what is not UTF-8.
	AnyBytes bool
}

// DecodeJSON is [ParseJSON] followed by [Value.Decode].
func DecodeJSON(file string, data []byte, into any) error {
	v, err := ParseJSON(file, data)
	if err != nil {
		return err
	}
	return v.Decode(into)
}

// ParseJSON checks the syntax of data, which may have comments and trailing
// commas and be in any encoding that [UTF8] reads. It builds no tree, and does not
// copy UTF-8. The value may point into data, which is never written to.
// The name of the file is only for messages, and may be empty.
func ParseJSON(file string, data []byte) (Value, error) {
	return JSONLimits{Token: MaxJSONToken, Values: MaxJSONValues, Objects: MaxJSONValues}.Parse(file, data)
}

// Parse is [ParseJSON] with other limits.
func (l JSONLimits) Parse(file string, data []byte) (Value, error) {
	if len(data) > MaxJSONSize {
		return Value{}, ErrorAt(file, nil, 0, fmt.Errorf("the file has %d bytes, more than the limit of %d MiB", len(data), MaxJSONSize>>20))
	}
	text, err := Convert(data)
	if err != nil {
		return Value{}, ErrorAt(file, nil, 0, err)
	}
	doc := &document{file: file, text: text}
	start := doc.skipSpace(0)
	if start == len(text) {
		return Value{}, doc.errorAt(start, errors.New("the file is empty"))
	}
	if doc.relaxed, err = validate(doc, l); err != nil {
		return Value{}, err
	}
	return Value{doc, start}, nil
}

// document is a JSON file's text. Once ParseJSON has returned, its syntax is sound.
type document struct {
	file    string
	text    []byte
	relaxed bool // it has comments or trailing commas
}

func (d *document) errorAt(offset int, err error) error { return ErrorAt(d.file, d.text, offset, err) }

// standard returns a copy of the value from start to end, with spaces for its comments and trailing commas.
func (d *document) standard(start, end int) []byte {
	text := bytes.Clone(d.text[start:end])
	for i := start; i < end; {
		next, blank := i+1, false
		switch d.text[i] {
		case '"':
			next = d.stringEnd(i)
		case '/':
			next, blank = max(next, d.commentEnd(i)), true
		case ',':
			blank = d.valueAt(next).atClose()
		}
		for ; blank && i < min(next, end); i++ {
			if d.text[i] != '\n' {
				text[i-start] = ' '
			}
		}
		i = next
	}
	return text
}

// commentEnd returns the offset after the comment at i, or i if there is none.
// A block comment that is never closed runs to the end of the file.
func (d *document) commentEnd(i int) int {
	switch rest := d.text[i:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexAny(rest, "\r\n"); n >= 0 {
			return i + n
		}
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return i + 2 + n + 2
		}
	default:
		return i
	}
	return len(d.text)
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\r' || c == '\t' }

// skipSpace skips comments too.
func (d *document) skipSpace(i int) int {
	for text := d.text; i < len(text); {
		switch c := text[i]; {
		case isSpace(c):
			i++
		case c != '/':
			return i
		default:
			end := d.commentEnd(i)
			if end == i {
				return i
			}
			i = end
		}
	}
	return i
}

// stringEnd returns the offset after the string that opens at i.
func (d *document) stringEnd(i int) int {
	text := d.text
	for i++; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}
