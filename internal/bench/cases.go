package bench

import (
	"context"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// generated is a scene that the benchmark makes for itself.
type generated struct {
	name string
	// spec has the usual size, which is that of each mesh.
	spec scenes.Spec
	// heavy scenes get a tenth of their size on a small machine. Fixed ones never change theirs.
	heavy, fixed bool
	// change, if not nil, is applied to the built scene.
	change func(*bvh.Structure)
	// wrecked scenes must have errors, and all others none.
	wrecked bool
	// against names an earlier scene, whose time this one's is compared with.
	against string
}

const million = 1_000_000

var catalogue = []generated{
	{name: "tiny", fixed: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 1000}},
	{name: "small", fixed: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 10_000}},
	{name: "terrain-100k", fixed: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 100_000}},
	{name: "terrain-1m", fixed: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: million}},
	{name: "terrain", spec: scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million}},
	{name: "scattered", heavy: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Scattered: true}},
	{name: "shuffled", heavy: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Shape: scenes.Shuffled(scenes.Terrain)}},
	{name: "soup", heavy: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 10 * million, Shape: scenes.Soup}},
	{name: "tinybvh", heavy: true, spec: scenes.Spec{Layout: tinybvh.Binary, Triangles: 10 * million}},
	{name: "described", heavy: true, spec: scenes.Spec{Layout: tinybvh.Binary, Triangles: 10 * million}, change: scenes.ToThreeMeshBVH},
	{name: "instances", heavy: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 1000, Meshes: 10_000, Instances: 100_000}},
	{name: "unsplit", spec: scenes.Spec{Layout: xe.RTAS, Triangles: million, Shape: scenes.Slivers}},
	{name: "split", against: "unsplit", spec: scenes.Spec{Layout: xe.RTAS, Triangles: million, Shape: scenes.Slivers, Splits: 1}},
	{name: "wrecked", against: "terrain-1m", wrecked: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: million}, change: scenes.MoveVertices},
}

// Names lists the generated scenes.
func Names() []string {
	var names []string
	for _, g := range catalogue {
		names = append(names, g.name)
	}
	return names
}

// triangles returns the scene's usual size, or the one that was asked for.
func (g *generated) triangles(asked int, smallMachine bool) int {
	usual := g.spec.Triangles * max(g.spec.Meshes, 1)
	switch {
	case g.fixed:
		return usual
	case asked != 0:
		return asked
	case g.heavy && smallMachine:
		return usual / 10
	}
	return usual
}

func (g *generated) build(ctx context.Context, triangles int) (*bvh.Scene, error) {
	spec := g.spec
	if spec.Meshes == 0 {
		spec.Triangles = triangles
	} else {
		meshes := max(1, triangles/spec.Triangles)
		spec.Meshes, spec.Instances = meshes, meshes*(spec.Instances/spec.Meshes)
	}
	scene, err := spec.Build(ctx)
	if err == nil && g.change != nil {
		g.change(&scene.Structures[0])
	}
	return scene, err
}
