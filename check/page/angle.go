package page

import (
	"cmp"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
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

// nearest returns the point of the face that is nearest to another.
func (f face) nearest(p shapes.Vec) shapes.Vec {
	b := f.outline.Bounds()
	for axis := range 3 {
		p[axis] = min(max(p[axis], b.Min[axis]), b.Max[axis])
	}
	return p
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

// focus frames the geometry at stake, with the boxes too unless they would dwarf it.
func (k *cast) focus(frame shapes.Box) shapes.Box {
	focus := shapes.Bounds(k.whole)
	for _, part := range k.missed {
		focus.Grow(part...)
	}
	focus.Grow(k.marks...)
	include := func(b shapes.Box, times float64) {
		dwarfs := !focus.IsEmpty() && focus.Size() > 0 && b.Centre().Minus(focus.Centre()).Length()+b.Size() >= times*focus.Size()
		if drawable(b) && (!dwarfs || k.Code == fault.Cycle) {
			focus.Unite(b)
		}
	}
	include(shapes.Bounds(k.stored), 40)
	for _, step := range []*tree.Step{k.guilty, k.other} {
		if step != nil && k.harm != blame.Gaps {
			include(shapes.BoxOf(&step.Box), 12)
		}
	}
	if focus.IsEmpty() {
		return frame
	}
	// Something small needs its neighbours around it to be recognised.
	margin := max(0, min(focus.Size()/4, (frame.Size()-focus.Size())/8))
	if focus.Size() == 0 {
		margin = frame.Size() / 16
	}
	if !drawable(frame) {
		margin = 0
	}
	pad := shapes.Vec{margin, margin, margin}
	return shapes.Box{Min: focus.Min.Minus(pad), Max: focus.Max.Plus(pad)}
}

// closeIn returns a closer focus if what is missed would be too thin to see, and
// notes where even that does not help.
func (k *cast) closeIn(focus shapes.Box) shapes.Box {
	// In parts of the picture: the least that shows, what to zoom to, and how far float32 lets a triangle overhang.
	const visible, plain, overhang = 1.0 / 100, 1.0 / 30, 2000
	if len(k.missed) == 0 || len(k.whole) == 0 {
		return focus
	}
	largest, area := k.missed[0], 0.0
	for _, part := range k.missed {
		area += part.Normal().Length() / 2
	}
	width := largest.Normal().Length() / largest.Bounds().Size()
	if size := focus.Size(); width > visible*size || area > visible*size*size {
		return focus
	}
	reach, whole := width/plain/4, k.whole[0].Bounds().Size()
	if k.tooThin = !(reach > whole/overhang/4); k.tooThin {
		reach = min(whole, focus.Size()/4)
	}
	centre, corner := largest.Centre(), shapes.Vec{reach, reach, reach}
	return shapes.Box{Min: centre.Minus(corner), Max: centre.Plus(corner)}
}

// clearest returns the corner that appears furthest to the side of a point.
func (v *view) clearest(corners []point, from shapes.Vec) point {
	right := shapes.Widen(v.Up).Cross(shapes.Widen(v.From))
	aside := func(p point) float64 { return math.Abs(shapes.Widen(p).Minus(from).Dot(right)) }
	return slices.MaxFunc(corners, func(a, b point) int { return cmp.Compare(aside(a), aside(b)) })
}
