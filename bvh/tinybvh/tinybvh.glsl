// Code generated from bvh/tinybvh by "go generate ./shaders". DO NOT EDIT.

// bvh/tinybvh/binary.go

const uint tinybvh_binaryNodeSize = 32u;

void tinybvh_binaryDecoder_Header(uint s, inout kernel_Header out_) {
	out_.Entries = kernel_Structure_IndexedEntries(s);
	if (!kernel_Span_Holds(structures[s].Nodes, 0u, tinybvh_binaryNodeSize)) {
		out_.Root.Fault = kernel_Truncated(structures[s].Nodes, tinybvh_binaryNodeSize);
		return;
	}
	tinybvh_readBinaryNode(structures[s].Nodes, 0u, out_.Root);
}

void tinybvh_binaryDecoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	out_.Fault.Code = 0u;
	out_.Used = 2u;
	out_.Mask = 0xffu;
	if (!kernel_Span_Holds(structures[s].Nodes, kernel_Advance(0u, link.Tag, tinybvh_binaryNodeSize), tinybvh_binaryNodeSize)) {
		out_.Fault = kernel_OutOfRange(link.At, link.Tag, 19u /* fault.FieldNodeRegion */, structures[s].Nodes.Size);
		out_.Used = 0u;
	}
}

void tinybvh_binaryDecoder_Slot(uint s, kernel_Link link, kernel_Node unused3, uint i, inout kernel_Slot out_) {
	uint child = link.Tag + i;
	if (!kernel_Span_Holds(structures[s].Nodes, kernel_Advance(0u, child, tinybvh_binaryNodeSize), tinybvh_binaryNodeSize)) {
		out_.Fault = kernel_OutOfRange(link.At, child, 19u /* fault.FieldNodeRegion */, structures[s].Nodes.Size);
		out_.Link.Kind = kernel_NoLink;
		return;
	}
	tinybvh_readBinaryNode(structures[s].Nodes, child, out_);
}

void tinybvh_binaryDecoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	kernel_Item_Refer(out_, kernel_Reference, 0u, kernel_Structure_IndexedEntry(s, link.Tag));
}

void tinybvh_readBinaryNode(kernel_Span nodes, uint index, inout kernel_Slot out_) {
	uint at = kernel_Advance(0u, index, tinybvh_binaryNodeSize);
	uvec4 low = kernel_Span_Quad(nodes, at);
	uvec4 high = kernel_Span_Quad(nodes, at + 16u);
	out_.Fault.Code = 0u;
	out_.Box = kernel_FloatBox(uvec3(low[0], low[1], low[2]), uvec3(high[0], high[1], high[2]));
	out_.OwnBox = true;
	out_.Link = kernel_Link(kernel_NodeLink, low[3], index, high[3], at);
	if (high[3] != 0u) {
		out_.Link.Kind = kernel_RangeLink;
	}
}
