//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh"

// Grade tells what is unusual about a primitive. The later the grade, the worse.
type Grade uint32

// The grades.
const (
	Sound    Grade = iota
	Huge           // finite, but a builder's areas overflow
	Inverted       // a box whose min is above its max
	Infinite
	NaN      // a NaN, but not one that would make it inactive
	NaNInX   // inactive, where the API has such a thing
	BadIndex // a vertex past the end; the corners mean nothing
)

// HugeBits is 1.844e18, from which Embree and Level Zero drop a coordinate.
const HugeBits = 0x5dccb9a2

// Primitive is a triangle or a box. A box has its min in corners 0 and 2, and its max in corner 1.
type Primitive struct {
	Corner [3]Vec
	// Slack is how far, on each axis, a builder's own arithmetic may move the corners.
	Slack Vec
	// Vertex holds the corners' indices, first vertex included, or None.
	Vertex [3]uint32
	IsBox  bool
	Grade  Grade
	// Flaw is the coordinate behind the grade: 3*corner + axis.
	Flaw uint32
}

// Read fetches a primitive of a usable geometry of triangles, quads or boxes.
// A quad has two halves. Plain promises that [Geometry.Plain] holds for triangles and quads.
func (g *Geometry) Read(index, half uint32, plain bool, p *Primitive) {
	if g.Type == bvh.AABBs {
		at := g.Data.At(index)
		if g.Indices.Format == 0 {
			p.SetBox(g.Data.Span.Vec(at), g.Data.Span.Vec(at+12))
		} else {
			p.SetBox(g.Data.Span.Vec(at), g.Indices.Span.Vec(g.Indices.At(index)))
		}
		return
	}
	indices := [3]uint32{3 * index, 3*index + 1, 3*index + 2}
	if g.Type == bvh.Quads {
		indices = [3]uint32{4*index + 2*half, 4*index + 1 + 2*half, 4*index + 3 - 2*half}
	}
	if g.Indices.Format != 0 {
		indices = [3]uint32{g.Indices.Index(indices[0]), g.Indices.Index(indices[1]), g.Indices.Index(indices[2])}
	}
	g.ReadVertices(indices, plain, p)
}

// ReadVertices fetches the triangle that has the given indices.
func (g *Geometry) ReadVertices(indices [3]uint32, plain bool, p *Primitive) {
	first := g.FirstVertex
	room := None - first // so that a sum stops at None
	p.Vertex = [3]uint32{min(indices[0], room) + first, min(indices[1], room) + first, min(indices[2], room) + first}
	p.IsBox = false
	p.Slack = Vec{}
	if max(p.Vertex[0], p.Vertex[1], p.Vertex[2]) >= g.Data.Count {
		p.Grade = BadIndex
		p.Flaw = 3 * Bit(p.Vertex[0] < g.Data.Count) * (1 + Bit(p.Vertex[1] < g.Data.Count))
		return
	}
	if plain || g.Plain {
		data := g.Data.Span
		p.Corner[0] = data.Vec(g.Data.At(p.Vertex[0]))
		p.Corner[1] = data.Vec(g.Data.At(p.Vertex[1]))
		p.Corner[2] = data.Vec(g.Data.At(p.Vertex[2]))
	} else {
		g.convert(p)
	}
	p.grade()
}

// SetBox makes the primitive a box.
func (p *Primitive) SetBox(low, high Vec) {
	p.Corner = [3]Vec{low, high, low}
	p.Vertex = [3]uint32{None, None, None}
	p.IsBox = true
	p.Slack = Vec{}
	p.grade()
	if p.Grade > Infinite {
		return
	}
	inverted := Bit(KeyOf(low[0]) > KeyOf(high[0])) | Bit(KeyOf(low[1]) > KeyOf(high[1]))<<1 | Bit(KeyOf(low[2]) > KeyOf(high[2]))<<2
	if inverted != 0 {
		p.Grade = Inverted
		p.Flaw = LowestBit(inverted)
	}
}

// SetCopy makes the primitive what a leaf of the form BoxCopy, TriangleCopy or EdgeCopy holds.
func (p *Primitive) SetCopy(form Form, corner *[3]Vec) {
	if form == BoxCopy {
		p.SetBox(corner[0], corner[1])
		return
	}
	p.Corner = *corner
	p.Vertex = [3]uint32{None, None, None}
	p.IsBox = false
	p.Slack = Vec{}
	if form == EdgeCopy {
		for axis := range uint32(3) {
			p.Corner[1][axis] = Sum(corner[0][axis], corner[1][axis])
			p.Corner[2][axis] = Sum(corner[0][axis], corner[2][axis])
			// The edge was rounded when it was taken, and the sum is rounded now. Each
			// is at most twice the largest of the three stored values.
			largest := Largest(Vec{corner[0][axis], corner[1][axis], corner[2][axis]})
			p.Slack[axis] = Narrow(Mul(Wide(min(largest, Infinity-1)), 3*Unit))
		}
	}
	p.grade()
}

func (p *Primitive) grade() {
	p.Grade = Sound
	p.Flaw = 0
	if max(Largest(p.Corner[0]), Largest(p.Corner[1]), Largest(p.Corner[2])) < HugeBits {
		return
	}
	for i := range uint32(9) {
		magnitude := p.Coordinate(i) & Magnitude
		grade := Sound
		switch {
		case magnitude > Infinity && i%3 == 0 && (i == 0 || !p.IsBox):
			grade = NaNInX
		case magnitude > Infinity:
			grade = NaN
		case magnitude == Infinity:
			grade = Infinite
		case magnitude >= HugeBits:
			grade = Huge
		}
		if grade > p.Grade {
			p.Grade = grade
			p.Flaw = i
		}
	}
}

// Coordinate returns the bits of coordinate 3*corner + axis.
func (p *Primitive) Coordinate(i uint32) uint32 { return PickCorner(&p.Corner, i/3)[i%3] }

// PickCorner returns one of three corners, without the indexing that would make a GPU keep them in memory.
func PickCorner(corner *[3]Vec, i uint32) Vec {
	switch i {
	case 0:
		return corner[0]
	case 1:
		return corner[1]
	}
	return corner[2]
}

// Bounds returns the least box that must lie in the boxes above a primitive
// with finite corners: its own, less its slack.
func (p *Primitive) Bounds() Box {
	a := keysOf(p.Corner[0])
	b := keysOf(p.Corner[1])
	c := keysOf(p.Corner[2])
	box := Box{
		Min: [3]Key{min(a[0], b[0], c[0]), min(a[1], b[1], c[1]), min(a[2], b[2], c[2])},
		Max: [3]Key{max(a[0], b[0], c[0]), max(a[1], b[1], c[1]), max(a[2], b[2], c[2])},
	}
	if p.Slack != (Vec{}) {
		for axis := range uint32(3) {
			box.Min[axis] = KeyOf(Sum(BitsOf(box.Min[axis]), p.Slack[axis]))
			box.Max[axis] = KeyOf(Difference(BitsOf(box.Max[axis]), p.Slack[axis]))
		}
	}
	return box
}

// RepeatsVertex reports whether two corners of a triangle have one index.
func (p *Primitive) RepeatsVertex() bool {
	return p.Vertex[0] != None && (p.Vertex[0] == p.Vertex[1] || p.Vertex[1] == p.Vertex[2] || p.Vertex[2] == p.Vertex[0])
}

// IsDegenerate reports whether a primitive with finite corners is a point, or a triangle that is a line.
func (p *Primitive) IsDegenerate() bool {
	if p.IsBox {
		return keysOf(p.Corner[0]) == keysOf(p.Corner[1])
	}
	var a, b [3]float64
	for axis := range uint32(3) {
		a[axis] = Wide(p.Corner[1][axis]) - Wide(p.Corner[0][axis])
		b[axis] = Wide(p.Corner[2][axis]) - Wide(p.Corner[0][axis])
	}
	return Mul(a[0], b[1]) == Mul(a[1], b[0]) && Mul(a[1], b[2]) == Mul(a[2], b[1]) && Mul(a[2], b[0]) == Mul(a[0], b[2])
}
