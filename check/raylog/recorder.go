package raylog

import (
	_ "embed" // for the snippet
	"fmt"
	"math"
	"sync/atomic"
)

//go:embed raylog.glsl
var snippet string

// GLSL returns the snippet that a traversal shader includes to record rays. It
// goes after the #version line, and its comments tell how to use it.
func GLSL() string { return snippet }

// Recorder is the snippet's twin, for a traversal written in Go.
type Recorder struct {
	slots   []Record
	counter atomic.Uint64
}

// NewRecorder returns a recorder with a fixed capacity, which it brings into
// the range from 0 to [MaxCapacity]. With 0 it only counts.
func NewRecorder(capacity int) *Recorder {
	return &Recorder{slots: make([]Record, min(max(capacity, 0), MaxCapacity))}
}

// Add counts a record, and stores it if there is room. Any number of goroutines
// may call it at once. It neither locks nor allocates.
func (r *Recorder) Add(record Record) {
	if slot := r.counter.Add(1) - 1; slot < uint64(len(r.slots)) {
		r.slots[slot] = record
	}
}

// Log returns what has been recorded, in the recorder's own memory.
// Every call of [Recorder.Add] must have returned.
func (r *Recorder) Log() *Log {
	return &Log{Slots: r.slots, Counter: uint32(min(r.counter.Load(), math.MaxUint32))}
}

// maxRuns ends [Collect] for work that grows with every run.
const maxRuns = 4

// Collect calls run, which does the work with a log of the given capacity, and
// calls it again with more room if the log overflows. If no run fits, it
// returns the last log along with the error.
func Collect(capacity int, run func(capacity int) (*Log, error)) (*Log, error) {
	for runs := 1; ; runs++ {
		log, err := run(capacity)
		switch {
		case err != nil || !log.Overflowed():
			return log, err
		case log.Counter > MaxCapacity:
			return log, fmt.Errorf("the work offers %d records, past the limit of %d", log.Counter, MaxCapacity)
		case runs == maxRuns:
			return log, fmt.Errorf("the log still overflows after %d runs: the last offered %d records to %d slots", runs, log.Counter, len(log.Slots))
		}
		// The order of traversal, and so the number of any-hit records, can differ between runs.
		capacity = min(int(log.Counter)+int(log.Counter)/8, MaxCapacity)
	}
}
