package cpu

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// claim is some bits of a word of scratch memory that a worker has yet to set there.
type claim struct{ word, bits, structure uint32 }

// claims gathers the bits of each word, so that threads share one atomic among many
// claims. A bit that was set twice is noticed here, or later when the word is written.
// So a thread may go below a shared node twice, but no more often.
type claims [1 << claimBits]claim

const claimBits = 10

// claimAll sets some bits of a bitmap while screening. If one was set, the structure is doubtful.
func (w *worker) claimAll(s *kernel.Structure, bitmap uint32, bits []uint32) {
	var twice uint32
	if w.alone {
		words := w.scratch[bitmap:]
		for _, bit := range bits {
			word, own := &words[bit/32], uint32(1)<<(bit%32)
			twice |= *word & own
			*word |= own
		}
	} else {
		if w.fast.claims == nil {
			w.fast.claims = new(claims)
		}
		gathered := w.fast.claims
		for _, bit := range bits {
			word, own := bitmap+bit/32, uint32(1)<<(bit%32)
			c := &gathered[word*goldenRatio>>(32-claimBits)]
			if c.word != word {
				w.settle(c)
				c.word, c.structure = word, s.Index
			}
			twice |= c.bits & own
			c.bits |= own
		}
	}
	if twice != 0 {
		w.flag(s, kernel.Doubtful)
	}
}

// goldenRatio spreads words over the table, whatever the stride between a mesh's rows.
const goldenRatio = 0x9e3779b1

func (w *worker) settle(c *claim) {
	if c.bits != 0 && w.or(c.word, c.bits)&c.bits != 0 {
		w.flag(w.structure(c.structure), kernel.Doubtful)
	}
	*c = claim{}
}

// settleClaims writes what has been gathered. A worker calls it before it ends a walk.
func (w *worker) settleClaims() {
	if w.alone || w.fast.claims == nil {
		return
	}
	for i := range w.fast.claims {
		w.settle(&w.fast.claims[i])
	}
}
