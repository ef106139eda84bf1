// The blocks, and twins of internal/kernel/scene.go. Those of its functions that
// call a decoder are written for each variant.

layout(std140, binding = shaders_SetupBinding) uniform SetupBlock { shaders_Setup setup; };

// Only the kernel Start writes to the tables.
layout(std430, binding = shaders_StructuresBinding) TABLE restrict buffer StructuresBlock { kernel_Structure structures[]; };
layout(std430, binding = shaders_GeometriesBinding) TABLE restrict buffer GeometriesBlock { kernel_Geometry geometries[]; };
layout(std430, binding = shaders_WorkBinding) restrict buffer WorkBlock { shaders_State state; uint scratch[]; };
layout(std430, binding = shaders_ListsBinding) restrict buffer ListsBlock { uint lists[]; };

#define TABLE readonly

// Hides the length of a loop, so that it is not unrolled.
uint rolled(uint turns) { return turns + setup.Zero; }

uint kernel_Structure_Peer(uint s, uint row) { return row; }
uint kernel_Structure_Geometry(uint s, uint row) { return row; }
kernel_Target kernel_Structure_Target(uint s, uint row) { return target_load(setup.Targets + row * target_words, 1u); }
uint kernel_Structure_Param(uint s, uint i) { return scratch[setup.LayoutParams + structures[s].FirstParam + i]; }

kernel_Span kernel_Structure_Buffer(uint s, uint i) {
	uint at = setup.Buffers + 3u * (structures[s].FirstBuffer + i);
	return kernel_Span(scratch[at], scratch[at + 1u], scratch[at + 2u]);
}

kernel_Header kernel_Structure_DecodeHeader(uint s, kernel_Header header) {
	decode_Header(s, header);
	return header;
}

void kernel_Structure_DecodeNode(uint s, kernel_Link link, inout kernel_Node node) { decode_Node(s, link, node); }

void kernel_Structure_DecodeSlot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot slot) {
	decode_Slot(s, link, node, i, slot);
}

void kernel_Structure_DecodeItem(uint s, kernel_Link link, inout kernel_Item item) { decode_Item(s, link, item); }

void kernel_Structure_DecodeInstance(uint s, kernel_Link link, inout kernel_Instance instance) {
	instance = kernel_NewInstance();
	decode_Instance(s, link, instance);
}

void kernel_Structure_DecodeRecord(uint s, uint g, uint index, inout kernel_Instance instance) {
	decode_Record(s, g, index, instance);
}

void kernel_Structure_DecodeAudit(uint s, uint i, inout kernel_Audit audit) {
	audit = kernel_NewAudit();
	decode_Audit(s, i, audit);
}
