//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// GRL keeps a copy of each input instance, and a record of each geometry: its
// number of primitives, then its type and its flags in half a word each.
const (
	instanceRecordSize = 64
	geometryRecordSize = 8

	recordOfTriangles = 0
	recordOfBoxes     = 1
)

func storedInstanceRecords(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlInstanceRecordsAt)>>blockShift, s.Nodes.Word(grlInstanceRecordsAt+4), instanceRecordSize)
}

func storedGeometryRecords(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlGeometryRecordsAt)>>blockShift, s.Nodes.Word(grlGeometryRecordsAt+4), geometryRecordSize)
}

func checkRecordRegions(s *kernel.Structure) kernel.Fault {
	instances := storedInstanceRecords(s)
	geometries := storedGeometryRecords(s)
	first := treeEnd(s)
	end := blockOf(s.Nodes.Size)
	switch {
	case instances.blocks() > 0 && s.Nodes.Word(grlInstanceRecordsAt)%blockSize != 0:
		return badHeader(fault.FieldInstanceRecords, s.Nodes.Word(grlInstanceRecordsAt), instances.first*blockSize)
	case geometries.blocks() > 0 && s.Nodes.Word(grlGeometryRecordsAt)%blockSize != 0:
		return badHeader(fault.FieldGeometryRecords, s.Nodes.Word(grlGeometryRecordsAt), geometries.first*blockSize)
	case !instances.liesIn(first, end):
		return instances.misplaced(fault.FieldInstanceRecords, first, end)
	case !geometries.liesIn(max(first, instances.end), end):
		return geometries.misplaced(fault.FieldGeometryRecords, max(first, instances.end), end)
	}
	return noFault()
}

// recordsEnd returns the block after the records, or after the tree if they are misplaced.
func recordsEnd(s *kernel.Structure) uint32 {
	if checkRecordRegions(s).Code != 0 {
		return treeEnd(s)
	}
	return max(treeEnd(s), storedInstanceRecords(s).end, storedGeometryRecords(s).end)
}

// checkRecordCounts compares the number of records with the number of inputs.
func checkRecordCounts(s *kernel.Structure) kernel.Fault {
	instances := s.Header.Words[instanceRecordsWord]
	geometries := s.Header.Words[geometryRecordsWord]
	switch {
	case !s.HasInputs || geometries == kernel.None:
	case s.InputLevel != kernel.TopLevel && geometries != s.Geometries:
		return badHeader(fault.FieldGeometryRecords, geometries, s.Geometries)
	case s.InputLevel == kernel.TopLevel && s.Geometry(s.FirstGeometry).Usable && instances != s.Geometry(s.FirstGeometry).Primitives:
		return badHeader(fault.FieldInstanceRecords, instances, s.Geometry(s.FirstGeometry).Primitives)
	}
	return noFault()
}

func geometryRecord(s *kernel.Structure, index uint32) kernel.Offset {
	return kernel.Advance(kernel.Offset(s.Nodes.Word(grlGeometryRecordsAt)), index, geometryRecordSize)
}

// checkAgainstGeometryRecord lets the records stand in for inputs that are not known.
func checkAgainstGeometryRecord(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	geometries := s.Header.Words[geometryRecordsWord]
	if geometries == kernel.None {
		return
	}
	if out.Geometry >= geometries {
		out.Fault = leafFault(fault.UnknownGeometry, link.At, 0, out.Geometry, geometries, out)
		return
	}
	at := geometryRecord(s, out.Geometry)
	primitives := s.Nodes.Word(at)
	recorded := recordedType(s.Nodes.Word(at+4) & 0xffff)
	opaque := s.Nodes.Word(at+4) >> 16 & 1
	held := recordedType(kernel.Bit(link.Tag != tagQuad))
	last := out.First.Index
	if out.Count == 2 {
		last = max(last, out.Second.Index)
	}
	switch {
	case held != recorded:
		out.Fault = leafFault(fault.WrongLeafKind, link.At, 0, uint32(held), uint32(recorded), out)
	case last >= primitives:
		out.Fault = leafFault(fault.UnknownPrimitive, link.At, 0, last, primitives, out)
	case out.Opaque != opaque:
		out.Fault = leafFault(fault.LeafDiffers, link.At, fault.FieldOpaque, out.Opaque, opaque, out)
	}
}

func recordedType(stored uint32) bvh.GeometryType {
	switch stored {
	case recordOfTriangles:
		return bvh.Triangles
	case recordOfBoxes:
		return bvh.AABBs
	}
	return bvh.Null
}

func auditGeometryRecord(s *kernel.Structure, index uint32) kernel.Fault {
	g := s.Geometry(s.FirstGeometry + index)
	at := geometryRecord(s, index)
	primitives := s.Nodes.Word(at)
	stored := s.Nodes.Word(at+4) & 0xffff
	opaque := s.Nodes.Word(at+4) >> 16 & 1
	f := noFault()
	switch {
	case g.Type == bvh.Null || !g.Usable:
	case recordedType(stored) != g.Type:
		f = kernel.FaultAt(fault.RecordDiffers, at, fault.FieldGeometryType, stored, kernel.Bit(g.Type == bvh.AABBs))
	case primitives != g.Primitives:
		f = kernel.FaultAt(fault.RecordDiffers, at, fault.FieldPrimitiveCount, primitives, g.Primitives)
	case g.Opaque != kernel.None && opaque != g.Opaque:
		f = kernel.FaultAt(fault.RecordDiffers, at, fault.FieldOpaque, opaque, g.Opaque)
	}
	f.Geometry = index
	return f
}

// auditInstanceRecord compares an instance leaf with the record that it names.
func auditInstanceRecord(s *kernel.Structure, i uint32, out *kernel.Audit) {
	leaf := offsetOf(instanceRegion(s).first + i*instanceBlocks)
	out.Used = leafLink(blockOf(leaf), tagInstance)
	index := s.Nodes.Word(leaf + instanceIndexAt)
	records := s.Header.Words[instanceRecordsWord]
	if records == kernel.None || index >= records {
		return // the walk reports the index
	}
	at := kernel.Advance(kernel.Offset(s.Nodes.Word(grlInstanceRecordsAt)), index, instanceRecordSize)
	for word := range uint32(instanceRecordSize / 4) {
		found := s.Nodes.Word(at + kernel.Offset(4*word))
		expected := recordWordOf(s, leaf, word, found)
		// A record that agrees with the input is right, and the walk reports the leaf.
		if found != expected && !isInputWord(s, index, word, found) {
			if !s.HasInputs {
				at = leaf // either may be wrong, and this is the one that rays meet
			}
			out.Fault = recordDiffers(at, word, found, expected)
			out.Fault.Geometry = 0
			out.Fault.Primitive = index
			return
		}
	}
}

// Words of a Vulkan instance record, after the twelve of its transform.
const (
	customIndexWord = 12 + iota // and the mask
	hitGroupWord                // and the flags
	targetLowWord
	targetHighWord
)

// recordWordOf returns a word of the record that a leaf was made from. The bits
// that the leaf does not keep are taken from the stored word.
func recordWordOf(s *kernel.Structure, leaf kernel.Offset, word, stored uint32) uint32 {
	head := s.Nodes.Quad(leaf)
	switch {
	case word == customIndexWord && head[0]>>24|head[2]|head[3]&addressHighBits == 0:
		return s.Nodes.Word(leaf+customIndexAt) | stored&0xff000000 // a placeholder has no mask
	case word == customIndexWord:
		return s.Nodes.Word(leaf+customIndexAt) | head[0]&0xff000000
	case word == hitGroupWord:
		return head[1]&0xffffff | head[3]<<8&0x0f000000 | stored&0xf0000000
	case word == targetLowWord:
		return s.Nodes.Word(leaf + targetAt)
	case word == targetHighWord:
		return s.Nodes.Word(leaf+targetAt+4)&addressHighBits | stored&0xffff0000
	case word%4 == 3:
		return s.Nodes.Word(leaf + kernel.Offset(forwardTranslationAt+word/4*4))
	}
	return s.Nodes.Word(leaf + kernel.Offset(forwardLinearAt+word%4*12+word/4*4))
}

func isInputWord(s *kernel.Structure, index, word, value uint32) bool {
	if s.InputLevel != kernel.TopLevel {
		return false
	}
	g := s.Geometry(s.FirstGeometry)
	return g.Usable && index < g.Primitives && g.Data.Span.Word(g.Data.At(index)+kernel.Offset(4*word)) == value
}

// recordDiffers names the field in which a word of an instance record differs.
func recordDiffers(at kernel.Offset, word, found, expected uint32) kernel.Fault {
	const low = 0xffffff
	field := fault.FieldTarget
	switch {
	case word < customIndexWord:
		field = fault.FieldTransform
	case word >= targetLowWord:
	case found&low != expected&low:
		field = fault.FieldCustomIndex
		if word == hitGroupWord {
			field = fault.FieldHitGroup
		}
		found &= low
		expected &= low
	default:
		field = fault.FieldMask
		if word == hitGroupWord {
			field = fault.FieldFlags
		}
		found >>= 24
		expected >>= 24
	}
	return kernel.FaultAt(fault.RecordDiffers, at, field, found, expected)
}
