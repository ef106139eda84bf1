//go:build cgo && (linux || windows)

package gpu_test

import (
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/gpu/internal/opengl"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// beEngine gives the test's goroutine a context of its own.
func beEngine(t testing.TB) {
	t.Helper()
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	destroy, err := opengl.MakeCurrent()
	skipWithout(t, err)
	t.Cleanup(func() {
		assert.Zero(t, gl.GetError())
		destroy()
	})
}

// attached returns a checker on the test's own context, with no more blocks than every device has.
func attached(t testing.TB, limits ...gpu.Limit) (*check.Checker, *spy) {
	t.Helper()
	beEngine(t)
	device, spy := watched(t, true, append(limits, gpu.Blocks(8))...)
	return check.NewChecker(check.Options{Device: device}), spy
}

// lend puts bytes in a new buffer object, after some that are not theirs.
func lend(data []byte, offset int) bvh.Buffer {
	var name uint32
	gl.GenBuffers(1, &name)
	gl.BindBuffer(gl.ARRAY_BUFFER, name)
	gl.BufferData(gl.ARRAY_BUFFER, offset+len(data), gl.Ptr(append(slices.Repeat([]byte{0xff}, offset), data...)), gl.DYNAMIC_COPY)
	return gpu.Buffer(name, int64(offset), int64(len(data)))
}

// resident returns a copy of a scene whose nodes, vertices and indices are in buffer objects.
// The entries share an object with the nodes. It also returns the name of the first such object.
func resident(scene *bvh.Scene, offset int) (moved *bvh.Scene, firstNodes uint32) {
	moved = &bvh.Scene{Structures: slices.Clone(scene.Structures)}
	for i := range moved.Structures {
		s := &moved.Structures[i]
		both := lend(slices.Concat(s.Nodes.Bytes(), s.Primitives.Buffer.Bytes()), offset)
		if i == 0 {
			gl.GetIntegerv(gl.ARRAY_BUFFER_BINDING, (*int32)(unsafe.Pointer(&firstNodes)))
		}
		if s.Primitives.Present() {
			s.Primitives.Buffer, _ = both.Slice(s.Nodes.Size(), s.Primitives.Buffer.Size())
		}
		s.Nodes, _ = both.Slice(0, s.Nodes.Size())
		s.Geometries = slices.Clone(s.Geometries)
		g := &s.Geometries[0]
		for _, array := range []*bvh.Array{&g.Vertices, &g.Indices, &g.Boxes, &g.Instances} {
			if array.Present() {
				array.Buffer = lend(array.Buffer.Bytes(), offset)
			}
		}
	}
	return moved, firstNodes
}

func requireSame(t *testing.T, scene *bvh.Scene, report *check.Report) {
	t.Helper()
	expected, err := check.Scene(t.Context(), scene, check.Options{})
	require.NoError(t, err)
	require.Equal(t, "gpu", report.Run.Backend)
	expected.Run = report.Run
	require.Equal(t, expected, report)
}

func TestResidentScenes(t *testing.T) {
	checker, _ := attached(t)
	many := scenes.Spec{Layout: tinybvh.Binary, Triangles: 200, Meshes: 5}
	for _, c := range []struct {
		name   string
		scene  *bvh.Scene
		offset int
	}{
		{"in place", terrain(500), 0},
		{"at an offset", wreck(terrain(500), 30), 1040},
		{"misaligned", wreck(terrain(500), 30), 3},
		{"more objects than bindings", many.Must(), 16},
		{"more objects, and faults", wreck(many.Must(), 20), 16},
	} {
		moved, _ := resident(c.scene, c.offset)
		report, err := checker.Check(t.Context(), moved)
		require.NoError(t, err, c.name)
		requireSame(t, c.scene, report)
	}
}

func TestResidentBatches(t *testing.T) {
	checker, _ := attached(t, gpu.BankSize(32<<10))
	scene := wreck(scenes.Spec{Layout: tinybvh.Binary, Triangles: 200, Meshes: 9}.Must(), 20)
	moved, _ := resident(scene, 0)
	report, err := checker.Check(t.Context(), moved)
	require.NoError(t, err)
	requireSame(t, scene, report)
}

func TestReportsAreOfTheFramesThatWereSubmitted(t *testing.T) {
	// With few steps, a sound frame is still unfinished when the next replaces it.
	for _, steps := range []int{512, 2} {
		t.Run("", func(t *testing.T) {
			checker, _ := attached(t, gpu.Steps(steps))
			frames := []*bvh.Scene{wreck(terrain(500), 30), terrain(500), wreck(terrain(500), 7), terrain(500)}
			moved, nodes := resident(frames[0], 0)
			var inFlight []*check.Pending
			rebuild := func(data []byte) {
				gl.BindBuffer(gl.ARRAY_BUFFER, nodes)
				gl.BufferSubData(gl.ARRAY_BUFFER, 0, len(data), gl.Ptr(data))
			}
			for _, frame := range frames {
				rebuild(frame.Structures[0].Nodes.Bytes())
				pending, err := checker.Submit(t.Context(), moved)
				require.NoError(t, err)
				inFlight = append(inFlight, pending)
			}
			rebuild(make([]byte, moved.Structures[0].Nodes.Size()))
			gl.DeleteBuffers(1, &nodes)
			for i, pending := range inFlight {
				report, err := pending.Poll(t.Context())
				for report == nil && err == nil {
					report, err = pending.Poll(t.Context())
				}
				require.NoError(t, err)
				requireSame(t, frames[i], report)
			}
		})
	}
}

func TestBytesAreKeptOnlyWhenNeeded(t *testing.T) {
	beEngine(t)
	device, _ := watched(t, true, gpu.Blocks(8))
	scene := terrain(500)
	need := onCPU(t, newJob(t, scene, 1)).Summaries[0].Need
	moved, _ := resident(scene, 0)
	for _, limit := range []uint32{0, need, need - 1} {
		job := newJob(t, moved, 1)
		job.StackLimit = limit
		run, err := device.Start(t.Context(), job, onCPU(t, newJob(t, scene, 1)))
		require.NoError(t, err)
		require.NoError(t, run.Wait(t.Context()))
		if err := run.Download(); limit == need-1 {
			require.NoError(t, err)
			assert.Equal(t, scene.Structures[0].Nodes.Bytes(), job.Plan.Structures[0].Nodes.Bytes())
		} else {
			assert.ErrorContains(t, err, "kept no copy")
		}
		run.Release()
	}
}

func TestBadBufferObjects(t *testing.T) {
	checker, _ := attached(t)
	moved, nodes := resident(terrain(50), 0)
	refuses := func(buffer bvh.Buffer, reason string) {
		moved.Structures[0].Nodes = buffer
		_, err := checker.Check(t.Context(), moved)
		assert.ErrorContains(t, err, reason)
	}
	refuses(gpu.Buffer(9999, 0, 64), "not the name of a buffer object")
	refuses(gpu.Buffer(nodes, 64, 1<<20), "do not fit buffer object")
	refuses(bvh.DeviceBuffer("vulkan", 0, 64), "make it with gpu.Buffer")
	gl.BindBuffer(gl.ARRAY_BUFFER, nodes)
	gl.MapBuffer(gl.ARRAY_BUFFER, gl.READ_ONLY)
	refuses(gpu.Buffer(nodes, 0, 64), "is mapped")

	elsewhere := make(chan error)
	go func() {
		_, err := checker.Check(t.Context(), moved)
		elsewhere <- err
	}()
	assert.ErrorContains(t, <-elsewhere, "not current on this thread")
}

var bufferTargets = map[uint32]uint32{
	gl.ARRAY_BUFFER: gl.ARRAY_BUFFER_BINDING, gl.COPY_READ_BUFFER: gl.COPY_READ_BUFFER_BINDING, gl.COPY_WRITE_BUFFER: gl.COPY_WRITE_BUFFER_BINDING,
	gl.SHADER_STORAGE_BUFFER: gl.SHADER_STORAGE_BUFFER_BINDING, gl.UNIFORM_BUFFER: gl.UNIFORM_BUFFER_BINDING, gl.QUERY_BUFFER: gl.QUERY_BUFFER_BINDING,
	gl.DISPATCH_INDIRECT_BUFFER: gl.DISPATCH_INDIRECT_BUFFER_BINDING, gl.PIXEL_UNPACK_BUFFER: gl.PIXEL_UNPACK_BUFFER_BINDING,
}

const bindings = 12

func stateOfContext() map[[2]uint32]int64 {
	state := map[[2]uint32]int64{}
	var value int64
	names := []uint32{gl.CURRENT_PROGRAM, gl.DEBUG_GROUP_STACK_DEPTH}
	for _, name := range bufferTargets {
		names = append(names, name)
	}
	for _, name := range names {
		gl.GetInteger64v(name, &value)
		state[[2]uint32{name}] = value
	}
	for i := range uint32(bindings) {
		for _, name := range []uint32{
			gl.SHADER_STORAGE_BUFFER_BINDING, gl.SHADER_STORAGE_BUFFER_START, gl.SHADER_STORAGE_BUFFER_SIZE,
			gl.UNIFORM_BUFFER_BINDING, gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE,
		} {
			gl.GetInteger64i_v(name, i, &value)
			state[[2]uint32{name, i + 1}] = value
		}
	}
	return state
}

func TestTheContextIsLeftAsItWas(t *testing.T) {
	beEngine(t)
	scene := wreck(terrain(500), 30)
	moved, _ := resident(scene, 0)
	object := func() (name uint32) {
		lend(make([]byte, 4096), 0)
		gl.GetIntegerv(gl.ARRAY_BUFFER_BINDING, (*int32)(unsafe.Pointer(&name)))
		return name
	}
	for i := range uint32(bindings) {
		for _, target := range []uint32{gl.SHADER_STORAGE_BUFFER, gl.UNIFORM_BUFFER} {
			switch i % 3 {
			case 0:
				gl.BindBufferRange(target, i, object(), 256*int(1+i), 48)
			case 1:
				gl.BindBufferBase(target, i, object())
			}
		}
	}
	for target := range bufferTargets {
		gl.BindBuffer(target, object())
	}
	source, free := gl.Strs("#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}\x00")
	defer free()
	gl.UseProgram(gl.CreateShaderProgramv(gl.COMPUTE_SHADER, 1, source))
	gl.PushDebugGroup(gl.DEBUG_SOURCE_APPLICATION, 1, -1, gl.Str("frame\x00"))
	before := stateOfContext()
	require.Zero(t, gl.GetError())
	gl.Enable(0) // the engine's own error, which is for the engine to read

	device, err := gpu.Attach()
	require.NoError(t, err)
	require.Equal(t, before, stateOfContext(), "after Attach")
	device.Limit(gpu.Blocks(8))
	pending, err := check.NewChecker(check.Options{Device: device, Profile: true}).Submit(t.Context(), moved)
	require.NoError(t, err)
	require.Equal(t, before, stateOfContext(), "after Submit")
	report, err := pending.Wait(t.Context())
	require.NoError(t, err)
	requireSame(t, scene, report)
	require.NoError(t, device.Close())
	require.Equal(t, before, stateOfContext(), "after Close")
	assert.EqualValues(t, gl.INVALID_ENUM, gl.GetError())
}

func TestFindingsReachTheDebugOutput(t *testing.T) {
	checker, _ := attached(t)
	var heard []string
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageCallback(func(source, kind, _, _ uint32, _ int32, message string, _ unsafe.Pointer) {
		if source == gl.DEBUG_SOURCE_THIRD_PARTY && kind == gl.DEBUG_TYPE_ERROR {
			heard = append(heard, message)
		}
	}, nil)
	moved, _ := resident(wreck(terrain(500), 60), 0)
	report, err := checker.Check(t.Context(), moved)
	require.NoError(t, err)
	require.Len(t, heard, len(report.Findings))
	assert.Equal(t, report.Findings[0].String(), heard[0])
}

func TestChecksLeakNothing(t *testing.T) {
	checker, spy := attached(t)
	rounds := 100_000
	if spy.Info().Software {
		rounds = 300
	}
	sound, _ := resident(terrain(20), 0)
	broken, _ := resident(wreck(terrain(20), 2), 0)
	var objects int
	var before, after runtime.MemStats
	for round := range rounds + 1 {
		scene := sound
		if round%100 == 0 {
			scene = broken
		}
		pending, err := checker.Submit(t.Context(), scene)
		require.NoError(t, err)
		if round%10 == 5 {
			pending.Cancel()
			continue
		}
		report, err := pending.Wait(t.Context())
		require.NoError(t, err)
		require.Equal(t, scene == sound, report.Valid)
		if round == 100 {
			objects = spy.objects
			runtime.GC()
			runtime.ReadMemStats(&before)
		}
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	assert.Equal(t, objects, spy.objects)
	assert.Less(t, after.HeapAlloc, before.HeapAlloc+256<<10)
}
