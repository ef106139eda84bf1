package xe_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
)

const nan = 0x7fc00000

func changes(list ...change) func(*testing.T) {
	return func(t *testing.T) {
		for _, c := range list {
			c.run(t)
		}
	}
}

// overrunGeometries returns the geometries that are reported among many, of which some overrun their vertices.
func overrunGeometries(t *testing.T, count int, bad ...int) []int {
	t.Helper()
	s := load(t, grlTriangles)
	s.Nodes = bvh.Buffer{}
	s.Geometries[0].Indices.Count = 3
	s.Geometries = slices.Repeat(s.Geometries, count)
	for _, i := range bad {
		s.Geometries[i].Vertices.Count++
	}
	s.Scene.Structures = []bvh.Structure{*s.Structure}
	var reported []int
	for _, f := range s.check(t).Findings {
		reported = append(reported, int(*f.Geometry))
	}
	return reported
}

// originalFaults is what GRL's own debug kernels, in bvh_debug.cl, get wrong.
var originalFaults = map[string]func(*testing.T){
	"a geometry index equal to the count passes": changes(
		change{"with inputs", grlTriangles, func(s *specimen) { s.Add(s.quads[0]+4, 1) }, only(fault.UnknownGeometry, fault.Lost)},
		change{"without", grlTriangles, func(s *specimen) { s.ForgetInputs(); s.Add(s.quads[0]+4, 1) }, only(fault.UnknownGeometry)},
	),
	"descriptors past the first round of threads are skipped": func(t *testing.T) {
		assert.Equal(t, []int{9999}, overrunGeometries(t, 10000, 9999))
	},
	"later rounds would look at the first round's descriptors": func(t *testing.T) {
		assert.Equal(t, []int{1, 258, 1027}, overrunGeometries(t, 1100, 1, 258, 1027))
	},
	"quads may be checked twice": func(t *testing.T) {
		s := load(t, grlTables)
		for _, at := range s.quads {
			s.flip(at+4, 1<<30)
		}
		assert.Equal(t, map[fault.Code]int64{fault.LeafDiffers: int64(len(s.quads))}, s.check(t).Totals)
	},
	"instances past the caller's group count are skipped": func(t *testing.T) {
		s := load(t, grlInstances)
		live := slices.DeleteFunc(s.instances, func(at int) bool { return s.Bytes()[at+3] == 0 })
		for _, at := range live {
			s.Add(at+8, -64)
		}
		assert.Equal(t, map[fault.Code]int64{fault.MisaimedLink: int64(len(live))}, s.check(t).Totals)
	},
	"undefined index formats pass": func(t *testing.T) {
		s := load(t, grlTriangles)
		s.Geometries[0].Indices.Format = bvh.Uint16 - 1
		_, err := checktest.Try(t, s.Scene, check.Options{})
		assert.ErrorContains(t, err, "indices")
	},
	"addresses are not held to bit 47, alignment or size": changes(
		change{"bit 47", grlInstances, func(s *specimen) { s.flip(s.liveInstance()+12, 1<<15) }, only(fault.DanglingLink)},
		change{"alignment", grlInstances, func(s *specimen) { s.Add(s.liveInstance()+8, 16) }, only(fault.MisaimedLink)},
		change{"size", grlTriangles, func(s *specimen) { s.Geometries[0].Indices.Count += 3 }, only(fault.BufferOverrun)},
	),
	"boxes' descriptors, transforms, strides and indices are not examined": changes(
		change{"boxes", grlBoxes, func(s *specimen) { s.Geometries[0].Boxes.Count++ }, only(fault.BufferOverrun)},
		change{"transform", grlTriangles, func(s *specimen) {
			s.Geometries[0].Transform = &[12]float32{0: 1, 5: 1}
		}, only(fault.SingularTransform, fault.VertexDiffers)},
		change{"stride", grlTriangles, func(s *specimen) { s.Geometries[0].Vertices.Stride = 10 }, only(fault.BadStride)},
		change{"index", grlTriangles, func(s *specimen) { s.Geometries[0].Indices.Buffer.Bytes()[0] = 0xff }, only(fault.IndexOutOfRange)},
	),
	"a quad may name a geometry of boxes": changes(
		change{"", grlTriangles, func(s *specimen) {
			s.ForgetInputs()
			s.flip(int(s.Word(geometryRecords))+4, 1)
		}, only(fault.WrongLeafKind)},
	),
	"leaves are not compared with their inputs": changes(
		change{"vertex", grlTriangles, func(s *specimen) { s.flip(s.quads[0]+16, 1) }, only(fault.VertexDiffers)},
		change{"selector", grlTriangles, func(s *specimen) { s.flip(s.pair()+12, 1<<16) }, only(fault.VertexDiffers)},
		change{"flags", grlTriangles, func(s *specimen) { s.flip(s.quads[0]+4, 1<<30) }, only(fault.LeafDiffers)},
		change{"mask", grlTriangles, func(s *specimen) { s.flip(s.quads[0], 1<<24) }, only(fault.LeafDiffers)},
	),
	"lost, repeated and unreachable primitives pass": changes(
		change{"lost", grlTriangles, func(s *specimen) { s.dropSlot(s.fatLeaf(), 1) }, only(fault.Lost)},
		change{"repeated", grlBoxes, func(s *specimen) {
			s.Set(s.procedurals[0]+12, s.Word(s.procedurals[0]+16))
			s.Bytes()[s.fatLeaf()+18], s.Bytes()[s.fatLeaf()+19] = 0, 0
		}, only(fault.Repeated, fault.Lost, fault.OutsideBox)},
		change{"unreachable", grlTriangles, func(s *specimen) { s.ForgetInputs(); s.dropSlot(s.fatLeaf(), 1) }, only(fault.Unreachable)},
		change{"unreachable instance", grlInstances, func(s *specimen) {
			s.ForgetInputs()
			s.Set(backPointersEnd, s.Word(backPointers))
			s.dropSlot(s.fatLeaf(), 1)
		}, only(fault.Unreachable)},
	),
	"boxes, instance transforms and procedural indices are not checked": changes(
		change{"box", grlTriangles, func(s *specimen) { s.Bytes()[grlRoot+46] -= 2 }, only(fault.OutsideBox)},
		change{"transform", grlInstances, func(s *specimen) { s.Set(s.liveInstance()+16, nan) }, only(fault.BadInverse)},
		change{"index", grlBoxes, func(s *specimen) { s.Set(s.procedurals[0]+12, 10) }, only(fault.UnknownPrimitive, fault.Lost)},
	),
	"without back pointers, shared and orphaned nodes pass": changes(
		change{"shared", grlTriangles, func(s *specimen) { s.Bytes()[grlRoot+22] = 0 }, only(fault.Shared)},
		change{"orphaned", grlTriangles, func(s *specimen) { s.ForgetInputs(); s.dropSlot(grlRoot, 0) }, only(fault.Unreachable)},
	),
	"the header is trusted": changes(
		change{"an end below the start", grlTriangles, func(s *specimen) { s.Set(nodesEnd, 2) }, only(fault.BadHeader)},
		change{"nodes past the buffer", grlTriangles, func(s *specimen) { s.Set(nodesEnd, 1<<26) }, only(fault.BadHeader)},
		change{"quads past the buffer", grlTriangles, func(s *specimen) { s.Set(quadsEnd, 1<<26+10) }, only(fault.BadHeader)},
		change{"a table past the buffer", grlTables, func(s *specimen) { s.Set(innerTable, 1<<26+88) }, only(fault.RefitRegion)},
	),
	"the first error wins a race, and hides the rest": changes(
		change{"", grlTables, func(s *specimen) {
			s.Add(s.backPointer(grlRoot), 1)
			s.Add(s.start(innerTable)+4, 1)
			s.flip(s.quads[0]+16, 1)
			s.Add(structureEnd, 1)
		}, only(fault.RefitCounter, fault.RefitEntryDiffers, fault.VertexDiffers, fault.BadHeader)},
	),
	"the position is a block, a geometry or a table's index": func(t *testing.T) {
		s := load(t, grlTables)
		entry := s.start(innerTable) + 8
		s.Add(entry+4, 1)
		s.Bytes()[s.fatLeaf()+21] = 0
		s.Geometries[0].Vertices.Count++
		findings := s.check(t).Findings
		require.Len(t, findings, 3)
		assert.EqualValues(t, s.fatLeaf(), *findings[0].Offset)
		assert.EqualValues(t, entry, *findings[1].Offset)
		assert.Nil(t, findings[2].Offset)
		assert.NotNil(t, findings[2].Geometry)
	},
	"an error kills the context": func(t *testing.T) {
		s := load(t, grlTables)
		s.flip(grlRoot+12, 1<<30)
		assert.False(t, s.check(t).Valid)
		s.flip(grlRoot+12, 1<<30)
		assert.Empty(t, s.check(t).Findings)
	},
}

func TestWeDoNotShareTheOriginalsFaults(t *testing.T) {
	assert.Len(t, originalFaults, 17)
	for name, test := range originalFaults {
		t.Run(name, test)
	}
}
