// Package custom checks trees in layouts of your own.
//
// Describe your buffers as you upload them, in a JSON file for [Parse] or as a
// [Description] for [Compile], and put the resulting [Layout] in a structure.
// Both backends then read your bytes in place. For a tree that no description
// fits, such as one of pointers, walk it yourself and fill a [Recorder].
package custom

import (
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

// UnmarshalValue serves the package capture, and may change. Use [Parse].
func (l *Layout) UnmarshalValue(v textfile.Value) error {
	var version int
	if err := v.Member("version").Decode(&version); err != nil {
		return err
	}
	if version > newestVersion { // before its new keys are called misspellings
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
