package gpu

import (
	"cmp"
	"fmt"
	"time"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// limits bound what a check asks of a device.
type limits struct {
	// blocks is how many storage blocks a kernel uses at most, and blockSize bounds each.
	blocks              int
	blockSize, bankSize int64

	// A round of a walk has at most so many groups of a size, each of so many steps.
	groups, groupSize, steps int
	// stack is the room of a group's stack, and rounds how many are submitted at a time, which goes by the scene.
	stack, rounds int
	// groupSteps bounds the steps of all groups together. An H100 takes about
	// 5 ms for them, and a watchdog allows 400 times that.
	groupSteps int

	// The lists start with room for so many entries. A queue of 0 goes by the scene.
	queue, deferred, records int
	// These are as in [shaders.Variant]. A scene does without if they would queue more than so many leaves.
	piecemeal, screensPiecemeal, glancing bool
	leaves                                int
}

func limitsOf(info driver.Info) limits {
	// Offsets in a kernel stop at 2^31, which must be outside every buffer.
	size := min(info.BlockSize, 1<<31-cacheLine)
	l := limits{
		blocks: min(info.Blocks, 12), blockSize: size, bankSize: size,
		groups: 20 * cmp.Or(info.Processors, 48), groupSize: 64, stack: 128, steps: 2048, groupSteps: 1 << 19,
		deferred: 1 << 12, records: 1 << 12, piecemeal: true, glancing: true, leaves: 1 << 20,
	}
	if info.Software {
		l.groups, l.groupSize, l.stack, l.steps = 32, 16, 64, 512
		l.records, l.screensPiecemeal, l.glancing, l.leaves = 1<<18, true, false, 1<<17
	}
	return l
}

// What a check costs, from an NVIDIA H100.
const (
	openingTime   = 300 * time.Millisecond
	compilingTime = 5 * time.Second
	leastTime     = 300 * time.Microsecond
	rowTime       = 500 * time.Nanosecond
	// The upload dwarfs the check.
	bytesPerNanosecond = 20
)

// Estimate serves the package check, and may change. It returns how long a check
// of host buffers would take, and opens nothing if that is over budget anyway.
func (d *Device) Estimate(p *plan.Plan, budget time.Duration) (time.Duration, error) {
	if err := Unavailable(); err != nil {
		return 0, err
	}
	cost := leastTime + time.Duration(p.Bytes/bytesPerNanosecond) + time.Duration(len(p.Structures)+len(p.Geometries))*rowTime
	d.mu.Lock()
	if d.gl == nil {
		cost += openingTime
	}
	// A device that has been used, or belongs to an engine, is likely to be used again.
	if len(d.programs) == 0 && !d.attached {
		cost += compilingTime
	}
	mustOpen := d.gl == nil && d.broken == nil
	d.mu.Unlock()
	if mustOpen && cost > budget {
		return cost, nil
	}
	return cost, d.use(func() error {
		if info := d.gl.Info(); info.Software {
			return fmt.Errorf("%s is a software renderer, which is slower than the CPU backend", info.Name)
		}
		return nil
	})
}
