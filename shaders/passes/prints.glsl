// Code generated from cpu/prints.go by "go generate ./shaders". DO NOT EDIT.

const uint cpu_firstSpread = 0x9e3779b1u;
const uint cpu_secondSpread = 0xb504f333u;

uint cpu_stir(uint hash, uint word, uint spread) {
	hash = (hash ^ word) * spread;
	hash = (hash ^ (hash >> 15u)) * spread;
	return hash ^ (hash >> 13u);
}

uint cpu_stirVec(uint hash, uvec3 v, uint spread) {
	return cpu_stir(cpu_stir(cpu_stir(hash, v[0], spread), v[1], spread), v[2], spread);
}

void cpu_takePrint(uint word) {
	uint row = cpu_geometryAt(word);
	uint g = kernel_Structure_Geometry(cpu_structure(0u), row);
	uint s = cpu_structure(geometries[g].Owner);
	uint first = 32u * word - geometries[g].FirstID;
	if (!geometries[g].Usable || first >= geometries[g].Primitives) {
	} else {
		uint count = min(32u, geometries[g].Primitives - first);
		uvec4 indices = uvec4(0u);
		uint values = 0u;
		uint inactive = 0u;
		for (uint bit = 0u; bit < count; bit++) {
			uint index = first + bit;
			if (w_withInstances && geometries[g].Type == 3u /* bvh.Instances */) {
				kernel_Geometry_ReadInstance(g, s, index, w_input);
				inactive |= go_shl(kernel_Bit(kernel_Structure_IsInactive(s, w_input)), bit);
				values += cpu_instanceHash(index);
				continue;
			}
			for (uint half_ = 0u; half_ <= kernel_Bit(geometries[g].Type == 1u /* bvh.Quads */); half_++) {
				kernel_Geometry_Read(g, index, half_, !w_withConversions, w_primitive);
				uvec3 vertex = w_primitive.Vertex;
				vertex = uvec3(vertex[0] - geometries[g].FirstVertex, vertex[1] - geometries[g].FirstVertex, vertex[2] - geometries[g].FirstVertex);
				uint a = cpu_stirVec(index, vertex, cpu_firstSpread);
				uint b = cpu_stirVec(index, vertex, cpu_secondSpread);
				indices = uvec4(indices[0] + a, indices[1] + b, indices[2] + a * index, indices[3] + b * index);
				if (w_primitive.Grade != kernel_BadIndex) {
					inactive |= go_shl(kernel_Bit(w_primitive.Grade == kernel_NaNInX), bit);
					values += cpu_stirVec(cpu_stirVec(cpu_stirVec(a, w_primitive.Corner[0], cpu_firstSpread), w_primitive.Corner[1], cpu_firstSpread), w_primitive.Corner[2], cpu_firstSpread);
				}
			}
		}
		cpu_store(w_params.Inactive + word, inactive);
		uint at = w_params.Prints + row * kernel_PrintWords;
		cpu_add(at + kernel_PrintCountWord, count);
		cpu_add(at + kernel_PrintValueWord, values);
		for (uint i = 0u; i < 4u; i++) {
			cpu_add(at + kernel_PrintIndexWord + i, component(indices, i));
		}
	}
}

uint cpu_instanceHash(uint index) {
	uint hash = cpu_stirVec(index, uvec3(w_input.Start.Low, w_input.Start.High, w_input.Mask), cpu_firstSpread);
	hash = cpu_stirVec(hash, uvec3(w_input.CustomIndex, w_input.HitGroup, w_input.Flags), cpu_firstSpread);
	for (uint i = 0u; i < 12u; i++) {
		hash = cpu_stir(cpu_stir(hash, kernel_Entry(w_input.Forward, i), cpu_firstSpread), kernel_Entry(w_input.Inverse, i), cpu_firstSpread);
	}
	return hash;
}

bool w_withInstances = false;
kernel_Instance w_input = zero_kernel_Instance;
bool w_withConversions = false;
kernel_Primitive w_primitive = zero_kernel_Primitive;
kernel_Params w_params = zero_kernel_Params;
