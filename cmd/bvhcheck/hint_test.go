package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
)

func TestAdviceOnCopiesWithoutIDs(t *testing.T) {
	layout, err := custom.Parse([]byte(`{"version": 1,
		"node": {"stride": 28, "fields": {"lo": {"type": "float32x3"}, "hi": {"offset": 12, "type": "float32x3"}, "n": {"offset": 24, "type": "float32"}},
			"box": {"min": "lo", "max": "hi"}, "leaf": {"if": "n > 0", "first": 0, "count": "int(n)"}, "children": {"link": "self + 1 + slot"}},
		"primitive": {"stride": 36, "vertices": ["a", "b", "c"],
			"fields": {"a": {"type": "float32x3"}, "b": {"offset": 12, "type": "float32x3"}, "c": {"offset": 24, "type": "float32x3"}}}}`))
	require.NoError(t, err)
	triangles := [][9]float32{{0, 0, 0, 1, 0, 0, 0, 1, 0}, {0, 0, 1, 1, 0, 1, 0, 1, 1}, {0, 0, 2, 1, 0, 2, 0, 1, 2}}
	holding := func(n float32) string {
		dir := savedScene(t, &bvh.Scene{Structures: []bvh.Structure{{
			Name: "stack", Layout: layout, Nodes: bvh.BufferOf([]float32{0, 0, 0, 1, 1, 2, n}),
			Primitives: bvh.ArrayOf(triangles, bvh.Described),
			Geometries: []bvh.Geometry{{Vertices: bvh.NewArray(bvh.BufferOf(triangles), bvh.Float32x3, 12)}},
		}}})
		return invoke(t, statusInvalid, "check", "--witness", dir).stdout
	}
	assert.Contains(t, holding(1), "hint: most of the tree fails")
	assert.NotContains(t, holding(2), "hint")
	assert.Contains(t, holding(4), "no witness: the leaves have no ids")
}
