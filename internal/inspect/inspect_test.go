package inspect_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/inspect"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// binaryTree has unit boxes. Each node is a link and a count.
func binaryTree(nodes ...[2]uint32) *bvh.Scene {
	var data []byte
	for _, n := range nodes {
		data, _ = binary.Append(data, binary.LittleEndian, []uint32{0, 0, 0, n[0], 0x3f800000, 0x3f800000, 0x3f800000, n[1]})
	}
	vertices := bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1}, bvh.Float32x3)
	return &bvh.Scene{Structures: []bvh.Structure{{Name: "pair", Layout: tinybvh.Binary, Nodes: bvh.BufferOf(data), Geometries: []bvh.Geometry{{Vertices: vertices}}}}}
}

// printed returns the last structure's record at an offset, or its whole tree for a negative one.
func printed(t *testing.T, scene *bvh.Scene, offset int64) string {
	t.Helper()
	p, err := tree.Open(scene)
	require.NoError(t, err)
	var out strings.Builder
	if last := uint32(len(p.Names) - 1); offset < 0 {
		require.NoError(t, inspect.Tree(t.Context(), &out, p, last, 1000))
	} else {
		require.NoError(t, inspect.Record(t.Context(), &out, p, last, offset))
	}
	return out.String()
}

func TestSoundTree(t *testing.T) {
	scene := binaryTree([2]uint32{2, 0}, [2]uint32{}, [2]uint32{0, 1}, [2]uint32{1, 1})
	assert.Equal(t, `pair: tinybvh, 128 bytes, geometries: 1, inputs: 2
  root: node 0x0  (0, 0, 0) to (1, 1, 1)
    slot 0: leaf 0x40  (0, 0, 0) to (1, 1, 1)  holds 0/0
    slot 1: leaf 0x60  (0, 0, 0) to (1, 1, 1)  holds 0/1
`, printed(t, scene, -1))
	assert.Equal(t, `pair: tinybvh, 128 bytes, geometries: 1, inputs: 2
path from the root
  root: node 0x0  (0, 0, 0) to (1, 1, 1)
  slot 1: leaf 0x60  (0, 0, 0) to (1, 1, 1)  holds 0/1
  inside all of these boxes: (0, 0, 0) to (1, 1, 1)
leaf at 0x60, first entry 1, count 1
  primitive 1 of geometry 0
    input:  (0, 0, 1) (1, 0, 1) (0, 1, 1)
bytes, and the same as float32
  00000060  00 00 00 00 00 00 00 00 00 00 00 00 01 00 00 00               0              0              0          1e-45
  00000070  00 00 80 3f 00 00 80 3f 00 00 80 3f 01 00 00 00               1              1              1          1e-45
`, printed(t, scene, 0x64))
	assert.Contains(t, printed(t, scene, 0x20), "no link leads to 0x20")
}

func TestBrokenTrees(t *testing.T) {
	cycle := binaryTree([2]uint32{2, 0}, [2]uint32{}, [2]uint32{2, 0}, [2]uint32{1, 1})
	assert.Contains(t, printed(t, cycle, -1), "slot 0: node 0x40  (0, 0, 0) to (1, 1, 1)  ! a cycle")
	assert.Contains(t, printed(t, cycle, 0x40), "! slot 0 of the node at 0x40 leads here too")

	wild := binaryTree([2]uint32{2, 0}, [2]uint32{}, [2]uint32{99, 0}, [2]uint32{1, 7})
	assert.Contains(t, printed(t, wild, -1), "[topology.child-out-of-range]")
	assert.Contains(t, printed(t, wild, 0x40), "[topology.child-out-of-range]")
	assert.Contains(t, printed(t, wild, 0x60), "[topology.leaf-out-of-range]")

	assert.Contains(t, printed(t, binaryTree(), -1), "[topology.truncated]")
}

func TestLongPathIsShortened(t *testing.T) {
	const levels = 5000
	nodes := [][2]uint32{{2, 0}, {}}
	for i := range uint32(levels) {
		nodes = append(nodes, [2]uint32{2*i + 4, 0}, [2]uint32{0, 1})
	}
	text := printed(t, binaryTree(nodes...), 64*levels)
	assert.Contains(t, text, fmt.Sprint("... ", levels+1-64, " more levels"))
	assert.Less(t, strings.Count(text, "\n"), 100)
}

func TestHeaderAndInstance(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 10, Instances: 1}.Must()
	assert.Contains(t, printed(t, scene, 0), "header at 0x0\n  root: node 0x80")
	leaf := printed(t, scene, 0xc0)
	for _, text := range []string{"instance 0 of geometry 0", "world to object", "input: address", "it leads to mesh", "00000130"} {
		assert.Contains(t, leaf, text)
	}
}

// Every record at which a fault may be placed can be printed.
func TestCorpus(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range corpus.Faults(t, family) {
			opened, err := capture.OpenFS(c.FS(t), ".", capture.Options{})
			if err != nil {
				continue
			}
			p, err := tree.Open(opened.Scene)
			if err != nil {
				continue
			}
			row, _ := p.Row(c.Structure)
			require.NoError(t, inspect.Tree(t.Context(), io.Discard, p, row, 3))
			for _, at := range c.Offsets[:min(len(c.Offsets), 3)] {
				if uint64(at) < uint64(p.Structures[row].Nodes.Size) {
					var out strings.Builder
					require.NoError(t, inspect.Record(t.Context(), &out, p, row, at))
					assert.Contains(t, out.String(), fmt.Sprintf("\n  %08x  ", at), "%s %s", family, c.ID)
				}
			}
		}
	}
}

func FuzzRecord(f *testing.F) {
	sound := scenes.Spec{Layout: xe.RTAS, Triangles: 20, Instances: 3}.Must()
	for _, s := range sound.Structures {
		f.Add(uint16(0x100), s.Nodes.Bytes())
	}
	f.Fuzz(func(t *testing.T, at uint16, nodes []byte) {
		scene := &bvh.Scene{Structures: slices.Clone(sound.Structures)}
		scene.Structures[1].Nodes = bvh.BufferOf(slices.Clone(nodes))
		require.NotEmpty(t, printed(t, scene, -1))
		if int(at) < len(nodes) {
			require.Contains(t, printed(t, scene, int64(at)), "bytes, and")
		}
	})
}

func TestANodeLongerThanItsStrideIsPrintedWhole(t *testing.T) {
	layout, err := custom.Parse([]byte(`{"version": 1, "node": {"stride": 4, "size": 32,
		"fields": {"lo": {"type": "float32x3"}, "first": {"offset": 12, "type": "uint32"},
			"hi": {"offset": 16, "type": "float32x3"}, "count": {"offset": 28, "type": "uint32"}},
		"box": {"min": "lo", "max": "hi"}, "leaf": {"if": "count > 0", "first": "first"}, "children": {"link": "first + 8*slot"}}}`))
	require.NoError(t, err)
	scene := binaryTree([2]uint32{8, 0}, [2]uint32{0, 1}, [2]uint32{1, 1})
	scene.Structures[0].Layout = layout
	record := printed(t, scene, 0x20)
	assert.Contains(t, record, "00000030  00 00 80 3f")
	assert.Equal(t, record, printed(t, scene, 0x3c))
}
