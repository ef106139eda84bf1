//go:build cgo && cpuonly

package main

import (
	"errors"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
)

var errNoGPU = errors.New("this is the CPU-only library, which has no OpenGL")

func backends() string                      { return "cpu" }
func lazyDevice() check.Device              { return nil }
func ownDevice() (check.Device, error)      { return nil, errNoGPU }
func attachedDevice() (check.Device, error) { return nil, errNoGPU }
func isDeviceLost(error) bool               { return false }

func glBuffer(uint32, int64, int64) (bvh.Buffer, error) { return bvh.Buffer{}, errNoGPU }
