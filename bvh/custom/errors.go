package custom

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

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
		return key{"version"}.errorf(`missing; start the description with "version": %d`, newestVersion)
	case version > newestVersion:
		return key{"version"}.errorf("%w", unsupported(fmt.Sprintf("this bvhcheck reads descriptions up to version %d, not %d", newestVersion, version)))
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
