package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"context"
	"io"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
)

type checker struct {
	exclusive
	check.Checker
	// inFlight holds the handles of its pending checks.
	inFlight map[C.uint64_t]*pending
}

var checkers = table[*checker]{kind: "checker"}

//export bvhcheck_create_checker
func bvhcheck_create_checker(backend C.uint32_t, handle *C.bvhcheck_checker) C.bvhcheck_status {
	return checkers.create((*C.uint64_t)(unsafe.Pointer(handle)), func() (*checker, error) {
		c := &checker{inFlight: map[C.uint64_t]*pending{}}
		var err error
		switch opts := &c.Options; backend {
		case C.BVHCHECK_CPU:
			opts.Backend = check.CPU
		case C.BVHCHECK_AUTO:
			opts.Device = lazyDevice()
		case C.BVHCHECK_GPU:
			opts.Backend = check.GPU
			opts.Device, err = ownDevice()
		case C.BVHCHECK_CURRENT_GL:
			opts.Device, err = attachedDevice()
		default:
			err = misusef("there is no backend %d", backend)
		}
		return c, err
	})
}

//export bvhcheck_destroy_checker
func bvhcheck_destroy_checker(handle C.bvhcheck_checker) C.bvhcheck_status {
	if handle.generation == 0 {
		return C.BVHCHECK_OK
	}
	return guard(func() error {
		return with(&checkers, handle.generation, func(c *checker) error {
			// After a failure the checker lives on, to be destroyed where its context is current.
			if device, ok := c.Options.Device.(io.Closer); ok {
				if err := device.Close(); err != nil {
					return err
				}
			}
			for generation, p := range c.inFlight {
				p.end(generation)
			}
			return checkers.remove(handle.generation)
		})
	})
}

// withOptions calls use on a checker that has the caller's options.
func withOptions(handle C.bvhcheck_checker, options *C.bvhcheck_options, use func(*checker, listener) error) error {
	opts, l, err := readOptions(options)
	if err != nil {
		return err
	}
	return with(&checkers, handle.generation, func(c *checker) error {
		opts.Backend, opts.Device = c.Options.Backend, c.Options.Device
		c.Options = opts
		return use(c, l)
	})
}

// outcome is a finished check, on its way to the caller.
type outcome struct {
	report   *check.Report
	listener listener
}

// conclude runs a check, and then hands over its findings, its report and its verdict.
// By then the checker is free again, so the callback may use it.
func conclude(out *C.bvhcheck_report, run func(*outcome) error) C.bvhcheck_status {
	return guard(func() error {
		if out != nil {
			out.generation = 0
		}
		var o outcome
		if err := run(&o); err != nil {
			return err
		}
		if o.listener.callback != nil {
			for i := range o.report.Findings {
				var memory arena
				C.bvhcheck_bridge_call(o.listener.callback, memory.finding(&o.report.Findings[i]), o.listener.user)
				memory.free()
			}
		}
		if out != nil {
			out.generation = reports.add(&report{Report: o.report})
		}
		if !o.report.Valid {
			return errInvalid
		}
		return nil
	})
}

//export bvhcheck_check
func bvhcheck_check(handle C.bvhcheck_checker, scene *C.const_scene, options *C.const_options, out *C.bvhcheck_report) C.bvhcheck_status {
	return conclude(out, func(o *outcome) error {
		return withOptions(handle, options, func(c *checker, l listener) error {
			s, err := readScene(scene)
			if err != nil {
				return err
			}
			o.listener = l
			o.report, err = c.Check(context.Background(), s)
			return err
		})
	})
}

//export bvhcheck_check_path
func bvhcheck_check_path(handle C.bvhcheck_checker, path *C.const_char, options *C.const_options, out *C.bvhcheck_report) C.bvhcheck_status {
	return conclude(out, func(o *outcome) error {
		return withOptions(handle, options, func(c *checker, l listener) error {
			if path == nil {
				return misuse("the path is NULL")
			}
			opened, err := capture.Open(C.GoString(path), capture.Options{})
			if err != nil {
				return err
			}
			defer opened.Close()
			report, err := c.Check(context.Background(), opened.Scene)
			if err := cmp.Or(err, opened.Close()); err != nil {
				return err
			}
			o.listener, o.report = l, report
			return nil
		})
	})
}
