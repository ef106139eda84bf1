package main

import (
	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
)

// backendFlag is --backend.
type backendFlag struct{ *choice }

func addBackendFlag(cmd *cobra.Command) backendFlag {
	const usage = "auto takes whichever will finish first, and never a software renderer"
	return backendFlag{addChoice(cmd, "backend", usage, check.Auto.String(), check.CPU.String(), check.GPU.String())}
}

// open sets the backend and the device of opts. The caller releases the device.
func (b backendFlag) open(opts *check.Options) (release func(), err error) {
	if err := opts.Backend.UnmarshalText([]byte(b.value)); err != nil || opts.Backend == check.CPU {
		return func() {}, err
	}
	var device *gpu.Device
	if opts.Backend == check.Auto {
		device = gpu.Lazy()
	} else if device, err = gpu.Open(); err != nil {
		return nil, err
	}
	opts.Device = device
	return func() { _ = device.Close() }, nil
}
