// Code generated from cpu/copies.go by "go generate ./shaders". DO NOT EDIT.

bool cpu_matches(uint s, uint g, kernel_Stored stored) {
	bool go_result = false;
	bool go_returned = false;
	uint form = w_item.Form;
	if (form <= kernel_BoxReference || form == kernel_TriangleCopy && stored.Corner == w_primitive.Corner) {
		go_result = true;
	} else if (form == kernel_IndexCopy) {
		go_result = cpu_matchesIndices(s, g, stored);
	} else if (form == kernel_BoxCopy && structures[s].API == 2u /* bvh.DXR */) {
		go_result = true;
	} else if (w_primitive.Grade >= kernel_Infinite && cpu_cannotBeHit(form, stored.Corner)) {
		go_result = true;
	} else {
		uvec3[3] expected = w_primitive.Corner;
		uint turns = 1u;
		if (form != kernel_BoxCopy && (w_item.Rotated || structures[s].API == 2u /* bvh.DXR */)) {
			turns = 3u;
		}
		kernel_Fault first = zero_kernel_Fault;
		for (uint turn = 0u; turn < turns; turn++) {
			kernel_Fault f = cpu_difference(form, stored.Corner, expected, w_primitive.Slack);
			if (f.Code == 0u) {
				go_result = true;
				go_returned = true;
				break;
			}
			if (turn == 0u) {
				first = f;
			}
			expected = uvec3[3](expected[1], expected[2], expected[0]);
		}
		if (!go_returned) {
			cpu_emit(s, cpu_leafFault(116u /* fault.VertexDiffers */, geometries[g].Index, stored.Index, first.Detail, first.Found, first.Expected));
			go_result = false;
		}
	}
	return go_result;
}

bool cpu_matchesIndices(uint s, uint g, kernel_Stored stored) {
	bool go_result = false;
	bool go_returned = false;
	for (uint corner = 0u; corner < 3u; corner++) {
		uint expected = component(w_primitive.Vertex, corner) - geometries[g].FirstVertex;
		if (component(stored.Corner[0], corner) != expected) {
			cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, stored.Index, 2u /* uint32(fault.FieldIndices) */, component(stored.Corner[0], corner), expected));
			go_result = false;
			go_returned = true;
			break;
		}
	}
	if (!go_returned) {
		go_result = true;
	}
	return go_result;
}

bool cpu_cannotBeHit(uint form, uvec3[3] corner) {
	kernel_Primitive p = zero_kernel_Primitive;
	kernel_Primitive_SetCopy(p, form, corner);
	return p.Grade > kernel_Huge || kernel_Primitive_IsDegenerate(p);
}

kernel_Fault cpu_difference(uint form, uvec3[3] stored, uvec3[3] corner, uvec3 slack) {
	kernel_Fault go_result = zero_kernel_Fault;
	bool go_returned = false;
	uint coordinates = 9u;
	if (form == kernel_BoxCopy) {
		coordinates = 6u;
	}
	for (uint i = 0u; i < coordinates; i++) {
		uint axis = i % 3u;
		uint found = component(kernel_PickCorner(stored, i / 3u), axis);
		uint expected = component(kernel_PickCorner(corner, i / 3u), axis);
		uint allowed = component(slack, axis);
		if (form == kernel_EdgeCopy && i >= 3u) {
			expected = kernel_Difference(expected, component(corner[0], axis));
			allowed = kernel_Sum(kernel_Sum(allowed, allowed), allowed);
		}
		if (!cpu_within(found, expected, allowed)) {
			go_result = kernel_NewFault(116u /* fault.VertexDiffers */, i, found, expected);
			go_returned = true;
			break;
		}
	}
	if (!go_returned) {
		go_result = zero_kernel_Fault;
	}
	return go_result;
}

bool cpu_within(uint a, uint b, uint slack) {
	bool go_result = false;
	if (kernel_KeyOf(a) == kernel_KeyOf(b)) {
		go_result = true;
	} else {
		go_result = slack != 0u && (kernel_Difference(a, b) & kernel_Magnitude) <= min(slack, 0x7f7fffffu /* kernel.Infinity - 1 */);
	}
	return go_result;
}

kernel_Item w_item = zero_kernel_Item;
kernel_Primitive w_primitive = zero_kernel_Primitive;
