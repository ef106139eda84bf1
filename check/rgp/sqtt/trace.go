package sqtt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Generation is the version of the token format, numbered as in a capture.
type Generation uint32

// The generations that this package reads and writes.
const (
	GFX9  Generation = 6
	GFX10 Generation = 7 // also GFX10.3
	GFX11 Generation = 11
	GFX12 Generation = 12
)

// MaxMarkers is the limit on the markers in one trace.
const MaxMarkers = 1 << 22

// shortTrace is the most dwords of markers that are kept in one pass. A longer trace is
// counted first, so that one past the limit is refused before it costs memory.
const shortTrace = 1 << 17

// Queue is the hardware queue that sent a marker.
type Queue struct {
	ME   uint8 `json:"me"` // the micro engine: 0 for graphics, 1 to 3 for compute
	Pipe uint8 `json:"pipe"`
}

// String returns a name such as "graphics queue 0.0": the micro engine, then the pipe.
func (q Queue) String() string {
	kind := "compute"
	if q.ME == 0 {
		kind = "graphics"
	}
	return fmt.Sprintf("%s queue %d.%d", kind, q.ME, q.Pipe)
}

// Entry is a marker as a trace logs it.
type Entry struct {
	Queue Queue
	// Time is that of the first dword, in shader cycles. It is 0 on GFX9.
	Time   uint64
	Marker Marker
}

// Trace is what [Decode] finds in the tokens of one shader engine.
type Trace struct {
	// Entries are in the order in which their last dwords arrived.
	Entries []Entry
	// UnknownTokens counts tokens of no known shape, after which markers may be misread.
	UnknownTokens int
	// Broken counts markers that were left out because some of their dwords are missing or impossible.
	Broken int
}

func (g Generation) validate() error {
	if g != GFX9 && shapes[g] == nil {
		return fmt.Errorf("thread trace version %d is not one of GFX9 to GFX12: %w", g, errors.ErrUnsupported)
	}
	return nil
}

// Decode returns the markers in a raw thread trace. A last token that is cut
// off is dropped. The error for an unknown generation is [errors.ErrUnsupported].
func Decode(tokens []byte, g Generation) (*Trace, error) {
	if err := g.validate(); err != nil {
		return nil, err
	}
	a := assembler{room: shortTrace}
	a.run(tokens, g)
	if a.markers > MaxMarkers {
		return nil, fmt.Errorf("the thread trace has more markers than the limit of %d", MaxMarkers)
	}
	if a.room < 0 {
		a = assembler{room: math.MaxInt, trace: Trace{Entries: make([]Entry, 0, a.markers)}}
		a.run(tokens, g)
	}
	return &a.trace, nil
}

// assembler joins register writes into markers. Queues interleave even within
// a marker, so each has its own state.
type assembler struct {
	trace   Trace
	queues  [16]partial
	markers int
	room    int // for the dwords of markers; once it is negative they are only counted
}

type partial struct {
	entry Entry // its marker's memory is used again
	// guessed tells that the last marker's length was a guess, so its dwords may go on.
	guessed bool
}

func (a *assembler) run(tokens []byte, g Generation) {
	if g == GFX9 {
		scanGFX9(tokens, a.add)
	} else {
		a.trace.UnknownTokens = scan(tokens, g, a.add)
	}
	for i := range a.queues {
		a.abandon(&a.queues[i])
	}
}

func (a *assembler) add(w write) (more bool) {
	if w.register != evenRegister && w.register != oddRegister {
		return true
	}
	p := &a.queues[w.queue.bits()]
	if int(w.register-evenRegister) != len(p.entry.Marker)&1 {
		// Dwords alternate between the registers, so one was lost.
		if len(p.entry.Marker) == 0 && !p.guessed {
			a.trace.Broken++
		}
		a.abandon(p)
		if w.register == oddRegister {
			return true
		}
	}
	if len(p.entry.Marker) == 0 {
		p.entry.Queue, p.entry.Time = w.queue, w.time
	}
	p.entry.Marker = append(p.entry.Marker, w.value)
	length, known := p.entry.Marker.length()
	p.guessed = !known
	switch {
	case length > 2+MaxLabel/4:
		a.abandon(p)
	case length == len(p.entry.Marker):
		a.markers++
		if a.room -= length; a.room >= 0 {
			a.trace.Entries = append(a.trace.Entries, Entry{p.entry.Queue, p.entry.Time, slices.Clone(p.entry.Marker)})
		}
		p.entry.Marker = p.entry.Marker[:0]
	}
	return a.markers <= MaxMarkers
}

func (a *assembler) abandon(p *partial) {
	if len(p.entry.Marker) > 0 && !p.guessed {
		a.trace.Broken++
	}
	p.entry.Marker = p.entry.Marker[:0]
}

// Synthesize returns a thread trace that holds only the given markers, as a
// test or a layer without access to the hardware's trace needs. Times must not
// decrease, nor rise by 2^36 cycles in one step.
func Synthesize(entries []Entry, g Generation) ([]byte, error) {
	if err := g.validate(); err != nil {
		return nil, err
	}
	var tokens []byte
	put := func(t uint64) {
		length := 8
		if g != GFX9 {
			length = int(shapes[g][uint8(t)].bits / 8)
		}
		tokens = binary.LittleEndian.AppendUint64(tokens, t)[:len(tokens)+length]
	}
	if g != GFX9 {
		put(0b0010001 | map[Generation]uint64{GFX11: 3, GFX12: 4}[g]<<7)
	}
	var now uint64
	for i, e := range entries {
		delta := e.Time - now
		switch {
		case e.Queue.ME > 3 || e.Queue.Pipe > 3:
			return nil, fmt.Errorf("marker %d: there is no %s: both numbers end at 3", i, e.Queue)
		case e.Time < now || delta >= 1<<36:
			return nil, fmt.Errorf("marker %d: time %d cannot follow %d", i, e.Time, now)
		case delta > 0 && g == GFX10:
			put(0b0000001 | 1<<14 | delta<<16)
		case delta > 0 && g != GFX9:
			put(0b0000001 | delta<<12)
		}
		now = e.Time
		head := 0b1001 | e.Queue.bits()<<7
		if g == GFX9 {
			head = gfx9Register | e.Queue.bits()<<5
		}
		for register, value := range e.Marker.Writes() {
			put(head | uint64(register)<<16 | uint64(value)<<32)
		}
	}
	// The hardware writes 32 bytes at a time, and zeros are padding.
	return slices.Concat(tokens, make([]byte, -len(tokens)&31)), nil
}
