package screen

import (
	"math"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// BinaryReach is how many bytes of each node a [Binary] reads, whatever its size.
const BinaryReach = 32

// Formula takes some bits of one word of a node and caps them. To those it adds the
// node's index and the root's, each under a mask, and a constant. As a condition,
// it holds if the result is at most Last.
type Formula struct {
	Word, Shift, Mask, Cap uint32
	Node, Root, Add        uint32
	Last                   uint32
}

// Word returns the formula for a whole word of a node, plus a constant.
func Word(word, add uint32) Formula {
	return Formula{Word: word, Mask: math.MaxUint32, Cap: math.MaxUint32, Add: add}
}

func (f *Formula) of(words *[8]uint32, node, root uint32) uint32 {
	return min(words[f.Word&7]>>(f.Shift&31)&f.Mask, f.Cap) + node&f.Node + root&f.Root + f.Add
}

// The formulas of a [Binary]. An inner node must meet the Rules conditions from FirstRule on. The zero Formula always holds.
const (
	FirstChild = iota
	SecondChild
	LeafFirst
	LeafCount
	IsLeaf
	FirstRule
	Rules = 8 - FirstRule
)

// Binary is the fast path for an array of nodes, each with its own float32
// box, and either two children or a range of [kernel.Structure.IndexedEntry] in geometry 0.
// Nodes and leaves are known by their index.
type Binary struct {
	formulas [8]Formula
	// Columns holds each field of all the formulas as one vector.
	Columns [8][8]uint32
	// Box has the word of each coordinate, where an [Item] has it.
	Box    [8]uint32
	Stride uint64
}

// NewBinary takes the words of the box's corners.
func NewBinary(stride uint32, formulas [8]Formula, low, high [3]uint32) *Binary {
	t := &Binary{formulas: formulas, Stride: uint64(stride), Box: [8]uint32{low[0], low[1], low[2], low[0], high[0], high[1], high[2], high[0]}}
	for i, f := range formulas {
		for column, value := range [8]uint32{f.Word, f.Shift, f.Mask, f.Cap, f.Node, f.Root, f.Add, f.Last} {
			t.Columns[column][i] = value
		}
	}
	return t
}

// Window tells where one tree lies in the array: it may link to Count nodes from First on.
type Window struct {
	First, Count, Root uint32
}

// Window returns that of the nodes from first up to end whose reach lies in the buffer.
func (t *Binary) Window(s *kernel.Structure, first, end, root uint32) Window {
	size := uint64(s.Nodes.Size)
	if size < BinaryReach {
		return Window{}
	}
	end = uint32(min(uint64(end), (size-BinaryReach)/t.Stride+1))
	return Window{first, end - min(first, end), root}
}

// Holds reports whether a node is in the window.
func (w Window) Holds(node uint32) bool { return node-w.First < w.Count }

func (t *Binary) wordsOf(nodes []byte, node uint32) *[8]uint32 {
	return (*[8]uint32)(unsafe.Pointer((*[BinaryReach]byte)(nodes[t.Stride*uint64(node):])))
}

// Expand serves [Decoder.Expand], for nodes in the window.
func (t *Binary) Expand(s *kernel.Structure, b *Batch, w Window) {
	nodes := s.Nodes.Bytes()
	if b.Accelerated() {
		expandBinaryAVX2(b, unsafe.SliceData(nodes), t, w.First, w.Count, w.Root)
		return
	}
	for i := range b.Open {
		inner, leaves := len(b.Inner), len(b.Leaves)
		if parent := &b.Open[i]; parent.Depth|parent.Need >= Deepest || !t.descend(nodes, b, w, parent, FirstChild) || !t.descend(nodes, b, w, parent, SecondChild) {
			b.Inner, b.Leaves, b.Unsure = b.Inner[:inner], b.Leaves[:leaves], append(b.Unsure, *parent)
		}
	}
}

func (t *Binary) descend(nodes []byte, b *Batch, w Window, parent *Item, which int) bool {
	child := t.formulas[which].of(t.wordsOf(nodes, parent.ID), parent.ID, w.Root)
	if !w.Holds(child) {
		return false
	}
	words := t.wordsOf(nodes, child)
	holds := func(i int) bool { return t.formulas[i].of(words, child, w.Root) <= t.formulas[i].Last }
	var box kernel.Box
	for axis := range 3 {
		low, high := words[t.Box[axis]&7], words[t.Box[4+axis]&7]
		if kernel.IsNaN(low) || kernel.IsNaN(high) {
			return false
		}
		box.Min[axis], box.Max[axis] = kernel.KeyOf(low), kernel.KeyOf(high)
	}
	if holds(IsLeaf) {
		b.Leaves = append(b.Leaves, parent.Below(child, &box, 2))
		return true
	}
	b.Inner = append(b.Inner, parent.Below(child, &box, 2))
	return holds(FirstRule) && holds(FirstRule+1) && holds(FirstRule+2)
}

// Refer serves [Decoder.Refer].
func (t *Binary) Refer(s *kernel.Structure, b *Batch, w Window, leaf int) int {
	b.Start(s, 0, 0)
	nodes, refs, n := s.Nodes.Bytes(), &b.Refs, uint32(0)
	entries := uint64(min(s.Header.Entries, s.IndexedEntries()))
	var packed []uint32
	if s.Entries.Format == bvh.Uint32 && s.Entries.Stride == 4 {
		packed = unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(s.Entries.Span.Bytes()))), entries)
	}
	for ; leaf < len(b.Leaves) && n <= MostRefs-kernel.ShortRange; leaf++ {
		node := b.Leaves[leaf].ID
		words := t.wordsOf(nodes, node)
		first, count := t.formulas[LeafFirst].of(words, node, w.Root), t.formulas[LeafCount].of(words, node, w.Root)
		if count-1 >= kernel.ShortRange || uint64(first)+uint64(count) > entries {
			b.Doubt(leaf)
			continue
		}
		// The next leaf overwrites what is too much.
		place := uint64(leaf) * 0x0101010101010101
		*(*[2]uint64)(unsafe.Pointer((*[kernel.ShortRange]uint8)(refs.Leaf[n:]))) = [2]uint64{place, place}
		if list(s, refs.Primitive[n:n+count], packed, first) < b.Mesh.Primitives {
			n += count
		} else {
			b.Doubt(leaf)
		}
	}
	refs.Count = int(n)
	return leaf
}

// list fills in the primitives of a range, and returns the largest.
func list(s *kernel.Structure, primitives, packed []uint32, first uint32) (largest uint32) {
	switch {
	case packed != nil:
		for i, primitive := range packed[first:][:len(primitives)] {
			primitives[i], largest = primitive, max(largest, primitive)
		}
	case s.Entries.Format == 0:
		for i := range primitives {
			largest = first + uint32(i)
			primitives[i] = largest
		}
	default:
		for i := range primitives {
			primitives[i] = s.Entries.Index(first + uint32(i))
			largest = max(largest, primitives[i])
		}
	}
	return largest
}
