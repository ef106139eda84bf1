//glsl:translate

package tinybvh

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// A binary node is two groups of four words: its min and a link, then its max
// and a count. A count of 0 makes the link the index of a pair of children.
const binaryNodeSize = 32

// binaryDecoder keeps the index of a node's first child in the link's tag, so
// that each node is read once, together with its box.
type binaryDecoder struct{}

func (binaryDecoder) Header(s *kernel.Structure, out *kernel.Header) {
	out.Entries = s.IndexedEntries()
	if !s.Nodes.Holds(0, binaryNodeSize) {
		out.Root.Fault = kernel.Truncated(s.Nodes, binaryNodeSize)
		return
	}
	readBinaryNode(s.Nodes, 0, &out.Root)
}

func (binaryDecoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	out.Fault.Code = 0
	out.Used = 2
	out.Mask = 0xff
	if !s.Nodes.Holds(kernel.Advance(0, link.Tag, binaryNodeSize), binaryNodeSize) {
		out.Fault = kernel.OutOfRange(link.At, link.Tag, fault.FieldNodeRegion, s.Nodes.Size)
		out.Used = 0
	}
}

func (binaryDecoder) Slot(s *kernel.Structure, link kernel.Link, _ *kernel.Node, i uint32, out *kernel.Slot) {
	child := link.Tag + i
	if !s.Nodes.Holds(kernel.Advance(0, child, binaryNodeSize), binaryNodeSize) {
		out.Fault = kernel.OutOfRange(link.At, child, fault.FieldNodeRegion, s.Nodes.Size)
		out.Link.Kind = kernel.NoLink
		return
	}
	readBinaryNode(s.Nodes, child, out)
}

func (binaryDecoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	out.Refer(kernel.Reference, 0, s.IndexedEntry(link.Tag))
}

// readBinaryNode fills in the slot that leads to a node inside the buffer.
func readBinaryNode(nodes kernel.Span, index uint32, out *kernel.Slot) {
	at := kernel.Advance(0, index, binaryNodeSize)
	low := nodes.Quad(at)
	high := nodes.Quad(at + 16)
	out.Fault.Code = 0
	out.Box = kernel.FloatBox(kernel.Vec{low[0], low[1], low[2]}, kernel.Vec{high[0], high[1], high[2]})
	out.OwnBox = true
	out.Link = kernel.Link{Kind: kernel.NodeLink, Tag: low[3], Key: index, Count: high[3], At: at}
	if high[3] != 0 {
		out.Link.Kind = kernel.RangeLink
	}
}
