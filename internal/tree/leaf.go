package tree

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Input returns the geometry that an item names, or nil if there is no such geometry or it cannot be read.
func Input(s *kernel.Structure, item *kernel.Item) *kernel.Geometry {
	if item.Count == 0 || !s.HasInputs || item.Geometry >= s.GeometryIndices {
		return nil
	}
	if g := s.GeometryOf(item.Geometry); g.Usable && g.Accepts(item.Form) {
		return g
	}
	return nil
}

// IsInstance reports whether an item is an instance.
func IsInstance(s *kernel.Structure, item *kernel.Item) bool {
	if item.Form != kernel.Reference {
		return item.Form == kernel.InstanceCopy && item.Count > 0
	}
	g := Input(s, item)
	return g != nil && g.Type == bvh.Instances
}

// Parts returns how many triangles or boxes an item that is no instance holds.
func Parts(s *kernel.Structure, item *kernel.Item) uint32 {
	if g := Input(s, item); g != nil {
		return g.Parts(item)
	}
	return item.Count
}

// Primitive returns what a ray meets in one part of an item: the leaf's copy, or
// else the input that it names. It is nil if there is neither. Mind its grade.
func (r *Reader) Primitive(s *kernel.Structure, item *kernel.Item, part uint32) *kernel.Primitive {
	stored := item.Part(part)
	if item.HasCorners() {
		r.primitive.SetCopy(item.Form, &stored.Corner)
		return &r.primitive
	}
	g := Input(s, item)
	switch {
	case g == nil || g.Type == bvh.Instances:
		return nil
	case item.Form == kernel.IndexCopy:
		g.ReadVertices(stored.Corner[0], false, &r.primitive)
	case stored.Index < g.Primitives:
		g.Read(stored.Index, part, false, &r.primitive)
	default:
		return nil
	}
	return &r.primitive
}

// Instance returns the instance that traversal meets in an item, and where it leads.
// Where a leaf lacks the forward matrix, it has its input's. It is nil if the
// instance cannot be read or is a placeholder.
func (r *Reader) Instance(s *kernel.Structure, link kernel.Link, item *kernel.Item) (*kernel.Instance, kernel.Destination) {
	var firstTarget, targets uint32
	r.input = kernel.Instance{}
	hasInput := false
	if g := Input(s, item); g != nil {
		firstTarget, targets = g.FirstTarget, g.Targets
		if index := s.InstanceIndex(g, item); index < g.Primitives {
			g.ReadInstance(s, index, &r.input)
			hasInput = true
		}
	}
	instance := &r.input
	if item.Form == kernel.InstanceCopy {
		instance = &r.leaf
		s.DecodeInstance(link, instance)
		instance.Inherit(&r.input)
	} else if !hasInput {
		return nil, kernel.Destination{Row: kernel.None}
	}
	if instance.Fault.Code != 0 || instance.Placeholder {
		return nil, kernel.Destination{Row: kernel.None}
	}
	return instance, s.Resolve(firstTarget, targets, instance)
}
