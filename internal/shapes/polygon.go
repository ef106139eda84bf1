package shapes

import (
	"cmp"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Polygon is a flat convex polygon.
type Polygon []Vec

// Centre returns the mean of the corners.
func (p Polygon) Centre() Vec {
	var sum Vec
	for _, corner := range p {
		sum = sum.Plus(corner.Minus(p[0]))
	}
	return p[0].Plus(sum.Times(1 / float64(len(p))))
}

// Normal returns a vector that is perpendicular to the polygon, and as long as twice its area.
func (p Polygon) Normal() Vec {
	var sum Vec
	for i := 2; i < len(p); i++ {
		sum = sum.Plus(p[i-1].Minus(p[0]).Cross(p[i].Minus(p[0])))
	}
	return sum
}

// Larger orders polygons by falling area.
func Larger(a, b Polygon) int { return cmp.Compare(b.Normal().Length(), a.Normal().Length()) }

// Bounds returns the least box around the polygon.
func (p Polygon) Bounds() Box {
	b := Empty()
	b.Grow(p...)
	return b
}

// Outside returns the parts of the polygon that lie in none of the boxes. Work is
// how many tests of a box it may spend; once that is used up, parts are left out.
func (p Polygon) Outside(boxes []Box, work *int) []Polygon {
	if *work -= len(boxes); *work < 0 {
		return nil
	}
	bounds := p.Bounds()
	var near []Box
	for _, b := range boxes {
		if b.Holds(bounds) {
			return nil
		}
		if b.Meets(bounds) {
			near = append(near, b)
		}
	}
	if len(near) == 0 {
		return []Polygon{p}
	}
	// Boxes come in the order of a walk, so the middle one tends to halve the rest.
	middle := len(near) / 2
	box := near[middle]
	near = append(near[:middle], near[middle+1:]...)
	var parts []Polygon
	for face := 0; face < 6 && len(p) >= 3; face++ {
		var beyond Polygon
		if face < 3 {
			p, beyond = p.Cut(face, box.Min[face], -1, nil, nil)
		} else {
			p, beyond = p.Cut(face-3, box.Max[face-3], 1, nil, nil)
		}
		if len(beyond) >= 3 {
			parts = append(parts, beyond.Outside(near, work)...)
		}
	}
	return parts
}

// Cut divides the polygon at a plane, of which side, 1 or -1, is beyond. What lies in the plane is within.
// It appends the parts to the two given, at most two corners to each for each of its own.
func (p Polygon) Cut(axis int, plane, side float64, within, beyond Polygon) (Polygon, Polygon) {
	crosses, before := false, len(beyond)
	a := &p[len(p)-1]
	from := kernel.Mul(side, a[axis]-plane)
	for i := range p {
		b := &p[i]
		to := kernel.Mul(side, b[axis]-plane)
		if from < 0 && to > 0 || from > 0 && to < 0 {
			// No processor fuses kernel.Mul, so reports agree everywhere.
			t := from / (from - to)
			crossing := Vec{a[0] + kernel.Mul(t, b[0]-a[0]), a[1] + kernel.Mul(t, b[1]-a[1]), a[2] + kernel.Mul(t, b[2]-a[2])}
			crossing[axis] = plane
			within, beyond = append(within, crossing), append(beyond, crossing)
		}
		if to <= 0 {
			within = append(within, *b)
		}
		if to >= 0 {
			beyond = append(beyond, *b)
		}
		crosses = crosses || to > 0
		a, from = b, to
	}
	if !crosses {
		beyond = beyond[:before]
	}
	return within, beyond
}
