package check

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/finish"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

func (t *task) addFindings() {
	c := t.checker
	omitted := c.finisher.Totals
	for i := range c.finisher.Faults {
		found := &c.finisher.Faults[i]
		c.reporter.Add(t.finding(found))
		omitted[found.Code]--
	}
	for code, n := range omitted {
		c.reporter.omit(fault.Code(code), n)
	}
}

// finding puts a fault into words, and into the terms of its structure's layout and API.
func (t *task) finding(found *finish.Fault) Finding {
	s := &t.plan.Structures[found.Structure]
	f := Finding{
		Code: found.Code, Structure: t.plan.Names[found.Structure], Message: found.Text,
		Slot: unlessNone(found.Slot), Geometry: unlessNone(found.Geometry), Primitive: unlessNone(found.Primitive), Vertex: unlessNone(found.Vertex),
		Related: found.Others, When: found.When, Record: found.Record,
	}
	if f.Message == "" {
		f.Message = messageOf(&found.Record)
	}
	if namesInstance(found, s) {
		f.Message = strings.Replace(f.Message, fmt.Sprint("primitive ", found.Primitive), fmt.Sprint("instance ", found.Primitive), 1)
	}
	if name, ok := t.plan.MissingTargets[s.Index]; ok && (f.Code == fault.DanglingLink || f.Code == fault.UnknownTarget) {
		f.Message += fmt.Sprintf("; its targets include %q, which is missing", name)
	}
	if layout := t.plan.Layout(s); layout != nil {
		f.Message = inLayoutsTerms(f.Message, found, s, layout)
	}
	// Updates are held to Vulkan's rules whatever the API.
	if s.API == bvh.Vulkan || f.Code.Check() == "update" {
		f.VUID = found.VUID()
	}
	if found.Code != fault.LeafOutOfRange { // whose count is of entries that may not exist
		f.Count = found.Count
	}
	offset, placed := found.Offset()
	if !placed {
		return f
	}
	f.Offset = &offset
	switch layout := t.plan.Layout(s); {
	case layout == nil:
	case layout.NodeID != nil:
		if id, ok := layout.NodeID(s, offset); ok {
			f.Node = &id
		}
	case layout.Indexed && offset%int64(layout.NodeSpacing) == 0:
		f.Node = new(uint64(offset) / uint64(layout.NodeSpacing))
	}
	return f
}

// namesInstance reports whether the fault's Primitive is an instance, which rules for any input cannot say.
func namesInstance(found *finish.Fault, s *kernel.Structure) bool {
	return found.Primitive != fault.None && found.Geometry < s.GeometryIndices && s.GeometryOf(found.Geometry).Type == bvh.Instances
}

// messageOf is the record's message, unless the record has no values to fill that in with.
func messageOf(r *fault.Record) string {
	if r.Code != fault.OutsideBox {
		return r.Message()
	}
	leaf := uint64(r.RelatedHigh)<<32 | uint64(r.Related)
	switch nan := kernel.IsNaN(r.Found); {
	case r.Geometry == fault.None && nan:
		return fmt.Sprintf("the box holds a NaN, so no ray reaches the leaf at %#x; leaves cut off: %d", leaf, r.Count)
	case r.Geometry == fault.None:
		return fmt.Sprintf("the box's %s %c is %g, so no ray reaches the leaf at %#x, whose box lies beyond %g; leaves cut off: %d",
			[2]string{"min", "max"}[r.Detail/3%2], "xyz"[r.Detail%3], kernel.Float(r.Found), leaf, kernel.Float(r.Expected), r.Count)
	case nan:
		return fmt.Sprintf("the box holds a NaN, so it cuts off %s", counted(int64(r.Count), "primitive"))
	}
	return r.Message()
}

// inLayoutsTerms gives a message the names of a description's fields, and the caller's ids for other nodes.
func inLayoutsTerms(message string, found *finish.Fault, s *kernel.Structure, layout *kernel.Layout) string {
	if i := found.Detail - uint32(fault.FieldDescribed); found.Code == fault.BadField && i < uint32(len(layout.Fields)) {
		return strings.Replace(message, fault.Field(found.Detail).String(), layout.Fields[i], 1)
	}
	if layout.NodeID == nil || found.Code != fault.Cycle && found.Code != fault.Shared && found.Code != fault.Repeated {
		return message
	}
	return offsetInMessage.ReplaceAllStringFunc(message, func(hex string) string {
		offset, _ := strconv.ParseInt(hex, 0, 64) // the pattern is that of a number
		if id, ok := layout.NodeID(s, offset); ok {
			return hex + " " + nodeLabel(id)
		}
		return hex
	})
}

var offsetInMessage = regexp.MustCompile(`\b0x[0-9a-f]+`)

func unlessNone(value uint32) *uint32 {
	if value == fault.None {
		return nil
	}
	return new(value)
}
