package amd_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/amd"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// RADV wrote these. Their leaves have the inputs of the tree that it was given.
var (
	rraTorus = checktest.Source{Folder: "amd-rra-instances", Structure: "torus"}
	rraBoxes = checktest.Source{Folder: "amd-rra-instances", Structure: "boxes"}
	rraWorld = checktest.Source{Folder: "amd-rra-instances", Structure: "world"}
)

var le = binary.LittleEndian

func headerOf(s *bvh.Structure) int { return int(le.Uint32(s.Buffers["chunk"].Bytes()[16:])) }

func setChunk(s *bvh.Structure, at int, word uint32) {
	chunk := slices.Clone(s.Buffers["chunk"].Bytes())
	le.PutUint32(chunk[at:], word)
	s.Buffers["chunk"] = bvh.BufferOf(chunk)
}

func rraParentLink(s *specimen, record int) int {
	return headerOf(s.Structure) - 4 - (record-s.Inner[0].Child)/16
}

// halfLeaf returns a leaf whose parent has float16 boxes.
func halfLeaf(s *specimen) checktest.Edge {
	return s.Leaves[slices.IndexFunc(s.Leaves, func(e checktest.Edge) bool { return s.Word(rraParentLink(s, e.Child))&7 == 4 })]
}

func TestRRAHeader(t *testing.T) {
	field := func(at int, value uint32) func(*specimen) int {
		return func(s *specimen) int { s.Set(headerOf(s.Structure)+at, value); return headerOf(s.Structure) }
	}
	chunk := func(at int, value uint32) func(*specimen) int {
		return func(s *specimen) int { setChunk(s.Structure, at, value); return 0 }
	}
	rraTorus.Changes(t,
		fails("header of an unknown length", chunk(20, 124), fault.BadHeader),
		fails("header off a word", chunk(16, 926), fault.BadHeader),
		fails("header before the metadata", chunk(16, 0), fault.BadHeader),
		fails("header near 2^32", chunk(16, 0xfffffffc), fault.Truncated),
		fails("box nodes elsewhere", field(32, 192), fault.BadHeader),
		fails("leaves inside the root", field(36, 192), fault.BadHeader),
		fails("unknown hardware", field(72, 7), fault.BadHeader),
		passes("RT IP 2.0", func(s *specimen) { field(72, 3)(s) }),
	)
}

func TestRRARefusals(t *testing.T) {
	for level, name := range map[uint32]string{4: "RT IP 3.0", 5: "RT IP 3.1", 6: "RT IP 3.1"} {
		s := rraTorus.Load(t)
		s.Set(headerOf(s.Structure)+72, level)
		_, err := checktest.Try(t, s.Scene, check.Options{})
		require.ErrorIs(t, err, errors.ErrUnsupported)
		require.ErrorContains(t, err, name)
	}
	s := rraTorus.Load(t)
	s.Buffers["chunk"] = bvh.BufferOf(make([]byte, 27))
	_, err := checktest.Try(t, s.Scene, check.Options{})
	require.ErrorContains(t, err, `"chunk" has 27 bytes`)
}

func TestRRAFromRADV(t *testing.T) {
	rraTorus.Changes(t,
		passes("no inputs", (*specimen).ForgetInputs),
		fails("parent link", func(s *specimen) int { s.Add(rraParentLink(s, s.Leaves[0].Child), 8); return s.Leaves[0].Parent }, fault.ParentLink),
		fails("box node among the leaves", func(s *specimen) int { s.Add(pointerOf(s.Leaves[0]), 4); return s.Leaves[0].Parent }, fault.ChildOutOfRange),
		fails("leaf among the box nodes", func(s *specimen) int { s.Add(pointerOf(s.Inner[1]), -5); return s.Inner[1].Parent }, fault.ChildOutOfRange),
		fails("second triangle", func(s *specimen) int { s.Add(pointerOf(s.Leaves[0]), 1); return s.Leaves[0].Parent }, fault.BadField),
		fails("procedural among triangles", func(s *specimen) int { s.Add(pointerOf(s.Leaves[0]), 7); return s.Leaves[0].Parent }, fault.BadField),
		fails("float16 box without a pointer", func(s *specimen) int {
			s.Set(pointerOf(halfLeaf(s)), kernel.None)
			return halfLeaf(s).Parent
		}, fault.ChildOutOfRange),
		fails("float16 box that is flat", func(s *specimen) int {
			e := halfLeaf(s)
			box := s.Bytes()[e.Parent+16+12*e.Slot:]
			copy(box[10:12], box[4:6])
			return e.Parent
		}, fault.OutsideBox),
		fails("NaN above live triangles", func(s *specimen) int {
			s.ForgetInputs()
			s.Set(boxOf(s.Inner[1]), kernel.QuietNaN)
			return s.Inner[1].Parent
		}, fault.OutsideBox),
	)
	rraBoxes.Changes(t,
		fails("box outside its slot", func(s *specimen) int {
			s.ForgetInputs()
			s.Nudge(s.Leaves[0].Child, -1)
			return s.Leaves[0].Parent
		}, fault.OutsideBox),
	)
	rraWorld.Changes(t,
		passes("links to the header, as in later releases", func(s *specimen) {
			// A pointer counts in eights, and the target's header is at 280.
			for _, leaf := range s.Leaves {
				if s.Word(leaf.Child+56)<<3 == uint32(s.Scene.Structures[1].Address)+128 {
					s.Add(leaf.Child+56, (headerOf(&s.Scene.Structures[1])-128)/8)
				}
			}
		}),
		fails("link into the parent links", func(s *specimen) int { s.Add(s.Leaves[0].Child+56, 1); return s.Leaves[0].Child }, fault.MisaimedLink),
		fails("stale inverse", func(s *specimen) int { s.Nudge(s.Leaves[0].Child+12, 1<<20); return s.Leaves[0].Child }, fault.BadInverse),
	)
}

func TestRRACutAtEveryLength(t *testing.T) {
	for from, leafSize := range map[checktest.Source]int{rraBoxes: 64, rraWorld: 128} {
		s := from.Load(t)
		assert.Equal(t, s.Leaves[len(s.Leaves)-1].Child+leafSize, s.Cuts(t, &s.Nodes), from)
	}
}

func Example() {
	trace, err := capture.Open("../../testdata/foreign/radv-scene.rra", capture.Options{})
	if err != nil {
		log.Fatal(err)
	}
	report, err := check.Scene(context.Background(), trace.Scene, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(trace.Scene.Structures), "structures; valid:", report.Valid)
	fmt.Println(trace.Scene.Structures[0].Layout == amd.RRA, trace.Close())
	// Output:
	// 3 structures; valid: true
	// true <nil>
}
