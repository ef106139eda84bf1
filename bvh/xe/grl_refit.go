//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// A back pointer is a word for each node: a counter for refits in bits 0-2, the
// node's number of children in bits 3-5, and its parent's index above them.
const (
	backPointerSize = 4
	countBits       = 7
	childrenShift   = 3
	parentShift     = 6
	noParent        = 0x3ffffff
)

// The tables list each node once: those above leaves in one, the rest in the other.
const (
	fatLeafEntrySize = 12 // the back pointer, the node, its first quad
	innerEntrySize   = 8  // the node << 3 | its number of children, its first child
)

// hasRefitData tells whether the header's fields about refits mean anything.
func hasRefitData(s *kernel.Structure) bool {
	return s.Nodes.Word(grlBackPointersAt+4) > s.Nodes.Word(grlBackPointersAt)
}

func hasBackPointers(s *kernel.Structure) bool { return s.Header.Words[backPointersWord] != 0 }

func storedBackPointers(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlBackPointersAt), storedNodes(s).blocks(), backPointerSize)
}

func hasTables(s *kernel.Structure) bool { return s.Header.Listings != 0 }

func storedLeafTable(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlFatLeafTableAt), s.Nodes.Word(grlFatLeafCountAt)+storedQuadEntries(s), fatLeafEntrySize)
}

func storedInnerTable(s *kernel.Structure) region {
	return arrayAt(s.Nodes.Word(grlInnerTableAt), s.Nodes.Word(grlInnerCountAt), innerEntrySize)
}

// checkRefitRegions tests where the back pointers lie.
func checkRefitRegions(s *kernel.Structure) kernel.Fault {
	pointers := storedBackPointers(s)
	if !pointers.liesIn(recordsEnd(s), min(s.Nodes.Word(grlBackPointersAt+4), blockOf(s.Nodes.Size))) {
		return noRoom(fault.FieldBackPointer, pointers, storedNodes(s).blocks())
	}
	return noFault()
}

// checkTables tests the tables' lengths and places, once the back pointers are known to be in theirs.
func checkTables(s *kernel.Structure) kernel.Fault {
	nodes := storedNodes(s).blocks()
	fatLeaves := s.Nodes.Word(grlFatLeafCountAt)
	inner := s.Nodes.Word(grlInnerCountAt)
	quadEntries := storedQuadEntries(s)
	switch {
	case inner > nodes:
		return wrongLength(fault.FieldInnerTable, inner, nodes-min(fatLeaves, nodes))
	case quadEntries == 0 && fatLeaves|inner != 0 && fatLeaves != nodes-inner:
		return wrongLength(fault.FieldLeafTable, fatLeaves, nodes-inner)
	case quadEntries != 0 && fatLeaves != 0:
		return wrongLength(fault.FieldLeafTable, fatLeaves, 0)
	case quadEntries != 0 && quadEntries != neededQuadEntries(s):
		return wrongLength(fault.FieldQuadTable, quadEntries, neededQuadEntries(s))
	}

	first := storedBackPointers(s).end
	end := blockOf(s.Nodes.Size)
	leafTable := storedLeafTable(s)
	innerTable := storedInnerTable(s)
	copies := storedCopies(s)
	switch {
	case !leafTable.liesIn(first, end):
		return noRoom(fault.FieldLeafTable, leafTable, fatLeaves+quadEntries)
	case !innerTable.liesIn(first, end) || innerTable.overlaps(leafTable):
		return noRoom(fault.FieldInnerTable, innerTable, inner)
	case !copies.liesIn(first, end) || copies.overlaps(leafTable) || copies.overlaps(innerTable):
		return noRoom(fault.FieldQuadTable, copies, storedQuadCopies(s))
	}
	return noFault()
}

func wrongLength(table fault.Field, found, expected uint32) kernel.Fault {
	return kernel.FaultAt(fault.RefitTableCount, 0, table, found, expected)
}

func noRoom(name fault.Field, r region, count uint32) kernel.Fault {
	f := kernel.FaultAt(fault.RefitRegion, 0, name, r.first, 0)
	f.Count = count
	return f
}

func backPointer(s *kernel.Structure, node uint32) uint32 {
	return s.Nodes.Word(kernel.Advance(offsetOf(s.Header.Words[backPointersWord]), node, backPointerSize))
}

// checkParent compares a node's back pointer with the parent that the walk came from.
func checkParent(s *kernel.Structure, at kernel.Offset, node, parent uint32) kernel.Fault {
	if found := backPointer(s, node) >> parentShift; found != parent {
		return kernel.FaultAt(fault.ParentLink, at, fault.FieldParent, found, parent)
	}
	return noFault()
}

// outline is what refit data repeats of a node.
type outline struct {
	nodeType, children uint32
	firstChild         uint32 // block
}

func outlineOf(s *kernel.Structure, node uint32) outline {
	at := offsetOf(grlRoot + node)
	return outline{
		nodeType:   s.Nodes.Word(at+16) & 0xff,
		children:   usedSlots(s.Nodes.Word(at+28), s.Nodes.Word(at+32), s.Nodes.Word(at+36)),
		firstChild: grlRoot + node + s.Nodes.Word(at+12),
	}
}

// nodeFault returns a fault that names a node by its index.
func nodeFault(code fault.Code, at kernel.Offset, field fault.Field, node, found, expected uint32) kernel.Fault {
	f := kernel.FaultAt(code, at, field, found, expected)
	f.Count = node
	return f
}

func auditNode(s *kernel.Structure, node uint32, out *kernel.Audit) {
	out.Used = nodeLink(grlRoot + node)
	if !hasBackPointers(s) {
		return
	}
	at := out.Used.At
	pointer := backPointer(s, node)
	actual := outlineOf(s, node)
	children := actual.children
	// The per-quad table lists a fat leaf by its quads.
	if hasTables(s) && (actual.nodeType == typeMixed || s.Header.Words[quadEntriesWord] == 0) {
		out.Listed = out.Used.Key
	}
	switch {
	case pointer&countBits != 0:
		out.Fault = kernel.FaultAt(fault.RefitCounter, at, fault.FieldRefitCounter, pointer&countBits, 0)
	case pointer>>childrenShift&countBits != children:
		out.Fault = nodeFault(fault.RefitChildCount, at, fault.FieldBackPointer, node, pointer>>childrenShift&countBits, children)
	case node == 0:
		out.Fault = checkParent(s, at, node, noParent)
	}
}

// tableEntry returns the offset of an entry in the table whose position the header has at an offset.
func tableEntry(s *kernel.Structure, table kernel.Offset, i, size uint32) kernel.Offset {
	return kernel.Advance(offsetOf(s.Nodes.Word(table)), i, size)
}

func entryDiffers(at kernel.Offset, field fault.Field, found, expected uint32) kernel.Fault {
	return kernel.FaultAt(fault.RefitEntryDiffers, at, field, found, expected)
}

func auditFatLeafEntry(s *kernel.Structure, i uint32, out *kernel.Audit) {
	at := tableEntry(s, grlFatLeafTableAt, i, fatLeafEntrySize)
	entry := s.Nodes.Vec(at)
	out.Fault = checkFatLeaf(s, at, fault.FieldLeafTable, entry[0], entry[1], entry[2])
	out.Lists = grlRoot + entry[1]
}

// checkFatLeaf compares what an entry says of a node above leaves with that node.
func checkFatLeaf(s *kernel.Structure, at kernel.Offset, table fault.Field, pointer, node, firstQuad uint32) kernel.Fault {
	if node >= nodeCount(s) {
		return kernel.FaultAt(fault.RefitNodeOutOfRange, at, table, node, nodeCount(s))
	}
	actual := outlineOf(s, node)
	children := pointer >> childrenShift & countBits
	expected := backPointer(s, node)
	switch {
	case actual.nodeType == typeMixed:
		return nodeFault(fault.RefitWrongNode, at, table, node, actual.nodeType, 0)
	case children != actual.children:
		return nodeFault(fault.RefitChildCount, at, table, node, children, actual.children)
	case pointer>>parentShift != expected>>parentShift || pointer&countBits != 0:
		return entryDiffers(at, fault.FieldBackPointer, pointer, expected)
	case actual.nodeType == typeQuad && children != 0 && firstQuad != actual.firstChild-s.Nodes.Word(grlQuadsAt):
		return entryDiffers(at, fault.FieldFirstChild, firstQuad, actual.firstChild-s.Nodes.Word(grlQuadsAt))
	}
	return noFault()
}

func auditInnerEntry(s *kernel.Structure, i uint32, out *kernel.Audit) {
	at := tableEntry(s, grlInnerTableAt, i, innerEntrySize)
	node := s.Nodes.Word(at) >> 3
	children := s.Nodes.Word(at) & countBits
	firstChild := s.Nodes.Word(at + 4)
	if node >= nodeCount(s) {
		out.Fault = kernel.FaultAt(fault.RefitNodeOutOfRange, at, fault.FieldInnerTable, node, nodeCount(s))
		return
	}
	out.Lists = grlRoot + node
	actual := outlineOf(s, node)
	switch {
	case actual.nodeType != typeMixed:
		out.Fault = nodeFault(fault.RefitWrongNode, at, fault.FieldInnerTable, node, actual.nodeType, 0)
	case children != actual.children:
		out.Fault = nodeFault(fault.RefitChildCount, at, fault.FieldInnerTable, node, children, actual.children)
	case firstChild != actual.firstChild-grlRoot:
		out.Fault = entryDiffers(at, fault.FieldFirstChild, firstChild, actual.firstChild-grlRoot)
	}
}
