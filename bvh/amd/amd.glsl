// Code generated from bvh/amd by "go generate ./shaders". DO NOT EDIT.

// bvh/amd/leaves.go

void amd_readTriangle(kernel_Span nodes, kernel_Link link, inout kernel_Item out_) {
	uint which = link.Tag & amd_typeBits;
	uint id = kernel_Span_Word(nodes, link.At + 60u);
	uint second = go_shr(id, 8u * which) & 3u;
	uint third = go_shr(id, 8u * which + 2u) & 3u;
	if (second == third || max(second, third) == 3u) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 62u /* fault.FieldTriangleID */, id, 0u);
		second = 1u;
		third = 2u;
	}
	out_.First.Corner[0] = amd_readCorner(nodes, link.At, which, 3u - second - third);
	out_.First.Corner[1] = amd_readCorner(nodes, link.At, which, second);
	out_.First.Corner[2] = amd_readCorner(nodes, link.At, which, third);
}

uvec3 amd_readCorner(kernel_Span nodes, uint node, uint which, uint corner) {
	uint vertex = corner;
	if (which == amd_triangle1Type && corner < 2u) {
		vertex = 1u + 2u * corner;
	}
	return kernel_Span_Vec(nodes, kernel_Advance(node, vertex, 12u));
}

kernel_Address amd_addressAt(kernel_Span nodes, uint at) {
	uint low = kernel_Span_Word(nodes, at);
	return kernel_Address(low << 3u, ((kernel_Span_Word(nodes, at + 4u) << 3u) | (low >> 29u)) & 0xffffu);
}

// bvh/amd/nodes.go

const uint amd_blockSize = 64u;
const uint amd_typeBits = 7u;
const uint amd_noPointer = 0xffffffffu;

const uint amd_triangle0Type = 0u;
const uint amd_triangle1Type = 1u;
const uint amd_box16Type = 4u;
const uint amd_box32Type = 5u;
const uint amd_instanceType = 6u;
const uint amd_proceduralType = 7u;

const uint amd_nodeSpacing = 32u;

const uint amd_baseWord = 0u;
const uint amd_parentsWord = 1u;
const uint amd_firstBoxWord = 2u;
const uint amd_boxEndWord = 3u;
const uint amd_firstLeafWord = 4u;
const uint amd_leafEndWord = 5u;
const uint amd_countWord = 6u;
const uint amd_traitsWord = 7u;

const uint amd_stalePointers = 256u;
const uint amd_byGPURT = 512u;
const uint amd_paired = 1024u;

bool amd_hasTrait(uint s, uint trait) {
	return (structures[s].Header.Words[7 /* traitsWord */] & trait) != 0u;
}

uint amd_blockAt(uint s, uint block) {
	return kernel_Advance(offset_of(structures[s].Header.Words[0 /* baseWord */]), block, amd_blockSize);
}

uint amd_blocksAfter(kernel_Span nodes, uint base) {
	return kernel_Offset_Low((nodes.Size - offset_of(base)) >> 6u);
}

kernel_Link amd_linkTo(uint at, uint pointer) {
	kernel_Link go_result = zero_kernel_Link;
	uint kind = pointer & amd_typeBits;
	if (kind == amd_box16Type || kind == amd_box32Type) {
		go_result = kernel_Link(kernel_NodeLink, pointer, kernel_Offset_Low(at >> 5u) + kind - amd_box16Type, 0u, at);
	} else {
		go_result = kernel_Link(kernel_ListLink, pointer, kernel_ListKey(at, kind), 0u, at);
	}
	return go_result;
}

uint amd_parentOf(kernel_Span nodes, uint tableEnd, uint pointer) {
	return kernel_Span_Word(nodes, kernel_Step(offset_of(tableEnd), -1 - int(pointer >> 3u), 4u));
}

void amd_enterRoot(kernel_Span nodes, inout kernel_Header out_) {
	uint pointer = (out_.Words[2 /* firstBoxWord */] << 3u) | amd_box32Type;
	uint at = kernel_Advance(offset_of(out_.Words[0 /* baseWord */]), out_.Words[2 /* firstBoxWord */], amd_blockSize);
	out_.Root.Link = amd_linkTo(at, pointer);
	uint parent = amd_parentOf(nodes, out_.Words[1 /* parentsWord */], pointer);
	if (out_.Words[1 /* parentsWord */] != 0u && parent != amd_noPointer && out_.Root.Fault.Code == 0u) {
		out_.Root.Fault = kernel_FaultAt(42u /* fault.ParentLink */, at, 97u /* fault.FieldParent */, parent, amd_noPointer);
	}
}

bool amd_isUsed(uint s, kernel_Link link, uint i) {
	bool go_result = false;
	bool pointed = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At, i, 4u)) != amd_noPointer;
	if (amd_hasTrait(s, amd_byGPURT)) {
		go_result = pointed;
	} else {
		uint minX = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At + 16u, i, 24u));
		if ((link.Tag & amd_typeBits) == amd_box16Type) {
			minX = kernel_FromHalf(kernel_Span_Half(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At + 16u, i, 12u)));
		}
		if (kernel_IsNaN(minX)) {
			go_result = pointed && !amd_hasTrait(s, amd_stalePointers);
		} else {
			go_result = pointed || minX != kernel_Infinity;
		}
	}
	return go_result;
}

void amd_readNode(uint s, kernel_Link link, inout kernel_Node out_) {
	out_.Fault.Code = 0u;
	out_.Mask = 0xffu;
	out_.Used = 0u;
	for (uint i = 0u; i < 4u; i++) {
		out_.Used += kernel_Bit(amd_isUsed(s, link, i));
	}
}

void amd_readSlot(uint s, kernel_Link link, uint i, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.Link.Kind = kernel_NoLink;
	out_.OwnBox = false;
	if (!amd_isUsed(s, link, i)) {
	} else {
		if ((link.Tag & amd_typeBits) == amd_box32Type) {
			out_.Box = kernel_ReadBox(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At + 16u, i, 24u));
		} else {
			out_.Box = amd_halfBox(kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At + 16u, i, 12u)));
		}
		uint pointer = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(link.At, i, 4u));
		uint kind = pointer & amd_typeBits;
		if (!amd_hasTrait(s, go_shl(1u, kind)) && pointer != amd_noPointer) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 49u /* fault.FieldChildType */, kind, 0u);
		} else {
			uint region = 23u /* fault.FieldLeafRegion */;
			uint first = structures[s].Header.Words[4 /* firstLeafWord */];
			uint end = structures[s].Header.Words[5 /* leafEndWord */];
			if (kind == amd_box16Type || kind == amd_box32Type) {
				region = 19u /* fault.FieldNodeRegion */;
				first = structures[s].Header.Words[2 /* firstBoxWord */];
				end = structures[s].Header.Words[3 /* boxEndWord */];
			}
			uint block = pointer >> 3u;
			if (block < first || block + kernel_Bit(kind == amd_box32Type || kind == amd_instanceType) >= end) {
				out_.Fault = kernel_OutOfRange(link.At, pointer, region, amd_blockAt(s, end));
			} else {
				out_.Link = amd_linkTo(amd_blockAt(s, block), pointer);
				uint parent = amd_parentOf(copy_kernel_Span(structures[s].Nodes), structures[s].Header.Words[1 /* parentsWord */], pointer);
				if (parent != link.Tag && structures[s].Header.Words[1 /* parentsWord */] != 0u) {
					out_.Fault = kernel_FaultAt(42u /* fault.ParentLink */, link.At, 97u /* fault.FieldParent */, parent, link.Tag);
				}
			}
		}
	}
}

kernel_Box amd_halfBox(uvec3 words) {
	return kernel_FloatBox(uvec3(kernel_FromHalf(words[0] & 0xffffu), kernel_FromHalf(words[0] >> 16u), kernel_FromHalf(words[1] & 0xffffu)), uvec3(kernel_FromHalf(words[1] >> 16u), kernel_FromHalf(words[2] & 0xffffu), kernel_FromHalf(words[2] >> 16u)));
}

// bvh/amd/radv.go

const uint amd_radvRoot = 0u;
const uint amd_radvBounds = 8u;
const uint amd_radvCompactedSize = 32u;
const uint amd_radvSerializedSize = 40u;
const uint amd_radvGeometries = 72u;
const uint amd_radvFirstLeaf = 80u;
const uint amd_radvInstances = 88u;
const uint amd_radvLeastRoot = 128u;
const uint amd_box32Size = 128u;

void amd_radvDecoder_Header(uint s, inout kernel_Header out_) {
	kernel_Span nodes = structures[s].Nodes;
	uint root = kernel_Span_Word(nodes, amd_radvRoot);
	if (!kernel_Span_Holds(nodes, kernel_Advance(0u, max(root, amd_radvLeastRoot), 1u), amd_box32Size)) {
		out_.Root.Fault = kernel_Truncated(nodes, min(max(root, amd_radvLeastRoot), 0xffffff7fu /* kernel.None - box32Size */) + amd_box32Size);
	} else if (root < amd_radvLeastRoot || root % amd_blockSize != 0u) {
		out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 18u /* fault.FieldRoot */, root, max(root - root % amd_blockSize, amd_radvLeastRoot));
	} else {
		uint instances = kernel_Span_Word(nodes, amd_radvInstances);
		kernel_Header_CountInstances(out_, s, instances);
		{
			uint leaf = kernel_Span_Word(nodes, amd_radvFirstLeaf);
			if (leaf != root + amd_box32Size) {
				out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 23u /* fault.FieldLeafRegion */, leaf, root + amd_box32Size);
			}
		}
		uint end = amd_blocksAfter(nodes, root);
		uint size = kernel_Span_Word(nodes, amd_radvCompactedSize);
		uint expected = kernel_Span_Word(nodes, amd_radvSerializedSize) - (kernel_SerializedPrefix(instances) + 127u) / 128u * 128u;
		if (size != expected) {
			out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 16u /* fault.FieldSize */, size, expected);
		} else if (kernel_Span_Word(nodes, 36u /* radvCompactedSize + 4 */) == 0u) {
			end = min(end, (size - min(size, root)) / amd_blockSize);
		}
		uint types = 129u /* uint32(1 << triangle0Type | 1 << proceduralType) */;
		uint count = kernel_Span_Word(nodes, amd_radvGeometries);
		if (out_.Level == kernel_TopLevel) {
			types = 64u /* 1 << instanceType */;
			count = instances;
		}
		out_.Words = uint[16](root, root, 0u, end, 2u /* box32Size / blockSize */, end, count, types | 32u /* 1 << box32Type */ | amd_stalePointers, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
		out_.Entry = offset_of(root);
		out_.Root.Box = kernel_ReadBox(nodes, amd_radvBounds);
		amd_enterRoot(nodes, out_);
	}
}

void amd_radvDecoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	amd_readNode(s, link, out_);
}

void amd_radvDecoder_Slot(uint s, kernel_Link link, kernel_Node unused3, uint i, inout kernel_Slot out_) {
	amd_readSlot(s, link, i, out_);
}

void amd_radvDecoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	kernel_Span nodes = structures[s].Nodes;
	{
		uint switch_tag = link.Tag & amd_typeBits;
		if (switch_tag == amd_instanceType) {
			kernel_Item_Refer(out_, kernel_InstanceCopy, 0u, kernel_Span_Word(nodes, link.At + 64u));
		} else if (switch_tag == amd_proceduralType) {
			kernel_Item_ReferMesa(out_, kernel_BoxReference, kernel_Span_Word(nodes, link.At + 4u), kernel_Span_Word(nodes, link.At));
		} else {
			kernel_Item_ReferMesa(out_, kernel_TriangleCopy, kernel_Span_Word(nodes, link.At + 52u), kernel_Span_Word(nodes, link.At + 48u));
			amd_readTriangle(nodes, link, out_);
		}
	}
	if (!structures[s].HasInputs) {
		kernel_Item_Limit(out_, link.At, structures[s].Header.Words[6 /* countWord */]);
	}
}

void amd_radvDecoder_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	kernel_Span nodes = structures[s].Nodes;
	out_.Start = amd_addressAt(nodes, link.At);
	uint inset = kernel_Span_Word(nodes, link.At + 68u);
	out_.Base = kernel_Address(out_.Start.Low - inset, (out_.Start.High - kernel_Bit(out_.Start.Low < inset)) & 0xffffu);
	out_.HasBase = true;
	kernel_Instance_SetWords(out_, kernel_Span_Word(nodes, link.At + 8u), kernel_Span_Word(nodes, link.At + 12u));
	out_.Flags = kernel_MesaFlags(out_.Flags);
	out_.FlagBits = kernel_BasicFlags;
	out_.Inverse = kernel_ReadMatrix(nodes, link.At + 16u);
	out_.Forward = kernel_ReadMatrix(nodes, link.At + 80u);
	out_.HasInverse = true;
	out_.HasForward = true;
}

// bvh/amd/rra.go

const uint amd_chunkHeaderOffset = 16u;
const uint amd_chunkHeaderLength = 20u;
const uint amd_chunkSize = 28u;

const uint amd_rraInfo = 0u;
const uint amd_rraPrimitives = 12u;
const uint amd_rraActive = 16u;
const uint amd_rraDescriptions = 24u;
const uint amd_rraGeometryType = 28u;
const uint amd_rraBoxes = 32u;
const uint amd_rraLeaves = 36u;
const uint amd_rraGeometries = 40u;
const uint amd_rraLeafPointers = 44u;
const uint amd_rraIPLevel = 72u;
const uint amd_rraBounds = 76u;

const uint amd_rraHeaderSize = 128u;
const uint amd_rraRADVHeaderSize = 120u;
const uint amd_rraLastIPLevel = 3u;
const uint amd_twoTriangles = 1u;
const uint amd_pairedTriangles = 2u;

void amd_rraDecoder_Header(uint s, inout kernel_Header out_) {
	kernel_Span nodes = structures[s].Nodes;
	uint start = kernel_Span_Word(kernel_Structure_Buffer(s, 0u), amd_chunkHeaderOffset);
	uint length_ = kernel_Span_Word(kernel_Structure_Buffer(s, 0u), amd_chunkHeaderLength);
	if (length_ != amd_rraHeaderSize && length_ != amd_rraRADVHeaderSize) {
		out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 16u /* fault.FieldSize */, length_, amd_rraHeaderSize);
	} else if (start % 4u != 0u || start < amd_rraHeaderSize - length_) {
		out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, 0u, 18u /* fault.FieldRoot */, start, max(start - start % 4u, amd_rraHeaderSize - length_));
	} else {
		uint header = kernel_Advance(0u, start, 1u);
		bool gpurt = length_ == amd_rraHeaderSize;
		bool rootless = gpurt && kernel_Span_Word(nodes, header + amd_rraPrimitives) == 0u;
		uint need = length_ + amd_box32Size * kernel_Bit(!rootless);
		if (!kernel_Span_Holds(nodes, header, need) || start > kernel_None - need) {
			out_.Root.Fault = kernel_Truncated(nodes, min(start, kernel_None - need) + need);
		} else {
			{
				uint level = kernel_Span_Word(nodes, header + amd_rraIPLevel);
				if (level > amd_rraLastIPLevel) {
					out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, header, 17u /* fault.FieldVersion */, level, amd_rraLastIPLevel);
				} else {
					out_.Entry = header;
					out_.Level = kernel_TopLevel - (kernel_Span_Word(nodes, header + amd_rraInfo) & 1u);
					if (rootless) {
						out_.Root.Box = kernel_Nothing();
					} else {
						if (gpurt) {
							out_.Root.Box = kernel_ReadBox(nodes, header + amd_rraBounds);
						}
						amd_findRegions(nodes, header, start + length_ - amd_rraHeaderSize, out_);
						amd_findTraits(nodes, header, gpurt, out_);
						amd_enterRoot(nodes, out_);
					}
				}
			}
		}
	}
}

void amd_findRegions(kernel_Span nodes, uint header, uint base, inout kernel_Header out_) {
	uint blocks = amd_blocksAfter(nodes, base);
	out_.Words = uint[16](base, kernel_Offset_Low(header) + 8u /* 4 * root */, 2u /* root */, blocks, 2u /* root */, blocks, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
	uint boxes = kernel_Span_Word(nodes, header + amd_rraBoxes);
	uint leaves = kernel_Span_Word(nodes, header + amd_rraLeaves);
	if (boxes != amd_rraHeaderSize) {
		out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, header, 19u /* fault.FieldNodeRegion */, boxes, amd_rraHeaderSize);
	} else if (leaves < 256u /* rraHeaderSize + box32Size */ || leaves % amd_blockSize != 0u) {
		out_.Root.Fault = kernel_FaultAt(32u /* fault.BadHeader */, header, 23u /* fault.FieldLeafRegion */, leaves, max(leaves - leaves % amd_blockSize, 256u /* rraHeaderSize + box32Size */));
	} else {
		out_.Words[3 /* boxEndWord */] = min(blocks, leaves / amd_blockSize);
		out_.Words[4 /* firstLeafWord */] = leaves / amd_blockSize;
		for (uint i = 0u; i < 2u; i++) {
			{
				uint table = kernel_Span_Word(nodes, kernel_Advance(header + amd_rraGeometries, i, 4u /* rraLeafPointers - rraGeometries */));
				if (table >= leaves) {
					out_.Words[5 /* leafEndWord */] = min(out_.Words[5 /* leafEndWord */], table / amd_blockSize);
				}
			}
		}
	}
}

void amd_findTraits(kernel_Span nodes, uint header, bool gpurt, inout kernel_Header out_) {
	uint traits = 48u /* uint32(1 << box16Type | 1 << box32Type) */;
	out_.Words[6 /* countWord */] = kernel_Span_Word(nodes, header + amd_rraDescriptions);
	if (out_.Level == kernel_TopLevel) {
		traits |= 64u /* 1 << instanceType */;
		if (!gpurt) {
			out_.Words[6 /* countWord */] = kernel_None;
		}
	} else if (kernel_Span_Word(nodes, header + amd_rraGeometryType) == 0u) {
		traits |= 1u /* 1 << triangle0Type */;
	} else {
		traits |= 128u /* 1 << proceduralType */;
	}
	if (gpurt) {
		traits |= amd_byGPURT;
		uint compression = (kernel_Span_Word(nodes, header + amd_rraInfo) >> 6u) & 7u;
		if (compression != 0u && (traits & 1u /* 1 << triangle0Type */) != 0u) {
			traits |= 2u /* 1 << triangle1Type */ | (kernel_Bit(compression == amd_pairedTriangles) * amd_paired);
		}
		if (compression == amd_twoTriangles) {
			out_.Words[1 /* parentsWord */] = 0u;
		}
	}
	out_.Words[7 /* traitsWord */] = traits;
}

void amd_rraDecoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	amd_readNode(s, link, out_);
}

void amd_rraDecoder_Slot(uint s, kernel_Link link, kernel_Node unused3, uint i, inout kernel_Slot out_) {
	amd_readSlot(s, link, i, out_);
}

void amd_rraDecoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	kernel_Span nodes = structures[s].Nodes;
	uint kind = link.Tag & amd_typeBits;
	if (kind == amd_instanceType) {
		kernel_Item_Refer(out_, kernel_InstanceCopy, 0u, kernel_Span_Word(nodes, link.At + 64u));
	} else if (kind == amd_proceduralType) {
		amd_referTraced(s, link.At, kernel_BoxCopy, kernel_Bit(amd_hasTrait(s, amd_byGPURT)), out_);
		if (structures[s].HasInputs) {
			out_.Form = kernel_BoxReference;
		}
		out_.First.Corner[0] = kernel_Span_Vec(nodes, link.At);
		out_.First.Corner[1] = kernel_Span_Vec(nodes, link.At + 12u);
	} else {
		amd_referTraced(s, link.At, kernel_TriangleCopy, kind, out_);
		amd_readTriangle(nodes, link, out_);
		if (kind == amd_triangle1Type && amd_hasTrait(s, amd_paired)) {
			out_.Next = amd_linkTo(link.At, link.Tag - amd_triangle1Type);
		}
	}
	if (!structures[s].HasInputs) {
		kernel_Item_Limit(out_, link.At, structures[s].Header.Words[6 /* countWord */]);
	}
}

void amd_referTraced(uint s, uint at, uint form, uint which, inout kernel_Item out_) {
	uint geometry = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 48u);
	uint index = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(at + 52u, which, 4u));
	if (amd_hasTrait(s, amd_byGPURT)) {
		kernel_Item_Refer(out_, form, geometry & 0xffffffu, index);
		out_.Opaque = (geometry >> 24u) & 1u;
	} else {
		kernel_Item_ReferMesa(out_, form, geometry, index);
	}
}

void amd_rraDecoder_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	kernel_Span nodes = structures[s].Nodes;
	out_.Start = amd_addressAt(nodes, link.At + 56u);
	kernel_Instance_SetWords(out_, kernel_Span_Word(nodes, link.At + 48u), kernel_Span_Word(nodes, link.At + 52u));
	out_.FlagBits = kernel_BasicFlags;
	out_.Inverse = kernel_ReadMatrix(nodes, link.At);
	out_.Forward = kernel_ReadMatrix(nodes, link.At + 80u);
	out_.HasInverse = true;
	out_.HasForward = true;
	out_.Eliminated = true;
	uint metadata = kernel_Span_Word(nodes, link.At + 72u);
	if (!amd_hasTrait(s, amd_byGPURT)) {
		out_.Flags = kernel_MesaFlags(out_.Flags);
		out_.OtherEntry = metadata;
	} else {
		out_.Placeholder = (out_.Start.Low | out_.Start.High) == 0u || metadata == 0u || out_.Mask == 0u;
		uint block = min(kernel_Span_Word(nodes, link.At + 68u) >> 3u, 0x3ffffffu /* kernel.None / blockSize */);
		out_.Below = (max(block, 2u /* root */) - 2u /* root */) * amd_blockSize;
	}
}
