//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// worker is one thread on the CPU, and one invocation on a GPU.
type worker struct {
	machine `glsl:"-"`

	params kernel.Params
	phase  kernel.Phase
	// Copies of the plan's features. A GPU makes them constants, and so leaves code out.
	withInstances, withSplits, withConversions bool

	// work is the link that is open, and next the one below it that is being followed.
	work, next       kernel.Work
	trail, nextTrail kernel.Trail
	// tallies is the first tally of the open node.
	tallies uint32
	tangled bool

	node        kernel.Node
	slot        kernel.Slot
	item        kernel.Item
	primitive   kernel.Primitive
	leaf, input kernel.Instance
	audited     kernel.Audit

	// learnt is what has yet to be merged into the summary of one structure.
	learnt      kernel.Summary
	learntAbout uint32
}

func (w *worker) enabled(code fault.Code) bool { return w.params.Enabled[code/32]>>(code%32)&1 != 0 }

// emit reports a fault, or while screening makes its structure doubtful.
func (w *worker) emit(s *kernel.Structure, f kernel.Fault) {
	if !w.enabled(f.Code) {
		return
	}
	switch w.phase {
	case kernel.Screening:
		w.flag(s, kernel.Doubtful)
	case kernel.Reporting:
		f.Placed = f.Placed && !s.Treeless
		w.record(f.Record(s.Index, w.params.When))
	}
}

// sever is emit for a fault that hides whatever lies below it.
func (w *worker) sever(s *kernel.Structure, f kernel.Fault) {
	if w.phase != kernel.Screening && w.enabled(f.Code) {
		w.flag(s, kernel.Severed)
	}
	w.emit(s, f)
}

func (w *worker) summary(structure, word uint32) uint32 {
	return w.params.Summaries + structure*kernel.SummaryWords + word
}

func (w *worker) flags(s *kernel.Structure) uint32 {
	return w.load(w.summary(s.Index, kernel.FlagsWord))
}

// skips reports whether the phase has nothing to do in a structure that has the given flags.
func (w *worker) skips(flags uint32) bool {
	switch w.phase {
	case kernel.Screening:
		return flags&kernel.Doubtful != 0
	case kernel.Tallying:
		return flags&(kernel.Doubtful|kernel.Tangled) != kernel.Doubtful
	}
	return flags&kernel.Doubtful == 0
}

// learn notes that a leaf has been reached.
func (w *worker) learn(s *kernel.Structure) {
	if w.learntAbout != s.Index {
		w.flush()
		w.learntAbout = s.Index
	}
	w.learnt.Depth = max(w.learnt.Depth, w.next.Depth+1)
	w.learnt.Need = max(w.learnt.Need, w.next.Need)
}

// flush merges what has been learnt. A worker calls it before it ends.
func (w *worker) flush() {
	if w.learnt.Depth == 0 {
		return
	}
	at := w.summary(w.learntAbout, 0)
	if w.load(at+kernel.FlagsWord)&w.learnt.Flags != w.learnt.Flags {
		w.or(at+kernel.FlagsWord, w.learnt.Flags)
	}
	if w.load(at+kernel.DepthWord) < w.learnt.Depth {
		w.raise(at+kernel.DepthWord, w.learnt.Depth)
	}
	if w.load(at+kernel.NeedWord) < w.learnt.Need {
		w.raise(at+kernel.NeedWord, w.learnt.Need)
	}
	w.learnt = kernel.Summary{}
}

// restart forgets the part of a doubtful structure that screening happened to see.
// With force, every structure is doubtful.
func (w *worker) restart(structure uint32, force bool) {
	at := w.summary(structure, 0)
	if force || w.load(at+kernel.FlagsWord)&kernel.Doubtful != 0 {
		w.store(at+kernel.FlagsWord, kernel.Doubtful)
		w.store(at+kernel.DepthWord, 0)
		w.store(at+kernel.NeedWord, 0)
		w.store(at+kernel.LongEntriesWord, 0)
	}
}

// has reads a bit of the bitmap that starts at a word of scratch memory.
func (w *worker) has(bitmap, bit uint32) bool { return w.load(bitmap+bit/32)>>(bit%32)&1 != 0 }

// mark sets a bit, and reports whether it was set already.
func (w *worker) mark(bitmap, bit uint32) bool {
	return w.or(bitmap+bit/32, uint32(1)<<(bit%32))>>(bit%32)&1 != 0
}
