package finish

import (
	"cmp"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// opening is one leaf of an instance.
type opening struct {
	leaf     *kernel.Deferred
	instance kernel.Instance
	to       kernel.Destination
	// start is nil where the leaf enters the target at its root.
	start *subtree
}

// checkInstance checks the leaves in h.group, which are those of one instance.
func (h *hand) checkInstance() {
	s := &h.plan.Structures[h.group[0].Row]
	var found Fault
	openings, aimed := h.openings[:0], true
	for _, d := range h.group {
		item, _ := h.reader.Item(s, d.Link)
		found = h.newFault(0, s, d.Link.At)
		found.Geometry, found.Primitive = instanceName(s, item)
		instance, to := h.reader.Instance(s, d.Link, item)
		if instance == nil || to.Row == kernel.None {
			return // the caller's buffers changed under us
		}
		o := opening{leaf: d, instance: *instance, to: to}
		if !to.Whole {
			target := s.Peer(to.Row)
			if o.start = h.targets.survey(target).nodeAt(to.Start); o.start == nil {
				aimed = false
				h.misaimed(found, &o, target)
				continue
			}
		}
		openings = append(openings, o)
	}

	h.openings = openings
	opened := slices.ContainsFunc(openings, func(o opening) bool { return o.start != nil })
	if opened && aimed && h.flags(s)&kernel.Severed == 0 {
		h.checkCut(found, openings)
	}
	// Leaves that each name the whole target hold pieces of it between them, as those of a split triangle do.
	together := 1
	if s.Splits && !opened {
		together = max(1, len(openings))
	}
	for sharers := range slices.Chunk(openings, together) {
		if e, ok := h.descend(s, sharers); ok {
			e.geometry, e.primitive = found.Geometry, found.Primitive
			h.escapes = append(h.escapes, e)
		}
	}
}

// instanceName returns the geometry and the index of an instance, as the kernels' records have them.
func instanceName(s *kernel.Structure, item *kernel.Item) (geometry, index uint32) {
	if g := tree.Input(s, item); g != nil {
		return g.Index, s.InstanceIndex(g, item)
	}
	if s.IndexPerInstance {
		return kernel.None, item.Geometry
	}
	return item.Geometry, item.First.Index
}

func (h *hand) misaimed(found Fault, o *opening, target *kernel.Structure) {
	// A broken target has its own finding, and may well have had a node there.
	if h.flags(target)&(kernel.Tangled|kernel.Severed) != 0 {
		return
	}
	found.Code, found.Found, found.Expected = fault.MisaimedLink, o.to.Inset+o.instance.Below, target.Header.Entry.Low()
	found.Related, found.RelatedHigh = o.instance.Start.Low, o.instance.Start.High
	h.faults = append(h.faults, found)
}

// checkCut checks that every leaf of the target is below exactly one of an opened instance's leaves.
func (h *hand) checkCut(found Fault, openings []opening) {
	row := openings[0].to.Row
	target := &h.plan.Structures[row]
	if h.flags(target)&(kernel.Tangled|kernel.Severed) != 0 {
		return
	}
	leaves := h.targets.survey(target).leaves
	type run struct {
		first, end int
		at         kernel.Offset
	}
	var runs []run
	for _, o := range openings {
		r := run{0, len(leaves), o.leaf.Link.At}
		if o.start != nil {
			r.first, r.end = o.start.first, o.start.end
		}
		if o.to.Row == row && r.first < r.end {
			runs = append(runs, r)
		}
	}
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.first, b.first) })

	next := 0
	for _, r := range append(runs, run{first: len(leaves), at: openings[0].leaf.Link.At}) {
		if r.first != next {
			found.Code, found.Found = fault.OpenedInstance, 2*kernel.Bit(r.first < next)
			found.SetOffset(int64(r.at))
			found.relate(leaves[min(r.first, next)])
			for _, o := range openings {
				if o.leaf.Link.At != r.at {
					found.Others = append(found.Others, int64(o.leaf.Link.At))
				}
			}
			h.faults = append(h.faults, found)
			return
		}
		next = r.end
	}
}
