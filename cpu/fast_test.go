package cpu_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// Enough for threads to share a tree, for subtrees too large to try, and for records to be pruned.
const triangles = 30_000

// agree compares the fast path with the passes alone, on a backend that is used again and again.
func agree(t *testing.T, backend *cpu.Backend, scene *bvh.Scene) *plan.Result {
	run := func(backend *cpu.Backend, careful bool, limit int) *plan.Result {
		p, err := plan.New(scene)
		require.NoError(t, err)
		job, result := plan.NewJob(p, limit), new(plan.Result)
		job.Careful = careful
		require.NoError(t, backend.Run(t.Context(), job, result))
		return result
	}
	const limit = 7
	expected := run(&cpu.Backend{Threads: 1}, true, triangles)
	expected.Records = plan.SortRecords(expected.Records, limit)
	for _, backend.Threads = range []int{1, 4, 64} {
		checktest.Equal(t, expected, run(backend, false, limit), fmt.Sprint(backend.Threads, " threads"))
	}
	return expected
}

func TestLargeTrees(t *testing.T) {
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		t.Run(layout.Name(), func(t *testing.T) {
			backend := &cpu.Backend{Eager: true}
			scene := scenes.Spec{Layout: layout, Triangles: triangles, Shape: scenes.Shuffled(scenes.Terrain), Scattered: true}.Must()
			s := &scene.Structures[0]
			require.Empty(t, agree(t, backend, scene).Records)

			vertices := s.Geometries[0].Vertices.Buffer.Bytes()
			binary.LittleEndian.PutUint32(vertices[len(vertices)/24*12:], 0x41000000)
			require.NotEmpty(t, agree(t, backend, scene).Records, "one vertex has moved")

			scenes.MoveVertices(s)
			totals := agree(t, backend, scene).Totals
			require.Greater(t, slices.Max(totals[:]), uint32(triangles/8), "all have moved")

			split := scenes.Spec{Layout: layout, Triangles: triangles / 4, Shape: scenes.Slivers, Splits: 1}.Must()
			require.NotEmpty(t, agree(t, backend, split).Deferred)
		})
	}
}

// Nothing is lost here, so only the bitmaps can tell, whichever threads reach the two leaves.
func TestPrimitiveInTwoDistantLeaves(t *testing.T) {
	scene := scenes.Spec{Layout: tinybvh.Binary, Triangles: triangles}.Must()
	s := &scene.Structures[0]
	for node := range slices.Chunk(s.Nodes.Bytes(), 32) {
		for axis := range 3 {
			binary.LittleEndian.PutUint32(node[4*axis:], 0xc1000000)
			binary.LittleEndian.PutUint32(node[16+4*axis:], 0x41000000)
		}
		if first, count := binary.LittleEndian.Uint32(node[12:]), binary.LittleEndian.Uint32(node[28:]); count != 0 && first+count == triangles {
			binary.LittleEndian.PutUint32(node[28:], count+1)
		}
	}
	entries := s.Primitives.Buffer.Bytes()
	s.Primitives = bvh.NewArray(bvh.BufferOf(slices.Concat(entries, entries[:4])), bvh.Uint32, 0)

	result := agree(t, &cpu.Backend{Eager: true}, scene)
	require.Len(t, result.Records, 2)
	require.Equal(t, fault.Repeated, result.Records[0].Code)
}
