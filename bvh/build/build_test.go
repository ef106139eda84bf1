package build_test

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

var layouts = []bvh.Layout{xe.RTAS, tinybvh.Binary}

func mustBuild(t testing.TB, opts build.Options, geometries ...bvh.Geometry) *build.Tree {
	t.Helper()
	tree, err := build.New(t.Context(), geometries, opts)
	require.NoError(t, err)
	return tree
}

func TestOutputDoesNotDependOnThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	g := scenes.Terrain(140_000, 1).Geometry()
	for _, layout := range layouts {
		runtime.GOMAXPROCS(1)
		one := mustBuild(t, build.Options{Layout: layout, Splits: 0.2}, g).Structure
		runtime.GOMAXPROCS(7)
		many := mustBuild(t, build.Options{Layout: layout, Splits: 0.2}, g).Structure
		assert.True(t, slices.Equal(one.Nodes.Bytes(), many.Nodes.Bytes()), layout.Name())
		assert.True(t, slices.Equal(one.Primitives.Buffer.Bytes(), many.Primitives.Buffer.Bytes()), layout.Name())
	}
}

func TestTrianglesPairByIndexWithinAWindow(t *testing.T) {
	// The first and the last triangle share an edge, and those between get no leaf.
	blocks := func(between int, last ...uint32) int64 {
		m := mesh.Mesh{Vertices: scenes.Soup(2, 1).Vertices}
		m.Indices = slices.Concat([]uint32{0, 1, 2}, slices.Repeat([]uint32{99, 99, 99}, between), last)
		return mustBuild(t, build.Options{Layout: xe.RTAS}, m.Geometry()).Structure.Nodes.Size()/64 - 3
	}
	assert.EqualValues(t, 1, blocks(0, 2, 1, 3))
	assert.EqualValues(t, 1, blocks(30, 3, 0, 2))
	assert.EqualValues(t, 2, blocks(31, 3, 0, 2))
	assert.EqualValues(t, 2, blocks(0, 2, 3, 4))
}

func TestRefitOfTheSameInputsChangesNothing(t *testing.T) {
	g := scenes.Knot(500, 1).Geometry()
	for _, layout := range layouts {
		tree := mustBuild(t, build.Options{Layout: layout}, g)
		refitted, err := tree.Refit(t.Context(), []bvh.Geometry{g})
		require.NoError(t, err)
		assert.Equal(t, tree.Structure.Nodes.Bytes(), refitted.Structure.Nodes.Bytes())
	}
}

func TestRefitRefusesWhatNeedsABuild(t *testing.T) {
	tree := mustBuild(t, build.Options{Layout: xe.RTAS}, scenes.Terrain(50, 1).Geometry())
	spoiled := scenes.Terrain(50, 1)
	spoiled.Vertices[0][0] = float32(math.NaN())
	for want, m := range map[string]*mesh.Mesh{
		"same number, types and counts":   scenes.Terrain(51, 1),
		"primitive 0 has become unusable": spoiled,
		"has other indices":               scenes.Shuffled(scenes.Terrain)(50, 1),
	} {
		_, err := tree.Refit(t.Context(), []bvh.Geometry{m.Geometry()})
		assert.ErrorContains(t, err, want)
	}
	_, err := new(build.Tree).Refit(t.Context(), nil)
	assert.ErrorContains(t, err, "does not come from")
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	sound := scenes.Terrain(8, 1).Geometry()
	changed := func(change func(*bvh.Geometry)) []bvh.Geometry {
		g := sound
		change(&g)
		return []bvh.Geometry{g}
	}
	instances := func(opts build.Options) []bvh.Geometry {
		return []bvh.Geometry{scenes.Instances([]*build.Tree{mustBuild(t, opts, sound)}, scenes.Placements(1, 1))}
	}
	rtas, binary := build.Options{Layout: xe.RTAS, Address: 0x100}, build.Options{Layout: tinybvh.Binary, Name: "lost"}
	for _, c := range []struct {
		want       string
		opts       build.Options
		geometries []bvh.Geometry
	}{
		{"no layout", build.Options{}, nil},
		{"has no version 3", build.Options{Layout: xe.RTAS, Version: 3}, nil},
		{"budget for splits", build.Options{Layout: xe.RTAS, Splits: math.NaN()}, nil},
		{"target 0 is nil", build.Options{Layout: xe.RTAS, Targets: []*build.Tree{nil}}, nil},
		{"one geometry, not 2", binary, []bvh.Geometry{sound, sound}},
		{"cannot hold quads", binary, changed(func(g *bvh.Geometry) { g.Type = bvh.Quads })},
		{"has no boxes", rtas, changed(func(g *bvh.Geometry) { g.Type = bvh.AABBs })},
		{"do not fit", rtas, changed(func(g *bvh.Geometry) { g.Indices.Count++ })},
		{"do not fit", rtas, changed(func(g *bvh.Geometry) { g.Vertices.Count = -1 })},
		{"misaligned", rtas, changed(func(g *bvh.Geometry) { g.Vertices.Stride = 2 })},
		{"have the format uint32", rtas, changed(func(g *bvh.Geometry) { g.Vertices.Format = bvh.Uint32 })},
		{"device memory", rtas, changed(func(g *bvh.Geometry) { g.Vertices.Buffer = bvh.DeviceBuffer(1, 0, 999) })},
		{"links to 0x100", rtas, instances(rtas)},
		{`no target is called "lost"`, binary, instances(binary)},
		{"needs Vulkan's instance records", rtas, instances(binary)},
	} {
		_, err := build.New(t.Context(), c.geometries, c.opts)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestACancelledBuildStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := build.New(ctx, []bvh.Geometry{scenes.Soup(10, 1).Geometry()}, build.Options{Layout: xe.RTAS})
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkTerrain(b *testing.B) {
	for _, triangles := range []int{1e6, 1e7} {
		for _, layout := range layouts {
			b.Run(fmt.Sprint(layout.Name(), "/", triangles), func(b *testing.B) {
				g := scenes.Terrain(triangles, 1).Geometry()
				for b.Loop() {
					tree := mustBuild(b, build.Options{Layout: layout}, g)
					b.ReportMetric(float64(tree.Structure.Nodes.Size())/float64(triangles), "node-bytes/triangle")
				}
			})
		}
	}
}
