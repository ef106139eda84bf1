package screen_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

const triangles = 601

// forEachScene runs a test on each layout that has a fast path, with each kind of index.
func forEachScene(t *testing.T, test func(t *testing.T, scene *bvh.Scene)) {
	for _, layout := range []string{"xe-rtas", "tinybvh", "three-mesh-bvh"} {
		for _, format := range []bvh.Format{bvh.Uint32, bvh.Uint16, 0} {
			spec := scenes.Spec{Layout: tinybvh.Binary, Triangles: triangles, Scattered: true}
			if layout == "xe-rtas" {
				spec.Layout = xe.RTAS
			}
			scene := spec.Must()
			if layout == "three-mesh-bvh" {
				scenes.ToThreeMeshBVH(&scene.Structures[0])
			}
			reindex(&scene.Structures[0].Geometries[0], format)
			t.Run(layout+"/"+format.String(), func(t *testing.T) { test(t, scene) })
		}
	}
}

func reindex(g *bvh.Geometry, format bvh.Format) {
	var short []uint16
	var vertices []byte
	for index := range slices.Chunk(g.Indices.Buffer.Bytes(), 4) {
		short = append(short, binary.LittleEndian.Uint16(index))
		vertices = append(vertices, g.Vertices.Buffer.Bytes()[12*int(short[len(short)-1]):][:12]...)
	}
	switch format {
	case bvh.Uint16:
		g.Indices = bvh.ArrayOf(short, format)
	case 0:
		g.Indices, g.Vertices = bvh.Array{}, bvh.NewArray(bvh.BufferOf(vertices), bvh.Float32x3, 0)
	}
}

func buffersOf(scene *bvh.Scene) []*bvh.Buffer {
	s := &scene.Structures[0]
	all := []*bvh.Buffer{&s.Nodes, &s.Primitives.Buffer, &s.Geometries[0].Vertices.Buffer, &s.Geometries[0].Indices.Buffer}
	return slices.DeleteFunc(all, func(b *bvh.Buffer) bool { return !b.Present() })
}

// trace is all that the fast path says about a scene.
type trace struct {
	Inner, Unsure, Leaves, Doubted []screen.Item
	Clean                          int
	Depth, Need                    uint16
}

func traceOf(t *testing.T, scene *bvh.Scene, portable bool) (said trace) {
	p, err := plan.New(scene)
	require.NoError(t, err)
	p.Prepare(new(kernel.Node), new(kernel.Slot))
	s := &p.Structures[0]
	decoder := s.Decoder.(screen.Decoder)
	root, ok := screen.ItemOf(&kernel.Work{Link: s.Header.Root.Link, Region: s.Header.Root.Box, Mask: 0xff})
	if !ok || s.Header.Root.Link.Kind != kernel.NodeLink || !decoder.Screens(s, s.Header.Root.Link) {
		return said
	}
	b := screen.Batch{Portable: portable, Inner: []screen.Item{root}}
	for len(b.Inner) > 0 && len(said.Inner) < 2*triangles { // damage may have made a cycle
		b.Take()
		decoder.Expand(s, &b)
		said.Inner, said.Unsure, said.Leaves = append(said.Inner, b.Open...), append(said.Unsure, b.Unsure...), append(said.Leaves, b.Leaves...)
		for first := 0; first < len(b.Leaves); {
			first = decoder.Refer(s, &b, first)
			b.CheckTriangles(s.Nodes)
			for i, leaf := range b.Refs.Leaf[:b.Refs.Count] {
				said.Clean += int(kernel.Bit(!b.Doubted[leaf] && !b.Refs.Piece[i]))
			}
		}
		for i, leaf := range b.Leaves {
			if b.Doubted[i] {
				said.Doubted = append(said.Doubted, leaf)
			}
		}
		b.DropLeaves()
	}
	said.Depth, said.Need = b.Depth, b.Need
	return said
}

func TestSoundTreesNeedNoCloserLook(t *testing.T) {
	forEachScene(t, func(t *testing.T, scene *bvh.Scene) {
		for _, b := range buffersOf(scene) {
			*b = bvh.BufferOf(fenced(t, b.Bytes()))
		}
		said := traceOf(t, scene, false)
		require.Equal(t, triangles, said.Clean)
		require.Empty(t, said.Unsure)
		require.Empty(t, said.Doubted)
		require.Equal(t, traceOf(t, scene, true), said)
	})
}

// damage changes a few words of a scene for each of some rounds, and puts them back after a test.
func damage(t *testing.T, scene *bvh.Scene, rounds, words int, test func()) {
	odd := []uint32{
		0, 1, kernel.None, 1 << 31, 1<<31 | 1, kernel.QuietNaN, kernel.Infinity, kernel.Infinity - 1, kernel.Infinity | 1<<31,
		kernel.HugeBits, kernel.HugeBits - 1, triangles, triangles - 1, 0xffff0000, 0xbab9b9ba,
	}
	random, buffers := rand.New(rand.NewPCG(1, 2)), buffersOf(scene)
	var sound [][]byte
	for _, b := range buffers {
		sound = append(sound, b.Bytes())
		*b = bvh.BufferOf(fenced(t, b.Bytes()))
	}
	for range rounds {
		for range 1 + random.IntN(words) {
			data := buffers[random.IntN(2)*random.IntN(len(buffers))].Bytes() // mostly the nodes
			at, other := data[4*random.IntN(len(data)/4):], data[4*random.IntN(len(data)/4):]
			old := binary.LittleEndian.Uint32(at)
			changes := []uint32{
				old ^ 1<<random.IntN(32), old + uint32(random.IntN(5)-2)<<(8*random.IntN(4)), odd[random.IntN(len(odd))],
				binary.LittleEndian.Uint32(other), random.Uint32(),
			}
			binary.LittleEndian.PutUint32(at, changes[random.IntN(len(changes))])
		}
		test()
		for i, b := range buffers {
			copy(b.Bytes(), sound[i])
		}
	}
}

func TestAssemblyAgreesWithGo(t *testing.T) {
	if !new(screen.Batch).Accelerated() {
		t.Skip("this build or processor runs no assembly")
	}
	forEachScene(t, func(t *testing.T, scene *bvh.Scene) {
		var unsure, doubted int
		damage(t, scene, 300, 60, func() {
			scene.Structures[0].Splits = !scene.Structures[0].Splits
			expected, found := traceOf(t, scene, true), traceOf(t, scene, false)
			for i, list := range [][]screen.Item{expected.Inner, expected.Unsure, expected.Leaves, expected.Doubted} {
				if other := [][]screen.Item{found.Inner, found.Unsure, found.Leaves, found.Doubted}[i]; !slices.Equal(list, other) {
					require.Equal(t, expected, found)
				}
			}
			require.Equal(t, []any{expected.Clean, expected.Depth, expected.Need}, []any{found.Clean, found.Depth, found.Need})
			unsure, doubted = unsure+len(found.Unsure), doubted+len(found.Doubted)
		})
		require.Positive(t, unsure)
		require.Positive(t, doubted)
	})
}

// One change at a time, because any fault that is noticed hides one that is not.
func TestNoFaultPasses(t *testing.T) {
	forEachScene(t, func(t *testing.T, scene *bvh.Scene) {
		const rounds = 100
		found := 0
		damage(t, scene, rounds, 1, func() {
			scene.Structures[0].Splits = !scene.Structures[0].Splits
			found += int(kernel.Bit(!checktest.Check(t, scene, check.Options{}).Valid))
		})
		require.Greater(t, found, rounds/4)
	})
}
