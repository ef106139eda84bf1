package finish

import (
	"fmt"
	"math"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// largestCommonStack is the depth past which a tree gets a warning when no limit is given.
const largestCommonStack = 256

// checkStacks holds the scene to the caller's stack limit. A ray that enters every box goes
// down one child of each node and pushes the others, and an instance's target shares the stack.
// With quality, every structure's need through the levels is left in its outline.
func (f *Finisher) checkStacks(quality bool) {
	limit := uint64(f.job.StackLimit)
	for i, summary := range f.result.Summaries {
		s := &f.plan.Structures[i]
		switch {
		case limit == 0 && summary.Depth > largestCommonStack+1:
			found := f.unplacedFault(fault.VeryDeep, s)
			found.Found, found.Expected = summary.Depth-1, largestCommonStack
			found.Text = fmt.Sprintf("the deepest leaf is below %d nodes, and needs a stack of %d entries; few have more than %d", found.Found, summary.Need, largestCommonStack)
			f.add(found)
		case limit != 0 && uint64(summary.Need) > limit && summary.Flags&kernel.HoldsInstances == 0:
			f.overflow(s, uint64(summary.Need), nil)
		}
	}
	if quality || limit != 0 && f.result.StackBound() > limit {
		f.search(func(*kernel.Structure, *link) {}, f.addUpStack)
	}
}

func (f *Finisher) addUpStack(s *kernel.Structure, o *outline) {
	own := uint64(f.result.Summaries[s.Index].Need)
	limit := uint64(f.job.StackLimit)
	explained := false // by the finding of a target
	o.need = own
	for i := range o.links {
		l := &o.links[i]
		below := f.needBelow(l)
		explained = explained || below > limit
		if need := uint64(l.need) + below; need > o.need {
			o.need, o.deepest = need, l
		}
	}
	if limit != 0 && f.flags(s)&kernel.HoldsInstances != 0 && (own > limit || o.need > limit && !explained) {
		f.overflow(s, o.need, o.deepest)
	}
}

// needBelow returns the need of what a link enters.
func (f *Finisher) needBelow(l *link) uint64 {
	target, o := &f.plan.Structures[l.to.Row], f.linksOf(l.to.Row)
	if o.state != done {
		return 0 // a cycle, which has its own finding
	}
	if l.to.Whole || len(o.links) > 0 {
		return o.need
	}
	var need uint32
	f.walker.WalkFrom(target, tree.Step{Link: tree.NodeAt(f.plan, target, l.to.Start)}, func(step *tree.Step) bool {
		need = max(need, step.Need)
		return true
	})
	return uint64(need)
}

// overflow reports the deepest path of a structure, which ends in an instance unless through is nil.
func (f *Finisher) overflow(s *kernel.Structure, need uint64, through *link) {
	found := f.unplacedFault(fault.StackOverflow, s)
	found.Found, found.Expected = uint32(min(need, math.MaxUint32)), f.job.StackLimit
	own := uint32(need)
	if through != nil {
		own, found.Geometry, found.Primitive = through.need, through.geometry, through.primitive
	}
	var slots []uint32
	f.walk(s.Index, func(row *kernel.Structure, step *tree.Step) {
		if slots != nil || step.Need != own || step.Link.Kind == kernel.NodeLink {
			return
		}
		matches := through == nil
		if !matches {
			f.walker.Items(row, step, func(at kernel.Link, _ *kernel.Item) { matches = matches || keyOfLeaf(row.Row, at) == through.leaf })
		}
		if matches {
			slots = found.setPath(f.walker.Path)
			f.walker.Stop = true
		}
	})
	found.Text = fmt.Sprintf("a ray can need %d stack entries, and the limit is %d; from the root, the deepest path takes the slots %s", need, found.Expected, spell(slots))
	if through != nil {
		found.Text += fmt.Sprintf(" to %s, with %d entries, and goes on in %q", found.named("instance"), own, f.plan.Names[through.to.Row])
	}
	f.add(found)
}

// setPath places the fault at the end of a path, relates the first nodes on it, and returns its slots.
func (found *Fault) setPath(path []tree.Step) []uint32 {
	const mostNodes = 1024
	slots := make([]uint32, 0, len(path))
	for _, step := range path[1:] {
		slots = append(slots, step.Slot)
		if len(found.Others) < mostNodes {
			found.Others = append(found.Others, int64(step.Parent.At))
		}
	}
	found.SetOffset(int64(path[len(path)-1].Link.At))
	return slots
}

// spell writes a path of slots, with runs such as "1x40", and cuts it short if it is long.
func spell(slots []uint32) string {
	const mostWords = 32
	var words []string
	for len(slots) > 0 && len(words) < mostWords {
		run := 1
		for run < len(slots) && slots[run] == slots[0] {
			run++
		}
		if run > 3 {
			words = append(words, fmt.Sprintf("%dx%d", slots[0], run))
		} else {
			words, run = append(words, fmt.Sprint(slots[0])), 1
		}
		slots = slots[run:]
	}
	if len(slots) > 0 {
		words = append(words, fmt.Sprintf("and %d more", len(slots)))
	}
	return "[" + strings.Join(words, " ") + "]"
}
