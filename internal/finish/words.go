package finish

import (
	"fmt"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// word gives a text to the faults that have none yet.
func (f *Finisher) word() {
	for i := range f.Faults {
		found := &f.Faults[i]
		if found.Text == "" {
			found.Text = f.message(found)
		}
		if name, ok := f.plan.MissingTargets[found.Structure]; ok && (found.Code == fault.DanglingLink || found.Code == fault.UnknownTarget) {
			found.Text += fmt.Sprintf("; its targets include %q, which is missing", name)
		}
	}
}

// message is the record's message, in the terms of its structure.
func (f *Finisher) message(found *Fault) string {
	terms := fault.Terms{Instances: f.isInstance(found), Place: func(at int64) string { return f.places(found, at) }}
	if layout := f.plan.Layout(&f.plan.Structures[found.Structure]); layout != nil {
		terms.Fields = layout.Fields
	}
	return found.MessageIn(terms)
}

func (f *Finisher) isInstance(found *Fault) bool {
	s := &f.plan.Structures[found.Structure]
	return found.Geometry < s.GeometryIndices && s.GeometryOf(found.Geometry).Type == bvh.Instances
}

// subject names the fault's primitive or instance as messages do.
func (f *Finisher) subject(found *Fault) string {
	if f.isInstance(found) {
		return found.named("instance")
	}
	return found.named("primitive")
}

func (found *Fault) named(noun string) string {
	switch {
	case found.Primitive == kernel.None:
		return "an unnumbered " + noun
	case found.Geometry == kernel.None:
		return fmt.Sprint(noun, " ", found.Primitive)
	}
	return fmt.Sprintf("%s %d of geometry %d", noun, found.Primitive, found.Geometry)
}

// places lists the first few of some offsets in the fault's structure, with the caller's own ids for those nodes.
func (f *Finisher) places(found *Fault, offsets ...int64) string {
	const shown = 4
	s := &f.plan.Structures[found.Structure]
	layout := f.plan.Layout(s)
	var words []string
	for _, offset := range offsets[:min(shown, len(offsets))] {
		word := fmt.Sprintf("%#x", offset)
		if layout != nil && layout.NodeID != nil {
			if id, ok := layout.NodeID(s, offset); ok {
				word += " " + NodeLabel(id)
			}
		}
		words = append(words, word)
	}
	if len(offsets) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(words, ", "), len(offsets)-shown)
	}
	return strings.Join(words, ", ")
}

// NodeLabel gives in hexadecimal an id that is too large to be an index: it is likely an address.
func NodeLabel(id uint64) string {
	if id>>32 != 0 {
		return fmt.Sprintf("(node %#x)", id)
	}
	return fmt.Sprintf("(node %d)", id)
}
