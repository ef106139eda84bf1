//go:build !cgo || !(linux || windows)

package opengl

import (
	"errors"
	"runtime"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
)

// Unavailable returns why this build can open no device, or nil if it may.
func Unavailable() error {
	switch runtime.GOOS {
	case "darwin":
		return errors.New("macOS stops at OpenGL 4.1, which has no compute shaders")
	case "linux", "windows":
		return errors.New("this build has no GPU backend, because it was made without cgo")
	}
	return errors.New("the GPU backend runs on Linux and Windows only")
}

// Open returns the error of [Unavailable].
func Open() (driver.Context, error) { return nil, Unavailable() }

// Attach returns the error of [Unavailable].
func Attach() (driver.Context, error) { return nil, Unavailable() }
