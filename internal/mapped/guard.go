// Package mapped makes it safe to read a memory-mapped file that may shrink.
package mapped

import (
	"errors"
	"runtime"
	"runtime/debug"
)

// ErrFault tells that memory went away while it was being read.
var ErrFault = errors.New("a file shrank or became unreadable while it was mapped into memory, or a buffer was freed while it was being read")

// Guard calls read, and returns [ErrFault] if it touches memory that is no longer
// there. Every other panic, a nil dereference included, goes on.
// It covers only the calling goroutine.
func Guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch r := recover().(type) {
		case nil:
		case memoryFault:
			err = ErrFault
		default:
			panic(r)
		}
	}()
	return read()
}

// memoryFault is what the runtime panics with at an address that is not near nil.
type memoryFault interface {
	runtime.Error
	Addr() uintptr
}
