package sqtt

import (
	"encoding/binary"
	"strings"
)

// CommandBuffer identifies a command buffer in its markers.
type CommandBuffer struct {
	ID          uint32 // only the low 20 bits are sent
	QueueFamily uint32 // only the low 5 bits are sent
	QueueFlags  uint32 // VkQueueFlags
	Device      uint64
}

// Sync is what a barrier waited for and did to the caches.
type Sync uint64

// The low half has the bits of a barrier end's first dword, and the high half those of its second.
const (
	WaitEndOfPipe Sync = 1 << (27 + iota)
	WaitVertexShaders
	WaitPixelShaders
	WaitComputeShaders
	SyncPrefetch
	SyncDMA
	InvalidateVectorCache
	InvalidateInstructionCache
	InvalidateScalarCache
	FlushL2
	InvalidateL2
	InvalidateGL1 Sync = 1 << (32 + 26)
)

const pipelineBarrierReason = 1

// Encoder makes the markers of one command buffer, in the order and with the
// dwords that RADV uses. Like a command buffer, it serves one goroutine at a time.
type Encoder struct {
	buffer CommandBuffer
	emit   func(Marker)
	events uint32
	serves EventType
}

// NewEncoder emits the start of a command buffer, and returns an encoder for the
// rest of it. The function emit may keep the markers that it is given.
func NewEncoder(buffer CommandBuffer, emit func(Marker)) *Encoder {
	buffer.ID &= 1<<idBits - 1
	e := &Encoder{buffer: buffer, emit: emit, serves: EventInternal}
	emit(Marker{e.head(CommandBufferStart) | buffer.QueueFamily<<27, uint32(buffer.Device), uint32(buffer.Device >> 32), buffer.QueueFlags})
	return e
}

// End emits the end of the command buffer.
func (e *Encoder) End() {
	e.emit(Marker{e.head(CommandBufferEnd), uint32(e.buffer.Device), uint32(e.buffer.Device >> 32)})
}

func (e *Encoder) head(kind Kind) uint32 { return uint32(kind) | e.buffer.ID<<7 }

// Call brackets an API call. The function record, which may be nil, emits what lies within.
func (e *Encoder) Call(t APIType, record func()) {
	head := uint32(GeneralAPI) | uint32(t)&(1<<idBits-1)<<7
	e.emit(Marker{head})
	if record != nil {
		record()
	}
	e.emit(Marker{head | 1<<27})
}

// Command brackets a dispatch, build, copy or trace. The function record calls
// [Encoder.Dispatch] or [Encoder.DispatchIndirect] for each dispatch that the
// command takes, and each becomes an event of the given type.
func (e *Encoder) Command(t EventType, record func()) {
	call := APIDispatch
	if t == EventDispatchIndirect {
		call = APIDispatchIndirect
	}
	outer := e.serves
	e.serves = t
	e.Call(call, record)
	e.serves = outer
}

// Dispatch emits an event with a size. Outside a command, its type is [EventInternal].
func (e *Encoder) Dispatch(x, y, z uint32) { e.event(1<<31, x, y, z) }

// DispatchIndirect emits an event without a size.
func (e *Encoder) DispatchIndirect() { e.event(0) }

func (e *Encoder) event(hasDims uint32, dims ...uint32) {
	e.emit(append(Marker{uint32(Event) | uint32(e.serves)&(1<<24-1)<<7 | hasDims, e.buffer.ID, e.events}, dims...))
	e.events++
}

// Barrier emits a pipeline barrier. Its end follows that of its API call,
// since the flushes wait for the next piece of work.
func (e *Encoder) Barrier(sync Sync) {
	e.Call(APIPipelineBarrier, func() { e.emit(Marker{e.head(BarrierStart), pipelineBarrierReason}) })
	e.emit(Marker{e.head(BarrierEnd) | uint32(sync)&^uint32(WaitEndOfPipe-1), uint32(sync >> 32)})
}

// BindPipeline emits the binding of the pipeline that has the given API hash.
func (e *Encoder) BindPipeline(point BindPoint, hash uint64) {
	e.Call(APIBindPipeline, nil)
	e.emit(Marker{uint32(PipelineBind) | uint32(point&1)<<7 | e.buffer.ID<<8, uint32(hash), uint32(hash >> 32)})
}

// Push opens a labelled region. Text past [MaxLabel] bytes is dropped.
func (e *Encoder) Push(label string) { e.label(Push, label) }

// Pop closes the innermost labelled region.
func (e *Encoder) Pop() { e.emit(Marker{uint32(UserEvent) | uint32(Pop)<<12}) }

// Trigger labels one moment. Text past [MaxLabel] bytes is dropped.
func (e *Encoder) Trigger(label string) { e.label(Trigger, label) }

func (e *Encoder) label(t LabelType, text string) {
	text = text[:min(len(text), MaxLabel)]
	padded := []byte(text + strings.Repeat("\x00", -len(text)&3))
	m := Marker{uint32(UserEvent) | uint32(t)<<12, uint32(len(padded))}
	for i := 0; i < len(padded); i += 4 {
		m = append(m, binary.LittleEndian.Uint32(padded[i:]))
	}
	e.emit(m)
}
