package cpu

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// trial is the fast path in the phases that carry a trail, which it does not. So it
// tries a small subtree without leaving a mark, and takes it only if all of it is clean.
// A tree with a few faults is then walked by the passes only along the ways to them.
type trial struct {
	// ids are those of the subtree's triangles.
	ids []uint32
	// misses counts the subtrees that have had a fault or been passed over since the last clean one.
	misses int
	// repeats tells, while reporting, that some primitive of the scene may be in several leaves.
	repeats bool
}

const (
	// mostTrialNodes bounds a subtree, and so the work that one fault wastes.
	mostTrialNodes = 2048
	// After so many misses the tree is likely to be wrecked, and only one node in so many is tried.
	patience = 16
)

// dismisses reports whether all below a node has been dealt with.
func (w *worker) dismisses(s *kernel.Structure, node screen.Item) bool {
	t := &w.fast.trial
	if flags := w.flags(s); w.skips(flags) || flags&kernel.Tangled != 0 {
		return false
	}
	// Only a tangled structure has another use for this bitmap.
	cleared, bit := w.params.Visited+s.NodeBits, node.ID-s.FirstKey
	if w.phase == kernel.Reporting {
		return w.has(cleared, bit) && (s.Splits || !t.repeats || w.try(s, node) && !slices.ContainsFunc(t.ids, w.isRepeated))
	}
	if t.misses++; t.misses > patience && t.misses%patience != 0 || !w.try(s, node) {
		return false
	}
	t.misses = 0
	w.mark(cleared, bit)
	for _, id := range t.ids {
		if w.mark(w.params.Held, id) && !s.Splits {
			w.mark(w.params.Again, id)
		}
	}
	return true
}

func (w *worker) isRepeated(id uint32) bool { return w.has(w.params.Again, id) }

// try reports whether a subtree is small and clean, and if so lists its triangles and learns its depth.
func (w *worker) try(s *kernel.Structure, node screen.Item) bool {
	f, b, t := w.fast, &w.fast.batch, &w.fast.trial
	defer b.Reset()
	b.Inner, t.ids = append(b.Inner, node), t.ids[:0]
	for nodes := 0; len(b.Inner) > 0; nodes += len(b.Open) {
		b.Take()
		f.decoder.Expand(s, b)
		if len(b.Unsure) > 0 || slices.ContainsFunc(b.Open, func(open screen.Item) bool { return open.ID-s.FirstKey >= s.Keys }) {
			return false
		}
		if nodes > mostTrialNodes {
			t.misses-- // size says nothing of the tree's health
			return false
		}
		if len(b.Leaves) < screen.EnoughLeaves && len(b.Inner) > 0 {
			continue
		}
		for first := 0; first < len(b.Leaves); {
			first = f.decoder.Refer(s, b, first)
			b.Refs.Splits = false // a piece is work for the host, which the passes defer
			if b.CheckTriangles(s.Nodes); b.Doubts {
				return false
			}
			for _, primitive := range b.Refs.Primitive[:b.Refs.Count] {
				t.ids = append(t.ids, b.Mesh.FirstID+primitive)
			}
		}
		b.DropLeaves()
	}
	w.learnFromBatch(s)
	return true
}
