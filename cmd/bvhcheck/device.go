package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check"
)

// backendFlag is --backend.
type backendFlag struct{ *choice }

func addBackendFlag(cmd *cobra.Command) backendFlag {
	const usage = "auto takes whichever will finish first, and never a software renderer"
	return backendFlag{addChoice(cmd, "backend", usage, check.Auto.String(), check.CPU.String(), check.GPU.String())}
}

// open sets the backend and the device of opts. The caller releases the device.
func (b backendFlag) open(opts *check.Options) (release func(), err error) {
	return func() {}, opts.Backend.UnmarshalText([]byte(b.value))
}

func openGPU() (device check.Device, release func(), err error) {
	return nil, nil, errors.New("this build has no GPU backend")
}
