//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// decodingFault reports what a decoder objected to in the record at an offset.
func (w *worker) decodingFault(s *kernel.Structure, f kernel.Fault, at kernel.Offset, slot uint32, severs bool) {
	if !f.Placed && w.work.Link.Kind != kernel.HeaderLink {
		f.Placed = true
		f.At = at
	}
	if f.At == at && f.Slot == kernel.None {
		f.Slot = slot
	}
	if severs {
		w.sever(s, f)
	} else {
		w.emit(s, f)
	}
}

// admit reports whether to follow a link that the record at an offset holds.
func (w *worker) admit(s *kernel.Structure, link kernel.Link, at kernel.Offset, slot uint32) bool {
	if !s.Admits(link) {
		f := kernel.OutOfRange(at, link.Key, fault.FieldNodeRegion, s.End)
		if link.Kind == kernel.RangeLink {
			if link.Count == 0 {
				return false
			}
			f = kernel.FaultAt(fault.LeafOutOfRange, link.At, 0, link.Tag, s.Header.Entries)
			f.Count = link.Count
		}
		if f.At == at {
			f.Slot = slot
		}
		w.sever(s, f)
		return false
	}
	inSlot := link.Kind == kernel.RangeLink && (link.At == at || link.Key-s.FirstKey >= s.Keys)
	if !inSlot && !w.claim(s, link, at, slot) {
		return false
	}
	return link.Kind != kernel.RangeLink || link.Count <= kernel.ShortRange || w.afford(s, link.Count)
}

// afford counts a long range against the structure's budget.
func (w *worker) afford(s *kernel.Structure, count uint32) bool {
	if w.careful() {
		return true
	}
	budget := s.EntryBudget()
	if count <= budget-min(budget, w.add(w.summary(s.Index, kernel.LongEntriesWord), count)) {
		return true
	}
	w.flag(s, kernel.Doubtful|kernel.Tangled|kernel.Overlapping)
	return false
}

// claim reports whether this link is the one that gets to go below its record.
func (w *worker) claim(s *kernel.Structure, link kernel.Link, at kernel.Offset, slot uint32) bool {
	first := s.NodeBits
	bit := link.Key - s.FirstKey
	if link.Kind != kernel.NodeLink {
		first = s.ListBits
	}
	if link.Kind == kernel.ListLink {
		bit = link.Key
	}
	if !w.careful() {
		if w.phase == kernel.Screening && link.Kind != kernel.NodeLink && !s.ClaimsLists || !w.mark(w.params.Reached+first, bit) {
			return true
		}
		if w.phase == kernel.Linking {
			w.mark(w.params.Relinked+first, bit)
		}
		w.flag(s, kernel.Doubtful|kernel.Tangled)
		return false
	}
	if !w.tangled || !w.has(w.params.Relinked+first, bit) {
		return true
	}
	// Every link into the record is reported, because which came first is chance.
	if w.work.Link.Kind != kernel.HeaderLink || at != w.work.Link.At {
		f := kernel.FaultAt(fault.Shared, at, 0, link.Key, uint32(link.Kind))
		f.Slot = slot
		f.Related = kernel.AddressOf(link.At)
		w.emit(s, f)
	}
	return !w.mark(w.params.Visited+first, bit)
}

// checkEntries applies the rules that concern a structure's ranges as a whole.
func (w *worker) checkEntries(s *kernel.Structure) {
	if s.Row != s.Index {
		return
	}
	entries := s.Entries
	w.checkArray(s, kernel.None, &entries, fault.FieldPrimitives, entries.Alignment)
	if w.tangled && w.flags(s)&kernel.Overlapping != 0 {
		w.emit(s, kernel.NewFault(fault.LeavesOverlap, 0, 0, s.EntryBudget()))
	}
}

func (w *worker) checkThickness(s *kernel.Structure, slot uint32) {
	box := w.slot.Box
	flat := kernel.Bit(box.Min[0] == box.Max[0]) | kernel.Bit(box.Min[1] == box.Max[1])<<1 | kernel.Bit(box.Min[2] == box.Max[2])<<2
	if flat == 0 {
		return
	}
	axis := kernel.LowestBit(flat)
	f := kernel.FaultAt(fault.FlatBox, w.work.Link.At, fault.Field(axis), kernel.BitsOf(box.Min[axis]), 0)
	f.Slot = slot
	if w.slot.OwnBox {
		f.At = w.slot.Link.At
		f.Slot = kernel.None
	}
	w.emit(s, f)
}

// list notes which record step i of a layout's own rules stands for. Every list ends before any audit starts.
func (w *worker) list(row, i uint32) {
	s := w.structure(row)
	if i >= s.Header.Listings || w.skips(w.flags(s)) {
		return
	}
	s.DecodeAudit(i, &w.audited)
	if w.audited.Fault.Code != 0 && w.enabled(w.audited.Fault.Code) {
		w.flag(s, kernel.Mislisted)
	}
	if bit := w.audited.Lists - s.FirstKey; w.audited.Lists != kernel.None && bit < s.Keys {
		w.mark(w.params.Listed+s.NodeBits, bit)
	}
}

// audit takes step i of a layout's own rules, once the walk has ended.
func (w *worker) audit(row, i uint32) {
	s := w.structure(row)
	flags := w.flags(s)
	if i >= s.Header.Audits || w.skips(flags) {
		return
	}
	s.DecodeAudit(i, &w.audited)
	if w.audited.Fault.Code != 0 {
		w.emit(s, w.audited.Fault)
	}
	if flags&(kernel.Tangled|kernel.Severed) == 0 && w.isUnreached(s, w.audited.Used) {
		w.emit(s, kernel.FaultAt(fault.Unreachable, w.audited.Used.At, 0, 0, 0))
	}
	if bit := w.audited.Listed - s.FirstKey; w.audited.Listed != kernel.None && bit < s.Keys &&
		flags&kernel.Mislisted == 0 && !w.has(w.params.Listed+s.NodeBits, bit) {
		w.emit(s, kernel.FaultAt(fault.RefitCoverage, w.audited.Used.At, 0, 0, 0))
	}
}

func (w *worker) isUnreached(s *kernel.Structure, link kernel.Link) bool {
	switch {
	case link.Kind == kernel.NodeLink && s.Admits(link):
		return !w.has(w.params.Reached+s.NodeBits, link.Key-s.FirstKey)
	case link.Kind == kernel.ListLink && s.Admits(link) && s.ClaimsLists:
		return !w.has(w.params.Reached+s.ListBits, link.Key)
	}
	return false
}

// rowOfAudits returns the row that owns a group of audits.
func (w *worker) rowOfAudits(group uint32) uint32 {
	low := uint32(0)
	high := w.params.Rows
	for high-low > 1 {
		middle := low + (high-low)/2
		if w.structure(middle).FirstAudit <= group {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
