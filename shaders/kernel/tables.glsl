// Code generated from internal/kernel/tables.go by "go generate ./shaders". DO NOT EDIT.

struct kernel_Structure {
	uint Layout;
	uint Index;
	uint Row;
	uint API;
	kernel_Span Nodes;
	uint Start;
	uint End;
	kernel_Array Entries;
	kernel_Address Address;
	bool HasTree;
	bool HasInputs;
	bool Treeless;
	bool Splits;
	bool AllowUpdate;
	bool Partial;
	bool Ambiguous;
	bool ManyRoots;
	uint HitGroups;
	uint Width;
	uint InstanceError;
	bool AnyInversion;
	bool Anonymous;
	bool Headless;
	uint FirstGeometry;
	uint Geometries;
	uint GeometryIndices;
	bool IndexPerInstance;
	uint Primitives;
	uint FirstType;
	uint InputLevel;
	uint FirstBuffer;
	uint FirstParam;
	uint Addresses;
	uint FirstKey;
	uint Keys;
	uint ListKeys;
	uint NodeBits;
	uint ListBits;
	bool ClaimsLists;
	uint FirstAudit;
	kernel_Header Header;
	kernel_Box Bounds;
};

struct kernel_Array {
	kernel_Span Span;
	uint Format;
	uint Stride;
	uint Count;
	uint BytesRead;
	uint Alignment;
};
const kernel_Array zero_kernel_Array = kernel_Array(zero_kernel_Span, 0u, 0u, 0u, 0u, 0u);
#define copy_kernel_Array(v) kernel_Array(copy_kernel_Span(v.Span), v.Format, v.Stride, v.Count, v.BytesRead, v.Alignment)

uint kernel_Array_Capacity(kernel_Array a) {
	uint go_result = 0u;
	if (!kernel_Span_Holds(a.Span, 0u, a.BytesRead)) {
		go_result = 0u;
	} else if (a.Stride == 0u || a.Count == 0u || kernel_Span_Holds(a.Span, kernel_Array_At(a, a.Count - 1u), a.BytesRead)) {
		go_result = a.Count;
	} else {
		go_result = kernel_Offset_Low((a.Span.Size - offset_of(a.BytesRead)) / offset_of(a.Stride)) + 1u;
	}
	return go_result;
}

uint kernel_Array_At(kernel_Array a, uint i) {
	return kernel_Advance(0u, i, a.Stride);
}

uint kernel_Array_Index(kernel_Array a, uint i) {
	uint go_result = 0u;
	uint at = kernel_Array_At(a, i);
	if (a.Format == 32u /* bvh.Uint16 */) {
		go_result = kernel_Span_Half(a.Span, at);
	} else if (a.Format == 34u /* bvh.Uint64 */ && kernel_Span_Word(a.Span, at + 4u) != 0u) {
		go_result = kernel_None;
	} else {
		go_result = kernel_Span_Word(a.Span, at);
	}
	return go_result;
}

uint kernel_Structure_IndexedEntries(uint s) {
	uint go_result = 0u;
	if (structures[s].Entries.Format != 0u) {
		go_result = kernel_Array_Capacity(copy_kernel_Array(structures[s].Entries));
	} else if (structures[s].HasInputs) {
		go_result = structures[s].Primitives;
	} else {
		go_result = 0x40000000u /* bvh.MaxPrimitives */;
	}
	return go_result;
}

uint kernel_Structure_IndexedEntry(uint s, uint entry) {
	uint go_result = 0u;
	if (structures[s].Entries.Format == 0u) {
		go_result = entry;
	} else {
		go_result = kernel_Array_Index(copy_kernel_Array(structures[s].Entries), entry);
	}
	return go_result;
}

struct kernel_Geometry {
	uint Owner;
	uint Index;
	uint Type;
	kernel_Array Data;
	kernel_Array Indices;
	kernel_Span StoredCount;
	uint FirstVertex;
	uvec4[3] Transform;
	bool HasTransform;
	bool Plain;
	uint Mask;
	uint Opaque;
	uint FirstTarget;
	uint Targets;
	uint FirstID;
	uint Room;
	uint Before;
	uint VertexBits;
	bool Usable;
	uint Primitives;
};

struct kernel_Target {
	kernel_Address Key;
	uint Row;
};
const kernel_Target zero_kernel_Target = kernel_Target(zero_kernel_Address, 0u);
#define copy_kernel_Target(v) kernel_Target(copy_kernel_Address(v.Key), v.Row)

uint kernel_Structure_GeometryOf(uint s, uint index) {
	return kernel_Structure_Geometry(s, kernel_Structure_RowOf(s, index));
}

uint kernel_Structure_RowOf(uint s, uint index) {
	uint go_result = 0u;
	if (!structures[s].IndexPerInstance || structures[s].InputLevel != kernel_TopLevel) {
		go_result = structures[s].FirstGeometry + index;
	} else {
		uint low = structures[s].FirstGeometry;
		uint high = low + structures[s].Geometries;
		for (; high - low > 1u; ) {
			uint middle = low + (high - low) / 2u;
			if (geometries[kernel_Structure_Geometry(s, middle)].Index <= index) {
				low = middle;
			} else {
				high = middle;
			}
		}
		go_result = low;
	}
	return go_result;
}
