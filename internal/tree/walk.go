package tree

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// Step is one link on a path from a root, and the slot that holds it.
type Step struct {
	// Parent is the node or list record that holds the link. For a root it is a HeaderLink.
	Parent kernel.Link
	// Slot is the link's place in a node, or None.
	Slot uint32
	Link kernel.Link
	// Box is the slot's, and Region its intersection with all above.
	Box, Region kernel.Box
	OwnBox      bool
	// Depth counts the nodes above, and Need the siblings that wait on a ray's stack.
	Depth, Need uint32
	// Again tells that the walk has been at Link before, and will not go below it.
	Again bool
}

// BoxPlace returns the record, and the slot of it or None, that stores the step's box.
func (s *Step) BoxPlace() (at kernel.Offset, slot uint32) {
	if s.OwnBox {
		return s.Link.At, kernel.None
	}
	return s.Parent.At, s.Slot
}

// Walker visits each record of a tree once, depth first and in slot order, without recursion.
// The zero Walker is ready, and keeps its memory from one walk to the next.
type Walker struct {
	Reader
	// Path leads from the root to the step that is being visited, which is its last.
	Path []Step
	// Stop, once set by a visitor, ends the walk.
	Stop bool

	waiting []Step
	seen    []uint32
	marked  []uint32 // the words of seen that are not 0
	entries uint64
}

// Walk calls visit for each link from the row's root on, and goes below the nodes for which it returns true.
// For a leaf, visit may call [Walker.Items].
func (w *Walker) Walk(s *kernel.Structure, visit func(step *Step) bool) {
	root := Root(s)
	w.WalkFrom(s, Step{
		Parent: kernel.Link{Kind: kernel.HeaderLink}, Slot: kernel.None, Link: root.Link,
		Box: root.Box, Region: root.Box, OwnBox: root.OwnBox,
	}, visit)
}

// WalkFrom is [Walker.Walk] for a subtree.
func (w *Walker) WalkFrom(s *kernel.Structure, first Step, visit func(step *Step) bool) {
	w.forget(s)
	if first.Link.Kind == kernel.NoLink {
		return
	}
	w.waiting = append(w.waiting[:0], first)
	for len(w.waiting) > 0 && !w.Stop {
		last := len(w.waiting) - 1
		w.Path = append(w.Path[:w.waiting[last].Depth-first.Depth], w.waiting[last])
		w.waiting = w.waiting[:last]
		step := &w.Path[len(w.Path)-1]
		step.Again = w.claim(s, step.Link)
		if visit(step) && !step.Again && step.Link.Kind == kernel.NodeLink {
			w.open(s, step)
		}
	}
}

func (w *Walker) open(s *kernel.Structure, step *Step) {
	slots := w.Slots(s, step.Link)
	for i := len(slots) - 1; i >= 0; i-- {
		slot := &slots[i]
		if slot.Link.Kind == kernel.NoLink {
			continue
		}
		w.waiting = append(w.waiting, Step{
			Parent: step.Link, Slot: uint32(i), Link: slot.Link, Box: slot.Box, Region: step.Region, OwnBox: slot.OwnBox,
			Depth: step.Depth + 1, Need: step.Need + w.Node.Used - 1,
		})
		w.waiting[len(w.waiting)-1].Region.Intersect(&slot.Box)
	}
}

// Items calls visit for each item of a step, if it is a leaf. It stops at a list
// record that the walk has seen, and skips ranges once they overlap many times over.
func (w *Walker) Items(s *kernel.Structure, step *Step, visit func(link kernel.Link, item *kernel.Item)) {
	link := step.Link
	if step.Again || link.Kind == kernel.NodeLink {
		return
	}
	if link.Kind == kernel.RangeLink && link.Count > kernel.ShortRange {
		if w.entries += uint64(link.Count); w.entries > uint64(s.EntryBudget()) {
			return
		}
	}
	for !w.Stop {
		item, rest := w.Item(s, link)
		blank := s.IsBlank(link, item)
		visit(link, item)
		if link = rest; blank || link.Kind == kernel.NoLink || w.claim(s, link) {
			return
		}
	}
}

// forget takes time in proportion to the last walk, not to the tree.
func (w *Walker) forget(s *kernel.Structure) {
	for _, word := range w.marked {
		w.seen[word] = 0
	}
	w.marked, w.entries, w.Stop = w.marked[:0], 0, false
	if words := int(s.Keys/32+s.ListKeys/32) + 2; words > len(w.seen) {
		w.seen = make([]uint32, words)
	}
}

// claim reports whether the walk has been at a record before.
func (w *Walker) claim(s *kernel.Structure, link kernel.Link) bool {
	var word, bit uint32
	switch link.Kind {
	case kernel.NodeLink:
		word, bit = (link.Key-s.FirstKey)/32, (link.Key-s.FirstKey)%32
	case kernel.ListLink:
		word, bit = s.Keys/32+1+link.Key/32, link.Key%32
	default:
		return false
	}
	old := w.seen[word]
	if old == 0 {
		w.marked = append(w.marked, word)
	}
	w.seen[word] |= 1 << bit
	return old>>bit&1 != 0
}
