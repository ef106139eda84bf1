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

// A line that is parallel to a box's face gets no NaN from it, and is inside if it
// lies in the face. These are far beyond float32: hair*steepest > furthest.
const (
	hair     = 0x1p-400
	steepest = 0x1p900
	furthest = 0x1p400
)

type vector = [3]float64

// box is the least corner, then the greatest.
type box [2][3]float32

// line is a ray in the space of one structure.
type line struct {
	origin, direction, reciprocal vector
	// near is the corner of a box that the line comes to first, and sign its direction's.
	near [3]int
	sign vector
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
		l.sign[axis] = math.Copysign(1, d[axis])
		l.near[axis] = int(math.Float64bits(d[axis]) >> 63)
		l.reciprocal[axis] = l.sign[axis] * min(1/math.Abs(d[axis]), steepest)
		if math.Abs(d[axis]) > math.Abs(d[l.z]) {
			l.z = axis
		}
	}
	l.x, l.y = (l.z+1)%3, (l.z+2)%3
	l.shear = vector{d[l.x] / d[l.z], d[l.y] / d[l.z], l.reciprocal[l.z]}
	return d[l.z] != 0 && largest(*d) < math.Inf(1) && largest(l.origin) < math.Inf(1)
}

// slab returns where the line enters and leaves the space between two faces of a box, moved apart by pad.
func (l *line) slab(b *box, axis int, pad float64) (enter, leave float64) {
	near, origin := l.near[axis]&1, l.origin[axis]
	pad *= l.sign[axis]
	return (float64(b[near][axis]) - origin - pad) * l.reciprocal[axis], (float64(b[1-near][axis]) - origin + pad) * l.reciprocal[axis]
}

// order makes a float an integer, whose min and max take no branch. Negative
// values stay below the others, but in no useful order.
func order(x float64) int64 { return int64(math.Float64bits(x)) }

func unorder(i int64) float64 { return math.Float64frombits(uint64(i)) }

// crosses reports whether a box, grown by pad, holds a point of the line between
// two values of t from 0 up, as far as a float32 slab test can tell. It returns the first such t.
func (l *line) crosses(b *box, pad, from, to float64) (float64, bool) {
	x0, x1 := l.slab(b, 0, pad+hair)
	y0, y1 := l.slab(b, 1, pad+hair)
	z0, z1 := l.slab(b, 2, pad+hair)
	from = unorder(max(order(from), order(x0), order(y0), order(z0)))
	to = unorder(min(order(to), order(x1), order(y1), order(z1)))
	return from, from <= to*(1+slabError)
}

// reach returns the greatest distance, along an axis, from the origin to a point of a box.
func (l *line) reach(b *box) float64 {
	var reach int64
	for axis := range 3 {
		reach = max(reach, order(float64(b[1][axis])-l.origin[axis]), order(l.origin[axis]-float64(b[0][axis])))
	}
	return unorder(reach)
}

// blur returns how far rounding may move the line against points within a reach of its origin.
func (l *line) blur(reach float64) float64 {
	return l.offset + reach*(vertexError+l.drift*math.Abs(l.shear[2]))
}

// triangle fills in the geometry of a hit, and reports whether the line comes near the triangle at all.
func (l *line) triangle(p *kernel.Primitive, hit *Hit) bool {
	var x, y, z vector
	var reach int64
	for i := range 3 {
		v := subtract(widen(p.Corner[i]), l.origin)
		x[i] = v[l.x] - kernel.Mul(l.shear[0], v[l.z])
		y[i] = v[l.y] - kernel.Mul(l.shear[1], v[l.z])
		z[i] = l.shear[2] * v[l.z]
		reach = max(reach, order(math.Abs(v[0])), order(math.Abs(v[1])), order(math.Abs(v[2])))
	}
	// Shearing adds an error along the ray to that across it.
	blur := l.blur(unorder(reach)) + 2*kernel.Wide(kernel.Largest(p.Slack))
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
	first, last := min(z[0], z[1], z[2]), max(z[0], z[1], z[2])
	// Möller and Trumbore's test does not shear first, so even the weight of a
	// short edge has the error of the longest, which may run along the ray.
	unsheared := vertexError * unorder(reach) * max(extent(x), extent(y), (last-first)*math.Abs(l.direction[l.z]))
	for i := range 3 {
		inside := weight[i] * math.Copysign(1, area)
		switch {
		case inside < -margin[i]:
			return false
		case inside < 0 || area == 0:
			hit.Doubt |= Grazes | Misses
		case inside <= max(margin[i], unsheared):
			hit.Doubt |= Grazes
		}
	}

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

func extent(c vector) float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

// beside reports whether three coordinates are all further than blur from 0, on one side.
func beside(c vector, blur float64) bool {
	return c[0] > blur && c[1] > blur && c[2] > blur || c[0] < -blur && c[1] < -blur && c[2] < -blur
}

// procedural is the twin of triangle for a box, between two values of t.
func (l *line) procedural(p *kernel.Primitive, from, to float64, hit *Hit) bool {
	b := box{kernel.Floats(p.Corner[0]), kernel.Floats(p.Corner[1])}
	blur := l.blur(l.reach(&b))
	hit.Doubt |= Procedural
	hit.T, hit.Earliest, hit.Latest = from, from, to
	hit.Normal = l.direction
	leave, coreEnter, coreLeave := to, from, to
	for axis := range 3 {
		in, out := l.slab(&b, axis, hair)
		if in > hit.T {
			hit.T, hit.Normal = in, vector{}
			hit.Normal[axis] = 1
		}
		leave = min(leave, out)
		in, out = l.slab(&b, axis, blur+hair)
		hit.Earliest, hit.Latest = max(hit.Earliest, in), min(hit.Latest, out)
		in, out = l.slab(&b, axis, -min(blur, (float64(b[1][axis])-float64(b[0][axis]))/2))
		coreEnter, coreLeave = max(coreEnter, in), min(coreLeave, out)
	}
	if hit.T > leave {
		hit.Doubt |= Grazes | Misses
		hit.T = hit.Earliest
	} else if coreEnter > coreLeave || p.IsDegenerate() {
		hit.Doubt |= Grazes
	}
	return hit.Earliest <= hit.Latest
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
