// Code generated from bvh/tinybvh by "go generate ./shaders". DO NOT EDIT.

// bvh/tinybvh/binary.go

const uint tinybvh_binaryNodeSize = 32u;

void tinybvh_binaryDecoder_Header(uint s, inout kernel_Header out_) {
	out_.Entries = kernel_Structure_IndexedEntries(s);
	if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), 0u, tinybvh_binaryNodeSize)) {
		out_.Root.Fault = kernel_Truncated(copy_kernel_Span(structures[s].Nodes), tinybvh_binaryNodeSize);
	} else {
		tinybvh_readBinaryNode(copy_kernel_Span(structures[s].Nodes), 0u, out_.Root);
	}
}

void tinybvh_binaryDecoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	out_.Fault.Code = 0u;
	out_.Used = 2u;
	out_.Mask = 0xffu;
	if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), kernel_Advance(0u, link.Tag, tinybvh_binaryNodeSize), tinybvh_binaryNodeSize)) {
		out_.Fault = kernel_OutOfRange(link.At, link.Tag, 19u /* fault.FieldNodeRegion */, structures[s].Nodes.Size);
		out_.Used = 0u;
	}
}

void tinybvh_binaryDecoder_Slot(uint s, kernel_Link link, kernel_Node unused3, uint i, inout kernel_Slot out_) {
	uint child = link.Tag + i;
	if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), kernel_Advance(0u, child, tinybvh_binaryNodeSize), tinybvh_binaryNodeSize)) {
		out_.Fault = kernel_OutOfRange(link.At, child, 19u /* fault.FieldNodeRegion */, structures[s].Nodes.Size);
		out_.Link.Kind = kernel_NoLink;
	} else {
		tinybvh_readBinaryNode(copy_kernel_Span(structures[s].Nodes), child, out_);
	}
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

// bvh/tinybvh/grid.go

kernel_Box tinybvh_gridBox(uvec3 origin, uvec3 step, uvec3 low, uvec3 high, double shortfall) {
	kernel_Box go_result = zero_kernel_Box;
	if (!kernel_IsFinite(max(kernel_Largest(origin), kernel_Largest(step)))) {
		go_result = kernel_Nothing();
	} else {
		kernel_Box box = zero_kernel_Box;
		for (uint axis = 0u; axis < 3u; axis++) {
			double start = kernel_Wide(component(origin, axis));
			double unit = kernel_Wide(component(step, axis));
			double length_ = kernel_Mul(unit, 255.0LF);
			double largest = go_max(go_max(go_max(kernel_Abs(start), kernel_Abs(go_add(start, length_))), kernel_Abs(length_)), packDouble2x32(uvec2(0x0u, 0x38100000u)));
			double slack = kernel_Pow2(kernel_Exponent(largest) - 22);
			box.Min = with_component(box.Min, axis, kernel_Round(go_sub(go_add(start, kernel_Mul(unit, double(component(low, axis)))), slack)));
			box.Max = with_component(box.Max, axis, kernel_Round(go_add(go_add(start, kernel_Mul(unit, go_add(double(component(high, axis)), shortfall))), slack)));
		}
		go_result = box;
	}
	return go_result;
}

uint tinybvh_byteOf(uint word, uint i) {
	return go_shr(word, 8u * (i % 4u)) & 0xffu;
}

const uint tinybvh_blockSize = 16u;
const uint tinybvh_triangleBlocks = 3u;

// bvh/tinybvh/wide4.go

const uint tinybvh_wide4Blocks = 4u;
const uint tinybvh_wide4Size = 64u;
const uint tinybvh_wide4Leaf = 0x80000000u;

#define tinybvh_wide4Shortfall packDouble2x32(uvec2(0x0u, 0x3f517f00u))

void tinybvh_wide4Decoder_Header(uint s, inout kernel_Header out_) {
	out_.Entries = kernel_Offset_Low(structures[s].Nodes.Size >> 4u);
	out_.Step = tinybvh_triangleBlocks;
	out_.Level = kernel_BottomLevel;
	if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), 0u, tinybvh_wide4Size)) {
		out_.Root.Fault = kernel_Truncated(copy_kernel_Span(structures[s].Nodes), tinybvh_wide4Size);
	} else {
		out_.Root.Link = kernel_Link(kernel_NodeLink, 0u, 0u, 0u, 0u);
	}
}

void tinybvh_wide4Decoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	uvec4 words = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 48u);
	out_.Fault.Code = 0u;
	out_.Mask = 0xffu;
	out_.Used = kernel_Bit(words[0] != 0u) + kernel_Bit(words[1] != 0u) + kernel_Bit(words[2] != 0u) + kernel_Bit(words[3] != 0u);
}

void tinybvh_wide4Decoder_Slot(uint s, kernel_Link link, kernel_Node unused3, uint i, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.Link.Kind = kernel_NoLink;
	out_.OwnBox = false;
	uint word = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At + 48u, i, 4u));
	if (word == 0u) {
	} else {
		uvec4 origin = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At);
		uvec4 step = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 16u);
		uvec4 planes = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 32u);
		out_.Box = tinybvh_gridBox(uvec3(origin[0], origin[1], origin[2]), uvec3(step[0], step[1], step[2]), uvec3(tinybvh_byteOf(origin[3], i), tinybvh_byteOf(planes[0], i), tinybvh_byteOf(planes[2], i)), uvec3(tinybvh_byteOf(step[3], i), tinybvh_byteOf(planes[1], i), tinybvh_byteOf(planes[3], i)), tinybvh_wide4Shortfall);
		if ((word & tinybvh_wide4Leaf) == 0u) {
			uint at = kernel_Advance(0u, word, tinybvh_blockSize);
			if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), at, tinybvh_wide4Size)) {
				out_.Fault = kernel_OutOfRange(link.At, word, 19u /* fault.FieldNodeRegion */, structures[s].Nodes.Size);
			} else {
				out_.Link = kernel_Link(kernel_NodeLink, 0u, word, 0u, at);
			}
		} else {
			uint count = (word >> 16u) & 0x7fffu;
			uint distance = word & 0xffffu;
			if (count == 0u) {
				out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 53u /* fault.FieldEntryCount */, count, 0u);
			} else if (distance < tinybvh_wide4Blocks) {
				out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 54u /* fault.FieldFirstEntry */, distance, 0u);
			} else {
				out_.Link = kernel_Link(kernel_RangeLink, kernel_Offset_Low(link.At >> 4u) + distance, 0u, count, link.At);
			}
		}
	}
}

void tinybvh_wide4Decoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	uint at = kernel_Advance(0u, link.Tag, tinybvh_blockSize);
	uvec4 vertex = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at);
	kernel_Item_Refer(out_, kernel_EdgeCopy, 0u, vertex[3]);
	out_.First.Corner = uvec3[3](uvec3(vertex[0], vertex[1], vertex[2]), kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), at + 16u), kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), at + 32u));
}

// bvh/tinybvh/wide8.go

const uint tinybvh_wide8Size = 80u;

const uint tinybvh_wide8Triangles = 24u;
const uint tinybvh_wide8Inner = 56u;

const uint tinybvh_firstChildWord = 0u;
const uint tinybvh_firstTriangleWord = 1u;
const uint tinybvh_lowMetaWord = 2u;
const uint tinybvh_highMetaWord = 3u;
const uint tinybvh_innerWord = 4u;

const uint tinybvh_rootParam = 0u;
const uint tinybvh_firstEntryParam = 1u;
const uint tinybvh_minPlanesFirstParam = 2u;

void tinybvh_wide8Decoder_Header(uint s, inout kernel_Header out_) {
	out_.Entries = kernel_Offset_Low(structures[s].Entries.Span.Size >> 4u);
	out_.Step = tinybvh_triangleBlocks;
	out_.Level = kernel_BottomLevel;
	tinybvh_enterWide8(copy_kernel_Span(structures[s].Nodes), 0u, out_);
}

void tinybvh_wide8Decoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	tinybvh_readWide8Node(copy_kernel_Span(structures[s].Nodes), link.At, out_);
}

void tinybvh_wide8Decoder_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	tinybvh_readWide8Slot(s, link.At, node, i, false, out_);
	if (out_.Link.Kind != kernel_RangeLink) {
	} else {
		uint first = node.Words[1 /* firstTriangleWord */];
		if (first % tinybvh_triangleBlocks != 0u) {
			out_.Fault = kernel_FaultAt(35u /* fault.ChildMisaligned */, link.At, 54u /* fault.FieldFirstEntry */, first, 48u /* triangleBlocks * blockSize */);
			out_.Link.Kind = kernel_NoLink;
		}
		out_.Link.Tag = tinybvh_saturatedSum(first, tinybvh_triangleBlocks * out_.Link.Tag);
	}
}

void tinybvh_wide8Decoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	kernel_Span triangles = structures[s].Entries.Span;
	uint at = kernel_Advance(0u, link.Tag, tinybvh_blockSize);
	kernel_Item_Refer(out_, kernel_EdgeCopy, 0u, kernel_Span_Word(triangles, at + 44u));
	out_.First.Corner = uvec3[3](kernel_Span_Vec(triangles, at + 32u), kernel_Span_Vec(triangles, at + 16u), kernel_Span_Vec(triangles, at));
}

void tinybvh_biasedDecoder_Header(uint s, inout kernel_Header out_) {
	out_.Entries = kernel_Structure_IndexedEntries(s);
	tinybvh_enterWide8(copy_kernel_Span(structures[s].Nodes), kernel_Structure_Param(s, tinybvh_rootParam), out_);
}

void tinybvh_biasedDecoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	tinybvh_readWide8Node(copy_kernel_Span(structures[s].Nodes), link.At, out_);
}

void tinybvh_biasedDecoder_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	tinybvh_readWide8Slot(s, link.At, node, i, true, out_);
	if (out_.Link.Kind != kernel_RangeLink) {
	} else {
		uint entry = tinybvh_saturatedSum(node.Words[1 /* firstTriangleWord */], out_.Link.Tag);
		if (entry < kernel_Structure_Param(s, tinybvh_firstEntryParam)) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 54u /* fault.FieldFirstEntry */, entry, 0u);
			out_.Link.Kind = kernel_NoLink;
		}
		out_.Link.Tag = entry - kernel_Structure_Param(s, tinybvh_firstEntryParam);
	}
}

void tinybvh_biasedDecoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	kernel_Item_Refer(out_, kernel_Reference, 0u, kernel_Structure_IndexedEntry(s, link.Tag));
}

void tinybvh_enterWide8(kernel_Span nodes, uint root, inout kernel_Header out_) {
	uint at = kernel_Advance(0u, root, tinybvh_wide8Size);
	if (!kernel_Span_Holds(nodes, at, tinybvh_wide8Size)) {
		out_.Root.Fault = kernel_Truncated(nodes, (min(root, 0x3333332u /* kernel.None / wide8Size - 1 */) + 1u) * tinybvh_wide8Size);
	} else {
		out_.Root.Link = kernel_Link(kernel_NodeLink, 0u, root, 0u, at);
	}
}

void tinybvh_readWide8Node(kernel_Span nodes, uint at, inout kernel_Node out_) {
	uvec4 words = kernel_Span_Quad(nodes, at + 16u);
	out_.Words[0 /* firstChildWord */] = words[0];
	out_.Words[1 /* firstTriangleWord */] = words[1];
	out_.Words[2 /* lowMetaWord */] = words[2];
	out_.Words[3 /* highMetaWord */] = words[3];
	out_.Fault.Code = 0u;
	out_.Mask = 0xffu;
	out_.Used = 0u;
	uint inner = 0u;
	for (uint i = 0u; i < 8u; i++) {
		uint meta = tinybvh_metaOf(out_, i);
		out_.Used += kernel_Bit(meta != 0u);
		inner |= kernel_Bit((meta & 0x1fu) >= tinybvh_wide8Triangles) << (meta & 7u);
	}
	out_.Words[4 /* innerWord */] = inner;
	{
		uint stored = kernel_Span_Word(nodes, at + 12u) >> 24u;
		if (stored != inner) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, at, 51u /* fault.FieldSlotBits */, stored, inner);
		}
	}
}

uint tinybvh_metaOf(kernel_Node node, uint i) {
	uint go_result = 0u;
	if (i < 4u) {
		go_result = tinybvh_byteOf(node.Words[2 /* lowMetaWord */], i);
	} else {
		go_result = tinybvh_byteOf(node.Words[3 /* highMetaWord */], i);
	}
	return go_result;
}

void tinybvh_readWide8Slot(uint s, uint at, kernel_Node node, uint i, bool biased, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.Link.Kind = kernel_NoLink;
	out_.OwnBox = false;
	uint meta = tinybvh_metaOf(node, i);
	if (meta == 0u) {
	} else {
		kernel_Span nodes = structures[s].Nodes;
		if (biased) {
			out_.Box = tinybvh_wide8Box(nodes, at, i, 0u, kernel_Structure_Param(s, tinybvh_minPlanesFirstParam) != 0u);
		} else {
			out_.Box = tinybvh_wide8Box(nodes, at, i, 127u, true);
		}
		uint bit = meta & 0x1fu;
		uint unary = meta >> 5u;
		uint count = kernel_OnesCount(unary);
		if (meta == tinybvh_wide8Inner + i || biased && meta - tinybvh_wide8Inner < 8u) {
			uint below = node.Words[4 /* innerWord */] & ((1u << (meta & 7u)) - 1u);
			uint child = tinybvh_saturatedSum(node.Words[0 /* firstChildWord */], kernel_OnesCount(below));
			uint childAt = kernel_Advance(0u, child, tinybvh_wide8Size);
			if (kernel_Span_Holds(nodes, childAt, tinybvh_wide8Size)) {
				out_.Link = kernel_Link(kernel_NodeLink, 0u, child, 0u, childAt);
			} else {
				out_.Fault = kernel_OutOfRange(at, child, 19u /* fault.FieldNodeRegion */, nodes.Size);
			}
		} else if (count == 0u || (unary & (unary + 1u)) != 0u || bit + count > tinybvh_wide8Triangles) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, at, 51u /* fault.FieldSlotBits */, meta, 0u);
		} else {
			out_.Link = kernel_Link(kernel_RangeLink, bit, 0u, count, at);
		}
	}
}

kernel_Box tinybvh_wide8Box(kernel_Span nodes, uint at, uint i, uint missingBias, bool minPlanesFirst) {
	uvec4 head = kernel_Span_Quad(nodes, at);
	uvec3 step = uvec3(0u);
	uvec3 low = uvec3(0u);
	uvec3 high = uvec3(0u);
	for (uint axis = 0u; axis < 3u; axis++) {
		uint lowRow = 2u * axis;
		uint highRow = lowRow + 1u;
		if (minPlanesFirst) {
			lowRow = axis;
			highRow = axis + 3u;
		}
		step = with_component(step, axis, ((tinybvh_byteOf(head[3], axis) + missingBias) & 0xffu) << 23u);
		low = with_component(low, axis, kernel_Span_Byte(nodes, kernel_Advance(at + 32u, 8u * lowRow + i, 1u)));
		high = with_component(high, axis, kernel_Span_Byte(nodes, kernel_Advance(at + 32u, 8u * highRow + i, 1u)));
	}
	return tinybvh_gridBox(uvec3(head[0], head[1], head[2]), step, low, high, 0.0LF);
}

uint tinybvh_saturatedSum(uint a, uint b) {
	return min(a, kernel_None - b) + b;
}
