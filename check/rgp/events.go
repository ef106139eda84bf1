package rgp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
)

// Limits on the listing. The checks go on past them.
const (
	maxEvents      = 1 << 16
	maxLabels      = 16
	maxLabelLength = 256
)

// Event is one build, copy or trace of rays.
type Event struct {
	// Type is from 30 to 36.
	Type    sqtt.EventType `json:"type"`
	Command string         `json:"command"`
	Queue   sqtt.Queue     `json:"queue"`
	// CommandBuffer and ID, with Time and Dims, are those of the command's first dispatch.
	CommandBuffer uint32 `json:"command_buffer"`
	ID            uint32 `json:"id"`
	// Time is in shader cycles. It is 0 on GFX9.
	Time uint64 `json:"time"`
	// Dims is nil for an indirect dispatch.
	Dims *[3]uint32 `json:"dims,omitempty"`
	// Dispatches counts the dispatches that the driver made of the command.
	Dispatches int `json:"dispatches"`
	// BarriersBefore counts the barriers since the queue's previous Event, and
	// BarriersInside those between this one's dispatches.
	BarriersBefore int `json:"barriers_before"`
	BarriersInside int `json:"barriers_inside"`
	// Labels holds the open labelled regions, the innermost last. Marks holds the
	// labels of single moments since the previous Event. Each keeps its last 16.
	Labels []string `json:"labels,omitempty"`
	Marks  []string `json:"marks,omitempty"`
	// Pipeline is the API's hash of the pipeline that a trace has bound.
	Pipeline           *codeobject.Hash `json:"pipeline,omitempty"`
	SeparatelyCompiled bool             `json:"separately_compiled,omitempty"`
}

func (e *Event) traces() bool {
	return e.Type == sqtt.EventTraceRays || e.Type == sqtt.EventTraceRaysIndirect
}

// writes tells whether the command writes a structure. A copy to memory only reads one.
func (e *Event) writes() bool { return !e.traces() && e.Type != sqtt.EventCopyToMemory }

func (e *Event) name() string {
	name := fmt.Sprintf("%s (command buffer %d, event %d", e.Command, e.CommandBuffer, e.ID)
	if len(e.Labels) > 0 {
		name += `, in "` + e.Labels[len(e.Labels)-1] + `"`
	}
	return name + ")"
}

func (c checker) markers(entries []sqtt.Entry) {
	slices.SortStableFunc(entries, func(a, b sqtt.Entry) int {
		return cmp.Or(cmp.Compare(a.Queue.ME, b.Queue.ME), cmp.Compare(a.Queue.Pipe, b.Queue.Pipe))
	})
	unlisted := 0
	for len(entries) > 0 {
		q := newQueueState(c, entries[0].Queue)
		for ; len(entries) > 0 && entries[0].Queue == q.queue; entries = entries[1:] {
			q.follow(&entries[0])
		}
		q.finish()
		unlisted += q.unlisted
	}
	if unlisted > 0 {
		c.skip("the list of commands ends at its limit of %d; the other %d were checked all the same", maxEvents, unlisted)
	}
}

// queueState follows the markers of one queue.
type queueState struct {
	checker
	queue                                   sqtt.Queue
	commandBuffers, calls, barriers, labels brackets

	pipeline *codeobject.Hash
	marks    []string
	// barrierCount counts the barriers since the last dispatch of a ray tracing command.
	barrierCount int
	// command is the one that is taking dispatches, and writer the last to write
	// a structure that no barrier has followed.
	command, writer *Event
	unlisted        int
}

func newQueueState(c checker, queue sqtt.Queue) *queueState {
	report := func(problem string) { c.find(fault.UnbalancedMarkers, "%s: %s", queue, problem) }
	with := func(describe func(bracket) string) brackets {
		return brackets{report: report, describe: describe, counts: map[uint32]int{}}
	}
	return &queueState{
		checker: c, queue: queue,
		commandBuffers: with(func(b bracket) string { return fmt.Sprint("command buffer ", b.key) }),
		calls:          with(func(b bracket) string { return fmt.Sprint("the API call ", sqtt.APIType(b.key)) }),
		barriers:       with(func(bracket) string { return "a barrier" }),
		labels: with(func(b bracket) string {
			if b.text == "" {
				return "a label"
			}
			return `the label "` + b.text + `"`
		}),
	}
}

func (q *queueState) follow(entry *sqtt.Entry) {
	switch m := entry.Marker; m.Kind() {
	case sqtt.CommandBufferStart:
		q.commandBuffers.open(bracket{key: m.CommandBuffer(), time: entry.Time})
		q.pipeline = nil
	case sqtt.CommandBufferEnd:
		q.commandBuffers.close(bracket{key: m.CommandBuffer(), time: entry.Time})
		q.endCommand()
	case sqtt.BarrierStart:
		q.barriers.open(bracket{time: entry.Time})
		q.barrierCount++
		q.writer = nil
	case sqtt.BarrierEnd:
		q.barriers.close(bracket{time: entry.Time})
	case sqtt.PipelineBind:
		if point, hash := m.Pipeline(); point == sqtt.Compute {
			q.pipeline = new(codeobject.Hash(hash))
		}
	case sqtt.GeneralAPI:
		q.call(entry)
	case sqtt.UserEvent:
		q.label(entry)
	case sqtt.Event:
		q.dispatch(entry)
	}
}

func (q *queueState) call(entry *sqtt.Entry) {
	call, end := entry.Marker.Call()
	if b := (bracket{key: uint32(call), time: entry.Time}); end {
		q.calls.close(b)
	} else {
		q.calls.open(b)
	}
	switch {
	case call == sqtt.APIDispatch:
		q.endCommand()
	case !end && (call == sqtt.APIPipelineBarrier || call == sqtt.APIWaitEvents):
		q.writer = nil // a layer above the driver sees the call, and not the barrier
	}
}

func (q *queueState) label(entry *sqtt.Entry) {
	kind, text := entry.Marker.Label()
	if len(text) > maxLabelLength {
		text = strings.ToValidUTF8(text[:maxLabelLength], "") + "..."
	}
	switch kind {
	case sqtt.Push:
		q.labels.open(bracket{text: text, time: entry.Time})
	case sqtt.Pop:
		q.labels.close(bracket{time: entry.Time})
	case sqtt.Trigger:
		q.marks = last(append(q.marks, text), maxLabels)
	}
}

func (q *queueState) dispatch(entry *sqtt.Entry) {
	flagged, _ := entry.Marker.Event()
	kind := flagged &^ sqtt.SeparatelyCompiled
	if kind < sqtt.EventTraceRays || kind > sqtt.EventCopyFromMemory {
		return
	}
	if q.command != nil && q.command.Type == kind && q.calls.counts[uint32(sqtt.APIDispatch)] > 0 {
		q.command.Dispatches++
		q.command.BarriersInside += q.barrierCount
	} else {
		q.endCommand()
		q.beginCommand(entry)
	}
	q.barrierCount = 0

	if q.command.writes() {
		q.writer = q.command
	} else if q.command.traces() && q.writer != nil {
		q.find(fault.MissingBarrier, "%s: %s follows %s with no barrier between", q.queue, q.command.name(), q.writer.name())
		q.writer = nil // one barrier would cure the later traces too
	}
}

func (q *queueState) beginCommand(entry *sqtt.Entry) {
	flagged, id := entry.Marker.Event()
	e := &Event{
		Type: flagged &^ sqtt.SeparatelyCompiled, Command: flagged.String(), SeparatelyCompiled: flagged&sqtt.SeparatelyCompiled != 0,
		Queue: q.queue, CommandBuffer: entry.Marker.CommandBuffer(), ID: id, Time: entry.Time,
		Dispatches: 1, BarriersBefore: q.barrierCount, Marks: q.marks,
	}
	if dims, ok := entry.Marker.Dims(); ok {
		e.Dims = &dims
	}
	for _, label := range last(q.labels.stack, maxLabels) {
		e.Labels = append(e.Labels, label.text)
	}
	if e.traces() {
		e.Pipeline = q.pipeline
	}
	q.command, q.marks = e, nil
}

func (q *queueState) endCommand() {
	switch {
	case q.command == nil:
	case len(q.report.Events) < maxEvents:
		q.report.Events = append(q.report.Events, *q.command)
	default:
		q.unlisted++
	}
	q.command = nil
}

func (q *queueState) finish() {
	q.endCommand()
	for _, b := range []*brackets{&q.commandBuffers, &q.calls, &q.barriers, &q.labels} {
		b.abandon(0)
	}
}

func last[T any](s []T, n int) []T { return s[max(0, len(s)-n):] }
