// Package cpu holds the four passes (inputs, topology, instances and geometry)
// and runs them on the host's cores. It serves the package check, which is the one
// to call: any name here may change in any release.
//
// The passes are written once. Files that start with //glsl:translate are also
// the source of the GPU's kernels; the others are the CPU's own.
package cpu

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// bytesPerThread is the least work that pays for waking a thread.
const bytesPerThread = 256 << 10

// Backend runs jobs one at a time, and keeps its memory between them.
// The zero Backend is ready. Its methods serve the package check, and may change.
type Backend struct {
	// Threads limits the threads of a job; 0 means all cores.
	Threads int
	// Eager uses them all even on a scene that is too small to gain from it.
	Eager bool
	// Portable does without assembly.
	Portable bool

	scratch []uint32
	workers []*worker
	crew    crew
	// name is kept, because making it allocates.
	name         string
	namedThreads int

	job    *plan.Job
	result *plan.Result
	start  time.Time
}

// Name describes the processor.
func (b *Backend) Name() string {
	if threads := b.limit(); threads != b.namedThreads {
		b.name, b.namedThreads = fmt.Sprintf("%s, %d threads", runtime.GOARCH, threads), threads
		if threads == 1 {
			b.name = runtime.GOARCH + ", 1 thread"
		}
	}
	return b.name
}

func (b *Backend) limit() int {
	if b.Threads > 0 {
		return b.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// ThreadsFor returns how many threads a plan gets.
func (b *Backend) ThreadsFor(p *plan.Plan) int {
	if b.Eager {
		return b.limit()
	}
	return int(min(int64(b.limit()), 1+p.Bytes/bytesPerThread))
}

// Run does a job, all of whose buffers must be on the host. It leaves the plan prepared.
func (b *Backend) Run(ctx context.Context, job *plan.Job, result *plan.Result) error {
	result.Reset()
	b.job, b.result, b.start = job, result, time.Now()
	b.hire(ctx)
	err := mapped.Guard(b.phases)
	result.Time = time.Since(b.start)
	result.WorkingBytes = b.workingBytes()
	b.dismiss()
	return err
}

func (b *Backend) phases() error {
	p, first := b.job.Plan, b.crew.workers[0]
	b.resize(0, p.ScreenWords)
	p.Prepare(&first.node, &first.slot)
	if !b.job.Careful {
		if err := b.pass(kernel.Screening); err != nil || !b.result.Doubtful() {
			return err
		}
	}

	for structure := range uint32(len(p.Names)) {
		first.restart(structure, b.job.Careful)
	}
	b.resize(p.Scratch.Held, p.Scratch.Tallies)
	if err := b.stages(kernel.Linking, walking, ranking); err != nil {
		return err
	}
	words, err := p.CarefulWords(b.scratch[kernel.RankedWord])
	if err != nil {
		return err
	}
	b.resize(p.Scratch.Tallies, words)
	if err := b.stages(kernel.Tallying, walking); err != nil {
		return err
	}
	repeats := slices.ContainsFunc(b.scratch[p.Scratch.Again:][:p.IDWords], func(word uint32) bool { return word != 0 })
	for _, w := range b.crew.workers {
		w.fast.trial.repeats = repeats
	}
	return b.pass(kernel.Reporting)
}

// pass applies every rule, and collects what the workers found.
func (b *Backend) pass(phase kernel.Phase) error {
	if err := b.stages(phase, describing, walking, sweeping, listing, auditing); err != nil {
		return err
	}
	p, r := b.job.Plan, b.result
	r.SetSummaries(p, b.scratch[p.Scratch.Summaries:p.Scratch.Held])
	r.Repeated = b.scratch[kernel.RepeatedWord]
	for _, w := range b.crew.workers {
		r.TakeDeferred(p, phase, w.deferred, b.scratch[p.Scratch.Held:])
		w.deferred = w.deferred[:0]
		if len(w.records) > 0 {
			r.Records = append(r.Records, w.records...)
			for code, n := range w.totals {
				r.Totals[code] += n
			}
		}
	}
	r.Records = plan.SortRecords(r.Records, b.job.Cap)
	return nil
}

func (b *Backend) stages(phase kernel.Phase, stages ...stage) error {
	for _, stage := range stages {
		var begun time.Duration
		if b.job.Profile {
			begun = time.Since(b.start)
		}
		if err := b.crew.run(phase, stage); err != nil {
			return err
		}
		if b.job.Profile {
			b.result.Passes = append(b.result.Passes, plan.Pass{Name: stage.name(phase), Start: begun, Duration: time.Since(b.start) - begun})
		}
	}
	return nil
}

// resize makes scratch memory size words long, and zero from the word keep on.
func (b *Backend) resize(keep, size uint32) {
	if int(size) > cap(b.scratch) {
		grown := make([]uint32, size)
		copy(grown, b.scratch[:keep])
		b.scratch = grown
	} else {
		b.scratch = b.scratch[:size]
		clear(b.scratch[keep:])
	}
	for _, w := range b.crew.workers {
		w.scratch = b.scratch
	}
}

func (b *Backend) hire(ctx context.Context) {
	const firstPruning = 4096
	p := b.job.Plan
	threads := b.ThreadsFor(p)
	for len(b.workers) < threads {
		b.workers = append(b.workers, &worker{machine: machine{fast: new(fastPath)}})
	}
	b.crew.ctx, b.crew.job, b.crew.workers = ctx, b.job, b.workers[:threads]
	for _, w := range b.crew.workers {
		w.machine = machine{
			rows: p.Structures, alone: threads == 1, limit: b.job.Cap, pruneAt: firstPruning,
			stack: w.stack, fast: w.fast, records: w.records[:0], deferred: w.deferred[:0],
		}
		w.fast.batch.Portable = b.Portable
		w.params, w.learnt = b.job.Params, kernel.Summary{}
		w.withInstances, w.withSplits, w.withConversions = p.Features.Instances, p.Features.Splits, p.Features.Conversions
	}
}

// dismiss drops every reference to the caller's memory.
func (b *Backend) dismiss() {
	for _, w := range b.crew.workers {
		w.rows = nil
		w.fast.forget()
	}
	b.job, b.result, b.crew.job, b.crew.ctx = nil, nil, nil, nil
}

func (b *Backend) workingBytes() int64 {
	size := 4*len(b.scratch) + bytesOf(b.result.Deferred) + bytesOf(b.job.Plan.Structures) + bytesOf(b.job.Plan.Geometries)
	for _, w := range b.crew.workers {
		size += bytesOf(w.stack.work) + bytesOf(w.stack.trails) + bytesOf(w.records) + bytesOf(w.deferred) + w.fast.bytes()
	}
	return int64(size)
}

func bytesOf[T any](s []T) int {
	var element T
	return cap(s) * int(unsafe.Sizeof(element))
}
