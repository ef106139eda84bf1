// Code generated from bvh/xe by "go generate ./shaders". DO NOT EDIT.

// bvh/xe/leaf.go

const uint xe_proceduralEntries = 13u;
const uint xe_instanceBlocks = 2u;

const uint xe_tagQuad = 13u;
const uint xe_tagInstance = 14u;

const uint xe_geometryBits = 0x1fffffffu;
const uint xe_opaqueShift = 30u;

const uint xe_deltaBits = 65535u;
const uint xe_selectorBits = 0x3f0000u;
const uint xe_lastQuadBit = 0x400000u;

void xe_decodeLeaf(uint s, kernel_Link link, inout kernel_Item out_) {
	uvec4 head = kernel_Span_Quad(structures[s].Nodes, link.At);
	kernel_Item_Refer(out_, kernel_TriangleCopy, head[1] & xe_geometryBits, head[2]);
	out_.Mask = head[0] >> 24u;
	if (link.Tag == xe_tagInstance) {
		out_.Form = kernel_InstanceCopy;
		return;
	}
	out_.Opaque = (head[1] >> xe_opaqueShift) & 1u;
	if (link.Tag != xe_tagQuad) {
		xe_decodeProcedural(s, link, head[2], out_);
		return;
	}
	uvec4 a = kernel_Span_Quad(structures[s].Nodes, link.At + 16u);
	uvec4 b = kernel_Span_Quad(structures[s].Nodes, link.At + 32u);
	uvec4 c = kernel_Span_Quad(structures[s].Nodes, link.At + 48u);
	out_.First.Corner[0] = uvec3(a[0], a[1], a[2]);
	out_.First.Corner[1] = uvec3(a[3], b[0], b[1]);
	out_.First.Corner[2] = uvec3(b[2], b[3], c[0]);
	if ((head[3] & 0x3fffffu /* deltaBits | selectorBits */) != 0u) {
		out_.Count = 2u;
		out_.Second.Index = head[2] + (head[3] & xe_deltaBits);
		out_.Second.Corner[0] = kernel_Span_Vec(structures[s].Nodes, offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 16u) & 3u))));
		out_.Second.Corner[1] = kernel_Span_Vec(structures[s].Nodes, offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 18u) & 3u))));
		out_.Second.Corner[2] = kernel_Span_Vec(structures[s].Nodes, offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 20u) & 3u))));
	}
	if ((head[3] & xe_lastQuadBit) == 0u) {
		xe_continueList(xe_quadRegion(s), 20u /* fault.FieldQuadRegion */, link.At, xe_tagQuad, out_);
	}
}

void xe_decodeProcedural(uint s, kernel_Link link, uint word, inout kernel_Item out_) {
	uint entry = link.Tag;
	uint count = word & 15u;
	out_.Form = kernel_BoxReference;
	out_.First.Index = kernel_Span_Word(structures[s].Nodes, offset_add(link.At, offset_of(12u + 4u * entry)));
	if (count == 0u || count > xe_proceduralEntries) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 53u /* fault.FieldEntryCount */, count, 0u);
		out_.Count = 0u;
	} else if (entry >= count) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 54u /* fault.FieldFirstEntry */, entry, 0u);
		out_.Count = 0u;
	} else if ((go_shr(word, 19u + entry) & 1u) != 0u) {
	} else if (entry + 1u < count) {
		out_.Next = xe_leafLink(xe_blockOf(link.At), entry + 1u);
	} else {
		xe_continueList(xe_proceduralRegion(s), 21u /* fault.FieldProceduralRegion */, link.At, 0u, out_);
	}
}

void xe_continueList(xe_region r, uint name, uint at, uint tag, inout kernel_Item out_) {
	uint next = xe_blockOf(at) + 1u;
	if (xe_region_holds(r, next, 1u)) {
		out_.Next = xe_leafLink(next, tag);
	} else {
		out_.Fault = xe_region_missed(r, at, 1u, name);
	}
}

const uint xe_inverseLinearAt = 16u;
const uint xe_forwardTranslationAt = 52u;
const uint xe_targetAt = 64u;
const uint xe_customIndexAt = 72u;
const uint xe_instanceIndexAt = 76u;
const uint xe_forwardLinearAt = 80u;
const uint xe_inverseTranslationAt = 116u;

const uint xe_addressHighBits = 65535u;

void xe_decodeInstance(uint s, uint at, bool xe3, inout kernel_Instance out_) {
	uvec4 head = kernel_Span_Quad(structures[s].Nodes, at);
	out_.Mask = head[0] >> 24u;
	if (xe3) {
		out_.HitGroup = head[0] & 0xffffffu;
		out_.Flags = head[1] & 0xffu;
		out_.Start = kernel_Address(head[2], head[3]);
	} else {
		out_.HitGroup = head[1] & 0xffffffu;
		out_.Flags = (head[3] >> 16u) & 0xffu;
		out_.Start = kernel_Address(head[2], head[3] & xe_addressHighBits);
	}
	out_.FlagBits = 15u /* kernel.DisableCulling | kernel.FlipFacing | kernel.ForceOpaque | kernel.ForceNonOpaque */;
	out_.Base = kernel_Address(kernel_Span_Word(structures[s].Nodes, at + xe_targetAt), kernel_Span_Word(structures[s].Nodes, at + xe_targetAt + 4u) & xe_addressHighBits);
	out_.HasBase = true;
	out_.CustomIndex = kernel_Span_Word(structures[s].Nodes, at + xe_customIndexAt);
	out_.Forward = xe_readColumns(s, at + xe_forwardLinearAt, at + xe_forwardTranslationAt);
	out_.Inverse = xe_readColumns(s, at + xe_inverseLinearAt, at + xe_inverseTranslationAt);
	out_.HasForward = true;
	out_.HasInverse = true;
}

uvec4[3] xe_readColumns(uint s, uint linear, uint translation) {
	uvec3 x = kernel_Span_Vec(structures[s].Nodes, linear);
	uvec3 y = kernel_Span_Vec(structures[s].Nodes, linear + 12u);
	uvec3 z = kernel_Span_Vec(structures[s].Nodes, linear + 24u);
	uvec3 t = kernel_Span_Vec(structures[s].Nodes, translation);
	return uvec4[3](uvec4(x[0], y[0], z[0], t[0]), uvec4(x[1], y[1], z[1], t[1]), uvec4(x[2], y[2], z[2], t[2]));
}

// bvh/xe/node.go

const uint xe_width = 6u;

const uint xe_typeMixed = 0u;
const uint xe_typeInstance = 1u;
const uint xe_typeProcedural = 3u;
const uint xe_typeQuad = 4u;
const uint xe_knownTypes = 27u;

void xe_decodeNode(uint s, uint at, inout kernel_Node out_) {
	uvec4 a = kernel_Span_Quad(structures[s].Nodes, at);
	uvec4 b = kernel_Span_Quad(structures[s].Nodes, at + 16u);
	uvec4 c = kernel_Span_Quad(structures[s].Nodes, at + 32u);
	uvec4 d = kernel_Span_Quad(structures[s].Nodes, at + 48u);
	out_.Words = uint[16](a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3], d[0], d[1], d[2], d[3]);
	out_.Fault.Code = 0u;
	out_.Mask = (b[1] >> 8u) & 0xffu;
	out_.Used = xe_usedSlots(b[3], c[0], c[1]);
	{
		uint nodeType = b[0] & 0xffu;
		if (out_.Used > 0u && !xe_isKnownType(nodeType)) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, at, 48u /* fault.FieldNodeType */, nodeType, 0u);
			out_.Used = 0u;
		}
	}
}

bool xe_isKnownType(uint nodeType) {
	return (go_shr(27u /* uint32(knownTypes) */, min(nodeType, 31u)) & 1u) != 0u;
}

uint xe_usedSlots(uint first, uint second, uint third) {
	uint front = first & ~((second >> 16u) | (third << 16u)) & 0x80808080u;
	uint back = second & ~(third >> 16u) & 0x8080u;
	return xe_width - kernel_OnesCount(front | (back >> 1u));
}

uint xe_leading(uint first, uint second, uint i) {
	if (i >= 4u) {
		first = second;
	}
	return (first >> ((8u * i) & 31u)) & 0xffu;
}

uint xe_trailing(uint first, uint second, uint i) {
	if (i >= 2u) {
		first = second;
	}
	return (first >> ((8u * i + 16u) & 31u)) & 0xffu;
}

uint xe_stepsBefore(kernel_Node node, uint i) {
	uint steps = ((node.Words[5] >> 16u) | (node.Words[6] << 16u)) & 0x3030303u;
	uint sums = steps * 0x1010101u;
	return xe_leading(sums << 8u, (sums >> 24u) * 0x101u + ((node.Words[6] >> 8u) & 0x300u), i);
}


const uint xe_fineSteps = 0x10000u;

void xe_decodeSlot(uint s, uint at, kernel_Node node, uint i, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.OwnBox = false;
	uint lowerX = xe_leading(node.Words[7], node.Words[8], i);
	uint upperX = xe_trailing(node.Words[8], node.Words[9], i);
	if ((lowerX & ~upperX & 0x80u) != 0u) {
		out_.Link.Kind = kernel_NoLink;
		return;
	}
	uint lowerY = xe_leading(node.Words[10], node.Words[11], i);
	uint upperY = xe_trailing(node.Words[11], node.Words[12], i);
	uint lowerZ = xe_leading(node.Words[13], node.Words[14], i);
	uint upperZ = xe_trailing(node.Words[14], node.Words[15], i);
	int x = int(node.Words[4] << 8u) >> 24u;
	int y = int(node.Words[4]) >> 24u;
	int z = int(node.Words[5] << 24u) >> 24u;
	uint largest = max(max(node.Words[0] & kernel_Magnitude, node.Words[1] & kernel_Magnitude), node.Words[2] & kernel_Magnitude);
	if (largest < kernel_Infinity && min(min(x, y), z) >= -70 /* leastFloat32Exponent */) {
		out_.Box.Min[0] = xe_plane(node.Words[0], x, int(lowerX) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Min[1] = xe_plane(node.Words[1], y, int(lowerY) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Min[2] = xe_plane(node.Words[2], z, int(lowerZ) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Max[0] = xe_plane(node.Words[0], x, int(upperX) * 0x10000 /* fineSteps */ + 1);
		out_.Box.Max[1] = xe_plane(node.Words[1], y, int(upperY) * 0x10000 /* fineSteps */ + 1);
		out_.Box.Max[2] = xe_plane(node.Words[2], z, int(upperZ) * 0x10000 /* fineSteps */ + 1);
	} else if (largest > kernel_Infinity) {
		out_.Box = kernel_Nothing();
	} else {
		out_.Box.Min[0] = xe_widePlane(node.Words[0], x, int(lowerX) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Min[1] = xe_widePlane(node.Words[1], y, int(lowerY) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Min[2] = xe_widePlane(node.Words[2], z, int(lowerZ) * 0x10000 /* fineSteps */ - 1);
		out_.Box.Max[0] = xe_widePlane(node.Words[0], x, int(upperX) * 0x10000 /* fineSteps */ + 1);
		out_.Box.Max[1] = xe_widePlane(node.Words[1], y, int(upperY) * 0x10000 /* fineSteps */ + 1);
		out_.Box.Max[2] = xe_widePlane(node.Words[2], z, int(upperZ) * 0x10000 /* fineSteps */ + 1);
	}
	uint block = xe_blockOf(at) + node.Words[3] + xe_stepsBefore(node, i);
	uint childType = node.Words[4] & 0xffu;
	uint entry = (xe_trailing(node.Words[5], node.Words[6], i) >> 2u) & 15u;
	if (childType == xe_typeMixed) {
		childType = entry;
		entry = 0u;
	}
	if (childType == xe_typeQuad && xe_region_holds(xe_quadRegion(s), block, 1u)) {
		out_.Link = xe_leafLink(block, xe_tagQuad);
	} else if (childType == xe_typeMixed && xe_region_holds(xe_nodeRegion(s), block, 1u)) {
		out_.Link = xe_nodeLink(block);
	} else if (childType == xe_typeInstance && xe_region_holds(xe_instanceRegion(s), block, xe_instanceBlocks)) {
		out_.Link = xe_leafLink(block, xe_tagInstance);
	} else if (childType == xe_typeProcedural && entry < xe_proceduralEntries && xe_region_holds(xe_proceduralRegion(s), block, 1u)) {
		out_.Link = xe_leafLink(block, entry);
	} else {
		out_.Link.Kind = kernel_NoLink;
		out_.Fault = xe_brokenLink(s, at, node.Words[3], childType, entry);
	}
}

int xe_plane(uint origin, int exponent, int fine) {
	return kernel_KeyOf(kernel_Bits(go_add(kernel_Float(origin), kernel_Mul32(float(fine), kernel_Float(uint(exponent + 103) << 23u)))));
}

int xe_widePlane(uint origin, int exponent, int fine) {
	if (!kernel_IsFinite(origin)) {
		return kernel_KeyOf(origin);
	}
	return kernel_Round(go_add(kernel_Wide(origin), kernel_Mul(double(fine), kernel_Pow2(exponent - 24))));
}

kernel_Fault xe_brokenLink(uint s, uint at, uint distance, uint childType, uint entry) {
	if (childType == xe_typeMixed) {
		return xe_region_missed(xe_nodeRegion(s), at, distance, 19u /* fault.FieldNodeRegion */);
	} else if (childType == xe_typeQuad) {
		return xe_region_missed(xe_quadRegion(s), at, distance, 20u /* fault.FieldQuadRegion */);
	} else if (childType == xe_typeInstance) {
		return xe_region_missed(xe_instanceRegion(s), at, distance, 22u /* fault.FieldInstanceRegion */);
	} else if (childType != xe_typeProcedural) {
		return kernel_FaultAt(36u /* fault.BadField */, at, 49u /* fault.FieldChildType */, childType, 0u);
	} else if (entry >= xe_proceduralEntries) {
		return kernel_FaultAt(36u /* fault.BadField */, at, 54u /* fault.FieldFirstEntry */, entry, 0u);
	}
	return xe_region_missed(xe_proceduralRegion(s), at, distance, 21u /* fault.FieldProceduralRegion */);
}

// bvh/xe/region.go

const uint xe_blockShift = 6u;
const uint xe_blockSize = 64u;

uint xe_blockOf(uint at) {
	return kernel_Offset_Low(at >> xe_blockShift);
}

uint xe_offsetOf(uint block) {
	return offset_shl(offset_of(block), xe_blockShift);
}

struct xe_region {
	uint first;
	uint end;
};
const xe_region zero_xe_region = xe_region(0u, 0u);

xe_region xe_nodeRegion(uint s) {
	return xe_region(structures[s].Header.Words[0], structures[s].Header.Words[1]);
}

xe_region xe_quadRegion(uint s) {
	return xe_region(structures[s].Header.Words[2], structures[s].Header.Words[3]);
}

xe_region xe_proceduralRegion(uint s) {
	return xe_region(structures[s].Header.Words[4], structures[s].Header.Words[5]);
}

xe_region xe_instanceRegion(uint s) {
	return xe_region(structures[s].Header.Words[6], structures[s].Header.Words[7]);
}

bool xe_region_holds(xe_region r, uint block, uint blocks) {
	return block >= r.first && block < r.end && blocks <= r.end - block;
}

kernel_Fault xe_region_missed(xe_region r, uint at, uint link, uint name) {
	return kernel_OutOfRange(at, link, name, xe_offsetOf(r.end));
}

kernel_Link xe_nodeLink(uint block) {
	return kernel_Link(kernel_NodeLink, 0u, block, 0u, xe_offsetOf(block));
}

kernel_Link xe_leafLink(uint block, uint tag) {
	uint at = xe_offsetOf(block);
	return kernel_Link(kernel_ListLink, tag, kernel_ListKey(at, tag), 0u, at);
}

void xe_setRoot(uint s, uint root, uint bounds, inout kernel_Header out_) {
	out_.Root.Link = xe_nodeLink(root);
	out_.Root.Box = kernel_FloatBox(kernel_Span_Vec(structures[s].Nodes, bounds), kernel_Span_Vec(structures[s].Nodes, bounds + 12u));
	out_.Entry = xe_offsetOf(root);
}

void xe_interleave(uint root, uint end, inout kernel_Header out_) {
	out_.Words = uint[8](root, end, root, end, root, end, root, end);
}

kernel_Fault xe_truncated(uint s, uint need) {
	return kernel_NewFault(33u /* fault.Truncated */, 0u, kernel_Offset_Low(structures[s].Nodes.Size), need);
}

kernel_Fault xe_badHeader(uint field, uint found, uint expected) {
	return kernel_FaultAt(32u /* fault.BadHeader */, 0u, field, found, expected);
}

// bvh/xe/rtas.go

const uint xe_rtasVersionAt = 0u;
const uint xe_rtasBoundsAt = 8u;
const uint xe_rtasRoot = 2u;
const uint xe_rtasVersionXe = 1u;
const uint xe_rtasVersionXe3 = 2u;

void xe_rtas_Header(uint s, inout kernel_Header out_) {
	uint version = kernel_Span_Word(structures[s].Nodes, xe_rtasVersionAt);
	if (xe_blockOf(structures[s].Nodes.Size) <= xe_rtasRoot) {
		out_.Root.Fault = xe_truncated(s, 192u /* (rtasRoot + 1) * blockSize */);
	} else if (version != xe_rtasVersionXe && version != xe_rtasVersionXe3) {
		out_.Root.Fault = xe_badHeader(17u /* fault.FieldVersion */, version, min(max(version, xe_rtasVersionXe), xe_rtasVersionXe3));
	} else {
		xe_setRoot(s, xe_rtasRoot, xe_rtasBoundsAt, out_);
		xe_interleave(xe_rtasRoot, xe_blockOf(structures[s].Nodes.Size), out_);
	}
}

void xe_rtas_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	xe_decodeNode(s, link.At, out_);
}

void xe_rtas_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	xe_decodeSlot(s, link.At, node, i, out_);
}

void xe_rtas_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	xe_decodeLeaf(s, link, out_);
	if (link.Tag == xe_tagInstance) {
		out_.Geometry = kernel_Span_Word(structures[s].Nodes, link.At + xe_instanceIndexAt);
		out_.First.Index = kernel_None;
	}
}

void xe_rtas_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	xe_decodeInstance(s, link.At, kernel_Span_Word(structures[s].Nodes, xe_rtasVersionAt) == xe_rtasVersionXe3, out_);
	out_.HitGroup = kernel_None;
	out_.HasBase = (out_.Base.Low | out_.Base.High) != 0u;
}
