//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// allFaces has the bits that [kernel.Box.Cuts] can return.
const allFaces = 0x3f

// leafFault returns a fault in the current item.
func (w *worker) leafFault(code fault.Code, geometry, index, detail, found, expected uint32) kernel.Fault {
	f := inputFault(code, geometry, index, detail, found, expected)
	f.Placed = true
	f.At = w.next.Link.At
	return f
}

// checkItem holds w.item to its input and to what lies above it.
func (w *worker) checkItem(s *kernel.Structure) {
	row := w.inputOf(s)
	if row == strayLeaf {
		return
	}
	instance := w.item.Form == kernel.InstanceCopy
	parts := w.item.Count
	if row != kernel.None {
		instance = s.Geometry(row).Type == bvh.Instances
		parts = s.Geometry(row).Parts(&w.item)
	}
	if instance {
		if w.withInstances {
			w.checkInstance(s, row)
		}
		return
	}
	for part := uint32(0); part < parts; part++ {
		w.checkPart(s, row, part)
	}
}

// strayLeaf is the row of a leaf that names no input of its kind. Whatever else it holds is noise.
const strayLeaf = kernel.None - 1

// inputOf returns the row of the geometry that w.item is to be compared with, None or strayLeaf.
func (w *worker) inputOf(s *kernel.Structure) uint32 {
	if !s.HasInputs {
		return kernel.None
	}
	geometry := w.item.Geometry
	if geometry >= s.GeometryIndices {
		w.emit(s, w.leafFault(fault.UnknownGeometry, kernel.None, kernel.None, 0, geometry, s.GeometryIndices))
		return strayLeaf
	}
	row := s.RowOf(geometry)
	g := s.Geometry(row)
	if !g.Accepts(w.item.Form) {
		w.emit(s, w.leafFault(fault.WrongLeafKind, geometry, kernel.None, 0, uint32(kernel.TypeOf(w.item.Form)), uint32(g.Type)))
		return strayLeaf
	}
	if !g.Usable {
		return kernel.None
	}
	return row
}

// checkPart checks one triangle or box of w.item, against the geometry in a row unless that is None.
func (w *worker) checkPart(s *kernel.Structure, row, part uint32) {
	stored := w.item.Part(part)
	id := uint32(kernel.None)
	mask := w.item.Mask
	shaped := w.item.HasCorners()
	spoiler := fault.NaNSpread
	// A half of a quad does not stand for the whole.
	alone := true
	if row != kernel.None && (stored.Index != kernel.None || !s.Anonymous || w.item.Form == kernel.IndexCopy) {
		g := s.Geometry(row)
		anonymous := s.Anonymous && stored.Index == kernel.None
		if !anonymous && stored.Index >= g.Primitives {
			w.emit(s, w.leafFault(fault.UnknownPrimitive, g.Index, kernel.None, 0, stored.Index, g.Primitives))
			return
		}
		alone = g.Type != bvh.Quads
		if !anonymous {
			id = g.FirstID + stored.Index
			if !s.Splits && (alone || part == 0) {
				w.hold(s, id, g.Index, stored.Index)
			}
		}
		if part == 0 {
			w.compareFields(s, g)
		}
		if mask == kernel.None {
			mask = g.Mask
		}
		if anonymous {
			g.ReadVertices(stored.Corner[0], !w.withConversions, &w.primitive)
		} else {
			g.Read(stored.Index, part, !w.withConversions, &w.primitive)
		}
		if w.primitive.Grade != kernel.Sound {
			spoiler = w.judgeHeld(s, g, stored.Index)
		}
		shaped = spoiler != 0 && w.matches(s, g, &stored)
		if !shaped && s.Splits && id != kernel.None {
			w.mark(w.params.Held, id) // one finding is enough: it needs no cover
		}
	} else if shaped {
		w.primitive.SetCopy(w.item.Form, &stored.Corner)
	} else {
		w.learnt.Flags |= kernel.Boxless
	}
	if shaped || spoiler == 0 {
		w.checkBounds(s, id, part, stored.Index, mask, alone, spoiler)
	}
}

// hold notes that a primitive is in a leaf, in a structure without splits.
func (w *worker) hold(s *kernel.Structure, id, geometry, index uint32) {
	switch w.phase {
	case kernel.Screening:
		// Doubt does not depend on the code being enabled: lists are only claimed by their primitives.
		if w.mark(w.params.Held, id) {
			w.flag(s, kernel.Doubtful)
		}
	case kernel.Tallying:
		if w.mark(w.params.Held, id) {
			w.mark(w.params.Again, id)
		}
	default:
		if w.has(w.params.Again, id) {
			w.emit(s, w.leafFault(fault.Repeated, geometry, index, 0, 0, 0))
		}
	}
}

func (w *worker) compareFields(s *kernel.Structure, g *kernel.Geometry) {
	index := w.item.First.Index
	if w.item.Mask != g.Mask && w.item.Mask != kernel.None && g.Mask != kernel.None {
		w.emit(s, w.leafFault(fault.LeafDiffers, g.Index, index, uint32(fault.FieldMask), w.item.Mask, g.Mask))
	}
	if w.item.Opaque != g.Opaque && w.item.Opaque != kernel.None && g.Opaque != kernel.None {
		w.emit(s, w.leafFault(fault.LeafDiffers, g.Index, index, uint32(fault.FieldOpaque), w.item.Opaque, g.Opaque))
	}
	if g.Type == bvh.Quads && w.item.Form != kernel.Reference {
		if w.item.Count != 2 {
			w.emit(s, w.leafFault(fault.LeafDiffers, g.Index, index, uint32(fault.FieldPrimitiveCount), w.item.Count, 2))
		} else if w.item.Second.Index != index {
			w.emit(s, w.leafFault(fault.LeafDiffers, g.Index, index, uint32(fault.FieldTriangleID), w.item.Second.Index, index))
		}
	}
}

// judgeHeld deals with a primitive in a leaf that is not sound. It returns 0 if
// the sweep will report an error that explains whatever the primitive does to the tree.
func (w *worker) judgeHeld(s *kernel.Structure, g *kernel.Geometry, index uint32) fault.Code {
	f := w.primitiveFault(s, g, index)
	if w.phase == kernel.Screening && f.Code != 0 {
		w.emit(s, f)
	}
	explained := (f.Code == fault.NaNInput || f.Code == fault.IndexOutOfRange || f.Code == fault.InvertedBox) && w.enabled(f.Code)
	if w.primitive.Grade == kernel.BadIndex && (index == kernel.None || !explained) {
		w.emit(s, w.leafFault(fault.LeafIndexOutOfRange, g.Index, index, 0, w.primitive.Vertex[w.primitive.Flaw/3], g.Data.Count))
		return 0
	}
	if explained {
		return 0
	}
	return fault.NaNSpread
}

// checkBounds holds w.primitive to the boxes and masks above it.
func (w *worker) checkBounds(s *kernel.Structure, id, part, index, mask uint32, alone bool, spoiler fault.Code) {
	f := inputFault(fault.OutsideBox, w.item.Geometry, index, 0, 0, 0)
	var reach kernel.Box
	faces := uint32(0)
	if w.primitive.Grade <= kernel.Huge {
		reach = w.primitive.Bounds()
		faces = w.next.Region.Cuts(&reach)
		w.checkMask(s, part, mask, f)
	} else if w.next.Region.HasNaN() && w.primitive.Grade >= kernel.Infinite && w.primitive.Grade != kernel.BadIndex {
		f.Code = spoiler
		f.Vertex = w.primitive.Vertex[w.primitive.Flaw/3]
		faces = allFaces
	}
	if w.withSplits && s.Splits {
		// Below a box that holds nothing there is no piece, and that box is to blame.
		piece := faces != 0 && !w.next.Region.HasNaN()
		w.cover(s, id, part, piece, alone && id != kernel.None || w.primitive.Grade > kernel.Huge)
		if piece {
			return
		}
	}
	if faces != 0 && w.enabled(fault.OutsideBox) {
		w.blame(s, faces, part, &reach, f)
	}
}

// blameEmptiness deals with a leaf of unknown primitives whose region holds no point. That
// is wrong whatever they are, unless they may be inactive, or pieces that have been cut away.
func (w *worker) blameEmptiness(s *kernel.Structure) {
	if s.API != bvh.NoAPI || s.Splits || !w.enabled(fault.OutsideBox) {
		return
	}
	// A leaf that is work of its own has left its slot behind.
	if w.work.Link.Kind == kernel.RangeLink {
		w.flag(s, kernel.Doubtful)
		return
	}
	// What lies in the leaf's box reaches at least as far as its opposite faces.
	reach := kernel.Box{Min: w.slot.Box.Max, Max: w.slot.Box.Min}
	faces := w.next.Region.Cuts(&reach)
	if w.slot.Box.IsEmpty() {
		faces &= w.slot.Box.Cuts(&w.work.Region)
	}
	if faces != 0 {
		w.blame(s, faces, 0, &reach, kernel.NewFault(fault.OutsideBox, 0, 0, 0))
	}
}

// checkMask blames the nodes that hide a primitive from rays that its own mask lets through.
func (w *worker) checkMask(s *kernel.Structure, part, mask uint32, f kernel.Fault) {
	hidden := mask & 0xff &^ w.next.Mask
	if hidden != 0 && mask != kernel.None && w.enabled(fault.NodeMask) {
		var reach kernel.Box
		w.blame(s, hidden<<firstMaskBit, part, &reach, recoded(f, fault.NodeMask, 0, mask, 0))
	}
}

// cover notes how much of a primitive that may be split lies in this leaf's region.
// Settles tells that a bit can say that it needs no other cover.
func (w *worker) cover(s *kernel.Structure, id, part uint32, piece, settles bool) {
	settled := settles && !piece
	if id != kernel.None && w.phase != kernel.Reporting {
		if settled {
			w.mark(w.params.Held, id)
		} else {
			w.mark(w.params.Again, id)
		}
	}
	if settled || !w.enabled(fault.SplitGap) {
		return
	}
	kind := kernel.Covered
	if piece {
		kind = kernel.Piece
	}
	w.deferItem(s, kind, id, part)
}

// deferItem leaves the current item to the host.
func (w *worker) deferItem(s *kernel.Structure, kind kernel.DeferredKind, id, part uint32) {
	if w.phase == kernel.Tallying {
		return
	}
	link := w.next.Link
	link.Count = min(link.Count, 1)
	w.postpone(kernel.Deferred{Kind: kind, Row: s.Row, ID: id, Part: part, Link: link, Region: w.next.Region})
}
