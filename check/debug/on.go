//go:build bvhcheck

package debug

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// Enabled tells whether the build has the tag bvhcheck. Go evaluates the arguments of an
// empty function too, so put the making of a scene under "if debug.Enabled".
const Enabled = true

var state struct {
	sync.Mutex
	opts     check.Options
	handlers []Handler
	checker  check.Checker
	adopted  *gpu.Device
}

func configure(opts check.Options, handlers []Handler) {
	state.Lock()
	defer state.Unlock()
	state.opts, state.handlers = opts, slices.Clone(handlers)
}

func run(scene *bvh.Scene, when uint32) {
	failure, handlers := checkInTurn(scene, when)
	if failure == nil {
		return
	}
	if len(handlers) == 0 {
		Log(failure)
	}
	for _, handle := range handlers {
		handle(failure)
	}
}

// checkInTurn leaves the handlers to its caller, since they may panic or check again.
func checkInTurn(scene *bvh.Scene, when uint32) (*Failure, []Handler) {
	state.Lock()
	defer state.Unlock()
	opts := state.opts
	opts.When = when
	var noContext error
	if opts.Device == nil && opts.Backend != check.CPU {
		if state.adopted == nil {
			state.adopted, noContext = gpu.Attach()
		}
		if state.adopted != nil {
			opts.Device = state.adopted
		}
	}
	state.checker.Options = opts
	report, err := state.checker.Check(context.Background(), scene)
	if err == nil && report.Valid {
		return nil, nil
	}
	if err != nil && noContext != nil {
		err = fmt.Errorf("%w (no GPU is in use: %w)", err, noContext)
	}
	return &Failure{Scene: scene, When: when, Report: report, Err: err}, state.handlers
}

func release() error {
	state.Lock()
	defer state.Unlock()
	if state.adopted != nil {
		if err := state.adopted.Close(); err != nil {
			return err
		}
	}
	state.adopted, state.checker = nil, check.Checker{}
	return nil
}

var stamps = map[uint32]string{
	fault.AfterBuild: "after a build", fault.BeforeUpdate: "before an update",
	fault.AfterUpdate: "after an update", fault.AfterCopy: "after a copy",
}

func describe(f *Failure) string {
	stamp, ok := stamps[f.When]
	if !ok {
		stamp = fmt.Sprint("at stamp ", f.When)
	}
	if f.Report == nil {
		return fmt.Sprintf("bvhcheck %s: not checked: %s", stamp, plain.Text(fmt.Sprint(f.Err)))
	}
	var text strings.Builder
	_ = f.Report.WriteText(&text) // a Builder never fails
	return fmt.Sprintf("bvhcheck %s:\n%s", stamp, &text)
}

// logFailure names the line that called Check, where the logger shows files.
func logFailure(f *Failure) {
	const callerOfCheck = 5
	_ = log.Output(callerOfCheck, f.Error())
}

func saver(dir string) Handler {
	var once sync.Once
	return func(f *Failure) {
		if f.Report == nil {
			Log(f)
			return
		}
		once.Do(func() {
			if err := capture.Write(dir, f.Scene); err != nil {
				log.Printf("%s\nThe scene could not be saved: %s", f, plain.Text(err.Error()))
				return
			}
			log.Printf("%s\nThe scene is saved in %s", f, plain.Text(dir))
		})
	}
}
