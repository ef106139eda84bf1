package shapes_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

func open(t *testing.T, spec scenes.Spec) *shapes.Scene {
	spec.Layout = xe.RTAS
	p, err := tree.Open(spec.Must())
	require.NoError(t, err)
	return shapes.New(p)
}

// Slabs side by side, with one left out, leave of a square exactly that one's width.
func TestOutside(t *testing.T) {
	square := shapes.Polygon{{0, 0, 0}, {1, 0, 1}, {1, 1, 1}, {0, 1, 0}}
	var slabs []shapes.Box
	for i := range 64 {
		slabs = append(slabs, shapes.Box{Min: shapes.Vec{float64(i) / 64, 0, 0}, Max: shapes.Vec{float64(i+1) / 64, 1, 1}})
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(slabs), func(i, j int) { slabs[i], slabs[j] = slabs[j], slabs[i] })
	work := 1 << 20
	assert.Empty(t, square.Outside(slabs, &work))
	gaps := square.Outside(slabs[1:], &work)
	require.Len(t, gaps, 1)
	assert.Equal(t, slabs[0].Centre()[0], gaps[0].Centre()[0])
	assert.InEpsilon(t, square.Normal().Length()/64, gaps[0].Normal().Length(), 1e-12)
	assert.Equal(t, []shapes.Polygon{square}, square.Outside([]shapes.Box{shapes.Empty()}, &work))
}

func TestThinningKeepsTheExtent(t *testing.T) {
	for _, spec := range []scenes.Spec{{Triangles: 20000}, {Shape: scenes.Soup, Triangles: 5000}, {Shape: scenes.Knot, Instances: 50}} {
		scene := open(t, spec)
		top := uint32(len(scene.Plan.Names) - 1)
		all := scene.All(top, 1<<20, shapes.Sampled)
		require.InEpsilon(t, max(spec.Triangles, 1000*spec.Instances), len(all), 0.01)
		for _, detail := range []shapes.Detail{shapes.Sampled, shapes.Coarse} {
			few := scene.All(top, 2000, detail)
			assert.LessOrEqual(t, len(few), 2000)
			assert.InEpsilon(t, shapes.Bounds(all).Size(), shapes.Bounds(few).Size(), 0.1)
		}
	}
}

func TestNearHoldsAllWithinItsRadius(t *testing.T) {
	scene := open(t, scenes.Spec{Triangles: 5000})
	all := scene.All(0, 5000, shapes.Sampled)
	centre := all[2525].Centre()
	near, radius := scene.Near(0, centre, 200)
	require.Less(t, len(near), 210)
	within := slices.DeleteFunc(slices.Clone(all), func(s shapes.Shape) bool { return s.Bounds().Distance(centre) >= radius })
	assert.Greater(t, len(within), 100)
	assert.Subset(t, near, within)
}
