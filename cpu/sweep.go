//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// geometryAt returns the row of the geometry that owns a word of a bitmap of primitives.
func (w *worker) geometryAt(word uint32) uint32 {
	low := uint32(0)
	high := w.params.Geometries
	for high-low > 1 {
		middle := low + (high-low)/2
		if w.structure(0).Geometry(middle).FirstID/32 <= word {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// sweep goes over the 32 inputs of one word of ids, once the walk has ended. It
// finds the lost ones, and applies the rules for inputs where a leaf has not.
func (w *worker) sweep(word uint32) {
	if w.params.Prints != 0 && w.phase == kernel.Screening {
		w.takePrint(word)
	}
	held := w.load(w.params.Held + word)
	if w.phase == kernel.Screening && held == 0xffffffff {
		return
	}
	g := w.structure(0).Geometry(w.geometryAt(word))
	s := w.structure(g.Owner)
	flags := w.flags(s)
	first := 32*word - g.FirstID
	if w.skips(flags) || !g.Usable || first >= g.Primitives {
		return
	}
	again := w.load(w.params.Again + word)
	if !s.Splits && w.phase == kernel.Reporting && again != 0 {
		w.add(kernel.RepeatedWord, kernel.OnesCount(again))
	}
	if s.Splits {
		held |= again
	}
	instances := w.withInstances && g.Type == bvh.Instances
	seeksLoss := s.HasTree && flags&(kernel.Tangled|kernel.Severed) == 0 && (instances || !s.Anonymous)

	todo := uint32(0xffffffff) >> (32 - min(32, g.Primitives-first))
	if instances || w.phase == kernel.Screening {
		todo &^= held
	}
	for ; todo != 0; todo &= todo - 1 {
		bit := kernel.LowestBit(todo)
		missing := seeksLoss && held>>bit&1 == 0
		if instances {
			missing = w.sweepInstance(s, g, first+bit) && missing
		} else {
			missing = w.sweepPrimitive(s, g, first+bit, missing)
		}
		if missing {
			w.emit(s, inputFault(fault.Lost, g.Index, first+bit, 0, 0, 0))
		}
	}
}

// sweepPrimitive judges an input, and reports whether it is missing and may not be.
func (w *worker) sweepPrimitive(s *kernel.Structure, g *kernel.Geometry, index uint32, missing bool) bool {
	lost := false
	for half := uint32(0); half <= kernel.Bit(g.Type == bvh.Quads); half++ {
		g.Read(index, half, !w.withConversions, &w.primitive)
		if w.primitive.Grade != kernel.Sound {
			w.judgePrimitive(s, g, index)
			// One bad corner takes the whole quad with it.
			if s.MayDrop(g, &w.primitive) {
				return false
			}
		}
		lost = lost || missing && !s.MayDrop(g, &w.primitive)
	}
	return lost
}

// sweepInstance judges an input instance that no leaf holds, and reports whether one should.
func (w *worker) sweepInstance(s *kernel.Structure, g *kernel.Geometry, index uint32) bool {
	g.ReadInstance(s, index, &w.input)
	f := inputFault(0, g.Index, index, 0, 0, 0)
	verdict := w.judgeInstance(s, f)
	if verdict >= inactive {
		return false
	}
	to := s.Resolve(g.FirstTarget, g.Targets, &w.input)
	if to.Unknown {
		return verdict == required && w.input.Naming == kernel.Unnamed
	}
	f.Related = w.input.Start
	if to.Row == kernel.None || !to.Whole {
		w.emit(s, recoded(f, fault.UnknownTarget, 0, 0, 0))
		return false
	}
	target := s.Peer(to.Row)
	if s.FollowsVulkanOrDXR() && target.Header.Level == kernel.TopLevel {
		w.emit(s, recoded(f, fault.NestedInstance, 0, 0, 0))
	}
	if verdict != required || isEmpty(target) {
		return false
	}
	return !s.HasTree || s.FollowsVulkanOrDXR() || !w.isHuge(s, target, f)
}

// isHuge warns if w.input puts its target so far out that builders drop it, as they would such a triangle.
func (w *worker) isHuge(s, target *kernel.Structure, f kernel.Fault) bool {
	bounds := target.Bounds
	if bounds == kernel.Everything() {
		return false
	}
	if bounds.IsFinite() {
		placement := s.Place(&w.input, &bounds)
		placement.Slack = [3]float64{-placement.Slack[0], -placement.Slack[1], -placement.Slack[2]}
		bounds = placement.Bounds(&bounds)
	}
	for face := range uint32(6) {
		place := kernel.BitsOf(bounds.Face(face))
		if place&kernel.Magnitude >= kernel.HugeBits {
			w.emit(s, recoded(f, fault.HugeInput, face%3, place, 0))
			return true
		}
	}
	return false
}

func isEmpty(s *kernel.Structure) bool {
	bounds := s.Bounds
	return bounds.IsEmpty() || s.HasInputs && s.Primitives == 0
}
