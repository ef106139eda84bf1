package xe_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// specimen adds the offsets of each kind of record, in the order of a walk.
type specimen struct {
	*checktest.Specimen
	nodes, quads, procedurals, instances []int
}

func load(t testing.TB, from checktest.Source) *specimen {
	t.Helper()
	s := &specimen{Specimen: from.Load(t)}
	p, err := tree.Open(&bvh.Scene{Structures: []bvh.Structure{*s.Structure}})
	require.NoError(t, err)
	s.index(&p.Structures[0])
	return s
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

func (s *specimen) flip(at int, bits uint32) { s.Set(at, s.Word(at)^bits) }

// start returns the offset of the block that a header's field names.
func (s *specimen) start(field int) int { return 64 * int(s.Word(field)) }

// fatLeaf returns a node whose children are all leaves.
func (s *specimen) fatLeaf() int {
	return first(s.nodes, func(at int) bool { return s.Bytes()[at+16] != 0 })
}

// liveInstance returns an instance leaf that is no placeholder.
func (s *specimen) liveInstance() int {
	return first(s.instances, func(at int) bool { return s.Bytes()[at+3] != 0 })
}

// pair returns a leaf of two triangles.
func (s *specimen) pair() int {
	return first(s.quads, func(at int) bool { return s.Word(at+12)&0xffff != 0 })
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
	s.Bytes()[node+28+slot], s.Bytes()[node+34+slot] = 0x80, 0
}

func (s *specimen) check(t testing.TB) *check.Report {
	t.Helper()
	return checktest.Check(t, s.Scene, check.Options{})
}

var (
	rtasMixed    = checktest.Source{Folder: "xe-rtas-mixed", Structure: "gaps"}
	rtasNested   = checktest.Source{Folder: "xe-rtas-nested", Structure: "world"}
	rtasXe3      = checktest.Source{Folder: "xe-rtas-v2", Structure: "world"}
	grlTables    = checktest.Source{Folder: "xe-grl-tables", Structure: "in-one-group"}
	grlQuadTable = checktest.Source{Folder: "xe-grl-quad-table", Structure: "per-quad-small"}
	grlInstances = checktest.Source{Folder: "xe-grl-instances", Structure: "world"}
	grlTriangles = checktest.Source{Folder: "xe-grl-instances", Structure: "ring"}
	grlBoxes     = checktest.Source{Folder: "xe-grl-instances", Structure: "blobs"}
	anvInstances = checktest.Source{Folder: "xe-anv-instances", Structure: "world"}
	anvTriangles = checktest.Source{Folder: "xe-anv-instances", Structure: "ring"}
	anvBoxes     = checktest.Source{Folder: "xe-anv-instances", Structure: "cells"}
)

// change is an edit to a sound structure, and every code that it must bring. With none, it is a valid twin.
type change struct {
	name string
	from checktest.Source
	edit func(s *specimen)
	want []fault.Code
}

func only(codes ...fault.Code) []fault.Code { return codes }

func (c change) run(t *testing.T) {
	t.Helper()
	t.Run(c.name, func(t *testing.T) {
		s := load(t, c.from)
		c.edit(s)
		report := s.check(t)
		require.ElementsMatch(t, c.want, checktest.DistinctCodes(report), checktest.Text(report))
	})
}
