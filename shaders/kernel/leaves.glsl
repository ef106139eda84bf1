// Code generated from internal/kernel/leaves.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_ShortRange = 16u;

bool kernel_Structure_Admits(uint s, kernel_Link link) {
	bool go_result = false;
	if (link.Kind == kernel_NodeLink) {
		go_result = link.Key - structures[s].FirstKey < structures[s].Keys;
	} else if (link.Kind == kernel_ListLink) {
		go_result = link.Key < structures[s].ListKeys;
	} else if (link.Kind == kernel_RangeLink) {
		uint room = structures[s].Header.Entries - min(link.Tag, structures[s].Header.Entries);
		go_result = link.Count != 0u && kernel_Advance(0u, link.Count, structures[s].Header.Step) <= offset_of(room);
	} else {
		go_result = false;
	}
	return go_result;
}

uint kernel_Structure_EntryBudget(uint s) {
	uint entries = min(structures[s].Header.Entries, 0x40000000u /* bvh.MaxPrimitives */);
	if (structures[s].HasInputs && structures[s].Primitives < (entries >> 14u)) {
		entries = structures[s].Primitives << 14u;
	}
	return 2u * entries + 0x10000u;
}

kernel_Link kernel_Structure_Rest(uint s, kernel_Link link, kernel_Item item) {
	kernel_Link go_result = zero_kernel_Link;
	if (link.Kind == kernel_ListLink) {
		go_result = item.Next;
	} else {
		link.Tag += structures[s].Header.Step;
		link.Count--;
		if (link.Count == 0u) {
			link.Kind = kernel_NoLink;
		}
		go_result = link;
	}
	return go_result;
}

bool kernel_Structure_IsBlank(uint s, kernel_Link link, kernel_Item item) {
	return !structures[s].HasInputs && link.Kind == kernel_RangeLink && item.Form == kernel_Reference && item.Fault.Code == 0u;
}

kernel_Stored kernel_Item_Part(kernel_Item item, uint part) {
	kernel_Stored go_result = zero_kernel_Stored;
	if (part == 0u || item.Count < 2u) {
		go_result = item.First;
	} else {
		go_result = item.Second;
	}
	return go_result;
}

bool kernel_Item_HasCorners(kernel_Item item) {
	return item.Form >= kernel_BoxCopy && item.Form <= kernel_EdgeCopy;
}

uint kernel_Geometry_Parts(uint g, kernel_Item item) {
	uint go_result = 0u;
	if (geometries[g].Type == 1u /* bvh.Quads */ && item.Form == kernel_Reference) {
		go_result = 2u;
	} else {
		go_result = item.Count;
	}
	return go_result;
}

uint kernel_TypeOf(uint form) {
	uint go_result = 0u;
	if (form == kernel_BoxReference || form == kernel_BoxCopy) {
		go_result = 2u /* bvh.AABBs */;
	} else if (form == kernel_InstanceCopy) {
		go_result = 3u /* bvh.Instances */;
	} else {
		go_result = 0u /* bvh.Triangles */;
	}
	return go_result;
}

bool kernel_Geometry_Accepts(uint g, uint form) {
	return form == kernel_Reference && geometries[g].Type != 4u /* bvh.Null */ || geometries[g].Type == kernel_TypeOf(form) || geometries[g].Type == 1u /* bvh.Quads */ && form == kernel_TriangleCopy;
}

uint kernel_Structure_InstanceIndex(uint s, uint g, kernel_Item item) {
	uint go_result = 0u;
	if (structures[s].IndexPerInstance) {
		go_result = item.Geometry - geometries[g].Index;
	} else {
		go_result = item.First.Index;
	}
	return go_result;
}

void kernel_Instance_Inherit(inout kernel_Instance leaf, kernel_Instance input_) {
	if (!leaf.HasForward && input_.HasForward) {
		leaf.Forward = input_.Forward;
		leaf.HasForward = true;
	}
}

bool kernel_Structure_FollowsVulkanOrDXR(uint s) {
	return structures[s].API == 1u /* bvh.Vulkan */ || structures[s].API == 2u /* bvh.DXR */;
}

bool kernel_Structure_MayDrop(uint s, uint g, kernel_Primitive p) {
	bool go_result = false;
	if (p.Grade > kernel_Huge || p.Grade == kernel_Huge && !kernel_Structure_FollowsVulkanOrDXR(s)) {
		go_result = true;
	} else {
		go_result = geometries[g].Mask == 0u || !structures[s].Header.KeepsDegenerates && (kernel_Primitive_RepeatsVertex(p) || !structures[s].AllowUpdate && kernel_Primitive_IsDegenerate(p));
	}
	return go_result;
}

bool kernel_Structure_IsInactive(uint s, kernel_Instance input_) {
	return input_.Placeholder || input_.Naming == kernel_ByAddress && input_.Start == zero_kernel_Address && structures[s].API != 4u /* bvh.NoAPI */;
}
