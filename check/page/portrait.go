package page

import (
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// cast is what one finding's picture shows, in its structure's space.
type cast struct {
	*check.Finding
	*blame.Case
	harm blame.Harm

	// guilty is the link whose box is at fault, or that leads to the record at fault. It may be nil.
	guilty *tree.Step
	// other is a record that takes part: the start of a cycle, or a second parent or leaf.
	other *tree.Step
	// missed is what rays cannot find, whole the shapes that it is part of or that the
	// finding names, and stored what the tree holds in their place.
	missed        []shapes.Polygon
	whole, stored []shapes.Shape
	// marks are the usable corners of an input that has no shape.
	marks []shapes.Vec
	// tooThin tells that no picture can show what is missed.
	tooThin bool
}

func castOf(f *check.Finding, c, related *blame.Case, triangles int) *cast {
	k := &cast{Finding: f, Case: c, harm: blame.HarmOf(f.Code), guilty: c.Step(), other: related.Step()}
	if f.Code == fault.Cycle || f.Code == fault.Shared {
		// Such a link's own box may be its target's, and the fault is in the node that holds it.
		if n := len(c.Path); n > 1 && (k.guilty.OwnBox || f.Code == fault.Cycle) {
			k.guilty = &c.Path[n-2]
		}
	}
	for _, victim := range c.Victims(triangles/2, shapes.Coarse) {
		k.missed = append(k.missed, victim.Missed...)
		if len(victim.Boxes) > 0 {
			k.whole = append(k.whole, victim.Shape)
		}
	}
	if len(k.missed) == 0 || f.Code == fault.InstanceOutsideBox {
		k.whole = c.Subject(triangles/2, shapes.Coarse)
	}
	if k.harm == blame.Spoils && f.Code != fault.Lost && f.Code != fault.NodeMask {
		input := c.Subject(triangles/2, shapes.Coarse)
		if k.stored = c.Stored(triangles/2, shapes.Coarse); coincide(k.stored, input) {
			k.stored = nil
			if f.Witness == nil && f.NoWitness != "" {
				k.missed, k.whole = nil, input
			}
		}
	}
	if g := c.Input(); g != nil && len(k.missed)+len(k.whole) == 0 && tree.Halves(g) > 0 {
		var p kernel.Primitive
		g.Read(*f.Primitive, 0, false, &p)
		for _, corner := range p.Corner {
			if p.Grade != kernel.BadIndex && kernel.IsFinite(kernel.Largest(corner)) {
				k.marks = append(k.marks, shapes.VecOf(corner))
			}
		}
	}
	return k
}

// coincide reports whether two lists would look the same.
func coincide(a, b []shapes.Shape) bool {
	visible := shapes.Bounds(b).Size() / 1000
	return slices.EqualFunc(a, b, func(a, b shapes.Shape) bool {
		x, y := a.Bounds(), b.Bounds()
		return x.Min.Minus(y.Min).Length() <= visible && x.Max.Minus(y.Max).Length() <= visible && a.Centre().Minus(b.Centre()).Length() <= visible
	})
}

func (a *painter) portrait(f *check.Finding, c, related *blame.Case, triangles int) *view {
	k, m := castOf(f, c, related, triangles), a.mesh(c.Row.Index)
	v := newView(m, k.closeIn(k.focus(m.frame)))
	a.surround(v, c.Row, triangles)
	v.Story, v.Path = k.story(), k.crumbs()
	k.turn(v, m)
	k.drawBoxes(v)

	v.addSolid(facesOf(k.whole), subjectPart, triangles)
	v.addSolid(facesOf(k.stored), storedPart, triangles)
	v.addSolid(k.missed, missedPart, triangles)
	if face, ok := k.cuttingFace(); ok {
		v.addSolid([]shapes.Polygon{face.outline}, guiltyBox, triangles)
	}
	if len(k.missed) > 0 {
		v.addLabel(missedPart, k.missedLabel(), v.point(k.missed[0].Centre()))
	} else if len(k.whole) > 0 {
		v.addLabel(subjectPart, k.subject(), v.point(k.whole[0].Centre()))
	}
	if len(k.stored) > 0 {
		v.addLabel(storedPart, "what the tree holds instead", v.point(k.stored[0].Centre()))
	}
	for _, mark := range k.marks {
		v.addLabel(subjectPart, "a corner of "+k.subject(), v.point(mark))
	}
	if w := f.Witness; w != nil {
		direction := shapes.Widen(w.Direction)
		hit := shapes.Widen(w.Origin).Plus(direction.Times(w.T))
		v.Ray = &[2]point{v.point(hit.Minus(direction.Unit().Times(0.7 * v.radius))), v.point(hit)}
		v.addLabel(witnessRay, "witness ray", v.Ray[0])
	}
	return v
}

func (k *cast) drawBoxes(v *view) {
	const ancestors, pieces = 3, 24
	if k.guilty != nil {
		for i := range k.Path {
			if above := int(k.guilty.Depth) - int(k.Path[i].Depth); above > 0 && above <= ancestors {
				v.addBox(shapes.BoxOf(&k.Path[i].Box), ancestorBox)
			}
		}
	}
	if k.harm == blame.Gaps {
		for i, region := range k.Regions[:min(len(k.Regions), pieces)] {
			if corners := v.addBox(region, otherBox); i == 0 {
				v.addLabel(otherBox, fmt.Sprintf("the boxes of its %d leaves", len(k.Regions)), corners...)
			}
		}
		return
	}
	var guilty, other []point
	if k.other != nil && k.harm != blame.Cuts {
		other = v.addBox(shapes.BoxOf(&k.other.Box), otherBox)
	}
	if k.guilty != nil {
		guilty = v.addBox(shapes.BoxOf(&k.guilty.Box), guiltyBox)
		v.addLabel(guiltyBox, k.guiltyLabel(), guilty...)
		if face, ok := k.cuttingFace(); ok && !slices.ContainsFunc(guilty, isNear) {
			// No corner is in the picture, so the label points at the face.
			v.Labels[len(v.Labels)-1].At = []point{v.point(face.nearest(v.centre.Plus(shapes.Widen(v.Up).Times(v.radius / 2))))}
		}
	}
	if k.Code == fault.Cycle && guilty != nil && other != nil {
		start := shapes.Widen(guilty[0]).Plus(shapes.Widen(guilty[7])).Times(0.5)
		other = []point{v.clearest(other, start)}
		v.Link = &[2]point{start.Narrow(), other[0]}
	}
	if other != nil {
		v.addLabel(otherBox, k.otherLabel(), other...)
	}
}

func isNear(p point) bool { return shapes.Widen(p).Length() < 1.2 }
