// Package mapped loads files of bounded size, and makes it safe to read a mapped one that may shrink.
package mapped

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// ErrFault tells that memory went away while it was being read.
var ErrFault = errors.New("a file shrank or became unreadable while it was mapped into memory, or a buffer was freed while it was being read")

// ErrPanic is in the error that [Guard] returns for a panic, after [ContainPanics].
var ErrPanic = errors.New("a bug in bvhcheck")

var contained atomic.Bool

// ContainPanics makes every later [Guard] return any panic as an error. It is for a host
// that is not ours to end, and works because each goroutine of a check runs under a Guard.
func ContainPanics() { contained.Store(true) }

// Guard calls read, and returns [ErrFault] if it touches memory that is no longer
// there, or panics with that error. Every other panic, a nil dereference included, goes on.
// It covers only the calling goroutine.
func Guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover().(type) {
		case nil:
		case memoryFault:
			err = ErrFault
		default:
			if cause, ok := r.(error); ok && errors.Is(cause, ErrFault) {
				err = ErrFault
				return
			}
			if !contained.Load() {
				panic(r)
			}
			err = fmt.Errorf("%w: %v\n%s", ErrPanic, r, debug.Stack())
		}
	}()
	return read()
}

// memoryFault is what the runtime panics with at an address that is not near nil.
type memoryFault interface {
	runtime.Error
	Addr() uintptr
}
