// Code generated from internal/kernel/primitive.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_Sound = 0u;
const uint kernel_Huge = 1u;
const uint kernel_Inverted = 2u;
const uint kernel_Infinite = 3u;
const uint kernel_NaN = 4u;
const uint kernel_NaNInX = 5u;
const uint kernel_BadIndex = 6u;

const uint kernel_HugeBits = 0x5dccb9a2u;

struct kernel_Primitive {
	uvec3[3] Corner;
	uvec3 Slack;
	uvec3 Vertex;
	bool IsBox;
	uint Grade;
	uint Flaw;
};
const kernel_Primitive zero_kernel_Primitive = kernel_Primitive(uvec3[3](uvec3(0u), uvec3(0u), uvec3(0u)), uvec3(0u), uvec3(0u), false, 0u, 0u);
#define copy_kernel_Primitive(v) kernel_Primitive(v.Corner, v.Slack, v.Vertex, v.IsBox, v.Grade, v.Flaw)

void kernel_Geometry_Read(uint g, uint index, uint half_, bool plain, inout kernel_Primitive p) {
	if (geometries[g].Type == 2u /* bvh.AABBs */) {
		uint at = kernel_Array_At(copy_kernel_Array(geometries[g].Data), index);
		if (geometries[g].Indices.Format == 0u) {
			kernel_Primitive_SetBox(p, kernel_Span_Vec(copy_kernel_Span(geometries[g].Data.Span), at), kernel_Span_Vec(copy_kernel_Span(geometries[g].Data.Span), at + 12u));
		} else {
			kernel_Primitive_SetBox(p, kernel_Span_Vec(copy_kernel_Span(geometries[g].Data.Span), at), kernel_Span_Vec(copy_kernel_Span(geometries[g].Indices.Span), kernel_Array_At(copy_kernel_Array(geometries[g].Indices), index)));
		}
	} else {
		uvec3 indices = uvec3(3u * index, 3u * index + 1u, 3u * index + 2u);
		if (geometries[g].Type == 1u /* bvh.Quads */) {
			indices = uvec3(4u * index + 2u * half_, 4u * index + 1u + 2u * half_, 4u * index + 3u - 2u * half_);
		}
		if (geometries[g].Indices.Format != 0u) {
			indices = uvec3(kernel_Array_Index(copy_kernel_Array(geometries[g].Indices), indices[0]), kernel_Array_Index(copy_kernel_Array(geometries[g].Indices), indices[1]), kernel_Array_Index(copy_kernel_Array(geometries[g].Indices), indices[2]));
		}
		kernel_Geometry_ReadVertices(g, indices, plain, p);
	}
}

void kernel_Geometry_ReadVertices(uint g, uvec3 indices, bool plain, inout kernel_Primitive p) {
	uint first = geometries[g].FirstVertex;
	uint room = kernel_None - first;
	p.Vertex = uvec3(min(indices[0], room) + first, min(indices[1], room) + first, min(indices[2], room) + first);
	p.IsBox = false;
	p.Slack = uvec3(0u);
	if (max(max(p.Vertex[0], p.Vertex[1]), p.Vertex[2]) >= geometries[g].Data.Count) {
		p.Grade = kernel_BadIndex;
		p.Flaw = 3u * kernel_Bit(p.Vertex[0] < geometries[g].Data.Count) * (1u + kernel_Bit(p.Vertex[1] < geometries[g].Data.Count));
	} else {
		if (plain || geometries[g].Plain) {
			kernel_Span data = geometries[g].Data.Span;
			p.Corner[0] = kernel_Span_Vec(data, kernel_Array_At(copy_kernel_Array(geometries[g].Data), p.Vertex[0]));
			p.Corner[1] = kernel_Span_Vec(data, kernel_Array_At(copy_kernel_Array(geometries[g].Data), p.Vertex[1]));
			p.Corner[2] = kernel_Span_Vec(data, kernel_Array_At(copy_kernel_Array(geometries[g].Data), p.Vertex[2]));
		} else {
			kernel_Geometry_convert(g, p);
		}
		kernel_Primitive_grade(p);
	}
}

void kernel_Primitive_SetBox(inout kernel_Primitive p, uvec3 low, uvec3 high) {
	p.Corner = uvec3[3](low, high, low);
	p.Vertex = uvec3(kernel_None, kernel_None, kernel_None);
	p.IsBox = true;
	p.Slack = uvec3(0u);
	kernel_Primitive_grade(p);
	if (p.Grade > kernel_Infinite) {
	} else {
		uint inverted = kernel_Bit(kernel_KeyOf(low[0]) > kernel_KeyOf(high[0])) | (kernel_Bit(kernel_KeyOf(low[1]) > kernel_KeyOf(high[1])) << 1u) | (kernel_Bit(kernel_KeyOf(low[2]) > kernel_KeyOf(high[2])) << 2u);
		if (inverted != 0u) {
			p.Grade = kernel_Inverted;
			p.Flaw = kernel_LowestBit(inverted);
		}
	}
}

void kernel_Primitive_SetCopy(inout kernel_Primitive p, uint form, uvec3[3] corner) {
	if (form == kernel_BoxCopy) {
		kernel_Primitive_SetBox(p, corner[0], corner[1]);
	} else {
		p.Corner = corner;
		p.Vertex = uvec3(kernel_None, kernel_None, kernel_None);
		p.IsBox = false;
		p.Slack = uvec3(0u);
		if (form == kernel_EdgeCopy) {
			for (uint axis = 0u; axis < 3u; axis++) {
				p.Corner[1] = with_component(p.Corner[1], axis, kernel_Sum(component(corner[0], axis), component(corner[1], axis)));
				p.Corner[2] = with_component(p.Corner[2], axis, kernel_Sum(component(corner[0], axis), component(corner[2], axis)));
				uint largest = kernel_Largest(uvec3(component(corner[0], axis), component(corner[1], axis), component(corner[2], axis)));
				p.Slack = with_component(p.Slack, axis, kernel_Narrow(kernel_Mul(kernel_Wide(min(largest, 0x7f7fffffu /* Infinity - 1 */)), packDouble2x32(uvec2(0x0u, 0x3e880000u)) /* 3 * Unit */)));
			}
		}
		kernel_Primitive_grade(p);
	}
}

void kernel_Primitive_grade(inout kernel_Primitive p) {
	p.Grade = kernel_Sound;
	p.Flaw = 0u;
	if (max(max(kernel_Largest(p.Corner[0]), kernel_Largest(p.Corner[1])), kernel_Largest(p.Corner[2])) < kernel_HugeBits) {
	} else {
		for (uint i = 0u; i < 9u; i++) {
			uint magnitude = kernel_Primitive_Coordinate(p, i) & kernel_Magnitude;
			uint grade = kernel_Sound;
			if (magnitude > kernel_Infinity && i % 3u == 0u && (i == 0u || !p.IsBox)) {
				grade = kernel_NaNInX;
			} else if (magnitude > kernel_Infinity) {
				grade = kernel_NaN;
			} else if (magnitude == kernel_Infinity) {
				grade = kernel_Infinite;
			} else if (magnitude >= kernel_HugeBits) {
				grade = kernel_Huge;
			}
			if (grade > p.Grade) {
				p.Grade = grade;
				p.Flaw = i;
			}
		}
	}
}

uint kernel_Primitive_Coordinate(kernel_Primitive p, uint i) {
	return component(kernel_PickCorner(p.Corner, i / 3u), i % 3u);
}

uvec3 kernel_PickCorner(uvec3[3] corner, uint i) {
	uvec3 go_result = uvec3(0u);
	if (i == 0u) {
		go_result = corner[0];
	} else if (i == 1u) {
		go_result = corner[1];
	} else {
		go_result = corner[2];
	}
	return go_result;
}

kernel_Box kernel_Primitive_Bounds(kernel_Primitive p) {
	ivec3 a = kernel_keysOf(p.Corner[0]);
	ivec3 b = kernel_keysOf(p.Corner[1]);
	ivec3 c = kernel_keysOf(p.Corner[2]);
	kernel_Box box = kernel_Box(ivec3(min(min(a[0], b[0]), c[0]), min(min(a[1], b[1]), c[1]), min(min(a[2], b[2]), c[2])), ivec3(max(max(a[0], b[0]), c[0]), max(max(a[1], b[1]), c[1]), max(max(a[2], b[2]), c[2])));
	if (p.Slack != uvec3(0u)) {
		for (uint axis = 0u; axis < 3u; axis++) {
			box.Min = with_component(box.Min, axis, kernel_KeyOf(kernel_Sum(kernel_BitsOf(component(box.Min, axis)), component(p.Slack, axis))));
			box.Max = with_component(box.Max, axis, kernel_KeyOf(kernel_Difference(kernel_BitsOf(component(box.Max, axis)), component(p.Slack, axis))));
		}
	}
	return box;
}

bool kernel_Primitive_RepeatsVertex(kernel_Primitive p) {
	return p.Vertex[0] != kernel_None && (p.Vertex[0] == p.Vertex[1] || p.Vertex[1] == p.Vertex[2] || p.Vertex[2] == p.Vertex[0]);
}

bool kernel_Primitive_IsDegenerate(kernel_Primitive p) {
	bool go_result = false;
	if (p.IsBox) {
		go_result = kernel_keysOf(p.Corner[0]) == kernel_keysOf(p.Corner[1]);
	} else {
		dvec3 a = dvec3(0.0LF);
		dvec3 b = dvec3(0.0LF);
		for (uint axis = 0u; axis < 3u; axis++) {
			a = with_component(a, axis, go_sub(kernel_Wide(component(p.Corner[1], axis)), kernel_Wide(component(p.Corner[0], axis))));
			b = with_component(b, axis, go_sub(kernel_Wide(component(p.Corner[2], axis)), kernel_Wide(component(p.Corner[0], axis))));
		}
		go_result = kernel_Mul(a[0], b[1]) == kernel_Mul(a[1], b[0]) && kernel_Mul(a[1], b[2]) == kernel_Mul(a[2], b[1]) && kernel_Mul(a[2], b[0]) == kernel_Mul(a[0], b[2]);
	}
	return go_result;
}
