package check_test

import (
	"fmt"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// These setups serve the trials that need a feature which the builder's two layouts lack.

const wideLayout = `{"version": 1, "name": "wide", "node": {
	"stride": 52,
	"fields": {
		"lo": {"offset": 0, "type": "float32x3"}, "hi": {"offset": 12, "type": "float32x3"},
		"child": {"offset": "24 + 4*slot", "type": "uint32"},
		"first": {"offset": 40, "type": "uint32"}, "count": {"offset": 44, "type": "uint32"}
	},
	"box": {"min": "lo", "max": "hi"},
	"leaf": {"if": "count > 0", "first": "first", "count": "count"},
	"children": {"width": 4, "link": "child"}
}}`

// linkedLayout is tinybvh's, with a buffer of parents and one of skip links.
const linkedLayout = `{"version": 1, "name": "linked", "node": {
	"stride": 32,
	"fields": {
		"lo": {"offset": 0, "type": "float32x3"}, "first": {"offset": 12, "type": "uint32"},
		"hi": {"offset": 16, "type": "float32x3"}, "count": {"offset": 28, "type": "uint32"},
		"up": {"buffer": "parents", "stride": 4, "offset": 0, "type": "uint32"},
		"next": {"buffer": "skips", "stride": 4, "offset": 0, "type": "int32"}
	},
	"box": {"min": "lo", "max": "hi"},
	"leaf": {"if": "count > 0", "first": "first", "count": "count"},
	"children": {"link": ["first", "first + 1"]},
	"parent": "up", "skip": "next", "skip_end": "-1"
}}`

func linkedTree(r *rig) {
	smallTree(r)
	layout, err := custom.Parse([]byte(linkedLayout))
	require.NoError(r, err)
	r.last().Layout, r.last().Buffers = layout, map[string]bvh.Buffer{
		"parents": bvh.BufferOf([]int32{-1, -1, 0, 0, 2, 2, 3, 3}),
		"skips":   bvh.BufferOf([]int32{-1, -1, 3, -1, 5, 3, 7, -1}),
	}
}

// floatLeaf is one leaf that stores its first entry, counted from base, as a float.
func floatLeaf(base int) setup {
	return func(r *rig) {
		layout, err := custom.Parse(fmt.Appendf(nil, `{"version": 1, "name": "floats", "node": {
			"stride": 28,
			"fields": {"lo": {"offset": 0, "type": "float32x3"}, "hi": {"offset": 12, "type": "float32x3"}, "first": {"offset": 24, "type": "float32"}},
			"box": {"min": "lo", "max": "hi"},
			"leaf": {"if": "int(first) >= 0", "first": "int(first) - %d", "count": 1},
			"children": {"link": ["self + 1", "self + 2"]}
		}}`, base))
		require.NoError(r, err)
		nodes := bvh.BufferOf([]float32{0, 0, 0, 1, 1, 1, float32(base)})
		r.scene.Structures = []bvh.Structure{{Name: "leaf", Layout: layout, Nodes: nodes, Geometries: []bvh.Geometry{row(1).Geometry()}}}
	}
}

func fromTestdata(folder string) setup {
	return func(r *rig) { r.scene = *checktest.Open(r, corpus.InMemory(r, corpus.Testdata(r, "layouts", folder))) }
}

func misalignLavapipeChild(r *rig) {
	const firstChildOfRoot = (40 + 48) / 4
	r.words()[firstChildOfRoot] -= 8
}

// dropGRLSubtree empties the first slot of a GRL root, and forgets the inputs and the refit data that would tell.
func dropGRLSubtree(r *rig) {
	const root, backPointers, backPointersEnd, quadTable = 192, 40 / 4, 44 / 4, 88 / 4
	r.last().Geometries = nil
	r.words()[backPointersEnd], r.words()[quadTable] = r.words()[backPointers], r.words()[backPointers]
	nodes := r.last().Nodes.Bytes()
	nodes[root+28], nodes[root+34] = 0x80, 0
}

func requireBoxesThatStickOut(r *rig) {
	p, err := tree.Open(&r.scene)
	require.NoError(r, err)
	var w tree.Walker
	sticking := 0
	w.Walk(&p.Structures[0], func(step *tree.Step) bool {
		if step.Depth > 1 && w.Path[step.Depth-1].Box.Cuts(&step.Box) != 0 {
			sticking++
		}
		return true
	})
	require.Positive(r, sticking)
}
