package cpu

import (
	"sync/atomic"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// machine is what a worker needs of its backend. Its methods are the passes'
// intrinsics: the package shaders has a twin of each.
type machine struct {
	rows    []kernel.Structure
	scratch []uint32
	// alone spares a single thread the cost of atomics.
	alone bool

	stack workStack
	fast  *fastPath

	records []fault.Record
	totals  [fault.CodeLimit]uint32
	// limit is the job's cap, and pruneAt the number of records at which to apply it.
	limit, pruneAt int
	// lastKept counts the records up to the last of each code that has filled its cap, or is 0.
	lastKept [fault.CodeLimit]int32
	deferred []kernel.Deferred
}

func (m *machine) structure(row uint32) *kernel.Structure { return &m.rows[row] }

// load reads a word of scratch memory. The rest of its kind return the old value, if any.
func (m *machine) load(word uint32) uint32 { return atomic.LoadUint32(&m.scratch[word]) }

func (m *machine) store(word, value uint32) {
	if m.alone {
		m.scratch[word] = value
		return
	}
	atomic.StoreUint32(&m.scratch[word], value)
}

func (m *machine) or(word, bits uint32) uint32 {
	if m.alone {
		old := m.scratch[word]
		m.scratch[word] = old | bits
		return old
	}
	return atomic.OrUint32(&m.scratch[word], bits)
}

func (m *machine) add(word, n uint32) uint32 {
	if m.alone {
		m.scratch[word] += n
		return m.scratch[word] - n
	}
	return atomic.AddUint32(&m.scratch[word], n) - n
}

// raise makes a word at least value.
func (m *machine) raise(word, value uint32) {
	for old := m.load(word); old < value; old = m.load(word) {
		if m.alone {
			m.scratch[word] = value
		} else {
			atomic.CompareAndSwapUint32(&m.scratch[word], old, value)
		}
	}
}

// flag sets flags that other workers act on. All those of one step concern one
// structure, and a GPU sets them when the step ends.
func (w *worker) flag(s *kernel.Structure, flags uint32) {
	if w.flags(s)&flags != flags {
		w.or(w.summary(s.Index, kernel.FlagsWord), flags)
	}
}

// push queues work. The trail matters only in a careful phase.
func (m *machine) push(work *kernel.Work, trail *kernel.Trail) { m.stack.push(work, trail) }

// record appends an error struct and counts it.
func (m *machine) record(r fault.Record) {
	m.totals[r.Code]++
	if last := m.lastKept[r.Code]; last != 0 && kernel.Compare(&r, &m.records[last-1]) >= 0 {
		return
	}
	m.records = append(m.records, r)
	if len(m.records) >= m.pruneAt {
		m.records = plan.SortRecords(m.records, m.limit)
		m.pruneAt = max(m.pruneAt, 2*len(m.records))
		var kept [fault.CodeLimit]int
		for i := range m.records {
			if code := m.records[i].Code; kept[code]+1 == m.limit {
				m.lastKept[code] = int32(i + 1)
			}
			kept[m.records[i].Code]++
		}
	}
}

// postpone leaves work to the host.
func (m *machine) postpone(d kernel.Deferred) { m.deferred = append(m.deferred, d) }

// workStack holds trails only in the phases that carry them.
type workStack struct {
	work    []kernel.Work
	trails  []kernel.Trail
	careful bool
}

func (s *workStack) reset(careful bool) {
	s.work, s.trails, s.careful = s.work[:0], s.trails[:0], careful
}

func (s *workStack) push(work *kernel.Work, trail *kernel.Trail) {
	s.work = append(s.work, *work)
	if s.careful {
		s.trails = append(s.trails, *trail)
	}
}

func (s *workStack) pop(work *kernel.Work, trail *kernel.Trail) {
	last := len(s.work) - 1
	*work, s.work = s.work[last], s.work[:last]
	if s.careful {
		*trail, s.trails = s.trails[last], s.trails[:last]
	}
}

// giveOldest moves the n entries at the bottom, which tend to have the most below them, to another stack.
func (s *workStack) giveOldest(n int, to *workStack) {
	to.work = append(to.work, s.work[:n]...)
	s.work = s.work[:copy(s.work, s.work[n:])]
	if s.careful {
		to.trails = append(to.trails, s.trails[:n]...)
		s.trails = s.trails[:copy(s.trails, s.trails[n:])]
	}
}
