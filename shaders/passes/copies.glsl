// Code generated from cpu/copies.go by "go generate ./shaders". DO NOT EDIT.

bool cpu_matches(uint s, uint g, kernel_Stored stored) {
	uint form = w_item.Form;
	if (form <= kernel_BoxReference || form == kernel_TriangleCopy && stored.Corner == w_primitive.Corner) {
		return true;
	}
	if (form == kernel_IndexCopy) {
		return cpu_matchesIndices(s, g, stored);
	}
	if (form == kernel_BoxCopy && structures[s].API == 2u /* bvh.DXR */) {
		return true;
	}
	if (w_primitive.Grade >= kernel_Infinite && cpu_cannotBeHit(form, stored.Corner)) {
		return true;
	}
	uvec3[3] expected = w_primitive.Corner;
	uint turns = 1u;
	if (form != kernel_BoxCopy && (w_item.Rotated || structures[s].API == 2u /* bvh.DXR */)) {
		turns = 3u;
	}
	kernel_Fault first = zero_kernel_Fault;
	for (uint turn = 0u; turn < turns; turn++) {
		kernel_Fault f = cpu_difference(form, stored.Corner, expected, w_primitive.Slack);
		if (f.Code == 0u) {
			return true;
		}
		if (turn == 0u) {
			first = f;
		}
		expected = uvec3[3](expected[1], expected[2], expected[0]);
	}
	cpu_emit(s, cpu_leafFault(116u /* fault.VertexDiffers */, geometries[g].Index, stored.Index, first.Detail, first.Found, first.Expected));
	return false;
}

bool cpu_matchesIndices(uint s, uint g, kernel_Stored stored) {
	for (uint corner = 0u; corner < 3u; corner++) {
		uint expected = w_primitive.Vertex[corner] - geometries[g].FirstVertex;
		if (stored.Corner[0][corner] != expected) {
			cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, stored.Index, 2u /* uint32(fault.FieldIndices) */, stored.Corner[0][corner], expected));
			return false;
		}
	}
	return true;
}

bool cpu_cannotBeHit(uint form, uvec3[3] corner) {
	kernel_Primitive p = zero_kernel_Primitive;
	kernel_Primitive_SetCopy(p, form, corner);
	return p.Grade > kernel_Huge || kernel_Primitive_IsDegenerate(p);
}

kernel_Fault cpu_difference(uint form, uvec3[3] stored, uvec3[3] corner, uvec3 slack) {
	uint coordinates = 9u;
	if (form == kernel_BoxCopy) {
		coordinates = 6u;
	}
	for (uint i = 0u; i < coordinates; i++) {
		uint axis = i % 3u;
		uint found = kernel_PickCorner(stored, i / 3u)[axis];
		uint expected = kernel_PickCorner(corner, i / 3u)[axis];
		uint allowed = slack[axis];
		if (form == kernel_EdgeCopy && i >= 3u) {
			expected = kernel_Difference(expected, corner[0][axis]);
			allowed = kernel_Sum(kernel_Sum(allowed, allowed), allowed);
		}
		if (!cpu_within(found, expected, allowed)) {
			return kernel_NewFault(116u /* fault.VertexDiffers */, i, found, expected);
		}
	}
	return zero_kernel_Fault;
}

bool cpu_within(uint a, uint b, uint slack) {
	if (kernel_KeyOf(a) == kernel_KeyOf(b)) {
		return true;
	}
	return slack != 0u && (kernel_Difference(a, b) & kernel_Magnitude) <= min(slack, 0x7f7fffffu /* kernel.Infinity - 1 */);
}

kernel_Item w_item = zero_kernel_Item;
kernel_Primitive w_primitive = zero_kernel_Primitive;
