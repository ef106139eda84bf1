package capture

import "github.com/bvhcheck/bvhcheck/bvh"

// Bvh::serialize of madmann91/bvh writes the node count, the index count, the
// nodes and the indices. With its default types, counts and indices have 32 bits.
const (
	madmannHeaderSize = 8
	madmannNodeSize   = 28
)

// isMadmann91 goes by the file's size, the only sign that there is.
func isMadmann91(from *source) bool {
	if len(from.data) < madmannHeaderSize {
		return false
	}
	nodes, indices := int64(le.Uint32(from.data)), int64(le.Uint32(from.data[4:]))
	return nodes > 0 && madmannHeaderSize+madmannNodeSize*nodes+4*indices == int64(len(from.data))
}

func readMadmann91(from *source) (*bvh.Scene, error) {
	indicesAt := madmannHeaderSize + madmannNodeSize*int64(le.Uint32(from.data))
	return from.alone("madmann91", bvh.Structure{
		Nodes:      bvh.BufferOf(from.data[madmannHeaderSize:indicesAt]),
		Primitives: bvh.NewArray(bvh.BufferOf(from.data[indicesAt:]), bvh.Uint32, 0),
	})
}
