// Code generated from bvh/lavapipe by "go generate ./shaders". DO NOT EDIT.

// bvh/lavapipe/decoder.go

const uint lavapipe_headerSize = 40u;
const uint lavapipe_boxNodeSize = 56u;
const uint lavapipe_triangleSize = 48u;
const uint lavapipe_aabbSize = 32u;
const uint lavapipe_instanceSize = 120u;
const uint lavapipe_recordAlignment = 8u;

const uint lavapipe_triangleType = 0u;
const uint lavapipe_boxNodeType = 1u;
const uint lavapipe_instanceType = 2u;
const uint lavapipe_aabbType = 3u;
const uint lavapipe_typeBits = 3u;
const uint lavapipe_noPointer = 0xffffffffu;

const uint lavapipe_leavesWord = 0u;
const uint lavapipe_endWord = 1u;
const uint lavapipe_instancesWord = 2u;
const uint lavapipe_fullWord = 3u;

void lavapipe_decoder_Header(uint s, inout kernel_Header out_) {
	kernel_Span nodes = structures[s].Nodes;
	if (!kernel_Span_Holds(nodes, lavapipe_headerSize, lavapipe_boxNodeSize)) {
		out_.Root.Fault = kernel_Truncated(nodes, 96u /* headerSize + boxNodeSize */);
	} else {
		uint size = kernel_Span_Word(nodes, 24u);
		uint serialized = kernel_Span_Word(nodes, 28u);
		uint instances = kernel_Span_Word(nodes, 32u);
		uint leaves = kernel_Span_Word(nodes, 36u);
		bool older = serialized - kernel_SerializedPrefix(instances) != size && lavapipe_isOlderHeader(size, serialized, instances);
		if (older) {
			leaves = instances;
			instances = serialized;
			serialized = size;
			size -= kernel_SerializedPrefix(instances);
		}
		kernel_Header_CountInstances(out_, s, instances);
		uint end = kernel_Offset_Low(nodes.Size);
		if (kernel_Offset_High(nodes.Size) != 0u) {
			end = kernel_None;
		}
		{
			uint expected = serialized - kernel_SerializedPrefix(instances);
			if (size != expected) {
				out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 16u /* fault.FieldSize */, size, expected);
				size = kernel_None;
			}
		}
		if (!lavapipe_endsBoxNodes(leaves) || leaves > size) {
			out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 23u /* fault.FieldLeafRegion */, leaves, min(size, end));
			leaves = 0u;
		}
		out_.Words[0 /* leavesWord */] = leaves;
		out_.Words[1 /* endWord */] = min(size, end);
		out_.Words[2 /* instancesWord */] = instances;
		out_.Words[3 /* fullWord */] = kernel_Bit(leaves > 96u /* headerSize + boxNodeSize */ && !older && !structures[s].HasInputs);
		out_.KeepsDegenerates = !older;
		if (leaves != 0u && !older) {
			out_.Audits = (min(leaves, end) - lavapipe_headerSize) / lavapipe_boxNodeSize;
		}
		out_.Root.Box = kernel_ReadBox(nodes, 0u);
		out_.Root.Link = kernel_Link(kernel_NodeLink, 0u, 0u, 0u, lavapipe_headerSize);
	}
}

bool lavapipe_isOlderHeader(uint serialized, uint instances, uint leaves) {
	return lavapipe_endsBoxNodes(leaves) && instances < serialized / lavapipe_instanceSize + 1u && leaves < serialized;
}

bool lavapipe_endsBoxNodes(uint offset) {
	return offset > lavapipe_headerSize && (offset - lavapipe_headerSize) % lavapipe_boxNodeSize == 0u;
}

void lavapipe_decoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	out_.Fault.Code = 0u;
	out_.Mask = 0xffu;
	out_.Words[0] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), link.At + 48u);
	out_.Words[1] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), link.At + 52u);
	out_.Used = kernel_Bit(out_.Words[0] != lavapipe_noPointer) + kernel_Bit(out_.Words[1] != lavapipe_noPointer);
	if (out_.Used < 2u && structures[s].Header.Words[3 /* fullWord */] != 0u) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 52u /* fault.FieldChildCount */, out_.Used, 2u);
	}
}

void lavapipe_decoder_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.Link.Kind = kernel_NoLink;
	out_.OwnBox = false;
	uint pointer = node.Words[0];
	if (i != 0u) {
		pointer = node.Words[1];
	}
	if (pointer == lavapipe_noPointer) {
	} else {
		out_.Box = kernel_ReadBox(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At, i, 24u));
		uint kind = pointer & lavapipe_typeBits;
		if (kind != lavapipe_boxNodeType && (kind == lavapipe_instanceType) != (structures[s].Header.Level == kernel_TopLevel)) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 49u /* fault.FieldChildType */, kind, 0u);
		} else {
			uint leaves = structures[s].Header.Words[0 /* leavesWord */];
			uint region = 23u /* fault.FieldLeafRegion */;
			uint first = max(leaves, lavapipe_headerSize);
			uint end = structures[s].Header.Words[1 /* endWord */];
			if (kind == lavapipe_boxNodeType) {
				region = 19u /* fault.FieldNodeRegion */;
				first = lavapipe_headerSize;
				if (leaves != 0u) {
					end = min(end, leaves);
				}
			}
			uint offset = pointer - kind;
			uint size = lavapipe_sizeOf(kind);
			if (offset < first || offset > end || end - offset < size) {
				out_.Fault = kernel_OutOfRange(link.At, pointer, region, offset_of(end));
			} else if ((offset - first) % size != 0u && (kind == lavapipe_boxNodeType || leaves != 0u) || offset % lavapipe_recordAlignment != 0u) {
				out_.Fault = kernel_FaultAt(35u /* fault.ChildMisaligned */, link.At, region, pointer, size);
			} else if (kind == lavapipe_boxNodeType) {
				out_.Link = kernel_Link(kernel_NodeLink, 0u, offset / lavapipe_boxNodeSize, 0u, offset_of(offset));
			} else {
				uint at = offset_of(offset);
				out_.Link = kernel_Link(kernel_ListLink, kind, kernel_ListKey(at, kernel_Bit(kind == lavapipe_aabbType)), 0u, at);
			}
		}
	}
}

void lavapipe_decoder_Audit(uint unused1, uint i, inout kernel_Audit out_) {
	out_.Used = kernel_Link(kernel_NodeLink, 0u, i, 0u, kernel_Advance(lavapipe_headerSize, i, lavapipe_boxNodeSize));
}

uint lavapipe_sizeOf(uint kind) {
	uint go_result = 0u;
	if (kind == lavapipe_triangleType) {
		go_result = lavapipe_triangleSize;
	} else if (kind == lavapipe_boxNodeType) {
		go_result = lavapipe_boxNodeSize;
	} else if (kind == lavapipe_instanceType) {
		go_result = lavapipe_instanceSize;
	} else {
		go_result = lavapipe_aabbSize;
	}
	return go_result;
}

void lavapipe_decoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	bool go_returned = false;
	kernel_Span nodes = structures[s].Nodes;
	if (link.Tag == lavapipe_instanceType) {
		kernel_Item_Refer(out_, kernel_InstanceCopy, 0u, kernel_Span_Word(nodes, link.At + 68u));
		if (!structures[s].HasInputs) {
			kernel_Item_Limit(out_, link.At, structures[s].Header.Words[2 /* instancesWord */]);
		}
		go_returned = true;
	} else if (link.Tag == lavapipe_aabbType) {
		kernel_Item_ReferMesa(out_, kernel_BoxCopy, kernel_Span_Word(nodes, link.At + 28u), kernel_Span_Word(nodes, link.At + 24u));
	} else {
		kernel_Item_ReferMesa(out_, kernel_TriangleCopy, kernel_Span_Word(nodes, link.At + 44u), kernel_Span_Word(nodes, link.At + 40u));
		out_.First.Corner[2] = kernel_Span_Vec(nodes, link.At + 24u);
	}
	if (!go_returned) {
		out_.First.Corner[0] = kernel_Span_Vec(nodes, link.At);
		out_.First.Corner[1] = kernel_Span_Vec(nodes, link.At + 12u);
	}
}

void lavapipe_decoder_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	kernel_Span nodes = structures[s].Nodes;
	out_.Start = kernel_Address(kernel_Span_Word(nodes, link.At), kernel_Span_Word(nodes, link.At + 4u));
	kernel_Instance_SetWords(out_, kernel_Span_Word(nodes, link.At + 8u), kernel_Span_Word(nodes, link.At + 12u));
	out_.Flags = kernel_MesaFlags(out_.Flags);
	out_.FlagBits = kernel_BasicFlags;
	out_.Inverse = kernel_ReadMatrix(nodes, link.At + 16u);
	out_.Forward = kernel_ReadMatrix(nodes, link.At + 72u);
	out_.HasInverse = true;
	out_.HasForward = true;
	out_.Eliminated = true;
}
