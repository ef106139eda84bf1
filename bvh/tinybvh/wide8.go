//glsl:translate

package tinybvh

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The node of Ylitie, Karras and Laine, "Efficient Incoherent Ray Traversal on
// GPUs Through Compressed Wide BVHs" (2017), is five blocks.
//
//	origin xyz; three exponents and the inner mask, a byte each
//	first child, first triangle, a meta byte for each slot
//	six rows of planes, a byte for each slot
const wide8Size = 5 * blockSize

// A meta byte is 0 for an empty slot. Otherwise its top three bits are a count in
// unary, and the rest a bit of the traversal's hit mask: 24 triangles, then 8 children.
const (
	wide8Triangles = 24
	wide8Inner     = 0x20 + wide8Triangles
)

// What the decoders keep in a node's Words. The first four are the node's second block.
const (
	firstChildWord = iota
	firstTriangleWord
	lowMetaWord
	highMetaWord
	// innerWord is the inner mask as the meta bytes have it.
	innerWord
)

// The places of the parameters of the biased form.
const (
	rootParam = iota
	firstEntryParam
	minPlanesFirstParam
)

// wide8Decoder reads tinybvh's form: signed exponents, the three rows of min
// planes first, and triangles that are stored as edges and counted in blocks.
type wide8Decoder struct{}

func (wide8Decoder) Header(s *kernel.Structure, out *kernel.Header) {
	out.Entries = (s.Entries.Span.Size >> 4).Low()
	out.Step = triangleBlocks
	out.Level = kernel.BottomLevel
	enterWide8(s.Nodes, 0, out)
}

func (wide8Decoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	readWide8Node(s.Nodes, link.At, out)
}

func (wide8Decoder) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	readWide8Slot(s, link.At, node, i, false, out)
	if out.Link.Kind != kernel.RangeLink {
		return
	}
	first := node.Words[firstTriangleWord]
	if first%triangleBlocks != 0 {
		out.Fault = kernel.FaultAt(fault.ChildMisaligned, link.At, fault.FieldFirstEntry, first, triangleBlocks*blockSize)
		out.Link.Kind = kernel.NoLink
	}
	out.Link.Tag = saturatedSum(first, triangleBlocks*out.Link.Tag)
}

func (wide8Decoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	triangles := s.Entries.Span
	at := kernel.Advance(0, link.Tag, blockSize)
	out.Refer(kernel.EdgeCopy, 0, triangles.Word(at+44))
	out.First.Corner = [3]kernel.Vec{triangles.Vec(at + 32), triangles.Vec(at + 16), triangles.Vec(at)}
}

// biasedDecoder reads the usual form: exponents biased by 127, min and max
// rows by turns unless a parameter says otherwise, and leaves that count primitives.
type biasedDecoder struct{}

func (biasedDecoder) Header(s *kernel.Structure, out *kernel.Header) {
	out.Entries = s.IndexedEntries()
	enterWide8(s.Nodes, s.Param(rootParam), out)
}

func (biasedDecoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	readWide8Node(s.Nodes, link.At, out)
}

func (biasedDecoder) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	readWide8Slot(s, link.At, node, i, true, out)
	if out.Link.Kind != kernel.RangeLink {
		return
	}
	entry := saturatedSum(node.Words[firstTriangleWord], out.Link.Tag)
	if entry < s.Param(firstEntryParam) {
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldFirstEntry, entry, 0)
		out.Link.Kind = kernel.NoLink
	}
	out.Link.Tag = entry - s.Param(firstEntryParam)
}

func (biasedDecoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	out.Refer(kernel.Reference, 0, s.IndexedEntry(link.Tag))
}

func enterWide8(nodes kernel.Span, root uint32, out *kernel.Header) {
	at := kernel.Advance(0, root, wide8Size)
	if !nodes.Holds(at, wide8Size) {
		out.Root.Fault = kernel.Truncated(nodes, (min(root, kernel.None/wide8Size-1)+1)*wide8Size)
		return
	}
	out.Root.Link = kernel.Link{Kind: kernel.NodeLink, Key: root, At: at}
}

func readWide8Node(nodes kernel.Span, at kernel.Offset, out *kernel.Node) {
	words := nodes.Quad(at + 16)
	out.Words[firstChildWord] = words[0]
	out.Words[firstTriangleWord] = words[1]
	out.Words[lowMetaWord] = words[2]
	out.Words[highMetaWord] = words[3]
	out.Fault.Code = 0
	out.Mask = 0xff
	out.Used = 0
	inner := uint32(0)
	for i := range uint32(8) {
		meta := metaOf(out, i)
		out.Used += kernel.Bit(meta != 0)
		inner |= kernel.Bit(meta&0x1f >= wide8Triangles) << (meta & 7)
	}
	// The walk goes by the meta bytes, so that a wrong mask gives one finding and not one for each child.
	out.Words[innerWord] = inner
	if stored := nodes.Word(at+12) >> 24; stored != inner {
		out.Fault = kernel.FaultAt(fault.BadField, at, fault.FieldSlotBits, stored, inner)
	}
}

func metaOf(node *kernel.Node, i uint32) uint32 {
	if i < 4 {
		return byteOf(node.Words[lowMetaWord], i)
	}
	return byteOf(node.Words[highMetaWord], i)
}

// readWide8Slot decodes a slot. The tag of a leaf's range counts triangles from the node's first.
func readWide8Slot(s *kernel.Structure, at kernel.Offset, node *kernel.Node, i uint32, biased bool, out *kernel.Slot) {
	out.Fault.Code = 0
	out.Link.Kind = kernel.NoLink
	out.OwnBox = false
	meta := metaOf(node, i)
	if meta == 0 {
		return
	}
	nodes := s.Nodes
	if biased {
		out.Box = wide8Box(nodes, at, i, 0, s.Param(minPlanesFirstParam) != 0)
	} else {
		out.Box = wide8Box(nodes, at, i, 127, true)
	}

	bit := meta & 0x1f
	unary := meta >> 5
	count := kernel.OnesCount(unary)
	switch {
	// Some builders of the biased form number the inner children in order, and not by slot.
	case meta == wide8Inner+i || biased && meta-wide8Inner < 8:
		below := node.Words[innerWord] & (uint32(1)<<(meta&7) - 1)
		child := saturatedSum(node.Words[firstChildWord], kernel.OnesCount(below))
		childAt := kernel.Advance(0, child, wide8Size)
		if nodes.Holds(childAt, wide8Size) {
			out.Link = kernel.Link{Kind: kernel.NodeLink, Key: child, At: childAt}
		} else {
			out.Fault = kernel.OutOfRange(at, child, fault.FieldNodeRegion, nodes.Size)
		}
	case count == 0 || unary&(unary+1) != 0 || bit+count > wide8Triangles:
		out.Fault = kernel.FaultAt(fault.BadField, at, fault.FieldSlotBits, meta, 0)
	default:
		out.Link = kernel.Link{Kind: kernel.RangeLink, Tag: bit, Count: count, At: at}
	}
}

func wide8Box(nodes kernel.Span, at kernel.Offset, i, missingBias uint32, minPlanesFirst bool) kernel.Box {
	head := nodes.Quad(at)
	var step, low, high kernel.Vec
	for axis := range uint32(3) {
		lowRow := 2 * axis
		highRow := lowRow + 1
		if minPlanesFirst {
			lowRow = axis
			highRow = axis + 3
		}
		// Traversal, too, makes the step by shifting the exponent into place.
		step[axis] = (byteOf(head[3], axis) + missingBias) & 0xff << 23
		low[axis] = nodes.Byte(kernel.Advance(at+32, 8*lowRow+i, 1))
		high[axis] = nodes.Byte(kernel.Advance(at+32, 8*highRow+i, 1))
	}
	return gridBox(kernel.Vec{head[0], head[1], head[2]}, step, low, high, 0)
}

// saturatedSum stops at None, which is outside every buffer.
func saturatedSum(a, b uint32) uint32 { return min(a, kernel.None-b) + b }
