package textfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"strings"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

// Value is a JSON value that is not decoded yet and knows its place in the file.
// As a field of a struct given to [Value.Decode], it serves keys that take
// several forms, long arrays, and errors found after decoding.
// The zero Value stands for a key that is absent or null.
type Value struct {
	doc   *document
	start int
}

// Kind is the JSON type of a [Value], worded for messages.
type Kind string

// The kinds.
const (
	Absent Kind = "nothing"
	Null   Kind = "null"
	Bool   Kind = "true or false"
	Number Kind = "a number"
	String Kind = "a string"
	Array  Kind = "an array"
	Object Kind = "an object"
)

// Present reports whether v is anything but the zero Value.
func (v Value) Present() bool { return v.doc != nil }

// Kind returns the JSON type of v.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Absent
	}
	switch v.doc.text[v.start] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Object
	}
	return Number
}

// Raw returns v as standard JSON, which may take a copy. The caller must not change it.
func (v Value) Raw() []byte {
	if kind := v.Kind(); (kind == Array || kind == Object) && v.doc.relaxed {
		return v.doc.standard(v.start, v.end())
	}
	return v.Source()
}

// Source returns v as it is written, without a copy. The caller must not change it.
func (v Value) Source() []byte {
	if v.doc == nil {
		return nil
	}
	return v.doc.text[v.start:v.end()]
}

// Text returns the contents of a string, and the source text of any other value.
func (v Value) Text() string { return string(v.text()) }

// Is reports whether [Value.Text] would return text, and allocates less.
func (v Value) Is(text string) bool { return string(v.text()) == text }

func (v Value) text() []byte {
	raw := v.Source()
	if v.Kind() != String {
		return raw
	}
	if len(raw) >= 2 && bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	var s string
	_ = json.Unmarshal(raw, &s) // the document is valid
	return []byte(s)
}

// Elements yields the elements of an array, and nothing for any other value.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != Array {
			return
		}
		for element := v.first(); !element.atClose() && yield(element); {
			element = element.next()
		}
	}
}

// Members yields the keys and values of an object in the file's order, and
// nothing for any other value. It does not look for repeated keys.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		for key := v.first(); !key.atClose(); {
			value := key.next()
			if !yield(key, value) {
				return
			}
			key = value.next()
		}
	}
}

// Member returns the value of an object's key, or the zero Value.
func (v Value) Member(name string) Value {
	for key, value := range v.Members() {
		if key.Is(name) && value.Kind() != Null {
			return value
		}
	}
	return Value{}
}

// Errorf returns an [Error] at v's line and column that starts with v's path,
// such as structures[2].nodes. It understands %w.
func (v Value) Errorf(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if v.doc == nil {
		return err
	}
	if path := v.path(); path != "" {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return v.doc.errorAt(v.start, err)
}

// path finds the way from the root to v. That of a key is its object's.
func (v Value) path() string {
	var path strings.Builder
	for at := (Value{v.doc, v.doc.skipSpace(0)}); at.start < v.start; {
		parent, step, index := at, "", -1
		for element := range parent.Elements() {
			if element.start > v.start {
				break
			}
			if at, index = element, index+1; at == v {
				break // finding its end may take long
			}
		}
		if index >= 0 {
			step = fmt.Sprintf("[%d]", index)
		}
		for key, value := range parent.Members() {
			if key.start == v.start {
				at, step = key, ""
			}
			if value.start > v.start {
				break
			}
			at, step = value, fmt.Sprintf(".%.80s", key.text())
			if at == v {
				break
			}
		}
		path.WriteString(step)
	}
	return strings.TrimPrefix(path.String(), ".")
}

// valueAt returns the value or closing bracket that validation found at i, or after space there.
// It may be gone: a mapped file that shrinks reads as zeros up to the end of a page, without a fault.
func (d *document) valueAt(i int) Value {
	if i = d.skipSpace(i); i == len(d.text) || d.text[i] <= ' ' {
		panic(mapped.ErrFault)
	}
	return Value{d, i}
}

func (v Value) first() Value { return v.doc.valueAt(v.start + 1) }

// next returns what follows v and the comma or colon after it.
func (v Value) next() Value {
	after := v.doc.valueAt(max(v.end(), v.start+1))
	if c := v.doc.text[after.start]; c == ',' || c == ':' {
		return v.doc.valueAt(after.start + 1)
	}
	return after
}

func (v Value) atClose() bool { return v.doc.text[v.start] == ']' || v.doc.text[v.start] == '}' }

// end returns the offset after v.
func (v Value) end() int {
	text, i := v.doc.text, v.start
	switch text[i] {
	case '"':
		return v.doc.stringEnd(i)
	case '{', '[':
		for depth := 0; i < len(text); i++ {
			switch text[i] {
			case '"':
				i = v.doc.stringEnd(i) - 1
			case '/':
				i = max(i, v.doc.commentEnd(i)-1)
			case '{', '[':
				depth++
			case '}', ']':
				if depth--; depth == 0 {
					return i + 1
				}
			}
		}
		panic(mapped.ErrFault) // see valueAt
	}
	for i < len(text) && text[i] > ' ' && text[i] != ',' && text[i] != '/' && text[i] != ']' && text[i] != '}' {
		i++
	}
	return i
}
