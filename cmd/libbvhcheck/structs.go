package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// stamped is a kind of struct that starts with a bvhcheck_stamp.
type stamped[T any] struct {
	tag      C.uint32_t
	defaults string
}

var (
	geometryStruct  = stamped[C.bvhcheck_geometry]{C.BVHCHECK_GEOMETRY_TAG, "bvhcheck_default_geometry"}
	structureStruct = stamped[C.bvhcheck_structure]{C.BVHCHECK_STRUCTURE_TAG, "bvhcheck_default_structure"}
	sceneStruct     = stamped[C.bvhcheck_scene]{C.BVHCHECK_SCENE_TAG, "bvhcheck_scene_of"}
	optionsStruct   = stamped[C.bvhcheck_options]{C.BVHCHECK_OPTIONS_TAG, "bvhcheck_default_options"}
)

// maxStructSize leaves room for any later header, and bounds what a damaged stamp has us read.
const maxStructSize = 4096

// read returns the caller's struct as this release declares it. Fields that an older header
// lacks are 0, and those that a newer one adds must be.
func (s stamped[T]) read(p *T) (*T, error) {
	stamp := (*C.bvhcheck_stamp)(unsafe.Pointer(p))
	if stamp.tag != s.tag || stamp.size == 0 || stamp.size > maxStructSize || stamp.size%8 != 0 {
		return nil, misusef("it does not come from %s", s.defaults)
	}
	theirs, size := unsafe.Slice((*byte)(unsafe.Pointer(p)), stamp.size), int(unsafe.Sizeof(*p))
	if len(theirs) < size {
		ours := new(T)
		copy(unsafe.Slice((*byte)(unsafe.Pointer(ours)), size), theirs)
		return ours, nil
	}
	if slices.ContainsFunc(theirs[size:], func(b byte) bool { return b != 0 }) {
		return nil, misuse("it sets a field that only a later release of the library has")
	}
	return p, nil
}

// readAll converts an array of stamped structs, whose stride is the size in their stamps.
func readAll[T, U any](s stamped[T], name string, first *T, count C.size_t, limit int, convert func(*T, *U) error) ([]U, error) {
	if err := checkList(name, first, count, limit); err != nil || first == nil {
		return nil, err
	}
	all := []U{} // it grows as stamps prove right, so a wild count allocates nothing
	for i := range int(count) {
		element, err := s.read((*T)(unsafe.Add(unsafe.Pointer(first), i*int((*C.bvhcheck_stamp)(unsafe.Pointer(first)).size))))
		if err == nil {
			all = append(all, *new(U))
			err = convert(element, &all[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s[%d]: %w", name, i, err)
		}
	}
	return all, nil
}

func checkList[T any](name string, first *T, count C.size_t, limit int) error {
	if first == nil && count != 0 {
		return misusef("%s is NULL, but its count is %d", name, count)
	}
	if count > C.size_t(limit) {
		return misusef("%s has a count of %d, and the limit is %d", name, count, limit)
	}
	return nil
}

// reader converts the fields of a struct, and keeps the first mistake.
type reader struct{ err error }

func (r *reader) keep(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *reader) failf(format string, args ...any) { r.keep(misusef(format, args...)) }

// list returns a view of a short array of plain structs.
func list[T any](r *reader, name string, first *T, count C.size_t) []T {
	if r.keep(checkList(name, first, count, bvh.MaxStructures)); r.err != nil {
		return nil
	}
	return unsafe.Slice(first, count)
}

func (r *reader) text(name string, p *C.char) string {
	if p == nil {
		r.failf("%s is NULL", name)
	}
	return C.GoString(p)
}

func (r *reader) flags(flags, known C.uint64_t) {
	if unknown := flags &^ known; unknown != 0 {
		r.failf("flags has the unknown bits %#x", unknown)
	}
}
