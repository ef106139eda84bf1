//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// grl decodes GRL's structures, which keep each kind of record in a region of its own.
type grl struct{}

func (grl) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	decodeNode(s, link.At, out)
}

func (grl) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	decodeSlot(s, link.At, node, i, out)
	if out.Link.Kind == kernel.NoLink && out.Fault.Code == 0 {
		return
	}
	child := blockOf(out.Link.At)
	switch {
	case typeOf(node) == typeMixed && slotCode(node, i) != typeMixed:
		// The hardware would follow this link, but GRL's refits and copies would not.
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldChildType, slotCode(node, i), 0)
		out.Link.Kind = kernel.NoLink
	case out.Link.Kind == kernel.NoLink:
	case out.Link.Kind == kernel.NodeLink:
		if hasBackPointers(s) && child != grlRoot {
			out.Fault = checkParent(s, link.At, child-grlRoot, blockOf(link.At)-grlRoot)
		}
	case out.Link.Tag == tagInstance && (child-instanceRegion(s).first)%instanceBlocks != 0:
		out.Fault = kernel.FaultAt(fault.ChildMisaligned, link.At, 0, node.Words[3], instanceBlocks*blockSize)
		out.Link.Kind = kernel.NoLink
	}
}

func (grl) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	decodeLeaf(s, link, false, out)
	if link.Tag == tagInstance {
		checkInstanceIndex(s, link, s.Header.Words[instanceRecordsWord], out)
		return
	}
	if !s.HasInputs && out.Fault.Code == 0 {
		checkAgainstGeometryRecord(s, link, out)
	}
	checkDescriptor(s, link, out)
}

func (grl) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	decodeInstance(s, link.At, false, out)
	// An updatable build keeps a leaf for an instance that no ray can hit yet.
	out.Placeholder = out.Mask == 0 && out.Start.Low|out.Start.High == 0
}

// Audit takes the tables' entries first, then the header's rules, and then the elements of each other array.
func (grl) Audit(s *kernel.Structure, i uint32, out *kernel.Audit) {
	fatLeaves := s.Header.Words[fatLeafEntriesWord]
	inner := fatLeaves + s.Header.Words[innerEntriesWord]
	entries := s.Header.Listings
	rules := entries + headerRules
	nodes := rules + nodeCount(s)
	quads := nodes + s.Header.Words[auditedQuadsWord]
	instances := quads + instanceRegion(s).blocks()/instanceBlocks
	switch {
	case i < fatLeaves:
		auditFatLeafEntry(s, i, out)
	case i < inner:
		auditInnerEntry(s, i-fatLeaves, out)
	case i < entries:
		auditQuadEntry(s, i-inner, out)
	case i < rules:
		out.Fault = auditHeader(s, i-entries)
	case i < nodes:
		auditNode(s, i-rules, out)
	case i < quads:
		auditQuad(s, i-nodes, out)
	case i < instances:
		auditInstanceRecord(s, i-quads, out)
	default:
		out.Fault = auditGeometryRecord(s, i-instances)
	}
}
