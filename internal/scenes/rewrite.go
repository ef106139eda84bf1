package scenes

import (
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
)

func elements[T any](b bvh.Buffer) []T {
	var element T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes()))), b.Size()/int64(unsafe.Sizeof(element)))
}

// MoveVertices puts a fault in every leaf, as a forgotten refit does.
func MoveVertices(s *bvh.Structure) {
	vertices := slices.Clone(elements[[3]float32](s.Geometries[0].Vertices.Buffer))
	for i := range vertices {
		vertices[i][1]++
	}
	s.Geometries[0].Vertices = bvh.ArrayOf(vertices, bvh.Float32x3)
}

// ToThreeMeshBVH rewrites a generated tinybvh tree as that library would have it: depth first,
// with leaves of up to ten triangles, and the index buffer in their order.
func ToThreeMeshBVH(s *bvh.Structure) {
	const largestLeaf, leafMark = 10, 0xffff << 16
	type binaryNode struct {
		min   [3]float32
		first uint32
		max   [3]float32
		count uint32
	}
	type threeNode struct {
		box        bvh.Box
		link, kind uint32
	}
	from, entries := elements[binaryNode](s.Nodes), elements[uint32](s.Primitives.Buffer)
	triangles := elements[[3]uint32](s.Geometries[0].Indices.Buffer)
	var nodes []threeNode
	indices := make([][3]uint32, 0, len(entries))
	var write func(n *binaryNode)
	write = func(n *binaryNode) {
		self, first := len(nodes), len(indices)
		nodes = append(nodes, threeNode{box: bvh.Box{Min: n.min, Max: n.max}})
		if n.count == 0 {
			write(&from[n.first])
			nodes[self].link = uint32(len(nodes) - self)
			write(&from[n.first+1])
		}
		for i := range n.count {
			indices = append(indices, triangles[entries[n.first+i]])
		}
		if count := len(indices) - first; count <= largestLeaf {
			nodes = nodes[:self+1]
			nodes[self].link, nodes[self].kind = uint32(first), leafMark|uint32(count)
		}
	}
	write(&from[0])
	s.Layout, s.Nodes, s.Primitives = custom.ThreeMeshBVH, bvh.BufferOf(nodes), bvh.Array{}
	s.Geometries[0].Indices = bvh.NewArray(bvh.BufferOf(indices), bvh.Uint32, 0)
}
