package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/finish"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// task is one check, from its plan to its report. A checker reuses them.
type task struct {
	checker *Checker
	opts    Options
	plan    plan.Plan
	job     plan.Job
	result  plan.Result

	// run is nil unless the GPU has the job. Its failure is kept for finish.
	run     plan.Run
	failure error
	// reason tells why the CPU has it.
	reason string
}

// start plans a scene and, if it goes to the GPU, starts it there.
func (c *Checker) start(ctx context.Context, scene *bvh.Scene) (*task, error) {
	if err := errors.Join(c.Options.Validate(), ctx.Err()); err != nil {
		return nil, err
	}
	var t *task
	if last := len(c.idle) - 1; last >= 0 {
		t, c.idle = c.idle[last], c.idle[:last]
	} else {
		t = &task{checker: c}
	}
	t.opts, t.failure, t.reason = c.Options, nil, ""
	if err := t.start(ctx, scene); err != nil {
		t.release()
		return nil, err
	}
	return t, nil
}

func (t *task) start(ctx context.Context, scene *bvh.Scene) error {
	t.plan.TakesPrints = t.opts.Fingerprint || t.opts.Previous != nil
	if err := t.plan.Reset(scene); err != nil {
		return err
	}
	t.job = plan.Job{
		Plan: &t.plan, Params: t.plan.Scratch, Cap: t.opts.Policy.limit(), StackLimit: uint32(t.opts.StackLimit),
		KeepBytes: t.opts.Quality, Profile: t.opts.Profile, Progress: t.opts.Progress,
	}
	t.job.Params.When, t.job.Params.Enabled = t.opts.When, plan.EnabledCodes(t.opts.Policy.Severity)
	t.result.Reset()

	useGPU, err := t.choose()
	if err != nil || !useGPU {
		return err
	}
	run, err := t.opts.Device.Start(ctx, &t.job, &t.result)
	if err != nil {
		return t.fallBack(ctx, err)
	}
	t.run = run
	return nil
}

// fallBack returns nil if the CPU can take over from a GPU that failed.
func (t *task) fallBack(ctx context.Context, cause error) error {
	if t.run != nil {
		t.run.Release()
		t.run = nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if t.opts.Backend == GPU || t.plan.Resident {
		return fmt.Errorf("checking on the GPU: %w", cause)
	}
	t.reason = "the GPU could not check the scene: " + cause.Error()
	return nil
}

// poll reports whether finish would not have to wait.
func (t *task) poll() bool {
	if t.run == nil || t.failure != nil {
		return true
	}
	done, err := t.run.Poll()
	t.failure = err
	return done || err != nil
}

// finish fills in the report, and releases the task.
func (t *task) finish(ctx context.Context, report *Report) error {
	defer t.release()
	c := t.checker
	c.cpu.Threads = t.opts.Threads
	onHost := !t.plan.Resident
	if t.run != nil {
		if err := t.collect(ctx); err != nil {
			if err = t.fallBack(ctx, err); err != nil {
				return err
			}
		}
	}
	if t.run == nil {
		if err := c.cpu.Run(ctx, &t.job, &t.result); err != nil {
			return err
		}
		c.speed.note(t.plan.Bytes, c.cpu.ThreadsFor(&t.plan), &t.result)
	}

	begun := time.Now()
	work := finish.Options{Threads: c.cpu.ThreadsFor(&t.plan), OnHost: onHost, Quality: t.opts.Quality}
	if t.opts.Previous != nil {
		work.Previous = &t.opts.Previous.print
	}
	if err := c.finisher.Run(ctx, &t.job, &t.result, work); err != nil {
		return err
	}
	passes := report.Run.Passes[:0]
	c.reporter.reset(report, t.opts.Policy)
	t.addFindings()
	t.addNotes()
	for _, stats := range c.finisher.Stats {
		report.Stats = append(report.Stats, Stats(stats))
	}
	if t.opts.Fingerprint {
		report.Fingerprint = &Fingerprint{*c.finisher.Fingerprint}
	}
	t.describeRun(&report.Run, passes, time.Since(begun))
	if err := t.addWitnesses(ctx, report); err != nil {
		report.Valid = false
		return err
	}
	if speaker, ok := t.opts.Device.(plan.Speaker); ok {
		for i := range report.Findings {
			f := &report.Findings[i]
			speaker.Speak(plan.Message{Code: f.Code, Severity: f.Severity, Text: f.String()})
		}
	}
	return nil
}

// collect waits for the GPU, and makes the plan ready for the host's part.
func (t *task) collect(ctx context.Context) error {
	if t.failure != nil {
		return t.failure
	}
	if err := t.run.Wait(ctx); err != nil {
		return err
	}
	if t.plan.Resident {
		if !t.job.NeedsBytes(&t.result) {
			return nil
		}
		if err := t.run.Download(); err != nil {
			return err
		}
	} else if !t.job.NeedsBytes(&t.result) && !t.plan.Features.Anonymous {
		return nil
	}
	return mapped.Guard(func() error {
		t.plan.Prepare(new(kernel.Node), new(kernel.Slot))
		return nil
	})
}

func (t *task) describeRun(run *Run, passes []Pass, finishing time.Duration) {
	*run = Run{
		Backend: CPU.String(), Reason: t.reason, Seconds: (t.result.Time + finishing).Seconds(),
		Upload: t.result.Upload, WorkingBytes: t.result.WorkingBytes,
	}
	if t.run != nil {
		run.Backend, run.Device = GPU.String(), t.opts.Device.Name()
	} else {
		run.Device = t.checker.cpu.Name()
	}
	if t.opts.Profile {
		for _, pass := range t.result.Passes {
			passes = append(passes, Pass(pass))
		}
		run.Passes = append(passes, Pass{Name: "finishing on the host", Start: t.result.Time, Duration: finishing})
	}
}

// release also lets go of the caller's memory.
func (t *task) release() {
	if t.run != nil {
		t.run.Release()
		t.run = nil
	}
	t.plan.Clear()
	t.checker.idle = append(t.checker.idle, t)
}
