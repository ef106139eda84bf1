package capture

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
)

// An .rra trace is an RDF file with a chunk for each structure. The chunk's
// header holds the address at byte 0, the place of the structure's own header in
// the data at 16, and at 24 a bit that is set for a bottom-level structure.
const (
	traceChunkHeaderSize = 28
	// traceLevelAt is where a structure's header gives the ray-tracing hardware.
	traceLevelAt = 72
	// RADV writes chunks of major version 15, and AMD's driver of 16.
	oldestTraceChunk, newestTraceChunk = 15, 16
)

func isTrace(from *source) bool { return rdf.Is(from.data) }

func readTrace(from *source) (*bvh.Scene, error) {
	chunks, err := rdf.Read(from.data, "RawAccelStruct", "RawAccelStruc")
	if err != nil {
		return nil, err
	}
	if len(chunks) == 0 {
		return nil, unknownKind(`the RDF file holds no acceleration structure; a profiler's capture is read by "bvhcheck rgp"`)
	}
	layout, err := from.layoutOr("amd-rra")
	if err != nil {
		return nil, err
	}
	// Every chunk is judged before any costs a structure.
	for i, chunk := range chunks {
		if err := acceptTraceChunk(chunk); err != nil {
			return nil, fmt.Errorf("structure %d of the trace: %w", i, err)
		}
	}
	scene := &bvh.Scene{Partial: true, Structures: make([]bvh.Structure, len(chunks))}
	var seen [2]int
	for i, chunk := range chunks {
		level := chunk.Header[24] & 1
		scene.Structures[i] = bvh.Structure{
			Name:    fmt.Sprintf("%s_%d", [2]string{"tlas", "blas"}[level], seen[level]),
			Layout:  layout,
			Address: le.Uint64(chunk.Header),
			Nodes:   bvh.BufferOf(chunk.Data),
			Splits:  traceSplits(chunk),
			Buffers: map[string]bvh.Buffer{"chunk": bvh.BufferOf(chunk.Header[:traceChunkHeaderSize])},
		}
		seen[level]++
	}
	return scene, nil
}

// traceSplits reads the two bits of a structure's header by which AMD's driver
// tells that it split triangles or opened instances. RADV leaves them clear.
func traceSplits(chunk rdf.Chunk) bool {
	at := uint64(le.Uint32(chunk.Header[16:]))
	return at+4 <= uint64(len(chunk.Data)) && le.Uint32(chunk.Data[at:])>>11&3 != 0
}

// acceptTraceChunk refuses what the layout amd-rra would misread. A header that
// lies outside the data is left for the check to report.
func acceptTraceChunk(chunk rdf.Chunk) error {
	if len(chunk.Header) < traceChunkHeaderSize {
		return fmt.Errorf("its chunk header has %d bytes, not %d", len(chunk.Header), traceChunkHeaderSize)
	}
	if at := uint64(le.Uint32(chunk.Header[16:])) + traceLevelAt; at+4 <= uint64(len(chunk.Data)) {
		const supported = "only RT IP 1.1 and 2.0 (RDNA 2 and 3) are read"
		switch level := le.Uint32(chunk.Data[at:]); {
		case level == 4:
			return unsupported("it is built for RT IP 3.0; %s", supported)
		case level == 5, level == 6:
			return unsupported("it is built for RT IP 3.1 (RDNA 4); %s", supported)
		case level > 6:
			return unsupported("its hardware level, %d, is later than RT IP 3 or damaged; %s", level, supported)
		}
	}
	if major := chunk.Version >> 16; major < oldestTraceChunk || major > newestTraceChunk {
		return unsupported("its chunk has version %d.%d; only %d and %d are read", major, chunk.Version&0xffff, oldestTraceChunk, newestTraceChunk)
	}
	return nil
}
