package plan

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
)

func TestTheLimitOnPrimitivesIsExact(t *testing.T) {
	boxes := func(count int64) bvh.Geometry {
		return bvh.Geometry{Type: bvh.AABBs, Boxes: bvh.Array{Buffer: bvh.BufferOf(make([]float32, 6)), Format: bvh.AABB, Count: count}}
	}
	scene := &bvh.Scene{Structures: []bvh.Structure{{Geometries: []bvh.Geometry{boxes(1), boxes(bvh.MaxPrimitives - 1)}}}}
	p, err := New(scene)
	require.NoError(t, err)
	require.NoError(t, p.Reset(scene))
	scene.Structures[0].Geometries[0] = boxes(2)
	assert.ErrorContains(t, p.Reset(scene), "which is the limit")
}
