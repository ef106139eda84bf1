package cpu

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// stage is a part of a phase that all workers finish before the next starts.
type stage int

const (
	describing stage = iota
	walking
	ranking
	sweeping
	listing
	auditing
)

func (s stage) name(phase kernel.Phase) string {
	return [...]string{"screening", "linking", "tallying", "reporting"}[phase] + ": " +
		[...]string{"descriptors", "walk", "ranks", "sweep", "listings", "audits"}[s]
}

const (
	// batch is how many tasks a worker takes at once, in stages other than the walk.
	batch = 256
	// stepsPerLook is how often a walking worker looks for idle ones and for cancellation.
	stepsPerLook = 64
)

// crew shares one stage out among the workers.
type crew struct {
	ctx     context.Context
	job     *plan.Job
	workers []*worker

	phase kernel.Phase
	stage stage
	tasks uint32
	// taken counts the tasks that have been handed out, and steps those of the walk.
	taken, steps atomic.Uint64
	stopped      atomic.Bool
	running      sync.WaitGroup

	mu sync.Mutex
	// spare is work that a busy worker has set aside for the idle ones.
	spare workStack
	idle  atomic.Int32
	wake  sync.Cond
	err   error
}

func (c *crew) run(phase kernel.Phase, stage stage) error {
	p := c.job.Plan
	c.phase, c.stage, c.err, c.wake.L = phase, stage, nil, &c.mu
	c.tasks = [...]uint32{
		describing: p.Scratch.Geometries, walking: p.Scratch.Rows, ranking: p.NodeWords, sweeping: p.IDWords,
		listing: p.AuditGroups, auditing: p.AuditGroups,
	}[stage]
	c.taken.Store(0)
	c.steps.Store(0)
	c.idle.Store(0)
	c.stopped.Store(false)
	c.spare.reset(phase >= kernel.Tallying)
	if stage == walking || c.tasks > batch {
		for _, w := range c.workers[1:] {
			c.running.Go(func() { c.employ(w) })
		}
	}
	c.employ(c.workers[0])
	c.running.Wait()
	if c.err != nil {
		return c.err
	}
	return c.ctx.Err()
}

func (c *crew) employ(w *worker) {
	w.phase = c.phase
	w.fast.batch.Reset()
	err := mapped.Guard(func() error {
		if c.stage == walking {
			c.walk(w)
		} else {
			c.doTasks(w)
		}
		return nil
	})
	if err != nil {
		c.stop(err)
	}
}

func (c *crew) stop(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.err = err
	c.stopped.Store(true)
	c.wake.Broadcast()
}

// proceed reports whether the stage is to go on, and tells the caller how far it is.
func (c *crew) proceed(w *worker, done, total uint64) bool {
	if err := c.ctx.Err(); err != nil {
		c.stop(err)
	}
	if c.job.Progress != nil && w == c.workers[0] {
		c.job.Progress(c.stage.name(c.phase), min(1, float64(done)/float64(max(total, 1))))
	}
	return !c.stopped.Load()
}

// take returns the next n tasks, or fewer.
func (c *crew) take(n uint32) (first, end uint32) {
	last := c.taken.Add(uint64(n))
	return uint32(min(last-uint64(n), uint64(c.tasks))), uint32(min(last, uint64(c.tasks)))
}

func (c *crew) doTasks(w *worker) {
	for first, end := c.take(batch); first < end && c.proceed(w, uint64(first), uint64(c.tasks)); first, end = c.take(batch) {
		for task := first; task < end; task++ {
			switch c.stage {
			case describing:
				w.describe(task)
			case ranking:
				w.rank(task)
			case sweeping:
				if c.job.Careful || !w.needsNoSweep(task) {
					w.sweep(task)
				}
			default:
				c.auditGroup(w, task)
			}
		}
	}
}

func (c *crew) auditGroup(w *worker, group uint32) {
	row := w.rowOfAudits(group)
	s := w.structure(row)
	step, steps := (*worker).audit, s.Header.Audits
	if c.stage == listing {
		step, steps = (*worker).list, s.Header.Listings
	}
	first := (group - s.FirstAudit) * kernel.AuditGroup
	for i := first; i < min(first+kernel.AuditGroup, steps); i++ {
		step(w, row, i)
	}
}

func (c *crew) walk(w *worker) {
	w.stack.reset(w.careful())
	defer w.flush()
	w.keepOwnBitmap(c.job.Plan.IDWords, len(c.workers))
	defer w.mergeOwnBitmap(len(w.fast.held) / len(c.workers) * slices.Index(c.workers, w))
	// A node has a few primitives for each slot, which is near enough for a progress bar.
	expected := uint64(c.job.Plan.IDWords) * 32 / uint64(c.job.Params.Lanes)
	for steps, looks := 0, 0; ; {
		switch {
		case w.fast.busy():
			steps += w.screenBatch()
		case len(w.stack.work) > 0 || c.refill(w):
			w.stack.pop(&w.work, &w.trail)
			if steps++; c.job.Careful || !w.adopt() {
				w.step()
			}
		default:
			return
		}
		if steps < stepsPerLook {
			continue
		}
		if steps, looks = 0, looks+1; c.idle.Load() > 0 {
			c.share(w)
		}
		const looksPerReport = 64
		if looks%looksPerReport == 0 && !c.proceed(w, c.steps.Add(stepsPerLook*looksPerReport), expected) {
			return
		}
	}
}

// step applies the passes to w.work.
func (w *worker) step() {
	for lane := w.open(); lane > 0; lane-- {
		w.follow(lane - 1) // the last pushed is the first slot, which builders put first in memory
	}
}

func (c *crew) share(w *worker) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.spare.work) > 0 {
		return
	}
	if len(w.stack.work) < 2 {
		w.disown()
	}
	if len(w.stack.work) > 1 {
		w.stack.giveOldest(len(w.stack.work)/2, &c.spare)
		c.wake.Broadcast()
	}
}

// refill gives a worker a row, or some of another's work. It reports false once all are idle.
func (c *crew) refill(w *worker) bool {
	if row, end := c.take(1); row < end {
		w.work = rootWork(row)
		w.stack.push(&w.work, &kernel.Trail{})
		return true
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle.Add(1)
	for len(c.spare.work) == 0 {
		if int(c.idle.Load()) == len(c.workers) || c.stopped.Load() {
			c.wake.Broadcast()
			return false
		}
		c.wake.Wait()
	}
	idle := int(c.idle.Add(-1)) + 1
	c.spare.giveOldest((len(c.spare.work)+idle-1)/idle, &w.stack)
	return true
}
