package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

// misuse is a mistake of the caller's.
type misuse string

func (m misuse) Error() string { return string(m) }

func misusef(format string, args ...any) error { return misuse(fmt.Sprintf(format, args...)) }

// These stand for the statuses that are not failures.
var (
	errInvalid  = errors.New("the scene has errors")
	errNotReady = errors.New("the check is still running")
)

func init() { mapped.ContainPanics() }

// guard runs the body of an exported function, and turns its error or its panic into a status.
func guard(body func() error) C.bvhcheck_status {
	err := mapped.Guard(body)
	switch {
	case err == nil:
		return C.BVHCHECK_OK
	case errors.Is(err, errInvalid):
		return C.BVHCHECK_INVALID
	case errors.Is(err, errNotReady):
		return C.BVHCHECK_NOT_READY
	}
	setLastError(err.Error())
	if _, ok := errors.AsType[misuse](err); ok {
		return C.BVHCHECK_MISUSE
	}
	if errors.Is(err, mapped.ErrPanic) {
		return C.BVHCHECK_INTERNAL
	}
	if isDeviceLost(err) {
		return C.BVHCHECK_DEVICE_LOST
	}
	return C.BVHCHECK_FAILED
}

// orNull is guard for a function that returns a pointer.
func orNull[T any](body func() (*T, error)) (result *T) {
	guard(func() (err error) {
		result, err = body()
		return err
	})
	return result
}

// setLastError relies on a call from C staying on its caller's thread.
func setLastError(text string) {
	first := C.bvhcheck_bridge_error()
	if first == nil {
		return
	}
	buffer := unsafe.Slice((*byte)(unsafe.Pointer(first)), C.BVHCHECK_BRIDGE_ERROR_SIZE)
	text = strings.ToValidUTF8(text[:min(len(text), len(buffer)-1)], "")
	buffer[copy(buffer, text)] = 0
}

var noRoom = C.CString("there was no memory to keep the cause in")

//export bvhcheck_last_error
func bvhcheck_last_error() *C.const_char { return cmp.Or(C.bvhcheck_bridge_error(), noRoom) }
