//glsl:translate

package lavapipe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The sizes of the records.
const (
	headerSize   = 40
	boxNodeSize  = 56
	triangleSize = 48
	aabbSize     = 32
	instanceSize = 120

	// recordAlignment divides them all, which leaves a leaf room for two keys.
	recordAlignment = 8
)

// A pointer is a byte offset with a type in its low two bits.
const (
	triangleType = iota
	boxNodeType
	instanceType
	aabbType

	typeBits  = 3
	noPointer = 0xffffffff
)

// What the decoder keeps in a header's Words.
const (
	// leavesWord is where the box nodes end and the leaves start, or 0 if the header cannot be trusted.
	leavesWord = iota
	endWord
	instancesWord
	// fullWord is 1 if a node with one child, or none, means that geometry was lost.
	fullWord
)

type decoder struct{}

func (decoder) Header(s *kernel.Structure, out *kernel.Header) {
	nodes := s.Nodes
	if !nodes.Holds(headerSize, boxNodeSize) {
		out.Root.Fault = kernel.Truncated(nodes, headerSize+boxNodeSize)
		return
	}
	size := nodes.Word(24)
	serialized := nodes.Word(28)
	instances := nodes.Word(32)
	leaves := nodes.Word(36)
	older := serialized-kernel.SerializedPrefix(instances) != size && isOlderHeader(size, serialized, instances)
	if older {
		// It lacks the first of the four words.
		leaves = instances
		instances = serialized
		serialized = size
		size -= kernel.SerializedPrefix(instances)
	}
	out.CountInstances(s, instances)

	// A copy takes the header's size, so the tree must end within it.
	end := nodes.Size.Low()
	if nodes.Size.High() != 0 {
		end = kernel.None
	}
	if expected := serialized - kernel.SerializedPrefix(instances); size != expected {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldSize, size, expected)
		size = kernel.None
	}
	if !endsBoxNodes(leaves) || leaves > size {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldLeafRegion, leaves, min(size, end))
		leaves = 0
	}
	out.Words[leavesWord] = leaves
	out.Words[endWord] = min(size, end)
	out.Words[instancesWord] = instances
	// The driver fills every node but a lone root. With inputs, loss shows for itself.
	out.Words[fullWord] = kernel.Bit(leaves > headerSize+boxNodeSize && !older && !s.HasInputs)
	out.KeepsDegenerates = !older
	if leaves != 0 && !older {
		out.Audits = (min(leaves, end) - headerSize) / boxNodeSize
	}
	out.Root.Box = kernel.ReadBox(nodes, 0)
	out.Root.Link = kernel.Link{Kind: kernel.NodeLink, At: headerSize}
}

// isOlderHeader reports whether three words make sense as the header of a
// release that stored no compacted size. In today's, the second is the largest.
func isOlderHeader(serialized, instances, leaves uint32) bool {
	return endsBoxNodes(leaves) && instances < serialized/instanceSize+1 && leaves < serialized
}

// endsBoxNodes reports whether a whole number of box nodes, the root at least, lies before an offset.
func endsBoxNodes(offset uint32) bool {
	return offset > headerSize && (offset-headerSize)%boxNodeSize == 0
}

func (decoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	out.Fault.Code = 0
	out.Mask = 0xff
	out.Words[0] = s.Nodes.Word(link.At + 48)
	out.Words[1] = s.Nodes.Word(link.At + 52)
	out.Used = kernel.Bit(out.Words[0] != noPointer) + kernel.Bit(out.Words[1] != noPointer)
	if out.Used < 2 && s.Header.Words[fullWord] != 0 {
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldChildCount, out.Used, 2)
	}
}

func (decoder) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	out.Fault.Code = 0
	out.Link.Kind = kernel.NoLink
	out.OwnBox = false
	pointer := node.Words[0]
	if i != 0 {
		pointer = node.Words[1]
	}
	if pointer == noPointer {
		return
	}
	out.Box = kernel.ReadBox(s.Nodes, kernel.Advance(link.At, i, 24))

	kind := pointer & typeBits
	if kind != boxNodeType && (kind == instanceType) != (s.Header.Level == kernel.TopLevel) {
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldChildType, kind, 0)
		return
	}
	leaves := s.Header.Words[leavesWord]
	region := fault.FieldLeafRegion
	first := max(leaves, headerSize)
	end := s.Header.Words[endWord]
	if kind == boxNodeType {
		region = fault.FieldNodeRegion
		first = headerSize
		if leaves != 0 {
			end = min(end, leaves)
		}
	}
	offset := pointer - kind
	size := sizeOf(kind)
	switch {
	case offset < first || offset > end || end-offset < size:
		out.Fault = kernel.OutOfRange(link.At, pointer, region, kernel.Offset(end))
	case (offset-first)%size != 0 && (kind == boxNodeType || leaves != 0) || offset%recordAlignment != 0:
		out.Fault = kernel.FaultAt(fault.ChildMisaligned, link.At, region, pointer, size)
	case kind == boxNodeType:
		out.Link = kernel.Link{Kind: kernel.NodeLink, Key: offset / boxNodeSize, At: kernel.Offset(offset)}
	default:
		at := kernel.Offset(offset)
		out.Link = kernel.Link{Kind: kernel.ListLink, Tag: kind, Key: kernel.ListKey(at, kernel.Bit(kind == aabbType)), At: at}
	}
}

// Audit asks for each box node to be reached: the driver leaves none spare.
func (decoder) Audit(_ *kernel.Structure, i uint32, out *kernel.Audit) {
	out.Used = kernel.Link{Kind: kernel.NodeLink, Key: i, At: kernel.Advance(headerSize, i, boxNodeSize)}
}

func sizeOf(kind uint32) uint32 {
	switch kind {
	case triangleType:
		return triangleSize
	case boxNodeType:
		return boxNodeSize
	case instanceType:
		return instanceSize
	}
	return aabbSize
}

func (decoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	nodes := s.Nodes
	switch link.Tag {
	case instanceType:
		out.Refer(kernel.InstanceCopy, 0, nodes.Word(link.At+68))
		if !s.HasInputs {
			out.Limit(link.At, s.Header.Words[instancesWord])
		}
		return
	case aabbType:
		out.ReferMesa(kernel.BoxCopy, nodes.Word(link.At+28), nodes.Word(link.At+24))
	default:
		out.ReferMesa(kernel.TriangleCopy, nodes.Word(link.At+44), nodes.Word(link.At+40))
		out.First.Corner[2] = nodes.Vec(link.At + 24)
	}
	out.First.Corner[0] = nodes.Vec(link.At)
	out.First.Corner[1] = nodes.Vec(link.At + 12)
}

func (decoder) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	nodes := s.Nodes
	out.Start = kernel.Address{Low: nodes.Word(link.At), High: nodes.Word(link.At + 4)}
	out.SetWords(nodes.Word(link.At+8), nodes.Word(link.At+12))
	out.Flags = kernel.MesaFlags(out.Flags)
	out.FlagBits = kernel.BasicFlags
	out.Inverse = kernel.ReadMatrix(nodes, link.At+16)
	out.Forward = kernel.ReadMatrix(nodes, link.At+72)
	out.HasInverse = true
	out.HasForward = true
	out.Eliminated = true
}
