// Package tree decodes the trees of a plan on the host, for work that is too rare
// or too irregular for a kernel. It judges nothing, and is safe on broken trees.
package tree

import (
	"errors"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// Open returns the prepared plan of a scene that is in host memory.
func Open(scene *bvh.Scene) (*plan.Plan, error) {
	p, err := plan.New(scene)
	if err != nil {
		return nil, err
	}
	if p.Resident {
		return nil, errors.New("the scene has buffers in device memory: read them back first")
	}
	p.Prepare(new(kernel.Node), new(kernel.Slot))
	return p, nil
}

// NewTracer returns a *trace.Tracer for a prepared plan. The package trace sets it,
// so that its own API need not mention plans.
var NewTracer func(*plan.Plan) any

// Reader holds what decoders write to. Each result is valid until the next call
// of the same method, so a recursive caller copies it. One goroutine may use it at a time.
type Reader struct {
	// Node is the node that Slots decoded last.
	Node  kernel.Node
	slots [kernel.MaxWidth]kernel.Slot
	item  kernel.Item

	primitive   kernel.Primitive
	leaf, input kernel.Instance
}

// Slots decodes a NodeLink into all its slots, used or not. A link that a walk
// would not follow, for it leaves the tree's keys or entries, becomes NoLink.
func (r *Reader) Slots(s *kernel.Structure, link kernel.Link) []kernel.Slot {
	s.DecodeNode(link, &r.Node)
	if r.Node.Used == 0 {
		return nil
	}
	slots := r.slots[:s.Width]
	for i := range slots {
		s.DecodeSlot(link, &r.Node, uint32(i), &slots[i])
		if !s.Admits(slots[i].Link) {
			slots[i].Link.Kind = kernel.NoLink
		}
	}
	return slots
}

// Root returns a row's root slot, treated as [Reader.Slots] would.
func Root(s *kernel.Structure) kernel.Slot {
	root := s.Header.Root
	if !s.Admits(root.Link) {
		root.Link.Kind = kernel.NoLink
	}
	return root
}

// Item decodes the first item of a ListLink or a RangeLink, and returns the link
// to the rest, which is NoLink after the last.
func (r *Reader) Item(s *kernel.Structure, link kernel.Link) (item *kernel.Item, rest kernel.Link) {
	s.DecodeItem(link, &r.item)
	if rest = s.Rest(link, &r.item); !s.Admits(rest) {
		rest.Kind = kernel.NoLink
	}
	return &r.item, rest
}

// Rows returns the rows of a structure: its first, then those of further roots.
func Rows(p *plan.Plan, structure uint32) []*kernel.Structure {
	rows := []*kernel.Structure{&p.Structures[structure]}
	if !rows[0].ManyRoots {
		return rows
	}
	low, high := len(p.Names), len(p.Structures)
	for low < high {
		if middle := (low + high) / 2; p.Structures[middle].Index < structure {
			low = middle + 1
		} else {
			high = middle
		}
	}
	for ; low < len(p.Structures) && p.Structures[low].Index == structure; low++ {
		rows = append(rows, &p.Structures[low])
	}
	return rows
}

// Top returns the structure that rays most likely start in, or -1 in an empty scene.
// Of those that no instance links to, it prefers one that has instances, and then the last.
func Top(p *plan.Plan) int {
	linked, links := make([]bool, len(p.Names)), make([]bool, len(p.Names))
	var walker Walker
	for i := range p.Names {
		walker.Instances(p, uint32(i), func(_ *kernel.Instance, to kernel.Destination) {
			links[i] = true
			if to.Row != kernel.None && int(to.Row) != i {
				linked[to.Row] = true
			}
		})
	}
	top, best := -1, uint32(0)
	for i := range p.Names {
		if score := 2*kernel.Bit(!linked[i]) + kernel.Bit(links[i]); score >= best {
			top, best = i, score
		}
	}
	return top
}
