package lavapipe_test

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
	"github.com/bvhcheck/bvhcheck/bvh/lavapipe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

type specimen = checktest.Specimen

var (
	fails, passes = checktest.Fails, checktest.Passes

	torus = checktest.Source{Folder: "lavapipe-instances", Structure: "torus"}
	boxes = checktest.Source{Folder: "lavapipe-instances", Structure: "boxes"}
	world = checktest.Source{Folder: "lavapipe-instances", Structure: "world"}
)

func pointerOf(e checktest.Edge) int { return e.Parent + 48 + 4*e.Slot }

// pointFirstLeaf returns an edit that adds to the pointer to a leaf.
func pointFirstLeaf(by int) func(*specimen) int {
	return func(s *specimen) int { s.Add(pointerOf(s.Leaves[0]), by); return s.Leaves[0].Parent }
}

func toOlderHeader(s *specimen) { s.Set(24, s.Word(28), s.Word(32), s.Word(36), 0xcdcdcdcd) }

func TestHeader(t *testing.T) {
	torus.Changes(t,
		fails("sizes that disagree", func(s *specimen) int { s.Add(24, -56); return 0 }, fault.BadHeader),
		fails("leaves inside a box node", func(s *specimen) int { s.Add(36, 8); return 0 }, fault.BadHeader),
		fails("instances in a bottom level", func(s *specimen) int { s.Add(28, 8); s.Set(32, 1); return 0 }, fault.BadHeader),
		fails("a size that cuts the tree", func(s *specimen) int { s.Add(24, -56); s.Add(28, -56); return checktest.Anywhere }, fault.ChildOutOfRange),
		fails("bounds one ulp short", func(s *specimen) int { s.Nudge(0, 1); return 0 }, fault.OutsideBox),
		passes("older", toOlderHeader),
	)
	world.Changes(t,
		passes("older", toOlderHeader),
		passes("older without inputs", func(s *specimen) { toOlderHeader(s); s.ForgetInputs() }),
	)
}

func TestLinks(t *testing.T) {
	torus.Changes(t,
		fails("into a leaf", pointFirstLeaf(8), fault.ChildMisaligned),
		fails("past the end", pointFirstLeaf(48<<10), fault.ChildOutOfRange),
		fails("box node among the leaves", pointFirstLeaf(1), fault.ChildOutOfRange),
		fails("instance", pointFirstLeaf(2), fault.BadField),
		fails("into a box node", func(s *specimen) int { s.Add(pointerOf(s.Inner[1]), 8); return 40 }, fault.ChildMisaligned),
		fails("leaf among the box nodes", func(s *specimen) int { s.Add(pointerOf(s.Inner[1]), -1); return 40 }, fault.ChildOutOfRange),
		fails("near 2^32", func(s *specimen) int { s.Set(pointerOf(s.Inner[1]), 0xfffffffc); return 40 }, fault.ChildOutOfRange),
		fails("cycle", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), 41); return s.Leaves[0].Parent }, fault.Cycle),
		fails("cleared", func(s *specimen) int { s.Set(pointerOf(s.Leaves[0]), kernel.None); return checktest.Anywhere }, fault.Lost),
		fails("cleared above a box node", func(s *specimen) int {
			s.Set(pointerOf(s.Inner[1]), kernel.None)
			return checktest.Anywhere
		}, fault.Lost, fault.Unreachable),
		fails("cleared without inputs", func(s *specimen) int {
			s.ForgetInputs()
			s.Set(pointerOf(s.Leaves[0]), kernel.None)
			return s.Leaves[0].Parent
		}, fault.BadField),
	)
	world.Changes(t, fails("triangle", pointFirstLeaf(-2), fault.BadField))
	checktest.Source{Folder: "lavapipe-tiny", Structure: "one"}.Changes(t, passes("a lone root with one child", (*specimen).ForgetInputs))
}

func TestLeaves(t *testing.T) {
	unwritten := func(size int) func(*specimen) int {
		return func(s *specimen) int {
			s.Set(s.Leaves[0].Child, slices.Repeat([]uint32{0xcdcdcdcd}, size/4)...)
			return s.Leaves[0].Child
		}
	}
	torus.Changes(t,
		fails("unwritten", unwritten(48), fault.UnknownGeometry, fault.Lost),
		fails("last vertex", func(s *specimen) int { s.Nudge(s.Leaves[0].Child+32, 1); return s.Leaves[0].Child }, fault.VertexDiffers),
		fails("a point in no leaf", func(s *specimen) int {
			indices := slices.Clone(s.Geometries[0].Indices.Buffer.Bytes())
			s.Geometries[0].Indices = bvh.NewArray(bvh.BufferOf(append(indices, 0, 0, 0, 0, 0, 0)), bvh.Uint16, 0)
			return checktest.Anywhere
		}, fault.Lost),
	)
	boxes.Changes(t, fails("max z", func(s *specimen) int { s.Nudge(s.Leaves[0].Child+20, -1); return s.Leaves[0].Child }, fault.VertexDiffers))
	world.Changes(t,
		fails("unwritten", unwritten(120), fault.UnknownPrimitive, fault.Lost),
		fails("unwritten without inputs", func(s *specimen) int { s.ForgetInputs(); return unwritten(120)(s) }, fault.UnknownPrimitive),
		fails("link to the root", func(s *specimen) int { s.Add(s.Leaves[0].Child, 40); return s.Leaves[0].Child }, fault.MisaimedLink),
		fails("flags", func(s *specimen) int { s.Bytes()[s.Leaves[0].Child+15] ^= 0x40; return s.Leaves[0].Child }, fault.InstanceDiffers),
		fails("stale inverse", func(s *specimen) int { s.Nudge(s.Leaves[0].Child+28, 1<<20); return s.Leaves[0].Child }, fault.BadInverse),
	)
}

func TestCutAtEveryLength(t *testing.T) {
	for from, leafSize := range map[checktest.Source]int{boxes: 32, world: 120} {
		s := from.Load(t)
		assert.Equal(t, int(s.Word(36))+len(s.Leaves)*leafSize, s.Cuts(t, &s.Nodes), from)
	}
}

func TestRandomDamage(t *testing.T) {
	for _, from := range []checktest.Source{torus, boxes, world} {
		t.Run(from.Structure, func(t *testing.T) { from.Corruptions(t, 100) })
	}
}

func FuzzNodes(f *testing.F) { checktest.Fuzz(f, torus, boxes, world) }

func TestSoundCapturesGiveNoWarning(t *testing.T) { checktest.Quiet(t, "lavapipe", lavapipe.Layout) }

func TestDriverDefectNamesEachUnwrittenLeafAndLostPrimitive(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "lavapipe", "expected.json"))
	require.NoError(t, err)
	var expected map[string]map[string]struct {
		Unwritten []int64 `json:"unwritten_leaf_offsets"`
		Lost      []any   `json:"lost"`
	}
	require.NoError(t, json.Unmarshal(data, &expected))
	for _, c := range corpus.Captures(t, "lavapipe") {
		if !c.Defective() {
			continue
		}
		var want, got []string
		for name, structure := range expected[c.Name] {
			for _, at := range structure.Unwritten {
				want = append(want, fmt.Sprint(name, " leaf at ", at))
			}
			for _, lost := range structure.Lost {
				if _, pair := lost.([]any); !pair {
					lost = []any{0, lost}
				}
				want = append(want, fmt.Sprint(name, " lost ", lost))
			}
		}
		for _, f := range checktest.Check(t, checktest.Open(t, os.DirFS(c.Dir)), check.Options{}).Findings {
			if f.Code == fault.Lost {
				got = append(got, fmt.Sprint(f.Structure, " lost ", []uint32{*f.Geometry, *f.Primitive}))
			} else {
				got = append(got, fmt.Sprint(f.Structure, " leaf at ", *f.Offset))
			}
		}
		require.NotEmpty(t, want, c.Name)
		assert.ElementsMatch(t, want, got, c.Name)
	}
}

func Example() {
	serialized, err := os.ReadFile("../../testdata/layouts/lavapipe-instances/torus.ser")
	if err != nil {
		log.Fatal(err)
	}
	// A bottom level follows the 56 bytes of Vulkan's header.
	torus := bvh.Structure{Name: "torus", Layout: lavapipe.Layout, Nodes: bvh.BufferOf(serialized[56:])}
	report, err := check.Scene(context.Background(), &bvh.Scene{Structures: []bvh.Structure{torus}}, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", report.Valid)
	// Output: valid: true
}
