package finish

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
)

// Every product here goes through kernel.Mul, so that no processor fuses it and reports agree everywhere.

type point = shapes.Vec

// bounds is a box in float64: faces 0 to 2 are its minima, and 3 to 5 its maxima.
type bounds [6]float64

func boundsOf(box *kernel.Box) bounds {
	if box.HasNaN() {
		inf := math.Inf(1)
		return bounds{inf, inf, inf, -inf, -inf, -inf}
	}
	var b bounds
	for axis := range 3 {
		b[axis], b[axis+3] = kernel.Wide(kernel.BitsOf(box.Min[axis])), kernel.Wide(kernel.BitsOf(box.Max[axis]))
	}
	return b
}

func boundsAround(points []point) bounds {
	first := points[0]
	b := bounds{first[0], first[1], first[2], first[0], first[1], first[2]}
	for _, p := range points[1:] {
		for axis, x := range p {
			if x < b[axis] {
				b[axis] = x
			} else if x > b[axis+3] {
				b[axis+3] = x
			}
		}
	}
	return b
}

func (b bounds) widened(by point) bounds {
	return bounds{b[0] - by[0], b[1] - by[1], b[2] - by[2], b[3] + by[0], b[4] + by[1], b[5] + by[2]}
}

func (b *bounds) meets(other *bounds) bool {
	return b[0] <= other[3] && b[1] <= other[4] && b[2] <= other[5] && other[0] <= b[3] && other[1] <= b[4] && other[2] <= b[5]
}

// beyond returns how far a point lies outside one face. It is negative inside.
func (b *bounds) beyond(face int, p *point) float64 {
	if face < 3 {
		return b[face] - p[face]
	}
	return p[face-3] - b[face]
}

// furthest returns the face that a point is furthest outside of, and how far.
func (b *bounds) furthest(p *point) (face int, distance float64) {
	distance = b.beyond(0, p)
	for other := 1; other < len(b); other++ {
		if d := b.beyond(other, p); d > distance {
			face, distance = other, d
		}
	}
	return face, distance
}

// shape is a convex polygon, or the two extreme corners of a box.
type shape struct {
	points []point
	isBox  bool
}

func (s shape) centre() (c point) {
	for _, p := range s.points {
		c = point{c[0] + p[0], c[1] + p[1], c[2] + p[2]}
	}
	n := float64(len(s.points))
	return point{c[0] / n, c[1] / n, c[2] / n}
}

// arena holds the points of shapes. Cutting it back frees the latest.
type arena []point

// shapeOf returns a primitive with finite corners.
func (a *arena) shapeOf(p *kernel.Primitive) shape {
	first := len(*a)
	for _, corner := range p.Corner[:3-kernel.Bit(p.IsBox)] {
		*a = append(*a, widen(corner))
	}
	return shape{(*a)[first:], p.IsBox}
}

func widen(v kernel.Vec) point { return point{kernel.Wide(v[0]), kernel.Wide(v[1]), kernel.Wide(v[2])} }

// cut returns the parts of a shape inside and outside a face of b. What lies in the face is inside.
// A part that does not exist has no points.
func (a *arena) cut(s shape, b *bounds, face int) (inside, outside shape) {
	in, out := 0, 0
	for i := range s.points {
		if b.beyond(face, &s.points[i]) > 0 {
			out++
		} else {
			in++
		}
	}
	switch {
	case out == 0:
		return s, shape{}
	case in == 0:
		return shape{}, s
	case s.isBox:
		first := len(*a)
		*a = append(*a, s.points[0], s.points[1], s.points[0], s.points[1])
		low, high := shape{(*a)[first : first+2], true}, shape{(*a)[first+2:], true}
		low.points[1][face%3], high.points[0][face%3] = b[face], b[face]
		if face < 3 {
			return high, low
		}
		return low, high
	}

	first, room := len(*a), 2*len(s.points)
	*a = slices.Grow(*a, 2*room)[:first+2*room]
	side := [2]float64{-1, 1}[face/3]
	inside.points, outside.points = shapes.Polygon(s.points).Cut(face%3, b[face], side,
		shapes.Polygon((*a)[first:first:first+room]), shapes.Polygon((*a)[first+room:first+room]))
	return inside, outside
}

// clip returns the part of a shape inside b.
func (a *arena) clip(s shape, b *bounds) shape {
	for face := 0; face < len(b) && len(s.points) > 0; face++ {
		s, _ = a.cut(s, b, face)
	}
	return s
}
