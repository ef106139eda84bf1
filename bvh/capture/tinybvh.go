package capture

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// tinybvh's Save writes a word with the class and the version, the triangle
// count, the C++ object as it lay in memory, the nodes, and the indices. The
// object's size depends on the release and the compiler, and the version does not
// tell it, so the arrays are found from the end of the file.
//
// These offsets in the file are the same in releases 1.4.5 to 1.6.7 on x86-64.
const (
	tinyClassAt      = 3
	tinyTrianglesAt  = 4
	tinyRefittableAt = 9 // false after a build with spatial splits
	tinyClassAgainAt = 40
	tinyNodesAt      = 48
	tinyTrianglesToo = 52
	tinyIndicesAt    = 56
	tinyFieldsEnd    = 60

	tinyClassBVH = 1
	tinyMaxClass = 31 // well above the classes that exist, and below a coordinate's top byte
	tinyNodeSize = 32
	// tinyMaxHead is over three times the 296 bytes that release 1.6.7 writes before the nodes.
	tinyMaxHead = 1024
)

// isTinyBVH goes by the two values that the file holds twice, for it has no magic number.
func isTinyBVH(from *source) bool {
	data := from.data
	return len(data) >= tinyFieldsEnd &&
		data[tinyClassAt] != 0 && data[tinyClassAt] <= tinyMaxClass &&
		uint32(data[tinyClassAt]) == le.Uint32(data[tinyClassAgainAt:]) &&
		le.Uint32(data[tinyTrianglesAt:]) != 0 && le.Uint32(data[tinyTrianglesAt:]) == le.Uint32(data[tinyTrianglesToo:])
}

func readTinyBVH(from *source) (*bvh.Scene, error) {
	data := from.data
	if class := data[tinyClassAt]; class != tinyClassBVH {
		return nil, unsupported("the file was saved by tinybvh's class number %d, and only that of BVH is read; write its buffers as a capture", class)
	}
	nodes, indices := int64(le.Uint32(data[tinyNodesAt:])), int64(le.Uint32(data[tinyIndicesAt:]))
	indicesAt := int64(len(data)) - 4*indices
	nodesAt := indicesAt - tinyNodeSize*nodes
	if nodesAt < tinyFieldsEnd || nodesAt > tinyMaxHead || nodesAt%4 != 0 || tinyRootIsElsewhere(data, int(nodesAt)) {
		return nil, fmt.Errorf("the tinybvh file is truncated or damaged: its %d bytes do not match %d nodes and %d indices", len(data), nodes, indices)
	}
	from.triangles = int(le.Uint32(data[tinyTrianglesAt:]))
	return from.alone("tinybvh", bvh.Structure{
		Nodes:      bvh.BufferOf(data[nodesAt:indicesAt]),
		Primitives: bvh.NewArray(bvh.BufferOf(data[indicesAt:]), bvh.Uint32, 0),
		Splits:     data[tinyRefittableAt] == 0,
	})
}

// tinyRootIsElsewhere notices a file that lost or gained a few bytes at its end.
// That would pass for an object of another size, and shift the nodes. A root that
// is merely damaged is found nowhere, and is left for a check to report.
func tinyRootIsElsewhere(data []byte, expected int) bool {
	if isTinyRoot(data, expected) {
		return false
	}
	for at := tinyFieldsEnd; at <= tinyMaxHead; at += 4 {
		if isTinyRoot(data, at) {
			return true
		}
	}
	return false
}

// isTinyRoot knows the root by the blank node after it, and by the copy of its box in the object.
func isTinyRoot(data []byte, at int) bool {
	if at+2*tinyNodeSize > len(data) || [tinyNodeSize]byte(data[at+tinyNodeSize:]) != [tinyNodeSize]byte{} {
		return false
	}
	low, high := data[at:at+12], data[at+16:at+28]
	// The object's counters and null pointers repeat too, but read as denormals.
	const smallestNormal = 0x1p-126
	extent := func(i int) float32 {
		return math.Float32frombits(le.Uint32(high[i:])) - math.Float32frombits(le.Uint32(low[i:]))
	}
	return max(extent(0), extent(4), extent(8)) >= smallestNormal && bytes.Contains(data[:at], slices.Concat(low, high))
}
