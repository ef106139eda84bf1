package check_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

var rules = map[string][]trial{"inputs": inputRules, "topology": topologyRules, "instances": instanceRules, "geometry": geometryRules, "update": updateRules}

func TestRules(t *testing.T) {
	for pass, trials := range rules {
		for _, c := range trials {
			t.Run(pass+"/"+c.name, c.run)
		}
	}
}

func TestEveryCodeHasATrial(t *testing.T) {
	tried := make(totals)
	for _, table := range []map[string][]trial{rules, fieldFaults} {
		for _, trials := range table {
			for _, c := range trials {
				for code := range c.want {
					tried[code]++
				}
			}
		}
	}
	// These belong to one layout or one kind of recording, and are tested beside it.
	elsewhere := []string{"refit", "replay", "rgp"}
	for _, code := range fault.Codes() {
		if !slices.Contains(elsewhere, code.Check()) {
			assert.Positive(t, tried[code], code)
		}
	}
}

func vertexTo(axis int, value float32) setup {
	return func(r *rig) { r.mesh.Vertices[30][axis] = value }
}

func transformTo(m [12]float32) setup { return func(r *rig) { r.records()[2].Transform = m } }

// manyInstances has n inputs and no tree. Their stride is wrong, and ignored, so that none is read.
func manyInstances(n int64) setup {
	return func(r *rig) {
		records := bvh.Array{Buffer: bvh.BufferOf(make([]byte, n+64)), Format: bvh.VulkanInstance, Count: n, Stride: 1}
		r.scene.Structures = []bvh.Structure{{Name: "world", Geometries: []bvh.Geometry{{Type: bvh.Instances, Instances: records}}}}
		enable(fault.BadStride, fault.Off)(r)
	}
}

var (
	worldAlone = then(wideWorld, (*rig).dropTree)
	boxesAlone = then(someBoxes, (*rig).dropTree)
	flat       = [12]float32{0: 1, 5: 1}
)

func squashed(thickness float32) [12]float32 {
	return [12]float32{1, 1, 0, 0, 1, 1 + thickness, 0, 0, 0, 0, 1, 0}
}

var inputRules = []trial{
	{"a vertex stride of 10", inputsAlone, func(r *rig) { r.geometry().Vertices.Stride = 10 }, one(fault.BadStride), says("03735")},
	{"a box stride that only Vulkan forbids", then(boxesAlone, under(bvh.DXR), func(r *rig) {
		r.geometry().Boxes = bvh.NewArray(bvh.BufferOf(make([]byte, 280)), bvh.AABB, 28)
	}), under(bvh.Vulkan), one(fault.BadStride), says("03545")},
	{"a first vertex past the end, without indices", then(smallTree, (*rig).dropTree, func(r *rig) { r.geometry().Indices, r.geometry().FirstVertex = bvh.Array{}, 72 }),
		func(r *rig) { r.geometry().FirstVertex++ }, one(fault.IndexOutOfRange), says("uses vertex 73", "10775")},
	{"an index short", inputsAlone, func(r *rig) { r.geometry().Indices.Count-- }, one(fault.PartialPrimitive), nil},
	{"instances past their buffer", wideWorld, func(r *rig) { r.geometry().Instances.Buffer = bvh.BufferOf(r.records()[:10]) }, one(fault.BufferOverrun), nil},
	{"entries past their buffer", smallTree, func(r *rig) { r.last().Primitives.Count++ }, one(fault.BufferOverrun), says("25 primitive entries")},
	{"NaN in x without an API", then(inputsAlone, vertexTo(0, nan)), under(bvh.NoAPI), one(fault.NaNInput), nil},
	{"NaN in x under Level Zero", then(inputsAlone, vertexTo(0, nan)), under(bvh.LevelZero), one(fault.DroppedInput), says("0 errors")},
	{"NaN in a small part of a large buffer", func(r *rig) {
		r.mesh = row(1000)
		r.mesh.Indices = []uint32{30, 1, 2, 30, 2, 3}
		r.scene.Structures = []bvh.Structure{{Name: "mesh", Geometries: []bvh.Geometry{r.mesh.Geometry()}}}
	}, vertexTo(1, nan), one(fault.NaNInput), says("vertex 30 of")},
	{"just huge", then(inputsAlone, vertexTo(1, math.Nextafter32(1.844e18, 0))), vertexTo(1, 1.844e18), one(fault.HugeInput), nil},
	{"an inverted box that DXR allows", then(boxesAlone, under(bvh.DXR), func(r *rig) { r.boxes()[0].Min[0] = 1e3 }), under(bvh.Vulkan), one(fault.InvertedBox), nil},
	{"a NaN in a geometry's transform that DXR allows", then(inputsAlone, under(bvh.DXR), func(r *rig) { r.geometry().Transform = &[12]float32{nan} }),
		under(bvh.Vulkan), one(fault.NonFiniteTransform), nil},
	{"a flat geometry transform", then(inputsAlone, func(r *rig) { r.geometry().Transform = &[12]float32{0: 1e-20, 5: 1e-20, 10: 1e-20} }),
		func(r *rig) { r.geometry().Transform = &flat }, one(fault.SingularTransform), nil},
	{"a flat instance under DXR", then(worldAlone, under(bvh.DXR)), transformTo(flat), one(fault.IllConditionedTransform), says("0 errors")},
	{"a squashed instance", then(worldAlone, transformTo(squashed(1e-4))), transformTo(squashed(1e-6)), one(fault.IllConditionedTransform), nil},
	{"boxes after triangles", then(inputsAlone, under(bvh.LevelZero), func(r *rig) { r.last().Geometries = append(r.last().Geometries, scenes.Boxes(3, 1)) }),
		under(bvh.Vulkan), one(fault.MixedGeometry), says("03792")},
	{"opaque and not", then(worldAlone, func(r *rig) { r.records()[0].HitGroupAndFlags = 4 << 24 }),
		func(r *rig) { r.records()[0].HitGroupAndFlags = 12 << 24 }, one(fault.ConflictingFlags), nil},
	{"a record for no structure", worldAlone, func(r *rig) { r.records()[0].Address += 64 }, one(fault.UnknownTarget), says("12281")},
	{"a record for its target's root", worldAlone, func(r *rig) { r.records()[0].Address += 128 }, one(fault.UnknownTarget), nil},
	{"a box that was never grown", boxesAlone, func(r *rig) {
		r.boxes()[0] = bvh.Box{Min: [3]float32{inf, inf, inf}, Max: [3]float32{-inf, -inf, -inf}}
	}, one(fault.InvertedBox), says("03546")},
	{"too many instances", manyInstances(1<<24 - 1), manyInstances(1 << 24), one(fault.TooManyInputs), says("03801")},
}

// overlappingLeaves gives each of the leaves of a chain the same long range.
func overlappingLeaves(r *rig) {
	for i := range r.nodes() {
		if n := &r.nodes()[i]; n.Count > 0 {
			n.First, n.Count = 0, 500
		}
	}
}

func flatFloor() *mesh.Mesh {
	return &mesh.Mesh{Vertices: [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, Indices: []uint32{0, 1, 2}}
}

func enable(code fault.Code, severity fault.Severity) setup {
	return func(r *rig) { r.opts.Policy.Severity = map[fault.Code]fault.Severity{code: severity} }
}

const rtasRoot = 128 / 4

var topologyRules = []trial{
	{"a version of 3", wideTerrain, func(r *rig) { r.words()[0] = 3 }, one(fault.BadHeader), nil},
	{"no nodes", smallTree, func(r *rig) { r.last().Nodes = bvh.BufferOf(r.words()[:7]) }, one(fault.Truncated), nil},
	{"no bytes for a triangle that becomes active", func(r *rig) {
		r.mesh = row(1)
		r.mesh.Vertices[0][0] = nan
		r.addByHand("mesh", r.mesh.Geometry(), 0, []node{}...)
	}, func(r *rig) { r.mesh.Vertices[0][0] = 0 }, one(fault.Lost), nil},
	{"a node of type 2", wideTerrain, func(r *rig) { r.words()[rtasRoot+4] |= 2 }, one(fault.BadField), says("which primitives are lost")},
	{"a distance that takes every slot astray", wideTerrain, func(r *rig) { r.words()[rtasRoot+3] = 1 << 29 }, one(fault.ChildOutOfRange), says("slot 0", "5 more of the node's slots")},
	{"a node that is its own child", smallTree, func(r *rig) { r.nodes()[3].First = 3; r.nodes()[2] = over(0, 12) }, one(fault.Cycle), nil},
	{"leaves that overlap many times", chain(500, 500), overlappingLeaves, one(fault.LeavesOverlap), nil},
	{"a mask that lacks a bit", wideTerrain, func(r *rig) { r.words()[rtasRoot+5] &^= 0x10 << 8 }, one(fault.NodeMask), says("lacks bit 4, which hides 2000 primitives")},
	{"a skip link", linkedTree, func(r *rig) { view[int32](r.last().Buffers["skips"])[5] = 6 }, one(fault.SkipLink), nil},
	{"an integer too large for a float", floatLeaf(1 << 24), floatLeaf(1<<24 + 2), one(fault.InexactIndex), nil},
	{"a flat box, once asked for", built(tinybvh.Binary, flatFloor), enable(fault.FlatBox, fault.Error), one(fault.FlatBox), says("min and max y")},
	{"a box with thickness", smallTree, enable(fault.FlatBox, fault.Error), nil, nil},
}

func nested(r *rig) {
	binaryWorld(r)
	r.add("universe", tinybvh.Binary, scenes.Instances(r.trees[2:], [][12]float32{identity}))
	r.last().API = bvh.NoAPI
}

// opened has one instance of a wide tree, in a leaf for each child of its root.
func opened(r *rig) {
	wideTerrain(r)
	target := r.last()
	children := target.Nodes.Bytes()[128:]
	r.add("world", xe.RTAS, scenes.Instances(r.trees, slices.Repeat([][12]float32{identity}, 6)))
	for i := range uint32(6) {
		require.Less(r, children[28+i], children[34+i], "the root's slots are all used")
		r.instanceLeaf(i)[2] += 64 * (view[uint32](target.Nodes)[rtasRoot+3] + i)
	}
	for _, link := range r.leaves() {
		r.words()[link.At/4+18], r.words()[link.At/4+19] = 0, 0
	}
	r.geometry().Instances.Count, r.last().Splits = 1, true
}

func grlInstanceLeaf(r *rig) []uint32 {
	leaves := r.leaves()
	live := slices.IndexFunc(leaves, func(link kernel.Link) bool { return r.words()[link.At/4]>>24 != 0 })
	return r.words()[leaves[live].At/4:]
}

var instanceRules = []trial{
	{"a pointer to another structure", fromTestdata("xe-grl-instances"), func(r *rig) { grlInstanceLeaf(r)[16] += 256 }, one(fault.InconsistentLink), nil},
	{"three levels under Vulkan", nested, under(bvh.Vulkan), one(fault.NestedInstance), nil},
	{"a structure in itself", then(binaryWorld, under(bvh.NoAPI)), func(r *rig) { r.geometry().Targets[0] = "world" }, totals{fault.InstanceCycle: 10}, nil},
	{"two structures in each other", then(nested, func(r *rig) { r.scene.Structures[2].API = bvh.NoAPI }), func(r *rig) {
		r.scene.Structures[2].Geometries[0].Targets[0] = "universe"
		r.opts.Policy.Severity = map[fault.Code]fault.Severity{fault.InstanceOutsideBox: fault.Off}
	}, one(fault.InstanceCycle), nil},
	{"a box that cuts the third level", nested, func(r *rig) { r.nodes()[0].Max[0] -= 2 }, one(fault.InstanceOutsideBox), says("universe at 0x0")},
	{"an inverse off by 1e-5", then(wideWorld, func(r *rig) { r.instanceLeaf(0)[4]++ }), func(r *rig) { r.instanceLeaf(0)[4] += 200 }, one(fault.BadInverse), nil},
	{"a custom index", wideWorld, func(r *rig) { r.instanceLeaf(3)[18]++ }, one(fault.InstanceDiffers), says("custom index 0x4; its input has 0x3")},
	{"a transform one step off", wideWorld, func(r *rig) { stepTowards(&r.records()[3].Transform[1], inf) }, one(fault.TransformDiffers), says("row 0, column 1")},
	{"a lost instance", then(wideWorld, func(r *rig) { r.records()[19].IndexAndMask = 19; r.rebuild(); dropLastInstance(r) }),
		func(r *rig) { r.records()[19].IndexAndMask |= 1 << 24 }, one(fault.Lost), says("instance 19 of")},
	{"an instance that Level Zero drops as huge", then(wideWorld, under(bvh.LevelZero), transformTo([12]float32{0: 1, 3: 1.8e18, 5: 1, 10: 1}), (*rig).rebuild),
		then(transformTo([12]float32{0: 1, 3: 1.9e18, 5: 1, 10: 1}), (*rig).rebuild), one(fault.HugeInput), says("0 errors")},
	{"an opened instance with one subtree twice", opened, func(r *rig) {
		leaves := r.leaves()
		r.words()[leaves[0].At/4+2] = r.words()[leaves[1].At/4+2]
	}, one(fault.OpenedInstance), nil},
	{"opened at a leaf", opened, func(r *rig) { r.leaf()[2] += uint32(r.scene.Structures[0].Nodes.Size()) - 64 - r.leaf()[2] }, one(fault.MisaimedLink), nil},
	{"opened without splits", opened, func(r *rig) { r.last().Splits = false }, totals{fault.MisaimedLink: 6, fault.Repeated: 1}, nil},
	{"a link out of a partial scene", then(wideWorld, func(r *rig) { r.scene.Partial = true }), moveTarget(1 << 20), nil, says("lead to no structure of a partial scene")},
}

// dropLastInstance builds the top level without its last input.
func dropLastInstance(r *rig) {
	r.geometry().Instances.Count--
	r.rebuild()
	r.geometry().Instances.Count++
}

func splitSlivers(r *rig) {
	r.mesh = scenes.Slivers(300, 1)
	built, err := build.New(r.Context(), []bvh.Geometry{r.mesh.Geometry()}, build.Options{Layout: tinybvh.Binary, Name: "slivers", Splits: 2})
	require.NoError(r, err)
	r.scene = *scenes.Of(built)
}

func masked(mask uint8) setup { return func(r *rig) { r.geometry().Mask = &mask } }

var bareTree = then(smallTree, dropInputs, under(bvh.NoAPI))

var geometryRules = []trial{
	{"a geometry index equal to the count", built(xe.RTAS, soup(1)), func(r *rig) { r.leaf()[1]++ }, totals{fault.UnknownGeometry: 1, fault.Lost: 1}, nil},
	{"triangles for boxes", built(xe.RTAS, soup(1)), func(r *rig) { *r.geometry() = scenes.Boxes(1, 1) }, totals{fault.WrongLeafKind: 1, fault.Lost: 1}, nil},
	{"a mask", then(built(xe.RTAS, soup(1)), masked(0xff)), masked(0x7f), one(fault.LeafDiffers), nil},
	{"a copy one step off", wideTerrain, func(r *rig) { r.leaf()[5]++ }, totals{fault.VertexDiffers: 0}, says("y of corner 0")},
	{"a zero of the other sign", built(xe.RTAS, flatFloor), func(r *rig) { r.leaf()[4] = 1 << 31 }, nil, nil},
	{"a leaf for what Level Zero drops", then(wideTerrain, under(bvh.LevelZero)), func(r *rig) { r.mesh.Indices[0] = 1 << 30 },
		totals{fault.LeafIndexOutOfRange: 1, fault.DroppedInput: 1}, nil},
	{"a point that an update could open", then(smallTree, func(r *rig) {
		v := r.mesh.Vertices
		v[16], v[17] = v[15], v[15]
		r.nodes()[4].Count--
	}), func(r *rig) { r.last().AllowUpdate = true }, one(fault.Lost), nil},
	{"a gap of a few ulps", then(splitTriangle, func(r *rig) { r.nodes()[4].Max[0] = 6 - 15*0x1p-20 }),
		func(r *rig) { r.nodes()[4].Max[0] = 6 - 17*0x1p-20 }, one(fault.SplitGap), nil},
	{"a shrunken root over splits", splitSlivers, func(r *rig) { r.nodes()[0].Max[0] = (r.nodes()[0].Min[0] + r.nodes()[0].Max[0]) / 2 },
		totals{fault.OutsideBox: 1}, says("at 0x0")},
	{"a box without inputs", then(wideTerrain, func(r *rig) { r.last().Geometries = nil }), func(r *rig) { r.leaf()[5] = math.Float32bits(50) },
		one(fault.OutsideBox), says("not checked: the inputs")},
	{"a NaN in a box over bare indices", bareTree, func(r *rig) { r.nodes()[0].Max[1] = nan }, one(fault.OutsideBox),
		says("(node 0): error: the box holds a NaN", "leaves cut off: 4")},
	{"a leaf of bare indices beside its parent", then(bareTree, func(r *rig) { r.nodes()[2].Max[0] = 12 }), func(r *rig) { r.nodes()[2].Max[0] = 11 },
		one(fault.OutsideBox), says("(node 2): error: the box's max x is 11, so no ray reaches the leaf at 0xa0, whose box lies beyond 12")},
	{"an inverted leaf of bare indices", bareTree, func(r *rig) { r.nodes()[4].Max[0] = -1 }, one(fault.OutsideBox), says("(node 4)")},
	{"a NaN in a box's last value", smallTree, func(r *rig) { r.nodes()[2].Max[2] = nan }, one(fault.OutsideBox), says("holds a NaN, so it cuts off 12 primitives")},
	{"an ignored loss", then(smallTree, enable(fault.Lost, fault.Off)), func(r *rig) { r.nodes()[5].Count-- }, nil, nil},
}

var updateRules = []trial{
	{"a refit that was not allowed", then(binarySoup, (*rig).remember), then(vertexTo(1, 0.5), (*rig).refit), one(fault.UpdateNotAllowed), says("03667")},
	{"a refit in an engine", then(binarySoup, under(bvh.NoAPI), (*rig).remember), then(vertexTo(1, 0.5), (*rig).refit), nil, nil},
	{"build flags", then(binarySoup, updatable), func(r *rig) { r.last().AllowUpdate = false }, one(fault.DescriptorChanged), says("03759")},
	{"another geometry", then(inputsAlone, updatable), func(r *rig) { r.last().Geometries = append(r.last().Geometries, *r.geometry()) }, one(fault.DescriptorChanged), says("03758")},
	{"another level", then(worldAlone, updatable), func(r *rig) { *r.geometry() = row(20).Geometry() }, one(fault.DescriptorChanged), says("03760")},
	{"another type", then(inputsAlone, updatable), func(r *rig) { *r.geometry() = scenes.Boxes(200, 1) }, one(fault.DescriptorChanged), says("03761")},
	{"a spare vertex", then(inputsAlone, updatable), func(r *rig) {
		r.geometry().Vertices = bvh.ArrayOf(append(r.mesh.Vertices, [3]float32{}), bvh.Float32x3)
	}, one(fault.DescriptorChanged), says("03764")},
	{"another first vertex", then(smallTree, (*rig).dropTree, func(r *rig) { r.geometry().Indices.Count = 36 }, updatable),
		func(r *rig) { r.geometry().FirstVertex = 36 }, nil, nil},
	{"no indices", then(smallTree, updatable), func(r *rig) { r.geometry().Indices = bvh.Array{} }, one(fault.DescriptorChanged), says("03765")},
	{"a transform added", then(smallTree, updatable), func(r *rig) { r.geometry().Transform = &identity }, one(fault.DescriptorChanged), says("03766")},
	{"a transform removed", then(smallTree, func(r *rig) { r.geometry().Transform = &identity }, updatable), func(r *rig) { r.geometry().Transform = nil },
		one(fault.DescriptorChanged), says("03767")},
	{"a new structure", then(smallTree, updatable), func(r *rig) { r.last().Name = "other" }, nil, says("other: not checked: the rules for updates")},
}
