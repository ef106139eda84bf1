// Code generated from cpu/geometry.go by "go generate ./shaders". DO NOT EDIT.

const uint cpu_allFaces = 63u;

kernel_Fault cpu_leafFault(uint code, uint geometry, uint index, uint detail, uint found, uint expected) {
	kernel_Fault f = cpu_inputFault(code, geometry, index, detail, found, expected);
	f.Placed = true;
	f.At = w_next.Link.At;
	return f;
}

void cpu_checkItem(uint s) {
	uint row = cpu_inputOf(s);
	if (row == cpu_strayLeaf) {
	} else {
		bool instance = w_item.Form == kernel_InstanceCopy;
		uint parts = w_item.Count;
		if (row != kernel_None) {
			instance = geometries[kernel_Structure_Geometry(s, row)].Type == 3u /* bvh.Instances */;
			parts = kernel_Geometry_Parts(kernel_Structure_Geometry(s, row), w_item);
		}
		if (instance) {
			if (w_withInstances) {
				cpu_checkInstance(s, row);
			}
		} else {
			for (uint part = 0u; part < parts; part++) {
				cpu_checkPart(s, row, part);
			}
		}
	}
}

const uint cpu_strayLeaf = 0xfffffffeu;

uint cpu_inputOf(uint s) {
	uint go_result = 0u;
	if (!structures[s].HasInputs) {
		go_result = kernel_None;
	} else {
		uint geometry = w_item.Geometry;
		if (geometry >= structures[s].GeometryIndices) {
			cpu_emit(s, cpu_leafFault(112u /* fault.UnknownGeometry */, kernel_None, kernel_None, 0u, geometry, structures[s].GeometryIndices));
			go_result = cpu_strayLeaf;
		} else {
			uint row = kernel_Structure_RowOf(s, geometry);
			uint g = kernel_Structure_Geometry(s, row);
			if (!kernel_Geometry_Accepts(g, w_item.Form)) {
				cpu_emit(s, cpu_leafFault(114u /* fault.WrongLeafKind */, geometry, kernel_None, 0u, kernel_TypeOf(w_item.Form), geometries[g].Type));
				go_result = cpu_strayLeaf;
			} else if (!geometries[g].Usable) {
				go_result = kernel_None;
			} else {
				go_result = row;
			}
		}
	}
	return go_result;
}

void cpu_checkPart(uint s, uint row, uint part) {
	bool go_returned = false;
	kernel_Stored stored = kernel_Item_Part(w_item, part);
	uint id = 0xffffffffu /* uint32(kernel.None) */;
	uint mask = w_item.Mask;
	bool shaped = kernel_Item_HasCorners(w_item);
	uint spoiler = 118u /* fault.NaNSpread */;
	bool alone = true;
	if (row != kernel_None && (stored.Index != kernel_None || !structures[s].Anonymous || w_item.Form == kernel_IndexCopy)) {
		uint g = kernel_Structure_Geometry(s, row);
		bool anonymous = structures[s].Anonymous && stored.Index == kernel_None;
		if (!anonymous && stored.Index >= geometries[g].Primitives) {
			cpu_emit(s, cpu_leafFault(113u /* fault.UnknownPrimitive */, geometries[g].Index, kernel_None, 0u, stored.Index, geometries[g].Primitives));
			go_returned = true;
		} else {
			alone = geometries[g].Type != 1u /* bvh.Quads */;
			if (!anonymous) {
				id = geometries[g].FirstID + stored.Index;
				if (!structures[s].Splits && (alone || part == 0u)) {
					cpu_hold(s, id, geometries[g].Index, stored.Index);
				}
			}
			if (part == 0u) {
				cpu_compareFields(s, g);
			}
			if (mask == kernel_None) {
				mask = geometries[g].Mask;
			}
			if (anonymous) {
				kernel_Geometry_ReadVertices(g, stored.Corner[0], !w_withConversions, w_primitive);
			} else {
				kernel_Geometry_Read(g, stored.Index, part, !w_withConversions, w_primitive);
			}
			if (w_primitive.Grade != kernel_Sound) {
				spoiler = cpu_judgeHeld(s, g, stored.Index);
			}
			shaped = spoiler != 0u && cpu_matches(s, g, stored);
			if (!shaped && structures[s].Splits && id != kernel_None) {
				cpu_mark(w_params.Held, id);
			}
		}
	} else if (shaped) {
		kernel_Primitive_SetCopy(w_primitive, w_item.Form, stored.Corner);
	} else {
		w_learnt.Flags |= kernel_Boxless;
	}
	if (!go_returned) {
		if (shaped || spoiler == 0u) {
			cpu_checkBounds(s, id, part, stored.Index, mask, alone, spoiler);
		}
	}
}

void cpu_hold(uint s, uint id, uint geometry, uint index) {
	if (w_phase == kernel_Screening) {
		if (cpu_mark(w_params.Held, id)) {
			cpu_flag(s, kernel_Doubtful);
		}
	} else if (w_phase == kernel_Tallying) {
		if (cpu_mark(w_params.Held, id)) {
			cpu_mark(w_params.Again, id);
		}
	} else {
		if (cpu_has(w_params.Again, id)) {
			cpu_emit(s, cpu_leafFault(120u /* fault.Repeated */, geometry, index, 0u, 0u, 0u));
		}
	}
}

void cpu_compareFields(uint s, uint g) {
	uint index = w_item.First.Index;
	if (w_item.Mask != geometries[g].Mask && w_item.Mask != kernel_None && geometries[g].Mask != kernel_None) {
		cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, index, 55u /* uint32(fault.FieldMask) */, w_item.Mask, geometries[g].Mask));
	}
	if (w_item.Opaque != geometries[g].Opaque && w_item.Opaque != kernel_None && geometries[g].Opaque != kernel_None) {
		cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, index, 56u /* uint32(fault.FieldOpaque) */, w_item.Opaque, geometries[g].Opaque));
	}
	if (geometries[g].Type == 1u /* bvh.Quads */ && w_item.Form != kernel_Reference) {
		if (w_item.Count != 2u) {
			cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, index, 61u /* uint32(fault.FieldPrimitiveCount) */, w_item.Count, 2u));
		} else if (w_item.Second.Index != index) {
			cpu_emit(s, cpu_leafFault(115u /* fault.LeafDiffers */, geometries[g].Index, index, 62u /* uint32(fault.FieldTriangleID) */, w_item.Second.Index, index));
		}
	}
}

uint cpu_judgeHeld(uint s, uint g, uint index) {
	uint go_result = 0u;
	kernel_Fault f = cpu_primitiveFault(s, g, index);
	if (w_phase == kernel_Screening && f.Code != 0u) {
		cpu_emit(s, f);
	}
	bool explained = (f.Code == 6u /* fault.NaNInput */ || f.Code == 4u /* fault.IndexOutOfRange */ || f.Code == 8u /* fault.InvertedBox */) && cpu_enabled(f.Code);
	if (w_primitive.Grade == kernel_BadIndex && (index == kernel_None || !explained)) {
		cpu_emit(s, cpu_leafFault(122u /* fault.LeafIndexOutOfRange */, geometries[g].Index, index, 0u, component(w_primitive.Vertex, w_primitive.Flaw / 3u), geometries[g].Data.Count));
		go_result = 0u;
	} else if (explained) {
		go_result = 0u;
	} else {
		go_result = 118u /* fault.NaNSpread */;
	}
	return go_result;
}

void cpu_checkBounds(uint s, uint id, uint part, uint index, uint mask, bool alone, uint spoiler) {
	bool go_returned = false;
	kernel_Fault f = cpu_inputFault(117u /* fault.OutsideBox */, w_item.Geometry, index, 0u, 0u, 0u);
	kernel_Box reach = zero_kernel_Box;
	uint faces = 0u;
	if (w_primitive.Grade <= kernel_Huge) {
		reach = kernel_Primitive_Bounds(w_primitive);
		faces = kernel_Box_Cuts(w_next.Region, reach);
		cpu_checkMask(s, part, mask, f);
	} else if (kernel_Box_HasNaN(w_next.Region) && w_primitive.Grade >= kernel_Infinite && w_primitive.Grade != kernel_BadIndex) {
		f.Code = spoiler;
		f.Vertex = component(w_primitive.Vertex, w_primitive.Flaw / 3u);
		faces = cpu_allFaces;
	}
	if (w_withSplits && structures[s].Splits) {
		bool piece = faces != 0u && !kernel_Box_HasNaN(w_next.Region);
		cpu_cover(s, id, part, piece, alone && id != kernel_None || w_primitive.Grade > kernel_Huge);
		if (piece) {
			go_returned = true;
		}
	}
	if (!go_returned) {
		if (faces != 0u && cpu_enabled(117u /* fault.OutsideBox */)) {
			cpu_blame(s, faces, part, reach, f);
		}
	}
}

void cpu_blameEmptiness(uint s) {
	if (structures[s].API != 4u /* bvh.NoAPI */ || structures[s].Splits || !cpu_enabled(117u /* fault.OutsideBox */)) {
	} else if (w_work.Link.Kind == kernel_RangeLink) {
		cpu_flag(s, kernel_Doubtful);
	} else {
		kernel_Box reach = kernel_Box(w_slot.Box.Max, w_slot.Box.Min);
		uint faces = kernel_Box_Cuts(w_next.Region, reach);
		if (kernel_Box_IsEmpty(w_slot.Box)) {
			faces &= kernel_Box_Cuts(w_slot.Box, w_work.Region);
		}
		if (faces != 0u) {
			cpu_blame(s, faces, 0u, reach, kernel_NewFault(117u /* fault.OutsideBox */, 0u, 0u, 0u));
		}
	}
}

void cpu_checkMask(uint s, uint part, uint mask, kernel_Fault f) {
	uint hidden = (mask & 0xffu) & ~w_next.Mask;
	if (hidden != 0u && mask != kernel_None && cpu_enabled(41u /* fault.NodeMask */)) {
		kernel_Box reach = zero_kernel_Box;
		cpu_blame(s, hidden << cpu_firstMaskBit, part, reach, cpu_recoded(f, 41u /* fault.NodeMask */, 0u, mask, 0u));
	}
}

void cpu_cover(uint s, uint id, uint part, bool piece, bool settles) {
	bool settled = settles && !piece;
	if (id != kernel_None && w_phase != kernel_Reporting) {
		if (settled) {
			cpu_mark(w_params.Held, id);
		} else {
			cpu_mark(w_params.Again, id);
		}
	}
	if (settled || !cpu_enabled(121u /* fault.SplitGap */)) {
	} else {
		uint kind = kernel_Covered;
		if (piece) {
			kind = kernel_Piece;
		}
		cpu_deferItem(s, kind, id, part);
	}
}

void cpu_deferItem(uint s, uint kind, uint id, uint part) {
	if (w_phase == kernel_Tallying) {
	} else {
		kernel_Link link = w_next.Link;
		link.Count = min(link.Count, 1u);
		cpu_postpone(kernel_Deferred(kind, structures[s].Row, id, part, link, w_next.Region));
	}
}

kernel_Work w_next = zero_kernel_Work;
kernel_Item w_item = zero_kernel_Item;
bool w_withInstances = false;
bool w_withConversions = false;
kernel_Primitive w_primitive = zero_kernel_Primitive;
kernel_Params w_params = zero_kernel_Params;
kernel_Summary w_learnt = zero_kernel_Summary;
uint w_phase = 0u;
bool w_withSplits = false;
kernel_Work w_work = zero_kernel_Work;
kernel_Slot w_slot = zero_kernel_Slot;
