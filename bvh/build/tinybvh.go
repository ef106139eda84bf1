package build

import (
	"errors"
	"fmt"
	"math"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// binaryTree is the format tinybvh. Its unit is a node.
type binaryTree struct{}

type binaryNode struct {
	min   point
	first uint32
	max   point
	count uint32
}

// binaryPreamble is the root, and a node of padding that puts siblings in one cache line.
const binaryPreamble = 2

func (binaryTree) shape() shape {
	return shape{
		width: 2, leafSize: 2, sahDepth: 34, // halving takes at most 29 more, and tinybvh's stack has 64 entries
		worstGrade: kernel.Huge, maxCoordinate: math.Inf(1), maxPrimitives: bvh.MaxPrimitives,
	}
}

func (binaryTree) accept(geometries []bvh.Geometry) error {
	if len(geometries) > 1 {
		return fmt.Errorf("a tinybvh tree has one geometry, not %d", len(geometries))
	}
	if len(geometries) == 1 && geometries[0].Type == bvh.Quads {
		return errors.New("a tinybvh tree cannot hold quads")
	}
	return nil
}

func (binaryTree) size(_ *inputs, children int, _ []ref) uint32 { return uint32(children) }

func (binaryTree) write(t *Tree, _ *inputs) {
	w := binaryWriter{tree: t, entries: make([]uint32, len(t.refs))}
	t.Bounds = bvh.Box(emptyBox)
	if len(t.refs) > 0 { // the layout has no way to write an empty node
		w.out = make([]binaryNode, binaryPreamble+t.nodes[0].size)
		w.node(&t.nodes[0], 0, binaryPreamble)
		t.Bounds = bvh.Box{Min: w.out[0].min, Max: w.out[0].max}
	}
	t.Structure.Nodes = bvh.BufferOf(w.out)
	t.Structure.Primitives = bvh.ArrayOf(w.entries, bvh.Uint32)
}

type binaryWriter struct {
	tree    *Tree
	out     []binaryNode
	entries []uint32
}

// node writes n at one index, and all that lies below it from another.
func (w *binaryWriter) node(n *node, at, below uint32) {
	bounds := emptyBox
	if n.bottom {
		for i := n.first; i < n.first+uint32(n.count); i++ {
			w.entries[i] = w.tree.refs[i].primitive
			bounds.unite(&w.tree.refs[i].box)
		}
		w.out[at] = binaryNode{bounds.Min, n.first, bounds.Max, uint32(n.count)}
		return
	}
	if n.size >= parallelSize {
		atOnce(2, func(i int) { w.child(n, uint32(i), below) })
	} else {
		w.child(n, 0, below)
		w.child(n, 1, below)
	}
	bounds.include(&w.out[below].min, &w.out[below].max)
	bounds.include(&w.out[below+1].min, &w.out[below+1].max)
	w.out[at] = binaryNode{bounds.Min, below, bounds.Max, 0}
}

func (w *binaryWriter) child(n *node, i, below uint32) {
	children := w.tree.nodes[n.first:]
	w.node(&children[i], below+i, below+n.own+i*children[0].size)
}
