// Code generated from internal/kernel/prepare.go by "go generate ./shaders". DO NOT EDIT.

void kernel_Structure_Prepare(uint s, inout kernel_Node node, inout kernel_Slot slot) {
	kernel_Header header = kernel_Header(zero_kernel_Slot, 0u, 0u, false, 0u, 1u, 0u, 0u, uint[16](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u));
	header.Root.Box = kernel_Everything();
	kernel_Box bounds = kernel_Everything();
	if (structures[s].HasTree) {
		header = kernel_Structure_DecodeHeader(s, header);
	}
	if (header.Root.Fault.Code == 33u /* fault.Truncated */ && structures[s].Nodes.Size == 0u && structures[s].Headless && structures[s].HasInputs && (structures[s].Primitives == 0u || structures[s].API != 4u /* bvh.NoAPI */)) {
		header.Root.Fault.Code = 0u;
		bounds = kernel_Nothing();
	}
	if (structures[s].InputLevel != kernel_UnknownLevel) {
		header.Level = structures[s].InputLevel;
	}
	structures[s].Header = header;
	kernel_Link root = header.Root.Link;
	if (root.Kind != kernel_NoLink && !structures[s].ManyRoots) {
		bounds = header.Root.Box;
		if (root.Kind == kernel_NodeLink && bounds == kernel_Everything()) {
			bounds = kernel_Nothing();
			kernel_Structure_DecodeNode(s, root, node);
			for (uint i = 0u; node.Used > 0u && i < structures[s].Width; i++) {
				kernel_Structure_DecodeSlot(s, root, node, i, slot);
				if (slot.Link.Kind != kernel_NoLink) {
					kernel_Box_Unite(bounds, slot.Box);
				}
			}
		}
	}
	structures[s].Bounds = bounds;
}

void kernel_Geometry_Prepare(uint g) {
	geometries[g].Primitives = kernel_Geometry_CountPrimitives(g);
	geometries[g].Usable = kernel_Geometry_IsReadable(g);
}

bool kernel_Geometry_IsReadable(uint g) {
	return kernel_Array_IsSound(copy_kernel_Array(geometries[g].Data)) && kernel_Array_IsSound(copy_kernel_Array(geometries[g].Indices)) && (!geometries[g].HasTransform || kernel_FirstNonFinite(geometries[g].Transform) == kernel_None);
}

uint kernel_Geometry_CountPrimitives(uint g) {
	uint go_result = 0u;
	if (kernel_Span_Holds(copy_kernel_Span(geometries[g].StoredCount), 0u, 4u)) {
		go_result = min(geometries[g].Room, kernel_Geometry_PrimitivesIn(g, kernel_Span_Word(copy_kernel_Span(geometries[g].StoredCount), 0u)));
	} else {
		go_result = geometries[g].Room;
	}
	return go_result;
}

bool kernel_Array_IsSound(kernel_Array a) {
	return a.Format == 0u || a.Stride % a.Alignment == 0u && kernel_Array_Capacity(a) == a.Count;
}

uint kernel_Geometry_Corners(uint g) {
	uint go_result = 0u;
	if (geometries[g].Type == 0u /* bvh.Triangles */) {
		go_result = 3u;
	} else if (geometries[g].Type == 1u /* bvh.Quads */) {
		go_result = 4u;
	} else {
		go_result = 1u;
	}
	return go_result;
}

uint kernel_Geometry_PrimitivesIn(uint g, uint count) {
	if (geometries[g].Indices.Format == 0u) {
		count -= min(count, geometries[g].FirstVertex);
	}
	return count / kernel_Geometry_Corners(g);
}
