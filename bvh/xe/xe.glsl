// Code generated from bvh/xe by "go generate ./shaders". DO NOT EDIT.

// bvh/xe/anv.go

const uint xe_anvBoundsAt = 0u;
const uint xe_anvCompactedSizeAt = 40u;
const uint xe_anvSerializedSizeAt = 48u;
const uint xe_anvSizeAt = 56u;
const uint xe_anvInstancesAt = 64u;
const uint xe_anvXe3At = 80u;

const uint xe_anvHeaderSize = 256u;
const uint xe_anvRootOffsetSize = 8u;
const uint xe_anvGeometryBits = 0xffffffu;

const uint xe_anvInstancesWord = 8u;
const uint xe_anvXe3Word = 9u;

void xe_anv_Header(uint s, inout kernel_Header out_) {
	bool go_returned = false;
	if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), xe_anvHeaderSize, xe_blockSize)) {
		out_.Root.Fault = xe_truncated(s, 320u /* anvHeaderSize + blockSize */);
	} else {
		uint shift = 8u /* kernel.Offset(anvRootOffsetSize) */;
		uint root = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 0u);
		if (xe_agreeingSizes(s, 0u) > xe_agreeingSizes(s, xe_anvRootOffsetSize)) {
			shift = 0u;
			root = xe_anvHeaderSize;
		}
		uint size = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvCompactedSizeAt);
		uint instances = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvInstancesAt);
		uint afterTable = xe_anvHeaderSize + (instances + 7u) / 8u * xe_blockSize;
		uint end = xe_blockOf(structures[s].Nodes.Size);
		uint stated = (size >> xe_blockShift) | (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvCompactedSizeAt + 4u) << 26u /* 32 - blockShift */);
		if (root != xe_anvHeaderSize && (root != afterTable || root < xe_anvHeaderSize) || shift != 0u && kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 4u) != 0u) {
			out_.Root.Fault = xe_badHeader(18u /* fault.FieldRoot */, root, afterTable);
			go_returned = true;
		} else if ((root >> xe_blockShift) >= end) {
			out_.Root.Fault = xe_truncated(s, root + xe_blockSize);
			go_returned = true;
		} else if (size != kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvSizeAt)) {
			out_.Root.Fault = xe_badHeader(16u /* fault.FieldSize */, size, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvSizeAt));
		} else if (xe_agreeingSizes(s, shift) < 2u) {
			out_.Root.Fault = xe_badHeader(16u /* fault.FieldSize */, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvSerializedSizeAt), xe_serializedSize(s, shift));
			instances = kernel_None;
		} else if (stated > end || stated <= (root >> xe_blockShift)) {
			out_.Root.Fault = xe_badHeader(16u /* fault.FieldSize */, size, kernel_Offset_Low(structures[s].Nodes.Size));
		} else {
			end = stated;
		}
		if (!go_returned) {
			xe_setRoot(s, root >> xe_blockShift, shift + xe_anvBoundsAt, out_);
			xe_interleave(root >> xe_blockShift, end, out_);
			out_.Words[8 /* anvInstancesWord */] = instances;
			out_.Words[9 /* anvXe3Word */] = kernel_Bit(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvXe3At) == 1u);
			if (instances != kernel_None) {
				kernel_Header_CountInstances(out_, s, instances);
			}
		}
	}
}

uint xe_agreeingSizes(uint s, uint shift) {
	return kernel_Bit(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvCompactedSizeAt) == kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvSizeAt)) + kernel_Bit(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvSerializedSizeAt) == xe_serializedSize(s, shift));
}

uint xe_serializedSize(uint s, uint shift) {
	return kernel_SerializedPrefix(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvInstancesAt)) + kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), shift + xe_anvCompactedSizeAt);
}

void xe_anv_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	xe_decodeNode(s, link.At, out_);
}

void xe_anv_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	xe_decodeSlot(s, link.At, node, i, out_);
}

void xe_anv_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	xe_decodeLeaf(s, link, true, out_);
	if (link.Tag == xe_tagInstance) {
		xe_checkInstanceIndex(s, link, structures[s].Header.Words[8 /* anvInstancesWord */], out_);
	} else {
		out_.Geometry &= xe_anvGeometryBits;
		out_.Rotated = out_.Count == 2u;
		xe_checkDescriptor(s, link, out_);
	}
}

void xe_anv_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	xe_decodeInstance(s, link.At, structures[s].Header.Words[9 /* anvXe3Word */] != 0u, out_);
	out_.InheritsOpacity = true;
}

void xe_checkInstanceIndex(uint s, kernel_Link link, uint instances, inout kernel_Item out_) {
	if (!structures[s].HasInputs && out_.First.Index >= instances) {
		out_.Fault = xe_leafFault(113u /* fault.UnknownPrimitive */, link.At, 0u, out_.First.Index, instances, out_);
	}
}

// bvh/xe/grl.go

void xe_grl_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	xe_decodeNode(s, link.At, out_);
}

void xe_grl_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	xe_decodeSlot(s, link.At, node, i, out_);
	if (out_.Link.Kind == kernel_NoLink && out_.Fault.Code == 0u) {
	} else {
		uint child = xe_blockOf(out_.Link.At);
		if (xe_typeOf(node) == xe_typeMixed && xe_slotCode(node, i) != xe_typeMixed) {
			out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 49u /* fault.FieldChildType */, xe_slotCode(node, i), 0u);
			out_.Link.Kind = kernel_NoLink;
		} else if (out_.Link.Kind == kernel_NoLink) {
		} else if (out_.Link.Kind == kernel_NodeLink) {
			if (xe_hasBackPointers(s) && child != xe_grlRoot) {
				out_.Fault = xe_checkParent(s, link.At, child - xe_grlRoot, xe_blockOf(link.At) - xe_grlRoot);
			}
		} else if (out_.Link.Tag == xe_tagInstance && (child - xe_instanceRegion(s).first) % xe_instanceBlocks != 0u) {
			out_.Fault = kernel_FaultAt(35u /* fault.ChildMisaligned */, link.At, 0u, node.Words[3], 128u /* instanceBlocks * blockSize */);
			out_.Link.Kind = kernel_NoLink;
		}
	}
}

void xe_grl_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	xe_decodeLeaf(s, link, false, out_);
	if (link.Tag == xe_tagInstance) {
		xe_checkInstanceIndex(s, link, structures[s].Header.Words[13 /* instanceRecordsWord */], out_);
	} else {
		if (!structures[s].HasInputs && out_.Fault.Code == 0u) {
			xe_checkAgainstGeometryRecord(s, link, out_);
		}
		xe_checkDescriptor(s, link, out_);
	}
}

void xe_grl_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	xe_decodeInstance(s, link.At, false, out_);
	out_.Placeholder = out_.Mask == 0u && (out_.Start.Low | out_.Start.High) == 0u;
}

void xe_grl_Audit(uint s, uint i, inout kernel_Audit out_) {
	uint fatLeaves = structures[s].Header.Words[9 /* fatLeafEntriesWord */];
	uint inner = fatLeaves + structures[s].Header.Words[10 /* innerEntriesWord */];
	uint entries = structures[s].Header.Listings;
	uint rules = entries + xe_headerRules;
	uint nodes = rules + xe_nodeCount(s);
	uint quads = nodes + structures[s].Header.Words[12 /* auditedQuadsWord */];
	uint instances = quads + xe_region_blocks(xe_instanceRegion(s)) / xe_instanceBlocks;
	if (i < fatLeaves) {
		xe_auditFatLeafEntry(s, i, out_);
	} else if (i < inner) {
		xe_auditInnerEntry(s, i - fatLeaves, out_);
	} else if (i < entries) {
		xe_auditQuadEntry(s, i - inner, out_);
	} else if (i < rules) {
		out_.Fault = xe_auditHeader(s, i - entries);
	} else if (i < nodes) {
		xe_auditNode(s, i - rules, out_);
	} else if (i < quads) {
		xe_auditQuad(s, i - nodes, out_);
	} else if (i < instances) {
		xe_auditInstanceRecord(s, i - quads, out_);
	} else {
		out_.Fault = xe_auditGeometryRecord(s, i - instances);
	}
}

// bvh/xe/grl_header.go

const uint xe_grlRootAt = 0u;
const uint xe_grlNodesEndAt = 12u;
const uint xe_grlQuadsAt = 16u;
const uint xe_grlProceduralsAt = 24u;
const uint xe_grlInstancesAt = 32u;
const uint xe_grlBackPointersAt = 40u;
const uint xe_grlEndAt = 52u;
const uint xe_grlFatLeafCountAt = 64u;
const uint xe_grlInnerCountAt = 68u;
const uint xe_grlFatLeafTableAt = 72u;
const uint xe_grlInnerTableAt = 76u;
const uint xe_grlLeftoversAt = 80u;
const uint xe_grlQuadEntriesAt = 84u;
const uint xe_grlQuadCopiesAt = 88u;
const uint xe_grlBoundsAt = 128u;
const uint xe_grlInstanceRecordsAt = 152u;
const uint xe_grlGeometryRecordsAt = 160u;
const uint xe_grlErrorAt = 176u;
const uint xe_grlRoot = 3u;

const uint xe_backPointersWord = 8u;
const uint xe_fatLeafEntriesWord = 9u;
const uint xe_innerEntriesWord = 10u;
const uint xe_quadEntriesWord = 11u;
const uint xe_auditedQuadsWord = 12u;
const uint xe_instanceRecordsWord = 13u;
const uint xe_geometryRecordsWord = 14u;

void xe_grl_Header(uint s, inout kernel_Header out_) {
	out_.Root.Fault = xe_checkTreeRegions(s);
	if (out_.Root.Fault.Code != 0u) {
	} else {
		xe_region nodes = xe_storedNodes(s);
		xe_region quads = xe_storedRegion(s, xe_grlQuadsAt);
		xe_region procedurals = xe_storedRegion(s, xe_grlProceduralsAt);
		xe_region instances = xe_storedRegion(s, xe_grlInstancesAt);
		xe_setRoot(s, xe_grlRoot, xe_grlBoundsAt, out_);
		out_.Words = uint[16](nodes.first, nodes.end, quads.first, quads.end, procedurals.first, procedurals.end, instances.first, instances.end, 0u, 0u, 0u, 0u, 0u, kernel_None, kernel_None, 0u);
		if (xe_region_blocks(instances) > 0u) {
			out_.Level = kernel_TopLevel;
		} else if (xe_region_blocks(quads) + xe_region_blocks(procedurals) > 0u) {
			out_.Level = kernel_BottomLevel;
		}
		out_.Audits = xe_headerRules + xe_region_blocks(nodes) + xe_region_blocks(instances) / xe_instanceBlocks;
		if (xe_checkRecordRegions(s).Code == 0u) {
			out_.Words[13 /* instanceRecordsWord */] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 156u /* grlInstanceRecordsAt + 4 */);
			out_.Words[14 /* geometryRecordsWord */] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 164u /* grlGeometryRecordsAt + 4 */);
			out_.Audits += min(out_.Words[14 /* geometryRecordsWord */], structures[s].Geometries);
		}
		if (xe_hasRefitData(s) && xe_checkRefitRegions(s).Code == 0u) {
			out_.Words[8 /* backPointersWord */] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlBackPointersAt);
			if (xe_checkTables(s).Code == 0u) {
				out_.Words[9 /* fatLeafEntriesWord */] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlFatLeafCountAt);
				out_.Words[10 /* innerEntriesWord */] = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInnerCountAt);
				out_.Words[11 /* quadEntriesWord */] = xe_storedQuadEntries(s);
			}
		}
		if (!structures[s].HasInputs || out_.Words[11 /* quadEntriesWord */] != 0u) {
			out_.Words[12 /* auditedQuadsWord */] = xe_region_blocks(quads);
		}
		out_.Listings = out_.Words[9 /* fatLeafEntriesWord */] + out_.Words[10 /* innerEntriesWord */] + out_.Words[11 /* quadEntriesWord */];
		out_.Audits += out_.Listings + out_.Words[12 /* auditedQuadsWord */];
	}
}

uint xe_nodeCount(uint s) {
	return xe_region_blocks(xe_nodeRegion(s));
}

xe_region xe_storedNodes(uint s) {
	return xe_region(xe_grlRoot, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlNodesEndAt));
}

xe_region xe_storedRegion(uint s, uint at) {
	xe_region go_result = zero_xe_region;
	xe_region r = xe_region(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u));
	if (r.first == r.end) {
		go_result = xe_region(0u, 0u);
	} else {
		go_result = r;
	}
	return go_result;
}

kernel_Fault xe_checkTreeRegions(uint s) {
	kernel_Fault go_result = zero_kernel_Fault;
	uint blocks = xe_blockOf(structures[s].Nodes.Size);
	xe_region nodes = xe_storedNodes(s);
	xe_region quads = xe_storedRegion(s, xe_grlQuadsAt);
	xe_region procedurals = xe_storedRegion(s, xe_grlProceduralsAt);
	xe_region instances = xe_storedRegion(s, xe_grlInstancesAt);
	if (blocks <= xe_grlRoot) {
		go_result = xe_truncated(s, 256u /* (grlRoot + 1) * blockSize */);
	} else if (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlRootAt) != 192u /* grlRoot * blockSize */ || kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 4u /* grlRootAt + 4 */) != 0u) {
		go_result = xe_badHeader(18u /* fault.FieldRoot */, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlRootAt), 192u /* grlRoot * blockSize */);
	} else if (nodes.end <= xe_grlRoot || nodes.end > blocks) {
		go_result = xe_badHeader(19u /* fault.FieldNodeRegion */, nodes.end, min(max(nodes.end, 4u /* grlRoot + 1 */), blocks));
	} else if (!xe_region_liesIn(quads, nodes.end, blocks)) {
		go_result = xe_region_misplaced(quads, 20u /* fault.FieldQuadRegion */, nodes.end, blocks);
	} else if (!xe_region_liesIn(procedurals, max(nodes.end, quads.end), blocks)) {
		go_result = xe_region_misplaced(procedurals, 21u /* fault.FieldProceduralRegion */, max(nodes.end, quads.end), blocks);
	} else if (!xe_region_liesIn(instances, max(max(nodes.end, quads.end), procedurals.end), blocks)) {
		go_result = xe_region_misplaced(instances, 22u /* fault.FieldInstanceRegion */, max(max(nodes.end, quads.end), procedurals.end), blocks);
	} else if (xe_region_blocks(instances) % xe_instanceBlocks != 0u) {
		go_result = xe_badHeader(22u /* fault.FieldInstanceRegion */, instances.end, instances.first);
	} else {
		go_result = xe_noFault();
	}
	return go_result;
}

uint xe_treeEnd(uint s) {
	return max(max(max(xe_storedNodes(s).end, xe_storedRegion(s, xe_grlQuadsAt).end), xe_storedRegion(s, xe_grlProceduralsAt).end), xe_storedRegion(s, xe_grlInstancesAt).end);
}

uint xe_usedEnd(uint s) {
	uint end = xe_recordsEnd(s);
	if (xe_hasBackPointers(s)) {
		end = xe_storedBackPointers(s).end;
	}
	if (xe_hasTables(s)) {
		end = max(max(max(end, xe_storedLeafTable(s).end), xe_storedInnerTable(s).end), xe_storedCopies(s).end);
	}
	return end;
}

const uint xe_sizeRule = 0u;
const uint xe_recordsRule = 1u;
const uint xe_refitRule = 2u;
const uint xe_inputsRule = 3u;
const uint xe_storedErrorRule = 4u;
const uint xe_headerRules = 5u;

kernel_Fault xe_auditHeader(uint s, uint rule) {
	kernel_Fault go_result = zero_kernel_Fault;
	bool go_returned = false;
	if (rule == xe_sizeRule) {
		uint end = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlEndAt);
		uint least = xe_usedEnd(s);
		if (end < least || end > xe_blockOf(structures[s].Nodes.Size)) {
			go_result = xe_badHeader(16u /* fault.FieldSize */, end, min(max(end, least), xe_blockOf(structures[s].Nodes.Size)));
			go_returned = true;
		}
	} else if (rule == xe_recordsRule) {
		go_result = xe_checkRecordRegions(s);
		go_returned = true;
	} else if (rule == xe_refitRule && xe_hasBackPointers(s)) {
		go_result = xe_checkTables(s);
		go_returned = true;
	} else if (rule == xe_refitRule && xe_hasRefitData(s)) {
		go_result = xe_checkRefitRegions(s);
		go_returned = true;
	} else if (rule == xe_inputsRule) {
		go_result = xe_checkRecordCounts(s);
		go_returned = true;
	} else if (rule == xe_storedErrorRule) {
		uvec4 stored = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), xe_grlErrorAt);
		if (stored[0] != 0u && stored[3] == 0xaaaccaaau /* fault.Marker */) {
			kernel_Fault f = kernel_FaultAt(73u /* fault.StoredError */, 0u, 0u, stored[0], stored[2]);
			f.Count = stored[1];
			go_result = f;
			go_returned = true;
		}
	}
	if (!go_returned) {
		go_result = xe_noFault();
	}
	return go_result;
}

// bvh/xe/grl_quads.go

const uint xe_quadGroup = 256u;
const uint xe_unusedQuadEntry = 0xfffffff8u;

const uint xe_quadCopySize = 32u;

uint xe_storedQuadEntries(uint s) {
	uint go_result = 0u;
	if (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlQuadCopiesAt) <= kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlBackPointersAt)) {
		go_result = 0u;
	} else {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlQuadEntriesAt);
	}
	return go_result;
}

uint xe_storedQuadCopies(uint s) {
	return xe_region_blocks(xe_storedRegion(s, xe_grlQuadsAt)) * kernel_Bit(xe_storedQuadEntries(s) != 0u);
}

xe_region xe_storedCopies(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlQuadCopiesAt), xe_storedQuadCopies(s), xe_quadCopySize);
}

uint xe_neededQuadEntries(uint s) {
	return xe_wholeGroups(xe_region_blocks(xe_storedRegion(s, xe_grlQuadsAt))) + xe_wholeGroups(min(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlLeftoversAt), 0x80000000u));
}

uint xe_wholeGroups(uint entries) {
	return (entries + xe_quadGroup - 1u) / xe_quadGroup * xe_quadGroup;
}

void xe_auditQuadEntry(uint s, uint i, inout kernel_Audit out_) {
	uint at = xe_tableEntry(s, xe_grlFatLeafTableAt, i, xe_fatLeafEntrySize);
	uvec3 entry = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), at);
	if (entry[2] == xe_unusedQuadEntry) {
	} else {
		uint firstQuad = entry[2] >> 3u;
		uint slot = entry[2] & 7u;
		uint children = (entry[0] >> xe_childrenShift) & xe_countBits;
		uint firstLeftover = xe_wholeGroups(xe_region_blocks(xe_quadRegion(s)));
		uint place = entry[1] % xe_quadGroup;
		out_.Lists = xe_quadRegion(s).first + firstQuad + slot;
		out_.Fault = xe_checkFatLeaf(s, at, 103u /* fault.FieldQuadTable */, entry[0], entry[1] / xe_quadGroup, firstQuad);
		if (out_.Fault.Code != 0u) {
		} else if (slot >= children) {
			out_.Fault = xe_entryDiffers(at, 105u /* fault.FieldSlot */, slot, i % xe_quadGroup - place);
		} else if (place + slot != i % xe_quadGroup) {
			out_.Fault = xe_entryDiffers(at, 106u /* fault.FieldPosition */, place + slot, i % xe_quadGroup);
		} else if (place + children > xe_quadGroup) {
			out_.Fault = xe_entryDiffers(at, 106u /* fault.FieldPosition */, place, xe_quadGroup - children);
		} else if (firstQuad % xe_quadGroup + children <= xe_quadGroup && i != firstQuad + slot) {
			out_.Fault = xe_entryDiffers(at, 106u /* fault.FieldPosition */, i, firstQuad + slot);
		} else if (firstQuad % xe_quadGroup + children > xe_quadGroup && i < firstLeftover) {
			out_.Fault = xe_entryDiffers(at, 106u /* fault.FieldPosition */, i, firstLeftover + place + slot);
		}
	}
}

void xe_auditQuad(uint s, uint quad, inout kernel_Audit out_) {
	bool go_returned = false;
	out_.Used = xe_leafLink(xe_quadRegion(s).first + quad, xe_tagQuad);
	if (structures[s].Header.Words[11 /* quadEntriesWord */] == 0u) {
	} else {
		out_.Listed = xe_blockOf(out_.Used.At);
		uint at = xe_tableEntry(s, xe_grlQuadCopiesAt, quad, xe_quadCopySize);
		uvec4 leaf = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), out_.Used.At);
		uvec4 copied = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at);
		for (uint i = 0u; i < 4u; i++) {
			if (component(copied, i) != component(leaf, i)) {
				out_.Fault = xe_entryDiffers(at, 107u /* fault.FieldLeafCopy */, component(copied, i), component(leaf, i));
				go_returned = true;
				break;
			}
		}
		if (!go_returned) {
			if (structures[s].HasInputs && (leaf[1] & xe_geometryBits) < structures[s].Geometries) {
				out_.Fault = xe_checkVertexOffsets(s, at, leaf);
			}
		}
	}
}

kernel_Fault xe_checkVertexOffsets(uint s, uint at, uvec4 leaf) {
	kernel_Fault go_result = zero_kernel_Fault;
	bool go_returned = false;
	uint g = kernel_Structure_GeometryOf(s, leaf[1] & xe_geometryBits);
	uint delta = leaf[3] & xe_deltaBits;
	if (geometries[g].Type != 0u /* bvh.Triangles */ || !geometries[g].Usable || leaf[2] >= geometries[g].Primitives || delta >= geometries[g].Primitives - leaf[2]) {
		go_result = xe_noFault();
	} else {
		for (uint corner = 0u; corner < 3u + 3u * kernel_Bit(delta != 0u); corner++) {
			uint index = 3u * leaf[2] + corner;
			uint vertex = corner;
			if (corner >= 3u) {
				index += 3u * delta - 3u;
				vertex = go_shr(leaf[3], 10u + 2u * corner) & 3u;
			}
			if (geometries[g].Indices.Format != 0u) {
				index = kernel_Array_Index(copy_kernel_Array(geometries[g].Indices), index);
			}
			{
				uint found = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), offset_add(at, offset_of(16u + 4u * vertex)));
				if (found != index * geometries[g].Data.Stride) {
					go_result = xe_entryDiffers(at, 104u /* fault.FieldVertexOffset */, found, index * geometries[g].Data.Stride);
					go_returned = true;
					break;
				}
			}
		}
		if (!go_returned) {
			go_result = xe_noFault();
		}
	}
	return go_result;
}

// bvh/xe/grl_records.go

const uint xe_instanceRecordSize = 64u;
const uint xe_geometryRecordSize = 8u;
const uint xe_recordOfTriangles = 0u;
const uint xe_recordOfBoxes = 1u;

xe_region xe_storedInstanceRecords(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInstanceRecordsAt) >> xe_blockShift, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 156u /* grlInstanceRecordsAt + 4 */), xe_instanceRecordSize);
}

xe_region xe_storedGeometryRecords(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlGeometryRecordsAt) >> xe_blockShift, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 164u /* grlGeometryRecordsAt + 4 */), xe_geometryRecordSize);
}

kernel_Fault xe_checkRecordRegions(uint s) {
	kernel_Fault go_result = zero_kernel_Fault;
	xe_region instances = xe_storedInstanceRecords(s);
	xe_region geometries_ = xe_storedGeometryRecords(s);
	uint first = xe_treeEnd(s);
	uint end = xe_blockOf(structures[s].Nodes.Size);
	if (xe_region_blocks(instances) > 0u && kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInstanceRecordsAt) % xe_blockSize != 0u) {
		go_result = xe_badHeader(24u /* fault.FieldInstanceRecords */, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInstanceRecordsAt), instances.first * xe_blockSize);
	} else if (xe_region_blocks(geometries_) > 0u && kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlGeometryRecordsAt) % xe_blockSize != 0u) {
		go_result = xe_badHeader(25u /* fault.FieldGeometryRecords */, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlGeometryRecordsAt), geometries_.first * xe_blockSize);
	} else if (!xe_region_liesIn(instances, first, end)) {
		go_result = xe_region_misplaced(instances, 24u /* fault.FieldInstanceRecords */, first, end);
	} else if (!xe_region_liesIn(geometries_, max(first, instances.end), end)) {
		go_result = xe_region_misplaced(geometries_, 25u /* fault.FieldGeometryRecords */, max(first, instances.end), end);
	} else {
		go_result = xe_noFault();
	}
	return go_result;
}

uint xe_recordsEnd(uint s) {
	uint go_result = 0u;
	if (xe_checkRecordRegions(s).Code != 0u) {
		go_result = xe_treeEnd(s);
	} else {
		go_result = max(max(xe_treeEnd(s), xe_storedInstanceRecords(s).end), xe_storedGeometryRecords(s).end);
	}
	return go_result;
}

kernel_Fault xe_checkRecordCounts(uint s) {
	kernel_Fault go_result = zero_kernel_Fault;
	bool go_returned = false;
	uint instances = structures[s].Header.Words[13 /* instanceRecordsWord */];
	uint geometries_ = structures[s].Header.Words[14 /* geometryRecordsWord */];
	if (!structures[s].HasInputs || geometries_ == kernel_None) {
	} else if (structures[s].InputLevel != kernel_TopLevel && geometries_ != structures[s].Geometries) {
		go_result = xe_badHeader(25u /* fault.FieldGeometryRecords */, geometries_, structures[s].Geometries);
		go_returned = true;
	} else if (structures[s].InputLevel == kernel_TopLevel && geometries[kernel_Structure_Geometry(s, structures[s].FirstGeometry)].Usable && instances != geometries[kernel_Structure_Geometry(s, structures[s].FirstGeometry)].Primitives) {
		go_result = xe_badHeader(24u /* fault.FieldInstanceRecords */, instances, geometries[kernel_Structure_Geometry(s, structures[s].FirstGeometry)].Primitives);
		go_returned = true;
	}
	if (!go_returned) {
		go_result = xe_noFault();
	}
	return go_result;
}

uint xe_geometryRecord(uint s, uint index) {
	return kernel_Advance(offset_of(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlGeometryRecordsAt)), index, xe_geometryRecordSize);
}

void xe_checkAgainstGeometryRecord(uint s, kernel_Link link, inout kernel_Item out_) {
	uint geometries_ = structures[s].Header.Words[14 /* geometryRecordsWord */];
	if (geometries_ == kernel_None) {
	} else if (out_.Geometry >= geometries_) {
		out_.Fault = xe_leafFault(112u /* fault.UnknownGeometry */, link.At, 0u, out_.Geometry, geometries_, out_);
	} else {
		uint at = xe_geometryRecord(s, out_.Geometry);
		uint primitives = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at);
		uint recorded = xe_recordedType(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u) & 0xffffu);
		uint opaque = (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u) >> 16u) & 1u;
		uint held = xe_recordedType(kernel_Bit(link.Tag != xe_tagQuad));
		uint last = out_.First.Index;
		if (out_.Count == 2u) {
			last = max(last, out_.Second.Index);
		}
		if (held != recorded) {
			out_.Fault = xe_leafFault(114u /* fault.WrongLeafKind */, link.At, 0u, held, recorded, out_);
		} else if (last >= primitives) {
			out_.Fault = xe_leafFault(113u /* fault.UnknownPrimitive */, link.At, 0u, last, primitives, out_);
		} else if (out_.Opaque != opaque) {
			out_.Fault = xe_leafFault(115u /* fault.LeafDiffers */, link.At, 56u /* fault.FieldOpaque */, out_.Opaque, opaque, out_);
		}
	}
}

uint xe_recordedType(uint stored) {
	uint go_result = 0u;
	if (stored == xe_recordOfTriangles) {
		go_result = 0u /* bvh.Triangles */;
	} else if (stored == xe_recordOfBoxes) {
		go_result = 2u /* bvh.AABBs */;
	} else {
		go_result = 4u /* bvh.Null */;
	}
	return go_result;
}

kernel_Fault xe_auditGeometryRecord(uint s, uint index) {
	uint g = kernel_Structure_Geometry(s, structures[s].FirstGeometry + index);
	uint at = xe_geometryRecord(s, index);
	uint primitives = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at);
	uint stored = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u) & 0xffffu;
	uint opaque = (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u) >> 16u) & 1u;
	kernel_Fault f = xe_noFault();
	if (geometries[g].Type == 4u /* bvh.Null */ || !geometries[g].Usable) {
	} else if (xe_recordedType(stored) != geometries[g].Type) {
		f = kernel_FaultAt(72u /* fault.RecordDiffers */, at, 60u /* fault.FieldGeometryType */, stored, kernel_Bit(geometries[g].Type == 2u /* bvh.AABBs */));
	} else if (primitives != geometries[g].Primitives) {
		f = kernel_FaultAt(72u /* fault.RecordDiffers */, at, 61u /* fault.FieldPrimitiveCount */, primitives, geometries[g].Primitives);
	} else if (geometries[g].Opaque != kernel_None && opaque != geometries[g].Opaque) {
		f = kernel_FaultAt(72u /* fault.RecordDiffers */, at, 56u /* fault.FieldOpaque */, opaque, geometries[g].Opaque);
	}
	f.Geometry = index;
	return f;
}

void xe_auditInstanceRecord(uint s, uint i, inout kernel_Audit out_) {
	uint leaf = xe_offsetOf(xe_instanceRegion(s).first + i * xe_instanceBlocks);
	out_.Used = xe_leafLink(xe_blockOf(leaf), xe_tagInstance);
	uint index = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), leaf + xe_instanceIndexAt);
	uint records = structures[s].Header.Words[13 /* instanceRecordsWord */];
	if (records == kernel_None || index >= records) {
	} else {
		uint at = kernel_Advance(offset_of(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInstanceRecordsAt)), index, xe_instanceRecordSize);
		for (uint word = 0u; word < 16u /* uint32(instanceRecordSize / 4) */; word++) {
			uint found = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), offset_add(at, offset_of(4u * word)));
			uint expected = xe_recordWordOf(s, leaf, word, found);
			if (found != expected && !xe_isInputWord(s, index, word, found)) {
				if (!structures[s].HasInputs) {
					at = leaf;
				}
				out_.Fault = xe_recordDiffers(at, word, found, expected);
				out_.Fault.Geometry = 0u;
				out_.Fault.Primitive = index;
				break;
			}
		}
	}
}

const uint xe_customIndexWord = 12u;
const uint xe_hitGroupWord = 13u;
const uint xe_targetLowWord = 14u;
const uint xe_targetHighWord = 15u;

uint xe_recordWordOf(uint s, uint leaf, uint word, uint stored) {
	uint go_result = 0u;
	uvec4 head = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), leaf);
	if (word == xe_customIndexWord && ((head[0] >> 24u) | head[2] | (head[3] & xe_addressHighBits)) == 0u) {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), leaf + xe_customIndexAt) | (stored & 0xff000000u);
	} else if (word == xe_customIndexWord) {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), leaf + xe_customIndexAt) | (head[0] & 0xff000000u);
	} else if (word == xe_hitGroupWord) {
		go_result = (head[1] & 0xffffffu) | ((head[3] << 8u) & 0xf000000u) | (stored & 0xf0000000u);
	} else if (word == xe_targetLowWord) {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), leaf + xe_targetAt);
	} else if (word == xe_targetHighWord) {
		go_result = (kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), leaf + xe_targetAt + 4u) & xe_addressHighBits) | (stored & 0xffff0000u);
	} else if (word % 4u == 3u) {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), offset_add(leaf, offset_of(xe_forwardTranslationAt + word / 4u * 4u)));
	} else {
		go_result = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), offset_add(leaf, offset_of(xe_forwardLinearAt + word % 4u * 12u + word / 4u * 4u)));
	}
	return go_result;
}

bool xe_isInputWord(uint s, uint index, uint word, uint value) {
	bool go_result = false;
	if (structures[s].InputLevel != kernel_TopLevel) {
		go_result = false;
	} else {
		uint g = kernel_Structure_Geometry(s, structures[s].FirstGeometry);
		go_result = geometries[g].Usable && index < geometries[g].Primitives && kernel_Span_Word(copy_kernel_Span(geometries[g].Data.Span), offset_add(kernel_Array_At(copy_kernel_Array(geometries[g].Data), index), offset_of(4u * word))) == value;
	}
	return go_result;
}

kernel_Fault xe_recordDiffers(uint at, uint word, uint found, uint expected) {
	uint field = 63u /* fault.FieldTarget */;
	if (word < xe_customIndexWord) {
		field = 64u /* fault.FieldTransform */;
	} else if (word >= xe_targetLowWord) {
	} else if ((found & 0xffffffu /* low */) != (expected & 0xffffffu /* low */)) {
		field = 57u /* fault.FieldCustomIndex */;
		if (word == xe_hitGroupWord) {
			field = 58u /* fault.FieldHitGroup */;
		}
		found &= 0xffffffu /* low */;
		expected &= 0xffffffu /* low */;
	} else {
		field = 55u /* fault.FieldMask */;
		if (word == xe_hitGroupWord) {
			field = 59u /* fault.FieldFlags */;
		}
		found >>= 24u;
		expected >>= 24u;
	}
	return kernel_FaultAt(72u /* fault.RecordDiffers */, at, field, found, expected);
}

// bvh/xe/grl_refit.go

const uint xe_backPointerSize = 4u;
const uint xe_countBits = 7u;
const uint xe_childrenShift = 3u;
const uint xe_parentShift = 6u;
const uint xe_noParent = 0x3ffffffu;

const uint xe_fatLeafEntrySize = 12u;
const uint xe_innerEntrySize = 8u;

bool xe_hasRefitData(uint s) {
	return kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 44u /* grlBackPointersAt + 4 */) > kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlBackPointersAt);
}

bool xe_hasBackPointers(uint s) {
	return structures[s].Header.Words[8 /* backPointersWord */] != 0u;
}

xe_region xe_storedBackPointers(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlBackPointersAt), xe_region_blocks(xe_storedNodes(s)), xe_backPointerSize);
}

bool xe_hasTables(uint s) {
	return structures[s].Header.Listings != 0u;
}

xe_region xe_storedLeafTable(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlFatLeafTableAt), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlFatLeafCountAt) + xe_storedQuadEntries(s), xe_fatLeafEntrySize);
}

xe_region xe_storedInnerTable(uint s) {
	return xe_arrayAt(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInnerTableAt), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInnerCountAt), xe_innerEntrySize);
}

kernel_Fault xe_checkRefitRegions(uint s) {
	kernel_Fault go_result = zero_kernel_Fault;
	xe_region pointers = xe_storedBackPointers(s);
	if (!xe_region_liesIn(pointers, xe_recordsEnd(s), min(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), 44u /* grlBackPointersAt + 4 */), xe_blockOf(structures[s].Nodes.Size)))) {
		go_result = xe_noRoom(98u /* fault.FieldBackPointer */, pointers, xe_region_blocks(xe_storedNodes(s)));
	} else {
		go_result = xe_noFault();
	}
	return go_result;
}

kernel_Fault xe_checkTables(uint s) {
	kernel_Fault go_result = zero_kernel_Fault;
	uint nodes = xe_region_blocks(xe_storedNodes(s));
	uint fatLeaves = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlFatLeafCountAt);
	uint inner = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlInnerCountAt);
	uint quadEntries = xe_storedQuadEntries(s);
	if (inner > nodes) {
		go_result = xe_wrongLength(102u /* fault.FieldInnerTable */, inner, nodes - min(fatLeaves, nodes));
	} else if (quadEntries == 0u && (fatLeaves | inner) != 0u && fatLeaves != nodes - inner) {
		go_result = xe_wrongLength(101u /* fault.FieldLeafTable */, fatLeaves, nodes - inner);
	} else if (quadEntries != 0u && fatLeaves != 0u) {
		go_result = xe_wrongLength(101u /* fault.FieldLeafTable */, fatLeaves, 0u);
	} else if (quadEntries != 0u && quadEntries != xe_neededQuadEntries(s)) {
		go_result = xe_wrongLength(103u /* fault.FieldQuadTable */, quadEntries, xe_neededQuadEntries(s));
	} else {
		uint first = xe_storedBackPointers(s).end;
		uint end = xe_blockOf(structures[s].Nodes.Size);
		xe_region leafTable = xe_storedLeafTable(s);
		xe_region innerTable = xe_storedInnerTable(s);
		xe_region copies = xe_storedCopies(s);
		if (!xe_region_liesIn(leafTable, first, end)) {
			go_result = xe_noRoom(101u /* fault.FieldLeafTable */, leafTable, fatLeaves + quadEntries);
		} else if (!xe_region_liesIn(innerTable, first, end) || xe_region_overlaps(innerTable, leafTable)) {
			go_result = xe_noRoom(102u /* fault.FieldInnerTable */, innerTable, inner);
		} else if (!xe_region_liesIn(copies, first, end) || xe_region_overlaps(copies, leafTable) || xe_region_overlaps(copies, innerTable)) {
			go_result = xe_noRoom(103u /* fault.FieldQuadTable */, copies, xe_storedQuadCopies(s));
		} else {
			go_result = xe_noFault();
		}
	}
	return go_result;
}

kernel_Fault xe_wrongLength(uint table, uint found, uint expected) {
	return kernel_FaultAt(67u /* fault.RefitTableCount */, 0u, table, found, expected);
}

kernel_Fault xe_noRoom(uint name, xe_region r, uint count) {
	kernel_Fault f = kernel_FaultAt(66u /* fault.RefitRegion */, 0u, name, r.first, 0u);
	f.Count = count;
	return f;
}

uint xe_backPointer(uint s, uint node) {
	return kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), kernel_Advance(xe_offsetOf(structures[s].Header.Words[8 /* backPointersWord */]), node, xe_backPointerSize));
}

kernel_Fault xe_checkParent(uint s, uint at, uint node, uint parent) {
	kernel_Fault go_result = zero_kernel_Fault;
	{
		uint found = xe_backPointer(s, node) >> xe_parentShift;
		if (found != parent) {
			go_result = kernel_FaultAt(42u /* fault.ParentLink */, at, 97u /* fault.FieldParent */, found, parent);
		} else {
			go_result = xe_noFault();
		}
	}
	return go_result;
}

struct xe_outline {
	uint nodeType;
	uint children;
	uint firstChild;
};
const xe_outline zero_xe_outline = xe_outline(0u, 0u, 0u);
#define copy_xe_outline(v) xe_outline(v.nodeType, v.children, v.firstChild)

xe_outline xe_outlineOf(uint s, uint node) {
	uint at = xe_offsetOf(xe_grlRoot + node);
	return xe_outline(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 16u) & 0xffu, xe_usedSlots(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 28u), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 32u), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 36u)), xe_grlRoot + node + kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 12u));
}

kernel_Fault xe_nodeFault(uint code, uint at, uint field, uint node, uint found, uint expected) {
	kernel_Fault f = kernel_FaultAt(code, at, field, found, expected);
	f.Count = node;
	return f;
}

void xe_auditNode(uint s, uint node, inout kernel_Audit out_) {
	out_.Used = xe_nodeLink(xe_grlRoot + node);
	if (!xe_hasBackPointers(s)) {
	} else {
		uint at = out_.Used.At;
		uint pointer = xe_backPointer(s, node);
		xe_outline actual = xe_outlineOf(s, node);
		uint children = actual.children;
		if (xe_hasTables(s) && (actual.nodeType == xe_typeMixed || structures[s].Header.Words[11 /* quadEntriesWord */] == 0u)) {
			out_.Listed = out_.Used.Key;
		}
		if ((pointer & xe_countBits) != 0u) {
			out_.Fault = kernel_FaultAt(64u /* fault.RefitCounter */, at, 96u /* fault.FieldRefitCounter */, pointer & xe_countBits, 0u);
		} else if (((pointer >> xe_childrenShift) & xe_countBits) != children) {
			out_.Fault = xe_nodeFault(65u /* fault.RefitChildCount */, at, 98u /* fault.FieldBackPointer */, node, (pointer >> xe_childrenShift) & xe_countBits, children);
		} else if (node == 0u) {
			out_.Fault = xe_checkParent(s, at, node, xe_noParent);
		}
	}
}

uint xe_tableEntry(uint s, uint table, uint i, uint size) {
	return kernel_Advance(xe_offsetOf(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), table)), i, size);
}

kernel_Fault xe_entryDiffers(uint at, uint field, uint found, uint expected) {
	return kernel_FaultAt(70u /* fault.RefitEntryDiffers */, at, field, found, expected);
}

void xe_auditFatLeafEntry(uint s, uint i, inout kernel_Audit out_) {
	uint at = xe_tableEntry(s, xe_grlFatLeafTableAt, i, xe_fatLeafEntrySize);
	uvec3 entry = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), at);
	out_.Fault = xe_checkFatLeaf(s, at, 101u /* fault.FieldLeafTable */, entry[0], entry[1], entry[2]);
	out_.Lists = xe_grlRoot + entry[1];
}

kernel_Fault xe_checkFatLeaf(uint s, uint at, uint table, uint pointer, uint node, uint firstQuad) {
	kernel_Fault go_result = zero_kernel_Fault;
	if (node >= xe_nodeCount(s)) {
		go_result = kernel_FaultAt(68u /* fault.RefitNodeOutOfRange */, at, table, node, xe_nodeCount(s));
	} else {
		xe_outline actual = xe_outlineOf(s, node);
		uint children = (pointer >> xe_childrenShift) & xe_countBits;
		uint expected = xe_backPointer(s, node);
		if (actual.nodeType == xe_typeMixed) {
			go_result = xe_nodeFault(69u /* fault.RefitWrongNode */, at, table, node, actual.nodeType, 0u);
		} else if (children != actual.children) {
			go_result = xe_nodeFault(65u /* fault.RefitChildCount */, at, table, node, children, actual.children);
		} else if ((pointer >> xe_parentShift) != (expected >> xe_parentShift) || (pointer & xe_countBits) != 0u) {
			go_result = xe_entryDiffers(at, 98u /* fault.FieldBackPointer */, pointer, expected);
		} else if (actual.nodeType == xe_typeQuad && children != 0u && firstQuad != actual.firstChild - kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlQuadsAt)) {
			go_result = xe_entryDiffers(at, 100u /* fault.FieldFirstChild */, firstQuad, actual.firstChild - kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_grlQuadsAt));
		} else {
			go_result = xe_noFault();
		}
	}
	return go_result;
}

void xe_auditInnerEntry(uint s, uint i, inout kernel_Audit out_) {
	uint at = xe_tableEntry(s, xe_grlInnerTableAt, i, xe_innerEntrySize);
	uint node = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at) >> 3u;
	uint children = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at) & xe_countBits;
	uint firstChild = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + 4u);
	if (node >= xe_nodeCount(s)) {
		out_.Fault = kernel_FaultAt(68u /* fault.RefitNodeOutOfRange */, at, 102u /* fault.FieldInnerTable */, node, xe_nodeCount(s));
	} else {
		out_.Lists = xe_grlRoot + node;
		xe_outline actual = xe_outlineOf(s, node);
		if (actual.nodeType != xe_typeMixed) {
			out_.Fault = xe_nodeFault(69u /* fault.RefitWrongNode */, at, 102u /* fault.FieldInnerTable */, node, actual.nodeType, 0u);
		} else if (children != actual.children) {
			out_.Fault = xe_nodeFault(65u /* fault.RefitChildCount */, at, 102u /* fault.FieldInnerTable */, node, children, actual.children);
		} else if (firstChild != actual.firstChild - xe_grlRoot) {
			out_.Fault = xe_entryDiffers(at, 100u /* fault.FieldFirstChild */, firstChild, actual.firstChild - xe_grlRoot);
		}
	}
}

// bvh/xe/leaf.go

const uint xe_proceduralEntries = 13u;
const uint xe_instanceBlocks = 2u;

const uint xe_tagQuad = 13u;
const uint xe_tagInstance = 14u;

const uint xe_shaderIndexBits = 0xffffffu;
const uint xe_geometryBits = 0x1fffffffu;
const uint xe_opaqueShift = 30u;

const uint xe_deltaBits = 65535u;
const uint xe_selectorBits = 0x3f0000u;
const uint xe_lastQuadBit = 0x400000u;

void xe_decodeLeaf(uint s, kernel_Link link, bool countEnds, inout kernel_Item out_) {
	uvec4 head = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At);
	kernel_Item_Refer(out_, kernel_TriangleCopy, head[1] & xe_geometryBits, head[2]);
	out_.Mask = head[0] >> 24u;
	if (link.Tag == xe_tagInstance) {
		out_.Form = kernel_InstanceCopy;
		out_.Geometry = 0u;
		out_.First.Index = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), link.At + xe_instanceIndexAt);
	} else {
		out_.Opaque = (head[1] >> xe_opaqueShift) & 1u;
		if (link.Tag != xe_tagQuad) {
			xe_decodeProcedural(s, link, head[2], countEnds, out_);
		} else {
			uvec4 a = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 16u);
			uvec4 b = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 32u);
			uvec4 c = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), link.At + 48u);
			out_.First.Corner[0] = uvec3(a[0], a[1], a[2]);
			out_.First.Corner[1] = uvec3(a[3], b[0], b[1]);
			out_.First.Corner[2] = uvec3(b[2], b[3], c[0]);
			if ((head[3] & 0x3fffffu /* deltaBits | selectorBits */) != 0u) {
				out_.Count = 2u;
				out_.Second.Index = head[2] + (head[3] & xe_deltaBits);
				out_.Second.Corner[0] = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 16u) & 3u))));
				out_.Second.Corner[1] = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 18u) & 3u))));
				out_.Second.Corner[2] = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), offset_add(link.At, offset_of(16u + 12u * ((head[3] >> 20u) & 3u))));
			}
			if ((head[3] & xe_lastQuadBit) == 0u) {
				xe_continueList(xe_quadRegion(s), 20u /* fault.FieldQuadRegion */, link.At, xe_tagQuad, out_);
			}
		}
	}
}

void xe_decodeProcedural(uint s, kernel_Link link, uint word, bool countEnds, inout kernel_Item out_) {
	uint entry = link.Tag;
	uint count = word & 15u;
	out_.Form = kernel_BoxReference;
	out_.First.Index = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), offset_add(link.At, offset_of(12u + 4u * entry)));
	if (count == 0u || count > xe_proceduralEntries) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 53u /* fault.FieldEntryCount */, count, 0u);
		out_.Count = 0u;
	} else if (entry >= count) {
		out_.Fault = kernel_FaultAt(36u /* fault.BadField */, link.At, 54u /* fault.FieldFirstEntry */, entry, 0u);
		out_.Count = 0u;
	} else if ((go_shr(word, 19u + entry) & 1u) != 0u) {
	} else if (entry + 1u < count) {
		out_.Next = xe_leafLink(xe_blockOf(link.At), entry + 1u);
	} else if (!countEnds) {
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

void xe_checkDescriptor(uint s, kernel_Link link, inout kernel_Item out_) {
	uint shader = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), link.At) & xe_shaderIndexBits;
	if (out_.Fault.Code != 0u || structures[s].HasInputs && out_.Geometry >= structures[s].GeometryIndices) {
	} else if (shader != (out_.Geometry & xe_shaderIndexBits)) {
		out_.Fault = xe_leafFault(115u /* fault.LeafDiffers */, link.At, 65u /* fault.FieldShaderIndex */, shader, out_.Geometry, out_);
	} else if (out_.Mask != 0xffu) {
		out_.Fault = xe_leafFault(115u /* fault.LeafDiffers */, link.At, 55u /* fault.FieldMask */, out_.Mask, 0xffu, out_);
		out_.Mask = kernel_None;
	}
}

kernel_Fault xe_leafFault(uint code, uint at, uint field, uint found, uint expected, kernel_Item item) {
	kernel_Fault f = kernel_FaultAt(code, at, field, found, expected);
	f.Geometry = item.Geometry;
	f.Primitive = item.First.Index;
	return f;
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
	uvec4 head = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at);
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
	out_.Base = kernel_Address(kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + xe_targetAt), kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + xe_targetAt + 4u) & xe_addressHighBits);
	out_.HasBase = true;
	out_.CustomIndex = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at + xe_customIndexAt);
	out_.Forward = xe_readColumns(s, at + xe_forwardLinearAt, at + xe_forwardTranslationAt);
	out_.Inverse = xe_readColumns(s, at + xe_inverseLinearAt, at + xe_inverseTranslationAt);
	out_.HasForward = true;
	out_.HasInverse = true;
}

uvec4[3] xe_readColumns(uint s, uint linear, uint translation) {
	uvec3 x = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), linear);
	uvec3 y = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), linear + 12u);
	uvec3 z = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), linear + 24u);
	uvec3 t = kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), translation);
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
	uvec4 a = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at);
	uvec4 b = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at + 16u);
	uvec4 c = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at + 32u);
	uvec4 d = kernel_Span_Quad(copy_kernel_Span(structures[s].Nodes), at + 48u);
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

uint xe_childBlock(uint at, kernel_Node node, uint i) {
	return xe_blockOf(at) + node.Words[3] + xe_stepsBefore(node, i);
}

uint xe_typeOf(kernel_Node node) {
	return node.Words[4] & 0xffu;
}

uint xe_slotCode(kernel_Node node, uint i) {
	return (xe_trailing(node.Words[5], node.Words[6], i) >> 2u) & 15u;
}


const uint xe_fineSteps = 0x10000u;

void xe_decodeSlot(uint s, uint at, kernel_Node node, uint i, inout kernel_Slot out_) {
	out_.Fault.Code = 0u;
	out_.OwnBox = false;
	uint lowerX = xe_leading(node.Words[7], node.Words[8], i);
	uint upperX = xe_trailing(node.Words[8], node.Words[9], i);
	if ((lowerX & ~upperX & 0x80u) != 0u) {
		out_.Link.Kind = kernel_NoLink;
	} else {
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
		uint block = xe_childBlock(at, node, i);
		uint childType = xe_typeOf(node);
		uint entry = xe_slotCode(node, i);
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
}

int xe_plane(uint origin, int exponent, int fine) {
	return kernel_KeyOf(kernel_Bits(go_add(kernel_Float(origin), kernel_Mul32(float(fine), kernel_Float(uint(exponent + 103) << 23u)))));
}

int xe_widePlane(uint origin, int exponent, int fine) {
	int go_result = 0;
	if (!kernel_IsFinite(origin)) {
		go_result = kernel_KeyOf(origin);
	} else {
		go_result = kernel_Round(go_add(kernel_Wide(origin), kernel_Mul(double(fine), kernel_Pow2(exponent - 24))));
	}
	return go_result;
}

kernel_Fault xe_brokenLink(uint s, uint at, uint distance, uint childType, uint entry) {
	kernel_Fault go_result = zero_kernel_Fault;
	if (childType == xe_typeMixed) {
		go_result = xe_region_missed(xe_nodeRegion(s), at, distance, 19u /* fault.FieldNodeRegion */);
	} else if (childType == xe_typeQuad) {
		go_result = xe_region_missed(xe_quadRegion(s), at, distance, 20u /* fault.FieldQuadRegion */);
	} else if (childType == xe_typeInstance) {
		go_result = xe_region_missed(xe_instanceRegion(s), at, distance, 22u /* fault.FieldInstanceRegion */);
	} else if (childType != xe_typeProcedural) {
		go_result = kernel_FaultAt(36u /* fault.BadField */, at, 49u /* fault.FieldChildType */, childType, 0u);
	} else if (entry >= xe_proceduralEntries) {
		go_result = kernel_FaultAt(36u /* fault.BadField */, at, 54u /* fault.FieldFirstEntry */, entry, 0u);
	} else {
		go_result = xe_region_missed(xe_proceduralRegion(s), at, distance, 21u /* fault.FieldProceduralRegion */);
	}
	return go_result;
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
#define copy_xe_region(v) xe_region(v.first, v.end)

const uint xe_layoutWords = 8u;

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

xe_region xe_arrayAt(uint first, uint count, uint size) {
	xe_region go_result = zero_xe_region;
	if (count == 0u) {
		go_result = xe_region(0u, 0u);
	} else {
		uint blocks = count / xe_blockSize * size + (count % xe_blockSize * size + xe_blockSize - 1u) / xe_blockSize;
		go_result = xe_region(first, first + min(blocks, kernel_None - first));
	}
	return go_result;
}

uint xe_region_blocks(xe_region r) {
	return r.end - r.first;
}

bool xe_region_liesIn(xe_region r, uint first, uint end) {
	return (r.first | r.end) == 0u || first <= r.first && r.first <= r.end && r.end <= end;
}

bool xe_region_overlaps(xe_region r, xe_region other) {
	return max(r.first, other.first) < min(r.end, other.end);
}

kernel_Fault xe_region_misplaced(xe_region r, uint name, uint first, uint end) {
	kernel_Fault go_result = zero_kernel_Fault;
	if (r.first < first) {
		go_result = xe_badHeader(name, r.first, first);
	} else if (r.end < r.first) {
		go_result = xe_badHeader(name, r.end, r.first);
	} else {
		go_result = xe_badHeader(name, r.end, end);
	}
	return go_result;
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
	out_.Root.Box = kernel_FloatBox(kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), bounds), kernel_Span_Vec(copy_kernel_Span(structures[s].Nodes), bounds + 12u));
	out_.Entry = xe_offsetOf(root);
}

void xe_interleave(uint root, uint end, inout kernel_Header out_) {
	out_.Words = uint[16](root, end, root, end, root, end, root, end, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
}

kernel_Fault xe_truncated(uint s, uint need) {
	return kernel_NewFault(33u /* fault.Truncated */, 0u, kernel_Offset_Low(structures[s].Nodes.Size), need);
}

kernel_Fault xe_badHeader(uint field, uint found, uint expected) {
	return kernel_FaultAt(32u /* fault.BadHeader */, 0u, field, found, expected);
}

kernel_Fault xe_noFault() {
	return kernel_NewFault(0u, 0u, 0u, 0u);
}

// bvh/xe/rtas.go

const uint xe_rtasVersionAt = 0u;
const uint xe_rtasBoundsAt = 8u;
const uint xe_rtasRoot = 2u;
const uint xe_rtasVersionXe = 1u;
const uint xe_rtasVersionXe3 = 2u;

void xe_rtas_Header(uint s, inout kernel_Header out_) {
	uint version = kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_rtasVersionAt);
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
	xe_decodeLeaf(s, link, false, out_);
	if (link.Tag == xe_tagInstance) {
		out_.Geometry = out_.First.Index;
		out_.First.Index = kernel_None;
	}
}

void xe_rtas_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	xe_decodeInstance(s, link.At, kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), xe_rtasVersionAt) == xe_rtasVersionXe3, out_);
	out_.HitGroup = kernel_None;
	out_.HasBase = (out_.Base.Low | out_.Base.High) != 0u;
}
