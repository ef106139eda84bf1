//glsl:translate

package shaders

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Sighting is the answer of [Glance].
type Sighting struct {
	// Clean tells that the passes would do nothing with the item but hold its
	// primitives, whose ids are First and Second. An item of one has the same in both.
	Clean         bool
	First, Second uint32
}

// Glance is the GPU's fast path for an item of plain triangles, while screening.
// It answers "clean" or "look closer". It has few branches, so that its reads overlap.
func Glance(s *kernel.Structure, item *kernel.Item, below *kernel.Work) Sighting {
	var seen Sighting
	if !s.HasInputs || s.Splits || item.Geometry >= s.GeometryIndices {
		return seen
	}
	g := s.Geometry(s.RowOf(item.Geometry))
	first := item.First
	second := item.Part(1)
	copied := item.Form == kernel.TriangleCopy
	mask := item.Mask
	if mask == kernel.None {
		mask = g.Mask
	}
	odd := kernel.Bit(g.Type != bvh.Triangles) | kernel.Bit(!g.Usable) | kernel.Bit(!g.Plain) | kernel.Bit(!copied && item.Form != kernel.Reference) |
		kernel.Bit(max(first.Index, second.Index) >= g.Primitives) | kernel.Bit(item.Count > 1 && first.Index == second.Index) |
		conflict(item.Mask, g.Mask) | conflict(item.Opaque, g.Opaque) | kernel.Bit(mask != kernel.None)*(mask&0xff&^below.Mask)
	if odd != 0 {
		return seen
	}

	a := indicesOf(g, first.Index)
	b := indicesOf(g, second.Index)
	odd = kernel.Bit(max(a[0], a[1], a[2], b[0], b[1], b[2]) >= g.Data.Count-min(g.Data.Count, g.FirstVertex))
	p := cornersOf(g, a)
	q := cornersOf(g, b)
	odd |= escapes(&p, &below.Region) | escapes(&q, &below.Region)
	if copied {
		odd |= differs(&p, &first.Corner) | differs(&q, &second.Corner)
	}
	return Sighting{Clean: odd == 0, First: g.FirstID + first.Index, Second: g.FirstID + second.Index}
}

func conflict(stored, given uint32) uint32 {
	return kernel.Bit(stored != given) & kernel.Bit(max(stored, given) != kernel.None)
}

// The products in these two wrap only for a vertex that is out of range, and then the corners do not count.

func indicesOf(g *kernel.Geometry, triangle uint32) [3]uint32 {
	first := 3 * triangle
	stride := g.Indices.Stride
	at := kernel.Offset(first * stride)
	span := g.Indices.Span
	switch g.Indices.Format {
	case bvh.Uint32:
		return [3]uint32{span.Word(at), span.Word(kernel.Offset((first + 1) * stride)), span.Word(kernel.Offset((first + 2) * stride))}
	case bvh.Uint16:
		return [3]uint32{span.Half(at), span.Half(kernel.Offset((first + 1) * stride)), span.Half(kernel.Offset((first + 2) * stride))}
	}
	return [3]uint32{first, first + 1, first + 2}
}

func cornersOf(g *kernel.Geometry, indices [3]uint32) [3]kernel.Vec {
	span := g.Data.Span
	stride := g.Data.Stride
	first := g.FirstVertex
	return [3]kernel.Vec{
		span.Vec(kernel.Offset((first + indices[0]) * stride)),
		span.Vec(kernel.Offset((first + indices[1]) * stride)),
		span.Vec(kernel.Offset((first + indices[2]) * stride)),
	}
}

// escapes is 0 if a triangle is sound and lies in a region.
func escapes(corner *[3]kernel.Vec, region *kernel.Box) uint32 {
	return escapesOn(corner[0][0], corner[1][0], corner[2][0], region.Min[0], region.Max[0]) |
		escapesOn(corner[0][1], corner[1][1], corner[2][1], region.Min[1], region.Max[1]) |
		escapesOn(corner[0][2], corner[1][2], corner[2][2], region.Min[2], region.Max[2])
}

func escapesOn(a, b, c uint32, low, high kernel.Key) uint32 {
	x := kernel.KeyOf(a)
	y := kernel.KeyOf(b)
	z := kernel.KeyOf(c)
	return kernel.Bit(min(x, y, z) < max(low, 1-kernel.HugeBits)) | kernel.Bit(max(x, y, z) > min(high, kernel.HugeBits-1))
}

func differs(a, b *[3]kernel.Vec) uint32 {
	return a[0][0] ^ b[0][0] | (a[0][1] ^ b[0][1]) | (a[0][2] ^ b[0][2]) | (a[1][0] ^ b[1][0]) | (a[1][1] ^ b[1][1]) |
		(a[1][2] ^ b[1][2]) | (a[2][0] ^ b[2][0]) | (a[2][1] ^ b[2][1]) | (a[2][2] ^ b[2][2])
}
