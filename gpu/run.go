package gpu

import (
	"context"
	"errors"
	"time"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// run is a job in flight. It never waits for the device: each of its steps
// submits commands, asks for some words back, and names the step that takes them.
type run struct {
	*workspace
	device *Device
	gl     driver.Context
	job    *plan.Job
	result *plan.Result
	// limits start as the device's, and are eased where the scene needs it.
	limits limits

	// next takes the words that were asked for. It is nil once the result is complete.
	next     func(words []uint32) error
	awaiting int
	err      error

	setup shaders.Setup
	// state is the device's at the last look, and counters are the first words of its scratch memory.
	state    shaders.State
	counters []uint32
	// batch is the one that the pass has come to, and then is what follows the pass.
	batch int
	then  func() error
	// live tells that kernels are reading the host's own buffers, which it is
	// free to change after Start. Kept tells that the snapshots have their bytes.
	live, kept bool
	sieve      sieve
	// itemRoom is for what the fast path leaves. The kernel Items is not compiled or run before it is needed.
	itemRoom            int
	needsItems, crowded bool
}

// Start serves the package check, and may change. It uploads what is on the host and begins a job.
func (d *Device) Start(ctx context.Context, job *plan.Job, result *plan.Result) (plan.Run, error) {
	result.Reset()
	r := &run{workspace: d.borrow(), device: d, job: job, result: result}
	err := d.use(func() error {
		r.gl, r.limits = d.gl, d.limits
		r.forget(r.gl)
		if err := r.upload(ctx); err != nil {
			return err
		}
		r.limits.rounds = roundsFor(job.Plan)
		r.chooseKernels()
		r.clock.begun = time.Now()
		return r.begin()
	})
	if err != nil {
		r.Release()
		return nil, err
	}
	return r, nil
}

// ask has the device copy some ranges to the host, one after the other, and makes next the step that takes them.
func (r *run) ask(next func(words []uint32) error, ranges ...driver.Range) error {
	var size int64
	for _, from := range ranges {
		size += from.Size
	}
	if err := r.reserve(&r.readback, "results", size, driver.Readback); err != nil {
		return err
	}
	size = 0
	for _, from := range ranges {
		r.gl.Copy(r.readback, size, from)
		size += from.Size
	}
	r.next, r.awaiting, r.fence = next, int(size/4), r.gl.NewFence()
	return nil
}

// step takes the next step, if the device is ready for it within a time.
func (r *run) step(timeout time.Duration) error {
	if reached, err := r.gl.Reached(r.fence, timeout); !reached {
		return err
	}
	discard(r.gl, &r.fence)
	words := r.buffered(r.awaiting)
	if r.readback.Mapped != nil {
		copy(bytesOf(words), r.readback.Mapped)
	} else {
		r.gl.Read(r.readback, 0, bytesOf(words))
	}
	next := r.next
	r.next = nil
	return next(words)
}

func (r *run) poll(timeout time.Duration) (done bool, err error) {
	if r.err == nil && r.next != nil {
		r.err = r.device.use(func() error { return r.step(timeout) })
	}
	return r.err == nil && r.next == nil, r.err
}

func (r *run) Poll() (done bool, err error) { return r.poll(0) }

func (r *run) Wait(ctx context.Context) error {
	for ctx.Err() == nil {
		if done, err := r.poll(patience); done || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// finish completes the result.
func (r *run) finish() error {
	if len(r.placement.lent) > 0 && !r.kept && r.job.NeedsBytes(r.result) {
		return errNotKept
	}
	r.result.Time = time.Since(r.clock.begun)
	var busy time.Duration
	if r.result.Passes, busy = r.clock.passes(r.gl, r.result.Passes); r.job.Plan.Resident {
		r.result.Time = busy // the host's clock has counted frames of the engine's own
	}
	if !r.job.Profile {
		r.result.Passes = r.result.Passes[:0]
	}
	r.result.WorkingBytes = r.structures.Size + r.geometries.Size + r.work.Size + r.lists.Size
	return nil
}

var errNotKept = errors.New("the GPU kept no copy of the buffers that it checked")

func (r *run) Release() {
	if r.workspace != nil {
		r.placement.drop()
		r.device.giveBack(r.workspace)
		r.workspace, r.err = nil, errors.New("the check has been released")
	}
}
