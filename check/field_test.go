package check_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// The faults that public bug reports show, by kind, most often reported first.
var fieldFaults = map[string][]trial{
	"boxes": boxFaults, "stack": stackFaults, "leaves": leafFaults, "values": valueFaults, "links": linkFaults, "instances": instanceFaults,
	"degenerate": degenerateFaults, "slow": slowFaults, "indices": indexFaults, "updates": updateFaults, "small": smallFaults, "overwrites": overwriteFaults,
}

func TestFieldFaults(t *testing.T) {
	for kind, trials := range fieldFaults {
		for _, c := range trials {
			t.Run(kind+"/"+c.name, c.run)
		}
	}
}

func farAndTiny() *mesh.Mesh {
	m := row(24)
	for i, v := range m.Vertices {
		m.Vertices[i] = [3]float32{v[0]*1e-6 + 1e5, v[1] * 1e-6, v[2] * 1e-6}
	}
	return m
}

func shrinkFirstLeaf(r *rig) { stepTowards(&r.nodes()[r.leaves()[0].At/32].Max[1], -inf) }

// turnedTriangle has an instance of a diamond, turned by 45 degrees into a square, under its turned box.
func turnedTriangle(r *rig) {
	r.mesh = &mesh.Mesh{Vertices: [][3]float32{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 1}}, Indices: []uint32{0, 1, 2, 2, 3, 0}}
	const c = math.Sqrt2 / 2
	r.add("mesh", tinybvh.Binary, r.mesh.Geometry())
	r.add("world", tinybvh.Binary, scenes.Instances(r.trees, [][12]float32{{c, -c, 0, 0, c, c, 0, 0, 0, 0, 1, 0}}))
}

func boundSquare(half float32) setup {
	return func(r *rig) {
		root := &r.nodes()[0]
		root.Min, root.Max = [3]float32{-half, -half, 0}, [3]float32{half, half, 1}
	}
}

var boxFaults = []trial{
	{"a face one step inward", smallTree, func(r *rig) { stepTowards(&r.nodes()[5].Max[0], 0) }, one(fault.OutsideBox),
		says("at 0xa0 (node 5)", "max x is 22.999998, but primitive 11 of geometry 0 reaches 23;")},
	{"the same, tiny and far away", built(tinybvh.Binary, farAndTiny), shrinkFirstLeaf, one(fault.OutsideBox), says("max y")},
	{"a face outward, with its ancestors", smallTree, func(r *rig) {
		for _, i := range []int{0, 3, 7} {
			stepTowards(&r.nodes()[i].Max[0], inf)
		}
	}, nil, nil},
	{"a leaf bound by its first triangle", smallTree, func(r *rig) { r.nodes()[4].Max = over(0, 1).Max }, one(fault.OutsideBox),
		says("primitive 1 of", "cuts off 5 primitives")},
	{"an inner node with one child's box", smallTree, func(r *rig) { r.nodes()[2].Max = r.nodes()[4].Max }, one(fault.OutsideBox),
		says("(node 2)", "cuts off 6 primitives")},
	{"the same, with splits", then(smallTree, func(r *rig) { r.last().Splits = true }), func(r *rig) { r.nodes()[2].Max = r.nodes()[4].Max }, one(fault.OutsideBox),
		says("(node 2)", "cuts off 6 primitives")},
	{"a skipped refit", smallTree, func(r *rig) { r.mesh.Vertices[0][0] = 20 }, one(fault.OutsideBox), says("(node 4)")},
	{"an instance moved out of its box", binaryWorld, func(r *rig) {
		record := &r.tinyRecords()[3]
		record.Transform[3] += 100
		for row := range 3 {
			record.Inverse[4*row+3] -= 100 * record.Inverse[4*row]
		}
	}, one(fault.InstanceOutsideBox), says("instance 3 of")},
	{"an instance's box zeroed", turnedTriangle, func(r *rig) { r.nodes()[0].Min, r.nodes()[0].Max = [3]float32{}, [3]float32{} }, one(fault.InstanceOutsideBox), nil},
	{"a turned instance bound tightly", turnedTriangle, boundSquare(math.Sqrt2 / 2), nil, nil},
	{"and too tightly", turnedTriangle, boundSquare(0.707), one(fault.InstanceOutsideBox), says("0.707, but")},
	{"quantised boxes that do not nest", wideTerrain, requireBoxesThatStickOut, nil, nil},
}

// wideChain is a 4-wide tree with a path of 30 full nodes.
func wideChain(r *rig) {
	const levels = 30
	type wide struct {
		Box                    bvh.Box
		Children               [4]uint32
		First, Count, Reserved uint32
	}
	layout, err := custom.Parse([]byte(wideLayout))
	require.NoError(r, err)
	r.mesh = row(3*levels + 1)
	box := func(first, n int) bvh.Box { return bvh.Box{Min: over(first, n).Min, Max: over(first, n).Max} }
	var nodes []wide
	for i := range levels {
		at := uint32(4 * i)
		nodes = append(nodes, wide{Box: box(3*i, 3*(levels-i)+1), Children: [4]uint32{at + 1, at + 2, at + 3, at + 4}})
		for k := 3 * i; k < 3*i+3; k++ {
			nodes = append(nodes, wide{Box: box(k, 1), First: uint32(k), Count: 1})
		}
	}
	nodes = append(nodes, wide{Box: box(3*levels, 1), First: 3 * levels, Count: 1})
	r.scene.Structures = []bvh.Structure{{Name: "wide", Layout: layout, Nodes: bvh.BufferOf(nodes), Geometries: []bvh.Geometry{r.mesh.Geometry()}}}
	r.opts.StackLimit = 90
}

// chainOfChains has a top level that needs 40 entries over a bottom level that needs 40.
func chainOfChains(r *rig) {
	chain(40, 80)(r)
	top := chainOf(40)
	for i := range top {
		top[i].Min, top[i].Max = over(0, 41).Min, over(0, 41).Max
	}
	r.addByHand("world", tinyInstances("chain", 41), 41, top...)
}

func limitStack(n int) setup { return func(r *rig) { r.opts.StackLimit = n } }

var stackFaults = []trial{
	{"65 nodes on a stack of 64, after 64", chain(64, 64), chain(65, 64), one(fault.StackOverflow), says("need 65 stack entries", "[1x64 0]")},
	{"30 full nodes of four", wideChain, limitStack(64), one(fault.StackOverflow), says("need 90 stack entries")},
	{"two levels on one stack", chainOfChains, limitStack(79), one(fault.StackOverflow), says("world at", "need 80", `with 40 entries, and goes on in "chain"`)},
	{"a top level that is too deep by itself", chainOfChains, limitStack(39), totals{fault.StackOverflow: 2}, says("need 80", "need 40")},
	{"the need without a limit", chainOfChains, then(limitStack(0), withQuality, enable(fault.StackedInstances, fault.Off)), nil, says("stack need 40", "stack need 80")},
	{"100,000 nodes and no limit", chain(256, 0), chain(100_000, 0), one(fault.VeryDeep), says("below 100000 nodes", "valid: 0 errors")},
}

var leafFaults = []trial{
	{"a count one short", smallTree, func(r *rig) { r.nodes()[5].Count-- }, one(fault.Lost), says("primitive 11 of geometry 0 is in no leaf")},
	{"entries cut to the triangle count", splitTriangle, func(r *rig) { r.last().Primitives = bvh.ArrayOf(r.entries()[:1], bvh.Uint32) },
		totals{fault.LeafOutOfRange: 2}, nil},
	{"an index equal to the count", smallTree, func(r *rig) { r.entries()[3] = 24 }, totals{fault.UnknownPrimitive: 1, fault.Lost: 1}, says("names primitive 24")},
	{"a neighbour's index", smallTree, func(r *rig) { r.entries()[3] = 4 }, totals{fault.Repeated: 1, fault.Lost: 1},
		says("primitive 4 of geometry 0 is referenced more", "holds it 2 times", "primitive 3 of geometry 0 is in no leaf")},
	{"leaves in the rest pose", wideTerrain, func(r *rig) {
		for i := range r.mesh.Vertices {
			r.mesh.Vertices[i][1] += 0.25
		}
	}, totals{fault.VertexDiffers: 2000}, says("and 1900 more")},
	{"a gap between vertices that are covered", splitTriangle, func(r *rig) { r.nodes()[4].Max[0] = 5 }, one(fault.SplitGap), says("the nearest of its 3")},
}

func spoil(axis int) setup {
	return func(r *rig) {
		r.mesh.Vertices[4][axis] = nan
		for _, i := range []int{0, 2, 4} {
			r.nodes()[i].Min[axis] = nan
		}
	}
}

var valueFaults = []trial{
	{"NaN in y", binaryTerrain, func(r *rig) { r.mesh.Vertices[30][1] = nan }, one(fault.NaNInput), says("vertex 30 of geometry 0 has a NaN in y")},
	{"NaN in z, before the build", inputsAlone, func(r *rig) { r.mesh.Vertices[30][2] = nan }, one(fault.NaNInput), says("only the inputs were")},
	{"NaN in x, left out", binaryTerrain, then(func(r *rig) { r.mesh.Vertices[30][0] = nan }, (*rig).rebuild), nil, nil},
	{"NaN in x, in every box above", smallTree, spoil(0), one(fault.NaNSpread), says("(node 0)", "vertex 4 of", "hides 23 primitives")},
	{"NaN in y, in every box above", smallTree, spoil(1), one(fault.NaNInput), says("vertex 4 of")},
	{"garbage in an empty slot", built(xe.RTAS, soup(2)), func(r *rig) {
		const slot5 = 128 + 5
		nodes := r.last().Nodes.Bytes()
		nodes[slot5+28], nodes[slot5+34], nodes[slot5+40], nodes[slot5+46] = 0xff, 0x13, 0xee, 0x01
	}, nil, nil},
	{"NaN in a reserved node", smallTree, func(r *rig) { r.nodes()[1] = node{Min: [3]float32{nan, 1, 1}, Max: [3]float32{nan, -1, -1}} }, nil, nil},
	{"two infinite boxes", someBoxes, then(func(r *rig) { r.boxes()[3].Max[0], r.boxes()[9].Min[2] = inf, -inf }, (*rig).rebuild), totals{fault.HugeInput: 2}, nil},
	{"a coordinate of 1e30", binaryTerrain, then(func(r *rig) { r.mesh.Vertices[30][1] = 1e30 }, (*rig).rebuild), one(fault.HugeInput), says("1e+30", "0 errors")},
	{"NaN in an instance's transform", wideWorld, func(r *rig) { r.records()[2].Transform[6] = nan }, one(fault.NonFiniteTransform), says("row 1, column 2", "03799")},
}

var linkFaults = []trial{
	{"a zeroed node", smallTree, func(r *rig) { r.nodes()[3] = node{} }, one(fault.Cycle), says("(node 3) slot 0", "back to the node at 0x0", "do not form a tree")},
	{"two parents of one child", smallTree, func(r *rig) { r.nodes()[7] = inner(over(18, 6), 1); r.nodes()[1] = over(18, 6) }, one(fault.Shared),
		says("(node 0) slot 0", "the record at 0x40, and so does a link at 0xe0")},
	{"two parents of two leaves", smallTree, func(r *rig) { r.nodes()[3].First = 4 }, totals{fault.Shared: 2},
		says("(node 2) slot 0", "the record at 0x80, and so does a link at 0x60")},
	{"the same, without inputs", then(smallTree, dropInputs), func(r *rig) { r.nodes()[3].First = 4 }, totals{fault.Shared: 2}, nil},
	{"the same, in pbrt's layout", func(r *rig) {
		type linear struct {
			Box         bvh.Box
			Link, Count uint32
		}
		box := bvh.Box{Max: [3]float32{1, 1, 1}}
		nodes := []linear{{box, 4, 0}, {box, 3, 0}, {box, 0, 1}, {box, 1, 1}, {box, 2, 1}}
		r.scene.Structures = []bvh.Structure{{Name: "mesh", Layout: custom.PBRT, Nodes: bvh.BufferOf(nodes)}}
	}, func(r *rig) { r.words()[8+6] = 4 }, one(fault.Shared), nil},
	{"the same, in a description", wideChain, func(r *rig) { r.words()[6] = 2 }, one(fault.Shared), nil},
	{"a child past the buffer", smallTree, func(r *rig) { r.nodes()[3].First = 7 }, totals{fault.ChildOutOfRange: 1}, says("(node 3)")},
	{"a child in the middle of a record", fromTestdata("lavapipe-tiny"), misalignLavapipeChild, one(fault.ChildMisaligned), nil},
	{"an unlinked subtree", smallTree, func(r *rig) { r.nodes()[3] = r.nodes()[6] }, totals{fault.Lost: 6}, nil},
	{"unreachable nodes whose primitives are gone", smallTree, func(r *rig) {
		r.nodes()[3] = r.nodes()[6]
		r.geometry().Indices.Count = 3 * 18
	}, nil, nil},
	{"the same, where the header counts them", fromTestdata("xe-grl-tables"), dropGRLSubtree, totals{fault.Unreachable: 0}, says("0 errors")},
	{"a stale parent link", linkedTree, func(r *rig) { view[uint32](r.last().Buffers["parents"])[5] = 3 }, one(fault.ParentLink), nil},
}

func moveTarget(by uint64) setup { return func(r *rig) { r.scene.Structures[1].Address += by } }

var instanceFaults = []trial{
	{"a freed bottom level", wideWorld, func(r *rig) { r.scene.Structures = slices.Delete(r.scene.Structures, 1, 2) }, totals{fault.DanglingLink: 10},
		says("instance 1 of geometry 0 links to 0x200000080")},
	{"the same, where targets are named", binaryWorld, func(r *rig) { r.scene.Structures = r.scene.Structures[1:] }, totals{fault.DanglingLink: 10},
		says("instance 0 of geometry 0 links to 0x0", `include "a", which is missing`)},
	{"a moved bottom level", wideWorld, moveTarget(1 << 20), totals{fault.DanglingLink: 10}, nil},
	{"an address 64 too high", wideWorld, func(r *rig) { r.instanceLeaf(4)[2] += 64 }, one(fault.MisaimedLink), says("byte 192 of its target")},
	{"a leaf for another mesh than its record", wideWorld, func(r *rig) { r.records()[0].Address = r.records()[1].Address }, one(fault.WrongTarget), nil},
	{"a freed address reused", wideWorld, func(r *rig) {
		r.trees, r.scene.Structures = r.trees[:1], r.scene.Structures[:1]
		r.add("c", xe.RTAS, scenes.Soup(30, 2).Geometry())
		r.add("world", xe.RTAS, scenes.Instances(r.trees, scenes.Placements(20, 1)))
	}, nil, nil},
	{"the identity as four rows of three", wideWorld, then(func(r *rig) { r.records()[2].Transform = [12]float32{0: 1, 4: 1, 8: 1} }, (*rig).rebuild),
		one(fault.SingularTransform), says("instance 2 of")},
	{"reference 0, mask 0 and a mirror", wideWorld, then(func(r *rig) {
		r.records()[0] = scenes.VulkanInstance{}
		r.records()[1].IndexAndMask = 1
		r.records()[2].Transform = [12]float32{0: -1, 5: 1, 10: 1}
	}, (*rig).rebuild), nil, nil},
	{"a hit group equal to the count", then(wideWorld, func(r *rig) { r.last().HitGroups, r.records()[5].HitGroupAndFlags = 7, 6 }),
		func(r *rig) { r.records()[5].HitGroupAndFlags = 7 }, one(fault.HitGroupOutOfRange), says("instance 5 of")},
}

var degenerateFaults = []trial{
	{"a point and a line", then(built(xe.RTAS, func() *mesh.Mesh { return row(1002) }), withQuality), then(func(r *rig) {
		v := r.mesh.Vertices
		v[1], v[2], v[4], v[5] = v[0], v[0], [3]float32{3, 0, 0}, [3]float32{2.5, 0, 0}
	}, (*rig).rebuild), nil, says("2 degenerate")},
	{"a dropped triangle that repeats an index", then(smallTree, func(r *rig) { r.last().AllowUpdate = true }), func(r *rig) {
		r.mesh.Indices[3*5+1] = r.mesh.Indices[3*5]
		r.nodes()[4].Count--
	}, nil, nil},
	{"a line list", then(wideTerrain, withQuality), then(func(r *rig) {
		var lines []uint32
		for t := range slices.Chunk(r.mesh.Indices, 3) {
			lines = append(lines, t[0], t[1], t[1], t[2], t[2], t[0])
		}
		r.geometry().Indices = bvh.ArrayOf(lines, bvh.Uint32)
	}, (*rig).rebuild), one(fault.MostlyDegenerate), says("(100%)")},
	{"vertices that round together", then(built(xe.RTAS, func() *mesh.Mesh { return row(50) }), withQuality), then(func(r *rig) {
		r.geometry().Transform = &[12]float32{1e-4, 0, 0, 1e5, 0, 1e-4, 0, 1e5, 0, 0, 1e-4, 1e5}
	}, (*rig).rebuild), one(fault.MostlyDegenerate), nil},
	{"an inverted box", someBoxes, func(r *rig) { r.boxes()[7].Min[1] = r.boxes()[7].Max[1] + 1 }, one(fault.InvertedBox), says("minY-03547")},
}

var slowFaults = []trial{
	{"a refit after a shuffle", then(built(tinybvh.Binary, func() *mesh.Mesh { return row(4096) }), withQuality, updatable), then(func(r *rig) {
		triangles := view[[9]float32](bvh.BufferOf(r.mesh.Vertices))
		rand.New(rand.NewPCG(1, 2)).Shuffle(len(triangles), func(i, j int) { triangles[i], triangles[j] = triangles[j], triangles[i] })
	}, (*rig).refit), one(fault.Degraded), says("times the previous build's", "0 errors")},
	{"one instance far away", then(world(xe.RTAS, 1001), withQuality), then(func(r *rig) { r.records()[600].Transform[3] = 1e11 }, (*rig).rebuild),
		one(fault.Outlier), says("instance 600 of geometry 0 lies 1e+11")},
	{"a ring of instances, and then one spot", func(r *rig) {
		r.mesh = row(1)
		for i := range r.mesh.Vertices {
			r.mesh.Vertices[i][0] += 100
		}
		r.add("column", xe.RTAS, r.mesh.Geometry())
		ring := make([][12]float32, 64)
		for i := range ring {
			sin, cos := math.Sincos(float64(i) / 11)
			ring[i] = [12]float32{float32(cos), float32(-sin), 0, 0, float32(sin), float32(cos), 0, 0, 0, 0, 1, 0}
		}
		r.add("rotunda", xe.RTAS, scenes.Instances(r.trees, ring))
		withQuality(r)
	}, then(func(r *rig) {
		for i := range r.records() {
			r.records()[i].Transform = identity
		}
	}, (*rig).rebuild), one(fault.StackedInstances), says("one of 64 instances")},
	{"instances on one spot", then(world(xe.RTAS, 5000), withQuality), then(func(r *rig) {
		for i := range r.records() {
			r.records()[i].Transform, r.records()[i].Address = identity, r.records()[0].Address
		}
	}, (*rig).rebuild), one(fault.StackedInstances), says("one of 5000 instances")},
}

func narrowIndices(n int) setup {
	return func(r *rig) {
		indices := make([]uint16, n)
		for i := range indices {
			indices[i] = uint16(i)
		}
		g := row(n / 3).Geometry()
		g.Indices = bvh.ArrayOf(indices, bvh.Uint16)
		r.scene.Structures = []bvh.Structure{{Name: "mesh", Geometries: []bvh.Geometry{g}}}
	}
}

var indexFaults = []trial{
	{"an index equal to the vertex count", smallTree, func(r *rig) { r.mesh.Indices[7] = 72 }, one(fault.IndexOutOfRange), says("primitive 2 of geometry 0 uses vertex 72", "10774")},
	{"out of range with the first vertex", then(smallTree, (*rig).dropTree), func(r *rig) { r.geometry().FirstVertex = 1 }, one(fault.IndexOutOfRange), says("primitive 23 of")},
	{"a count past the buffer", smallTree, func(r *rig) { r.geometry().Vertices.Count++ }, one(fault.BufferOverrun), says("73 vertices, but the buffer holds 72")},
	{"a stride past the buffer", smallTree, func(r *rig) { r.geometry().Vertices.Stride = 1 << 40 }, one(fault.BufferOverrun), nil},
	{"indices wrapped to 16 bits", narrowIndices(65535), narrowIndices(70002), one(fault.IndicesTooNarrow), says("0 errors")},
}

func instanceCount(n int) setup {
	return func(r *rig) {
		*r.geometry() = scenes.Instances(r.trees[:2], scenes.Placements(n, 1))
		r.rebuild()
	}
}

func setX(x float32) setup { return func(r *rig) { r.mesh.Vertices[100][0] = x; r.rebuild() } }

func setReference(address uint64) setup {
	return func(r *rig) { r.records()[8].Address = address; r.rebuild() }
}

var updateFaults = []trial{
	{"an instance fewer", then(world(xe.RTAS, 100), updatable), instanceCount(99), one(fault.CountChanged), says("99 primitives or instances; it was built with 100", "03769")},
	{"more instances", then(world(xe.RTAS, 100), updatable), instanceCount(150), one(fault.CountChanged), nil},
	{"x to NaN", then(binarySoup, updatable), setX(nan), one(fault.ActivityChanged), says("primitive 33 of geometry 0 is inactive", "03664")},
	{"x from NaN", then(binarySoup, setX(nan), updatable), setX(0), one(fault.ActivityChanged), says("primitive 33 of geometry 0 is active", "03663")},
	{"a reference to 0", then(wideWorld, updatable), setReference(0), one(fault.ActivityChanged), says("instance 8 of geometry 0 is inactive")},
	{"a reference from 0", then(wideWorld, setReference(0), updatable), setReference(1 << 32), one(fault.ActivityChanged), says("instance 8 of geometry 0 is active")},
	{"an index", then(binaryTerrain, updatable), then(func(r *rig) { r.mesh.Indices[3*77+1] = 0 }, (*rig).refit), one(fault.IndexChanged), says("primitive 77 of", "03768")},
	{"two triangles swapped", then(binaryTerrain, updatable), then(func(r *rig) {
		triangles := view[[3]uint32](r.geometry().Indices.Buffer)
		triangles[5], triangles[9] = triangles[9], triangles[5]
	}, (*rig).refit), one(fault.IndexChanged), says("indices of geometry 0 differ")},
	{"a vertex format", then(inputsAlone, updatable), func(r *rig) { r.geometry().Vertices.Format = bvh.Float32x2 }, one(fault.DescriptorChanged), says("is float32x2", "03763")},
	{"a geometry's flags", then(inputsAlone, func(r *rig) { r.geometry().Opaque = new(true) }, updatable), func(r *rig) { r.geometry().Opaque = new(false) },
		one(fault.DescriptorChanged), says("03762")},
	{"moved and collapsed vertices", then(binarySoup, updatable), then(func(r *rig) {
		v := r.mesh.Vertices
		v[1], v[2], v[10][1] = v[0], v[0], 0.5
	}, (*rig).refit), nil, nil},
	{"another transform and mask", then(wideWorld, updatable), then(func(r *rig) {
		r.records()[3].Transform, r.records()[4].IndexAndMask = identity, 1<<24
	}, (*rig).refit), nil, nil},
}

var smallFaults = []trial{
	{"a quad in an axis plane", nothingBuilt, func(r *rig) {
		quad := &mesh.Mesh{Vertices: [][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}}, Indices: []uint32{0, 1, 2, 0, 2, 3}}
		r.add("binary", tinybvh.Binary, quad.Geometry())
		r.add("wide", xe.RTAS, quad.Geometry())
	}, nil, nil},
	{"one to five triangles", nothingBuilt, func(r *rig) {
		for n := range 5 {
			r.add(string(rune('a'+n)), tinybvh.Binary, row(n+1).Geometry())
			r.add(string(rune('A'+n)), xe.RTAS, row(n+1).Geometry())
		}
	}, nil, nil},
	{"no geometry", nothingBuilt, nothing, nil, says("nothing: empty:")},
	{"no geometry, before the build", nothingBuilt, (*rig).dropTree, nil, says("nothing: empty:")},
	{"only inactive primitives", built(xe.RTAS, func() *mesh.Mesh { return row(2) }),
		then(func(r *rig) { r.mesh.Vertices[0][0], r.mesh.Vertices[4][0] = nan, nan }, (*rig).rebuild), nil, says("mesh: empty:")},
	{"a size 16 bytes short", built(xe.RTAS, func() *mesh.Mesh { return row(2) }), func(r *rig) {
		r.last().Nodes = bvh.BufferOf(r.words()[:len(r.words())-4])
	}, one(fault.ChildOutOfRange), nil},
}

func nothingBuilt(r *rig) { r.add("nothing", xe.RTAS) }

func overlapBy(bytes uint64) setup {
	return func(r *rig) {
		first := &r.scene.Structures[0]
		r.last().Address = first.Address + uint64(first.Nodes.Size()) - bytes
	}
}

var overwriteFaults = []trial{
	{"overlapping addresses", then(wideTerrain, someBoxes, overlapBy(0)), overlapBy(1), one(fault.AddressOverlap), says("boxes: error", `overlaps that of "mesh"`)},
	{"the second half zeroed", smallTree, func(r *rig) { clear(r.nodes()[4:]) }, totals{fault.Cycle: 0, fault.Shared: 0}, nil},
}
