package tinybvh_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

func TestWide4(t *testing.T) {
	word := func(e checktest.Edge) int { return e.Parent + 48 + 4*e.Slot }
	leafWord := func(change func(uint32) uint32) func(*specimen) int {
		return func(s *specimen) int {
			s.Set(word(s.Leaves[0]), change(s.Word(word(s.Leaves[0]))))
			return s.Leaves[0].Parent
		}
	}
	wide4.Changes(t,
		fails("leaf of no triangles", leafWord(func(w uint32) uint32 { return w &^ 0x7fff0000 }), fault.BadField),
		fails("triangles inside their node", leafWord(func(w uint32) uint32 { return w&^0xffff | 3 }), fault.BadField),
		fails("triangles past the end", leafWord(func(w uint32) uint32 { return w | 0xffff }), fault.LeafOutOfRange),
		fails("offset wraps in 32 bits", func(s *specimen) int { s.Add(word(s.Inner[1]), 1<<28); return 0 }, fault.ChildOutOfRange),
		fails("NaN step", func(s *specimen) int { s.Set(20, kernel.QuietNaN); return 0 }, fault.OutsideBox),
		fails("edge", func(s *specimen) int {
			node := s.Leaves[0].Parent
			s.Nudge(node+16*int(s.Word(word(s.Leaves[0]))&0xffff)+32, 1)
			return node
		}, fault.VertexDiffers),
		passes("no inputs", (*specimen).ForgetInputs),
	)
}

// reaches reports whether a node whose one slot has the box [0, 100]^3 holds a triangle between two x.
func reaches(t *testing.T, layout bvh.Layout, low, high float32) bool {
	t.Helper()
	s := &specimen{Structure: &bvh.Structure{Name: "one", Layout: layout, Nodes: bvh.BufferOf(make([]byte, 112))}}
	s.Geometries = []bvh.Geometry{{Vertices: bvh.ArrayOf([]float32{low, 0, 0, high, 0, 0, low, 1, 0}, bvh.Float32x3)}}
	if layout == tinybvh.Wide4 {
		s.Set(16, kernel.One, kernel.One, kernel.One, 100, 0, 100, 0, 100, 0x80010004)
		s.SetFloats(64, low, 0, 0, 0, high-low, 0, 0, 0, 0, 1, 0)
	} else {
		s.Set(12, 0x7f7f7f, 0, 0, 0x20, 0, 0, 0, 100, 0, 0, 0, 100, 0, 0, 0, 100)
	}
	report := checktest.Check(t, &bvh.Scene{Structures: []bvh.Structure{*s.Structure}}, check.Options{})
	require.Subset(t, []fault.Code{fault.OutsideBox}, checktest.Codes(report))
	return report.Valid
}

func TestTolerances(t *testing.T) {
	const g = 0x1p-16 // the ulp of 255 steps
	for _, layout := range []bvh.Layout{tinybvh.Wide4, tinybvh.BiasedCWBVH} {
		assert.True(t, reaches(t, layout, -2*g, 100+2*g), layout.Name())
		assert.False(t, reaches(t, layout, -2.5*g, 100), layout.Name())
	}
	assert.False(t, reaches(t, tinybvh.BiasedCWBVH, 0, 100+2.5*g))
	assert.True(t, reaches(t, tinybvh.Wide4, 0, 100.00107+g))
	assert.False(t, reaches(t, tinybvh.Wide4, 0, 100.00107+3*g))
}

func metaOf(s *specimen, e checktest.Edge) *byte { return &s.Bytes()[e.Parent+24+e.Slot] }

func TestCWBVH(t *testing.T) {
	leafMeta := func(meta byte) func(*specimen) int {
		return func(s *specimen) int { *metaOf(s, s.Leaves[0]) = meta; return s.Leaves[0].Parent }
	}
	for _, from := range []checktest.Source{cwbvh, biased} {
		from.Changes(t,
			fails("count of none", leafMeta(0x01), fault.BadField),
			fails("count in binary", leafMeta(0x40), fault.BadField),
			fails("triangles past the 24th", leafMeta(0xe0|22), fault.BadField),
			fails("inner with a count", func(s *specimen) int { *metaOf(s, s.Inner[1]) |= 0x40; return 0 }, fault.BadField),
			fails("inner mask", func(s *specimen) int { s.Bytes()[15] ^= 1 << s.Inner[1].Slot; return 0 }, fault.BadField),
			fails("children wrap", func(s *specimen) int { s.Set(16, kernel.None); return 0 }, fault.ChildOutOfRange),
			fails("triangles wrap", func(s *specimen) int { s.Set(s.Leaves[0].Parent+20, kernel.None); return s.Leaves[0].Parent }, fault.LeafOutOfRange),
			fails("step halved", func(s *specimen) int { s.Bytes()[12]--; return 0 }, fault.OutsideBox),
			passes("no inputs", (*specimen).ForgetInputs),
		)
	}
	cwbvh.Changes(t,
		fails("base inside a triangle", func(s *specimen) int { s.Add(s.Leaves[0].Parent+20, 1); return s.Leaves[0].Parent }, fault.ChildMisaligned),
		fails("children numbered in order", func(s *specimen) int { numberInOrder(s); return checktest.Anywhere }, fault.BadField),
	)
}

// numberInOrder numbers each node's inner children from 0, and not by their slots.
func numberInOrder(s *specimen) {
	count := map[int]byte{}
	for _, e := range s.Inner[1:] {
		*metaOf(s, e) = 0x38 + count[e.Parent]
		count[e.Parent]++
		s.Bytes()[e.Parent+15] = byte(1<<count[e.Parent] - 1)
	}
}

// reorder returns a node's six rows of planes in another order.
func reorder(node []byte, order ...int) {
	rows := slices.Clone(node[32:80])
	for to, from := range order {
		copy(node[32+8*to:], rows[8*from:][:8])
	}
}

// The biased capture is tinybvh's tree, rewritten.
func TestBiasedCaptureFollowsFromTinybvhs(t *testing.T) {
	s, rewritten := cwbvh.Load(t), biased.Load(t)
	for _, e := range s.Inner {
		node := s.Bytes()[e.Child:]
		for axis := range 3 {
			node[12+axis] += 127
		}
		s.Set(e.Child+20, s.Word(e.Child+20)/3)
		reorder(node, 0, 3, 1, 4, 2, 5)
	}
	assert.Equal(t, s.Bytes(), rewritten.Bytes())
}

func TestBiasedVariants(t *testing.T) {
	// behindOthers puts the tree after two other nodes and ten other entries.
	behindOthers := func(s *specimen, firstEntry int64) {
		for _, e := range s.Inner {
			s.Add(e.Child+16, 2)
			s.Add(e.Child+20, 10)
		}
		s.Nodes = bvh.BufferOf(append(make([]byte, 160), s.Bytes()...))
		s.Params = map[string]int64{"root": 2, "first_entry": firstEntry}
	}
	biased.Changes(t,
		passes("children numbered in order", numberInOrder),
		passes("the paper's order of planes", func(s *specimen) {
			for _, e := range s.Inner {
				reorder(s.Bytes()[e.Child:], 0, 2, 4, 1, 3, 5)
			}
			s.Params = map[string]int64{"min_planes_first": 1}
		}),
		passes("in a shared buffer", func(s *specimen) { behindOthers(s, 10) }),
		fails("entries of another tree", func(s *specimen) int { behindOthers(s, 1000); return checktest.Anywhere }, fault.BadField),
		fails("root past the end", func(s *specimen) int { s.Params = map[string]int64{"root": 1 << 28}; return 0 }, fault.Truncated),
	)
}

func TestTheOtherFormGetsAHint(t *testing.T) {
	for from, wrong := range map[checktest.Source]bvh.Layout{cwbvh: tinybvh.BiasedCWBVH, biased: tinybvh.CWBVH} {
		s := from.Load(t)
		right := s.Layout.Name()
		s.Layout = wrong
		report := checktest.Check(t, s.Scene, check.Options{})
		assert.False(t, report.Valid)
		assert.Contains(t, checktest.Text(report), `the layout is "`+right+`"`)
	}
}
