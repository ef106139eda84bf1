//glsl:translate

package amd

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Fields of RADV's header.
const (
	radvRoot           = 0
	radvBounds         = 8
	radvCompactedSize  = 32
	radvSerializedSize = 40
	radvGeometries     = 72
	radvFirstLeaf      = 80
	radvInstances      = 88

	// radvLeastRoot leaves room for the header and the root's parent link.
	radvLeastRoot = 128
	box32Size     = 128
)

type radvDecoder struct{}

func (radvDecoder) Header(s *kernel.Structure, out *kernel.Header) {
	nodes := s.Nodes
	root := nodes.Word(radvRoot)
	if !nodes.Holds(kernel.Advance(0, max(root, radvLeastRoot), 1), box32Size) {
		out.Root.Fault = kernel.Truncated(nodes, min(max(root, radvLeastRoot), kernel.None-box32Size)+box32Size)
		return
	}
	if root < radvLeastRoot || root%blockSize != 0 {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldRoot, root, max(root-root%blockSize, radvLeastRoot))
		return
	}
	instances := nodes.Word(radvInstances)
	out.CountInstances(s, instances)
	if leaf := nodes.Word(radvFirstLeaf); leaf != root+box32Size {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldLeafRegion, leaf, root+box32Size)
	}

	// A copy takes the compacted size, so the tree must end within it. The
	// serialized size follows from it, and so tells a damaged size from a damaged link.
	end := blocksAfter(nodes, root)
	size := nodes.Word(radvCompactedSize)
	expected := nodes.Word(radvSerializedSize) - (kernel.SerializedPrefix(instances)+127)/128*128
	if size != expected {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldSize, size, expected)
	} else if nodes.Word(radvCompactedSize+4) == 0 {
		end = min(end, (size-min(size, root))/blockSize)
	}

	types := uint32(1<<triangle0Type | 1<<proceduralType)
	count := nodes.Word(radvGeometries)
	if out.Level == kernel.TopLevel {
		types = 1 << instanceType
		count = instances
	}
	// Leaves and box nodes share the blocks after the root.
	out.Words = [16]uint32{root, root, 0, end, box32Size / blockSize, end, count, types | 1<<box32Type | stalePointers}
	out.Entry = kernel.Offset(root)
	out.Root.Box = kernel.ReadBox(nodes, radvBounds)
	enterRoot(nodes, out)
}

func (radvDecoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	readNode(s, link, out)
}

func (radvDecoder) Slot(s *kernel.Structure, link kernel.Link, _ *kernel.Node, i uint32, out *kernel.Slot) {
	readSlot(s, link, i, out)
}

func (radvDecoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	nodes := s.Nodes
	switch link.Tag & typeBits {
	case instanceType:
		out.Refer(kernel.InstanceCopy, 0, nodes.Word(link.At+64))
	case proceduralType:
		out.ReferMesa(kernel.BoxReference, nodes.Word(link.At+4), nodes.Word(link.At))
	default:
		out.ReferMesa(kernel.TriangleCopy, nodes.Word(link.At+52), nodes.Word(link.At+48))
		readTriangle(nodes, link, out)
	}
	if !s.HasInputs {
		out.Limit(link.At, s.Header.Words[countWord])
	}
}

func (radvDecoder) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	nodes := s.Nodes
	out.Start = addressAt(nodes, link.At)
	// Serialization finds the target by taking the target's root offset from the pointer.
	inset := nodes.Word(link.At + 68)
	out.Base = kernel.Address{Low: out.Start.Low - inset, High: (out.Start.High - kernel.Bit(out.Start.Low < inset)) & 0xffff}
	out.HasBase = true
	out.SetWords(nodes.Word(link.At+8), nodes.Word(link.At+12))
	out.Flags = kernel.MesaFlags(out.Flags)
	out.FlagBits = kernel.BasicFlags
	out.Inverse = kernel.ReadMatrix(nodes, link.At+16)
	out.Forward = kernel.ReadMatrix(nodes, link.At+80)
	out.HasInverse = true
	out.HasForward = true
}
