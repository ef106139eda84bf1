package finish

import (
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// A kernel reports each place where a fault shows. Here the places of one cause become one fault.

// cause is what the records of one fault have in common.
type cause struct {
	code      fault.Code
	structure uint32
	what      [3]uint32
}

// merge folds each fault into the first with the same cause, for those that have one.
func (f *Finisher) merge(causeOf func(*Fault) ([3]uint32, bool)) {
	var first map[cause]int
	kept := f.Faults[:0]
	for i := range f.Faults {
		found := &f.Faults[i]
		what, ok := causeOf(found)
		key := cause{found.Code, found.Structure, what}
		if earlier, seen := first[key]; ok && seen {
			if offset, placed := found.Offset(); placed {
				kept[earlier].Others = append(kept[earlier].Others, offset)
			}
			kept[earlier].Count += found.Count
			f.Totals[found.Code]--
			continue
		}
		if ok {
			if first == nil {
				first = make(map[cause]int)
			}
			first[key] = len(kept)
		}
		kept = append(kept, *found)
	}
	f.Faults = kept
}

func (f *Finisher) mergeRepeats() {
	f.merge(func(found *Fault) ([3]uint32, bool) {
		// The kernels name a vertex once, unless its geometry uses too little of the buffer to get a bitmap.
		if found.Vertex != kernel.None && (found.Code == fault.NaNSpread || found.Code.Check() == "inputs") {
			return [3]uint32{found.Geometry, kernel.None, found.Vertex}, true
		}
		return [3]uint32{found.Geometry, found.Primitive}, found.Code == fault.Repeated
	})
	if f.Totals[fault.Repeated] > 0 {
		f.Totals[fault.Repeated] = int64(f.result.Repeated)
	}
	for i := range f.Faults {
		if found := &f.Faults[i]; found.Code == fault.Repeated && len(found.Others) > 0 {
			found.Text = f.message(found) + "; it is also in the leaf at " + f.places(found, found.Others...)
			if at, _ := found.Offset(); found.Others[len(found.Others)-1] == at {
				found.Text = fmt.Sprintf("%s; this record holds it %d times", f.message(found), len(found.Others)+1)
			}
		}
	}
}

// mergeSlots gives one fault for a node whose slots all go astray, as they do when they share a base.
func (f *Finisher) mergeSlots() {
	astray := func(found *Fault) bool {
		return (found.Code == fault.ChildOutOfRange || found.Code == fault.ChildMisaligned) && found.Slot != kernel.None
	}
	f.merge(func(found *Fault) ([3]uint32, bool) {
		return [3]uint32{found.Position, found.PositionHigh}, astray(found)
	})
	for i := range f.Faults {
		if found := &f.Faults[i]; astray(found) && len(found.Others) > 0 {
			found.Text = fmt.Sprintf("%s; the same goes for %d more of the node's slots", f.message(found), len(found.Others))
			found.Others = nil
		}
	}
}

// place is a slot of a structure.
type place struct {
	structure uint32
	at        kernel.Offset
	slot      uint32
}

func (found *Fault) place() place {
	offset, _ := found.Offset()
	return place{found.Structure, kernel.Offset(offset), found.Slot}
}

// untangle turns the links that lead back up a path into cycles. Of the rest, those into one record become one fault.
func (f *Finisher) untangle() {
	var cycles map[place]bool
	for structure, summary := range f.result.Summaries {
		if summary.Flags&kernel.Tangled != 0 {
			if cycles == nil {
				cycles = make(map[place]bool)
			}
			f.untangleStructure(uint32(structure), cycles)
		}
	}
	if cycles == nil {
		return
	}
	f.Faults = slices.DeleteFunc(f.Faults, func(found Fault) bool { return found.Code == fault.Shared && cycles[found.place()] })
	f.merge(func(found *Fault) ([3]uint32, bool) {
		return [3]uint32{found.Found, found.Expected}, found.Code == fault.Shared
	})
	for i := range f.Faults {
		if found := &f.Faults[i]; found.Code == fault.Shared && len(found.Others) > 0 {
			found.Text = fmt.Sprintf("the link leads to the record at %s, and so does a link at %s",
				f.places(found, int64(found.related())), f.places(found, found.Others...))
		}
	}
}

// untangleStructure reports a structure's cycles, and notes the links that they explain.
func (f *Finisher) untangleStructure(structure uint32, explained map[place]bool) {
	type entry struct {
		from           place
		depth          uint32
		isRoot         bool
		looped, shared bool
	}
	// Only the nodes with several links are kept track of, which takes a walk to learn.
	entries := make(map[uint32]*entry)
	f.walk(structure, func(_ *kernel.Structure, step *tree.Step) {
		if step.Again && step.Link.Kind == kernel.NodeLink {
			entries[step.Link.Key] = new(entry)
		}
	})
	// What lies below a node with a link that loops is reached by chance, and so are the loops there.
	var culprit tree.Step
	f.walk(structure, func(s *kernel.Structure, step *tree.Step) {
		e := entries[step.Link.Key]
		if e == nil || step.Link.Kind != kernel.NodeLink {
			return
		}
		from, path := place{structure, step.Parent.At, step.Slot}, f.walker.Path
		switch {
		case !step.Again:
			e.from, e.depth, e.isRoot = from, step.Depth, step.Parent.Kind == kernel.HeaderLink
		case e.depth < step.Depth && path[e.depth].Link.Key == step.Link.Key:
			e.looped = true
			f.explain(from, explained)
			if culprit.Link.Kind == kernel.NodeLink && culprit.Depth < step.Depth && path[culprit.Depth].Link == culprit.Link {
				return
			}
			culprit = path[step.Depth-1]
			found := f.newFault(fault.Cycle, s, step.Parent.At)
			found.Slot, found.Others = step.Slot, []int64{int64(step.Link.At)}
			found.relate(step.Link.At)
			f.add(found)
		default:
			e.shared = true
		}
	})
	for _, e := range entries {
		if e.looped && !e.shared && !e.isRoot {
			f.explain(e.from, explained)
		}
	}
}

func (f *Finisher) explain(link place, explained map[place]bool) {
	explained[link] = true
	f.Totals[fault.Shared] = max(0, f.Totals[fault.Shared]-1)
}
