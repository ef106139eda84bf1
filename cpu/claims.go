package cpu

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// mostOwnBitmaps bounds the threads that each get a bitmap of primitives. One is
// about 0.2% of a scene's bytes. Beyond it, they all share the one in scratch memory.
const mostOwnBitmaps = 48

// setAll sets some bits, and reports whether one was set already.
func setAll(words, bits []uint32) bool {
	var twice uint32
	for _, bit := range bits {
		word, own := &words[bit/32], uint32(1)<<(bit%32)
		twice |= *word & own
		*word |= own
	}
	return twice != 0
}

// claimAll sets some bits of a bitmap in scratch memory while screening, with one
// atomic for each run in a word. If one was set, the structure is doubtful.
func (w *worker) claimAll(s *kernel.Structure, bitmap uint32, bits []uint32) {
	twice := w.alone && setAll(w.scratch[bitmap:], bits)
	for i := 0; !w.alone && i < len(bits); {
		word, run, again := bits[i]/32, uint32(0), uint32(0)
		for ; i < len(bits) && bits[i]/32 == word; i++ {
			own := uint32(1) << (bits[i] % 32)
			run, again = run|own, again|run&own
		}
		twice = twice || again|w.or(bitmap+word, run)&run != 0
	}
	if twice {
		w.flag(s, kernel.Doubtful)
	}
}

// holdAll is claimAll for primitives of the geometry whose ids start at firstID. Their order
// has no pattern, so threads would fight over cache lines: each keeps its own bits until its walk ends.
func (w *worker) holdAll(s *kernel.Structure, firstID uint32, primitives []uint32) {
	if len(w.fast.held) == 0 {
		w.claimAll(s, w.params.Held+firstID/32, primitives)
	} else if setAll(w.fast.held[firstID/32:], primitives) {
		w.flag(s, kernel.Doubtful)
	}
}

// keepOwnBitmap starts a walk. The memory of the bitmap is all zeros between walks.
func (w *worker) keepOwnBitmap(words uint32, threads int) {
	if w.phase == kernel.Screening && threads > 1 && threads <= mostOwnBitmaps {
		w.fast.held = slices.Grow(w.fast.held, int(words))[:words]
	}
}

// mergeOwnBitmap ends a walk. Each thread starts at another word, to keep out of the others' way.
func (w *worker) mergeOwnBitmap(start int) {
	held := w.fast.held
	for _, part := range [2][2]int{{start, len(held)}, {0, start}} {
		for word := part[0]; word < part[1]; word++ {
			bits := held[word]
			if bits == 0 {
				continue
			}
			held[word] = 0
			if w.or(w.params.Held+uint32(word), bits)&bits != 0 {
				w.flag(w.structure(w.structure(0).Geometry(w.geometryAt(uint32(word))).Owner), kernel.Doubtful)
			}
		}
	}
	w.fast.held = held[:0]
}
