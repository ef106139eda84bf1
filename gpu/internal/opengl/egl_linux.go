package opengl

// #cgo LDFLAGS: -ldl
// #include <stdlib.h>
// #include "egl_linux.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

var hasEGL = sync.OnceValue(func() bool { return C.bvhcheck_egl_load() != 0 })

// current returns the thread's context, or 0.
func current() uintptr {
	hasEGL()
	return uintptr(C.bvhcheck_current_context())
}

// initGL loads functions that serve EGL and GLX contexts alike, since libglvnd dispatches both.
func initGL() error {
	if !hasEGL() {
		return gl.Init()
	}
	return gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		text := C.CString(name)
		defer C.free(unsafe.Pointer(text))
		return C.bvhcheck_egl_function(text)
	})
}

// createHeadless makes a context current on the first device that accept takes, trying hardware first.
func createHeadless(accept func() error) (destroy func(), err error) {
	if !hasEGL() {
		return nil, errors.New("libEGL.so.1 is missing, or cannot list devices")
	}
	devices := make([]C.uintptr_t, 32)
	devices = devices[:C.bvhcheck_egl_devices(&devices[0], C.int(len(devices)))]
	slices.SortStableFunc(devices, func(a, b C.uintptr_t) int {
		return cmp.Compare(C.bvhcheck_egl_is_software(a), C.bvhcheck_egl_is_software(b))
	})
	destroy = func() { C.bvhcheck_egl_destroy() }
	for _, device := range devices {
		if code := C.bvhcheck_egl_create(device); code != 0 {
			err = cmp.Or(err, fmt.Errorf("EGL gives no OpenGL 4.3 context (error %#x)", int(code)))
			continue
		}
		refusal := accept()
		if refusal == nil {
			return destroy, nil
		}
		destroy()
		err = cmp.Or(err, refusal)
	}
	return nil, cmp.Or(err, errors.New("EGL lists no device: is a graphics driver installed?"))
}
