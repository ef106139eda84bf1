package check

import (
	"errors"
	"slices"
	"time"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// choose reports whether the task goes to the GPU, and under Auto notes why not.
func (t *task) choose() (bool, error) {
	opts := &t.opts
	switch {
	case t.plan.Resident && (opts.Device == nil || opts.Backend == CPU):
		return false, errors.New("the scene has buffers in device memory, which only the device that they belong to can check")
	case opts.Backend == GPU && opts.Device == nil:
		return false, errors.New("the backend is gpu, but no device was given")
	case opts.Backend == GPU || t.plan.Resident:
		return true, nil
	case opts.Backend == CPU || opts.Device == nil:
		return false, nil
	}
	c := t.checker
	c.cpu.Threads = opts.Threads
	onCPU := c.speed.estimate(&t.plan, c.cpu.ThreadsFor(&t.plan))
	onGPU, err := opts.Device.Estimate(&t.plan, onCPU)
	switch {
	case err != nil:
		t.reason = err.Error()
	case onGPU >= onCPU:
		t.reason = "the CPU is faster for this scene, counting the GPU's start-up and upload"
	}
	return t.reason == "", nil
}

const (
	// firstGuess is a thread's bytes per second until a check has been timed: see docs/performance.md.
	// The second is for layouts that have no fast path.
	firstGuess, firstSlowGuess = 2e9, 0.25e9
	// Fixed costs swamp the time of a scene smaller than this.
	leastTimedBytes = 1 << 20
)

// speedometer predicts the CPU's time from its latest checks.
type speedometer struct {
	bytesPerSecond float64 // for one thread; 0 until measured
}

func (s *speedometer) estimate(p *plan.Plan, threads int) time.Duration {
	speed := s.bytesPerSecond
	if speed == 0 {
		speed = firstGuess
		if slices.ContainsFunc(p.Layouts, lacksFastPath) {
			speed = firstSlowGuess
		}
	}
	return time.Duration(float64(p.Bytes) / speed / float64(threads) * float64(time.Second))
}

func lacksFastPath(layout *kernel.Layout) bool {
	_, has := layout.Decoder.(screen.Decoder)
	return !has
}

func (s *speedometer) note(bytes int64, threads int, result *plan.Result) {
	if bytes >= leastTimedBytes && result.Time > 0 && !result.Doubtful() {
		s.bytesPerSecond = float64(bytes) / result.Time.Seconds() / float64(threads)
	}
}
