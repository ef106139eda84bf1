// Code generated from internal/kernel/vertices.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_normalisedError = 4u;
const uint kernel_transformError = 5u;
#define kernel_flushError packDouble2x32(uvec2(0x0u, 0x383c0000u))

void kernel_Geometry_convert(uint g, inout kernel_Primitive p) {
	dvec3 slack = dvec3(0.0LF);
	double units = 0.0LF;
	if (geometries[g].Data.Format > 4u /* bvh.Float16x2 */) {
		units = packDouble2x32(uvec2(0x0u, 0x3e900000u)) /* normalisedError * Unit */;
	}
	if (geometries[g].HasTransform) {
		units = go_add(units, packDouble2x32(uvec2(0x0u, 0x3e940000u)) /* transformError * Unit */);
	}
	for (uint corner = 0u; corner < 3u; corner++) {
		uvec3 v = kernel_Geometry_vertex(g, component(p.Vertex, corner));
		if (units != 0.0LF && kernel_IsFinite(kernel_Largest(v))) {
			dvec3 x = dvec3(kernel_Wide(v[0]), kernel_Wide(v[1]), kernel_Wide(v[2]));
			for (uint axis = 0u; axis < 3u; axis++) {
				double size = kernel_Abs(component(x, axis));
				if (geometries[g].HasTransform) {
					dvec4 row = kernel_WideRow(geometries[g].Transform[axis]);
					v = with_component(v, axis, kernel_Narrow(kernel_Apply(row, x)));
					size = go_add(kernel_ApplyAbs(row, x), packDouble2x32(uvec2(0x0u, 0x39bc0000u)) /* flushError / Unit */);
				}
				slack = with_component(slack, axis, go_max(component(slack, axis), kernel_Mul(size, units)));
			}
		}
		p.Corner = uvec3[3](p.Corner[1], p.Corner[2], v);
	}
	p.Slack = uvec3(min(kernel_Narrow(slack[0]), 0x7f7fffffu /* Infinity - 1 */), min(kernel_Narrow(slack[1]), 0x7f7fffffu /* Infinity - 1 */), min(kernel_Narrow(slack[2]), 0x7f7fffffu /* Infinity - 1 */));
}

uvec3 kernel_Geometry_vertex(uint g, uint index) {
	uvec3 v = uvec3(0u);
	uint format = geometries[g].Data.Format;
	uint components = 2u + (format & 1u);
	for (uint axis = 0u; axis < components; axis++) {
		v = with_component(v, axis, kernel_component(copy_kernel_Span(geometries[g].Data.Span), kernel_Array_At(copy_kernel_Array(geometries[g].Data), index), format, axis));
	}
	return v;
}

uint kernel_component(kernel_Span data, uint at, uint format, uint axis) {
	uint go_result = 0u;
	bool go_returned = false;
	if (format <= 2u /* bvh.Float32x2 */) {
		go_result = kernel_Span_Word(data, kernel_Advance(at, axis, 4u));
	} else {
		int value = 0;
		double scale = 0.0LF;
		if (format <= 8u /* bvh.Unorm16x2 */) {
			uint half_ = kernel_Span_Half(data, kernel_Advance(at, axis, 2u));
			if (format <= 4u /* bvh.Float16x2 */) {
				go_result = kernel_FromHalf(half_);
				go_returned = true;
			} else {
				value = int(half_);
				scale = packDouble2x32(uvec2(0x100010u, 0x3ef00010u));
				if (format <= 6u /* bvh.Snorm16x2 */) {
					value = max((value << 16u) >> 16u, -32767);
					scale = packDouble2x32(uvec2(0x400080u, 0x3f000020u));
				}
			}
		} else if (format <= 12u /* bvh.Unorm8x2 */) {
			value = int(kernel_Span_Byte(data, kernel_Advance(at, axis, 1u)));
			scale = packDouble2x32(uvec2(0x10101010u, 0x3f701010u));
			if (format <= 10u /* bvh.Snorm8x2 */) {
				value = max((value << 24u) >> 24u, -127);
				scale = packDouble2x32(uvec2(0x81020408u, 0x3f802040u));
			}
		} else {
			value = int(go_shr(kernel_Span_Word(data, at), 10u * axis) & 1023u);
			scale = packDouble2x32(uvec2(0x401004u, 0x3f500401u));
		}
		if (!go_returned) {
			go_result = kernel_Narrow(kernel_Mul(double(value), scale));
		}
	}
	return go_result;
}
