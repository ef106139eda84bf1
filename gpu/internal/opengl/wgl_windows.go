//go:build cgo

package opengl

import (
	"syscall"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// The program is linked against this library, so it is loaded already.
var wglGetCurrentContext = syscall.NewLazyDLL("opengl32.dll").NewProc("wglGetCurrentContext")

// current returns the thread's context, or 0.
func current() uintptr {
	context, _, _ := wglGetCurrentContext.Call()
	return context
}

func initGL() error { return gl.Init() }
