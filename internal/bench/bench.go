// Package bench times checks beside a plain read of the same bytes, which is the least that a check could cost.
package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// Options tells what to measure.
type Options struct {
	// Threads lists the CPU's runs, by their threads. Device, if not nil, gets a run too.
	Threads []int
	Device  *gpu.Device
	// Time is about how long each row is repeated for.
	Time time.Duration
	// Passes asks for the time of each stage.
	Passes bool
	// Progress, if not nil, is told what is being done.
	Progress func(stage string, done float64)

	// Scenes picks some of [Names], and Triangles sets their size. By default, all have their usual ones.
	Scenes    []string
	Triangles int
}

func (o *Options) tell(stage string) {
	if o.Progress != nil {
		o.Progress(stage, 0)
	}
}

// Generated measures scenes of its own making.
func Generated(ctx context.Context, opts Options) (*Report, error) {
	// With fewer cores than this, building the heavy scenes takes minutes.
	const largeMachine = 8
	report := newReport(opts.Device)
	for _, g := range catalogue {
		if len(opts.Scenes) > 0 && !slices.Contains(opts.Scenes, g.name) {
			continue
		}
		opts.tell("building " + g.name)
		triangles := g.triangles(opts.Triangles, runtime.GOMAXPROCS(0) < largeMachine)
		scene, err := g.build(ctx, triangles)
		if err != nil {
			return nil, fmt.Errorf("building %s: %w", g.name, err)
		}
		rows, err := measure(ctx, g.name, scene, opts)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", g.name, err)
		}
		for _, row := range rows {
			if row.Valid == g.wrecked {
				return nil, fmt.Errorf("%s: the %s backend gave the wrong verdict", g.name, row.Backend)
			}
			report.add(row, g.against)
		}
	}
	return report, nil
}

// Scene measures the caller's scene.
func Scene(ctx context.Context, name string, scene *bvh.Scene, opts Options) (*Report, error) {
	report := newReport(opts.Device)
	rows, err := measure(ctx, name, scene, opts)
	for _, row := range rows {
		report.add(row, "")
	}
	return report, err
}

func measure(ctx context.Context, name string, scene *bvh.Scene, opts Options) ([]Row, error) {
	opts.tell("timing " + name)
	p, err := plan.New(scene)
	if err != nil {
		return nil, err
	}
	memory := memoryOf(p)
	blank := Row{Scene: name, Bytes: memory.size}
	for i := range p.Names {
		blank.Primitives += int64(p.Structures[i].Primitives)
	}
	if len(p.Layouts) > 0 {
		blank.Layout = p.Layouts[0].Name
	}
	runtime.GC() // of the builder's garbage, which would otherwise run beside the checks

	var rows []Row
	for _, threads := range opts.Threads {
		row := blank
		row.Threads = (&cpu.Backend{Threads: threads}).ThreadsFor(p)
		if slices.ContainsFunc(rows, func(r Row) bool { return r.Threads == row.Threads }) {
			continue // the scene is too small for more
		}
		if err := row.timeChecks(ctx, scene, check.Options{Backend: check.CPU, Threads: threads}, opts); err != nil {
			return nil, err
		}
		if row.ReadSeconds, err = leastTime(ctx, opts.Time/4, func() error { return memory.read(row.Threads) }); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	if opts.Device != nil {
		row := blank
		if err := row.timeGPU(ctx, scene, opts); err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// timeGPU uses a new context, once the kernels are in the driver's cache. While a scene is
// built or a kernel compiled, an H100 drops to a fifth of its clock, and only that raises it.
func (row *Row) timeGPU(ctx context.Context, scene *bvh.Scene, opts Options) error {
	device := opts.Device
	if !device.IsSoftware() {
		_, err := check.Scene(ctx, scene, check.Options{Backend: check.GPU, Device: device})
		if err != nil {
			return err
		}
		if device, err = gpu.Open(); err != nil {
			return err
		}
		defer func() { _ = device.Close() }()
	}
	if err := row.timeChecks(ctx, scene, check.Options{Backend: check.GPU, Device: device}, opts); err != nil {
		return err
	}
	read, err := device.TimeRead(row.Bytes)
	row.ReadSeconds = read.Seconds()
	return err
}

// timeChecks keeps the least of each time. A first check, which compiles kernels and sizes memory, is not counted.
func (row *Row) timeChecks(ctx context.Context, scene *bvh.Scene, how check.Options, opts Options) error {
	how.Profile = opts.Passes
	checker, report := check.NewChecker(how), new(check.Report)
	if err := checker.CheckInto(ctx, scene, report); err != nil {
		return err
	}
	var before, after runtime.MemStats
	var upload time.Duration
	var err error
	runs := uint64(0)
	runtime.ReadMemStats(&before)
	row.WholeSeconds, err = leastTime(ctx, opts.Time, func() error {
		err := checker.CheckInto(ctx, scene, report)
		if runs == 0 || report.Run.Seconds < row.Seconds {
			row.Seconds, row.Passes = report.Run.Seconds, row.Passes[:0]
			for _, pass := range report.Run.Passes {
				row.Passes = append(row.Passes, Pass{pass.Name, pass.Duration.Seconds()})
			}
		}
		if runs == 0 || report.Run.Upload < upload {
			upload = report.Run.Upload
		}
		runs++
		return err
	})
	runtime.ReadMemStats(&after)
	row.Backend, row.Valid, row.WorkingBytes = report.Run.Backend, report.Valid, report.Run.WorkingBytes
	row.Allocations, row.UploadSeconds = (after.Mallocs-before.Mallocs)/max(runs, 1), upload.Seconds()
	return err
}

// leastTime repeats f for a while, and at least a few times. Noise only ever adds time, so the least is the truest.
func leastTime(ctx context.Context, budget time.Duration, f func() error) (seconds float64, err error) {
	const leastRuns = 3
	var least time.Duration
	for start, run := time.Now(), 0; run < leastRuns || time.Since(start) < budget; run++ {
		begun := time.Now()
		if err := f(); err != nil {
			return 0, err
		}
		if taken := time.Since(begun); run == 0 || taken < least {
			least = taken
		}
		if err := ctx.Err(); err != nil {
			return 0, err
		}
	}
	return least.Seconds(), nil
}
