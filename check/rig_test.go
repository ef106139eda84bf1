package check_test

import (
	"math"
	"slices"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

var (
	nan      = float32(math.NaN())
	inf      = float32(math.Inf(1))
	identity = [12]float32{0: 1, 5: 1, 10: 1}
)

// rig is a sound scene, in memory that a test may damage. The last structure is the one under test.
type rig struct {
	testing.TB
	scene bvh.Scene
	opts  check.Options
	mesh  *mesh.Mesh
	trees []*build.Tree
}

// node is one of tinybvh's.
type node struct {
	Min   [3]float32
	First uint32
	Max   [3]float32
	Count uint32
}

func view[T any](b bvh.Buffer) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes()))), b.Size()/int64(unsafe.Sizeof(element)))
}

func (r *rig) last() *bvh.Structure    { return &r.scene.Structures[len(r.scene.Structures)-1] }
func (r *rig) geometry() *bvh.Geometry { return &r.last().Geometries[0] }
func (r *rig) nodes() []node           { return view[node](r.last().Nodes) }
func (r *rig) entries() []uint32       { return view[uint32](r.last().Primitives.Buffer) }
func (r *rig) words() []uint32         { return view[uint32](r.last().Nodes) }
func (r *rig) boxes() []bvh.Box        { return view[bvh.Box](r.geometry().Boxes.Buffer) }
func (r *rig) records() []scenes.VulkanInstance {
	return view[scenes.VulkanInstance](r.geometry().Instances.Buffer)
}
func (r *rig) tinyRecords() []scenes.TinyBVHInstance {
	return view[scenes.TinyBVHInstance](r.geometry().Instances.Buffer)
}

func (r *rig) check() *check.Report { return checktest.Check(r.TB, &r.scene, r.opts) }

// add builds a structure whose inputs follow Vulkan's rules. Instances may link to the earlier ones.
func (r *rig) add(name string, layout bvh.Layout, geometries ...bvh.Geometry) *build.Tree {
	address := uint64(len(r.trees)+1) << 32
	built, err := build.New(r.Context(), geometries, build.Options{Layout: layout, Name: name, Address: address, Targets: r.trees})
	require.NoError(r, err)
	built.Structure.API = bvh.Vulkan
	r.trees, r.scene.Structures = append(r.trees, built), append(r.scene.Structures, built.Structure)
	return built
}

// rebuild builds the last structure again from its inputs as they are now.
func (r *rig) rebuild() {
	old := *r.last()
	r.trees, r.scene.Structures = r.trees[:len(r.trees)-1], r.scene.Structures[:len(r.trees)-1]
	r.add(old.Name, old.Layout, old.Geometries...)
	r.last().API, r.last().AllowUpdate = old.API, old.AllowUpdate
}

func (r *rig) refit() {
	last := len(r.trees) - 1
	refitted, err := r.trees[last].Refit(r.Context(), r.last().Geometries, r.trees[:last]...)
	require.NoError(r, err)
	r.last().Nodes, r.last().Primitives = refitted.Structure.Nodes, refitted.Structure.Primitives
}

// remember makes the scene as it is now the previous build.
func (r *rig) remember() {
	r.opts.Fingerprint = true
	r.opts.Previous = r.check().Fingerprint
}

func (r *rig) dropTree() { r.last().Nodes, r.last().Primitives = bvh.Buffer{}, bvh.Array{} }

// leaves returns the first link of each leaf of the last structure, in the order of a walk.
func (r *rig) leaves() (links []kernel.Link) {
	p, err := tree.Open(&r.scene)
	require.NoError(r, err)
	new(tree.Walker).Walk(&p.Structures[len(p.Names)-1], func(step *tree.Step) bool {
		if step.Link.Kind != kernel.NodeLink {
			links = append(links, step.Link)
		}
		return true
	})
	return links
}

// leaf returns the words of an xe-rtas structure from its first leaf on.
func (r *rig) leaf() []uint32 { return r.words()[r.leaves()[0].At/4:] }

// instanceLeaf returns the words of an xe-rtas structure from the leaf of one instance on.
func (r *rig) instanceLeaf(index uint32) []uint32 {
	leaves := r.leaves()
	i := slices.IndexFunc(leaves, func(link kernel.Link) bool { return r.words()[link.At/4+19] == index })
	return r.words()[leaves[i].At/4:]
}

type setup func(*rig)

func built(layout bvh.Layout, generate func() *mesh.Mesh) setup {
	return func(r *rig) {
		r.mesh = generate()
		r.add("mesh", layout, r.mesh.Geometry())
	}
}

func soup(n int) func() *mesh.Mesh    { return func() *mesh.Mesh { return scenes.Soup(n, 1) } }
func terrain(n int) func() *mesh.Mesh { return func() *mesh.Mesh { return scenes.Terrain(n, 1) } }

func then(steps ...setup) setup {
	return func(r *rig) {
		for _, step := range steps {
			step(r)
		}
	}
}

var (
	binaryTerrain = built(tinybvh.Binary, terrain(200))
	binarySoup    = built(tinybvh.Binary, soup(200))
	wideTerrain   = built(xe.RTAS, terrain(2000))
	inputsAlone   = then(binaryTerrain, (*rig).dropTree)
)

func someBoxes(r *rig)   { r.add("boxes", xe.RTAS, scenes.Boxes(40, 1)) }
func dropInputs(r *rig)  { r.last().Geometries = nil }
func withQuality(r *rig) { r.opts.Quality = true }

func updatable(r *rig) {
	r.last().AllowUpdate = true
	r.remember()
}

func under(api bvh.API) setup { return func(r *rig) { r.last().API = api } }

// world places two meshes, in turn, n times.
func world(layout bvh.Layout, n int) setup {
	return func(r *rig) {
		r.mesh = scenes.Terrain(50, 1)
		r.add("a", layout, r.mesh.Geometry())
		r.add("b", layout, scenes.Knot(100, 1).Geometry())
		r.add("world", layout, scenes.Instances(r.trees, scenes.Placements(n, 1)))
	}
}

var (
	wideWorld   = world(xe.RTAS, 20)
	binaryWorld = world(tinybvh.Binary, 20)
)

// row returns n triangles side by side along x, two apart.
func row(n int) *mesh.Mesh {
	m := new(mesh.Mesh)
	for i := range n {
		x := float32(2 * i)
		m.Vertices = append(m.Vertices, [3]float32{x, 0, 0}, [3]float32{x + 1, 0, 1}, [3]float32{x, 1, 0})
		m.Indices = append(m.Indices, uint32(3*i), uint32(3*i+1), uint32(3*i+2))
	}
	return m
}

// over returns the node that bounds n triangles of a row.
func over(first, n int) node {
	return node{Min: [3]float32{float32(2 * first), 0, 0}, Max: [3]float32{float32(2*(first+n) - 1), 1, 1}, First: uint32(first), Count: uint32(n)}
}

func inner(n node, child uint32) node {
	n.First, n.Count = child, 0
	return n
}

// addByHand adds a tinybvh tree whose entries start as 0, 1, 2 and so on.
func (r *rig) addByHand(name string, g bvh.Geometry, entries int, nodes ...node) {
	order := make([]uint32, entries)
	for i := range order {
		order[i] = uint32(i)
	}
	r.scene.Structures = append(r.scene.Structures, bvh.Structure{
		Name: name, Layout: tinybvh.Binary, API: bvh.Vulkan, Nodes: bvh.BufferOf(nodes),
		Primitives: bvh.ArrayOf(order, bvh.Uint32), Geometries: []bvh.Geometry{g},
	})
}

// smallTree has two inner nodes, 2 and 3, below its root, and the leaves 4 to 7 of six triangles each.
func smallTree(r *rig) {
	r.mesh = row(24)
	r.addByHand("mesh", r.mesh.Geometry(), 24, inner(over(0, 24), 2), node{},
		inner(over(0, 12), 4), inner(over(12, 12), 6), over(0, 6), over(6, 6), over(12, 6), over(18, 6))
}

// chainOf returns n inner nodes over n+1 triangles of a row, each with a leaf beside the next.
func chainOf(n int) []node {
	nodes := []node{inner(over(0, n+1), 2), {}}
	for i := range n {
		nodes = append(nodes, over(i, 1), inner(over(i+1, n-i), uint32(2*i+4)))
	}
	nodes[len(nodes)-1] = over(n, 1)
	return nodes
}

func chain(n, limit int) setup {
	return func(r *rig) {
		r.mesh, r.scene.Structures, r.opts.StackLimit = row(n+1), nil, limit
		r.addByHand("chain", r.mesh.Geometry(), n+1, chainOf(n)...)
	}
}

// splitTriangle is one long triangle in three leaves, of which the middle one, node 4, holds no vertex.
func splitTriangle(r *rig) {
	r.mesh = &mesh.Mesh{Vertices: [][3]float32{{0, 0, 0}, {9, 0, 1}, {0, 1, 0}}, Indices: []uint32{0, 1, 2}}
	span := func(from, to float32, entry uint32) node {
		return node{Min: [3]float32{from, 0, 0}, Max: [3]float32{to, 1, 1}, First: entry, Count: 1}
	}
	r.addByHand("mesh", r.mesh.Geometry(), 3, inner(span(0, 9, 0), 2), node{}, span(0, 3, 0), inner(span(3, 9, 0), 4), span(3, 6, 1), span(6, 9, 2))
	clear(r.entries())
	r.last().Splits = true
}

// tinyInstances returns a geometry of unmoved instances.
func tinyInstances(target string, n int) bvh.Geometry {
	records := make([]scenes.TinyBVHInstance, n)
	unit := [16]float32{0: 1, 5: 1, 10: 1, 15: 1}
	for i := range records {
		records[i] = scenes.TinyBVHInstance{Transform: unit, Inverse: unit, Mask: 0xffff}
	}
	return bvh.Geometry{Type: bvh.Instances, Instances: bvh.ArrayOf(records, bvh.TinyBVHInstance), Targets: []string{target}}
}

func stepTowards(x *float32, to float32) { *x = math.Nextafter32(*x, to) }
