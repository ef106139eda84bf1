// Package screen is the CPU's fast path. It takes nodes and triangles in batches,
// so that memory can be fetched ahead, and it has two answers only: clean, or look
// closer. Whatever it is unsure of goes to the passes in the package cpu.
//
// Each hot loop exists in portable Go, which is the reference, and in AVX2, which
// the program in the folder generate writes. Both give the same output.
package screen

//go:generate go run ./generate -out screen_amd64.s

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Decoder is a [kernel.Decoder] that has a fast path. It knows a node by its key, and
// a leaf by any number that it likes.
type Decoder interface {
	// Screens reports whether [Decoder.Expand] may be given the node that a link leads to.
	Screens(s *kernel.Structure, link kernel.Link) bool
	// Expand appends each of b.Open to b.Unsure, or else its children to b.Inner and
	// b.Leaves. It vouches only for nodes without a fault, whose mask has every bit.
	Expand(s *kernel.Structure, b *Batch)
	// Refer calls [Batch.Start] for the geometry of one of b.Leaves. From that leaf on,
	// it fills in b.Refs, or calls [Batch.Doubt]. It returns the first leaf that it has
	// left for another call. It vouches only for whole leaves, of triangles and without
	// a fault, whose fields agree with the geometry's.
	Refer(s *kernel.Structure, b *Batch, first int) (end int)
	// Link returns what the decoder's Slot would for the Item.ID of a node or a leaf.
	Link(s *kernel.Structure, id uint32, leaf bool) kernel.Link
	// Leaves returns the kind of those links to leaves, and that each one's key is scale*ID + add.
	Leaves() (kind kernel.LinkKind, scale, add uint32)
}

// Item is a [kernel.Work] in one vector. With the maxima negated, the intersection
// of two regions is the greater of each key.
type Item struct {
	Min         [3]kernel.Key
	ID          uint32
	NegatedMax  [3]kernel.Key
	Depth, Need uint16
}

// Deepest bounds the Depth and Need of a node that is expanded, far below where they would wrap.
const Deepest = 1 << 14

// ItemOf returns the item of some work, if it has one. Its region must hold only
// sound coordinates, so that a triangle inside it needs no other test.
func ItemOf(w *kernel.Work) (item Item, ok bool) {
	r := &w.Region
	item = Item{r.Min, w.Link.Key, [3]kernel.Key{-r.Max[0], -r.Max[1], -r.Max[2]}, uint16(w.Depth), uint16(w.Need)}
	return item, w.Mask == 0xff && w.Depth|w.Need < Deepest && !r.HasNaN() &&
		min(r.Min[0], r.Min[1], r.Min[2], -r.Max[0], -r.Max[1], -r.Max[2]) > -kernel.HugeBits
}

// Work is the inverse of [ItemOf].
func (item *Item) Work(row uint32, link kernel.Link) kernel.Work {
	work := kernel.Work{Link: link, Row: row, Mask: 0xff, Depth: uint32(item.Depth), Need: uint32(item.Need)}
	item.Region(&work.Region)
	return work
}

// Region fills in the intersection of the boxes above the item.
func (item *Item) Region(out *kernel.Box) {
	out.Min = item.Min
	out.Max[0], out.Max[1], out.Max[2] = -item.NegatedMax[0], -item.NegatedMax[1], -item.NegatedMax[2]
}

// Below returns the item of a child of a node that has so many.
func (item *Item) Below(id uint32, box *kernel.Box, children uint32) Item {
	child := Item{ID: id, Depth: item.Depth + 1, Need: item.Need + uint16(children-1)}
	for axis := range 3 {
		child.Min[axis] = max(item.Min[axis], box.Min[axis])
		child.NegatedMax[axis] = max(item.NegatedMax[axis], -box.Max[axis])
	}
	return child
}

// The sizes of a batch. They keep it in the first cache, with enough loads under way to fill the memory bus.
const (
	// OpenNodes are expanded at once, and each has at most Widest children.
	OpenNodes = 32
	Widest    = 6
	// EnoughLeaves are worth checking. With one more expansion, a byte still numbers them.
	EnoughLeaves = 64
	mostLeaves   = EnoughLeaves + OpenNodes*Widest
	// MostRefs is enough for two triangles in each leaf.
	MostRefs = 2 * mostLeaves
)

// Batch is one thread's work within one structure.
type Batch struct {
	// Inner is the stack of nodes, from which Open are taken.
	Inner, Open, Unsure, Leaves []Item

	// Mesh is the geometry that Refs are triangles of.
	Mesh Mesh
	Refs Refs
	// Doubted tells which of Leaves need a closer look, and Doubts whether any does.
	Doubted [mostLeaves]bool
	Doubts  bool
	// Depth and Need are the greatest among the leaves of the triangles that have been checked.
	Depth, Need uint16

	// Portable turns the assembly off.
	Portable bool
}

// Reset empties the batch.
func (b *Batch) Reset() {
	b.Inner, b.Depth, b.Need = b.Inner[:0], 0, 0
	b.DropLeaves()
}

// DropLeaves forgets the leaves.
func (b *Batch) DropLeaves() {
	b.Leaves = b.Leaves[:0]
	if b.Doubts {
		b.Doubted, b.Doubts = [mostLeaves]bool{}, false
	}
}

// Take moves the nodes at the top of the stack to Open, and makes room for all that they can lead to.
// Assembly may write one item past those that it counts.
func (b *Batch) Take() {
	rest := max(0, len(b.Inner)-OpenNodes)
	b.Open = append(b.Open[:0], b.Inner[rest:]...)
	b.Unsure = slices.Grow(b.Unsure[:0], len(b.Open))
	b.Inner = slices.Grow(b.Inner[:rest], len(b.Open)*Widest+1)
	b.Leaves = slices.Grow(b.Leaves, len(b.Open)*Widest+1)
}

// Start empties Refs, and makes them triangles of the geometry that has an index, if there is one.
// A record size that is not 0 tells that leaves hold copies, each in the record that its ID counts.
func (b *Batch) Start(s *kernel.Structure, geometry, recordSize uint32) {
	b.Refs.Count, b.Refs.RecordSize, b.Refs.Splits = 0, uint64(recordSize), s.Splits
	b.Mesh = Mesh{Mask: kernel.None, Opaque: kernel.None}
	if s.HasInputs && !s.Anonymous && s.InputLevel == kernel.BottomLevel && geometry < s.GeometryIndices {
		b.Mesh.set(s.GeometryOf(geometry))
	}
}

// Doubt asks for a closer look at a leaf.
func (b *Batch) Doubt(leaf int) { b.Doubted[leaf], b.Doubts = true, true }

// Accelerated reports whether to run assembly.
func (b *Batch) Accelerated() bool { return hasAVX2 && !b.Portable }
