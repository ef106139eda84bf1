// Code generated from cpu/inputs.go by "go generate ./shaders". DO NOT EDIT.

const uint cpu_mostPrimitives = 0x1fffffffu;
const uint cpu_mostInstances = 0xffffffu;

const uint cpu_vulkanBoxAlignment = 8u;

const uint cpu_uint16Vertices = 0x10000u;

const uint cpu_required = 0u;
const uint cpu_optional = 1u;
const uint cpu_inactive = 2u;
const uint cpu_faulty = 3u;

kernel_Fault cpu_inputFault(uint code, uint geometry, uint primitive, uint detail, uint found, uint expected) {
	kernel_Fault f = kernel_NewFault(code, detail, found, expected);
	f.Geometry = geometry;
	f.Primitive = primitive;
	return f;
}

void cpu_describe(uint row) {
	uint g = kernel_Structure_Geometry(cpu_structure(0u), row);
	uint s = cpu_structure(geometries[g].Owner);
	if (geometries[g].Type == 4u /* bvh.Null */ || cpu_skips(cpu_flags(s))) {
	} else {
		uint field = 1u /* fault.FieldVertices */;
		kernel_Array data = geometries[g].Data;
		uint alignment = data.Alignment;
		if (geometries[g].Type == 2u /* bvh.AABBs */) {
			field = 3u /* fault.FieldBoxes */;
			if (structures[s].API == 1u /* bvh.Vulkan */ && data.Format == 48u /* bvh.AABB */) {
				alignment = cpu_vulkanBoxAlignment;
			}
		} else if (geometries[g].Type == 3u /* bvh.Instances */) {
			field = 4u /* fault.FieldInstances */;
		}
		cpu_checkArray(s, geometries[g].Index, data, field, alignment);
		cpu_checkIndices(s, g);
		if (geometries[g].HasTransform) {
			cpu_checkTransform(s, g);
		}
		if (kernel_Structure_FollowsVulkanOrDXR(s)) {
			cpu_checkMixture(s, g);
		}
	}
}

void cpu_checkArray(uint s, uint geometry, kernel_Array a, uint field, uint alignment) {
	if (a.Format == 0u) {
	} else {
		if (kernel_Array_Capacity(a) < a.Count) {
			cpu_emit(s, cpu_inputFault(1u /* fault.BufferOverrun */, geometry, kernel_None, field, a.Count, kernel_Array_Capacity(a)));
		}
		if (a.Stride % alignment != 0u) {
			cpu_emit(s, cpu_inputFault(2u /* fault.BadStride */, geometry, kernel_None, field, a.Stride, alignment));
		}
	}
}

void cpu_checkIndices(uint s, uint g) {
	kernel_Array indices = geometries[g].Indices;
	uint field = 2u /* fault.FieldIndices */;
	if (geometries[g].Type == 2u /* bvh.AABBs */) {
		field = 3u /* fault.FieldBoxes */;
	}
	cpu_checkArray(s, geometries[g].Index, indices, field, indices.Alignment);
	if (indices.Count % kernel_Geometry_Corners(g) != 0u && geometries[g].StoredCount.Size == 0u) {
		cpu_emit(s, cpu_inputFault(3u /* fault.PartialPrimitive */, geometries[g].Index, kernel_None, 2u /* uint32(fault.FieldIndices) */, indices.Count, kernel_Geometry_Corners(g)));
	}
	if (indices.Format == 0u && geometries[g].FirstVertex > geometries[g].Data.Count) {
		cpu_emit(s, cpu_inputFault(4u /* fault.IndexOutOfRange */, geometries[g].Index, 0u, 1u, geometries[g].FirstVertex, geometries[g].Data.Count));
	}
	uint vertices = geometries[g].Data.Count - min(geometries[g].Data.Count, geometries[g].FirstVertex);
	if (indices.Format == 32u /* bvh.Uint16 */ && vertices > cpu_uint16Vertices && indices.Count + kernel_Geometry_Corners(g) > vertices) {
		cpu_emit(s, cpu_inputFault(5u /* fault.IndicesTooNarrow */, geometries[g].Index, kernel_None, 0u, vertices, cpu_uint16Vertices));
	}
}

void cpu_checkTransform(uint s, uint g) {
	uvec4[3] transform = geometries[g].Transform;
	uint entry = kernel_FirstNonFinite(transform);
	if (entry != kernel_None) {
		if (structures[s].API != 2u /* bvh.DXR */ || !kernel_IsNaN(kernel_Entry(transform, entry))) {
			cpu_emit(s, cpu_nonFiniteTransform(s, geometries[g].Index, kernel_None, entry, kernel_Entry(transform, entry)));
		}
	} else if (structures[s].API == 1u /* bvh.Vulkan */) {
		dvec4[3] wide = kernel_Widen(transform);
		kernel_Inversion inversion = kernel_Invert(wide);
		if (kernel_Inversion_IsSingular(inversion)) {
			cpu_emit(s, cpu_inputFault(11u /* fault.SingularTransform */, geometries[g].Index, kernel_None, 0u, 0u, 0u));
		}
	}
}

kernel_Fault cpu_nonFiniteTransform(uint s, uint geometry, uint instance, uint entry, uint value) {
	kernel_Fault go_result = zero_kernel_Fault;
	if (structures[s].API == 3u /* bvh.LevelZero */) {
		go_result = cpu_inputFault(9u /* fault.DroppedInput */, geometry, instance, 64u /* uint32(fault.FieldTransform) */, value, 0u);
	} else {
		go_result = cpu_inputFault(10u /* fault.NonFiniteTransform */, geometry, instance, entry, value, 0u);
	}
	return go_result;
}

void cpu_checkMixture(uint s, uint g) {
	bool instances = geometries[g].Type == 3u /* bvh.Instances */;
	if (geometries[g].Type != structures[s].FirstType || instances && geometries[g].Before > 0u) {
		uint rule = 3u - kernel_Bit(instances);
		if (structures[s].FirstType == 3u /* bvh.Instances */) {
			rule = kernel_Bit(instances);
		}
		cpu_emit(s, cpu_inputFault(13u /* fault.MixedGeometry */, geometries[g].Index, kernel_None, rule, geometries[g].Type, structures[s].FirstType));
	}
	uint most = cpu_mostPrimitives + kernel_Bit(structures[s].API == 2u /* bvh.DXR */);
	if (instances) {
		most -= 0x1f000000u /* mostPrimitives - mostInstances */;
	}
	if (geometries[g].Before <= most && geometries[g].Before + geometries[g].Primitives > most) {
		uint rule = kernel_Bit(geometries[g].Type == 2u /* bvh.AABBs */) + 2u * kernel_Bit(instances);
		cpu_emit(s, cpu_inputFault(17u /* fault.TooManyInputs */, geometries[g].Index, kernel_None, rule, geometries[g].Before + geometries[g].Primitives, most));
	}
}

kernel_Fault cpu_primitiveFault(uint s, uint g, uint index) {
	uint grade = w_primitive.Grade;
	uint flaw = w_primitive.Flaw;
	kernel_Fault f = cpu_inputFault(0u, geometries[g].Index, index, flaw % 3u, kernel_Primitive_Coordinate(w_primitive, flaw), 0u);
	uint field = 1u /* fault.FieldVertices */;
	if (w_primitive.IsBox) {
		field = 3u /* fault.FieldBoxes */;
	}
	if (grade == kernel_BadIndex) {
		f = cpu_inputFault(4u /* fault.IndexOutOfRange */, geometries[g].Index, index, kernel_Bit(geometries[g].Indices.Format == 0u), component(w_primitive.Vertex, flaw / 3u), geometries[g].Data.Count);
		field = 2u /* fault.FieldIndices */;
	} else if (grade == kernel_Inverted && structures[s].API != 2u /* bvh.DXR */) {
		f.Code = 8u /* fault.InvertedBox */;
		f.Expected = kernel_Primitive_Coordinate(w_primitive, flaw + 3u);
	} else if (grade == kernel_Huge || grade == kernel_Infinite) {
		f.Code = 7u /* fault.HugeInput */;
	} else if (grade == kernel_NaN || grade == kernel_NaNInX && !kernel_Structure_FollowsVulkanOrDXR(s)) {
		f.Code = 6u /* fault.NaNInput */;
	}
	if (grade != kernel_BadIndex) {
		f.Vertex = component(w_primitive.Vertex, flaw / 3u);
	}
	if (structures[s].API == 3u /* bvh.LevelZero */ && f.Code != 0u && f.Code != 7u /* fault.HugeInput */) {
		f.Code = 9u /* fault.DroppedInput */;
		f.Detail = field;
	}
	return f;
}

void cpu_judgePrimitive(uint s, uint g, uint index) {
	bool go_returned = false;
	kernel_Fault f = cpu_primitiveFault(s, g, index);
	if (f.Code == 0u) {
	} else {
		if (f.Vertex != kernel_None && geometries[g].VertexBits != kernel_None && w_phase == kernel_Reporting) {
			if (cpu_mark(w_params.Named + geometries[g].VertexBits, f.Vertex)) {
				go_returned = true;
			} else {
				f.Primitive = kernel_None;
			}
		}
		if (!go_returned) {
			cpu_emit(s, f);
		}
	}
}

uint cpu_judgeInstance(uint s, kernel_Fault f) {
	uint go_result = 0u;
	if (w_input.Fault.Code != 0u) {
		cpu_emit(s, cpu_recoded(f, w_input.Fault.Code, w_input.Fault.Detail, w_input.Fault.Found, w_input.Fault.Expected));
		go_result = cpu_faulty;
	} else if (kernel_Structure_IsInactive(s, w_input)) {
		go_result = cpu_inactive;
	} else {
		if (kernel_Structure_FollowsVulkanOrDXR(s) && (w_input.Flags & 12u /* forcedBoth */) == 12u /* forcedBoth */) {
			cpu_emit(s, cpu_recoded(f, 14u /* fault.ConflictingFlags */, 0u, w_input.Flags, 0u));
		}
		cpu_checkHitGroup(s, w_input.HitGroup, f);
		if (!w_input.HasForward && !w_input.HasInverse) {
			go_result = cpu_required;
		} else {
			uvec4[3] matrix = w_input.Forward;
			if (!w_input.HasForward) {
				matrix = w_input.Inverse;
			}
			uint entry = kernel_FirstNonFinite(matrix);
			if (entry != kernel_None) {
				kernel_Fault flaw = cpu_nonFiniteTransform(s, f.Geometry, f.Primitive, entry, kernel_Entry(matrix, entry));
				cpu_emit(s, cpu_recoded(f, flaw.Code, flaw.Detail, flaw.Found, 0u));
				if (structures[s].API == 3u /* bvh.LevelZero */) {
					go_result = cpu_optional;
				} else {
					go_result = cpu_faulty;
				}
			} else {
				dvec4[3] wide = kernel_Widen(matrix);
				kernel_Inversion inversion = kernel_Invert(wide);
				if (kernel_Inversion_IsSingular(inversion) && (structures[s].API == 1u /* bvh.Vulkan */ || structures[s].API == 4u /* bvh.NoAPI */)) {
					cpu_emit(s, cpu_recoded(f, 11u /* fault.SingularTransform */, 0u, 0u, 0u));
					go_result = cpu_faulty;
				} else {
					if (kernel_Inversion_IsIllConditioned(inversion)) {
						cpu_emit(s, cpu_recoded(f, 12u /* fault.IllConditionedTransform */, 0u, 0u, 0u));
					}
					if (w_input.Mask == 0u || kernel_Inversion_IsSingular(inversion)) {
						go_result = cpu_optional;
					} else {
						go_result = cpu_required;
					}
				}
			}
		}
	}
	return go_result;
}

void cpu_checkHitGroup(uint s, uint hitGroup, kernel_Fault f) {
	if (structures[s].HitGroups != 0u && hitGroup != kernel_None && hitGroup >= structures[s].HitGroups) {
		cpu_emit(s, cpu_recoded(f, 15u /* fault.HitGroupOutOfRange */, 0u, hitGroup, structures[s].HitGroups));
	}
}

kernel_Fault cpu_recoded(kernel_Fault f, uint code, uint detail, uint found, uint expected) {
	f.Code = code;
	f.Detail = detail;
	f.Found = found;
	f.Expected = expected;
	return f;
}

kernel_Primitive w_primitive = zero_kernel_Primitive;
uint w_phase = 0u;
kernel_Params w_params = zero_kernel_Params;
kernel_Instance w_input = zero_kernel_Instance;
