package page

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
)

// turn chooses where to look from. It shows the largest missed part from outside the
// structure, and enough from the side that a ray along its normal is more than a dot.
// What sticks out of a box shows best from nearly in the plane of the face that cuts it.
func (k *cast) turn(v *view, m *mesh) {
	if len(k.missed) == 0 {
		return
	}
	from, up := shapes.Widen(v.From), shapes.Widen(v.Up)
	try := func(direction shapes.Vec) {
		if direction = direction.Unit(); math.Abs(direction.Dot(up)) < 0.93 {
			from = direction
		}
	}
	const few = 64
	if normal := k.missed[0].Normal().Unit(); len(k.missed) <= few {
		outwards := normal.Dot(k.missed[0].Centre().Minus(m.centre)) / m.radius
		if math.Abs(outwards) < 0.3 || math.Abs(normal.Dot(from)) > 0.3 {
			outwards = normal.Dot(from)
		}
		try(normal.Times(math.Copysign(1, outwards)).Plus(across(from, normal)))
	}
	if face, ok := k.cuttingFace(); ok {
		try(across(from, face.outwards).Plus(face.outwards.Times(0.3)))
	}
	v.From = from.Narrow()
}

// across returns the unit vector nearest to a direction that is perpendicular to a normal.
func across(direction, normal shapes.Vec) shapes.Vec {
	return direction.Minus(normal.Times(normal.Dot(direction))).Unit()
}

type face struct {
	outline  shapes.Polygon
	outwards shapes.Vec
}

// cuttingFace returns the face of the guilty box that the geometry sticks furthest out of.
func (k *cast) cuttingFace() (f face, ok bool) {
	if k.harm != blame.Cuts || k.guilty == nil {
		return f, false
	}
	b, reach, furthest := shapes.BoxOf(&k.guilty.Box), shapes.Empty(), 0.0
	for _, part := range k.missed {
		reach.Grow(part...)
	}
	for axis := range 3 {
		for side, beyond := range [2]float64{b.Min[axis] - reach.Min[axis], reach.Max[axis] - b.Max[axis]} {
			if beyond <= furthest {
				continue
			}
			f, furthest = face{outline: shapes.Polygon{b.Min, b.Min, b.Max, b.Max}}, beyond
			f.outwards[axis] = float64(2*side - 1)
			next := (axis + 1) % 3
			f.outline[1][next], f.outline[3][next] = b.Max[next], b.Min[next]
			for i := range f.outline {
				f.outline[i][axis] = [2]shapes.Vec{b.Min, b.Max}[side][axis]
			}
		}
	}
	return f, furthest > 0 && drawable(b)
}
