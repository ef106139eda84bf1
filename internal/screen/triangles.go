package screen

import (
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Refs lists the triangles of some leaves, leaf by leaf.
type Refs struct {
	Count int
	// Primitive is below the mesh's count, and Leaf is a position in the batch.
	Primitive [MostRefs]uint32
	Leaf      [MostRefs]uint8
	// Corners has a byte for the offset of each corner's copy in its record, if RecordSize
	// is not 0. The record must lie wholly in the structure's nodes.
	Corners    [MostRefs]uint32
	RecordSize uint64

	// With Splits, a triangle that sticks out of its region, and is otherwise clean, is a Piece.
	Splits bool
	Piece  [MostRefs]bool
}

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

func (m *Mesh) set(g *kernel.Geometry) {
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

// CheckTriangles doubts the leaf of each of Refs that is not a sound triangle inside the
// leaf's region, or whose copy differs from it in any bit.
func (b *Batch) CheckTriangles(nodes kernel.Span) {
	refs := &b.Refs
	if refs.Splits {
		clear(refs.Piece[:refs.Count])
	}
	if b.Accelerated() {
		checkTrianglesAVX2(b, unsafe.SliceData(nodes.Bytes()))
		return
	}
	for i := range refs.Count {
		leaf := &b.Leaves[refs.Leaf[i]]
		b.Depth, b.Need = max(b.Depth, leaf.Depth), max(b.Need, leaf.Need)
		if sound, inside := b.judge(nodes, i, leaf); sound && !inside && refs.Splits {
			refs.Piece[i] = true
		} else if !sound || !inside {
			b.Doubt(int(refs.Leaf[i]))
		}
	}
}

func (b *Batch) judge(nodes kernel.Span, ref int, leaf *Item) (sound, inside bool) {
	inside = true
	for corner := range uint64(3) {
		index := b.Mesh.index(3*uint64(b.Refs.Primitive[ref]) + corner)
		if index >= b.Mesh.Count {
			return false, false
		}
		vertex := (*kernel.Vec)(unsafe.Add(b.Mesh.Vertices, index*b.Mesh.Stride))
		at := kernel.Offset(uint64(leaf.ID)*b.Refs.RecordSize) + kernel.Offset(uint8(b.Refs.Corners[ref]>>(8*corner)))
		for axis, bits := range vertex {
			if bits&kernel.Magnitude >= kernel.HugeBits || b.Refs.RecordSize != 0 && bits != nodes.Word(at+4*kernel.Offset(axis)) {
				return false, false
			}
			key := kernel.KeyOf(bits)
			inside = inside && key >= leaf.Min[axis] && -key >= leaf.NegatedMax[axis]
		}
	}
	return true, inside
}

// AreSound reports whether some primitives of a geometry are all triangles of the grade
// [kernel.Sound]. There are at most MostRefs. It leaves the batch empty.
func (b *Batch) AreSound(g *kernel.Geometry, first, count uint32) bool {
	b.Mesh = Mesh{}
	if b.Mesh.set(g); uint64(first)+uint64(count) > uint64(b.Mesh.Primitives) {
		return false
	}
	const low = 1 - kernel.HugeBits
	b.Leaves = append(b.Leaves[:0], Item{Min: [3]kernel.Key{low, low, low}, NegatedMax: [3]kernel.Key{low, low, low}})
	b.Refs.Count, b.Refs.RecordSize, b.Refs.Splits = int(count), 0, false
	clear(b.Refs.Leaf[:count])
	for i := range count {
		b.Refs.Primitive[i] = first + i
	}
	b.CheckTriangles(kernel.Span{})
	sound := !b.Doubts
	b.Reset()
	return sound
}
