package trace

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The triangle test follows Woop, Benthin and Wald, "Watertight Ray/Triangle
// Intersection" (2013), and the box test Ize, "Robust BVH Ray Traversal" (2013).

// What float32 traversal may get wrong, relative to the magnitudes that go in.
const (
	// A slab's t is rounded three times, and either of two may be off.
	slabError = 6 * kernel.Unit
	// A sheared coordinate is the difference of two terms, each at most a vertex's
	// distance from the origin, that are rounded up to five times. The products of
	// an edge function add three roundings for each of the two.
	vertexError = 16 * kernel.Unit
)

type vector = [3]float64

// line is a ray in the space of one structure.
type line struct {
	origin, direction, reciprocal vector
	// The ray runs mostly along axis z, and shear takes it onto that axis.
	x, y, z int
	shear   vector
	// The transforms on the way here may have moved the point at t by offset + t*drift.
	offset, drift float64
}

// aim completes a line that has an origin and a direction, and reports whether it is a ray at all.
func (l *line) aim() bool {
	d := &l.direction
	l.z = 0
	for axis := range 3 {
		l.reciprocal[axis] = 1 / d[axis]
		if math.Abs(d[axis]) > math.Abs(d[l.z]) {
			l.z = axis
		}
	}
	l.x, l.y = (l.z+1)%3, (l.z+2)%3
	l.shear = vector{d[l.x] / d[l.z], d[l.y] / d[l.z], l.reciprocal[l.z]}
	return d[l.z] != 0 && largest(*d) < math.Inf(1) && largest(l.origin) < math.Inf(1)
}

// clip narrows a range of t to where the line is between two planes.
// A line that lies in one of them gives a NaN, which narrows nothing.
func (l *line) clip(axis int, low, high, enter, leave float64) (float64, float64) {
	scale := l.reciprocal[axis]
	if scale < 0 {
		low, high = high, low
	}
	if t := (low - l.origin[axis]) * scale; t > enter {
		enter = t
	}
	if t := (high - l.origin[axis]) * scale; t < leave {
		leave = t
	}
	return enter, leave
}

// crosses reports whether a box, grown by pad, holds a point of the line between
// two values of t, as far as a float32 slab test can tell. It returns the first such t.
func (l *line) crosses(b *box, pad, enter, leave float64) (float64, bool) {
	enter, leave = l.clip(0, float64(b.min[0])-pad, float64(b.max[0])+pad, enter, leave)
	enter, leave = l.clip(1, float64(b.min[1])-pad, float64(b.max[1])+pad, enter, leave)
	enter, leave = l.clip(2, float64(b.min[2])-pad, float64(b.max[2])+pad, enter, leave)
	return enter, enter <= leave*(1+slabError) && enter < math.Inf(1)
}

// reach returns the greatest distance, along an axis, from the origin to a point of a box.
func (l *line) reach(b *box) float64 {
	reach := 0.0
	for axis := range 3 {
		if d := float64(b.max[axis]) - l.origin[axis]; d > reach {
			reach = d
		}
		if d := l.origin[axis] - float64(b.min[axis]); d > reach {
			reach = d
		}
	}
	return reach
}

// blur returns how far rounding may move the line against points within a reach of its origin.
func (l *line) blur(reach float64) float64 {
	return l.offset + reach*(vertexError+l.drift*math.Abs(l.shear[2]))
}

// triangle fills in the geometry of a hit, and reports whether the line comes near the triangle at all.
func (l *line) triangle(p *kernel.Primitive, hit *Hit) bool {
	var x, y, z vector
	reach := 0.0
	for i := range 3 {
		v := subtract(widen(p.Corner[i]), l.origin)
		x[i] = v[l.x] - kernel.Mul(l.shear[0], v[l.z])
		y[i] = v[l.y] - kernel.Mul(l.shear[1], v[l.z])
		z[i] = l.shear[2] * v[l.z]
		for _, c := range v {
			if c = math.Abs(c); c > reach {
				reach = c
			}
		}
	}
	// Shearing adds an error along the ray to that across it.
	blur := l.blur(reach) + 2*kernel.Wide(kernel.Largest(p.Slack))
	if beside(x, blur) || beside(y, blur) {
		return false
	}

	// An edge's weight is its length times the line's distance from it. The two
	// triangles at an edge get the same products, so no line passes between them.
	var weight, margin vector
	for i, edge := range [3][2]int{{1, 2}, {2, 0}, {0, 1}} {
		a, b := edge[0], edge[1]
		weight[i] = kernel.Mul(x[a], y[b]) - kernel.Mul(y[a], x[b])
		margin[i] = blur * (math.Abs(x[a]-x[b]) + math.Abs(y[a]-y[b]))
	}
	area := weight[0] + weight[1] + weight[2]
	for i := range 3 {
		inside := weight[i] * math.Copysign(1, area)
		switch {
		case inside < -margin[i]:
			return false
		case inside < 0 || area == 0:
			hit.Doubt |= Grazes | Misses
		case inside <= margin[i]:
			hit.Doubt |= Grazes
		}
	}

	first, last := min(z[0], z[1], z[2]), max(z[0], z[1], z[2])
	hit.T, hit.Earliest, hit.Latest = first, first, last
	if area != 0 {
		hit.T = min(max(dot(weight, z)/area, first), last)
		spread := (margin[0] + margin[1] + margin[2]) / math.Abs(area) * (last - first)
		hit.Earliest, hit.Latest = max(hit.T-spread, first), min(hit.T+spread, last)
	}
	along := blur * math.Abs(l.shear[2])
	hit.Earliest -= along
	hit.Latest += along
	a := widen(p.Corner[0])
	hit.Normal = cross(subtract(widen(p.Corner[1]), a), subtract(widen(p.Corner[2]), a))
	return true
}

// beside reports whether three coordinates are all further than blur from 0, on one side.
func beside(c vector, blur float64) bool {
	return c[0] > blur && c[1] > blur && c[2] > blur || c[0] < -blur && c[1] < -blur && c[2] < -blur
}

// procedural is the twin of triangle for a box, between two values of t.
func (l *line) procedural(p *kernel.Primitive, from, to float64, hit *Hit) bool {
	b := box{floats(p.Corner[0]), floats(p.Corner[1])}
	blur := l.blur(l.reach(&b))
	hit.Doubt |= Procedural
	hit.T, hit.Earliest, hit.Latest = from, from, to
	hit.Normal = l.direction
	leave, coreEnter, coreLeave := to, from, to
	for axis := range 3 {
		low, high := float64(b.min[axis]), float64(b.max[axis])
		before := hit.T
		if hit.T, leave = l.clip(axis, low, high, hit.T, leave); hit.T > before {
			hit.Normal = vector{}
			hit.Normal[axis] = 1
		}
		hit.Earliest, hit.Latest = l.clip(axis, low-blur, high+blur, hit.Earliest, hit.Latest)
		inset := min(blur, (high-low)/2)
		coreEnter, coreLeave = l.clip(axis, low+inset, high-inset, coreEnter, coreLeave)
	}
	if hit.T > leave {
		hit.Doubt |= Grazes | Misses
		hit.T = hit.Earliest
	} else if coreEnter > coreLeave || p.IsDegenerate() {
		hit.Doubt |= Grazes
	}
	return hit.Earliest <= hit.Latest && hit.Earliest < math.Inf(1)
}

type box struct{ min, max [3]float32 }

func floats(v kernel.Vec) [3]float32 {
	return [3]float32{kernel.Float(v[0]), kernel.Float(v[1]), kernel.Float(v[2])}
}

func widen(v kernel.Vec) vector {
	return vector{kernel.Wide(v[0]), kernel.Wide(v[1]), kernel.Wide(v[2])}
}

func subtract(a, b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func dot(a, b vector) float64 {
	return kernel.Mul(a[0], b[0]) + kernel.Mul(a[1], b[1]) + kernel.Mul(a[2], b[2])
}

func cross(a, b vector) vector {
	return vector{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// largest returns the largest magnitude, or a NaN.
func largest(v vector) float64 { return max(math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])) }
