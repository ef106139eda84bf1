package plan

import (
	"context"
	"slices"
	"time"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Job is one check of a plan.
type Job struct {
	Plan *Plan
	// Params is the plan's Scratch, with When and Enabled filled in.
	Params kernel.Params
	// Cap is how many records of each code to keep: the first, by [kernel.Compare].
	Cap int
	// StackLimit is the caller's, or 0. It only bears on [Job.NeedsBytes].
	StackLimit uint32
	// KeepBytes makes [Job.NeedsBytes] true whatever is found.
	KeepBytes bool
	// Careful skips screening and every fast path, and makes every structure doubtful. The result must not change.
	Careful bool
	// Profile asks for [Result.Passes].
	Profile bool
	// Progress, if not nil, is told now and then how much of a stage is done, from 0 to 1.
	Progress func(stage string, done float64)
}

// defaultCodes has a bit for each code that is not off by default.
var defaultCodes = func() (bits [fault.CodeLimit / 32]uint32) {
	for _, code := range fault.Codes() {
		bits[code/32] |= kernel.Bit(code.Info().Severity != fault.Off) << (code % 32)
	}
	return bits
}()

// EnabledCodes returns a bit for each code that is not off, once some have been given other severities.
func EnabledCodes(severities map[fault.Code]fault.Severity) [fault.CodeLimit / 32]uint32 {
	bits := defaultCodes
	for code, severity := range severities {
		if code < fault.CodeLimit {
			bits[code/32] &^= 1 << (code % 32)
			bits[code/32] |= kernel.Bit(severity != fault.Off) << (code % 32)
		}
	}
	return bits
}

// NewJob returns a job for the codes that are on by default.
func NewJob(p *Plan, limit int) *Job {
	job := &Job{Plan: p, Params: p.Scratch, Cap: limit}
	job.Params.Enabled = defaultCodes
	return job
}

// Result is all that the kernels find. Apart from the times, the order of
// Deferred and the flag Doubtful, it is the same for every backend.
type Result struct {
	// Records are sorted. Totals counts those that the cap left out too.
	Records []fault.Record
	Totals  [fault.CodeLimit]uint32
	// Repeated is the count in [kernel.RepeatedWord].
	Repeated uint32
	// Summaries has one for each structure.
	Summaries []kernel.Summary
	Deferred  []kernel.Deferred
	// Prints is scratch memory from Params.Prints to Params.Held, if the plan takes prints.
	Prints []uint32

	// Time is the check alone. Upload is what it took to bring the buffers to the device.
	Time, Upload time.Duration
	// WorkingBytes is the memory that the backend used beyond the scene's own.
	WorkingBytes int64
	Passes       []Pass
}

// Pass is the time that one stage took, counted from the start of the check.
type Pass struct {
	Name            string
	Start, Duration time.Duration
	// SharedBytes is the kernel's shared memory on a GPU.
	SharedBytes int
}

// Reset empties the result and keeps its memory.
func (r *Result) Reset() {
	*r = Result{Records: r.Records[:0], Summaries: r.Summaries[:0], Deferred: r.Deferred[:0], Prints: r.Prints[:0], Passes: r.Passes[:0]}
}

// SetSummaries reads the summaries and prints from scratch memory, from Params.Summaries to Params.Held.
func (r *Result) SetSummaries(p *Plan, words []uint32) {
	end := len(p.Names) * kernel.SummaryWords
	r.Summaries, r.Prints, words = r.Summaries[:0], append(r.Prints[:0], words[end:]...), words[:end]
	for ; len(words) >= kernel.SummaryWords; words = words[kernel.SummaryWords:] {
		r.Summaries = append(r.Summaries, kernel.Summary{Flags: words[kernel.FlagsWord], Depth: words[kernel.DepthWord], Need: words[kernel.NeedWord]})
	}
}

// Doubtful reports whether any structure is.
func (r *Result) Doubtful() bool {
	return slices.ContainsFunc(r.Summaries, func(s kernel.Summary) bool { return s.Flags&kernel.Doubtful != 0 })
}

// TakeDeferred adds what a walk deferred, once Summaries is set. Held is the
// bitmap at Params.Held; it is only read for a Piece that has an id.
func (r *Result) TakeDeferred(p *Plan, phase kernel.Phase, list []kernel.Deferred, held []uint32) {
	r.Deferred = slices.Grow(r.Deferred, len(list))
	for i := range list {
		d := &list[i]
		unfinished := phase == kernel.Screening && r.Summaries[p.Structures[d.Row].Index].Flags&kernel.Doubtful != 0
		wholeElsewhere := d.Kind == kernel.Piece && d.ID != kernel.None && held[d.ID/32]>>(d.ID%32)&1 != 0
		if !unfinished && !wholeElsewhere {
			r.Deferred = append(r.Deferred, *d)
		}
	}
}

// SortRecords sorts records, and keeps the first few of each code.
func SortRecords(records []fault.Record, limit int) []fault.Record {
	slices.SortFunc(records, func(a, b fault.Record) int { return int(kernel.Compare(&a, &b)) })
	return Capped(records, limit, func(r fault.Record) fault.Code { return r.Code })
}

// Capped keeps the first few of each code, in place.
func Capped[T any](list []T, limit int, codeOf func(T) fault.Code) []T {
	var kept [fault.CodeLimit]int32
	return slices.DeleteFunc(list, func(x T) bool {
		code := codeOf(x)
		kept[code]++
		return int(kept[code]) > limit
	})
}

// NeedsBytes reports whether finishing a result may read the scene's buffers.
// A device that checks resident buffers must keep a copy whenever it is true.
func (j *Job) NeedsBytes(r *Result) bool {
	return j.KeepBytes || len(r.Deferred) > 0 || r.Doubtful() || r.MayNest() || j.StackLimit != 0 && r.StackBound() > uint64(j.StackLimit)
}

// MayNest reports whether an instance may lead to another structure that holds instances.
func (r *Result) MayNest() bool {
	var flags, holders uint32
	for _, s := range r.Summaries {
		flags |= s.Flags
		holders += kernel.Bit(s.Flags&kernel.HoldsInstances != 0)
	}
	return flags&kernel.Nests != 0 && holders > 1
}

// StackBound is at least the need of any ray, through all levels.
func (r *Result) StackBound() uint64 {
	var above, below uint64
	for _, s := range r.Summaries {
		if s.Flags&kernel.HoldsInstances != 0 {
			above += uint64(s.Need)
		} else {
			below = max(below, uint64(s.Need))
		}
	}
	return above + below
}

// Device is a backend other than the CPU.
type Device interface {
	// Name returns the device's name, once it is open.
	Name() string
	// Estimate returns how long a check of host buffers would take, start-up and
	// upload included. It opens nothing if the answer would exceed budget anyway.
	// An error tells why the device is never the one to choose.
	Estimate(p *Plan, budget time.Duration) (time.Duration, error)
	// Start begins a job. The job, its plan and the result belong to the run until it is released.
	Start(ctx context.Context, job *Job, result *Result) (Run, error)
}

// Speaker is a [Device] that can pass a finding on to its API's debug output.
type Speaker interface {
	Speak(Message)
}

// Message is a finding as a [Speaker] takes it.
type Message struct {
	Code     fault.Code
	Severity fault.Severity
	Text     string
}

// Run is a job in flight. After an error its result means nothing.
type Run interface {
	// Poll reports whether the result is complete. It does not wait for the device.
	Poll() (done bool, err error)
	// Wait returns once the result is complete.
	Wait(ctx context.Context) error
	// Download calls [Plan.Adopt] with the resident buffers as they were checked.
	// It may be called if the result is complete and [Job.NeedsBytes] holds.
	Download() error
	// Release frees what the run holds, whether or not it is done.
	Release()
}
