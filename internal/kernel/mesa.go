//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh/fault"

// Mesa's drivers for AMD and for the CPU pack some words alike. No pass uses this file.

// ReferMesa is [Item.Refer] for a leaf whose geometry word has the index in bits 0 to 27 and opacity in bit 31.
func (item *Item) ReferMesa(form Form, geometry, index uint32) {
	item.Refer(form, geometry&0x0fffffff, index)
	item.Opaque = geometry >> 31
}

// MesaFlags converts the top byte of an instance's hit group word to Vulkan's four instance flags.
func MesaFlags(stored uint32) uint32 {
	return Bit(stored&0x80 != 0)*ForceOpaque | Bit(stored&0x40 == 0)*ForceNonOpaque |
		Bit(stored&0x20 != 0)*DisableCulling | Bit(stored&0x10 != 0)*FlipFacing
}

// SerializedPrefix is the size of the Vulkan header before a serialized structure with so many instances.
func SerializedPrefix(instances uint32) uint32 { return 56 + 8*instances }

// CountInstances sets the level from a header's count of input instances, which must not exceed the inputs.
func (h *Header) CountInstances(s *Structure, count uint32) {
	h.Level = s.InputLevel
	if h.Level == UnknownLevel {
		h.Level = BottomLevel + Level(Bit(count != 0))
	} else if inputs := Bit(h.Level == TopLevel) * s.Primitives; count > inputs {
		h.Root.Fault = FaultAt(fault.BadHeader, 0, fault.FieldInstances, count, inputs)
	}
}
