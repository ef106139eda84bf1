package capture

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// The frozen capture uses every key of version 1. If a test here fails, mend the reader, not the capture.

func TestFrozenCaptureIsUnchanged(t *testing.T) {
	files, sum := corpus.InMemory(t, corpus.Testdata(t, "v1", "capture")), sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		sum.Write(files[name].Data)
	}
	assert.Equal(t, "415b8aacc84ae926", fmt.Sprintf("%.8x", sum.Sum(nil)))
}

func TestFrozenCaptureOpensWhole(t *testing.T) {
	scene := mustOpen(t, corpus.Testdata(t, "v1", "capture"), Options{})
	require.Equal(t, []string{"torus", "boxes", "world", "blas0", "blas1", "blas2", "tlas", "mesh", "inputs", "inline", "by-path"}, structureNames(scene))
	assert.True(t, scene.Partial)
	s := scene.Structures
	shape := func(a bvh.Array) string {
		return fmt.Sprintf("%d %s every %d in %d", a.Count, a.Format, a.Stride, a.Buffer.Size())
	}
	torus, quads := s[0].Geometries[0], s[8].Geometries[1]
	for i, pair := range [][2]any{
		{"lavapipe", s[0].Layout.Name()},
		{uint64(0x7f529a84d000), s[0].Address},
		{int64(12472), s[0].Nodes.Size()},
		{"77 float32x3 every 12 in 924", shape(torus.Vertices)},
		{"360 uint16 every 2 in 720", shape(torus.Indices)},
		{new(true), torus.Opaque},
		{new(uint8(255)), torus.Mask},
		{"20 aabb every 24 in 480", shape(s[1].Geometries[0].Boxes)},
		{"14 vulkan every 64 in 896", shape(s[2].Geometries[0].Instances)},
		{bvh.Vulkan, s[2].API},
		{uint32(1 << 24), s[2].HitGroups},
		{true, s[3].Splits},
		{"128 uint32 every 4 in 512", shape(s[3].Primitives)},
		{true, s[4].AllowUpdate},
		{"12 tinybvh every 192 in 2304", shape(s[6].Geometries[0].Instances)},
		{[]string{"blas0", "blas1", "blas2"}, s[6].Geometries[0].Targets},
		{[]int64{0, 1184, 3008}, s[7].Roots},
		{bvh.Null, s[8].Geometries[0].Type},
		{bvh.Quads, quads.Type},
		{uint32(1), quads.FirstVertex},
		{&[12]float32{2, 0, 0, 0.5, 0, 2, 0, 0, 0, 0, 2, 0}, quads.Transform},
		{[]byte{4, 0, 0, 0}, quads.Indices.StoredCount.Bytes()},
		{"split", s[9].Layout.Name()},
		{int64(16), s[9].Buffers["links"].Size()},
		{map[string]int64{"top": 1}, s[9].Params},
		{"2 described every 8 in 16", shape(s[9].Primitives)},
		{"2 float32x3 every 12 in 24", shape(s[9].Geometries[0].Maxima)},
		{"split", s[10].Layout.Name()},
	} {
		assert.Equal(t, pair[0], pair[1], "row %d", i)
	}

	// Write spells the descriptions out, so the copy must mean the same.
	copied := t.TempDir()
	require.NoError(t, Write(copied, scene))
	for _, scene := range []*bvh.Scene{scene, mustOpen(t, copied, Options{})} {
		report, err := check.Scene(t.Context(), scene, check.Options{})
		require.NoError(t, err)
		assert.Zero(t, report.Errors, report.Findings)
	}
}
