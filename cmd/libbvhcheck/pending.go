package main

// #include "bridge.h"
import "C"

import (
	"context"

	"github.com/bvhcheck/bvhcheck/check"
)

// pending is a check in flight. Using it takes its checker.
type pending struct {
	owner    *checker
	check    *check.Pending
	listener listener
}

var pendings = table[*pending]{kind: "pending check"}

func (p *pending) alone(_ string, use func() error) error { return p.owner.alone(checkers.kind, use) }

// end cancels the check if it still runs, and ends its handle.
func (p *pending) end(generation C.uint64_t) {
	p.check.Cancel()
	delete(p.owner.inFlight, generation)
	pendings.objects.Delete(generation)
}

//export bvhcheck_submit
func bvhcheck_submit(handle C.bvhcheck_checker, scene *C.const_scene, options *C.const_options, out *C.bvhcheck_pending) C.bvhcheck_status {
	return guard(func() error {
		if out == nil {
			return misuse("the pointer to the new pending check is NULL")
		}
		out.generation = 0
		return withOptions(handle, options, func(c *checker, l listener) error {
			s, err := readScene(scene)
			if err != nil {
				return err
			}
			p := &pending{owner: c, listener: l}
			if p.check, err = c.Submit(context.Background(), s); err != nil {
				return err
			}
			out.generation = pendings.add(p)
			c.inFlight[out.generation] = p
			return nil
		})
	})
}

func collect(handle C.bvhcheck_pending, out *C.bvhcheck_report, result func(*check.Pending, context.Context) (*check.Report, error)) C.bvhcheck_status {
	return conclude(out, func(o *outcome) error {
		return with(&pendings, handle.generation, func(p *pending) (err error) {
			o.listener = p.listener
			if o.report, err = result(p.check, context.Background()); o.report == nil && err == nil {
				return errNotReady
			}
			p.end(handle.generation)
			return err
		})
	})
}

//export bvhcheck_poll
func bvhcheck_poll(handle C.bvhcheck_pending, out *C.bvhcheck_report) C.bvhcheck_status {
	return collect(handle, out, (*check.Pending).Poll)
}

//export bvhcheck_wait
func bvhcheck_wait(handle C.bvhcheck_pending, out *C.bvhcheck_report) C.bvhcheck_status {
	return collect(handle, out, (*check.Pending).Wait)
}

//export bvhcheck_cancel
func bvhcheck_cancel(handle C.bvhcheck_pending) C.bvhcheck_status {
	if handle.generation == 0 {
		return C.BVHCHECK_OK
	}
	return guard(func() error {
		return with(&pendings, handle.generation, func(p *pending) error {
			p.end(handle.generation)
			return nil
		})
	})
}
