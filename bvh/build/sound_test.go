package build_test

import (
	"fmt"
	"math"
	"math/rand/v2"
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
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// treeFaults checks a scene, and returns the errors that do not blame its inputs.
func treeFaults(t testing.TB, scene *bvh.Scene) (faults []string) {
	t.Helper()
	report, err := check.Scene(t.Context(), scene, check.Options{})
	require.NoError(t, err)
	for _, f := range report.Findings {
		if f.Check != "inputs" && f.Severity == fault.Error {
			faults = append(faults, f.String())
		}
	}
	return faults
}

func moved(m *mesh.Mesh, move func(x float32) float32) *mesh.Mesh {
	vertices := slices.Clone(m.Vertices)
	for i := range vertices {
		vertices[i] = [3]float32{move(vertices[i][0]), move(vertices[i][1]), move(vertices[i][2])}
	}
	return &mesh.Mesh{Vertices: vertices, Indices: m.Indices}
}

func TestTreesAreSoundAtEveryScale(t *testing.T) {
	moves := map[string]func(float32) float32{
		"point": func(float32) float32 { return 0 },
		"far":   func(x float32) float32 { return x + 1e7 },
		"exponential": func(x float32) float32 {
			return float32(math.Copysign(math.Exp2(math.Abs(float64(x))*90-120), float64(x)))
		},
	}
	for _, scale := range []float32{1e-42, 1e-30, 1e-10, 1, 1e10, 9e17, 1.5e38} {
		moves[fmt.Sprint(scale)] = func(x float32) float32 { return x * scale }
	}
	for name, move := range moves {
		for _, layout := range layouts {
			for _, splits := range []float64{0, 3} {
				for seed, shape := range []scenes.Shape{scenes.Terrain, scenes.Knot, scenes.Slivers} {
					tree := mustBuild(t, build.Options{Layout: layout, Splits: splits}, moved(shape(200, uint64(seed)), move).Geometry())
					assert.Empty(t, treeFaults(t, scenes.Of(tree)), "%s, %s, splits %v, shape %d", name, layout.Name(), splits, seed)
				}
			}
		}
	}
}

func TestEveryKindOfGeometryMixesInOneTree(t *testing.T) {
	mask, opaque := uint8(0x24), false
	for _, version := range []int{1, 2} {
		opts := build.Options{Layout: xe.RTAS, Version: version, Name: "knot", Address: 0xffff_d556_aa00_0000}
		knot := mustBuild(t, opts, scenes.Knot(100, 1).Geometry())
		opts.Name, opts.Address = "empty", 0x1000
		empty := mustBuild(t, opts)

		quads, boxes, placed := scenes.Soup(40, 2).Geometry(), scenes.Boxes(60, 3), scenes.Terrain(90, 4).Geometry()
		quads.Type = bvh.Quads
		boxes.Mask, boxes.Opaque = &mask, &opaque
		placed.Transform, placed.Mask, placed.Opaque = &scenes.Placements(1, 5)[0], &mask, &opaque
		packed := bvh.Geometry{Vertices: bvh.ArrayOf([]int16{1, 2, 3, 0, 9e3, -5, 6, 0, 7, 2e4, -9, 0}, bvh.Snorm16x4)}
		records := []scenes.VulkanInstance{
			{Transform: scenes.Placements(1, 6)[0], IndexAndMask: 7 | 0x11<<24, HitGroupAndFlags: 5 | 6<<24, Address: knot.Structure.Address},
			{},
			{Transform: scenes.Placements(1, 7)[0], IndexAndMask: 0xff << 24, Address: empty.Structure.Address},
		}
		instances := bvh.Geometry{Type: bvh.Instances, Instances: bvh.ArrayOf(records, bvh.VulkanInstance)}

		opts.Name, opts.Address, opts.Targets = "mixed", 0x2000, []*build.Tree{knot, empty}
		for _, opts.Splits = range []float64{0, 2} {
			mixed := mustBuild(t, opts, quads, instances, bvh.Geometry{Type: bvh.Null}, boxes, placed, packed, scenes.Boxes(60, 8))
			assert.Empty(t, treeFaults(t, scenes.Of(knot, empty, mixed)), "version %d", version)
		}
	}
}

func TestEmptyBuildsAndBoxesAreSound(t *testing.T) {
	for _, layout := range layouts {
		for _, geometries := range [][]bvh.Geometry{nil, {scenes.Boxes(1, 1)}, {scenes.Boxes(500, 1)}} {
			assert.Empty(t, treeFaults(t, scenes.Of(mustBuild(t, build.Options{Layout: layout}, geometries...))), layout.Name())
		}
	}
}

func TestBadPrimitivesDoNotTakeTheirNeighboursAlong(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	m := scenes.Terrain(600, 1)
	for _, bad := range []float64{math.NaN(), math.Inf(-1), 3e18} {
		m.Vertices[random.IntN(len(m.Vertices))][random.IntN(3)] = float32(bad)
		m.Indices[random.IntN(len(m.Indices))] = math.MaxUint32
	}
	for _, layout := range layouts {
		assert.Empty(t, treeFaults(t, scenes.Of(mustBuild(t, build.Options{Layout: layout}, m.Geometry()))), layout.Name())
	}
}

func TestSplitsStayWithinTheirBudget(t *testing.T) {
	tree := mustBuild(t, build.Options{Layout: tinybvh.Binary, Splits: 1.5}, scenes.Slivers(1000, 1).Geometry())
	assert.InDelta(t, 2450, tree.Structure.Primitives.Count, 50)

	// The boxes really are cut: no leaf holds a split triangle whole.
	tree.Structure.Splits = false
	assert.NotEmpty(t, treeFaults(t, scenes.Of(tree)))
}

func TestRefitFollowsTheVertices(t *testing.T) {
	before := scenes.Knot(400, 1)
	after := []bvh.Geometry{moved(before, func(x float32) float32 { return x + x*x }).Geometry()}
	for _, layout := range layouts {
		for _, splits := range []float64{0, 1} {
			knot := mustBuild(t, build.Options{Layout: layout, Name: "knot", Address: 1 << 32, Splits: splits}, before.Geometry())
			instances := func(target *build.Tree) bvh.Geometry {
				return scenes.Instances([]*build.Tree{target}, scenes.Placements(20, 1))
			}
			world := mustBuild(t, build.Options{Layout: layout, Name: "world", Targets: []*build.Tree{knot}}, instances(knot))

			bent, err := knot.Refit(t.Context(), after)
			require.NoError(t, err)
			assert.NotEmpty(t, treeFaults(t, scenes.Of(bent, world)), "the top level is stale")
			next, err := world.Refit(t.Context(), []bvh.Geometry{instances(bent)}, bent)
			require.NoError(t, err)
			assert.Empty(t, treeFaults(t, scenes.Of(bent, next)))
			assert.Empty(t, treeFaults(t, scenes.Of(knot, world)), "the old trees are untouched")
		}
	}
}

func FuzzTreesAreSound(f *testing.F) {
	seed := scenes.Knot(20, 1)
	f.Add(bvh.BufferOf(seed.Vertices).Bytes(), []byte{0, 1, 2, 2, 1, 3, 4, 4, 4, 9, 8, 200}, uint8(0))
	f.Add(bvh.BufferOf(seed.Vertices).Bytes(), slices.Repeat([]byte{0, 7, 13, 5}, 9), uint8(5))
	f.Fuzz(func(t *testing.T, vertices, indices []byte, options uint8) {
		wide := make([]uint16, len(indices))
		for i := range wide {
			wide[i] = uint16(indices[i])
		}
		g := bvh.Geometry{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3), Indices: bvh.ArrayOf(wide, bvh.Uint16)}
		tree := mustBuild(t, build.Options{Layout: layouts[options%2], Splits: float64(options / 2 % 4)}, g)
		if tree.Structure.Nodes.Size() > 0 {
			assert.Empty(t, treeFaults(t, scenes.Of(tree)))
		}
	})
}
