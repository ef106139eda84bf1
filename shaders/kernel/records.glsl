// Code generated from internal/kernel/records.go by "go generate ./shaders". DO NOT EDIT.

kernel_Box kernel_ReadBox(kernel_Span b, uint at) {
	return kernel_FloatBox(kernel_Span_Vec(b, at), kernel_Span_Vec(b, at + 12u));
}

const uint kernel_BasicFlags = 15u;

void kernel_Instance_SetWords(inout kernel_Instance instance, uint first, uint second) {
	instance.CustomIndex = first & 0xffffffu;
	instance.Mask = first >> 24u;
	instance.HitGroup = second & 0xffffffu;
	instance.Flags = second >> 24u;
}

void kernel_Item_Limit(inout kernel_Item item, uint at, uint count) {
	if (item.Form == kernel_InstanceCopy && item.First.Index >= count) {
		item.Fault = kernel_FaultAt(113u /* fault.UnknownPrimitive */, at, 0u, item.First.Index, count);
		item.Count = 0u;
	} else if (item.Form != kernel_InstanceCopy && item.Geometry >= count) {
		item.Fault = kernel_FaultAt(112u /* fault.UnknownGeometry */, at, 0u, item.Geometry, count);
		item.Count = 0u;
	}
}
