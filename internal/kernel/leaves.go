//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh"

// ShortRange is the longest range that does not count against [Structure.EntryBudget].
const ShortRange = 16

// Admits reports whether a link leads to something, and stays within the row's keys and entries.
func (s *Structure) Admits(link Link) bool {
	switch link.Kind {
	case NodeLink:
		return link.Key-s.FirstKey < s.Keys
	case ListLink:
		return link.Key < s.ListKeys
	case RangeLink:
		room := s.Header.Entries - min(link.Tag, s.Header.Entries)
		return link.Count != 0 && Advance(0, link.Count, s.Header.Step) <= Offset(room)
	}
	return false
}

// EntryBudget bounds the entries in long ranges, far above what a sound tree has.
// Ranges are not claimed, so without it a tree could cost the square of its size.
func (s *Structure) EntryBudget() uint32 {
	entries := min(s.Header.Entries, bvh.MaxPrimitives)
	if s.HasInputs && s.Primitives < entries>>14 {
		entries = s.Primitives << 14
	}
	return 2*entries + 1<<16
}

// Rest returns the link to what follows the first item of a list or a range.
func (s *Structure) Rest(link Link, item *Item) Link {
	if link.Kind == ListLink {
		return item.Next
	}
	link.Tag += s.Header.Step
	link.Count--
	if link.Count == 0 {
		link.Kind = NoLink
	}
	return link
}

// IsBlank reports whether a range holds only indices of inputs that are not known.
func (s *Structure) IsBlank(link Link, item *Item) bool {
	return !s.HasInputs && link.Kind == RangeLink && item.Form == Reference && item.Fault.Code == 0
}

// Part returns one of the item's primitives. An item of one serves both halves of a quad.
func (item *Item) Part(part uint32) Stored {
	if part == 0 || item.Count < 2 {
		return item.First
	}
	return item.Second
}

// HasCorners reports whether the item holds copies that [Primitive.SetCopy] can read.
func (item *Item) HasCorners() bool { return item.Form >= BoxCopy && item.Form <= EdgeCopy }

// Parts returns how many triangles or boxes of the geometry an item stands for.
func (g *Geometry) Parts(item *Item) uint32 {
	if g.Type == bvh.Quads && item.Form == Reference {
		return 2
	}
	return item.Count
}

// TypeOf returns the type of geometry that a form other than Reference holds.
func TypeOf(form Form) bvh.GeometryType {
	switch form {
	case BoxReference, BoxCopy:
		return bvh.AABBs
	case InstanceCopy:
		return bvh.Instances
	}
	return bvh.Triangles
}

// Accepts reports whether an item of a form can hold the geometry's primitives.
func (g *Geometry) Accepts(form Form) bool {
	return form == Reference && g.Type != bvh.Null || g.Type == TypeOf(form) || g.Type == bvh.Quads && form == TriangleCopy
}

// InstanceIndex returns the position in its geometry of the input of an instance's item, or None.
func (s *Structure) InstanceIndex(g *Geometry, item *Item) uint32 {
	if s.IndexPerInstance {
		return item.Geometry - g.Index
	}
	return item.First.Index
}

// Inherit gives a leaf the forward matrix of its input, if it has none of its own.
func (leaf *Instance) Inherit(input *Instance) {
	if !leaf.HasForward && input.HasForward {
		leaf.Forward = input.Forward
		leaf.HasForward = true
	}
}

// FollowsVulkanOrDXR reports whether the inputs are held to the rules that those two share:
// two levels, one type of geometry, and a NaN in x for what is inactive.
func (s *Structure) FollowsVulkanOrDXR() bool { return s.API == bvh.Vulkan || s.API == bvh.DXR }

// MayDrop reports whether a builder may leave a primitive of a geometry out of the tree.
func (s *Structure) MayDrop(g *Geometry, p *Primitive) bool {
	// The builders behind Level Zero and many engines drop what is huge.
	if p.Grade > Huge || p.Grade == Huge && !s.FollowsVulkanOrDXR() {
		return true
	}
	return g.Mask == 0 || !s.Header.KeepsDegenerates && (p.RepeatsVertex() || !s.AllowUpdate && p.IsDegenerate())
}

// IsInactive reports whether an input instance is one that the builder is to skip.
func (s *Structure) IsInactive(input *Instance) bool {
	return input.Placeholder || input.Naming == ByAddress && input.Start == (Address{}) && s.API != bvh.NoAPI
}
