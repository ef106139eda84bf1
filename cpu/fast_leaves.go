package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// screenLeaves checks the batch's leaves, and hands those that it doubts to the passes.
func (w *worker) screenLeaves(s *kernel.Structure) {
	f, b := w.fast, &w.fast.batch
	for first := 0; first < len(b.Leaves); {
		// Linking only needs to know that a leaf is short, and ends where it says.
		if first = f.decoder.Refer(s, b, first); w.phase == kernel.Screening {
			b.CheckTriangles(s.Nodes)
			w.holdClean(s)
		}
	}
	w.learnFromBatch(s)
	if w.phase == kernel.Linking || s.ClaimsLists {
		w.claimLeaves(s)
	}
	for i := 0; b.Doubts && i < len(b.Leaves); i++ {
		if !b.Doubted[i] {
			continue
		}
		w.work = b.Leaves[i].Work(s.Row, f.decoder.Link(s, b.Leaves[i].ID, true))
		// Each leaf here is a record of its own, and only reporting has a use for its parent's place.
		if w.admit(s, w.work.Link, kernel.None, kernel.None) {
			w.step()
		}
	}
	b.DropLeaves()
}

// claimLeaves claims those that are not doubted. While linking, it doubts one that another link has claimed.
func (w *worker) claimLeaves(s *kernel.Structure) {
	b, bitmap, keys := &w.fast.batch, w.params.Reached+s.ListBits, s.ListKeys
	kind, scale, add := w.fast.decoder.Leaves()
	if kind == kernel.RangeLink {
		add, keys = add-s.FirstKey, s.Keys
	}
	bits := w.fast.room(len(b.Leaves))[:0]
	for i := range b.Leaves {
		switch bit := scale*b.Leaves[i].ID + add; {
		case b.Doubted[i]:
		case bit >= keys && w.phase == kernel.Screening:
			w.flag(s, kernel.Doubtful) // its triangles have been counted
		case w.phase == kernel.Screening:
			bits = append(bits, bit)
		case bit >= keys || w.mark(bitmap, bit):
			b.Doubt(i)
		}
	}
	w.claimAll(s, bitmap, bits)
}

func (w *worker) learnFromBatch(s *kernel.Structure) {
	if b := &w.fast.batch; b.Depth != 0 {
		w.next.Depth, w.next.Need, b.Depth, b.Need = uint32(b.Depth), uint32(b.Need), 0, 0
		w.learn(s)
	}
}

// holdClean does what [worker.hold] or [worker.cover] would for the triangles of the leaves that are not doubted.
func (w *worker) holdClean(s *kernel.Structure) {
	b, refs := &w.fast.batch, &w.fast.batch.Refs
	if s.Splits {
		w.coverClean(s)
		return
	}
	clean := refs.Primitive[:refs.Count]
	if b.Doubts {
		clean = clean[:0]
		for i, primitive := range refs.Primitive[:refs.Count] {
			if !b.Doubted[refs.Leaf[i]] {
				clean = append(clean, primitive)
			}
		}
	}
	w.holdAll(s, b.Mesh.FirstID, clean)
}

func (w *worker) coverClean(s *kernel.Structure) {
	f, b, refs := w.fast, &w.fast.batch, &w.fast.batch.Refs
	var place uint32 // of a triangle in its leaf
	for i, leaf := range refs.Leaf[:refs.Count] {
		if place++; i == 0 || leaf != refs.Leaf[i-1] {
			place = 0
		}
		if b.Doubted[leaf] {
			continue
		}
		id, bitmap := b.Mesh.FirstID+refs.Primitive[i], w.params.Held
		if refs.Piece[i] {
			bitmap = w.params.Again
		}
		if !w.has(bitmap, id) {
			w.mark(bitmap, id)
		}
		if !refs.Piece[i] || !w.enabled(fault.SplitGap) {
			continue
		}
		item := &b.Leaves[leaf]
		w.postpone(kernel.Deferred{Kind: kernel.Piece})
		d := &w.deferred[len(w.deferred)-1]
		d.Row, d.ID, d.Part, d.Link = s.Row, id, place, f.decoder.Link(s, item.ID, true)
		if d.Link.Kind == kernel.RangeLink {
			d.Link.Tag, d.Link.Count, d.Part = d.Link.Tag+place*s.Header.Step, 1, 0
		}
		item.Region(&d.Region)
	}
}
