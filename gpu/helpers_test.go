package gpu_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// These tests keep to one layout, because a software renderer takes seconds to compile each.

func skipWithout(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		require.Empty(t, os.Getenv("BVHCHECK_REQUIRE_GPU"), "a GPU is required: %v", err)
		t.Skip(err)
	}
}

// slowToCompile skips the rest of a test whose kernels take a software renderer long, unless a GPU is required.
func slowToCompile(t testing.TB, device *gpu.Device) {
	t.Helper()
	if device.Info().Software && os.Getenv("BVHCHECK_REQUIRE_GPU") == "" {
		t.Skip("slow to compile on a software renderer: set BVHCHECK_REQUIRE_GPU=1")
	}
}

// spy watches a device's calls, and spoils those that it is told to.
type spy struct {
	driver.Context
	calls map[string]int
	// The call of the kind spoiled that has the number at, counted from 1, fails.
	spoiled string
	at      int
	edit    func(source string) string
	// unmapped stands for a driver that has OpenGL 4.3 and no more.
	unmapped bool
	objects  int
	groups   []string
}

var errInjected = errors.New("injected fault")

func (s *spy) fails(kind string) bool {
	s.calls[kind]++
	return kind == s.spoiled && s.calls[kind] == s.at
}

func (s *spy) NewBuffer(size int64, usage driver.Usage) (driver.Buffer, error) {
	if s.fails("allocate") {
		return driver.Buffer{}, errInjected
	}
	s.objects++
	if s.unmapped {
		usage = driver.Storage
	}
	return s.Context.NewBuffer(size, usage)
}

func (s *spy) Compile(name, source string) (driver.Program, error) {
	if s.fails("compile") {
		source = strings.Replace(source, "void main()", "void main(", 1)
	} else if s.edit != nil {
		source = s.edit(source)
	}
	program, err := s.Context.Compile(name, source)
	if err == nil {
		s.objects++
	}
	return program, err
}

func (s *spy) Reached(f driver.Fence, _ time.Duration) (bool, error) {
	if s.fails("lose") {
		return false, driver.ErrLost
	}
	return s.Context.Reached(f, time.Minute) // so that each run makes the same calls
}

func (s *spy) Dispatch(p driver.Program, groups uint32) {
	if !s.fails("dispatch") {
		s.Context.Dispatch(p, groups)
	}
}

func (s *spy) DispatchIndirect(p driver.Program, counts driver.Buffer, offset int64) {
	if !s.fails("indirect") {
		s.Context.DispatchIndirect(p, counts, offset)
	}
}

func (s *spy) Group(name string, f func()) {
	if len(s.groups) < 1000 {
		s.groups = append(s.groups, name)
	}
	s.Context.Group(name, f)
}

func (s *spy) NewFence() driver.Fence         { s.objects++; return s.Context.NewFence() }
func (s *spy) NewTimer() driver.Timer         { s.objects++; return s.Context.NewTimer() }
func (s *spy) DeleteFence(f driver.Fence)     { s.objects--; s.Context.DeleteFence(f) }
func (s *spy) DeleteTimer(t driver.Timer)     { s.objects--; s.Context.DeleteTimer(t) }
func (s *spy) DeleteBuffer(b driver.Buffer)   { s.objects--; s.Context.DeleteBuffer(b) }
func (s *spy) DeleteProgram(p driver.Program) { s.objects--; s.Context.DeleteProgram(p) }

func (s *spy) wrap(gl driver.Context) driver.Context {
	s.Context, s.calls = gl, map[string]int{}
	return s
}

// watched returns an open device, and sees that closing it leaves no object behind.
//
//nolint:unparam // The tests that attach need cgo.
func watched(t testing.TB, attached bool, limits ...gpu.Limit) (*gpu.Device, *spy) {
	t.Helper()
	s := new(spy)
	device := gpu.Wrapped(attached, s.wrap)
	skipWithout(t, device.Connect())
	device.Limit(limits...)
	clear(s.calls)
	t.Cleanup(func() {
		require.NoError(t, device.Close())
		require.Zero(t, s.objects, "objects left after Close")
	})
	return device, s
}

func terrain(triangles int) *bvh.Scene {
	return scenes.Spec{Layout: tinybvh.Binary, Triangles: triangles}.Must()
}

// node is tinybvh's.
type node struct {
	Min   [3]float32
	First uint32
	Max   [3]float32
	Count uint32
}

// wreck turns every so many boxes of leaves inside out.
func wreck(scene *bvh.Scene, every int) *bvh.Scene {
	for i := range scene.Structures {
		nodes, leaves := scene.Structures[i].Nodes.Bytes(), 0
		for at := 64; at < len(nodes); at += 32 {
			if nodes[at+28] == 0 {
				continue
			}
			if leaves++; leaves%every == 0 {
				copy(nodes[at+16:at+20], nodes[at:at+4])
			}
		}
	}
	return scene
}

// chain returns a sound tree in which each inner node has a leaf and the next, to a depth.
func chain(depth int) *bvh.Scene {
	nodes := make([]node, 2*depth+2)
	for i := range nodes {
		nodes[i] = node{Max: [3]float32{1, 1, 1}, First: uint32(i + 2), Count: uint32(i % 2)}
		if i%2 == 1 {
			nodes[i].First = uint32(i / 2)
		}
	}
	nodes[2*depth].First, nodes[2*depth].Count = 0, 1
	boxes := bvh.ArrayOf([]bvh.Box{{Max: [3]float32{1, 1, 1}}}, bvh.AABB)
	boxes.Stride, boxes.Count = 0, int64(depth+1)
	return &bvh.Scene{Structures: []bvh.Structure{{
		Name: "chain", Layout: tinybvh.Binary, Nodes: bvh.BufferOf(nodes), Geometries: []bvh.Geometry{{Type: bvh.AABBs, Boxes: boxes}},
	}}}
}

func newJob(t testing.TB, scene *bvh.Scene, limit int) *plan.Job {
	p, err := plan.New(scene)
	require.NoError(t, err)
	return plan.NewJob(p, limit)
}

func onDevice(t testing.TB, device *gpu.Device, job *plan.Job) (*plan.Result, error) {
	result := new(plan.Result)
	run, err := device.Start(t.Context(), job, result)
	if err != nil {
		return nil, err
	}
	defer run.Release()
	return result, run.Wait(t.Context())
}

func onCPU(t testing.TB, job *plan.Job) *plan.Result {
	result := new(plan.Result)
	require.NoError(t, new(cpu.Backend).Run(t.Context(), job, result))
	return result
}

// agree returns the raw result of a scene, after seeing that it is the CPU's.
func agree(t testing.TB, device *gpu.Device, scene *bvh.Scene) *plan.Result {
	t.Helper()
	result, err := onDevice(t, device, newJob(t, scene, check.DefaultCap))
	require.NoError(t, err)
	checktest.Equal(t, onCPU(t, newJob(t, scene, check.DefaultCap)), result, "the GPU")
	return result
}
