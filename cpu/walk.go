//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// itemsPerStep bounds the time of one step. The rest of a leaf is work of its own.
const itemsPerStep = 8

// rootWork returns the work that starts the walk of a row.
func rootWork(row uint32) kernel.Work {
	return kernel.Work{Link: kernel.Link{Kind: kernel.HeaderLink}, Region: kernel.Everything(), Row: row, Mask: 0xff}
}

// careful reports whether the phase carries a trail.
func (w *worker) careful() bool { return w.phase >= kernel.Tallying }

// open decodes w.work, and returns how many times to call follow: at most
// Params.Lanes. It writes no shared memory, so each lane of a GPU calls it for itself.
func (w *worker) open() uint32 {
	s := w.structure(w.work.Row)
	flags := w.flags(s)
	if w.skips(flags) {
		return 0
	}
	w.tangled = w.phase == kernel.Reporting && flags&kernel.Tangled != 0
	switch w.work.Link.Kind {
	case kernel.NodeLink:
		s.DecodeNode(w.work.Link, &w.node)
		if w.careful() {
			w.tallies = w.firstTally(s, w.work.Link.Key)
		}
		if w.node.Used > 0 {
			return s.Width
		}
	case kernel.RangeLink:
		return min(w.params.Lanes, (w.work.Link.Count-1)/itemsPerStep+1)
	case kernel.HeaderLink:
		w.tallies = w.work.Row
	}
	return 1
}

// follow goes down one slot of the open work, or through one part of its leaf.
// It pushes at most one piece of work.
func (w *worker) follow(lane uint32) {
	s := w.structure(w.work.Row)
	w.next = w.work
	if w.careful() {
		w.nextTrail = w.trail
	}
	switch w.work.Link.Kind {
	case kernel.HeaderLink, kernel.NodeLink:
		if !w.enter(s, lane) {
			return
		}
	case kernel.RangeLink:
		count := w.work.Link.Count
		share := max(itemsPerStep, (count-1)/w.params.Lanes+1)
		if lane > (count-1)/share {
			return
		}
		w.next.Link.Tag += lane * share * s.Header.Step
		w.next.Link.Count = min(share, count-lane*share)
	}
	if w.next.Link.Kind == kernel.NodeLink || w.leaves(s) {
		w.push(&w.next, &w.nextTrail)
	}
}

// enter makes w.next the work below one slot, and reports whether there is any.
func (w *worker) enter(s *kernel.Structure, lane uint32) bool {
	slot := lane
	if w.work.Link.Kind == kernel.HeaderLink {
		w.checkEntries(s)
		slot = kernel.None
		w.slot = s.Header.Root
	} else {
		if lane == 0 && w.node.Fault.Code != 0 {
			w.decodingFault(s, w.node.Fault, w.work.Link.At, kernel.None, w.node.Used == 0)
		}
		if w.node.Used == 0 {
			return false
		}
		s.DecodeSlot(w.work.Link, &w.node, lane, &w.slot)
		w.next.Depth++
		w.next.Need += w.node.Used - 1
		w.next.Mask &= w.node.Mask
	}
	if w.slot.Fault.Code != 0 {
		w.decodingFault(s, w.slot.Fault, w.work.Link.At, slot, w.slot.Link.Kind == kernel.NoLink)
	}
	if w.slot.Link.Kind == kernel.NoLink || !w.admit(s, w.slot.Link, w.work.Link.At, slot) {
		return false
	}
	w.next.Link = w.slot.Link
	if w.careful() && !w.tangled {
		w.extendTrail(slot)
	}
	if w.enabled(fault.FlatBox) && !w.tangled {
		w.checkThickness(s, slot)
	}
	w.next.Region.Intersect(&w.slot.Box)
	return true
}

// leaves checks the first few items of the leaf w.next, and reports whether any are left.
func (w *worker) leaves(s *kernel.Structure) bool {
	linksOnly := w.phase == kernel.Linking || w.tangled
	if linksOnly && w.next.Link.Kind == kernel.RangeLink {
		return false
	}
	if !linksOnly {
		w.learn(s)
	}
	for range itemsPerStep {
		link := w.next.Link
		s.DecodeItem(link, &w.item)
		if w.item.Fault.Code != 0 {
			w.decodingFault(s, w.item.Fault, link.At, kernel.None, w.item.Count == 0)
		}
		if s.IsBlank(link, &w.item) {
			w.learnt.Flags |= kernel.Boxless
			if w.next.Region.IsEmpty() && !linksOnly {
				w.blameEmptiness(s)
			}
			return false
		}
		if !linksOnly && w.item.Count > 0 {
			w.checkItem(s)
		}
		w.next.Link = s.Rest(link, &w.item)
		if w.next.Link.Kind == kernel.NoLink || link.Kind == kernel.ListLink && !w.admit(s, w.next.Link, link.At, kernel.None) {
			return false
		}
	}
	return true
}
