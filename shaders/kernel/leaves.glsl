// Code generated from internal/kernel/leaves.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_ShortRange = 16u;

bool kernel_Structure_Admits(uint s, kernel_Link link) {
	if (link.Kind == kernel_NodeLink) {
		return link.Key - structures[s].FirstKey < structures[s].Keys;
	} else if (link.Kind == kernel_ListLink) {
		return link.Key < structures[s].ListKeys;
	} else if (link.Kind == kernel_RangeLink) {
		uint room = structures[s].Header.Entries - min(link.Tag, structures[s].Header.Entries);
		return link.Count != 0u && kernel_Advance(0u, link.Count, structures[s].Header.Step) <= offset_of(room);
	}
	return false;
}

uint kernel_Structure_EntryBudget(uint s) {
	uint entries = min(structures[s].Header.Entries, 0x40000000u /* bvh.MaxPrimitives */);
	if (structures[s].HasInputs && structures[s].Primitives < (entries >> 14u)) {
		entries = structures[s].Primitives << 14u;
	}
	return 2u * entries + 0x10000u;
}

kernel_Link kernel_Structure_Rest(uint s, kernel_Link link, kernel_Item item) {
	if (link.Kind == kernel_ListLink) {
		return item.Next;
	}
	link.Tag += structures[s].Header.Step;
	link.Count--;
	if (link.Count == 0u) {
		link.Kind = kernel_NoLink;
	}
	return link;
}

bool kernel_Structure_IsBlank(uint s, kernel_Link link, kernel_Item item) {
	return !structures[s].HasInputs && link.Kind == kernel_RangeLink && item.Form == kernel_Reference && item.Fault.Code == 0u;
}

kernel_Stored kernel_Item_Part(kernel_Item item, uint part) {
	if (part == 0u || item.Count < 2u) {
		return item.First;
	}
	return item.Second;
}

bool kernel_Item_HasCorners(kernel_Item item) {
	return item.Form >= kernel_BoxCopy && item.Form <= kernel_EdgeCopy;
}

uint kernel_Geometry_Parts(uint g, kernel_Item item) {
	if (geometries[g].Type == 1u /* bvh.Quads */ && item.Form == kernel_Reference) {
		return 2u;
	}
	return item.Count;
}

uint kernel_TypeOf(uint form) {
	if (form == kernel_BoxReference || form == kernel_BoxCopy) {
		return 2u /* bvh.AABBs */;
	} else if (form == kernel_InstanceCopy) {
		return 3u /* bvh.Instances */;
	}
	return 0u /* bvh.Triangles */;
}

bool kernel_Geometry_Accepts(uint g, uint form) {
	return form == kernel_Reference && geometries[g].Type != 4u /* bvh.Null */ || geometries[g].Type == kernel_TypeOf(form) || geometries[g].Type == 1u /* bvh.Quads */ && form == kernel_TriangleCopy;
}

uint kernel_Structure_InstanceIndex(uint s, uint g, kernel_Item item) {
	if (structures[s].IndexPerInstance) {
		return item.Geometry - geometries[g].Index;
	}
	return item.First.Index;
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
	if (p.Grade > kernel_Huge || p.Grade == kernel_Huge && !kernel_Structure_FollowsVulkanOrDXR(s)) {
		return true;
	}
	return geometries[g].Mask == 0u || !structures[s].Header.KeepsDegenerates && (kernel_Primitive_RepeatsVertex(p) || !structures[s].AllowUpdate && kernel_Primitive_IsDegenerate(p));
}

bool kernel_Structure_IsInactive(uint s, kernel_Instance input_) {
	return input_.Placeholder || input_.Naming == kernel_ByAddress && input_.Start == zero_kernel_Address && structures[s].API != 4u /* bvh.NoAPI */;
}
