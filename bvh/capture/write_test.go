package capture

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// everyField returns a scene that uses every field, with buffers that overlap.
func everyField(t testing.TB) *bvh.Scene {
	part := func(from, to int) bvh.Buffer { return bvh.BufferOf(hundred[from:to]) }
	return &bvh.Scene{Partial: true, Structures: []bvh.Structure{{
		Name: "../a \"b\"\n", Layout: mustLayout(t, "tinybvh"), Nodes: part(0, 64), Address: math.MaxUint64,
		Primitives: bvh.Array{Buffer: part(8, 40), Format: bvh.Described, Count: 2, Stride: 16, StoredCount: part(4, 8)},
		Buffers:    map[string]bvh.Buffer{"links": part(60, 100), "none": part(0, 0)}, Params: map[string]int64{"root": -1},
		Roots: []int64{0, 32}, Splits: true, AllowUpdate: true, HitGroups: 3, API: bvh.DXR,
		Geometries: []bvh.Geometry{
			{
				Type: bvh.Quads, FirstVertex: 2, Opaque: new(false), Mask: new(uint8(0)),
				Vertices: bvh.Array{Buffer: part(0, 8), Format: bvh.Snorm8x2, Count: 1000}, Indices: bvh.ArrayOf([]uint16{0, 1, 2, 3}, bvh.Uint16),
				Transform: &[12]float32{0.1, float32(math.Inf(-1)), math.SmallestNonzeroFloat32, math.MaxFloat32},
			},
			{Type: bvh.AABBs, Boxes: bvh.NewArray(part(0, 100), bvh.AABB, 32)},
			{Type: bvh.Instances, Instances: bvh.NewArray(part(0, 0), bvh.TinyBVHInstance, 0), Targets: []string{"CON"}},
			{Type: bvh.Null},
			{Type: bvh.AABBs, Boxes: bvh.NewArray(part(0, 24), bvh.Float32x3, 0), Maxima: bvh.NewArray(part(24, 48), bvh.Float32x3, 0)},
		},
	}, {Name: "CON", Geometries: []bvh.Geometry{}}, {Name: "con"}}}
}

func treeCalled(t testing.TB, name, nodes string) bvh.Structure {
	return bvh.Structure{Name: name, Layout: mustLayout(t, "tinybvh"), Nodes: bvh.BufferOf([]byte(nodes))}
}

func sceneOf(structures ...bvh.Structure) *bvh.Scene { return &bvh.Scene{Structures: structures} }

func filesIn(t testing.TB, dir string) []string {
	return slices.Sorted(maps.Keys(corpus.InMemory(t, dir)))
}

func TestWriteKeepsEveryFieldAndSharesMemory(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "capture")
	require.NoError(t, Write(dir, everyField(t)))
	assert.Equal(t, everyField(t), mustOpen(t, dir, Options{}))
	size := 0
	for name, file := range corpus.InMemory(t, dir) {
		if name != manifestName {
			size += len(file.Data)
		}
	}
	assert.Equal(t, len(hundred)+8, size)
}

func TestWriteChoosesPortableNames(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(dir, sceneOf(treeCalled(t, "NUL", "1"), treeCalled(t, "a", "2"), treeCalled(t, "A", "3"), treeCalled(t, "../é", "4"))))
	assert.Equal(t, []string{"A.2.nodes", "NUL_.nodes", "_.nodes", "a.nodes", manifestName}, filesIn(t, dir))
}

func TestWritePacksManyBuffersIntoOneFile(t *testing.T) {
	scene, dir := sceneOf(), t.TempDir()
	for i := range maxSeparateFiles + 1 {
		scene.Structures = append(scene.Structures, treeCalled(t, fmt.Sprint(i), fmt.Sprint(i)))
	}
	require.NoError(t, Write(dir, scene))
	assert.Equal(t, []string{"buffers.bin", manifestName}, filesIn(t, dir))
	assert.Equal(t, scene, mustOpen(t, dir, Options{}))
}

func TestWriteReplacesACaptureAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(dir, sceneOf(treeCalled(t, "old", "1"))))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "new.nodes"), []byte("mine"), 0o666))
	scene := sceneOf(treeCalled(t, "new", "2"))
	require.NoError(t, Write(dir, scene))
	assert.Equal(t, []string{manifestName, "new.2.nodes", "new.nodes"}, filesIn(t, dir))
	assert.Equal(t, scene, mustOpen(t, dir, Options{}))

	other := writeFiles(t, map[string]string{"notes": "mine"})
	assert.ErrorContains(t, Write(other, scene), "neither empty nor a capture")
	assert.Equal(t, []string{"notes"}, filesIn(t, other))
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, Write(dir, sceneOf(treeCalled(t, "old", "1"))))
	before := corpus.InMemory(t, dir)
	for cause, scene := range map[string]*bvh.Scene{
		"the scene is nil": nil,
		"also called":      sceneOf(treeCalled(t, "a", "1"), treeCalled(t, "a", "2")),
		"in device memory": sceneOf(bvh.Structure{Name: "a", Nodes: bvh.DeviceBuffer(1, 0, 64)}),
	} {
		assert.ErrorContains(t, Write(dir, scene), cause)
		assert.Equal(t, before, corpus.InMemory(t, dir))

		parent := t.TempDir()
		assert.ErrorContains(t, Write(filepath.Join(parent, "new"), scene), cause)
		left, err := os.ReadDir(parent)
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}

func TestForeignFilesBecomeCaptures(t *testing.T) {
	for _, name := range []string{"radv-scene.rra", "bvh_dump", "grl.ser", "tinybvh-hq.bvh"} {
		scene, dir := mustOpen(t, corpus.Testdata(t, "foreign", name), Options{}), t.TempDir()
		require.NoError(t, Write(dir, scene))
		assert.Equal(t, scene, mustOpen(t, dir, Options{}), name)
	}
}
