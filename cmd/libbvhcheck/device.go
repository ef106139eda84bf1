//go:build cgo && !cpuonly

package main

import (
	"errors"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
)

func backends() string {
	if gpu.Unavailable() != nil {
		return "cpu"
	}
	return "cpu, gpu"
}

func lazyDevice() check.Device              { return gpu.Lazy() }
func ownDevice() (check.Device, error)      { return gpu.Open() }
func attachedDevice() (check.Device, error) { return gpu.Attach() }
func isDeviceLost(err error) bool           { return errors.Is(err, gpu.ErrLost) }

func glBuffer(name uint32, offset, size int64) (bvh.Buffer, error) {
	return gpu.Buffer(name, offset, size), nil
}
