//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// matches reports whether a leaf's copy, if it has one, is w.primitive. If not, it says so.
func (w *worker) matches(s *kernel.Structure, g *kernel.Geometry, stored *kernel.Stored) bool {
	form := w.item.Form
	if form <= kernel.BoxReference || form == kernel.TriangleCopy && stored.Corner == w.primitive.Corner {
		return true
	}
	if form == kernel.IndexCopy {
		return w.matchesIndices(s, g, stored)
	}
	// DXR turns an inverted box into a point, and may enlarge any box.
	if form == kernel.BoxCopy && s.API == bvh.DXR {
		return true
	}
	if w.primitive.Grade >= kernel.Infinite && cannotBeHit(form, &stored.Corner) {
		return true
	}

	expected := w.primitive.Corner
	turns := uint32(1)
	if form != kernel.BoxCopy && (w.item.Rotated || s.API == bvh.DXR) {
		turns = 3
	}
	var first kernel.Fault
	for turn := uint32(0); turn < turns; turn++ {
		f := difference(form, &stored.Corner, &expected, w.primitive.Slack)
		if f.Code == 0 {
			return true
		}
		if turn == 0 {
			first = f
		}
		expected = [3]kernel.Vec{expected[1], expected[2], expected[0]}
	}
	w.emit(s, w.leafFault(fault.VertexDiffers, g.Index, stored.Index, first.Detail, first.Found, first.Expected))
	return false
}

func (w *worker) matchesIndices(s *kernel.Structure, g *kernel.Geometry, stored *kernel.Stored) bool {
	for corner := range uint32(3) {
		expected := w.primitive.Vertex[corner] - g.FirstVertex
		if stored.Corner[0][corner] != expected {
			w.emit(s, w.leafFault(fault.LeafDiffers, g.Index, stored.Index, uint32(fault.FieldIndices), stored.Corner[0][corner], expected))
			return false
		}
	}
	return true
}

// cannotBeHit reports whether a copy is one that builders keep for an inactive input: not finite, or a point.
func cannotBeHit(form kernel.Form, corner *[3]kernel.Vec) bool {
	var p kernel.Primitive
	p.SetCopy(form, corner)
	return p.Grade > kernel.Huge || p.IsDegenerate()
}

// difference returns the first coordinate in which a copy differs from a primitive's corners, or no fault.
func difference(form kernel.Form, stored, corner *[3]kernel.Vec, slack kernel.Vec) kernel.Fault {
	coordinates := uint32(9)
	if form == kernel.BoxCopy {
		coordinates = 6
	}
	for i := uint32(0); i < coordinates; i++ {
		axis := i % 3
		found := kernel.PickCorner(stored, i/3)[axis]
		expected := kernel.PickCorner(corner, i/3)[axis]
		allowed := slack[axis]
		if form == kernel.EdgeCopy && i >= 3 {
			expected = kernel.Difference(expected, corner[0][axis])
			// Both ends may be off, and the builder rounds their difference.
			allowed = kernel.Sum(kernel.Sum(allowed, allowed), allowed)
		}
		if !within(found, expected, allowed) {
			return kernel.NewFault(fault.VertexDiffers, i, found, expected)
		}
	}
	return kernel.Fault{}
}

func within(a, b, slack uint32) bool {
	if kernel.KeyOf(a) == kernel.KeyOf(b) {
		return true
	}
	return slack != 0 && kernel.Difference(a, b)&kernel.Magnitude <= min(slack, kernel.Infinity-1)
}
