package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

func init() { subcommands = append(subcommands, versionCommand) }

// release is set by the linker for an archive: -X main.release=v1.2.3.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Tell the build and its backends",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "bvhcheck %s (%s, %s/%s)\ncpu: %d threads\ngpu: %s\n",
				version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), plain.Text(describeGPU()))
			return err
		},
	}
}

func describeGPU() string {
	if err := gpu.Unavailable(); err != nil {
		return "none: " + err.Error()
	}
	device, err := gpu.Open()
	if err != nil {
		return "OpenGL is built in, but " + err.Error()
	}
	defer device.Close()
	return "OpenGL on " + device.Name()
}
