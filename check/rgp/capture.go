// Package rgp reads, checks and writes captures of the Radeon GPU Profiler.
//
// [Check] lists the ray tracing commands of a capture and the resources of its
// shaders, and finds missing barriers and impossible metadata. [Parse] and
// [Capture.MarshalBinary] handle the container. The packages sqtt and
// codeobject handle the thread traces and the ELF files inside it.
//
// Nothing that this package writes has been opened in the Radeon GPU Profiler.
package rgp

import (
	"bytes"
	"errors"
	"time"

	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
)

// Capture is the content of an .rgp file. From an RDF container, only
// CodeObjects, Loads, Pipelines and Streams are read.
type Capture struct {
	// Time is when the capture was taken. The file has no time zone; [Parse] gives UTC.
	Time   time.Time
	Host   Host
	Device Device
	API    API

	// CodeObjects holds ELF files, each perhaps with up to three bytes of padding.
	CodeObjects [][]byte
	Loads       []Load
	Pipelines   []Pipeline

	Queues      []Queue
	QueueEvents []QueueEvent
	Clocks      []ClockSample
	Streams     []Stream
}

// Host describes the CPU.
type Host struct {
	Vendor, Brand                    string // at most 15 and 47 bytes
	TimestampHz                      uint64
	MHz, LogicalCores, PhysicalCores uint32
	MemoryMiB                        uint32
}

// Device describes the GPU. Sizes are in bytes.
type Device struct {
	Name         string // at most 255 bytes
	ID, Revision uint32
	Flags        uint64 // 2 from GFX9 on
	Type         uint32 // 1 integrated, 2 discrete
	// Level is 5 for GFX9, 7 for 10.1, 9 for 10.3, 12 for 11.0, 13 for 11.5 and 16 for GFX12.
	Level uint32

	// ShaderHz and MemoryHz must not be 0.
	ShaderHz, MemoryHz, MaxShaderHz, MaxMemoryHz, TimestampHz uint64

	ShaderEngines, CUsPerEngine, SIMDsPerCU, WavesPerSIMD, HardwareContexts uint32
	// CUMask has the active compute units of each engine's two shader arrays.
	CUMask [32][2]uint16

	VGPRsPerSIMD, MinVGPRs, VGPRGranularity uint32
	SGPRsPerSIMD, MinSGPRs, SGPRGranularity uint32
	// LDS is the shared memory of one compute unit, or 0 if it is not known.
	LDS, LDSGranularity uint32

	VRAM                                                            uint64
	BusWidth, MemoryType, MemoryOpsPerClock                         uint32
	L1Cache, L2Cache, GL1Cache, InstructionCache, ScalarCache, MALL uint32
	PrimitivesPerClock                                              float32
}

// API names the interface that the application used.
type API struct {
	Type         uint32 // 0 Direct3D 12, 1 Vulkan, 2 generic, 3 OpenCL
	Major, Minor uint16
}

// Load tells that a code object was placed at a device address, or removed from it.
type Load struct {
	Type    uint32 // 0 load, 1 unload
	Address uint64
	Hash    [2]uint64 // the code object's
	CPUTime uint64
}

// Pipeline ties the hash in a bind marker to a code object. A ray tracing
// pipeline has one for each of its shaders.
type Pipeline struct {
	APIHash uint64
	Hash    [2]uint64 // the code object's
	Name    string    // at most 63 bytes
}

// Queue is one of the API's queues.
type Queue struct {
	ID, Context uint64
	Type        uint8 // 1 universal, 2 compute, 3 DMA
	Engine      uint8 // 1 universal, 2 compute, 4 DMA
}

// QueueEvent is one operation on a [Queue].
type QueueEvent struct {
	Type                      uint32 // 0 submit, 1 signal, 2 wait, 3 present
	CommandBuffer             uint32
	Frame                     uint64
	Queue, SubIndex           uint32
	APIID                     uint64
	CPUTime, GPUStart, GPUEnd uint64
}

// ClockSample is one moment on both clocks.
type ClockSample struct{ CPUTime, GPUTime uint64 }

// Stream is the thread trace of one shader engine.
type Stream struct {
	ShaderEngine, ComputeUnit uint32
	Generation                sqtt.Generation
	// Tokens is the input of [sqtt.Decode].
	Tokens []byte
}

// Parse reads a capture in either container. The result shares memory with the
// file. It is safe on damaged files.
func Parse(file []byte) (*Capture, error) {
	switch {
	case bytes.HasPrefix(file, []byte(magic)):
		return parseChunks(file)
	case rdf.Is(file):
		return parseRDF(file)
	case len(file) == 0:
		return nil, errors.New("not an RGP capture: the file is empty")
	}
	return nil, errors.New(`not an RGP capture: it starts with neither "B00P" nor "AMD_RDF"`)
}
