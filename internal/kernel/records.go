//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh/fault"

// ReadBox returns the box that is stored at an offset as min xyz, max xyz.
func ReadBox(b Span, at Offset) Box { return FloatBox(b.Vec(at), b.Vec(at+12)) }

// BasicFlags are the four instance flags that every driver knows.
const BasicFlags = DisableCulling | FlipFacing | ForceOpaque | ForceNonOpaque

// SetWords stores the two words that an input instance record packs after its transform:
// the custom index under the mask, and the hit group offset under the flags.
func (instance *Instance) SetWords(first, second uint32) {
	instance.CustomIndex = first & 0xffffff
	instance.Mask = first >> 24
	instance.HitGroup = second & 0xffffff
	instance.Flags = second >> 24
}

// Limit holds the leaf at an offset to its header's count of geometries, or of
// instances if it is one. It serves a structure whose inputs are not known.
func (item *Item) Limit(at Offset, count uint32) {
	switch {
	case item.Form == InstanceCopy && item.First.Index >= count:
		item.Fault = FaultAt(fault.UnknownPrimitive, at, 0, item.First.Index, count)
		item.Count = 0
	case item.Form != InstanceCopy && item.Geometry >= count:
		item.Fault = FaultAt(fault.UnknownGeometry, at, 0, item.Geometry, count)
		item.Count = 0
	}
}
