package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
)

// listener is the caller's callback for findings.
type listener struct {
	callback *C.bvhcheck_callback
	// user is often a small integer, and the runtime aborts if it meets one in a pointer.
	user C.uintptr_t
}

func readOptions(p *C.bvhcheck_options) (check.Options, listener, error) {
	if p == nil {
		return check.Options{}, listener{}, nil
	}
	var r reader
	var opts check.Options
	in, err := optionsStruct.read(p)
	if r.keep(err); err == nil {
		opts = r.options(in)
	}
	if r.err != nil {
		return opts, listener{}, fmt.Errorf("the options: %w", r.err)
	}
	return opts, listener{in.on_finding, *(*C.uintptr_t)(unsafe.Pointer(&in.user))}, nil
}

func (r *reader) options(in *C.bvhcheck_options) check.Options {
	r.flags(in.flags, C.BVHCHECK_WARNINGS_AS_ERRORS|C.BVHCHECK_WITNESS|C.BVHCHECK_QUALITY|C.BVHCHECK_FINGERPRINT)
	opts := check.Options{
		When: uint32(in.when), StackLimit: int(in.stack_limit), Threads: int(min(in.threads, math.MaxInt32)),
		Witness: in.flags&C.BVHCHECK_WITNESS != 0, Quality: in.flags&C.BVHCHECK_QUALITY != 0,
		Fingerprint: in.flags&C.BVHCHECK_FINGERPRINT != 0,
		Policy:      check.Policy{Cap: int(in.cap), WarningsAsErrors: in.flags&C.BVHCHECK_WARNINGS_AS_ERRORS != 0},
	}
	for _, override := range list(r, "overrides", in.overrides, in.override_count) {
		_, err := knownCode(override.code)
		if r.keep(err); override.severity > C.BVHCHECK_ERROR {
			r.failf("there is no severity %d", override.severity)
		}
		if opts.Policy.Severity == nil {
			opts.Policy.Severity = map[fault.Code]fault.Severity{}
		}
		opts.Policy.Severity[fault.Code(override.code)] = fault.Severity(override.severity)
	}
	if in.previous.generation != 0 {
		if previous, err := reports.get(in.previous.generation); err != nil {
			r.keep(fmt.Errorf("previous: %w", err))
		} else if opts.Previous = previous.Fingerprint; opts.Previous == nil {
			r.failf("previous was not made with BVHCHECK_FINGERPRINT")
		}
	}
	return opts
}
