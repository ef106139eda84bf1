//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// One cause gives one finding: what a box or a mask cuts off is counted in its
// tally, and one of those primitives, the witness, later reports them all.

// firstMaskBit is the place in a trail of the mask's bit 0.
const firstMaskBit = 6

// noSlot stands for None in [kernel.SlotWord].
const noSlot = 0xff

// rank numbers the reached nodes of one word of the bitmap, so that only they need tallies.
func (w *worker) rank(word uint32) {
	reached := w.load(w.params.Reached + word)
	if reached != 0 {
		w.store(w.params.Ranks+word, w.add(kernel.RankedWord, kernel.OnesCount(reached)))
	}
}

func (w *worker) firstTally(s *kernel.Structure, key uint32) uint32 {
	bit := key - s.FirstKey
	word := s.NodeBits + bit/32
	rank := w.load(w.params.Ranks+word) + kernel.OnesCount(w.load(w.params.Reached+word)&(uint32(1)<<(bit%32)-1))
	return w.params.Rows + rank*(w.params.Lanes+1)
}

func (w *worker) tallyWord(tally, word uint32) uint32 {
	return w.params.Tallies + tally*kernel.TallyWords + word
}

// extendTrail blames w.slot for each face that it tightens, and its node for each bit that its mask clears.
func (w *worker) extendTrail(slot uint32) {
	tally := w.tallies
	if slot != kernel.None {
		tally += slot
	}
	faces := w.slot.Box.Cuts(&w.work.Region)
	if w.slot.OwnBox {
		w.place(tally, w.slot.Link.At, kernel.None)
	} else {
		w.place(tally, w.work.Link.At, slot)
	}
	for face := range uint32(6) {
		if faces>>face&1 != 0 {
			w.nextTrail[face] = tally
		}
	}

	cleared := w.work.Mask &^ w.next.Mask
	if cleared == 0 {
		return
	}
	tally = w.tallies + w.params.Lanes
	w.place(tally, w.work.Link.At, kernel.None)
	for bit := range uint32(8) {
		if cleared>>bit&1 != 0 {
			w.nextTrail[firstMaskBit+bit] = tally
		}
	}
}

func (w *worker) place(tally uint32, at kernel.Offset, slot uint32) {
	if w.phase == kernel.Tallying {
		w.store(w.tallyWord(tally, kernel.PositionWord), at.Low())
		w.store(w.tallyWord(tally, kernel.SlotWord), at.High()<<8|slot&noSlot)
	}
}

// blame counts one part of the current item against each tally that the places
// of its trail name, and later reports those that it is the witness of. Reach is
// the part's bounds. A fault of the code NaNSpread is a witness before all others,
// and is not counted. One of no code is the same, but silent.
func (w *worker) blame(s *kernel.Structure, places, part uint32, reach *kernel.Box, f kernel.Fault) {
	spoils := f.Code == fault.NaNSpread || f.Code == 0
	if w.phase == kernel.Screening {
		if !spoils {
			w.emit(s, f)
		}
		return
	}
	// Where the item lies tells it from all others, whether or not it has an id.
	key := w.next.Link.Key
	if w.next.Link.Kind == kernel.RangeLink {
		key = w.next.Link.Tag
	}
	key = kernel.Bit(spoils)<<31 | ^(key<<1|part)&0x7fffffff

	for places != 0 {
		place := kernel.LowestBit(places)
		tally := w.nextTrail[place]
		for other := range uint32(len(w.nextTrail)) {
			places &^= kernel.Bit(w.nextTrail[other] == tally) << other
		}
		if w.phase == kernel.Tallying {
			w.add(w.tallyWord(tally, kernel.CountWord), kernel.Bit(!spoils))
			w.raise(w.tallyWord(tally, kernel.WitnessWord), key)
		} else if f.Code != 0 && w.load(w.tallyWord(tally, kernel.WitnessWord)) == key {
			w.testify(s, tally, place, reach, f)
		}
	}
}

func (w *worker) testify(s *kernel.Structure, tally, place uint32, reach *kernel.Box, f kernel.Fault) {
	f.Count = w.load(w.tallyWord(tally, kernel.CountWord))
	if f.Count == 0 || !w.enabled(f.Code) {
		return
	}
	f.Related = kernel.AddressOf(w.next.Link.At)
	switch f.Code {
	case fault.NodeMask:
		f.Detail = place - firstMaskBit
	case fault.OutsideBox:
		f.Detail = place
		f.Found = kernel.BitsOf(w.next.Region.Face(place))
		f.Expected = kernel.BitsOf(reach.Face(place))
	}
	slot := w.load(w.tallyWord(tally, kernel.SlotWord))
	r := f.Record(s.Index, w.params.When)
	r.Position = w.load(w.tallyWord(tally, kernel.PositionWord))
	r.PositionHigh = slot >> 8
	if slot&noSlot != noSlot {
		r.Slot = slot & noSlot
	}
	w.record(r)
}
