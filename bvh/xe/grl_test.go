package xe_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// Offsets in GRL's header, and its root.
const (
	nodesEnd, quadsStart, quadsEnd, instancesStart, instancesEnd = 12, 16, 20, 32, 36
	backPointers, backPointersEnd, structureEnd                  = 40, 44, 52
	fatLeafCount, innerCount, fatLeafTable, innerTable           = 64, 68, 72, 76
	leftovers, quadEntries, quadCopies                           = 80, 84, 88
	instanceRecords, geometryRecords, storedError                = 152, 160, 176
	grlRoot                                                      = 192
)

func (s *specimen) backPointer(node int) int { return s.start(backPointers) + (node-grlRoot)/64*4 }

// recordOf returns the offset of the record that an instance leaf names.
func (s *specimen) recordOf(leaf int) int { return int(s.Word(instanceRecords) + 64*s.Word(leaf+76)) }

// grlCodes has a case for each of GRL's error codes. The first code that it wants is the one that stands for it.
var grlCodes = map[uint32]change{
	0x1: {"", grlTriangles, func(s *specimen) { s.Add(nodesEnd, -1) }, only(fault.ChildOutOfRange)},
	0x2: {"", grlTriangles, func(s *specimen) { s.Add(quadsEnd, -1) }, only(fault.ChildOutOfRange)},
	0x4: {"", grlTriangles, func(s *specimen) { s.Bytes()[s.fatLeaf()+16] = 2 }, only(fault.BadField)},
	0x8: {"", grlTriangles, func(s *specimen) { s.Bytes()[grlRoot+22] |= 4 << 2 }, only(fault.BadField)},
	0x10: {"", grlInstances, func(s *specimen) {
		leaf := s.liveInstance()
		s.ForgetInputs()
		s.Add(leaf+64, 256)
		s.Add(s.recordOf(leaf)+56, 256)
	}, only(fault.InconsistentLink)},
	0x20:  {"", grlInstances, func(s *specimen) { s.Add(s.liveInstance()+8, 5*64) }, only(fault.MisaimedLink)},
	0x40:  {"", grlInstances, func(s *specimen) { s.Add(s.fatLeaf()+12, 1) }, only(fault.ChildMisaligned)},
	0x80:  {"", grlTriangles, func(s *specimen) { s.Set(grlRoot+12, 0) }, only(fault.Cycle)},
	0x100: {"", grlTriangles, func(s *specimen) { s.Geometries[0].Vertices.Count++ }, only(fault.BufferOverrun)},
	0x200: {"", grlTriangles, func(s *specimen) { s.ForgetInputs(); s.Set(s.quads[0]+8, 30) }, only(fault.UnknownPrimitive)},
	0x400: {"", grlTables, func(s *specimen) { s.Add(s.backPointer(s.fatLeaf()), 1) }, only(fault.RefitCounter)},
	0x500: {"", grlTables, func(s *specimen) { s.Add(s.backPointer(s.fatLeaf()), -8) }, only(fault.RefitChildCount)},
	0x600: {"", grlTables, func(s *specimen) { s.Add(s.backPointer(s.nodes[1]), 2<<6) }, only(fault.ParentLink)},
	0x700: {"", grlTables, func(s *specimen) { s.Add(s.backPointer(grlRoot), 1<<6) }, only(fault.ParentLink)},
	0x800: {"", grlTables, func(s *specimen) { s.Add(s.backPointer(s.nodes[1]), len(s.nodes)<<6) }, only(fault.ParentLink)},
	0x900: {"", grlTables, func(s *specimen) { s.Add(backPointersEnd, -1) }, only(fault.RefitRegion)},

	0x1000: {"", grlTables, func(s *specimen) { s.Add(fatLeafCount, 1) }, only(fault.RefitTableCount)},
	0x2000: {"", grlTables, func(s *specimen) { s.Set(s.start(fatLeafTable)+4, uint32(len(s.nodes))) }, only(fault.RefitNodeOutOfRange)},
	0x3000: {"", grlTables, func(s *specimen) { s.flip(s.start(fatLeafTable), 1<<6) }, only(fault.RefitEntryDiffers)},
	0x4000: {"", grlTables, func(s *specimen) { s.Add(s.start(fatLeafTable), -8) }, only(fault.RefitChildCount)},
	0x5000: {"", grlTables, func(s *specimen) { s.Set(s.start(fatLeafTable)+4, 0) }, only(fault.RefitWrongNode)},
	0x6000: {"", grlTables, func(s *specimen) { s.Set(innerCount, uint32(len(s.nodes)+1)) }, only(fault.RefitTableCount)},
	0x7000: {"", grlTables, func(s *specimen) { s.Set(s.start(innerTable), uint32(len(s.nodes))<<3) }, only(fault.RefitNodeOutOfRange)},
	0x8000: {"", grlTables, func(s *specimen) { s.Add(s.start(innerTable)+4, 1) }, only(fault.RefitEntryDiffers)},
	0x9000: {"", grlTables, func(s *specimen) { s.Add(s.start(innerTable), -1) }, only(fault.RefitChildCount)},
	0xa000: {"", grlTables, func(s *specimen) { s.Set(s.start(innerTable), uint32(s.fatLeaf()-grlRoot)/64<<3) }, only(fault.RefitWrongNode)},

	0x80000000: {"", grlTriangles, func(s *specimen) { s.Set(0, 256) }, only(fault.BadHeader)},
}

func TestEveryGRLCodeMapsToOneOfOurs(t *testing.T) {
	assert.Len(t, grlCodes, 27)
	for number, c := range grlCodes {
		c.name = fmt.Sprintf("%#x", number)
		assert.Contains(t, c.want[0].Info().GRL, number, c.name)
		c.run(t)
	}
	for _, code := range fault.Codes() {
		for _, number := range code.Info().GRL {
			assert.Contains(t, grlCodes, number, code)
		}
	}
}

func TestGRLHeader(t *testing.T) {
	bad := only(fault.BadHeader)
	for _, c := range []change{
		{"leaves among the nodes", grlTriangles, func(s *specimen) { s.Add(quadsStart, -1) }, bad},
		{"half an instance", grlInstances, func(s *specimen) { s.Add(instancesEnd, -1) }, bad},
		{"size past the buffer", grlTriangles, func(s *specimen) { s.Add(structureEnd, 1) }, bad},
		{"size short of the records", grlTriangles, func(s *specimen) { s.Add(structureEnd, -1) }, bad},
		{"size short of the tables", grlTables, func(s *specimen) { s.Add(structureEnd, -1) }, bad},
		{"records among the leaves", grlTriangles, func(s *specimen) { s.Add(geometryRecords, -64) }, bad},
		{"records off their block", grlTriangles, func(s *specimen) { s.Add(geometryRecords, 1) }, bad},
		{"records past the buffer", grlInstances, func(s *specimen) { s.Set(instanceRecords+4, 1<<31) }, bad},
		{"a record too many", grlTriangles, func(s *specimen) { s.Add(geometryRecords+4, 1) }, bad},
		{"an empty region anywhere", grlTriangles, func(s *specimen) { s.Set(instancesStart, 1<<31); s.Set(instancesEnd, 1<<31) }, nil},
		{"garbage counts without refit data", grlTriangles, func(s *specimen) { s.Set(fatLeafCount, 99); s.Set(quadCopies, 99) }, nil},
		{"a stored error", grlTriangles, func(s *specimen) { s.Set(storedError, 0x80); s.Set(storedError+12, fault.Marker) }, only(fault.StoredError)},
		{"garbage where an error would be", grlTriangles, func(s *specimen) { s.Set(storedError, 0x80) }, nil},
	} {
		c.run(t)
	}
}

func TestGRLRefitTables(t *testing.T) {
	differs := only(fault.RefitEntryDiffers)
	for _, c := range []change{
		{"no tables", grlTables, func(s *specimen) { s.Set(fatLeafCount, 0); s.Set(innerCount, 0) }, nil},
		{"entries in another order", grlTables, func(s *specimen) {
			table := s.Bytes()[s.start(fatLeafTable):]
			copy(table, slices.Concat(table[12:24], table[:12]))
		}, nil},
		{"a fat leaf in another's place", grlTables, func(s *specimen) {
			table := s.Bytes()[s.start(fatLeafTable):]
			copy(table, table[12:24])
		}, only(fault.RefitCoverage)},
		{"an inner node in another's place", grlQuadTable, func(s *specimen) {
			table := s.Bytes()[s.start(innerTable):]
			copy(table, table[8:16])
		}, only(fault.RefitCoverage)},
		{"tables on top of each other", grlTables, func(s *specimen) { s.Add(innerTable, -1) }, only(fault.RefitRegion)},
		{"wrong first quad", grlTables, func(s *specimen) { s.Add(s.start(fatLeafTable)+8, 1) }, differs},

		{"per-quad length", grlQuadTable, func(s *specimen) { s.Add(leftovers, 8) }, only(fault.RefitTableCount)},
		{"per-quad entry unused", grlQuadTable, func(s *specimen) { s.Set(s.start(fatLeafTable)+8, 0xfffffff8) }, only(fault.RefitCoverage)},
		{"per-quad slot", grlQuadTable, func(s *specimen) { s.Add(s.start(fatLeafTable)+8, 1) }, differs},
		{"per-quad place", grlQuadTable, func(s *specimen) { s.Add(s.start(fatLeafTable)+4, 1) }, differs},
		{"garbage in an unused entry", grlQuadTable, func(s *specimen) { s.Set(s.start(fatLeafTable)+12*255, 0xdeadbeef) }, nil},
		{"copy of a leaf", grlQuadTable, func(s *specimen) { s.Add(s.start(quadCopies)+8, 1) }, differs},
		{"first triangle's vertex offset", grlQuadTable, func(s *specimen) { s.Add(s.start(quadCopies)+16, 12) }, differs},
		{"second triangle's vertex offset", grlQuadTable, func(s *specimen) { s.Add(s.start(quadCopies)+28, 12) }, differs},
		{"copies on top of the table", grlQuadTable, func(s *specimen) { s.Set(quadCopies, s.Word(fatLeafTable)) }, only(fault.RefitRegion)},
	} {
		c.run(t)
	}
}

func TestGRLRecords(t *testing.T) {
	differs := only(fault.RecordDiffers)
	alone := func(edit func(*specimen)) func(*specimen) {
		return func(s *specimen) { s.ForgetInputs(); edit(s) }
	}
	geometry := func(s *specimen) int { return int(s.Word(geometryRecords)) }
	changes := []change{
		{"primitive count", grlTriangles, func(s *specimen) { s.Add(geometry(s), 1) }, differs},
		{"type", grlTriangles, func(s *specimen) { s.flip(geometry(s)+4, 1) }, differs},
		{"opacity", grlTriangles, func(s *specimen) { s.flip(geometry(s)+4, 1<<16) }, differs},
		{"a leaf that differs from input and record", grlInstances, func(s *specimen) { s.flip(s.liveInstance()+72, 1) }, only(fault.InstanceDiffers)},
		{"shader index", grlTriangles, func(s *specimen) { s.Add(s.quads[0], 1) }, only(fault.LeafDiffers)},

		{"no inputs", grlInstances, alone(func(*specimen) {}), nil},
		{"no inputs, geometry index", grlTriangles, alone(func(s *specimen) { s.Add(s.quads[0]+4, 1) }), only(fault.UnknownGeometry)},
		{"no inputs, second triangle", grlTriangles, alone(func(s *specimen) { s.flip(s.pair()+12, 1<<15) }), only(fault.UnknownPrimitive)},
		{"no inputs, box index", grlBoxes, alone(func(s *specimen) { s.Set(s.procedurals[0]+12, 10) }), only(fault.UnknownPrimitive)},
		{"no inputs, kind", grlBoxes, alone(func(s *specimen) { s.flip(geometry(s)+4, 1) }), only(fault.WrongLeafKind)},
		{"no inputs, opacity", grlTriangles, alone(func(s *specimen) { s.flip(s.quads[0]+4, 1<<30) }), only(fault.LeafDiffers)},
		{"no inputs, instance index", grlInstances, alone(func(s *specimen) { s.Set(s.liveInstance()+76, s.Word(instanceRecords+4)) }), only(fault.UnknownPrimitive)},
	}
	for at := 0; at < 64; at += 4 {
		edit := func(s *specimen) { s.flip(s.recordOf(s.liveInstance())+at, 1) }
		changes = append(changes,
			change{fmt.Sprint("instance byte ", at), grlInstances, edit, differs},
			change{fmt.Sprint("no inputs, instance byte ", at), grlInstances, alone(edit), differs})
	}
	for _, c := range changes {
		c.run(t)
	}
}

func TestGRLRecordsNameTheirField(t *testing.T) {
	for at, field := range map[int]fault.Field{
		44: fault.FieldTransform, 48: fault.FieldCustomIndex, 51: fault.FieldMask,
		52: fault.FieldHitGroup, 55: fault.FieldFlags, 60: fault.FieldTarget,
	} {
		s := load(t, grlInstances)
		s.Bytes()[s.recordOf(s.liveInstance())+at] ^= 1
		r := s.check(t).Findings[0].Record
		assert.Equal(t, field, fault.Field(r.Detail))
		assert.EqualValues(t, 1, r.Found^r.Expected, field)
	}
}
