package gpu_test

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func world() *bvh.Scene {
	return scenes.Spec{Layout: tinybvh.Binary, Triangles: 300, Meshes: 9, Instances: 40}.Must()
}

func TestASoundSceneIsReadBackOnce(t *testing.T) {
	device, spy := watched(t, false)
	assert.False(t, agree(t, device, terrain(1000)).Doubtful())
	assert.Equal(t, 1, spy.calls["lose"], "waits for the device")
	assert.Equal(t, 1, spy.calls["dispatch"], "dispatches that the host has sized")
}

func TestScenesWithoutTrees(t *testing.T) {
	device, _ := watched(t, false)
	assert.Empty(t, agree(t, device, &bvh.Scene{}).Records)
	scene := terrain(500)
	s := &scene.Structures[0]
	s.Nodes, s.Primitives = bvh.Buffer{}, bvh.Array{}
	assert.Empty(t, agree(t, device, scene).Records)
	s.Geometries[0].Vertices.Count /= 2
	assert.NotEmpty(t, agree(t, device, scene).Records)
}

func TestTightLimitsChangeNothing(t *testing.T) {
	device, _ := watched(t, false)
	for name, limits := range map[string][]gpu.Limit{
		"a tiny queue":           {gpu.Queue(1)},
		"one step a round":       {gpu.Steps(1)},
		"both":                   {gpu.Queue(1), gpu.Steps(2)},
		"no room to defer":       {gpu.Deferred(1)},
		"batches":                {gpu.BankSize(48 << 10)},
		"batches of short steps": {gpu.BankSize(48 << 10), gpu.Steps(3)},
	} {
		t.Run(name, func(t *testing.T) {
			device.Limit(limits...)
			assert.Empty(t, agree(t, device, world()).Records)
			assert.NotEmpty(t, agree(t, device, wreck(world(), 7)).Records)
			split := scenes.Spec{Layout: tinybvh.Binary, Shape: scenes.Slivers, Triangles: 100, Splits: 2}.Must()
			assert.Greater(t, len(agree(t, device, split).Deferred), 1)
		})
	}
}

// Large scenes take these kernels on any device.
func TestTooManyLeavesToQueue(t *testing.T) {
	device, spy := watched(t, false, gpu.Piecemeal(8))
	slowToCompile(t, device)
	assert.NotEmpty(t, agree(t, device, wreck(terrain(3000), 50)).Records)
	assert.Contains(t, spy.groups, "bvhcheck screening: parts")
	assert.NotContains(t, spy.groups, "bvhcheck reporting: parts")
}

func TestWithoutScreening(t *testing.T) {
	device, _ := watched(t, false)
	job := newJob(t, world(), check.DefaultCap)
	job.Careful = true
	result, err := onDevice(t, device, job)
	require.NoError(t, err)
	checktest.Equal(t, onCPU(t, newJob(t, world(), check.DefaultCap)), result, "the GPU")
}

func TestMoreRecordsThanRoom(t *testing.T) {
	device, _ := watched(t, false, gpu.Records(10))
	slowToCompile(t, device)
	scene := wreck(terrain(4000), 1)
	for _, limit := range []int{1, 7, 1 << 30} {
		result, err := onDevice(t, device, newJob(t, scene, limit))
		require.NoError(t, err)
		assert.Greater(t, result.Totals[fault.OutsideBox], uint32(500))
		checktest.Equal(t, onCPU(t, newJob(t, scene, limit)), result, "the GPU")
	}
}

func TestAStructureLargerThanABlockGoesToTheCPU(t *testing.T) {
	device, _ := watched(t, false, gpu.BankSize(4096))
	_, err := check.Scene(t.Context(), terrain(1000), check.Options{Backend: check.GPU, Device: device})
	require.ErrorContains(t, err, "a storage block of this device holds 4096")
	report, err := check.Scene(t.Context(), terrain(1000), check.Options{Device: eager{device}})
	require.NoError(t, err)
	assert.True(t, report.Valid)
	assert.Contains(t, report.Run.Reason, `structure "mesh"`)
}

// eager is a device that auto always chooses.
type eager struct{ *gpu.Device }

func (eager) Estimate(*plan.Plan, time.Duration) (time.Duration, error) { return -1, nil }

func TestSharedBytesAreUploadedOnce(t *testing.T) {
	scene := terrain(1000)
	device, _ := watched(t, false, gpu.BankSize(2*newJob(t, scene, 1).Plan.Bytes))
	for _, name := range []string{"a", "b", "c", "d"} {
		copied := scene.Structures[0]
		copied.Name = name
		copied.Nodes, _ = copied.Nodes.Slice(0, copied.Nodes.Size()-int64(8*len(scene.Structures)))
		scene.Structures = append(scene.Structures, copied)
	}
	job := newJob(t, scene, check.DefaultCap)
	job.Profile = true
	result, err := onDevice(t, device, job)
	require.NoError(t, err)
	checktest.Equal(t, onCPU(t, job), result, "the GPU")
	starts := slices.DeleteFunc(result.Passes, func(p plan.Pass) bool { return p.Name != "linking: start" })
	assert.Len(t, starts, 1, "batches")
}

func TestLargeUploads(t *testing.T) {
	// The vertices are far apart, so that they span several chunks of staging memory.
	const stride = 64 << 10
	scene := terrain(1500)
	vertices := &scene.Structures[0].Geometries[0].Vertices
	spread := make([]byte, vertices.Count*stride+1)[1:]
	for i := range vertices.Count {
		copy(spread[i*stride:], vertices.Buffer.Bytes()[i*vertices.Stride:][:12])
	}
	vertices.Buffer, vertices.Stride = bvh.BufferOf(spread), stride
	for _, unmapped := range []bool{false, true} {
		device, spy := watched(t, false)
		spy.unmapped = unmapped
		assert.False(t, agree(t, device, scene).Doubtful())
	}
}

func TestAChain(t *testing.T) {
	device, _ := watched(t, false)
	depth := 1_000_000
	if device.Info().Software {
		depth = 20_000
	}
	assert.EqualValues(t, depth+1, agree(t, device, chain(depth)).Summaries[0].Depth)
}

func TestLoopsThatTheDriverCutsShort(t *testing.T) {
	device, spy := watched(t, false, gpu.Steps(1<<15))
	if !device.Info().Software {
		t.Skip("only llvmpipe cuts loops short")
	}
	scene := chain(3000)
	scene.Structures[0].Geometries[0].Boxes.Count++ // one is lost, which only a whole walk can tell
	assert.Len(t, agree(t, device, scene).Records, 1)
	assert.Greater(t, spy.calls["dispatch"], 4, "a start for each phase, and more for each new try")
}

func TestCancelling(t *testing.T) {
	device, _ := watched(t, false, gpu.Steps(4))
	ctx, cancel := context.WithCancel(t.Context())
	opts := check.Options{Backend: check.GPU, Device: device, Progress: func(string, float64) { cancel() }}
	_, err := check.Scene(ctx, chain(1_000_000), opts)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, agree(t, device, terrain(100)).Doubtful(), "the next check")
}

func TestChecksSideBySide(t *testing.T) {
	device, _ := watched(t, false)
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			scene := wreck(terrain(200+100*i), 1+1000*(i%2))
			for range 3 {
				report, err := check.Scene(t.Context(), scene, check.Options{Backend: check.GPU, Device: device})
				if assert.NoError(t, err) {
					assert.Equal(t, i%2 == 1, report.Valid)
				}
			}
		})
	}
	group.Wait()
}

func TestProfile(t *testing.T) {
	device, spy := watched(t, false)
	report, err := check.Scene(t.Context(), wreck(terrain(500), 9), check.Options{Backend: check.GPU, Device: device, Profile: true})
	require.NoError(t, err)
	var names []string
	var end time.Duration
	for _, pass := range report.Run.Passes[:len(report.Run.Passes)-1] { // the last is the host's
		names = append(names, "bvhcheck "+pass.Name)
		assert.GreaterOrEqual(t, pass.Start, end, pass.Name)
		if end = pass.Start + pass.Duration; pass.Name == "screening: walk" {
			assert.Positive(t, pass.SharedBytes)
			assert.Positive(t, pass.Duration)
		}
	}
	assert.Equal(t, spy.groups, names)
	assert.Contains(t, names, "bvhcheck reporting: sweep")
}

func TestTheFastPath(t *testing.T) {
	device, spy := watched(t, false, gpu.Glancing)
	looksCloser := func(scene *bvh.Scene) bool {
		spy.groups = nil
		agree(t, device, scene)
		return slices.Contains(spy.groups, "bvhcheck screening: items")
	}
	assert.False(t, looksCloser(terrain(2000)))
	assert.True(t, looksCloser(wreck(terrain(2000), 300)))

	// A triangle in two leaves, and so another in none.
	scene := terrain(2000)
	entries := scene.Structures[0].Primitives.Buffer.Bytes()
	copy(entries[:4], entries[4:8])
	assert.EqualValues(t, 1, agree(t, device, scene).Repeated)

	slowToCompile(t, device)
	assert.NotEmpty(t, agree(t, device, wreck(terrain(4000), 1)).Records, "too many to leave")
}

func TestTheFastPathMissesNothing(t *testing.T) {
	device, _ := watched(t, false, gpu.Glancing)
	for _, layout := range []bvh.Layout{tinybvh.Binary, xe.RTAS} {
		if layout == xe.RTAS {
			slowToCompile(t, device)
		}
		scene := scenes.Spec{Layout: layout, Triangles: 60}.Must()
		s, random, found := &scene.Structures[0], rand.New(rand.NewPCG(1, 2)), 0
		g := &s.Geometries[0]
		g.Mask = new(uint8(0xff))
		buffers := [][]byte{s.Nodes.Bytes(), g.Vertices.Buffer.Bytes(), g.Indices.Buffer.Bytes()}
		odd := []uint32{0, 0x80000000, 1, kernel.HugeBits, kernel.HugeBits - 1, kernel.Infinity, kernel.QuietNaN, kernel.None, uint32(g.Vertices.Count)}
		const rounds = 400
		for round := range rounds {
			buffer := buffers[round%3]
			word := buffer[4*random.IntN(len(buffer)/4):]
			sound := binary.LittleEndian.Uint32(word)
			values := []uint32{sound ^ 1<<random.IntN(32), sound + 1, sound - 1, odd[random.IntN(len(odd))]}
			binary.LittleEndian.PutUint32(word, values[random.IntN(len(values))])
			found += min(1, len(agree(t, device, scene).Records))
			binary.LittleEndian.PutUint32(word, sound)
		}
		assert.Greater(t, found, rounds/4, layout.Name())
	}
}
