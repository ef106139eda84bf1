package custom_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
)

// threeMeshBVH writes a tree as that library does: leaves of up to 10, and the index buffer in their order.
func threeMeshBVH(m model) bvh.Structure {
	var nodes, indices buffer
	for _, n := range number(buildTree(m.boxes(), 2, 10).depthFirst(), 0) {
		if n.isLeaf() {
			nodes.put(n.Box, len(indices)/12, uint16(len(n.items)), uint16(0xffff))
		} else {
			nodes.put(n.Box, n.children[1].index-n.index, 0)
		}
		for _, i := range n.items {
			indices.put(m.indices(i, 0))
		}
	}
	s := m.structure(nil)
	s.Nodes, s.Geometries[0].Indices = nodes.whole(), indices.words()
	return s
}

func benchmarkScene(b *testing.B, scene *bvh.Scene, triangles int) {
	checker := check.NewChecker(check.Options{Threads: 1})
	b.ReportAllocs()
	for b.Loop() {
		report, err := checker.Check(b.Context(), scene)
		require.NoError(b, err)
		require.True(b, report.Valid)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*triangles), "ns/triangle")
}

func BenchmarkOneThread(b *testing.B) {
	const triangles = 1 << 17
	w := worldOf(triangles/2, triangles/2)
	m := worldOf(triangles, 1).models[0]
	b.Run("three-mesh-bvh", func(b *testing.B) { benchmarkScene(b, sceneOf(custom.ThreeMeshBVH, threeMeshBVH(m)), triangles) })
	b.Run("tinybvh-described", func(b *testing.B) { benchmarkScene(b, sceneOf(parse(b, plain), plainTree(m)), triangles) })
	b.Run("tinybvh-decoder", func(b *testing.B) { benchmarkScene(b, sceneOf(tinybvh.Binary, plainTree(m)), triangles) })
	for _, engine := range engines {
		b.Run(engine.name, func(b *testing.B) {
			structures, count := engine.write(w), int64(0)
			for _, s := range structures {
				for _, g := range s.Geometries {
					count += g.Indices.Count/3 + g.Boxes.Count
				}
			}
			benchmarkScene(b, sceneOf(documented(b, engine.name), structures...), int(count))
		})
	}
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		parse(b, custom.ThreeMeshBVH.Text())
	}
}
