// Package sqtt reads and writes the markers that a driver puts into the thread
// traces (SQTT) of AMD GPUs, from GFX9 to GFX12.
//
// A driver sends a [Marker] as writes to two registers, and the hardware logs
// each write as one token among those of the running waves. An [Encoder] makes
// the markers of a command buffer, and [Decode] recovers them from a trace.
package sqtt

import (
	"encoding/binary"
	"fmt"
	"iter"
	"strings"
)

// Marker is the dwords of one marker. Its methods return 0 for a field that a
// short marker lacks.
type Marker []uint32

// Kind is a marker's identifier.
type Kind uint8

// The kinds whose layout is known.
const (
	Event              Kind = 0 // one draw or dispatch
	CommandBufferStart Kind = 1
	CommandBufferEnd   Kind = 2
	BarrierStart       Kind = 3
	BarrierEnd         Kind = 4
	UserEvent          Kind = 5 // a debug label
	GeneralAPI         Kind = 6 // the start or end of an API call
	LayoutTransition   Kind = 9
	PipelineBind       Kind = 12
)

// EventType tells which command an [Event] serves. It is numbered differently from [APIType].
type EventType uint32

// The event types that concern compute and ray tracing.
const (
	EventDispatch          EventType = 6
	EventDispatchIndirect  EventType = 7
	EventInternal          EventType = 26 // the driver's own work
	EventTraceRays         EventType = 30
	EventTraceRaysIndirect EventType = 31
	EventBuild             EventType = 32
	EventBuildIndirect     EventType = 33
	EventCopy              EventType = 34
	EventCopyToMemory      EventType = 35
	EventCopyFromMemory    EventType = 36

	// SeparatelyCompiled is added to the type of a trace whose shaders were not compiled as one.
	SeparatelyCompiled EventType = 0x800000
)

var commandNames = map[EventType]string{
	EventDispatch:          "vkCmdDispatch",
	EventDispatchIndirect:  "vkCmdDispatchIndirect",
	EventTraceRays:         "vkCmdTraceRaysKHR",
	EventTraceRaysIndirect: "vkCmdTraceRaysIndirectKHR",
	EventBuild:             "vkCmdBuildAccelerationStructuresKHR",
	EventBuildIndirect:     "vkCmdBuildAccelerationStructuresIndirectKHR",
	EventCopy:              "vkCmdCopyAccelerationStructureKHR",
	EventCopyToMemory:      "vkCmdCopyAccelerationStructureToMemoryKHR",
	EventCopyFromMemory:    "vkCmdCopyMemoryToAccelerationStructureKHR",
}

// String returns the name of the Vulkan command.
func (t EventType) String() string {
	if name, ok := commandNames[t&^SeparatelyCompiled]; ok {
		return name
	}
	return fmt.Sprint("event type ", uint32(t))
}

// APIType tells which call a [GeneralAPI] marker brackets.
type APIType uint32

// The API types that concern compute and ray tracing. Ray tracing commands
// have none of their own, and pass as APIDispatch.
const (
	APIBindPipeline     APIType = 0
	APIDispatch         APIType = 10
	APIDispatchIndirect APIType = 11
	APIWaitEvents       APIType = 23
	APIPipelineBarrier  APIType = 24
)

var callNames = map[APIType]string{
	APIBindPipeline: "BindPipeline", APIDispatch: "Dispatch", APIDispatchIndirect: "DispatchIndirect",
	APIWaitEvents: "WaitEvents", APIPipelineBarrier: "PipelineBarrier",
}

// String returns the name of the call, or its number.
func (t APIType) String() string {
	if name, ok := callNames[t]; ok {
		return name
	}
	return fmt.Sprint("type ", uint32(t))
}

// LabelType tells what a [UserEvent] does.
type LabelType uint8

// The label types.
const (
	Trigger LabelType = iota // a label on one moment
	Pop
	Push
	ObjectName
)

// BindPoint tells which kind of pipeline a [PipelineBind] binds.
type BindPoint uint8

// The bind points.
const (
	Graphics BindPoint = iota
	Compute            // also for ray tracing
)

// MaxLabel is the limit on a label, in bytes. A marker that claims more is taken as damaged.
const MaxLabel = 1 << 16

// The registers that carry markers: SQ_THREAD_TRACE_USERDATA_2 and _3.
const (
	evenRegister = 0xc342
	oddRegister  = 0xc343
)

const idBits = 20 // of a command buffer's id, and of an API type

// Writes yields the register and the value of each write that sends the marker.
// The register is a dword address.
func (m Marker) Writes() iter.Seq2[uint16, uint32] {
	return func(yield func(uint16, uint32) bool) {
		for i, dword := range m {
			if !yield(evenRegister+uint16(i&1), dword) {
				return
			}
		}
	}
}

func (m Marker) dword(i int) uint32 {
	if i < len(m) {
		return m[i]
	}
	return 0
}

func (m Marker) bits(dword, first, count int) uint32 { return m.dword(dword) >> first & (1<<count - 1) }

// Kind returns the identifier, which tells which of the other methods apply.
func (m Marker) Kind() Kind { return Kind(m.bits(0, 0, 4)) }

// CommandBuffer returns the id of the command buffer, for the kinds that hold one.
func (m Marker) CommandBuffer() uint32 {
	switch m.Kind() {
	case Event:
		return m.bits(1, 0, idBits)
	case CommandBufferStart, CommandBufferEnd, BarrierStart, BarrierEnd:
		return m.bits(0, 7, idBits)
	case PipelineBind:
		return m.bits(0, 8, idBits)
	}
	return 0
}

// Event returns an [Event]'s type, which may include [SeparatelyCompiled], and
// its number within the command buffer.
func (m Marker) Event() (t EventType, id uint32) { return EventType(m.bits(0, 7, 24)), m.dword(2) }

// Dims returns the size of an [Event]'s dispatch. An indirect one has none.
func (m Marker) Dims() (dims [3]uint32, ok bool) {
	return [3]uint32{m.dword(3), m.dword(4), m.dword(5)}, m.bits(0, 31, 1) == 1
}

// Call returns a [GeneralAPI] marker's type, and whether it ends the call.
func (m Marker) Call() (t APIType, end bool) {
	return APIType(m.bits(0, 7, idBits)), m.bits(0, 27, 1) == 1
}

// Label returns a [UserEvent]'s type and text.
func (m Marker) Label() (t LabelType, text string) {
	var padded []byte
	for _, dword := range m[min(2, len(m)):] {
		padded = binary.LittleEndian.AppendUint32(padded, dword)
	}
	text, _, _ = strings.Cut(string(padded[:min(uint64(m.dword(1)), uint64(len(padded)))]), "\x00")
	return m.labelType(), text
}

func (m Marker) labelType() LabelType { return LabelType(m.bits(0, 12, 8)) }

// Pipeline returns a [PipelineBind]'s bind point and the API's hash of the pipeline.
func (m Marker) Pipeline() (point BindPoint, hash uint64) {
	return BindPoint(m.bits(0, 7, 1)), uint64(m.dword(2))<<32 | uint64(m.dword(1))
}

// length returns the number of dwords that the marker will have, as far as
// those that have arrived tell. RADV leaves the field for extra dwords at 0, so
// it serves only as a guess for unknown kinds.
func (m Marker) length() (dwords int, known bool) {
	switch m.Kind() {
	case Event:
		return 3 + 3*int(m.bits(0, 31, 1)), true
	case CommandBufferStart:
		return 4, true
	case CommandBufferEnd, PipelineBind:
		return 3, true
	case BarrierStart, BarrierEnd, LayoutTransition:
		return 2, true
	case GeneralAPI:
		return 1, true
	case UserEvent:
		if m.labelType() == Pop {
			return 1, true
		}
		return 2 + int((uint64(m.dword(1))+3)/4), true
	}
	return 1 + int(m.bits(0, 4, 3)), false
}
