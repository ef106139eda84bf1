//go:build cgo && (windows || (linux && glfw))

package opengl

import (
	"fmt"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// windows guards GLFW, which is never terminated: the host may use it too.
var windows sync.Mutex

// create makes a context current on this thread, if accept takes it. It belongs to a hidden window.
func create(accept func() error) (destroy func(), err error) {
	window, err := hiddenWindow()
	if err != nil {
		return nil, fmt.Errorf("GLFW gives no OpenGL 4.3 context: %w", err)
	}
	destroy = func() {
		windows.Lock()
		defer windows.Unlock()
		glfw.DetachCurrentContext()
		window.Destroy()
	}
	if err := accept(); err != nil {
		destroy()
		return nil, err
	}
	return destroy, nil
}

func hiddenWindow() (window *glfw.Window, err error) {
	windows.Lock()
	defer windows.Unlock()
	// The binding only logs a failure to find a display, and panics at the next call.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	defer glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset)
	if window, err = glfw.CreateWindow(1, 1, "bvhcheck", nil, nil); err == nil {
		window.MakeContextCurrent()
	}
	return window, err
}
