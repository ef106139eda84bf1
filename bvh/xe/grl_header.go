//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Offsets in GRL's header, BVHBase. Positions are in blocks, but for the records'.
const (
	grlRootAt            = 0  // rootNodeOffset, in bytes
	grlNodesEndAt        = 12 // nodeDataCur
	grlQuadsAt           = 16 // first and end, as are the next three
	grlProceduralsAt     = 24
	grlInstancesAt       = 32
	grlBackPointersAt    = 40
	grlEndAt             = 52
	grlFatLeafCountAt    = 64
	grlInnerCountAt      = 68
	grlFatLeafTableAt    = 72
	grlInnerTableAt      = 76
	grlLeftoversAt       = 80
	grlQuadEntriesAt     = 84
	grlQuadCopiesAt      = 88
	grlBoundsAt          = 128
	grlInstanceRecordsAt = 152 // byte offset and count, as is the next
	grlGeometryRecordsAt = 160
	grlErrorAt           = 176

	grlRoot = 3 // block; a node's index counts from here
)

// Places in Header.Words. An array that is absent or misplaced has no entries
// here, so nothing reads it. For the records that is None, since 0 is a count.
const (
	backPointersWord = layoutWords + iota // first block, or 0
	fatLeafEntriesWord
	innerEntriesWord
	quadEntriesWord
	auditedQuadsWord
	instanceRecordsWord
	geometryRecordsWord
)

func (grl) Header(s *kernel.Structure, out *kernel.Header) {
	out.Root.Fault = checkTreeRegions(s)
	if out.Root.Fault.Code != 0 {
		return
	}
	nodes := storedNodes(s)
	quads := storedRegion(s, grlQuadsAt)
	procedurals := storedRegion(s, grlProceduralsAt)
	instances := storedRegion(s, grlInstancesAt)
	setRoot(s, grlRoot, grlBoundsAt, out)
	out.Words = [16]uint32{
		nodes.first, nodes.end, quads.first, quads.end, procedurals.first, procedurals.end, instances.first, instances.end,
		0, 0, 0, 0, 0, kernel.None, kernel.None, 0,
	}
	if instances.blocks() > 0 {
		out.Level = kernel.TopLevel
	} else if quads.blocks()+procedurals.blocks() > 0 {
		out.Level = kernel.BottomLevel
	}

	out.Audits = headerRules + nodes.blocks() + instances.blocks()/instanceBlocks
	if checkRecordRegions(s).Code == 0 {
		out.Words[instanceRecordsWord] = s.Nodes.Word(grlInstanceRecordsAt + 4)
		out.Words[geometryRecordsWord] = s.Nodes.Word(grlGeometryRecordsAt + 4)
		out.Audits += min(out.Words[geometryRecordsWord], s.Geometries)
	}
	if hasRefitData(s) && checkRefitRegions(s).Code == 0 {
		out.Words[backPointersWord] = s.Nodes.Word(grlBackPointersAt)
		if checkTables(s).Code == 0 {
			out.Words[fatLeafEntriesWord] = s.Nodes.Word(grlFatLeafCountAt)
			out.Words[innerEntriesWord] = s.Nodes.Word(grlInnerCountAt)
			out.Words[quadEntriesWord] = storedQuadEntries(s)
		}
	}
	// With inputs, a quad that no link leads to shows as lost primitives.
	if !s.HasInputs || out.Words[quadEntriesWord] != 0 {
		out.Words[auditedQuadsWord] = quads.blocks()
	}
	out.Listings = out.Words[fatLeafEntriesWord] + out.Words[innerEntriesWord] + out.Words[quadEntriesWord]
	out.Audits += out.Listings + out.Words[auditedQuadsWord]
}

func nodeCount(s *kernel.Structure) uint32 { return nodeRegion(s).blocks() }

func storedNodes(s *kernel.Structure) region {
	return region{first: grlRoot, end: s.Nodes.Word(grlNodesEndAt)}
}

// storedRegion reads a region from the header. The position of an empty one may be anything, and becomes 0.
func storedRegion(s *kernel.Structure, at kernel.Offset) region {
	r := region{first: s.Nodes.Word(at), end: s.Nodes.Word(at + 4)}
	if r.first == r.end {
		return region{first: 0, end: 0}
	}
	return r
}

// checkTreeRegions tests what a walk cannot do without.
func checkTreeRegions(s *kernel.Structure) kernel.Fault {
	blocks := blockOf(s.Nodes.Size)
	nodes := storedNodes(s)
	quads := storedRegion(s, grlQuadsAt)
	procedurals := storedRegion(s, grlProceduralsAt)
	instances := storedRegion(s, grlInstancesAt)
	switch {
	case blocks <= grlRoot:
		return truncated(s, (grlRoot+1)*blockSize)
	case s.Nodes.Word(grlRootAt) != grlRoot*blockSize || s.Nodes.Word(grlRootAt+4) != 0:
		return badHeader(fault.FieldRoot, s.Nodes.Word(grlRootAt), grlRoot*blockSize)
	case nodes.end <= grlRoot || nodes.end > blocks:
		return badHeader(fault.FieldNodeRegion, nodes.end, min(max(nodes.end, grlRoot+1), blocks))
	case !quads.liesIn(nodes.end, blocks):
		return quads.misplaced(fault.FieldQuadRegion, nodes.end, blocks)
	case !procedurals.liesIn(max(nodes.end, quads.end), blocks):
		return procedurals.misplaced(fault.FieldProceduralRegion, max(nodes.end, quads.end), blocks)
	case !instances.liesIn(max(nodes.end, quads.end, procedurals.end), blocks):
		return instances.misplaced(fault.FieldInstanceRegion, max(nodes.end, quads.end, procedurals.end), blocks)
	case instances.blocks()%instanceBlocks != 0:
		return badHeader(fault.FieldInstanceRegion, instances.end, instances.first)
	}
	return noFault()
}

// treeEnd returns the block after the last node or leaf.
func treeEnd(s *kernel.Structure) uint32 {
	return max(storedNodes(s).end, storedRegion(s, grlQuadsAt).end, storedRegion(s, grlProceduralsAt).end, storedRegion(s, grlInstancesAt).end)
}

// usedEnd returns the block after the last of the regions that are known to be in their places.
func usedEnd(s *kernel.Structure) uint32 {
	end := recordsEnd(s)
	if hasBackPointers(s) {
		end = storedBackPointers(s).end
	}
	if hasTables(s) {
		end = max(end, storedLeafTable(s).end, storedInnerTable(s).end, storedCopies(s).end)
	}
	return end
}

// The rules of the header that a walk can do without. Each is an audit, so that one does not hide another.
const (
	sizeRule = iota
	recordsRule
	refitRule
	inputsRule
	storedErrorRule
	headerRules
)

func auditHeader(s *kernel.Structure, rule uint32) kernel.Fault {
	switch {
	case rule == sizeRule:
		end := s.Nodes.Word(grlEndAt)
		least := usedEnd(s)
		if end < least || end > blockOf(s.Nodes.Size) {
			return badHeader(fault.FieldSize, end, min(max(end, least), blockOf(s.Nodes.Size)))
		}
	case rule == recordsRule:
		return checkRecordRegions(s)
	case rule == refitRule && hasBackPointers(s):
		return checkTables(s)
	case rule == refitRule && hasRefitData(s):
		return checkRefitRegions(s)
	case rule == inputsRule:
		return checkRecordCounts(s)
	case rule == storedErrorRule:
		stored := s.Nodes.Quad(grlErrorAt)
		if stored[0] != 0 && stored[3] == fault.Marker {
			f := kernel.FaultAt(fault.StoredError, 0, 0, stored[0], stored[2])
			f.Count = stored[1]
			return f
		}
	}
	return noFault()
}
