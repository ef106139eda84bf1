package custom_test

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// This file is the part of an engine that comes before its layout: meshes, instances and a builder.

type vec = [3]float32

type node struct {
	bvh.Box
	children []*node
	items    []int // in a leaf
	index    int   // set by number
	parent   *node
}

func boundsOf(points ...vec) bvh.Box {
	box := bvh.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		for axis, x := range p {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
	return box
}

// buildTree splits at the median until a leaf is small enough.
func buildTree(boxes []bvh.Box, width, leafSize int) *node {
	var split func(items []int, depth int, parent *node) *node
	split = func(items []int, depth int, parent *node) *node {
		n := &node{Box: boxes[items[0]], parent: parent}
		for _, i := range items {
			n.Box = boundsOf(n.Min, n.Max, boxes[i].Min, boxes[i].Max)
		}
		if len(items) <= leafSize {
			n.items = items
			return n
		}
		slices.SortFunc(items, func(a, b int) int { return cmp.Compare(boxes[a].Min[depth%3], boxes[b].Min[depth%3]) })
		for part := range slices.Chunk(items, (len(items)+width-1)/width) {
			n.children = append(n.children, split(part, depth+1, n))
		}
		return n
	}
	items := make([]int, len(boxes))
	for i := range items {
		items[i] = i
	}
	return split(items, 0, nil)
}

func (n *node) isLeaf() bool { return n.children == nil }

func (n *node) depthFirst() []*node {
	nodes := []*node{n}
	for _, child := range n.children {
		nodes = append(nodes, child.depthFirst()...)
	}
	return nodes
}

// breadthFirst puts siblings side by side.
func (n *node) breadthFirst() []*node {
	nodes := []*node{n}
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, nodes[i].children...)
	}
	return nodes
}

func number(nodes []*node, first int) []*node {
	for i, n := range nodes {
		n.index = first + i
	}
	return nodes
}

// buffer is bytes as an engine uploads them. An int takes four.
type buffer []byte

func (b *buffer) put(values ...any) {
	for _, v := range values {
		if n, ok := v.(int); ok {
			v = int32(n)
		}
		var err error
		if *b, err = binary.Append(*b, binary.LittleEndian, v); err != nil {
			panic(err)
		}
	}
}

// pad adds bytes that were never written.
func (b *buffer) pad(n int) { *b = append(*b, slices.Repeat([]byte{0xcd}, n)...) }

func (b buffer) whole() bvh.Buffer { return bvh.BufferOf(b) }

func (b buffer) words() bvh.Array { return bvh.NewArray(b.whole(), bvh.Uint32, 0) }

func poke(b bvh.Buffer, offset int, values ...any) {
	var patch buffer
	patch.put(values...)
	copy(b.Bytes()[offset:offset+len(patch)], patch)
}

func peek(b bvh.Buffer, offset int) int {
	return int(int32(binary.LittleEndian.Uint32(b.Bytes()[offset:])))
}

func peekFloat(b bvh.Buffer, offset int) float32 {
	return math.Float32frombits(uint32(peek(b, offset)))
}

type model struct {
	*mesh.Mesh
	name        string
	firstVertex int // among all models'
}

func (m model) indices(triangle, base int) [3]int32 {
	i := m.Indices[3*triangle:]
	return [3]int32{int32(base) + int32(i[0]), int32(base) + int32(i[1]), int32(base) + int32(i[2])}
}

func (m model) corners(triangle int) [3]vec {
	i := m.indices(triangle, 0)
	return [3]vec{m.Vertices[i[0]], m.Vertices[i[1]], m.Vertices[i[2]]}
}

func (m model) edges(triangle int) [3]vec {
	c := m.corners(triangle)
	for axis := range 3 {
		c[1][axis], c[2][axis] = c[1][axis]-c[0][axis], c[2][axis]-c[0][axis]
	}
	return c
}

func (m model) boxes() (boxes []bvh.Box) {
	for triangle := range len(m.Indices) / 3 {
		corners := m.corners(triangle)
		boxes = append(boxes, boundsOf(corners[:]...))
	}
	return boxes
}

func (m model) structure(params map[string]int64) bvh.Structure {
	return bvh.Structure{Name: m.name, Params: params, Geometries: []bvh.Geometry{m.Geometry()}}
}

type matrix [12]float32

var identity = matrix{0: 1, 5: 1, 10: 1}

func (m matrix) apply(p vec) (q vec) {
	for row := range 3 {
		q[row] = m[4*row]*p[0] + m[4*row+1]*p[1] + m[4*row+2]*p[2] + m[4*row+3]
	}
	return q
}

func (m matrix) inverse() (inverse matrix) {
	at := func(row, column int) float64 { return float64(m[row%3*4+column%3]) }
	cofactor := func(r, c int) float64 { return at(r+1, c+1)*at(r+2, c+2) - at(r+1, c+2)*at(r+2, c+1) }
	determinant := at(0, 0)*cofactor(0, 0) + at(0, 1)*cofactor(0, 1) + at(0, 2)*cofactor(0, 2)
	for row := range 3 {
		var shift float64
		for column := range 3 {
			element := cofactor(column, row) / determinant
			inverse[4*row+column] = float32(element)
			shift -= element * float64(m[4*column+3])
		}
		inverse[4*row+3] = float32(shift)
	}
	return inverse
}

func (m matrix) rows() [16]float32 { return [16]float32(append(m[:], 0, 0, 0, 1)) }

func (m matrix) columns() (columns [16]float32) {
	for i, x := range m.rows() {
		columns[i%4*4+i/4] = x
	}
	return columns
}

// world has three models, the last of one triangle. Instance i places model i%3, and instance 0 does not move it.
type world struct {
	models     []model
	transforms []matrix
}

func newWorld() *world { return worldOf(40, 60) }

func worldOf(terrain, knot int) *world {
	w, first := new(world), 0
	for i, m := range []*mesh.Mesh{scenes.Terrain(terrain, 1), scenes.Knot(knot, 2), scenes.Soup(1, 3)} {
		w.models = append(w.models, model{m, fmt.Sprint("mesh", i), first})
		first += len(m.Vertices)
	}
	w.transforms = []matrix{identity}
	for _, m := range scenes.Placements(6, 4) {
		w.transforms = append(w.transforms, m)
	}
	return w
}

func (w *world) instanceBoxes() (boxes []bvh.Box) {
	for i, m := range w.transforms {
		var points []vec
		for _, v := range w.models[i%3].Vertices {
			points = append(points, m.apply(v))
		}
		boxes = append(boxes, boundsOf(points...))
	}
	return boxes
}

func (w *world) top(params map[string]int64, records buffer, stride int64) bvh.Structure {
	return bvh.Structure{Name: "world", Params: params, Geometries: []bvh.Geometry{{
		Type: bvh.Instances, Instances: bvh.NewArray(records.whole(), bvh.Described, stride), Targets: []string{"mesh2", "mesh0", "mesh1"},
	}}}
}

// share gives every structure the nodes, and all but the top level the primitives.
func share(structures []bvh.Structure, nodes, primitives buffer) []bvh.Structure {
	for i := range structures {
		structures[i].Nodes = nodes.whole()
		if primitives != nil && structures[i].Name != "world" {
			structures[i].Primitives = primitives.words()
		}
	}
	return structures
}

func documented(t testing.TB, name string) *custom.Layout {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "layouts", name+".json"))
	require.NoError(t, err)
	return parse(t, string(text))
}

func parse(t testing.TB, text string) *custom.Layout {
	t.Helper()
	layout, err := custom.Parse([]byte(text))
	require.NoError(t, err)
	return layout
}

func sceneOf(layout bvh.Layout, structures ...bvh.Structure) *bvh.Scene {
	for i := range structures {
		structures[i].Layout = layout
	}
	return &bvh.Scene{Structures: structures}
}

// requireSound also sees that nothing was left unchecked.
func requireSound(t testing.TB, scene *bvh.Scene) {
	t.Helper()
	report := checktest.Check(t, scene, check.Options{})
	require.Empty(t, report.Findings, checktest.Text(report))
	require.Empty(t, report.Notes, checktest.Text(report))
}

// requireFinding returns the first finding that has a code.
func requireFinding(t testing.TB, scene *bvh.Scene, code fault.Code) check.Finding {
	t.Helper()
	report := checktest.Check(t, scene, check.Options{})
	i := slices.Index(checktest.Codes(report), code)
	require.GreaterOrEqual(t, i, 0, "no %s in\n%s", code, checktest.Text(report))
	return report.Findings[i]
}
