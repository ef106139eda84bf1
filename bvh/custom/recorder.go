package custom

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Recorder takes down a tree of any shape as you walk it. You name each node with
// an id of your own, such as its address, and findings repeat the id as their Node.
//
// The calls may come in any order. A node may have any number of children and of
// primitives. The zero Recorder is ready to use, by one goroutine at a time.
type Recorder struct {
	nodes      []recordedNode
	indexOf    map[uint64]uint32
	children   []member[uint64]
	primitives []member[recordedPrimitive]
}

// member is something that belongs to the node with an id.
type member[T any] struct {
	node  uint64
	value T
}

// These are the records of layouts/recorded.json.
type (
	recordedNode struct {
		box         bvh.Box
		id          uint64
		first, used uint32
	}
	recordedSlot      struct{ link, entries uint32 }
	recordedPrimitive struct{ geometry, index uint32 }
)

// Node records a node and its box, which is rounded outwards to float32.
// A node without a box has infinite bounds.
//
// It returns false, and changes nothing, if the id was recorded before. Do not
// walk below that node again: it is shared or on a cycle, which the check will tell.
func (r *Recorder) Node(id uint64, low, high [3]float64) (isNew bool) {
	if _, seen := r.indexOf[id]; seen {
		return false
	}
	if r.indexOf == nil {
		r.indexOf = map[uint64]uint32{}
	}
	node := recordedNode{id: id}
	for axis := range 3 {
		node.box.Min[axis], node.box.Max[axis] = kernel.RoundDown(low[axis]), kernel.RoundUp(high[axis])
	}
	r.indexOf[id] = uint32(len(r.nodes))
	r.nodes = append(r.nodes, node)
	return true
}

// Child records a link. A parent's links take its slots in the order of the calls.
func (r *Recorder) Child(parent, child uint64) {
	r.children = append(r.children, member[uint64]{parent, child})
}

// Primitive records that a node holds a primitive, or an instance, of one of the structure's geometries.
func (r *Recorder) Primitive(node uint64, geometry, index uint32) {
	r.primitives = append(r.primitives, member[recordedPrimitive]{node, recordedPrimitive{geometry, index}})
}

// Reset forgets the tree, and keeps the memory for the next.
func (r *Recorder) Reset() {
	clear(r.indexOf)
	r.nodes, r.children, r.primitives = r.nodes[:0], r.children[:0], r.primitives[:0]
}

// Structure returns the tree below a root, to which the caller adds a name and the
// geometries. It shares no memory with the recorder. It fails if an id was used
// that [Recorder.Node] was never given.
func (r *Recorder) Structure(root uint64) (bvh.Structure, error) {
	rootIndex, ok := r.indexOf[root]
	if !ok {
		return bvh.Structure{}, fmt.Errorf("the root %#x was never recorded as a node", root)
	}
	if len(r.nodes)+len(r.children)+len(r.primitives) > math.MaxInt32 {
		return bvh.Structure{}, fmt.Errorf("the tree has more than the limit of %d nodes, links and primitives", math.MaxInt32)
	}
	children, childStarts, err := group(r, r.children, "a child")
	if err != nil {
		return bvh.Structure{}, err
	}
	primitives, primitiveStarts, err := group(r, r.primitives, "a primitive")
	if err != nil {
		return bvh.Structure{}, err
	}

	tree := recording{nodes: slices.Clone(r.nodes), widest: 2}
	var slots []recordedSlot
	for i, node := range r.nodes {
		slots = slots[:0]
		for _, id := range children[childStarts[i]:childStarts[i+1]] {
			child, ok := r.indexOf[id]
			if !ok {
				return bvh.Structure{}, fmt.Errorf("%#x, a child of %#x, was never recorded as a node", id, node.id)
			}
			slots = append(slots, recordedSlot{link: child})
		}
		if count := primitiveStarts[i+1] - primitiveStarts[i]; count > 0 {
			slots = append(slots, recordedSlot{primitiveStarts[i], count})
		}
		tree.attach(i, slots)
	}
	return bvh.Structure{
		Layout:     recordedLayouts[bits.Len(uint(tree.widest-1))-1](),
		Nodes:      bvh.BufferOf(tree.nodes),
		Primitives: bvh.ArrayOf(primitives, bvh.Described),
		Buffers:    map[string]bvh.Buffer{"slots": bvh.BufferOf(tree.slots)},
		Params:     map[string]int64{"root": int64(rootIndex)},
	}, nil
}

// group sorts members by node, keeping their order. Node i has those from starts[i] to starts[i+1].
func group[T any](r *Recorder, members []member[T], what string) (values []T, starts []uint32, err error) {
	owners, starts := make([]uint32, len(members)), make([]uint32, len(r.nodes)+2)
	for i, m := range members {
		owner, ok := r.indexOf[m.node]
		if !ok {
			return nil, nil, fmt.Errorf("%#x has %s, but was never recorded as a node", m.node, what)
		}
		owners[i] = owner
		starts[owner+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	values = make([]T, len(members))
	for i, m := range members {
		values[starts[owners[i]+1]] = m.value
		starts[owners[i]+1]++
	}
	return values, starts, nil
}

type recording struct {
	nodes  []recordedNode
	slots  []recordedSlot
	widest int
}

// attach gives a node its slots. Too many go to nodes in between, which have its id and no box.
func (t *recording) attach(node int, slots []recordedSlot) {
	for len(slots) > kernel.MaxWidth {
		var parts []recordedSlot
		for part := range slices.Chunk(slots, kernel.MaxWidth) {
			far := float32(math.Inf(1))
			parts = append(parts, recordedSlot{link: uint32(len(t.nodes))})
			t.nodes = append(t.nodes, recordedNode{id: t.nodes[node].id, box: bvh.Box{Min: [3]float32{-far, -far, -far}, Max: [3]float32{far, far, far}}})
			t.attach(len(t.nodes)-1, part)
		}
		slots = parts
	}
	t.nodes[node].first, t.nodes[node].used = uint32(len(t.slots)), uint32(len(slots))
	t.slots = append(t.slots, slots...)
	t.widest = max(t.widest, len(slots))
}

// recordedLayouts has one for each width, as a walk pays for empty slots too.
var recordedLayouts = [...]func() *Layout{recordedLayout(2), recordedLayout(4), recordedLayout(8), recordedLayout(16)}

func recordedLayout(width uint32) func() *Layout {
	return sync.OnceValue(func() *Layout {
		d := builtIn("recorded").Description()
		d.Node.Children.Width = width
		layout, err := Compile(d)
		if err != nil {
			panic(err)
		}
		kernel.Unwrap(layout).Hint = ""
		return layout
	})
}
