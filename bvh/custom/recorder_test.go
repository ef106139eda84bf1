package custom_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
)

func idOf(n *node) uint64 { return 0xffff7f0000000000 + 64*uint64(n.index) }

func wide(v vec) [3]float64 { return [3]float64{float64(v[0]), float64(v[1]), float64(v[2])} }

func record(r *custom.Recorder, n *node) {
	if !r.Node(idOf(n), wide(n.Min), wide(n.Max)) {
		return
	}
	for _, child := range n.children {
		r.Child(idOf(n), idOf(child))
		record(r, child)
	}
	for _, i := range n.items {
		r.Primitive(idOf(n), 0, uint32(i))
	}
}

func recorded(t *testing.T, r *custom.Recorder, root uint64, geometries ...bvh.Geometry) *bvh.Scene {
	t.Helper()
	s, err := r.Structure(root)
	require.NoError(t, err)
	s.Name, s.Geometries = "tree", geometries
	return &bvh.Scene{Structures: []bvh.Structure{s}}
}

func TestRecorderTakesAnyNumberOfChildren(t *testing.T) {
	m := worldOf(600, 1).models[0]
	var r custom.Recorder
	for _, width := range []int{2, 3, 16, 17, 600} {
		all := number(buildTree(m.boxes(), width, 1).depthFirst(), 0)
		r.Reset()
		record(&r, all[0])
		requireSound(t, recorded(t, &r, idOf(all[0]), m.Geometry()))

		last := all[len(all)-1]
		last.Max[1] = math.Nextafter32(last.Max[1], -9)
		r.Reset()
		record(&r, all[0])
		assert.Equal(t, idOf(last), *requireFinding(t, recorded(t, &r, idOf(all[0]), m.Geometry()), fault.OutsideBox).Node)
	}
}

func TestRecorderShowsCyclesAndSharing(t *testing.T) {
	m := newWorld().models[0]
	scene := func(change func(all []*node)) *bvh.Scene {
		var r custom.Recorder
		all := number(buildTree(m.boxes(), 2, 1).breadthFirst(), 0)
		change(all)
		record(&r, all[0])
		return recorded(t, &r, idOf(all[0]), m.Geometry())
	}
	cycle := scene(func(all []*node) { all[3].children[1] = all[1] })
	f := requireFinding(t, cycle, fault.Cycle)
	assert.Regexp(t, `\(node 0xffff7f00000000c0\) slot 1: .* \(node 0xffff7f0000000040\)`, f.String())

	dir := filepath.Join(t.TempDir(), "capture")
	require.NoError(t, capture.Write(dir, cycle))
	assert.Equal(t, f, requireFinding(t, checktest.Open(t, os.DirFS(dir)), fault.Cycle), "a capture keeps the ids")

	requireFinding(t, scene(func(all []*node) { all[2].children[0] = all[3] }), fault.Shared)
	requireFinding(t, scene(func(all []*node) { all[2].children[0] = all[len(all)-1] }), fault.Shared)
	requireFinding(t, scene(func(all []*node) { all[2].children = all[2].children[:1] }), fault.Lost)
}

func TestRecorderRoundsOutwards(t *testing.T) {
	boxes := bvh.Geometry{Type: bvh.AABBs, Boxes: bvh.ArrayOf([]bvh.Box{{Min: vec{-1, 1, 0}, Max: vec{1, 2, 0}}, {}}, bvh.AABB)}
	scene := func(inset float64) *bvh.Scene {
		var r custom.Recorder
		far := math.Inf(1)
		r.Primitive(7, 0, 1) // beside a child, and before its node
		r.Child(7, 0)
		r.Node(0, [3]float64{-1 + inset, 1 + 2*inset, -1e300}, [3]float64{1 - inset, 2 - 2*inset, 1e-300})
		r.Node(7, [3]float64{-far, -far, -far}, [3]float64{far, far, far})
		r.Primitive(0, 0, 0)
		return recorded(t, &r, 7, boxes)
	}
	requireSound(t, scene(0x1p-24*0.99))
	assert.Zero(t, *requireFinding(t, scene(0x1p-24), fault.OutsideBox).Node)
}

func TestRecorderRefusesUnknownIDs(t *testing.T) {
	var r custom.Recorder
	refused := func(want string) {
		t.Helper()
		_, err := r.Structure(1)
		assert.ErrorContains(t, err, want)
	}
	refused("the root 0x1 was never recorded")
	r.Node(1, [3]float64{}, [3]float64{})
	r.Child(1, 2)
	refused("0x2, a child of 0x1, was never recorded")
	r.Primitive(3, 0, 0)
	refused("0x3 has a primitive, but was never recorded")
}

func TestTrianglesAndInstancesUnderOneRoot(t *testing.T) {
	m := worldOf(1, 1).models[0]
	target := plainTree(m)
	target.Layout, target.Address = parse(t, plain), 0x1000
	moved := identity
	moved[3] = 10
	var instances buffer
	instances.put(moved, uint32(0xff<<24), 0, target.Address)
	scene := func(reach float64) *bvh.Scene {
		var r custom.Recorder
		r.Node(1, [3]float64{-2, -2, -2}, [3]float64{reach, 2, 2})
		r.Primitive(1, 0, 0)
		r.Primitive(1, 1, 0)
		scene := recorded(t, &r, 1, m.Geometry(), bvh.Geometry{Type: bvh.Instances, Instances: bvh.NewArray(instances.whole(), bvh.VulkanInstance, 0)})
		scene.Structures = append(scene.Structures, target)
		return scene
	}
	requireSound(t, scene(12))
	requireFinding(t, scene(2), fault.InstanceOutsideBox)
}
