package xe_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// specimen is one structure of a sound capture, in memory that a test may damage.
type specimen struct {
	*bvh.Structure
	scene *bvh.Scene
	// The offsets of its records, in the order of a walk.
	nodes, quads, procedurals, instances []int
}

func (from source) load(t testing.TB) *specimen {
	t.Helper()
	return loadFrom(t, corpus.Testdata(t, "layouts", from.folder), from.structure)
}

func loadFrom(t testing.TB, dir, structure string) *specimen {
	t.Helper()
	scene := checktest.Open(t, corpus.InMemory(t, dir))
	p, err := tree.Open(scene)
	require.NoError(t, err)
	for i := range scene.Structures {
		if scene.Structures[i].Name == structure {
			s := &specimen{Structure: &scene.Structures[i], scene: scene}
			s.index(&p.Structures[i])
			return s
		}
	}
	require.FailNow(t, "no such structure", structure)
	return nil
}

func (s *specimen) index(row *kernel.Structure) {
	var w tree.Walker
	w.Walk(row, func(step *tree.Step) bool {
		list := &s.nodes
		if step.Link.Kind == kernel.ListLink {
			item, _ := w.Item(row, step.Link)
			list = map[kernel.Form]*[]int{
				kernel.TriangleCopy: &s.quads, kernel.BoxReference: &s.procedurals, kernel.InstanceCopy: &s.instances,
			}[item.Form]
		}
		*list = append(*list, int(step.Link.At))
		return true
	})
}

func (s *specimen) bytes() []byte            { return s.Nodes.Bytes() }
func (s *specimen) word(at int) uint32       { return binary.LittleEndian.Uint32(s.bytes()[at:]) }
func (s *specimen) set(at int, v uint32)     { binary.LittleEndian.PutUint32(s.bytes()[at:], v) }
func (s *specimen) add(at, n int)            { s.set(at, s.word(at)+uint32(n)) }
func (s *specimen) flip(at int, bits uint32) { s.set(at, s.word(at)^bits) }

// start returns the offset of the block that a header's field names.
func (s *specimen) start(field int) int { return 64 * int(s.word(field)) }

// fatLeaf returns a node whose children are all leaves.
func (s *specimen) fatLeaf() int {
	return first(s.nodes, func(at int) bool { return s.bytes()[at+16] != 0 })
}

// liveInstance returns an instance leaf that is no placeholder.
func (s *specimen) liveInstance() int {
	return first(s.instances, func(at int) bool { return s.bytes()[at+3] != 0 })
}

// pair returns a leaf of two triangles.
func (s *specimen) pair() int {
	return first(s.quads, func(at int) bool { return s.word(at+12)&0xffff != 0 })
}

func first(offsets []int, fits func(int) bool) int {
	for _, at := range offsets {
		if fits(at) {
			return at
		}
	}
	panic("the capture has no such record")
}

// dropSlot marks a node's slot as unused.
func (s *specimen) dropSlot(node, slot int) {
	s.bytes()[node+28+slot], s.bytes()[node+34+slot] = 0x80, 0
}

func (s *specimen) forgetInputs() {
	for i := range s.scene.Structures {
		s.scene.Structures[i].Geometries = nil
	}
}

func (s *specimen) check(t testing.TB) *check.Report {
	t.Helper()
	return checktest.Check(t, s.scene, check.Options{})
}

func codesOf(report *check.Report) []fault.Code {
	var codes []fault.Code
	for _, code := range fault.Codes() {
		if report.Totals[code] > 0 {
			codes = append(codes, code)
		}
	}
	return codes
}

// source names a structure under testdata.
type source struct{ folder, structure string }

var (
	rtasMixed    = source{"xe-rtas-mixed", "gaps"}
	rtasNested   = source{"xe-rtas-nested", "world"}
	rtasXe3      = source{"xe-rtas-v2", "world"}
	grlTables    = source{"xe-grl-tables", "in-one-group"}
	grlQuadTable = source{"xe-grl-quad-table", "per-quad-small"}
	grlInstances = source{"xe-grl-instances", "world"}
	grlTriangles = source{"xe-grl-instances", "ring"}
	grlBoxes     = source{"xe-grl-instances", "blobs"}
	anvInstances = source{"xe-anv-instances", "world"}
	anvTriangles = source{"xe-anv-instances", "ring"}
	anvBoxes     = source{"xe-anv-instances", "cells"}
)

// change is an edit to a sound structure, and every code that it must bring. With none, it is a valid twin.
type change struct {
	name string
	source
	edit func(s *specimen)
	want []fault.Code
}

func only(codes ...fault.Code) []fault.Code { return codes }

func (c change) run(t *testing.T) {
	t.Helper()
	t.Run(c.name, func(t *testing.T) {
		s := c.load(t)
		c.edit(s)
		report := s.check(t)
		require.ElementsMatch(t, c.want, codesOf(report), checktest.Text(report))
	})
}
