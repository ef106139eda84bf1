package screen

import (
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Ref is one triangle of a leaf.
type Ref struct {
	// Record is the offset of the record that holds its copy, if any, in the structure's nodes.
	Record kernel.Offset
	// Primitive is below the mesh's count.
	Primitive uint32
	// Place has the leaf's position in the batch in its low byte. Each byte above has
	// the offset of one corner in the record, which must lie wholly in the buffer.
	Place uint32
}

// Leaf returns the position of the triangle's leaf in the batch.
func (r *Ref) Leaf() uint8 { return uint8(r.Place) }

// Mesh is a geometry of float32 triangles whose indices, if any, are packed.
type Mesh struct {
	// Primitives is 0 for any other geometry, so that no leaf can refer to it.
	Primitives uint32
	// These are the geometry's own.
	FirstID, Mask, Opaque uint32

	// Vertices starts at the first vertex. Count of them may be read, Stride bytes apart.
	Vertices, Indices        unsafe.Pointer
	Count, Stride, IndexSize uint64
}

func (m *Mesh) set(s *kernel.Structure, index uint32) {
	*m = Mesh{Mask: kernel.None, Opaque: kernel.None}
	if !s.HasInputs || s.Anonymous || s.InputLevel != kernel.BottomLevel || index >= s.GeometryIndices {
		return
	}
	g := s.GeometryOf(index)
	indexed := g.Indices.Format != 0
	if g.Type != bvh.Triangles || !g.Usable || !g.Plain || g.FirstVertex >= g.Data.Count || indexed && g.Indices.Stride != g.Indices.BytesRead {
		return
	}
	*m = Mesh{
		Primitives: g.Primitives, FirstID: g.FirstID, Mask: g.Mask, Opaque: g.Opaque,
		Vertices: unsafe.Pointer(&g.Data.Span.Bytes()[g.Data.At(g.FirstVertex)]),
		Indices:  unsafe.Pointer(unsafe.SliceData(g.Indices.Span.Bytes())),
		Count:    uint64(g.Data.Count - g.FirstVertex), Stride: uint64(g.Data.Stride), IndexSize: uint64(g.Indices.BytesRead),
	}
}

func (m *Mesh) index(i uint64) uint64 {
	switch m.IndexSize {
	case 2:
		return uint64(*(*uint16)(unsafe.Add(m.Indices, 2*i)))
	case 4:
		return uint64(*(*uint32)(unsafe.Add(m.Indices, 4*i)))
	}
	return i
}

// CheckTriangles doubts the leaf of each of Refs that is not a triangle inside the
// leaf's region, or whose copy differs from it in any bit.
func (b *Batch) CheckTriangles(nodes kernel.Span) {
	if b.Accelerated() {
		checkTrianglesAVX2(b, unsafe.SliceData(nodes.Bytes()))
		return
	}
	for i := range b.Refs {
		ref := &b.Refs[i]
		leaf := &b.Leaves[ref.Leaf()]
		b.Depth, b.Need = max(b.Depth, leaf.Depth), max(b.Need, leaf.Need)
		if !b.isClean(nodes, ref, leaf) {
			b.Doubt(int(ref.Leaf()))
		}
	}
}

func (b *Batch) isClean(nodes kernel.Span, ref *Ref, leaf *Item) bool {
	for corner := range uint64(3) {
		index := b.Mesh.index(3*uint64(ref.Primitive) + corner)
		if index >= b.Mesh.Count {
			return false
		}
		vertex := (*kernel.Vec)(unsafe.Add(b.Mesh.Vertices, index*b.Mesh.Stride))
		at := ref.Record + kernel.Offset(uint8(ref.Place>>(8+8*corner)))
		for axis, bits := range vertex {
			key := kernel.KeyOf(bits)
			if key < leaf.Min[axis] || -key < leaf.NegatedMax[axis] || b.Copies && bits != nodes.Word(at+4*kernel.Offset(axis)) {
				return false
			}
		}
	}
	return true
}
