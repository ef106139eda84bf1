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
	bits   []uint32
	claims *claims
}

func (f *fastPath) busy() bool { return len(f.batch.Inner)+len(f.batch.Leaves) > 0 }

// forget drops every reference to the caller's memory.
func (f *fastPath) forget() { f.row, f.decoder, f.batch.Mesh = nil, nil, screen.Mesh{} }

func (f *fastPath) bytes() int {
	b := &f.batch
	size := bytesOf(b.Inner) + bytesOf(b.Open) + bytesOf(b.Unsure) + bytesOf(b.Leaves) + bytesOf(b.Refs) + bytesOf(f.bits)
	if f.claims != nil {
		size += int(unsafe.Sizeof(*f.claims))
	}
	return size
}

// adopt reports whether the fast path has taken w.work.
func (w *worker) adopt() bool {
	f, s := w.fast, w.structure(w.work.Row)
	if w.work.Link.Kind != kernel.NodeLink || w.phase != kernel.Screening || s.Header.Level == kernel.TopLevel || w.enabled(fault.FlatBox) {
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
	w.claimNodes(s, b.Inner[old:])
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

func (w *worker) screenLeaves(s *kernel.Structure) {
	f, b := w.fast, &w.fast.batch
	for first := 0; first < len(b.Leaves); {
		first = f.decoder.Refer(s, b, first)
		if len(b.Refs) > 0 {
			b.CheckTriangles(s.Nodes)
			w.holdClean(s)
		}
	}
	if b.Depth != 0 {
		w.next.Depth, w.next.Need, b.Depth, b.Need = uint32(b.Depth), uint32(b.Need), 0, 0
		w.learn(s)
	}
	if b.Doubts || s.ClaimsLists {
		for i := range b.Leaves {
			if !b.Doubted[i] && !s.ClaimsLists {
				continue
			}
			w.work = b.Leaves[i].Work(s.Row, f.decoder.Link(s, b.Leaves[i].ID, true))
			// Each leaf here is a record of its own, and screening has no use for its parent's place.
			if w.admit(s, w.work.Link, kernel.None, kernel.None) && b.Doubted[i] {
				w.step()
			}
		}
	}
	b.DropLeaves()
}

// cleanPrimitives lists those of the batch's refs whose leaves are not doubted.
func (f *fastPath) cleanPrimitives() []uint32 {
	refs := f.batch.Refs
	bits, n := f.room(len(refs)), 0
	for i := range refs {
		bits[n] = refs[i].Primitive
		n += int(kernel.Bit(!f.batch.Doubted[refs[i].Leaf()]))
	}
	return bits[:n]
}

func (w *worker) holdClean(s *kernel.Structure) {
	held, primitives := w.params.Held+w.fast.batch.Mesh.FirstID/32, w.fast.cleanPrimitives()
	if !s.Splits {
		w.claimAll(s, held, primitives)
		return
	}
	for _, primitive := range primitives {
		w.mark(held, primitive)
	}
}
