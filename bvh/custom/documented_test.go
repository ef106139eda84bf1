package custom_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// damage breaks the first structure or the last, which is the top level if there is one.
type damage struct {
	what  string
	code  fault.Code
	apply func(first, last *bvh.Structure)
}

func rootAt(s *bvh.Structure, stride int) int { return int(s.Params["root"]) * stride }

func instancesOf(s *bvh.Structure) bvh.Buffer { return s.Geometries[0].Instances.Buffer }

func shift(b bvh.Buffer, offset int, by float32) { poke(b, offset, peekFloat(b, offset)+by) }

func cut(b *bvh.Buffer, size int64) { *b = bvh.BufferOf(b.Bytes()[:size]) }

// find returns the offset of the first record from an offset on that passes a test.
func find(from, stride int, ok func(at int) bool) int {
	for !ok(from) {
		from += stride
	}
	return from
}

var engines = []struct {
	name    string
	write   func(*world) []bvh.Structure
	damages []damage
}{
	{"glsl-pathtracer", glslPathTracer, []damage{
		{"a link to the root", fault.Cycle, func(s, _ *bvh.Structure) { poke(s.Nodes, 36+28, float32(0)) }},
		{"a triple in place of another", fault.Lost, func(s, _ *bvh.Structure) {
			copy(s.Primitives.Buffer.Bytes()[12:24], s.Primitives.Buffer.Bytes())
		}},
		{"a vertex past the end", fault.LeafIndexOutOfRange, func(s, _ *bvh.Structure) { poke(s.Primitives.Buffer, 0, 9999) }},
		{"an instance in a mesh", fault.BadField, func(s, _ *bvh.Structure) { poke(s.Nodes, 32, float32(-1)) }},
		{"an instance of no root", fault.DanglingLink, func(_, top *bvh.Structure) { poke(top.Nodes, int(top.Nodes.Size())-12, float32(1)) }},
		{"a moved instance", fault.InstanceOutsideBox, func(_, top *bvh.Structure) { shift(instancesOf(top), 64+48, 0.01) }},
	}},
	{"radeonrays2", radeonRays, []damage{
		{"a skip link out of the buffer", fault.SkipLink, func(s, _ *bvh.Structure) { poke(s.Nodes, 32+28, float32(5000)) }},
		{"a tree that runs into the next", fault.SkipLink, func(s, _ *bvh.Structure) { poke(s.Nodes, 78*32+28, float32(79)) }},
		{"a root that goes on", fault.SkipLink, func(_, top *bvh.Structure) { poke(top.Nodes, rootAt(top, 32)+28, float32(0)) }},
		{"a face with another's id", fault.LeafDiffers, func(s, _ *bvh.Structure) { poke(s.Primitives.Buffer, 20, peek(s.Primitives.Buffer, 44)) }},
		{"a shape of no root", fault.DanglingLink, func(_, top *bvh.Structure) { poke(instancesOf(top), 4, 1) }},
		{"a stale inverse", fault.InstanceOutsideBox, func(_, top *bvh.Structure) { shift(instancesOf(top), 112+28, 0.1) }},
	}},
	{"luxcore", luxCore, []damage{
		{"a skip link past a sibling", fault.Lost, func(s, _ *bvh.Structure) { poke(s.Nodes, 2*32+24, uint32(4|1<<31)) }},
		{"a skip link past the parent's", fault.SkipLink, func(s, _ *bvh.Structure) { poke(s.Nodes, 2*32+24, uint32(9999|1<<31)) }},
		{"a shrunken box", fault.OutsideBox, func(s, _ *bvh.Structure) { shift(s.Nodes, 32, 0.01) }},
		{"a mesh that is not there", fault.UnknownGeometry, func(s, _ *bvh.Structure) { poke(s.Nodes, 2*32+12, 1) }},
		{"motion", fault.BadField, func(_, top *bvh.Structure) { poke(top.Nodes, int(top.Nodes.Size())-24, 0) }},
		{"a transform past the end", fault.SingularTransform, func(_, top *bvh.Structure) { poke(top.Nodes, int(top.Nodes.Size())-28, 6) }},
	}},
	{"gpu-raytracer", gpuRaytracer2, []damage{
		{"a link past the end", fault.ChildOutOfRange, func(s, _ *bvh.Structure) { poke(s.Nodes, 24, int(s.Nodes.Size()/32)-1) }},
		{"a stale edge", fault.Lost, func(s, _ *bvh.Structure) { shift(s.Primitives.Buffer, 12, 1e-3) }},
		{"too few roots", fault.BufferOverrun, func(_, top *bvh.Structure) { top.Buffers["roots"] = bvh.BufferOf(top.Buffers["roots"].Bytes()[:24]) }},
		{"identity by mistake", fault.InstanceOutsideBox, func(_, top *bvh.Structure) {
			for at := 0; at < 28; at += 4 {
				poke(top.Buffers["roots"], at+3, uint8(0x80))
			}
		}},
	}},
	{"gpu-raytracer4", gpuRaytracer4, []damage{
		{"a hole among the slots", fault.BadField, func(s, _ *bvh.Structure) { poke(s.Nodes, 108, -1) }},
		{"a shrunken slot", fault.OutsideBox, func(s, _ *bvh.Structure) { shift(s.Nodes, 48+16+8, -0.01) }},
		{"a leaf past the end", fault.LeafOutOfRange, func(s, _ *bvh.Structure) { poke(s.Nodes, 96, 100, 2) }},
	}},
	{"seblague", sebLague, []damage{
		{"a short leaf", fault.Lost, func(s, _ *bvh.Structure) {
			poke(s.Nodes, find(28, 32, func(at int) bool { return peek(s.Nodes, at) > 1 }), 1)
		}},
		{"a stale inverse", fault.BadInverse, func(_, top *bvh.Structure) { shift(instancesOf(top), 224+72+48, 0.5) }},
		{"a model of no tree", fault.DanglingLink, func(_, top *bvh.Structure) { poke(instancesOf(top), 224, 3) }},
		{"a model with another's triangles", fault.BadField, func(_, top *bvh.Structure) { poke(instancesOf(top), 224+4, 0) }},
	}},
	{"wicked", wicked, []damage{
		{"a wrong parent", fault.ParentLink, func(s, _ *bvh.Structure) { poke(s.Buffers["parents"], 4*9, 0) }},
		{"a count that is too low", fault.ChildOutOfRange, func(s, _ *bvh.Structure) { poke(s.Buffers["counter"], 0, 140) }},
		{"a count of 0", fault.Lost, func(s, _ *bvh.Structure) { poke(s.Buffers["counter"], 0, 0) }},
		{"a stale vertex", fault.VertexDiffers, func(s, _ *bvh.Structure) { shift(s.Primitives.Buffer, 50*48+12, 1e-3) }},
	}},
	{"warp", warp, []damage{
		{"a root past the end", fault.BadHeader, func(s, _ *bvh.Structure) { poke(s.Buffers["root"], 0, int(s.Nodes.Size()/16)) }},
		{"a short array of upper halves", fault.ChildOutOfRange, func(s, _ *bvh.Structure) {
			s.Buffers["uppers"] = bvh.BufferOf(s.Buffers["uppers"].Bytes()[:s.Nodes.Size()-4])
		}},
		{"an end before the first", fault.LeafOutOfRange, func(s, _ *bvh.Structure) {
			poke(s.Buffers["uppers"], find(44, 16, func(at int) bool { return peek(s.Nodes, at) < 0 }), 0)
		}},
		{"an input that has grown", fault.OutsideBox, func(s, _ *bvh.Structure) { shift(s.Geometries[0].Maxima.Buffer, 12, 5) }},
		{"short maxima", fault.BufferOverrun, func(s, _ *bvh.Structure) { cut(&s.Geometries[0].Maxima.Buffer, 24) }},
	}},
	{"godot", godot, []damage{
		{"a short size", fault.OutsideBox, func(s, _ *bvh.Structure) { shift(s.Nodes, 12, -1e-5) }},
		{"a root that is not last", fault.Lost, func(s, _ *bvh.Structure) { cut(&s.Nodes, s.Nodes.Size()-48) }},
		{"a face past the end", fault.LeafOutOfRange, func(s, _ *bvh.Structure) { poke(s.Nodes, 44, 60) }},
	}},
	{"bullet", bullet, []damage{
		{"a subtree that is too long", fault.SkipLink, func(s, _ *bvh.Structure) { poke(s.Nodes, 12, peek(s.Nodes, 12)-1) }},
		{"a box rounded inwards", fault.OutsideBox, func(s, _ *bvh.Structure) { poke(s.Nodes, 0, uint16(1)) }},
		{"another part's triangle", fault.UnknownPrimitive, func(s, _ *bvh.Structure) { poke(s.Nodes, int(s.Nodes.Size())-4, 2<<21|1) }},
	}},
}

func TestDocumentedEngines(t *testing.T) {
	files, err := os.ReadDir(filepath.Join(corpus.Root(t), "docs", "layouts"))
	require.NoError(t, err)
	require.Len(t, engines, len(files), "each description needs a test")
	for _, engine := range engines {
		layout := documented(t, engine.name)
		t.Run(engine.name, func(t *testing.T) { requireSound(t, sceneOf(layout, engine.write(newWorld())...)) })
		for _, d := range engine.damages {
			t.Run(engine.name+"/"+d.what, func(t *testing.T) {
				structures := engine.write(newWorld())
				d.apply(&structures[0], &structures[len(structures)-1])
				requireFinding(t, sceneOf(layout, structures...), d.code)
			})
		}
	}
}

func TestDescriptionsSurviveACapture(t *testing.T) {
	for _, engine := range engines {
		layout, dir := documented(t, engine.name), filepath.Join(t.TempDir(), "capture")
		require.NoError(t, capture.Write(dir, sceneOf(layout, engine.write(newWorld())...)))
		scene := checktest.Open(t, os.DirFS(dir))
		assert.Equal(t, layout.Name(), scene.Structures[0].Layout.Name())
		requireSound(t, scene)
	}
}

func TestBackendsAgreeOnDamagedEngines(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, engine := range engines {
		layout, invalid := documented(t, engine.name), 0
		for range 20 {
			structures := engine.write(newWorld())
			s := &structures[random.IntN(len(structures))]
			buffers := []bvh.Buffer{s.Nodes, s.Nodes, s.Primitives.Buffer, instancesOf(s)}
			buffers = slices.DeleteFunc(buffers, func(b bvh.Buffer) bool { return b.Size() == 0 })
			for range 6 {
				bytes := buffers[random.IntN(len(buffers))].Bytes()
				bytes[random.IntN(len(bytes))] ^= 1 << random.IntN(8)
			}
			if !checktest.Check(t, sceneOf(layout, structures...), check.Options{}).Valid {
				invalid++
			}
		}
		assert.Greater(t, invalid, 5, engine.name)
	}
}

func TestEnginesCutAtEveryLength(t *testing.T) {
	for _, engine := range engines {
		scene := sceneOf(documented(t, engine.name), engine.write(worldOf(2, 13))...)
		// A tree that ends the shared buffer, or the last mesh where there is no top tree.
		last := len(scene.Structures) - 1
		if !scene.Structures[last].Nodes.Present() {
			last--
		}
		s := &scene.Structures[last]
		used := s.Nodes.Size()
		if engine.name == "wicked" {
			used -= 64
		}
		requireEveryCutFails(t, scene, &s.Nodes, used)
		requireSomeCutsAgree(t, scene, &s.Nodes, used)
	}
}

func requireEveryCutFails(t *testing.T, scene *bvh.Scene, b *bvh.Buffer, used int64) {
	t.Helper()
	whole := *b
	defer func() { *b = whole }()
	checker := check.NewChecker(check.Options{Threads: 1, Policy: check.Policy{Cap: 1}})
	for size := range used {
		*b = bvh.BufferOf(whole.Bytes()[:size])
		report, err := checker.Check(t.Context(), scene)
		require.NoError(t, err)
		require.False(t, report.Valid, "%s cut to %d bytes", scene.Structures[0].Layout.Name(), size)
	}
}

func requireSomeCutsAgree(t *testing.T, scene *bvh.Scene, b *bvh.Buffer, used int64) {
	t.Helper()
	whole := *b
	defer func() { *b = whole }()
	for _, size := range []int64{0, 15, used / 2, used - 2, used - 1} {
		*b = bvh.BufferOf(whole.Bytes()[:size])
		require.False(t, checktest.Check(t, scene, check.Options{}).Valid)
	}
}
