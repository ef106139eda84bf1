package check

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/finish"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// structuresPerNote is how many structures get one note before the rest are only counted.
const structuresPerNote = 20

// facts is what the notes on a structure depend on.
type facts struct {
	*kernel.Structure
	kernel.Summary
	skipped finish.Omission
}

func (f facts) has(flags uint32) bool { return f.Flags&flags != 0 }

func (f facts) isEmpty() bool {
	if !f.HasTree {
		return f.Primitives == 0 && !f.has(kernel.Doubtful)
	}
	return f.Depth == 0 && !f.has(kernel.Tangled|kernel.Severed)
}

var notes = [...]struct {
	kind    NoteKind
	applies func(facts) bool
	message string
}{
	{NotChecked, func(f facts) bool { return !f.HasTree }, "the tree, since there are no nodes; only the inputs were"},
	{NotChecked, func(f facts) bool { return !f.HasInputs }, "the inputs, and whether leaves lose, repeat or differ from them, since none were given"},
	{NotChecked, func(f facts) bool { return f.has(kernel.Tangled) }, "boxes and leaves, since the nodes do not form a tree"},
	{
		NotChecked, func(f facts) bool { return f.HasInputs && f.Flags&(kernel.Tangled|kernel.Severed) == kernel.Severed },
		"which primitives are lost, since a link cannot be followed",
	},
	{
		NotChecked, func(f facts) bool { return f.has(kernel.Boxless) || f.skipped&finish.UnknownShape != 0 },
		"the boxes above primitives or instances whose shape is in neither the tree nor the inputs",
	},
	{NotChecked, func(f facts) bool { return f.has(kernel.Unresolved) }, "instances whose links lead to no structure of a partial scene, or to structures that overlap"},
	{NotChecked, func(f facts) bool { return f.skipped&finish.CoverTooHard != 0 }, "the cover of a split primitive whose pieces overlap too much to clip"},
	{NotChecked, func(f facts) bool { return f.skipped&finish.NestingTooDeep != 0 }, "the box of an instance with too many paths through the levels below it"},
	{
		NotChecked, func(f facts) bool { return f.skipped&finish.Unmatched != 0 },
		"whether primitives are lost or repeated: the leaves have no ids, and matching by value takes exact copies in host memory",
	},
	{
		NotChecked, func(f facts) bool { return f.skipped&finish.NoPrevious != 0 },
		"the rules for updates, which need a structure of this name in the previous build, and the inputs of both",
	},
	{Empty, facts.isEmpty, "no ray can hit anything in it"},
}

func (t *task) addNotes() {
	c := t.checker
	var counts [len(notes)]int
	for i, name := range t.plan.Names {
		f := facts{&t.plan.Structures[i], t.result.Summaries[i], c.finisher.Skipped[i]}
		if f.HasTree && f.HasInputs && f.Flags&^kernel.HoldsInstances == 0 && f.Depth > 0 && f.skipped == 0 {
			continue
		}
		for k, note := range notes {
			if note.applies(f) {
				if counts[k]++; counts[k] <= structuresPerNote {
					c.reporter.Note(Note{Kind: note.kind, Structure: name, Message: note.message})
				}
			}
		}
	}
	for k, note := range notes {
		if more := counts[k] - structuresPerNote; more > 0 {
			c.reporter.Note(Note{Kind: note.kind, Message: fmt.Sprintf("in %d more structures: %s", more, note.message)})
		}
	}
	if !c.reporter.report.Valid {
		t.addHint()
	}
}

// addHint passes on a layout's hint if most of a tree in that layout fails, or the walk gets nowhere in it.
func (t *task) addHint() {
	finisher := &t.checker.finisher
	var failures, size, frequentCodes int64
	for code, n := range finisher.Totals {
		if n > 0 && fault.Code(code).Info().Severity == fault.Error && fault.Code(code).Check() != "inputs" {
			const often = 4
			failures += n
			frequentCodes += int64(kernel.Bit(n >= often))
		}
	}
	for i := range finisher.Faults {
		failures += int64(finisher.Faults[i].Count) / 2
	}
	hint := ""
	for i := range t.plan.Names {
		s, summary := &t.plan.Structures[i], t.result.Summaries[i]
		// Copies without an index are matched on the host, so their loss raises no doubt in the walk.
		suspect := summary.Flags&kernel.Doubtful != 0 || s.HasTree && t.plan.Layout(s).Anonymous && finisher.Totals[fault.Lost] > 0
		if !s.HasTree || t.plan.Layout(s).Hint == "" || !suspect {
			continue
		}
		hint = t.plan.Layout(s).Hint
		primitives := int64(s.Primitives)
		if !s.HasInputs {
			primitives = int64(s.Keys)
		}
		// A walk that is cut short cannot fail often, however wrong the layout is. But
		// it then stops near the root, or fails in several ways again and again.
		const nearRoot = 3
		if summary.Flags&kernel.Severed == 0 || summary.Depth > nearRoot && frequentCodes < 2 {
			size += primitives
		}
	}
	// One failure is not most of a tree, however small, unless it hides the rest.
	if hint != "" && 4*failures > size && (failures > 1 || size == 0) {
		t.checker.reporter.Note(Note{Kind: Hint, Message: hint})
	}
}
