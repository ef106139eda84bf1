package trace_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/bruteforce"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func open(t testing.TB, scene *bvh.Scene) *trace.Tracer {
	t.Helper()
	tracer, err := trace.New(scene)
	require.NoError(t, err)
	return tracer
}

func certain(h trace.Hit) bool { return h.Doubt == 0 }

// randomRay runs between two points of a cube.
func randomRay(random *rand.Rand, low, high float32) trace.Ray {
	var origin, direction [3]float32
	for axis := range 3 {
		origin[axis] = low + (high-low)*random.Float32()
		direction[axis] = low + (high-low)*random.Float32() - origin[axis]
	}
	return trace.NewRay(origin, direction)
}

func TestAgreesWithBruteForce(t *testing.T) {
	for name, spec := range map[string]scenes.Spec{
		"terrain":   {},
		"soup":      {Shape: scenes.Soup},
		"splits":    {Shape: scenes.Slivers, Splits: 1},
		"instances": {Shape: scenes.Knot, Triangles: 300, Meshes: 2, Instances: 4},
	} {
		for _, spec.Layout = range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
			t.Run(name+"/"+spec.Layout.Name(), func(t *testing.T) {
				scene := spec.Must()
				tracer, top := open(t, scene), len(scene.Structures)-1
				require.Equal(t, top, tracer.Top())
				random, found := rand.New(rand.NewPCG(1, 2)), 0
				for range 400 {
					ray := randomRay(random, -1, 1+float32(spec.Instances)/2)
					want := bruteforce.Hits(scene, scene.Structures[top].Name, ray.Origin, ray.Direction)
					inputs, tree := tracer.Inputs(top, ray, nil), tracer.Tree(top, ray, nil)
					require.Equal(t, len(want) > 0, inputs.Found)
					require.Equal(t, inputs.Found, tree.Found)
					require.False(t, tree.Incomplete || tree.Tangled || inputs.Incomplete)
					if !inputs.Found {
						continue
					}
					found++
					for _, hit := range []trace.Hit{inputs.Hit, tree.Hit} {
						require.InDelta(t, want[0].T, hit.T, (hit.Latest-hit.Earliest)/2)
						require.EqualValues(t, want[0].Primitive, hit.Primitive)
						require.Equal(t, uint32(want[0].Instance), hit.Instance)
					}
					require.Equal(t, inputs.Hit.InstanceGeometry, tree.Hit.InstanceGeometry)
				}
				assert.Greater(t, found, 20)
			})
		}
	}
}

func built(t testing.TB, name string, g bvh.Geometry, targets ...*build.Tree) *build.Tree {
	t.Helper()
	tree, err := build.New(t.Context(), []bvh.Geometry{g}, build.Options{
		Layout: xe.RTAS, Name: name, Address: uint64(len(targets)+1) << 32, Targets: targets,
	})
	require.NoError(t, err)
	return tree
}

// floor is one triangle that faces up, along z.
func floor(opaque bool) bvh.Geometry {
	return bvh.Geometry{Vertices: bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, bvh.Float32x3), Opaque: &opaque}
}

func down(x, y float32) trace.Ray { return trace.NewRay([3]float32{x, y, 1}, [3]float32{0, 0, -1}) }

func acceptAll(trace.Hit) bool { return true }

func TestNoRayPassesBetweenTriangles(t *testing.T) {
	terrain := scenes.Terrain(800, 1)
	tracer := open(t, scenes.Of(built(t, "mesh", terrain.Geometry())))
	for _, v := range terrain.Vertices {
		if max(math.Abs(float64(v[0])), math.Abs(float64(v[2]))) > 0.8 {
			continue
		}
		for _, ray := range []trace.Ray{
			trace.NewRay([3]float32{v[0], 9, v[2]}, [3]float32{0, -1, 0}),
			trace.NewRay([3]float32{0.3, 9, 0.1}, [3]float32{v[0] - 0.3, v[1] - 9, v[2] - 0.1}),
		} {
			for _, result := range []trace.Result{tracer.Tree(0, ray, nil), tracer.Inputs(0, ray, nil)} {
				require.True(t, result.Found, "%v", ray)
				require.Equal(t, trace.Grazes, result.Hit.Doubt&^trace.AnyHit)
			}
		}
	}
}

func TestDoubts(t *testing.T) {
	ending := down(0.2, 0.2)
	ending.TMax = 1
	boxes := bvh.Geometry{Type: bvh.AABBs, Boxes: bvh.ArrayOf([]bvh.Box{{Max: [3]float32{1, 1, 0.5}}}, bvh.AABB), Opaque: new(true)}
	for name, c := range map[string]struct {
		geometry bvh.Geometry
		ray      trace.Ray
		doubt    trace.Doubt
		t        float64
	}{
		"inside":       {floor(true), down(0.2, 0.2), 0, 1},
		"on an edge":   {floor(true), down(0.5, 0.5), trace.Grazes, 1},
		"past an edge": {floor(true), down(0.5, 0.5000001), trace.Grazes | trace.Misses, 1},
		"past the box": {floor(true), down(-1e-7, 0.5), trace.Grazes | trace.Misses, 1},
		"at TMax":      {floor(true), ending, trace.Grazes | trace.Misses, 1},
		"not opaque":   {floor(false), down(0.2, 0.2), trace.AnyHit, 1},
		"box":          {boxes, down(0.2, 0.2), trace.Procedural, 0.5},
		"box's side":   {boxes, down(0, 0.2), trace.Procedural | trace.Grazes, 0.5},
	} {
		t.Run(name, func(t *testing.T) {
			tracer := open(t, scenes.Of(built(t, "mesh", c.geometry)))
			result := tracer.Inputs(0, c.ray, acceptAll)
			require.True(t, result.Found)
			assert.Equal(t, c.doubt, result.Hit.Doubt)
			assert.InDelta(t, c.t, result.Hit.T, 1e-12)
			assert.Equal(t, c.doubt&trace.Misses == 0, tracer.Tree(0, c.ray, nil).Found)
			assert.Equal(t, c.doubt == 0, tracer.Tree(0, c.ray, certain).Found)
			assert.False(t, tracer.Inputs(0, down(-0.001, 0.2), acceptAll).Found)
		})
	}
}

func TestFlagsAndMasks(t *testing.T) {
	const disableCulling, flipFacing, forceNonOpaque = 1, 2, 8
	for name, c := range map[string]struct {
		ray            trace.Flags
		instance, mask uint32
		mirrored, hit  bool
	}{
		"plain":                  {0, 0, 1, false, true},
		"masked":                 {0, 0, 2, false, false},
		"cull back":              {trace.CullBackFacing, 0, 1, false, true},
		"cull front":             {trace.CullFrontFacing, 0, 1, false, false},
		"mirroring keeps facing": {trace.CullBackFacing, 0, 1, true, true},
		"flipped":                {trace.CullBackFacing, flipFacing, 1, false, false},
		"culling disabled":       {trace.CullFrontFacing, disableCulling, 1, false, true},
		"cull opaque":            {trace.CullOpaque, 0, 1, false, false},
		"cull non-opaque":        {trace.CullNonOpaque, 0, 1, false, true},
		"instance's opacity":     {trace.CullNonOpaque, forceNonOpaque, 1, false, false},
		"ray's opacity":          {trace.ForceOpaque, forceNonOpaque, 1, false, true},
		"forced to a shader":     {trace.ForceNonOpaque, 0, 1, false, false},
		"skip triangles":         {trace.SkipTriangles, 0, 1, false, false},
		"skip boxes":             {trace.SkipProcedural, 0, 1, false, true},
	} {
		t.Run(name, func(t *testing.T) {
			mesh := built(t, "mesh", floor(true))
			record := scenes.VulkanInstance{
				Transform:    [12]float32{0: 1, 5: 1, 10: 1},
				IndexAndMask: 5 << 24, HitGroupAndFlags: c.instance << 24, Address: mesh.Structure.Address,
			}
			if c.mirrored {
				record.Transform[0], record.Transform[3] = -1, 0.5
			}
			instances := bvh.Geometry{Type: bvh.Instances, Instances: bvh.ArrayOf([]scenes.VulkanInstance{record}, bvh.VulkanInstance)}
			tracer := open(t, scenes.Of(mesh, built(t, "world", instances, mesh)))
			ray := down(0.2, 0.2)
			ray.Flags, ray.Mask = c.ray, c.mask
			assert.Equal(t, c.hit, tracer.Inputs(1, ray, certain).Found, "inputs")
			assert.Equal(t, c.hit, tracer.Tree(1, ray, certain).Found, "tree")
		})
	}
}

// A float32 traversal may disagree with the tracer only where the tracer has doubts.
func TestDoubtsCoverFloat32(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	disagreements := 0
	for range 20000 {
		var v [3][3]float32
		ray := randomRay(random, -5, 5)
		along := random.Float32()
		for axis := range 3 {
			v[0][axis], v[1][axis], v[2][axis] = random.Float32(), random.Float32(), random.Float32()
			ray.Direction[axis] = v[0][axis] + along*(v[1][axis]-v[0][axis]) + 1e-5*float32(random.NormFloat64()) - ray.Origin[axis]
		}
		g := bvh.Geometry{Vertices: bvh.ArrayOf(v[:], bvh.Float32x3), Opaque: new(true)}
		result := open(t, &bvh.Scene{Structures: []bvh.Structure{{Geometries: []bvh.Geometry{g}}}}).Inputs(0, ray, acceptAll)
		at, hit := mollerTrumbore(v, ray)
		if hit {
			require.True(t, result.Found)
			require.LessOrEqual(t, result.Hit.Earliest, float64(at))
			require.GreaterOrEqual(t, result.Hit.Latest, float64(at))
		} else {
			require.True(t, !result.Found || result.Hit.Doubt != 0)
		}
		if result.Found && hit == (result.Hit.Doubt&trace.Misses != 0) {
			disagreements++
		}
	}
	assert.Greater(t, disagreements, 20, "the rays are too far from the edge to test anything")
}

func mollerTrumbore(v [3][3]float32, ray trace.Ray) (float32, bool) {
	type vec = [3]float32
	minus := func(a, b vec) vec { return vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
	dot := func(a, b vec) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
	cross := func(a, b vec) vec { return vec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]} }
	e1, e2, s := minus(v[1], v[0]), minus(v[2], v[0]), minus(ray.Origin, v[0])
	p, q := cross(ray.Direction, e2), cross(s, e1)
	scale := 1 / dot(e1, p)
	a, b, t := dot(s, p)*scale, dot(ray.Direction, q)*scale, dot(e2, q)*scale
	return t, a >= 0 && b >= 0 && a+b <= 1 && t > 0
}

func TestOneBadVertexHidesTheWholeQuad(t *testing.T) {
	for _, last := range []float32{1, float32(math.NaN())} {
		vertices := [][3]float32{{0, 0, 0}, {1, 0, 0}, {last, 1, 0}, {0, 1, 0}}
		quad := bvh.Geometry{Type: bvh.Quads, Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}
		tracer := open(t, scenes.Of(built(t, "quad", quad)))
		assert.Equal(t, last == 1, tracer.Tree(0, down(0.2, 0.2), nil).Found)
		assert.Equal(t, last == 1, tracer.Inputs(0, down(0.2, 0.2), nil).Found)
	}
}

func TestIllegalRaysHitNothing(t *testing.T) {
	tracer := open(t, scenes.Of(built(t, "mesh", floor(true))))
	nan := float32(math.NaN())
	for _, damage := range []func(*trace.Ray){
		func(r *trace.Ray) { r.Origin[0] = nan },
		func(r *trace.Ray) { r.Direction[1] = nan },
		func(r *trace.Ray) { r.Direction[2] = 0 },
		func(r *trace.Ray) { r.TMin = nan },
		func(r *trace.Ray) { r.TMax = nan },
		func(r *trace.Ray) { r.TMin, r.TMax = 2, 0.5 },
	} {
		ray := down(0.2, 0.2)
		damage(&ray)
		assert.Equal(t, trace.Result{}, tracer.Tree(0, ray, acceptAll))
	}
}

// ladder is a tinybvh tree in which both nodes of each level link to the next level.
// The last level links to the pair given, or holds the floor if that is 0.
func ladder(levels int, back uint32) *bvh.Scene {
	var nodes []byte
	for i := range 2 + 2*levels {
		link, count := uint32(i&^1+2), uint32(0)
		if i >= 2*levels {
			link, count = back, 1-min(back, 1)
		}
		for _, word := range []uint32{0, 0, 0, link, 0x3f800000, 0x3f800000, 0, count} {
			nodes = binary.LittleEndian.AppendUint32(nodes, word)
		}
	}
	return &bvh.Scene{Structures: []bvh.Structure{{Layout: tinybvh.Binary, Nodes: bvh.BufferOf(nodes), Geometries: []bvh.Geometry{floor(true)}}}}
}

func TestBoundedOnTangles(t *testing.T) {
	doubling := open(t, ladder(200, 0)).Tree(0, down(0.2, 0.2), nil)
	assert.True(t, doubling.Found && doubling.Tangled && !doubling.Incomplete)
	assert.Less(t, doubling.Steps, 3000)

	cycle := open(t, ladder(5, 2)).Tree(0, down(0.2, 0.2), nil)
	assert.True(t, !cycle.Found && cycle.Tangled)
	assert.Less(t, cycle.Steps, 1000)
}

func TestInstanceOfItself(t *testing.T) {
	record := scenes.VulkanInstance{Transform: [12]float32{0: 1, 5: 1, 10: 1}, IndexAndMask: 1 << 24, Address: 256}
	scene := &bvh.Scene{Structures: []bvh.Structure{{Address: 256, Geometries: []bvh.Geometry{
		floor(true), {Type: bvh.Instances, Instances: bvh.ArrayOf([]scenes.VulkanInstance{record, record}, bvh.VulkanInstance)},
	}}}}
	result := open(t, scene).Tree(0, down(0.2, 0.2), nil)
	assert.True(t, result.Found && result.Tangled)
}

func TestWhatIsNotKnown(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Instances: 1}.Must()
	ray := trace.NewRay([3]float32{0, 9, 0}, [3]float32{0, -1, 0})
	want := open(t, scene).Inputs(1, ray, nil)
	require.True(t, want.Found)

	scene.Structures[0].Geometries = nil
	assert.Equal(t, want.Hit.T, open(t, scene).Inputs(1, ray, nil).Hit.T, "the tree stands in")

	scene.Structures, scene.Partial = scene.Structures[1:], true
	assert.True(t, open(t, scene).Tree(0, ray, nil).Incomplete)
	assert.True(t, open(t, scene).Inputs(0, ray, nil).Incomplete)
}

func TestManyGoroutines(t *testing.T) {
	tracer := open(t, scenes.Spec{Layout: xe.RTAS, Instances: 4}.Must())
	var results [4][]trace.Result
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			random := rand.New(rand.NewPCG(5, 6))
			for range 500 {
				ray := randomRay(random, -1, 4)
				results[i] = append(results[i], tracer.Inputs(1, ray, nil), tracer.Tree(1, ray, nil))
			}
		})
	}
	group.Wait()
	for _, other := range results[1:] {
		assert.Equal(t, results[0], other)
	}
}

func FuzzTree(f *testing.F) {
	var sound []*bvh.Scene
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		scene := scenes.Spec{Layout: layout, Triangles: 20, Instances: 3}.Must()
		for which := range scene.Structures {
			f.Add(uint8(2*len(sound)+which), scene.Structures[which].Nodes.Bytes())
		}
		sound = append(sound, scene)
	}
	f.Fuzz(func(t *testing.T, which uint8, nodes []byte) {
		scene := &bvh.Scene{Structures: slices.Clone(sound[which/2%2].Structures)}
		scene.Structures[which%2].Nodes = bvh.BufferOf(slices.Clone(nodes))
		tracer, random := open(t, scene), rand.New(rand.NewPCG(7, 8))
		for range 20 {
			require.LessOrEqual(t, tracer.Tree(1, randomRay(random, -1, 2), nil).Steps, trace.MaxSteps)
		}
	})
}

// BenchmarkTrace traces rays in no order against a million triangles.
func BenchmarkTrace(b *testing.B) {
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		scene := scenes.Spec{Layout: layout, Triangles: 1_000_000}.Must()
		tracer, random := open(b, scene), rand.New(rand.NewPCG(1, 2))
		b.Run(layout.Name()+"/index", func(b *testing.B) {
			for b.Loop() {
				tracer = open(b, scene)
				tracer.Inputs(0, down(0, 0), nil)
			}
		})
		for name, through := range map[string]func(int, trace.Ray, trace.Filter) trace.Result{"tree": tracer.Tree, "inputs": tracer.Inputs} {
			b.Run(layout.Name()+"/"+name, func(b *testing.B) {
				for b.Loop() {
					through(0, randomRay(random, -1, 1), nil)
				}
			})
		}
	}
}
