// Code generated from internal/kernel/order.go by "go generate ./shaders". DO NOT EDIT.

fault_Record kernel_Fault_Record(kernel_Fault f, uint structure, uint when) {
	fault_Record r = fault_Record(f.Code, kernel_None, when, 0xaaaccaaau /* fault.Marker */, kernel_None, structure, f.Slot, f.Geometry, f.Primitive, f.Vertex, f.Detail, f.Found, f.Expected, f.Count, f.Related.Low, f.Related.High);
	if (f.Placed) {
		r.Position = kernel_Offset_Low(f.At);
		r.PositionHigh = kernel_Offset_High(f.At);
	}
	return r;
}

int kernel_Compare(fault_Record a, fault_Record b) {
	int order = kernel_compareQuads(uvec4(a.Structure, a.PositionHigh, a.Position, a.Slot), uvec4(b.Structure, b.PositionHigh, b.Position, b.Slot));
	if (order == 0) {
		order = kernel_compareQuads(uvec4(a.Code, a.Geometry, a.Primitive, a.Vertex), uvec4(b.Code, b.Geometry, b.Primitive, b.Vertex));
	}
	if (order == 0) {
		order = kernel_compareQuads(uvec4(a.Detail, a.Found, a.Expected, a.Count), uvec4(b.Detail, b.Found, b.Expected, b.Count));
	}
	if (order == 0) {
		order = kernel_compareQuads(uvec4(a.RelatedHigh, a.Related, 0u, 0u), uvec4(b.RelatedHigh, b.Related, 0u, 0u));
	}
	return order;
}

int kernel_compareQuads(uvec4 a, uvec4 b) {
	int go_result = 0;
	bool go_returned = false;
	for (uint i = 0u; i < 4u; i++) {
		if (component(a, i) != component(b, i)) {
			go_result = 1 - 2 * int(kernel_Bit(component(a, i) < component(b, i)));
			go_returned = true;
			break;
		}
	}
	if (!go_returned) {
		go_result = 0;
	}
	return go_result;
}

struct fault_Record {
	uint Code;
	uint Position;
	uint When;
	uint Marker;
	uint PositionHigh;
	uint Structure;
	uint Slot;
	uint Geometry;
	uint Primitive;
	uint Vertex;
	uint Detail;
	uint Found;
	uint Expected;
	uint Count;
	uint Related;
	uint RelatedHigh;
};
const fault_Record zero_fault_Record = fault_Record(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
#define copy_fault_Record(v) fault_Record(v.Code, v.Position, v.When, v.Marker, v.PositionHigh, v.Structure, v.Slot, v.Geometry, v.Primitive, v.Vertex, v.Detail, v.Found, v.Expected, v.Count, v.Related, v.RelatedHigh)
