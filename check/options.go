package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// Options tells how to check. The zero Options checks on all cores of the CPU.
type Options struct {
	// Backend chooses between the CPU and Device.
	Backend Backend
	// Device is a GPU from the package gpu, or nil. The checker does not close it.
	Device Device
	// Threads limits the CPU's threads; 0 means all cores.
	Threads int

	// When is copied into every finding. See [fault.AfterBuild] for the usual values.
	When uint32
	// StackLimit is the number of entries in the traversal stack, or 0 if it is not known.
	StackLimit int
	// Policy tells how much each code matters.
	Policy Policy
	// Witness searches for a ray that proves each finding that can lose geometry: see [Witness].
	// The search runs on one core of the CPU, and is not counted in [Run.Seconds].
	Witness bool

	// Quality fills in [Report.Stats], and warns of trees that are sound but slow. It walks each
	// tree once more on one thread of the host, to which it first copies any device buffers.
	Quality bool
	// Fingerprint fills in [Report.Fingerprint]. It reads the inputs once more, on the check's own backend.
	Fingerprint bool
	// Previous, if not nil, is the fingerprint of the build that the scene is a refit of.
	// Structures are matched by name. If both checks have Quality, costs are compared too.
	Previous *Fingerprint

	// Progress, if not nil, is told now and then how much of a stage is done, from 0 to 1.
	Progress func(stage string, done float64)
	// Profile fills in [Run.Passes].
	Profile bool
}

// Validate returns the error that a check would give for options that are out of range.
func (o *Options) Validate() error {
	switch {
	case o.Backend > GPU:
		return fmt.Errorf("unknown backend %d", o.Backend)
	case o.Threads < 0 || o.Threads > maxThreads:
		return fmt.Errorf("the number of threads is %d; it must be from 0 to %d", o.Threads, maxThreads)
	case o.StackLimit < 0 || o.StackLimit > math.MaxInt32:
		return fmt.Errorf("the stack limit is %d; it must be from 0 to %d", o.StackLimit, math.MaxInt32)
	}
	return nil
}

const maxThreads = 4096

// Device is a GPU. Only the package gpu makes them.
type Device interface{ plan.Device }

// Backend tells where to check.
type Backend uint8

// The backends.
const (
	// Auto takes whichever will finish first, start-up and upload included, and never
	// a software renderer. If the GPU fails, it finishes on the CPU and [Run.Reason] says why.
	Auto Backend = iota
	CPU
	// GPU takes the device whatever it is, and fails if it does.
	GPU
)

var backendNames = []string{"auto", "cpu", "gpu"}

// String returns "auto", "cpu" or "gpu".
func (b Backend) String() string {
	if int(b) < len(backendNames) {
		return backendNames[b]
	}
	return fmt.Sprintf("Backend(%d)", uint8(b))
}

// MarshalText implements [encoding.TextMarshaler].
func (b Backend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Backend) UnmarshalText(text []byte) error {
	i := slices.Index(backendNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown backend %q (known: %s)", text, strings.Join(backendNames, ", "))
	}
	*b = Backend(i)
	return nil
}
