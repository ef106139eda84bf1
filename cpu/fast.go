package cpu

import (
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// fastPath is a worker's use of the package screen. It adopts a node from the
// worker's stack, walks what lies below in batches, and leaves the same marks as
// the passes would. It hands them each node and leaf that it is unsure of.
type fastPath struct {
	batch screen.Batch
	// row is the one that the batch is about, and decoder its own.
	row     *kernel.Structure
	decoder screen.Decoder

	// bits lists those of a bitmap that are about to be set.
	bits []uint32
	// held is the thread's own part of Params.Held, or empty.
	held  []uint32
	trial trial
}

func (f *fastPath) busy() bool { return len(f.batch.Inner)+len(f.batch.Leaves) > 0 }

// forget drops every reference to the caller's memory.
func (f *fastPath) forget() { f.row, f.decoder, f.batch.Mesh = nil, nil, screen.Mesh{} }

func (f *fastPath) bytes() int {
	b := &f.batch
	return int(unsafe.Sizeof(*f)) + bytesOf(b.Inner) + bytesOf(b.Open) + bytesOf(b.Unsure) + bytesOf(b.Leaves) +
		bytesOf(f.bits) + bytesOf(f.held) + bytesOf(f.trial.ids)
}

// adopt reports whether the fast path has taken w.work.
func (w *worker) adopt() bool {
	f, s := w.fast, w.structure(w.work.Row)
	if w.work.Link.Kind != kernel.NodeLink || s.Header.Level == kernel.TopLevel || w.enabled(fault.FlatBox) {
		return false
	}
	if f.row != s {
		f.row = s
		f.decoder, _ = s.Decoder.(screen.Decoder)
	}
	if f.decoder == nil || !f.decoder.Screens(s, w.work.Link) {
		return false
	}
	item, ok := screen.ItemOf(&w.work)
	if ok && w.careful() {
		return w.dismisses(s, item)
	}
	if ok {
		f.batch.Inner = append(f.batch.Inner, item)
	}
	return ok
}

// disown moves the oldest of the fast path's nodes to the worker's stack, from which others can be given them.
func (w *worker) disown() {
	f, b := w.fast, &w.fast.batch
	n := min(len(b.Inner)/2, screen.OpenNodes)
	for i := range n {
		work := b.Inner[i].Work(f.row.Row, f.decoder.Link(f.row, b.Inner[i].ID, false))
		w.push(&work, &w.trail)
	}
	b.Inner = slices.Delete(b.Inner, 0, n)
}

// screenBatch expands some nodes, and checks the leaves once there are enough. It returns the number of nodes.
func (w *worker) screenBatch() int {
	f, b, s := w.fast, &w.fast.batch, w.fast.row
	if w.skips(w.flags(s)) {
		b.Reset()
		return 0
	}
	b.Take()
	old := len(b.Inner)
	f.decoder.Expand(s, b)
	if w.phase == kernel.Screening {
		w.claimNodes(s, b.Inner[old:])
	} else {
		kept := slices.DeleteFunc(b.Inner[old:], func(node screen.Item) bool {
			return !w.admit(s, kernel.Link{Kind: kernel.NodeLink, Key: node.ID}, kernel.None, kernel.None)
		})
		b.Inner = b.Inner[:old+len(kept)]
	}
	for i := range b.Unsure {
		w.work = b.Unsure[i].Work(s.Row, f.decoder.Link(s, b.Unsure[i].ID, false))
		w.step()
	}
	if len(b.Leaves) >= screen.EnoughLeaves || len(b.Inner) == 0 {
		w.screenLeaves(s)
	}
	return len(b.Open)
}

func (f *fastPath) room(n int) []uint32 {
	f.bits = slices.Grow(f.bits[:0], n)
	return f.bits[:n]
}

func (w *worker) claimNodes(s *kernel.Structure, nodes []screen.Item) {
	bits, first, largest := w.fast.room(len(nodes)), s.FirstKey, uint32(0)
	for i := range bits {
		bits[i] = nodes[i].ID - first
		largest = max(largest, bits[i])
	}
	if largest >= s.Keys {
		w.flag(s, kernel.Doubtful)
		return
	}
	w.claimAll(s, w.params.Reached+s.NodeBits, bits)
}

// needsNoSweep reports whether [worker.sweep] would find nothing in a word of ids, and would take long over it.
func (w *worker) needsNoSweep(word uint32) bool {
	held, again := w.load(w.params.Held+word), w.load(w.params.Again+word)
	if w.phase == kernel.Screening && (held == kernel.None || w.params.Prints != 0) {
		return false
	}
	g := w.structure(0).Geometry(w.geometryAt(word))
	s := w.structure(g.Owner)
	if w.skips(w.flags(s)) || s.HasTree && held|again != kernel.None || again != 0 && !s.Splits {
		return false
	}
	return w.fast.batch.AreSound(g, 32*word-g.FirstID, 32)
}
