//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// anv decodes the structures of Mesa's Intel driver. Its header has no version.
// Two of its three forms start with the root's offset, and differ only in fields
// that we do not read. The third lacks it, so the rest lies 8 bytes earlier.
type anv struct{}

// Offsets in a header that lacks the root's offset.
const (
	anvBoundsAt         = 0
	anvCompactedSizeAt  = 40
	anvSerializedSizeAt = 48
	anvSizeAt           = 56
	anvInstancesAt      = 64
	anvXe3At            = 80
)

const (
	anvHeaderSize     = 256
	anvRootOffsetSize = 8
	anvGeometryBits   = 1<<24 - 1
)

// Places in Header.Words.
const (
	anvInstancesWord = layoutWords + iota
	anvXe3Word
)

func (anv) Header(s *kernel.Structure, out *kernel.Header) {
	if !s.Nodes.Holds(anvHeaderSize, blockSize) {
		out.Root.Fault = truncated(s, anvHeaderSize+blockSize)
		return
	}
	shift := kernel.Offset(anvRootOffsetSize)
	root := s.Nodes.Word(0)
	if agreeingSizes(s, 0) > agreeingSizes(s, anvRootOffsetSize) {
		shift = 0
		root = anvHeaderSize
	}
	size := s.Nodes.Word(shift + anvCompactedSizeAt)
	instances := s.Nodes.Word(shift + anvInstancesAt)
	// The first form keeps an address for each instance between the header and the root.
	afterTable := anvHeaderSize + (instances+7)/8*blockSize
	end := blockOf(s.Nodes.Size)
	stated := size>>blockShift | s.Nodes.Word(shift+anvCompactedSizeAt+4)<<(32-blockShift)

	switch {
	case root != anvHeaderSize && (root != afterTable || root < anvHeaderSize) || shift != 0 && s.Nodes.Word(4) != 0:
		out.Root.Fault = badHeader(fault.FieldRoot, root, afterTable)
		return
	case root>>blockShift >= end:
		out.Root.Fault = truncated(s, root+blockSize)
		return
	case size != s.Nodes.Word(shift+anvSizeAt):
		out.Root.Fault = badHeader(fault.FieldSize, size, s.Nodes.Word(shift+anvSizeAt))
	case agreeingSizes(s, shift) < 2:
		out.Root.Fault = badHeader(fault.FieldSize, s.Nodes.Word(shift+anvSerializedSizeAt), serializedSize(s, shift))
		instances = kernel.None
	case stated > end || stated <= root>>blockShift:
		out.Root.Fault = badHeader(fault.FieldSize, size, s.Nodes.Size.Low())
	default:
		end = stated // a copy would leave behind what lies past it
	}
	setRoot(s, root>>blockShift, shift+anvBoundsAt, out)
	interleave(root>>blockShift, end, out)
	out.Words[anvInstancesWord] = instances
	out.Words[anvXe3Word] = kernel.Bit(s.Nodes.Word(shift+anvXe3At) == 1)
	if instances != kernel.None {
		out.CountInstances(s, instances)
	}
}

// agreeingSizes counts which of two identities between a header's sizes hold,
// if its fields lie at a shift. Both hold at the right shift, and never at the other.
func agreeingSizes(s *kernel.Structure, shift kernel.Offset) uint32 {
	return kernel.Bit(s.Nodes.Word(shift+anvCompactedSizeAt) == s.Nodes.Word(shift+anvSizeAt)) +
		kernel.Bit(s.Nodes.Word(shift+anvSerializedSizeAt) == serializedSize(s, shift))
}

// serializedSize returns the low half of the size of the serialized form.
func serializedSize(s *kernel.Structure, shift kernel.Offset) uint32 {
	return kernel.SerializedPrefix(s.Nodes.Word(shift+anvInstancesAt)) + s.Nodes.Word(shift+anvCompactedSizeAt)
}

func (anv) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	decodeNode(s, link.At, out)
}

func (anv) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	decodeSlot(s, link.At, node, i, out)
}

func (anv) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	// The driver marks entry 12 of a procedural leaf as the last, and fills only entry 0.
	decodeLeaf(s, link, true, out)
	if link.Tag == tagInstance {
		checkInstanceIndex(s, link, s.Header.Words[anvInstancesWord], out)
		return
	}
	out.Geometry &= anvGeometryBits
	out.Rotated = out.Count == 2
	checkDescriptor(s, link, out)
}

func (anv) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	decodeInstance(s, link.At, s.Header.Words[anvXe3Word] != 0, out)
	out.InheritsOpacity = true
}

// checkInstanceIndex holds an instance leaf to the header's count, where there are no inputs to hold it to.
func checkInstanceIndex(s *kernel.Structure, link kernel.Link, instances uint32, out *kernel.Item) {
	if !s.HasInputs && out.First.Index >= instances {
		out.Fault = leafFault(fault.UnknownPrimitive, link.At, 0, out.First.Index, instances, out)
	}
}
