package scenes

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
)

// The size of the demo's scene.
const (
	DemoTerrain   = 200_000 // triangles
	DemoKnot      = 20_000
	DemoInstances = 100
)

// Demo returns an xe-rtas scene of three structures: "terrain", "knot" and "world", which places both.
func Demo(ctx context.Context) (*bvh.Scene, error) {
	spec := Spec{Layout: xe.RTAS, Triangles: DemoTerrain}
	terrain, err := spec.tree(ctx, Terrain(DemoTerrain, 1).Geometry(), build.Options{Name: "terrain", Address: spec.address(0)})
	if err != nil {
		return nil, err
	}
	knot, err := spec.tree(ctx, Knot(DemoKnot, 1).Geometry(), build.Options{Name: "knot", Address: spec.address(1)})
	if err != nil {
		return nil, err
	}
	meshes := []*build.Tree{terrain, knot}
	world, err := spec.tree(ctx, Instances(meshes, Placements(DemoInstances, 1)), build.Options{Name: "world", Address: spec.address(2), Targets: meshes})
	if err != nil {
		return nil, err
	}
	return Of(terrain, knot, world), nil
}

// DamageDemo gives each structure of a [Demo] scene one fault of a kind that builders have, and tells what it did.
func DamageDemo(scene *bvh.Scene) []string {
	const (
		root   = 128
		mask   = 21 // in a node
		upperX = 34 // in a node, of its first slot
	)
	terrain, knot, world := &scene.Structures[0], &scene.Structures[1], &scene.Structures[2]

	own(&terrain.Nodes)[root+upperX] -= 2

	nodes := own(&knot.Nodes)
	child := root + 64*binary.LittleEndian.Uint32(nodes[root+linkOffset:])
	nodes[child+mask] = 0

	world.Geometries = slices.Clone(world.Geometries)
	records := own(&world.Geometries[0].Instances.Buffer)
	clear(records[7*64+12:][:4]) // the x of instance 7's translation

	return []string{
		"terrain: a box of the root shrinks by two steps of its grid",
		"knot: a node's ray mask is left at zero",
		"world: instance 7 moves, and the tree is not rebuilt",
	}
}

// own replaces a buffer with a copy, and returns its bytes.
func own(b *bvh.Buffer) []byte {
	*b = bvh.BufferOf(slices.Clone(b.Bytes()))
	return b.Bytes()
}
