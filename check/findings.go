package check

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/finish"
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

// finding puts a fault into the terms of its structure's layout and API.
func (t *task) finding(found *finish.Fault) Finding {
	s := &t.plan.Structures[found.Structure]
	f := Finding{
		Code: found.Code, Structure: t.plan.Names[found.Structure], Message: found.Text,
		Slot: unlessNone(found.Slot), Geometry: unlessNone(found.Geometry), Primitive: unlessNone(found.Primitive), Vertex: unlessNone(found.Vertex),
		Related: found.Others, When: found.When, Record: found.Record,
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

func unlessNone(value uint32) *uint32 {
	if value == fault.None {
		return nil
	}
	return new(value)
}
