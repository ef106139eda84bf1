package soundness

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

var trees = flag.Int("trees", 100, "sound scenes to try")

// comparedTrees is how many of the scenes also go to every backend.
const comparedTrees = 100

func TestSoundTreesPassAtEveryScale(t *testing.T) {
	for trial := range *trees {
		random := rand.New(rand.NewPCG(*seed, uint64(trial)))
		// The first two are the ends of the range.
		exponent := -30 + 48*min(float64(trial), 1)
		if trial > 1 {
			exponent = -30 + 48*random.Float64()
		}
		scene := randomScene(t, random, math.Pow(10, exponent))
		report, err := check.Scene(t.Context(), scene, check.Options{})
		require.NoError(t, err)
		require.True(t, report.Valid, "trial %d, at a scale of 1e%.1f:\n%s", trial, exponent, checktest.Text(report))
		if trial < comparedTrees {
			checktest.Check(t, scene, check.Options{})
		}
	}
}

// randomScene has a mesh, which may be split, flat, transformed or far from the origin, and instances of it.
func randomScene(t *testing.T, random *rand.Rand, scale float64) *bvh.Scene {
	shape := []scenes.Shape{scenes.Terrain, scenes.Knot, scenes.Soup, scenes.Slivers}[random.IntN(4)]
	m := shape(1+random.IntN(300), random.Uint64())
	var size, offset [3]float64
	for axis := range size {
		size[axis] = []float64{scale, scale, scale, scale, scale * 1e-5, 0}[random.IntN(6)]
		offset[axis] = min(scale*[]float64{0, 0, 1, 1e3, 1e6}[random.IntN(5)], 1e18)
	}
	for i := range m.Vertices {
		for axis, x := range m.Vertices[i] {
			m.Vertices[i][axis] = float32(float64(x)*size[axis] + offset[axis])
		}
	}
	placements := scenes.Placements(1+random.IntN(20), random.Uint64())
	for i := range placements {
		for row := range 3 {
			placements[i][4*row+3] *= float32(scale)
		}
	}
	geometry := m.Geometry()
	if random.IntN(4) == 0 {
		geometry.Transform = &placements[0]
	}

	opts := build.Options{Layout: []bvh.Layout{xe.RTAS, tinybvh.Binary}[random.IntN(2)], Name: "mesh", Address: 1 << 32, Splits: float64(random.IntN(3))}
	bottom, err := build.New(t.Context(), []bvh.Geometry{geometry}, opts)
	require.NoError(t, err)
	targets := []*build.Tree{bottom}
	top, err := build.New(t.Context(), []bvh.Geometry{scenes.Instances(targets, placements)}, build.Options{Layout: opts.Layout, Name: "world", Targets: targets})
	require.NoError(t, err)
	return scenes.Of(bottom, top)
}
