package gpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// The steps of this file are those in the doc of the package plan.

// begin starts the job, or starts it again once a limit has been eased.
func (r *run) begin() error {
	p := r.job.Plan
	r.result.Deferred, r.result.Records = r.result.Deferred[:0], r.result.Records[:0]
	r.sieve = sieve{limit: r.job.Cap, room: r.limits.records}
	r.setup = shaders.Setup{
		Params: r.job.Params, Structures: uint32(len(p.Names)), StackLimit: r.job.StackLimit,
		KeepBytes: r.job.KeepBytes || r.job.Careful || len(r.placement.batches) > 1,
	}
	if err := r.resizeScratch(0, p.ScreenWords); err != nil {
		return err
	}
	if err := r.resizeLists(0, nil); err != nil {
		return err
	}
	first := chores{endZero: p.ScreenWords, prepares: true}
	switch {
	case r.job.Careful:
		first.only = true
		return r.pass(first, r.link)
	case len(r.placement.batches) > 1: // an instance may link to a structure of a later batch
		first.only = true
		return r.pass(first, func() error { return r.pass(chores{}, r.screened) })
	}
	return r.pass(first, r.screened)
}

func (r *run) screened() error {
	if r.state.Deferred > r.setup.DeferredRoom {
		r.growDeferred()
		return r.begin()
	}
	return r.collect(func() error {
		if r.crowded || r.glances() && r.state.Parts > 0 {
			r.learn(r.crowded)
		}
		if r.result.Doubtful() {
			return r.link()
		}
		return r.finish()
	})
}

// growDeferred makes room for what a pass has deferred. The device remembers, for the scene's next frame.
func (r *run) growDeferred() {
	r.limits.deferred = int(r.state.Deferred) + int(r.state.Deferred)/8
	const mostRemembered = 1 << 20
	r.device.limits.deferred = min(r.limits.deferred, mostRemembered)
}

// collect takes the summaries and the deferred work of a pass.
func (r *run) collect(then func() error) error {
	p, s := r.job.Plan, &r.setup
	r.result.SetSummaries(p, r.counters[p.Scratch.Summaries:])
	r.result.Repeated = r.counters[kernel.RepeatedWord]
	if r.state.Deferred == 0 {
		return then()
	}
	size := int(r.state.Deferred) * shaders.DeferredWords.Size
	return r.ask(func(words []uint32) error {
		r.result.TakeDeferred(p, s.Phase, shaders.DeferredWords.Decode(words[:size]), words[size:])
		return then()
	}, r.list(s.Deferred, size), r.scratch(p.Scratch.Held, p.Scratch.Held+p.IDWords))
}

// list returns some words of the lists.
func (r *run) list(first uint32, words int) driver.Range {
	return r.lists.Part(4*int64(first), 4*int64(words))
}

func (r *run) link() error {
	scratch := &r.job.Plan.Scratch
	r.setup.Phase = kernel.Linking
	if err := r.resizeScratch(scratch.Held, scratch.Tallies); err != nil {
		return err
	}
	if err := r.resizeLists(0, nil); err != nil {
		return err
	}
	return r.pass(chores{firstZero: scratch.Held, endZero: scratch.Tallies, restarts: true}, r.tally)
}

func (r *run) tally() error {
	p := r.job.Plan
	words, err := p.CarefulWords(r.counters[kernel.RankedWord])
	if err != nil {
		return err
	}
	r.setup.Phase = kernel.Tallying
	if err := r.resizeScratch(p.Scratch.Tallies, words); err != nil {
		return err
	}
	return r.pass(chores{firstZero: p.Scratch.Tallies, endZero: words}, r.report)
}

func (r *run) report() error {
	scratch := &r.job.Plan.Scratch
	r.setup.Phase = kernel.Reporting
	if err := r.resizeLists(r.sieve.room, r.sieve.filters); err != nil {
		return err
	}
	r.gl.Write(r.work, r.scratch(kernel.RepeatedWord, kernel.RepeatedWord).Offset, make([]byte, 4))
	return r.pass(chores{firstZero: scratch.Visited, endZero: scratch.Ranks}, r.reported)
}

func (r *run) reported() error {
	if r.state.Deferred > r.setup.DeferredRoom {
		r.growDeferred()
		return r.report()
	}
	if r.state.Records > r.setup.RecordRoom && !r.filters() {
		r.sieve.open() // these kernels have not counted each code
		return r.report()
	}
	return r.ask(func(words []uint32) error {
		if !r.sieve.take(shaders.RecordWords.Decode(words), &r.state) {
			return r.report()
		}
		if r.result.Totals = r.state.Totals; !r.filters() {
			for _, record := range r.sieve.kept {
				r.result.Totals[record.Code%fault.CodeLimit]++
			}
		}
		r.result.Records = append(r.result.Records, plan.SortRecords(r.sieve.kept, r.job.Cap)...)
		return r.collect(r.finish)
	}, r.list(r.setup.Records, int(min(r.state.Records, r.setup.RecordRoom))*shaders.RecordWords.Size))
}
