// Package debug checks a scene with one line after each build, in debug builds only:
//
//	debug.Check(scene, fault.AfterBuild)
//
// Build with "-tags bvhcheck" to turn it on. Without the tag its functions are empty, and
// neither the checker nor OpenGL is linked. An error is logged, unless [Configure] says otherwise.
package debug

import (
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
)

// Check checks a scene, stamps its findings with when, and returns once any failure has been
// handled. Any goroutine may call it; checks take turns.
//
// The first OpenGL 4.3 context that is current during a call is adopted, unless the options
// have a device or choose the CPU. Its buffers can then be checked, and findings also go to
// its debug output. Call [Close] before that context is destroyed.
func Check(scene *bvh.Scene, when uint32) { run(scene, when) }

// Configure sets the options of later checks, whose When is ignored, and what is done on a failure.
// The handlers are called in order, on the goroutine that called [Check]. With none, it is [Log].
func Configure(opts check.Options, handlers ...Handler) { configure(opts, handlers) }

// Close frees the checker's memory, and lets go of the context that [Check] adopted,
// which must be current. A later check starts afresh.
func Close() error { return release() }

// Failure is a scene that has errors, or that could not be checked.
type Failure struct {
	// Scene is the caller's own, and may change once the handlers return.
	Scene *bvh.Scene
	When  uint32
	// Report is nil if the scene could not be checked. Err then tells why.
	Report *check.Report
	Err    error
}

// Error returns the stamp and the report, as text that is safe for a terminal.
func (f *Failure) Error() string { return strings.TrimSpace(describe(f)) }

// Unwrap returns Err.
func (f *Failure) Unwrap() error { return f.Err }

// Handler is told of a failure. Any function of your own will do.
type Handler func(*Failure)

// Log is a [Handler] that writes to the standard logger.
func Log(f *Failure) { logFailure(f) }

// Panic is a [Handler] that panics with the failure.
func Panic(f *Failure) { panic(f) }

// SaveTo returns a [Handler] that saves the first failing scene as a capture in dir, for
// "bvhcheck check". It logs the path, or why it could not save. The first is the one that shows
// the cause, and a fault in every frame must not fill the disk.
func SaveTo(dir string) Handler { return saver(dir) }
