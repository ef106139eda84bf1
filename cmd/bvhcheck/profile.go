package main

import (
	"fmt"
	"io"
	"time"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
)

// profile is the flag --profile. It writes Chrome's Trace Event Format, with a process for each check.
type profile struct {
	path   string
	checks int
	events []traceEvent
}

type traceEvent struct {
	Name     string         `json:"name"`
	Phase    string         `json:"ph"`
	Process  int            `json:"pid"`
	Thread   int            `json:"tid"`
	Start    float64        `json:"ts"` // microseconds
	Duration float64        `json:"dur"`
	Args     map[string]any `json:"args,omitempty"`
}

// The check and its passes have a track each. They are timed by different clocks, and
// a viewer drops a slice that sticks out of the one above it.
const (
	checkTrack = 1 + iota
	passTrack
)

func (p *profile) add(run *check.Run) {
	if p.path == "" {
		return
	}
	p.checks++
	p.name("process_name", 0, fmt.Sprintf("%s (%s: %s)", run.Path, run.Backend, run.Device))
	p.name("thread_name", checkTrack, "check")
	p.name("thread_name", passTrack, "passes")
	if run.Upload > 0 {
		p.slice(checkTrack, "upload", 0, run.Upload, nil)
	}
	p.slice(checkTrack, "check", run.Upload, time.Duration(run.Seconds*float64(time.Second)), map[string]any{"working_bytes": run.WorkingBytes})
	for _, pass := range run.Passes {
		var args map[string]any
		if run.Backend == check.GPU.String() {
			args = map[string]any{"shared_memory_bytes": pass.SharedBytes}
		}
		p.slice(passTrack, pass.Name, run.Upload+pass.Start, pass.Duration, args)
	}
}

func (p *profile) name(kind string, track int, name string) {
	p.events = append(p.events, traceEvent{Name: kind, Phase: "M", Process: p.checks, Thread: track, Args: map[string]any{"name": name}})
}

func (p *profile) slice(track int, name string, start, duration time.Duration, args map[string]any) {
	p.events = append(p.events, traceEvent{name, "X", p.checks, track, float64(start) / 1e3, float64(duration) / 1e3, args})
}

// write leaves an older file alone if nothing could be checked.
func (p *profile) write() error {
	if p.checks == 0 {
		return nil
	}
	return uninterrupted(func() error {
		return atomicfile.Write(p.path, func(w io.Writer) error {
			return writeJSON(w, map[string]any{"traceEvents": p.events, "displayTimeUnit": "ms"})
		})
	})
}
