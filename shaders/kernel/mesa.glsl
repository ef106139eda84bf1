// Code generated from internal/kernel/mesa.go by "go generate ./shaders". DO NOT EDIT.

void kernel_Item_ReferMesa(inout kernel_Item item, uint form, uint geometry, uint index) {
	kernel_Item_Refer(item, form, geometry & 0xfffffffu, index);
	item.Opaque = geometry >> 31u;
}

uint kernel_MesaFlags(uint stored) {
	return (kernel_Bit((stored & 0x80u) != 0u) * kernel_ForceOpaque) | (kernel_Bit((stored & 0x40u) == 0u) * kernel_ForceNonOpaque) | (kernel_Bit((stored & 0x20u) != 0u) * kernel_DisableCulling) | (kernel_Bit((stored & 0x10u) != 0u) * kernel_FlipFacing);
}

uint kernel_SerializedPrefix(uint instances) {
	return 56u + 8u * instances;
}

void kernel_Header_CountInstances(inout kernel_Header h, uint s, uint count) {
	h.Level = structures[s].InputLevel;
	if (h.Level == kernel_UnknownLevel) {
		h.Level = kernel_BottomLevel + kernel_Bit(count != 0u);
	} else {
		{
			uint inputs = kernel_Bit(h.Level == kernel_TopLevel) * structures[s].Primitives;
			if (count > inputs) {
				h.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 4u /* fault.FieldInstances */, count, inputs);
			}
		}
	}
}
