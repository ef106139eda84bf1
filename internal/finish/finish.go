// Package finish does on the host, for both backends, what is too rare or too
// irregular for a kernel: it clips split triangles, descends into instances,
// tells cycles from sharing, and adds up stacks through the levels.
package finish

import (
	"context"
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Fault is a record, and what the host knows beyond it.
type Fault struct {
	fault.Record
	// Text is the message. Where a rule gives none, it is the record's.
	Text string
	// Others are the offsets of other records that take part.
	Others []int64
}

// Finisher turns a backend's result into faults. The zero Finisher is ready, and keeps its memory.
type Finisher struct {
	// Faults are sorted. They hold at least the first of each code, up to the cap, and Totals counts all.
	Faults []Fault
	Totals [fault.CodeLimit]int64
	// Skipped tells, for each structure, which rules were not applied.
	Skipped []Omission
	// Stats has one for each structure, if quality was asked for.
	Stats []Stats
	// Fingerprint is new for each run whose plan takes prints.
	Fingerprint *Fingerprint

	ctx     context.Context
	job     *plan.Job
	plan    *plan.Plan
	result  *plan.Result
	threads int
	pruneAt int
	walker  tree.Walker
	// links caches [Finisher.linksOf].
	links map[uint32]*outline
}

// Omission is a set of reasons why rules were not applied.
type Omission uint8

// The omissions.
const (
	// CoverTooHard is a split primitive whose pieces overlap so much that clipping was given up.
	CoverTooHard Omission = 1 << iota
	// UnknownShape is an instance whose box cuts the box of a primitive whose shape is not known.
	UnknownShape
	// NestingTooDeep is an instance with too many paths through the levels below it.
	NestingTooDeep
	// Unmatched is a tree of copies without ids that could not be matched to its inputs.
	Unmatched
	// NoPrevious is a structure that the previous build lacks, or whose inputs are not known in both.
	NoPrevious
)

// Options tells how much to do.
type Options struct {
	Threads int
	// OnHost tells that the caller's buffers were all in host memory.
	OnHost bool
	// Quality fills in [Finisher.Stats] and applies the rules on quality. The job must keep its bytes.
	Quality bool
	// Previous, if not nil, is the build that the scene is an update of. The plan must take prints.
	Previous *Fingerprint
}

// Run finishes a result. The plan must be prepared on the host if the job
// [plan.Job.NeedsBytes], or if it is on the host and has anonymous layouts.
func (f *Finisher) Run(ctx context.Context, job *plan.Job, result *plan.Result, opts Options) error {
	const firstPruning = 4096
	f.ctx, f.job, f.plan, f.result, f.threads, f.pruneAt = ctx, job, job.Plan, result, opts.Threads, firstPruning
	f.Stats, f.Fingerprint = f.Stats[:0], nil
	clear(f.Faults)
	f.Faults = f.Faults[:0]
	f.Skipped = slices.Grow(f.Skipped[:0], len(f.plan.Names))[:len(f.plan.Names)]
	clear(f.Skipped)
	for code, n := range result.Totals {
		f.Totals[code] = int64(n)
	}
	for _, r := range result.Records {
		f.Faults = append(f.Faults, Fault{Record: r})
	}

	err := mapped.Guard(func() error {
		f.mergeRepeats()
		f.mergeSlots()
		f.untangle()
		if err := f.finishDeferred(); err != nil {
			return err
		}
		f.matchCopies(opts.OnHost)
		f.checkNesting()
		f.checkStacks(opts.Quality)
		f.checkOverlaps()
		if opts.Quality {
			f.measure()
		}
		if f.plan.TakesPrints {
			f.takeFingerprint()
		}
		if opts.Previous != nil {
			f.checkUpdate(opts.Previous)
		}
		f.prune()
		f.word()
		return ctx.Err()
	})
	f.ctx, f.job, f.plan, f.result, f.links = nil, nil, nil, nil, nil
	return err
}

func (f *Finisher) enabled(code fault.Code) bool {
	return f.job.Params.Enabled[code/32]>>(code%32)&1 != 0
}

// newFault returns a fault at an offset of a structure.
func (f *Finisher) newFault(code fault.Code, s *kernel.Structure, at kernel.Offset) Fault {
	found := f.unplacedFault(code, s)
	found.SetOffset(int64(at))
	return found
}

func (f *Finisher) unplacedFault(code fault.Code, s *kernel.Structure) Fault {
	found := Fault{Record: fault.NewRecord(code, s.Index)}
	found.When = f.job.Params.When
	return found
}

func (found *Fault) relate(at kernel.Offset) { found.Related, found.RelatedHigh = at.Low(), at.High() }

func (found *Fault) related() kernel.Offset {
	return kernel.Offset(found.RelatedHigh)<<32 | kernel.Offset(found.Related)
}

func (f *Finisher) add(found Fault) {
	if !f.enabled(found.Code) {
		return
	}
	f.Totals[found.Code]++
	f.Faults = append(f.Faults, found)
	if len(f.Faults) >= f.pruneAt {
		f.prune()
		f.pruneAt = max(f.pruneAt, 2*len(f.Faults))
	}
}

func (f *Finisher) prune() {
	slices.SortStableFunc(f.Faults, func(a, b Fault) int { return int(kernel.Compare(&a.Record, &b.Record)) })
	f.Faults = plan.Capped(f.Faults, f.job.Cap, func(found Fault) fault.Code { return found.Code })
}

func (f *Finisher) flags(s *kernel.Structure) uint32 { return f.result.Summaries[s.Index].Flags }

// walk visits every link of a structure, through all of its roots, until the context ends.
func (f *Finisher) walk(structure uint32, visit func(s *kernel.Structure, step *tree.Step)) {
	const stepsPerLook = 1 << 14
	steps := 0
	for _, s := range tree.Rows(f.plan, structure) {
		f.walker.Walk(s, func(step *tree.Step) bool {
			visit(s, step)
			if steps++; steps%stepsPerLook == 0 && f.ctx.Err() != nil {
				f.walker.Stop = true
			}
			return true
		})
	}
}

func (f *Finisher) checkOverlaps() {
	for earlier, later := range f.plan.Overlaps() {
		if later.Partial {
			return
		}
		found := f.unplacedFault(fault.AddressOverlap, later)
		found.Found = earlier.Index
		found.Related, found.RelatedHigh = earlier.Address.Low, earlier.Address.High
		found.Text = fmt.Sprintf("its memory, %s, overlaps that of %q, %s", extent(later), f.plan.Names[earlier.Index], extent(earlier))
		f.add(found)
	}
}

func extent(s *kernel.Structure) string {
	start := uint64(s.Address.High)<<32 | uint64(s.Address.Low)
	return fmt.Sprintf("%#x to %#x", start, start+uint64(s.Nodes.Size))
}
