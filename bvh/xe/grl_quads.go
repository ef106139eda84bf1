//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The per-quad table takes the place of the fat leaf table. Its entries are
//
//	the back pointer of the quad's node
//	that node << 8 | the place of its first entry within a group
//	its first quad << 3 | the quad's slot
//
// A work group refits a group of entries, so a node's entries must share one.
// Entry q is quad q's, unless its node's quads straddle two groups. These are
// left over, and have entries after the last group.
const (
	quadGroup       = 256
	unusedQuadEntry = 0xfffffff8
)

// With the table comes a copy of each quad's first four words, followed by the
// byte offset of each of its four vertices in the vertex buffer.
const quadCopySize = 32

// storedQuadEntries returns the length of the per-quad table, or 0 without one.
func storedQuadEntries(s *kernel.Structure) uint32 {
	if s.Nodes.Word(grlQuadCopiesAt) <= s.Nodes.Word(grlBackPointersAt) {
		return 0
	}
	return s.Nodes.Word(grlQuadEntriesAt)
}

func storedQuadCopies(s *kernel.Structure) uint32 {
	return storedRegion(s, grlQuadsAt).blocks() * kernel.Bit(storedQuadEntries(s) != 0)
}

func storedCopies(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlQuadCopiesAt), storedQuadCopies(s), quadCopySize)
}

func neededQuadEntries(s *kernel.Structure) uint32 {
	return wholeGroups(storedRegion(s, grlQuadsAt).blocks()) + wholeGroups(min(s.Nodes.Word(grlLeftoversAt), 1<<31))
}

func wholeGroups(entries uint32) uint32 { return (entries + quadGroup - 1) / quadGroup * quadGroup }

func auditQuadEntry(s *kernel.Structure, i uint32, out *kernel.Audit) {
	at := tableEntry(s, grlFatLeafTableAt, i, fatLeafEntrySize)
	entry := s.Nodes.Vec(at)
	if entry[2] == unusedQuadEntry {
		return
	}
	firstQuad := entry[2] >> 3
	slot := entry[2] & 7
	children := entry[0] >> childrenShift & countBits
	firstLeftover := wholeGroups(quadRegion(s).blocks())
	place := entry[1] % quadGroup
	out.Lists = quadRegion(s).first + firstQuad + slot
	out.Fault = checkFatLeaf(s, at, fault.FieldQuadTable, entry[0], entry[1]/quadGroup, firstQuad)
	switch {
	case out.Fault.Code != 0:
	case slot >= children:
		out.Fault = entryDiffers(at, fault.FieldSlot, slot, i%quadGroup-place)
	case place+slot != i%quadGroup:
		out.Fault = entryDiffers(at, fault.FieldPosition, place+slot, i%quadGroup)
	case place+children > quadGroup:
		out.Fault = entryDiffers(at, fault.FieldPosition, place, quadGroup-children)
	case firstQuad%quadGroup+children <= quadGroup && i != firstQuad+slot:
		out.Fault = entryDiffers(at, fault.FieldPosition, i, firstQuad+slot)
	case firstQuad%quadGroup+children > quadGroup && i < firstLeftover:
		out.Fault = entryDiffers(at, fault.FieldPosition, i, firstLeftover+place+slot)
	}
}

func auditQuad(s *kernel.Structure, quad uint32, out *kernel.Audit) {
	out.Used = leafLink(quadRegion(s).first+quad, tagQuad)
	if s.Header.Words[quadEntriesWord] == 0 {
		return
	}
	out.Listed = blockOf(out.Used.At)
	at := tableEntry(s, grlQuadCopiesAt, quad, quadCopySize)
	leaf := s.Nodes.Quad(out.Used.At)
	copied := s.Nodes.Quad(at)
	for i := range uint32(4) {
		if copied[i] != leaf[i] {
			out.Fault = entryDiffers(at, fault.FieldLeafCopy, copied[i], leaf[i])
			return
		}
	}
	if s.HasInputs && leaf[1]&geometryBits < s.Geometries {
		out.Fault = checkVertexOffsets(s, at, leaf)
	}
}

// checkVertexOffsets compares the offsets in a quad's copy with its input's indices.
func checkVertexOffsets(s *kernel.Structure, at kernel.Offset, leaf [4]uint32) kernel.Fault {
	g := s.GeometryOf(leaf[1] & geometryBits)
	delta := leaf[3] & deltaBits
	if g.Type != bvh.Triangles || !g.Usable || leaf[2] >= g.Primitives || delta >= g.Primitives-leaf[2] {
		return noFault() // the walk reports these
	}
	for corner := uint32(0); corner < 3+3*kernel.Bit(delta != 0); corner++ {
		index := 3*leaf[2] + corner
		vertex := corner
		if corner >= 3 {
			index += 3*delta - 3
			vertex = leaf[3] >> (10 + 2*corner) & 3
		}
		if g.Indices.Format != 0 {
			index = g.Indices.Index(index)
		}
		if found := s.Nodes.Word(at + kernel.Offset(16+4*vertex)); found != index*g.Data.Stride {
			return entryDiffers(at, fault.FieldVertexOffset, found, index*g.Data.Stride)
		}
	}
	return noFault()
}
