package scenes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

var shapes = map[string]scenes.Shape{
	"terrain": scenes.Terrain, "knot": scenes.Knot, "soup": scenes.Soup, "slivers": scenes.Slivers,
	"shuffled": scenes.Shuffled(scenes.Terrain),
}

func TestShapesHaveTheirSizeAndFollowTheirSeed(t *testing.T) {
	for name, shape := range shapes {
		for _, triangles := range []int{0, 1, 2, 7, 1001} {
			assert.Len(t, shape(triangles, 1).Indices, 3*triangles, name)
		}
		assert.Equal(t, shape(100, 1), shape(100, 1), name)
		assert.NotEqual(t, shape(100, 1), shape(100, 2), name)
	}
}

func TestEverySceneIsClean(t *testing.T) {
	for name, shape := range shapes {
		for _, spec := range []scenes.Spec{
			{Triangles: 1},
			{Triangles: 3000, Scattered: true},
			{Triangles: 300, Splits: 2},
			{Triangles: 100, Meshes: 5, Instances: 300, Scattered: true},
			{Triangles: 1, Meshes: 3, Instances: 2},
		} {
			for _, spec.Layout = range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
				spec.Shape = shape
				report, err := check.Scene(t.Context(), spec.Must(), check.Options{})
				require.NoError(t, err)
				assert.Empty(t, report.Findings, "%s, %s: %+v", name, spec.Layout.Name(), spec)
			}
		}
	}
}

func TestScatteringOnlyMovesRecords(t *testing.T) {
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		ordered := scenes.Spec{Layout: layout}.Must().Structures[0].Nodes.Bytes()
		scattered := scenes.Spec{Layout: layout, Scattered: true}.Must().Structures[0].Nodes.Bytes()
		assert.Len(t, scattered, len(ordered))
		assert.NotEqual(t, ordered[len(ordered)/2:], scattered[len(ordered)/2:])
	}
}
