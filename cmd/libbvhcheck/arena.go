package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
)

// arena is memory on C's heap that is freed together.
type arena []unsafe.Pointer

func (a *arena) free() {
	for _, p := range *a {
		C.free(p)
	}
	*a = nil
}

func (a *arena) text(s string) *C.char {
	p := C.CString(s)
	*a = append(*a, unsafe.Pointer(p))
	return p
}

// store copies bytes: an assignment would show the collector the garbage that it overwrites.
func store[T any](a *arena, value T) *T {
	p := C.CBytes(unsafe.Slice((*byte)(unsafe.Pointer(&value)), unsafe.Sizeof(value)))
	*a = append(*a, p)
	return (*T)(p)
}

// The header's error struct has the size of Go's.
var _ [unsafe.Sizeof(fault.Record{})]byte = [C.sizeof_bvhcheck_error]byte{}

func (a *arena) finding(f *check.Finding) *C.bvhcheck_finding {
	out := C.bvhcheck_finding{
		error:     *(*C.bvhcheck_error)(unsafe.Pointer(&f.Record)),
		code_name: codes()[f.Code].name, structure: a.text(f.Structure), message: a.text(f.Message),
		line: a.text(f.String()), vuid: a.text(f.VUID), offset: -1, severity: C.uint32_t(f.Severity),
	}
	if f.Offset != nil {
		out.offset = C.int64_t(*f.Offset)
	}
	if f.Node != nil {
		out.node, out.has_node = C.uint64_t(*f.Node), 1
	}
	if f.Witness != nil {
		out.witness = a.witness(f.Witness)
	}
	return store(a, out)
}

func (a *arena) witness(w *check.Witness) *C.bvhcheck_witness {
	out := C.bvhcheck_witness{
		t: C.double(w.T), mask: C.uint32_t(cmp.Or(w.Mask, math.MaxUint32)),
		geometry: C.uint32_t(w.Geometry), primitive: C.uint32_t(w.Primitive),
		instance: fault.None, structure: a.text(w.Structure),
	}
	for axis := range w.Origin {
		out.origin[axis], out.direction[axis] = C.float(w.Origin[axis]), C.float(w.Direction[axis])
	}
	if w.Instance != nil {
		out.instance = C.uint32_t(*w.Instance)
	}
	return store(a, out)
}
