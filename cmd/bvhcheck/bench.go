package main

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/bench"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

func init() { subcommands = append(subcommands, benchCommand) }

func benchCommand() *cobra.Command {
	var opts bench.Options
	cmd := &cobra.Command{
		Use:   "bench [PATH]",
		Short: "Time both backends beside a plain read of the same bytes",
		Long: `Time checks beside a plain read of the same bytes, on the CPU and on the GPU.
Each time is the least of several runs. Without PATH, the scenes are generated:

  ` + strings.Join(bench.Names(), ", "),
		Example: "  bvhcheck bench\n  bvhcheck bench --scenes terrain,soup --triangles 1000000 --backend cpu --threads 1,4",
		Args:    cobra.MaximumNArgs(1),
	}
	format, open, flags := addFormatFlag(cmd), addOpenFlags(cmd), cmd.Flags()
	backend := addChoice(cmd, "backend", "auto takes the CPU, and a GPU unless it is a software renderer", "auto", "cpu", "gpu")
	flags.StringSliceVar(&opts.Scenes, "scenes", nil, "the generated scenes to time, as a `LIST` with commas (default all)")
	flags.IntVar(&opts.Triangles, "triangles", 0, "the size `N` of the generated scenes, but for the four smallest")
	flags.IntSliceVar(&opts.Threads, "threads", slices.Compact([]int{1, runtime.GOMAXPROCS(0)}), "the CPU's threads, as a `LIST` with a row for each")
	flags.DurationVar(&opts.Time, "time", 400*time.Millisecond, "how long to repeat each row")
	flags.BoolVar(&opts.Passes, "passes", false, "list the time of each stage")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := validateBench(&opts, len(args) > 0); err != nil {
			return err
		}
		note, err := chooseBenchBackends(&opts, backend.value)
		if err != nil {
			return err
		}
		if opts.Device != nil {
			defer func() { _ = opts.Device.Close() }()
		}
		progress := startProgress(cmd, "starting")
		defer progress.stop()
		opts.Progress = progress.callback()
		report, err := runBench(cmd, args, open, opts)
		if err != nil {
			return err
		}
		if note != "" {
			report.Notes = append(report.Notes, note)
		}
		progress.stop()
		return format.print(cmd, report)
	}
	return cmd
}

func validateBench(opts *bench.Options, hasPath bool) error {
	for _, name := range opts.Scenes {
		if !slices.Contains(bench.Names(), name) {
			return usageError{textfile.Unknown("scene", name, bench.Names())}
		}
	}
	switch {
	case hasPath && (len(opts.Scenes) > 0 || opts.Triangles != 0):
		return usagef("--scenes and --triangles are for generated scenes, and do not go with a PATH")
	case opts.Triangles < 0 || opts.Triangles > bvh.MaxPrimitives:
		return usagef("--triangles must be from 1 to %d", bvh.MaxPrimitives)
	case len(opts.Threads) == 0 || slices.Min(opts.Threads) < 1:
		return usagef("--threads must list numbers from 1 up")
	}
	if err := (&check.Options{Threads: slices.Max(opts.Threads)}).Validate(); err != nil {
		return usageError{err}
	}
	return nil
}

// chooseBenchBackends opens the device if there is to be one, and tells what it has left out.
func chooseBenchBackends(opts *bench.Options, backend string) (note string, err error) {
	const softwareTriangles = 100_000
	if backend == "cpu" {
		return "", nil
	}
	device, err := gpu.Open()
	switch {
	case backend == "auto" && err != nil:
		return "No GPU was timed: " + err.Error(), nil //nolint:nilerr // The CPU is still timed.
	case backend == "auto" && device.IsSoftware():
		return fmt.Sprintf("No GPU was timed: %s is a software renderer, which takes --backend gpu.", device.Name()), device.Close()
	case err != nil:
		return "", err
	case backend == "gpu":
		opts.Threads = nil
	}
	opts.Device = device
	if device.IsSoftware() && len(opts.Scenes) == 0 && opts.Triangles == 0 {
		opts.Triangles = softwareTriangles
		opts.Scenes = slices.DeleteFunc(bench.Names(), func(name string) bool { return name == "terrain-1m" })
	}
	return "", nil
}

func runBench(cmd *cobra.Command, args []string, open *openFlags, opts bench.Options) (_ *bench.Report, err error) {
	if len(args) == 0 {
		return bench.Generated(cmd.Context(), opts)
	}
	c, err := open.open(args[0])
	if err != nil {
		return nil, err
	}
	defer closeInput(c, args[0], &err)
	return bench.Scene(cmd.Context(), args[0], c.Scene, opts)
}
