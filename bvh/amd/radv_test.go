package amd_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/bvh/amd"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

type specimen = checktest.Specimen

var (
	fails, passes = checktest.Fails, checktest.Passes

	radvBall  = checktest.Source{Folder: "radv-instances", Structure: "ball"}
	radvCells = checktest.Source{Folder: "radv-instances", Structure: "cells"}
	radvWorld = checktest.Source{Folder: "radv-instances", Structure: "world"}
)

func pointerOf(e checktest.Edge) int { return e.Parent + 4*e.Slot }
func boxOf(e checktest.Edge) int     { return e.Parent + 16 + 24*e.Slot }

// radvParentLink returns the place of a record's parent link.
func radvParentLink(s *specimen, record int) int {
	root := s.Inner[0].Child
	return root - 4 - (record-root)/16
}

// resize changes the compacted size, and the serialized size to match.
func resize(s *specimen, size int) {
	s.Add(40, size-int(s.Word(32)))
	s.Set(32, uint32(size))
}

// radvEnd returns where the tree ends: box nodes come last.
func radvEnd(s *specimen) int {
	return slices.MaxFunc(s.Inner, func(a, b checktest.Edge) int { return a.Child - b.Child }).Child + 128
}

func TestRADVHeader(t *testing.T) {
	radvBall.Changes(t,
		fails("root off its block", func(s *specimen) int { s.Add(0, 32); return 0 }, fault.BadHeader),
		fails("root inside the header", func(s *specimen) int { s.Set(0, 64); return 0 }, fault.BadHeader),
		fails("root near 2^32", func(s *specimen) int { s.Set(0, 0xffffffc0); return 0 }, fault.Truncated),
		fails("leaf offset", func(s *specimen) int { s.Add(80, 64); return 0 }, fault.BadHeader),
		fails("sizes that disagree", func(s *specimen) int { s.Add(32, -128); return 0 }, fault.BadHeader),
		fails("instances in a bottom level", func(s *specimen) int { s.Set(88, 1); return 0 }, fault.BadHeader),
		passes("a size that ends with the tree", func(s *specimen) { resize(s, radvEnd(s)) }),
		fails("a size that cuts the tree", func(s *specimen) int { resize(s, radvEnd(s)-1); return checktest.Anywhere }, fault.ChildOutOfRange),
		fails("bounds one ulp short", func(s *specimen) int { s.Nudge(20, -1); return 0 }, fault.OutsideBox),
		passes("loose bounds", func(s *specimen) { s.Nudge(20, 1) }),
		passes("garbage in the padding", func(s *specimen) {
			for _, at := range []int{4, 60, 76, 100} {
				s.Set(at, 0xcdcdcdcd)
			}
		}),
	)
}

func TestRADVLinks(t *testing.T) {
	radvBall.Changes(t,
		fails("root with a parent", func(s *specimen) int { s.Set(radvParentLink(s, s.Inner[0].Child), 5); return s.Inner[0].Child }, fault.ParentLink),
		fails("leaf with another parent", func(s *specimen) int {
			s.Add(radvParentLink(s, s.Leaves[0].Child), 16)
			return s.Leaves[0].Parent
		}, fault.ParentLink),
		fails("cycle", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), 5); return s.Leaves[0].Parent }, fault.Cycle, fault.ParentLink),
		fails("leaf inside the root", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), 8); return s.Leaves[0].Parent }, fault.ChildOutOfRange),
		fails("largest pointer", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), 0xfffffffd); return s.Leaves[0].Parent }, fault.ChildOutOfRange),
		fails("box without a pointer", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), kernel.None); return s.Leaves[0].Parent }, fault.ChildOutOfRange),
		fails("NaN in min x", func(s *specimen) int { s.Set(boxOf(s.Leaves[0]), kernel.QuietNaN); return checktest.Anywhere }, fault.Lost),
		fails("NaN in min y", func(s *specimen) int { s.Set(boxOf(s.Leaves[0])+4, kernel.QuietNaN); return s.Leaves[0].Parent }, fault.OutsideBox),
		passes("empty boxes in unused slots", func(s *specimen) {
			for _, node := range s.Inner {
				if s.Word(node.Child+12) == kernel.None {
					s.Set(node.Child+88, kernel.Infinity, kernel.Infinity, kernel.Infinity, 0xff800000, 0xff800000, 0xff800000)
				}
			}
		}),
		passes("stale pointers in unused slots", func(s *specimen) {
			for _, node := range s.Inner {
				if s.Word(node.Child+12) == kernel.None {
					s.Set(node.Child+12, uint32(node.Child))
				}
			}
		}),
	)
	for _, kind := range []int{1, 2, 3, 4, 6} {
		radvBall.Changes(t, fails(fmt.Sprint("type ", kind), func(s *specimen) int {
			s.Add(pointerOf(s.Leaves[0]), kind)
			return s.Leaves[0].Parent
		}, fault.BadField))
	}
}

func TestRADVLeaves(t *testing.T) {
	radvBall.Changes(t,
		fails("triangle id without a second vertex", func(s *specimen) int { s.Set(s.Leaves[0].Child+60, 0); return s.Leaves[0].Child }, fault.BadField),
		fails("triangle id that swaps vertices", func(s *specimen) int { s.Set(s.Leaves[0].Child+60, 6); return s.Leaves[0].Child }, fault.VertexDiffers),
		fails("opacity", func(s *specimen) int { s.Bytes()[s.Leaves[0].Child+55] ^= 0x80; return s.Leaves[0].Child }, fault.LeafDiffers),
		passes("no inputs", (*specimen).ForgetInputs),
		fails("geometry past the header's count", func(s *specimen) int {
			s.ForgetInputs()
			s.Add(s.Leaves[0].Child+52, int(s.Word(72)))
			return s.Leaves[0].Child
		}, fault.UnknownGeometry),
	)
	radvCells.Changes(t,
		fails("box one ulp short", func(s *specimen) int { s.Nudge(boxOf(s.Leaves[0]), 1); return s.Leaves[0].Parent }, fault.OutsideBox),
	)
	radvWorld.Changes(t,
		fails("triangle", func(s *specimen) int { s.Add(pointerOf(s.Leaves[0]), -6); return s.Leaves[0].Parent }, fault.BadField),
		fails("link past the root", func(s *specimen) int {
			s.Add(s.Leaves[0].Child, 16)
			s.Add(s.Leaves[0].Child+68, 128)
			return s.Leaves[0].Child
		}, fault.MisaimedLink),
		fails("root offset of another target", func(s *specimen) int { s.Add(s.Leaves[0].Child+68, 64); return s.Leaves[0].Child }, fault.InconsistentLink),
		passes("flags above the address", func(s *specimen) { s.Bytes()[s.Leaves[0].Child+7] = 0xff }),
		fails("index past the header's count", func(s *specimen) int {
			s.ForgetInputs()
			s.Set(s.Leaves[0].Child+64, s.Word(88))
			return s.Leaves[0].Child
		}, fault.UnknownPrimitive),
	)
	for bit := range 4 {
		radvWorld.Changes(t, fails(fmt.Sprint("flag ", bit), func(s *specimen) int {
			s.Bytes()[s.Leaves[0].Child+15] ^= 0x10 << bit
			return s.Leaves[0].Child
		}, fault.InstanceDiffers))
	}
	checktest.Source{Folder: "radv-inactive", Structure: "few"}.Changes(t, passes("no inputs", (*specimen).ForgetInputs))
}

func TestRADVCutAtEveryLength(t *testing.T) {
	s := checktest.Source{Folder: "radv-tiny", Structure: "five"}.Load(t)
	assert.Equal(t, radvEnd(s), s.Cuts(t, &s.Nodes))
	s = checktest.Source{Folder: "radv-tiny", Structure: "world"}.Load(t)
	assert.Equal(t, s.Leaves[0].Child+128, s.Cuts(t, &s.Nodes))
}

func TestRandomDamage(t *testing.T) {
	for _, from := range sources() {
		t.Run(from.Folder+"/"+from.Structure, func(t *testing.T) { from.Corruptions(t, 60) })
	}
}

func sources() []checktest.Source {
	return []checktest.Source{radvBall, radvCells, radvWorld, rraTorus, rraBoxes, rraWorld}
}

func FuzzNodes(f *testing.F) { checktest.Fuzz(f, sources()...) }

func TestSoundCapturesGiveNoWarning(t *testing.T) {
	checktest.Quiet(t, "radv", amd.RADV)
}
