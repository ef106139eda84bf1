// Package check validates ray-tracing BVHs: a scene goes in, and a report comes out.
//
// Call [Scene] for one check. To check after every build, keep a [Checker], which
// reuses its memory and can leave a check running on a GPU. An error means that the
// scene could not be checked; what is wrong with it is in the report's findings.
package check

import (
	"context"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/internal/finish"
)

// Scene checks a scene once.
func Scene(ctx context.Context, scene *bvh.Scene, opts Options) (*Report, error) {
	return NewChecker(opts).Check(ctx, scene)
}

// Checker checks one scene after another. One goroutine may use it, and its [Pending]
// checks, at a time; separate checkers may run side by side.
type Checker struct {
	// Options may change between checks. A check keeps those that it started with.
	Options Options

	cpu      cpu.Backend
	finisher finish.Finisher
	reporter Reporter
	speed    speedometer
	idle     []*task
}

// NewChecker returns a checker.
func NewChecker(opts Options) *Checker { return &Checker{Options: opts} }

// Check checks a scene, and returns when it is done or the context ends.
func (c *Checker) Check(ctx context.Context, scene *bvh.Scene) (*Report, error) {
	report := new(Report)
	if err := c.CheckInto(ctx, scene, report); err != nil {
		return nil, err
	}
	return report, nil
}

// CheckInto is [Checker.Check] with a report to reuse, whose earlier contents are lost.
// Repeated on a small sound scene on the CPU, it allocates nothing.
// After an error the report is not valid.
func (c *Checker) CheckInto(ctx context.Context, scene *bvh.Scene, report *Report) error {
	report.Valid = false
	t, err := c.start(ctx, scene)
	if err != nil {
		return err
	}
	return t.finish(ctx, report)
}

// Submit starts a check on the GPU and returns at once. Several may be in flight.
//
// The scene's descriptors and its buffers in device memory may change as soon as Submit
// returns: the report is about them as they were. Buffers in host memory must stay
// unchanged until the check ends. A check that goes to the CPU is done before Submit returns.
func (c *Checker) Submit(ctx context.Context, scene *bvh.Scene) (*Pending, error) {
	t, err := c.start(ctx, scene)
	if err != nil {
		return nil, err
	}
	p := &Pending{task: t}
	if t.run == nil {
		if _, err := p.Wait(ctx); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Pending is a check in flight. It holds device memory until it gives a result or is cancelled.
type Pending struct {
	task   *task
	report *Report
	err    error
}

// Poll returns the report, or nil and no error while the GPU is still at work.
// It only waits for the GPU to read back a scene whose findings need it.
func (p *Pending) Poll(ctx context.Context) (*Report, error) {
	if p.task != nil && !p.task.poll() {
		return nil, nil
	}
	return p.Wait(ctx)
}

// Wait returns the report once there is one. If the context ends first, so does the check.
func (p *Pending) Wait(ctx context.Context) (*Report, error) {
	if t := p.task; t != nil {
		p.task, p.report = nil, new(Report)
		if p.err = t.finish(ctx, p.report); p.err != nil {
			p.report = nil
		}
	}
	return p.report, p.err
}

// Cancel ends a check that has not given its result. That is then [context.Canceled].
func (p *Pending) Cancel() {
	if p.task != nil {
		p.task.release()
		p.task, p.err = nil, context.Canceled
	}
}
