package main

// #include "bridge.h"
import "C"

import (
	"strings"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
)

var layouts = table[bvh.Layout]{kind: "layout"}

//export bvhcheck_create_layout
func bvhcheck_create_layout(nameOrJSON *C.const_char, layout *C.bvhcheck_layout) C.bvhcheck_status {
	return layouts.create((*C.uint64_t)(unsafe.Pointer(layout)), func() (bvh.Layout, error) {
		if nameOrJSON == nil {
			return nil, misuse("the layout's name or description is NULL")
		}
		text := C.GoString(nameOrJSON)
		if strings.Contains(text, "{") {
			return custom.Parse([]byte(text))
		}
		return capture.LayoutByName(text)
	})
}

//export bvhcheck_destroy_layout
func bvhcheck_destroy_layout(layout C.bvhcheck_layout) C.bvhcheck_status {
	return guard(func() error { return layouts.remove(layout.generation) })
}
