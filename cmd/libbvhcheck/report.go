package main

// #include "bridge.h"
import "C"

import (
	"encoding/json"
	"strings"
	"sync"

	"github.com/bvhcheck/bvhcheck/check"
)

// report copies each part to C's heap when it is first asked for.
type report struct {
	*check.Report

	mu         sync.Mutex
	memory     arena
	summary    *C.bvhcheck_summary
	findings   map[C.size_t]*C.bvhcheck_finding
	text, json *C.char
}

var reports = table[*report]{kind: "report"}

// alone waits its turn, since threads may share a report.
func (r *report) alone(_ string, use func() error) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return use()
}

func part[T any](handle C.bvhcheck_report, get func(*report) (*T, error)) *T {
	return orNull(func() (result *T, err error) {
		err = with(&reports, handle.generation, func(r *report) (err error) {
			result, err = get(r)
			return err
		})
		return result, err
	})
}

//export bvhcheck_report_summary
func bvhcheck_report_summary(handle C.bvhcheck_report) *C.const_summary {
	return part(handle, func(r *report) (*C.bvhcheck_summary, error) {
		if r.summary == nil {
			r.summary = store(&r.memory, C.bvhcheck_summary{
				valid: bit(r.Valid), on_gpu: bit(r.Run.Backend == check.GPU.String()),
				errors: C.uint64_t(r.Errors), warnings: C.uint64_t(r.Warnings), finding_count: C.size_t(len(r.Findings)),
				seconds: C.double(r.Run.Seconds), device: r.memory.text(r.Run.Device),
			})
		}
		return r.summary, nil
	})
}

//export bvhcheck_report_finding
func bvhcheck_report_finding(handle C.bvhcheck_report, index C.size_t) *C.const_finding {
	return part(handle, func(r *report) (*C.bvhcheck_finding, error) {
		if index >= C.size_t(len(r.Findings)) {
			return nil, misusef("there is no finding %d: the report has %d", index, len(r.Findings))
		}
		if r.findings == nil {
			r.findings = map[C.size_t]*C.bvhcheck_finding{}
		}
		if r.findings[index] == nil {
			r.findings[index] = r.memory.finding(&r.Findings[index])
		}
		return r.findings[index], nil
	})
}

//export bvhcheck_report_text
func bvhcheck_report_text(handle C.bvhcheck_report) *C.const_char {
	return part(handle, func(r *report) (*C.char, error) {
		if r.text == nil {
			var text strings.Builder
			if err := r.WriteText(&text); err != nil {
				return nil, err
			}
			r.text = r.memory.text(text.String())
		}
		return r.text, nil
	})
}

//export bvhcheck_report_json
func bvhcheck_report_json(handle C.bvhcheck_report) *C.const_char {
	return part(handle, func(r *report) (*C.char, error) {
		if r.json == nil {
			text, err := json.Marshal(r.Report)
			if err != nil {
				return nil, err
			}
			r.json = r.memory.text(string(text))
		}
		return r.json, nil
	})
}

//export bvhcheck_destroy_report
func bvhcheck_destroy_report(handle C.bvhcheck_report) C.bvhcheck_status {
	if handle.generation == 0 {
		return C.BVHCHECK_OK
	}
	return guard(func() error {
		return with(&reports, handle.generation, func(r *report) error {
			r.memory.free()
			return reports.remove(handle.generation)
		})
	})
}

func bit(b bool) C.uint32_t {
	if b {
		return 1
	}
	return 0
}
