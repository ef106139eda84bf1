package gpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// habits is what a device has learnt about scenes of some layouts, so that their next frame takes no detour.
type habits struct {
	// needsItems tells that the fast path has left items, and crowds that it has left too many.
	needsItems, crowds bool
}

// chooseKernels rules out the forms of the walk that would queue too much, and makes room for what the fast path will leave.
func (r *run) chooseKernels() {
	certain, room := leftovers(r.job.Plan)
	habits := r.device.habits[r.decoders.prefixes]
	r.limits.glancing = r.limits.glancing && !habits.crowds && certain <= int64(r.limits.leaves)
	r.limits.piecemeal = r.limits.piecemeal && (r.limits.screensPiecemeal || 32*int(r.job.Plan.IDWords) <= r.limits.leaves)
	r.itemRoom, r.needsItems = min(int(certain+room), r.limits.leaves), certain > 0 || habits.needsItems
}

// leftovers returns how many items the fast path is sure to leave, and how many more a sound scene may.
func leftovers(p *plan.Plan) (certain, room int64) {
	for i := range p.Names {
		if s := &p.Structures[i]; s.HasTree && (!s.HasInputs || s.Splits || s.Anonymous) {
			const bytesPerItem = 16
			certain += int64(s.Nodes.Size+s.Entries.Span.Size) / bytesPerItem
		}
	}
	for i := range p.Geometries {
		if g := &p.Geometries[i]; g.Type != bvh.Triangles || !g.Plain {
			certain += int64(g.Room)
		}
	}
	return certain, 1024 + int64(p.IDWords)/4
}

// learn notes what a glancing walk has shown.
func (r *run) learn(crowded bool) {
	habits := r.device.habits[r.decoders.prefixes]
	habits.needsItems = true
	// A broken tree crowds the list too, and says nothing about the next frame.
	habits.crowds = habits.crowds || crowded && !r.result.Doubtful()
	r.device.habits[r.decoders.prefixes] = habits
}
