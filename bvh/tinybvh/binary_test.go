package tinybvh_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

type specimen = checktest.Specimen

var (
	fails, passes = checktest.Fails, checktest.Passes

	topLevel = checktest.Source{Folder: "tinybvh-instances", Structure: "world"}
	bottom   = checktest.Source{Folder: "tinybvh-instances", Structure: "blas1"}
	split    = checktest.Source{Folder: "tinybvh-splits", Structure: "mesh"}
	wide4    = checktest.Source{Folder: "tinybvh4-far", Structure: "mesh"}
	cwbvh    = checktest.Source{Folder: "cwbvh-far", Structure: "mesh"}
	biased   = checktest.Source{Folder: "cwbvh-biased-far", Structure: "mesh"}
	sources  = []checktest.Source{topLevel, bottom, split, wide4, cwbvh, biased}
)

func TestBinary(t *testing.T) {
	link := func(to func(s *specimen) uint32) func(*specimen) int {
		return func(s *specimen) int { s.Set(s.Inner[1].Child+12, to(s)); return s.Inner[1].Child }
	}
	bottom.Changes(t,
		fails("both children past the end", link(func(s *specimen) uint32 { return uint32(len(s.Bytes()) / 32) }), fault.ChildOutOfRange),
		fails("second child wraps", link(func(*specimen) uint32 { return kernel.None }), fault.ChildOutOfRange),
		fails("offset wraps in 32 bits", link(func(s *specimen) uint32 { return s.Word(s.Inner[1].Child+12) + 1<<27 }), fault.ChildOutOfRange),
		fails("zeroed node", func(s *specimen) int { s.Set(s.Inner[1].Child, make([]uint32, 8)...); return s.Inner[1].Child }, fault.Cycle),
		fails("range that wraps", func(s *specimen) int { s.Set(s.Leaves[0].Child+12, kernel.None); return s.Leaves[0].Child }, fault.LeafOutOfRange),
		fails("leaf one ulp short", func(s *specimen) int { s.Nudge(s.Leaves[0].Child+24, -1); return s.Leaves[0].Child }, fault.OutsideBox),
		fails("root one ulp short", func(s *specimen) int { s.Nudge(0, 1); return 0 }, fault.OutsideBox),
		passes("leaf outside its parent", func(s *specimen) { s.SetFloats(s.Leaves[0].Child+24, 1e30) }),
		passes("garbage in node 1", func(s *specimen) { s.Set(32, slices.Repeat([]uint32{0xcdcdcdcd}, 8)...) }),
	)
	topLevel.Changes(t, fails("leaf around a point", func(s *specimen) int {
		leaf := s.Leaves[0].Child
		s.Set(leaf+16, s.Word(leaf), s.Word(leaf+4), s.Word(leaf+8))
		return leaf
	}, fault.InstanceOutsideBox))
	split.Changes(t)
}

func TestRefusals(t *testing.T) {
	s := wide4.Load(t)
	s.Geometries = append(s.Geometries, s.Geometries[0])
	_, err := checktest.Try(t, s.Scene, check.Options{})
	require.ErrorContains(t, err, "takes one geometry, not 2")

	s = cwbvh.Load(t)
	s.Primitives = bvh.Array{}
	_, err = checktest.Try(t, s.Scene, check.Options{})
	require.ErrorContains(t, err, "buffer of primitives, which is missing")
}

func TestCutAtEveryLength(t *testing.T) {
	for _, from := range []checktest.Source{bottom, {Folder: "tinybvh4-one-leaf", Structure: "mesh"}, cwbvh} {
		s := from.Load(t)
		assert.Len(t, s.Bytes(), s.Cuts(t, &s.Nodes), from)
	}
	s := biased.Load(t)
	assert.Len(t, s.Bytes(), s.Cuts(t, &s.Nodes))
	assert.Len(t, s.Primitives.Buffer.Bytes(), s.Cuts(t, &s.Primitives.Buffer))
}

func TestRandomDamage(t *testing.T) {
	for _, from := range sources {
		t.Run(from.Folder+"/"+from.Structure, func(t *testing.T) { from.Corruptions(t, 60) })
	}
}

func FuzzNodes(f *testing.F) { checktest.Fuzz(f, sources...) }

func TestSoundCapturesGiveNoWarning(t *testing.T) {
	checktest.Quiet(t, "engines", tinybvh.Binary, tinybvh.Wide4, tinybvh.CWBVH)
}

func TestLibraryDefectsNameTheirPrimitives(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "engines", "defects.json"))
	require.NoError(t, err)
	var defects []struct {
		Capture    string   `json:"capture"`
		Count      int64    `json:"primitive_count"`
		Primitives []uint32 `json:"primitives"`
	}
	require.NoError(t, json.Unmarshal(data, &defects))
	require.NotEmpty(t, defects)
	for _, defect := range defects {
		report := checktest.Check(t, checktest.Open(t, os.DirFS(corpus.Path(t, "engines", defect.Capture))), check.Options{})
		require.False(t, report.Valid, defect.Capture)
		affected := report.Errors
		var named []uint32
		for _, f := range report.Findings {
			affected += int64(max(f.Count, 1) - 1)
			if f.Primitive != nil {
				named = append(named, *f.Primitive)
			}
		}
		// A primitive may stick out of the boxes of several slots.
		assert.GreaterOrEqual(t, affected, defect.Count, defect.Capture)
		if defect.Primitives != nil {
			assert.ElementsMatch(t, defect.Primitives, named, defect.Capture)
		}
	}
}

func Example() {
	type node struct {
		Min       [3]float32
		LeftFirst uint32
		Max       [3]float32
		Count     uint32
	}
	nodes := []node{
		{Min: [3]float32{0, 0, 0}, Max: [3]float32{3, 1, 0}, LeftFirst: 2},
		{},
		{Min: [3]float32{0, 0, 0}, Max: [3]float32{1, 1, 0}, LeftFirst: 0, Count: 1},
		{Min: [3]float32{2, 0, 0}, Max: [3]float32{2.5, 1, 0}, LeftFirst: 1, Count: 1},
	}
	vertices := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0}
	report, err := check.Scene(context.Background(), &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "pair",
		Layout:     tinybvh.Binary,
		Nodes:      bvh.BufferOf(nodes),
		Primitives: bvh.ArrayOf([]uint32{0, 1}, bvh.Uint32),
		Geometries: []bvh.Geometry{{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}},
	}}}, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Println(f.Code, "in node", *f.Node, "cuts primitive", *f.Primitive)
	}
	// Output: geometry.outside-box in node 3 cuts primitive 1
}
