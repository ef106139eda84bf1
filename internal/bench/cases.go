package bench

import (
	"context"
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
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
	{name: "described", heavy: true, spec: scenes.Spec{Layout: tinybvh.Binary, Triangles: 10 * million}, change: toThreeMeshBVH},
	{name: "instances", heavy: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: 1000, Meshes: 10_000, Instances: 100_000}},
	{name: "unsplit", spec: scenes.Spec{Layout: xe.RTAS, Triangles: million, Shape: scenes.Slivers}},
	{name: "split", against: "unsplit", spec: scenes.Spec{Layout: xe.RTAS, Triangles: million, Shape: scenes.Slivers, Splits: 1}},
	{name: "wrecked", against: "terrain-1m", wrecked: true, spec: scenes.Spec{Layout: xe.RTAS, Triangles: million}, change: moveVertices},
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

func elements[T any](b bvh.Buffer) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes()))), b.Size()/int64(unsafe.Sizeof(element)))
}

// moveVertices puts a fault in every leaf, as a forgotten refit does.
func moveVertices(s *bvh.Structure) {
	vertices := slices.Clone(elements[[3]float32](s.Geometries[0].Vertices.Buffer))
	for i := range vertices {
		vertices[i][1]++
	}
	s.Geometries[0].Vertices = bvh.ArrayOf(vertices, bvh.Float32x3)
}

// toThreeMeshBVH rewrites a tinybvh tree as that library would have it: depth first,
// with leaves of up to ten triangles, and the index buffer in their order.
func toThreeMeshBVH(s *bvh.Structure) {
	const largestLeaf, leafMark = 10, 0xffff << 16
	type binaryNode struct {
		min   [3]float32
		first uint32
		max   [3]float32
		count uint32
	}
	type threeNode struct {
		box        bvh.Box
		link, kind uint32
	}
	from, entries := elements[binaryNode](s.Nodes), elements[uint32](s.Primitives.Buffer)
	triangles := elements[[3]uint32](s.Geometries[0].Indices.Buffer)
	var nodes []threeNode
	indices := make([][3]uint32, 0, len(entries))
	var write func(n *binaryNode)
	write = func(n *binaryNode) {
		self, first := len(nodes), len(indices)
		nodes = append(nodes, threeNode{box: bvh.Box{Min: n.min, Max: n.max}})
		if n.count == 0 {
			write(&from[n.first])
			nodes[self].link = uint32(len(nodes) - self)
			write(&from[n.first+1])
		}
		for i := range n.count {
			indices = append(indices, triangles[entries[n.first+i]])
		}
		if count := len(indices) - first; count <= largestLeaf {
			nodes = nodes[:self+1]
			nodes[self].link, nodes[self].kind = uint32(first), leafMark|uint32(count)
		}
	}
	write(&from[0])
	s.Layout, s.Nodes, s.Primitives = custom.ThreeMeshBVH, bvh.BufferOf(nodes), bvh.Array{}
	s.Geometries[0].Indices = bvh.NewArray(bvh.BufferOf(indices), bvh.Uint32, 0)
}
