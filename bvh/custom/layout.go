// Package custom checks trees in layouts of your own.
//
// Describe your buffers as you upload them, in a JSON file for [Parse] or as a
// [Description] for [Compile], and put the resulting [Layout] in a structure.
// Both backends then read your bytes in place. For a tree that no description
// fits, such as one of pointers, walk it yourself and fill a [Recorder].
package custom

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// Layout is a compiled description. It implements [bvh.Layout], and threads may share it.
type Layout struct {
	handle
	text string
}

type handle = kernel.Handle

// Compile checks a description and returns its layout. An error starts with the key at fault.
func Compile(d Description) (*Layout, error) {
	compiled, err := compile(&d)
	if err != nil {
		return nil, err
	}
	text, err := marshal(d)
	if err != nil {
		return nil, err
	}
	return &Layout{kernel.NewHandle(compiled), string(text)}, nil
}

// Parse compiles a description in JSON, which may have comments.
// An error gives the line and the key at fault.
func Parse(text []byte) (*Layout, error) {
	layout := new(Layout)
	if err := textfile.DecodeJSON("", text, layout); err != nil {
		return nil, err
	}
	layout.text = string(textfile.UTF8(text))
	return layout, nil
}

// Text returns the description as it was written, comments included.
func (l *Layout) Text() string { return l.text }

// Description returns a copy of the description, to read or to change and [Compile].
func (l *Layout) Description() Description {
	var d Description
	_ = textfile.DecodeJSON("", []byte(l.text), &d) // it has been compiled
	return d
}

// MarshalJSON returns the description as plain JSON.
func (l *Layout) MarshalJSON() ([]byte, error) { return marshal(l.Description()) }

// UnmarshalValue is how the package capture reads a description inside a manifest. Use [Parse].
func (l *Layout) UnmarshalValue(v textfile.Value) error {
	var version int
	if err := v.Member("version").Decode(&version); err != nil {
		return err
	}
	if version > Version { // before its new keys are called misspellings
		return place(v, checkVersion(version))
	}
	if err := refuseByName(v); err != nil {
		return err
	}
	var d Description
	if err := v.Decode(&d); err != nil {
		return err
	}
	compiled, err := Compile(d)
	if err != nil {
		return place(v, err)
	}
	*l = *compiled
	return nil
}

// key is the path to a part of a description. A list's element has its index as a name.
type key []string

func (k key) at(names ...string) key { return slices.Concat(k, names) }

func (k key) errorf(format string, args ...any) error {
	return &keyError{k, fmt.Errorf(format, args...)}
}

type keyError struct {
	key key
	err error
}

func (e *keyError) Error() string { return fmt.Sprintf("%.200s: %v", strings.Join(e.key, "."), e.err) }
func (e *keyError) Unwrap() error { return e.err }

// place gives an error the line of its key, or that of the object that lacks the key.
func place(v textfile.Value, err error) error {
	keyed, ok := errors.AsType[*keyError](err)
	if !ok {
		return v.Errorf("%w", err)
	}
	for i, name := range keyed.key {
		next := v.Member(name)
		if index, err := strconv.Atoi(name); err == nil && index >= 0 && index < v.Len() {
			next = slices.Collect(v.Elements())[index]
		}
		if !next.Present() {
			return v.Errorf("%w", &keyError{keyed.key[i:], keyed.err})
		}
		v = next
	}
	return v.Errorf("%w", keyed.err)
}

// unsupported is an error that matches [errors.ErrUnsupported].
type unsupported string

func (u unsupported) Error() string      { return string(u) }
func (unsupported) Is(target error) bool { return target == errors.ErrUnsupported }

func checkVersion(version int) error {
	switch {
	case version < 1:
		return key{"version"}.errorf(`missing; start the description with "version": %d`, Version)
	case version > Version:
		return key{"version"}.errorf("%w", unsupported(fmt.Sprintf("this bvhcheck reads descriptions up to version %d, not %d", Version, version)))
	}
	return nil
}

// refusal returns the error for a key or a type whose name asks for what the language lacks, or nil.
func refusal(name string) error {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	for _, word := range words {
		switch word {
		case "motion", "time", "times", "keyframes":
			return unsupported("motion is not supported: describe the boxes and transforms of one moment")
		case "obb", "oriented", "orientation", "unaligned", "rotation":
			return unsupported("oriented boxes are not supported: only axis-aligned ones can be described")
		}
	}
	return nil
}

// refuseByName looks through the keys of the language, but not through the user's own names.
func refuseByName(v textfile.Value) error {
	for name, value := range v.Members() {
		if err := refusal(name.Text()); err != nil {
			return value.Errorf("%w", err)
		}
		if slices.Contains([]string{"node", "children", "box", "leaf", "primitive", "instance"}, name.Text()) {
			if err := refuseByName(value); err != nil {
				return err
			}
		}
	}
	return nil
}
