//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// checkInstance checks w.item, an instance, against the geometry in a row unless that is None.
func (w *worker) checkInstance(s *kernel.Structure, row uint32) {
	w.learnt.Flags |= kernel.HoldsInstances
	isCopy := w.item.Form == kernel.InstanceCopy
	if isCopy {
		s.DecodeInstance(w.next.Link, &w.leaf)
	}
	f := w.leafFault(0, w.item.Geometry, w.item.First.Index, 0, 0, 0)
	if s.IndexPerInstance {
		f.Geometry = kernel.None
		f.Primitive = w.item.Geometry
	}
	id := uint32(kernel.None)
	firstTarget := uint32(0)
	targets := uint32(0)
	verdict := required
	if row != kernel.None {
		g := s.Geometry(row)
		f.Geometry = g.Index
		f.Primitive = s.InstanceIndex(g, &w.item)
		if f.Primitive >= g.Primitives {
			w.emit(s, w.leafFault(fault.UnknownPrimitive, g.Index, kernel.None, 0, f.Primitive, g.Primitives))
			return
		}
		// The sweep tells whether the input of a placeholder should have had a real leaf.
		if isCopy && w.leaf.Placeholder && w.leaf.Fault.Code == 0 {
			// It holds no primitive, by which screening would notice a second link to it.
			if w.phase == kernel.Screening && !s.ClaimsLists && w.mark(w.params.Again, g.FirstID+f.Primitive) {
				w.flag(s, kernel.Doubtful)
			}
			return
		}
		id = g.FirstID + f.Primitive
		if s.Splits {
			w.mark(w.params.Held, id)
		} else {
			w.hold(s, id, g.Index, f.Primitive)
		}
		firstTarget = g.FirstTarget
		targets = g.Targets
		g.ReadInstance(s, f.Primitive, &w.input)
		if isCopy && !w.input.HasForward && !w.input.HasInverse && w.leaf.Fault.Code == 0 {
			// A record that leaves its matrices to the leaf is judged by those.
			w.input.Forward = w.leaf.Forward
			w.input.HasForward = w.leaf.HasForward
			w.input.Inverse = w.leaf.Inverse
			w.input.HasInverse = w.leaf.HasInverse
		}
		verdict = w.judgeInstance(s, f)
		if !isCopy {
			if verdict >= inactive {
				return
			}
			w.leaf = w.input
		}
	}
	if w.leaf.Fault.Code != 0 {
		w.decodingFault(s, w.leaf.Fault, f.At, kernel.None, false)
		return
	}
	if w.leaf.Placeholder || verdict == faulty {
		return
	}

	to := s.Resolve(firstTarget, targets, &w.leaf)
	linked := w.checkLink(s, to, f)
	if row == kernel.None {
		w.checkHitGroup(s, w.leaf.HitGroup, f)
	} else if isCopy {
		if linked || to.Unknown {
			linked = w.compareTargets(s, to, s.Resolve(firstTarget, targets, &w.input), verdict, f) && linked
		}
		if verdict == inactive || !w.compareInstance(s, f) {
			return
		}
		w.leaf.Inherit(&w.input)
	}
	w.checkMask(s, 0, w.leaf.Mask, f)
	if w.leaf.Mask != 0 && w.checkMatrices(s, f) && linked {
		w.checkPlacement(s, to, id)
	}
}

// checkLink reports whether w.leaf leads somewhere that its box can be tested against.
func (w *worker) checkLink(s *kernel.Structure, to kernel.Destination, f kernel.Fault) bool {
	if to.Unknown && to.Row == kernel.None {
		w.learnt.Flags |= kernel.Unresolved
		return false
	}
	f.Related = w.leaf.Start
	if to.Row == kernel.None {
		w.emit(s, recoded(f, fault.DanglingLink, 0, 0, 0))
		return false
	}
	target := s.Peer(to.Row)
	switch {
	case w.leaf.HasBase && !target.IsAt(w.leaf.Base):
		f.Code = fault.InconsistentLink
		f.Related = w.leaf.Base
	case !to.Whole && !s.Splits:
		f = recoded(f, fault.MisaimedLink, 0, to.Inset+w.leaf.Below, target.Header.Entry.Low())
	case s.FollowsVulkanOrDXR() && target.Header.Level == kernel.TopLevel:
		f.Code = fault.NestedInstance
	case target.Index == s.Index:
		f.Code = fault.InstanceCycle
	default:
		if target.Header.Level != kernel.BottomLevel {
			w.learnt.Flags |= kernel.Nests
		}
		return true
	}
	w.emit(s, f)
	return false
}

// compareTargets reports whether the leaf leads where its input does, as far as can be told.
func (w *worker) compareTargets(s *kernel.Structure, to, wanted kernel.Destination, verdict standing, f kernel.Fault) bool {
	f.Related = w.input.Start
	switch {
	case verdict == inactive:
		if w.leaf.Mask == 0 {
			return false
		}
		f.Code = fault.WrongTarget
	case wanted.Unknown || to.Unknown:
		return true
	case wanted.Row == kernel.None || !wanted.Whole:
		f.Code = fault.UnknownTarget
	case wanted.Row != to.Row:
		f.Code = fault.WrongTarget
	default:
		return true
	}
	w.emit(s, f)
	return false
}

// compareInstance holds w.leaf to w.input, and reports whether their transforms agree.
func (w *worker) compareInstance(s *kernel.Structure, f kernel.Fault) bool {
	w.compareField(s, f, fault.FieldMask, w.leaf.Mask, w.input.Mask)
	w.compareField(s, f, fault.FieldCustomIndex, w.leaf.CustomIndex, w.input.CustomIndex)
	w.compareField(s, f, fault.FieldHitGroup, w.leaf.HitGroup, w.input.HitGroup)
	const opacity = kernel.ForceOpaque | kernel.ForceNonOpaque
	compared := w.leaf.FlagBits & w.input.FlagBits
	if w.leaf.InheritsOpacity && w.input.Flags&opacity == 0 {
		compared &^= opacity
	}
	w.compareField(s, f, fault.FieldFlags, w.leaf.Flags&compared, w.input.Flags&compared)

	if !w.leaf.HasForward || !w.input.HasForward || w.leaf.Forward == w.input.Forward {
		return true
	}
	for i := range uint32(12) {
		found := kernel.Entry(&w.leaf.Forward, i)
		expected := kernel.Entry(&w.input.Forward, i)
		if kernel.KeyOf(found) != kernel.KeyOf(expected) {
			w.emit(s, recoded(f, fault.TransformDiffers, i, found, expected))
			return false
		}
	}
	return true
}

func (w *worker) compareField(s *kernel.Structure, f kernel.Fault, field fault.Field, found, expected uint32) {
	if found != expected && found != kernel.None && expected != kernel.None {
		w.emit(s, recoded(f, fault.InstanceDiffers, uint32(field), found, expected))
	}
}

// checkPlacement leaves the instance to the host unless all of its target's bounds fit the boxes above it.
func (w *worker) checkPlacement(s *kernel.Structure, to kernel.Destination, id uint32) {
	target := s.Peer(to.Row)
	if !target.HasTree {
		w.learnt.Flags |= kernel.Boxless
		return
	}
	bounds := target.Bounds
	if to.Whole && bounds.IsEmpty() {
		return
	}
	// With splits the host must see every leaf of an instance, to tell whether they divide its target.
	fits := to.Whole && !s.Splits && bounds.IsFinite()
	if fits {
		placement := s.Place(&w.leaf, &bounds)
		placed := placement.Bounds(&bounds)
		fits = w.next.Region.Cuts(&placed) == 0
	}
	if !fits {
		w.deferItem(s, kernel.Placed, id, 0)
	}
}
