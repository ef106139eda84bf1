package main

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/custom"
)

type recorder struct {
	exclusive
	custom.Recorder
}

var recorders = table[*recorder]{kind: "recorder"}

//export bvhcheck_create_recorder
func bvhcheck_create_recorder(handle *C.bvhcheck_recorder) C.bvhcheck_status {
	return recorders.create((*C.uint64_t)(unsafe.Pointer(handle)), func() (*recorder, error) { return new(recorder), nil })
}

//export bvhcheck_destroy_recorder
func bvhcheck_destroy_recorder(handle C.bvhcheck_recorder) C.bvhcheck_status {
	if handle.generation == 0 {
		return C.BVHCHECK_OK
	}
	return guard(func() error {
		return with(&recorders, handle.generation, func(*recorder) error { return recorders.remove(handle.generation) })
	})
}

func record(handle C.bvhcheck_recorder, note func(*recorder)) C.bvhcheck_status {
	return guard(func() error {
		return with(&recorders, handle.generation, func(r *recorder) error {
			note(r)
			return nil
		})
	})
}

//export bvhcheck_reset_recorder
func bvhcheck_reset_recorder(handle C.bvhcheck_recorder) C.bvhcheck_status {
	return record(handle, (*recorder).Reset)
}

//export bvhcheck_record_node
func bvhcheck_record_node(handle C.bvhcheck_recorder, id C.uint64_t, low, high *C.const_float, isNew *C.int) C.bvhcheck_status {
	return recordNode(handle, id, low, high, isNew)
}

//export bvhcheck_record_node_double
func bvhcheck_record_node_double(handle C.bvhcheck_recorder, id C.uint64_t, low, high *C.const_double, isNew *C.int) C.bvhcheck_status {
	return recordNode(handle, id, low, high, isNew)
}

func recordNode[F ~float32 | ~float64](handle C.bvhcheck_recorder, id C.uint64_t, low, high *F, isNew *C.int) C.bvhcheck_status {
	corner := func(first *F) [3]float64 {
		values := unsafe.Slice(first, 3)
		return [3]float64{float64(values[0]), float64(values[1]), float64(values[2])}
	}
	return guard(func() error {
		if isNew != nil {
			*isNew = 0
		}
		if low == nil || high == nil {
			return misuse("a corner of the box is NULL")
		}
		return with(&recorders, handle.generation, func(r *recorder) error {
			if r.Node(uint64(id), corner(low), corner(high)) && isNew != nil {
				*isNew = 1
			}
			return nil
		})
	})
}

//export bvhcheck_record_child
func bvhcheck_record_child(handle C.bvhcheck_recorder, parent, child C.uint64_t) C.bvhcheck_status {
	return record(handle, func(r *recorder) { r.Child(uint64(parent), uint64(child)) })
}

//export bvhcheck_record_primitive
func bvhcheck_record_primitive(handle C.bvhcheck_recorder, node C.uint64_t, geometry, index C.uint32_t) C.bvhcheck_status {
	return record(handle, func(r *recorder) { r.Primitive(uint64(node), uint32(geometry), uint32(index)) })
}
