//glsl:translate

package tinybvh

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// A node of BVH4_GPU is four blocks. A plane word holds a byte for each slot.
//
//	origin xyz, min x planes
//	step xyz,   max x planes
//	min y, max y, min z and max z planes
//	a word for each slot
const (
	wide4Blocks = 4
	wide4Size   = wide4Blocks * blockSize
	// wide4Leaf marks a slot word that has a count in bits 16 to 30, and below
	// them the first triangle's distance from the node in blocks.
	wide4Leaf = 0x80000000
)

// wide4Shortfall is how many steps a max plane can fall short. The encoder divides
// the extent into 254.999 steps, which is 255 - 66/65536 in float32, and the decoder
// into 255. The two scales and the product add four roundings of up to 255 steps.
const wide4Shortfall = 66.0/65536 + 4*255*kernel.Unit

type wide4Decoder struct{}

func (wide4Decoder) Header(s *kernel.Structure, out *kernel.Header) {
	out.Entries = (s.Nodes.Size >> 4).Low()
	out.Step = triangleBlocks
	out.Level = kernel.BottomLevel
	if !s.Nodes.Holds(0, wide4Size) {
		out.Root.Fault = kernel.Truncated(s.Nodes, wide4Size)
		return
	}
	out.Root.Link = kernel.Link{Kind: kernel.NodeLink}
}

func (wide4Decoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	words := s.Nodes.Quad(link.At + 48)
	out.Fault.Code = 0
	out.Mask = 0xff
	out.Used = kernel.Bit(words[0] != 0) + kernel.Bit(words[1] != 0) + kernel.Bit(words[2] != 0) + kernel.Bit(words[3] != 0)
}

func (wide4Decoder) Slot(s *kernel.Structure, link kernel.Link, _ *kernel.Node, i uint32, out *kernel.Slot) {
	out.Fault.Code = 0
	out.Link.Kind = kernel.NoLink
	out.OwnBox = false
	word := s.Nodes.Word(kernel.Advance(link.At+48, i, 4))
	if word == 0 {
		return
	}
	origin := s.Nodes.Quad(link.At)
	step := s.Nodes.Quad(link.At + 16)
	planes := s.Nodes.Quad(link.At + 32)
	out.Box = gridBox(kernel.Vec{origin[0], origin[1], origin[2]}, kernel.Vec{step[0], step[1], step[2]},
		kernel.Vec{byteOf(origin[3], i), byteOf(planes[0], i), byteOf(planes[2], i)},
		kernel.Vec{byteOf(step[3], i), byteOf(planes[1], i), byteOf(planes[3], i)}, wide4Shortfall)

	if word&wide4Leaf == 0 {
		at := kernel.Advance(0, word, blockSize)
		if !s.Nodes.Holds(at, wide4Size) {
			out.Fault = kernel.OutOfRange(link.At, word, fault.FieldNodeRegion, s.Nodes.Size)
			return
		}
		out.Link = kernel.Link{Kind: kernel.NodeLink, Key: word, At: at}
		return
	}
	count := word >> 16 & 0x7fff
	distance := word & 0xffff
	switch {
	case count == 0:
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldEntryCount, count, 0)
	case distance < wide4Blocks:
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldFirstEntry, distance, 0)
	default:
		out.Link = kernel.Link{Kind: kernel.RangeLink, Tag: (link.At >> 4).Low() + distance, Count: count, At: link.At}
	}
}

func (wide4Decoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	at := kernel.Advance(0, link.Tag, blockSize)
	vertex := s.Nodes.Quad(at)
	out.Refer(kernel.EdgeCopy, 0, vertex[3])
	out.First.Corner = [3]kernel.Vec{{vertex[0], vertex[1], vertex[2]}, s.Nodes.Vec(at + 16), s.Nodes.Vec(at + 32)}
}
