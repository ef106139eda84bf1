package check_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// Scenes that would cost the square of their size, or worse, if checked naively.
// The test sees that each gets its verdict, and the benchmark what it costs at full size.
var awkwardScenes = []struct {
	name        string
	small, full int
	make        func(r *rig, n int)
	want        []fault.Code
}{
	{"structures", 2000, 1_000_000, manyStructures, nil},
	{"instances with tight boxes", 2000, 1_000_000, tightInstances, nil},
	{"tight boxes, of which the last is too tight", 2000, 1_000_000, func(r *rig, n int) {
		tightInstances(r, n)
		r.nodes()[len(r.nodes())-1].Min[1] += 1e-4
	}, []fault.Code{fault.InstanceOutsideBox}},
	{"pieces of one triangle", 2500, 10_000, manyPieces, nil},
	{"chain", 2000, 1_000_000, func(r *rig, n int) { chain(n, 64)(r) }, []fault.Code{fault.StackOverflow}},
	{"chain with every box wrong", 2000, 1_000_000, func(r *rig, n int) { chain(n, n)(r); stale(r); r.last().Splits = true }, []fault.Code{fault.OutsideBox}},
	{"nodes whose paths double", 200, 1_000_000, doublingNodes, []fault.Code{fault.Shared}},
	{"levels whose paths double", 40, 1000, doublingLevels, nil},
	{"levels in a chain", 2000, 1_000_000, chainOfLevels, nil},
	{"triangles in one leaf", 2000, 4_000_000, oneLeaf, nil},
	{"triangles that stick out of one leaf", 2000, 4_000_000, func(r *rig, n int) {
		oneLeaf(r, n)
		r.nodes()[0].Max[0] = 1
	}, []fault.Code{fault.OutsideBox}},
	{"instances in one leaf", 2000, 1_000_000, func(r *rig, n int) { levels(r, 2, n, func(int) float32 { return 1 }) }, nil},
	{"leaves that all hold everything", 2000, 1_000_000, func(r *rig, n int) {
		chain(n, n)(r)
		for i := range r.nodes() {
			if leaf := &r.nodes()[i]; leaf.Count > 0 {
				leaf.First, leaf.Count = 0, uint32(n)
			}
		}
	}, []fault.Code{fault.LeavesOverlap}},
}

func requireCodes(t testing.TB, want []fault.Code, report *check.Report) {
	t.Helper()
	var found []fault.Code
	for code := range report.Totals {
		found = append(found, code)
	}
	require.ElementsMatch(t, want, found, "%.2000s", checktest.Text(report))
}

func TestAwkwardScenes(t *testing.T) {
	for _, c := range awkwardScenes {
		t.Run(c.name, func(t *testing.T) {
			r := &rig{TB: t}
			c.make(r, c.small)
			requireCodes(t, c.want, r.check())
		})
	}
}

// On a GPU it also gives the longest run of one kernel's dispatches, which is what a watchdog would see at worst.
func BenchmarkAwkwardScenes(b *testing.B) {
	for _, c := range awkwardScenes {
		b.Run(fmt.Sprint(c.full, " ", c.name), func(b *testing.B) {
			r := &rig{TB: b}
			c.make(r, c.full)
			run := func(b *testing.B, opts check.Options) (longest time.Duration) {
				report, err := check.Scene(b.Context(), &r.scene, opts)
				require.NoError(b, err)
				requireCodes(b, c.want, report)
				for _, pass := range report.Run.Passes {
					if pass.Name != "finishing on the host" {
						longest = max(longest, pass.Duration)
					}
				}
				return longest
			}
			b.Run("cpu", func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					run(b, r.opts)
				}
			})
			b.Run("gpu", func(b *testing.B) {
				opts := r.opts
				opts.Backend, opts.Profile = check.GPU, true
				if opts.Device = checktest.Device(b); opts.Device == nil {
					b.Skip("there is no GPU")
				}
				run(b, opts) // which compiles the kernels
				var longest time.Duration
				for b.Loop() {
					longest = max(longest, run(b, opts))
				}
				b.ReportMetric(longest.Seconds()*1000, "longest-ms")
			})
		})
	}
}

func manyStructures(r *rig, n int) {
	r.addByHand("", row(1).Geometry(), 1, over(0, 1))
	first := *r.last()
	r.scene.Structures = make([]bvh.Structure, n)
	for i := range r.scene.Structures {
		first.Name, first.Address = fmt.Sprint(i), uint64(i+1)<<8
		r.scene.Structures[i] = first
	}
}

func oneLeaf(r *rig, n int) { r.addByHand("leaf", row(n).Geometry(), n, over(0, n)) }

// balanced returns a tree over n leaves.
func balanced(n int, leaf func(i int) node) []node {
	nodes := make([]node, 2, 2*n)
	var fill func(at, first, end int)
	fill = func(at, first, end int) {
		if end-first == 1 {
			nodes[at] = leaf(first)
			nodes[at].First, nodes[at].Count = uint32(first), 1
			return
		}
		left := len(nodes)
		nodes = append(nodes, node{}, node{})
		fill(left, first, (first+end)/2)
		fill(left+1, (first+end)/2, end)
		nodes[at].First = uint32(left)
		for axis := range 3 {
			nodes[at].Min[axis] = min(nodes[left].Min[axis], nodes[left+1].Min[axis])
			nodes[at].Max[axis] = max(nodes[left].Max[axis], nodes[left+1].Max[axis])
		}
	}
	fill(0, 0, n)
	return nodes
}

// tightInstances bounds each instance by its turned vertices, so that its target's bounds never fit.
func tightInstances(r *rig, n int) {
	r.mesh = scenes.Knot(64, 1)
	r.add("knot", tinybvh.Binary, r.mesh.Geometry())
	placements := scenes.Placements(n, 1)
	r.addByHand("world", scenes.Instances(r.trees, placements), n, balanced(n, func(i int) node {
		box, m := node{Min: [3]float32{inf, inf, inf}, Max: [3]float32{-inf, -inf, -inf}}, &placements[i]
		for _, v := range r.mesh.Vertices {
			for axis := range 3 {
				x := m[4*axis]*v[0] + m[4*axis+1]*v[1] + m[4*axis+2]*v[2] + m[4*axis+3]
				box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
			}
		}
		return box
	})...)
}

func manyPieces(r *rig, n int) {
	side := int(math.Sqrt(float64(n)))
	size := float32(side)
	triangle := &mesh.Mesh{Vertices: [][3]float32{{0, 0, 0}, {size, 1, 1}, {1, size, 0.5}}, Indices: []uint32{0, 1, 2}}
	r.addByHand("triangle", triangle.Geometry(), n, balanced(n, func(i int) node {
		x, y := float32(i%side), float32(i/side)
		return node{Min: [3]float32{x, y, 0}, Max: [3]float32{x + 1, y + 1, 1}}
	})...)
	clear(r.entries())
	r.last().Splits = true
}

// doublingNodes has both nodes of each level link to both of the next.
func doublingNodes(r *rig, n int) {
	nodes := make([]node, n)
	for i := range nodes {
		nodes[i] = over(0, 1)
		if i < n-2 {
			nodes[i] = inner(nodes[i], uint32(i&^1+2))
		}
	}
	r.addByHand("graph", row(1).Geometry(), 1, nodes...)
}

// levels stacks structures, each with some instances of the one before. Their boxes are as wide as grow makes them.
func levels(r *rig, n, instances int, grow func(level int) float32) {
	r.addByHand("0", row(1).Geometry(), 1, over(0, 1))
	for level := 1; level < n; level++ {
		box := over(0, 1)
		box.Count, box.Max[0] = uint32(instances), grow(level)
		r.addByHand(fmt.Sprint(level), tinyInstances(fmt.Sprint(level-1), instances), instances, box)
		r.last().API = bvh.NoAPI
	}
	r.opts.StackLimit = 64
}

// doublingLevels has boxes that shrink on the way up, so that no level's bounds settle the matter.
func doublingLevels(r *rig, n int) {
	levels(r, n, 2, func(level int) float32 { return float32(2*n - level) })
}

func chainOfLevels(r *rig, n int) { levels(r, n, 1, func(int) float32 { return 1 }) }
