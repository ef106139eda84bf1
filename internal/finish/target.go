package finish

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// targets holds what has been learnt about the targets of instances. Threads share it.
type targets struct {
	plan  *plan.Plan
	known []atomic.Pointer[target]
}

// target is the survey of a structure's tree, which takes a walk and is only made when needed.
type target struct {
	once sync.Once
	// nodes are sorted by offset, and leaves are in the order of the walk.
	nodes  []subtree
	leaves []kernel.Offset
	// bounds holds every finite primitive and box.
	bounds kernel.Box

	asked     atomic.Int32
	cloudOnce sync.Once
	cloud     *cloud
}

// subtree is an inner node, and the run of leaves below it.
type subtree struct {
	link       kernel.Link
	region     kernel.Box
	first, end int
}

func (t *targets) entry(s *kernel.Structure) *target {
	slot := &t.known[s.Index]
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, &target{bounds: kernel.Nothing()})
	}
	return slot.Load()
}

// cloud returns a structure's cloud, once enough instances have asked for it. Which of them
// get it is chance, and does not matter: what fits a cloud would pass a descent too.
func (t *targets) cloud(s *kernel.Structure) *cloud {
	found := t.entry(s)
	if found.asked.Load() < cloudFrom && found.asked.Add(1) < cloudFrom {
		return nil
	}
	found.cloudOnce.Do(func() { found.cloud = newCloud(t.plan, s.Index) })
	return found.cloud
}

func (t *targets) survey(s *kernel.Structure) *target {
	found := t.entry(s)
	found.once.Do(func() {
		var w tree.Walker
		for _, row := range tree.Rows(t.plan, s.Index) {
			found.add(&w, row)
		}
		slices.SortFunc(found.nodes, func(a, b subtree) int { return cmp.Compare(a.link.At, b.link.At) })
	})
	return found
}

func (t *target) add(w *tree.Walker, s *kernel.Structure) {
	var open []int
	closeFrom := func(depth uint32) {
		for _, i := range open[depth:] {
			t.nodes[i].end = len(t.leaves)
		}
		open = open[:depth]
	}
	w.Walk(s, func(step *tree.Step) bool {
		closeFrom(step.Depth)
		if step.Link.Kind == kernel.NodeLink && !step.Again {
			open = append(open, len(t.nodes))
			t.nodes = append(t.nodes, subtree{link: step.Link, region: step.Region, first: len(t.leaves)})
			return true
		}
		t.leaves = append(t.leaves, step.Link.At)
		if step.Region.IsFinite() {
			t.bounds.Unite(&step.Region)
			return false
		}
		w.Items(s, step, func(_ kernel.Link, item *kernel.Item) {
			for part := range tree.Parts(s, item) {
				if p := w.Primitive(s, item, part); p != nil && p.Grade <= kernel.Huge {
					box := p.Bounds()
					t.bounds.Unite(&box)
				}
			}
		})
		return false
	})
	closeFrom(0)
}

// nodeAt returns the inner node at an offset, or nil if the walk met none there.
func (t *target) nodeAt(at kernel.Offset) *subtree {
	i, ok := slices.BinarySearchFunc(t.nodes, at, func(n subtree, at kernel.Offset) int { return cmp.Compare(n.link.At, at) })
	if !ok {
		return nil
	}
	return &t.nodes[i]
}
