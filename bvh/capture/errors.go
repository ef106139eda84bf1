package capture

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// FormatError tells that a file is of a known kind, but malformed or incomplete.
// It says nothing about the trees in it.
type FormatError struct {
	Path string // the file or folder that was opened
	Err  error  // the cause, with the line or the offset where there is one
}

func (e *FormatError) Error() string { return plain.Text(e.Path + ": " + e.Err.Error()) }

// Unwrap returns the cause.
func (e *FormatError) Unwrap() error { return e.Err }

// UnsupportedError tells that a file may be sound, but is of a kind, version or
// layout that this release does not read. It matches [errors.ErrUnsupported].
type UnsupportedError struct {
	Path string // the file or folder that was opened
	Err  error  // the cause
}

func (e *UnsupportedError) Error() string { return plain.Text(e.Path + ": " + e.Err.Error()) }

// Unwrap returns the cause.
func (e *UnsupportedError) Unwrap() error { return e.Err }

// unsupportedCause matches errors.ErrUnsupported without repeating its text.
type unsupportedCause struct{ error }

func (unsupportedCause) Is(target error) bool { return target == errors.ErrUnsupported }

func unsupported(format string, args ...any) error {
	return unsupportedCause{fmt.Errorf(format, args...)}
}

// classify gives a reader's error its public type.
func classify(path string, err error) error {
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return &UnsupportedError{path, err}
	case errors.Is(err, mapped.ErrFault), errors.Is(err, fs.ErrPermission):
		return &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return &FormatError{path, err}
}
