// Code generated from cpu/instances.go by "go generate ./shaders". DO NOT EDIT.

void cpu_checkInstance(uint s, uint row) {
	bool go_returned = false;
	w_learnt.Flags |= kernel_HoldsInstances;
	bool isCopy = w_item.Form == kernel_InstanceCopy;
	if (isCopy) {
		kernel_Structure_DecodeInstance(s, w_next.Link, w_leaf);
	}
	kernel_Fault f = cpu_leafFault(0u, w_item.Geometry, w_item.First.Index, 0u, 0u, 0u);
	if (structures[s].IndexPerInstance) {
		f.Geometry = kernel_None;
		f.Primitive = w_item.Geometry;
	}
	uint id = 0xffffffffu /* uint32(kernel.None) */;
	uint firstTarget = 0u;
	uint targets = 0u;
	uint verdict = cpu_required;
	if (row != kernel_None) {
		uint g = kernel_Structure_Geometry(s, row);
		f.Geometry = geometries[g].Index;
		f.Primitive = kernel_Structure_InstanceIndex(s, g, w_item);
		if (f.Primitive >= geometries[g].Primitives) {
			cpu_emit(s, cpu_leafFault(113u /* fault.UnknownPrimitive */, geometries[g].Index, kernel_None, 0u, f.Primitive, geometries[g].Primitives));
			go_returned = true;
		} else if (isCopy && w_leaf.Placeholder && w_leaf.Fault.Code == 0u) {
			if (w_phase == kernel_Screening && !structures[s].ClaimsLists && cpu_mark(w_params.Again, geometries[g].FirstID + f.Primitive)) {
				cpu_flag(s, kernel_Doubtful);
			}
			go_returned = true;
		} else {
			id = geometries[g].FirstID + f.Primitive;
			if (structures[s].Splits) {
				cpu_mark(w_params.Held, id);
			} else {
				cpu_hold(s, id, geometries[g].Index, f.Primitive);
			}
			firstTarget = geometries[g].FirstTarget;
			targets = geometries[g].Targets;
			kernel_Geometry_ReadInstance(g, s, f.Primitive, w_input);
			if (isCopy && !w_input.HasForward && !w_input.HasInverse && w_leaf.Fault.Code == 0u) {
				w_input.Forward = w_leaf.Forward;
				w_input.HasForward = w_leaf.HasForward;
				w_input.Inverse = w_leaf.Inverse;
				w_input.HasInverse = w_leaf.HasInverse;
			}
			verdict = cpu_judgeInstance(s, f);
			if (!isCopy) {
				if (verdict >= cpu_inactive) {
					go_returned = true;
				} else {
					w_leaf = w_input;
				}
			}
		}
	}
	if (!go_returned) {
		if (w_leaf.Fault.Code != 0u) {
			cpu_decodingFault(s, w_leaf.Fault, f.At, kernel_None, false);
		} else if (w_leaf.Placeholder || verdict == cpu_faulty) {
		} else {
			kernel_Destination to = kernel_Structure_Resolve(s, firstTarget, targets, w_leaf);
			bool linked = cpu_checkLink(s, to, f);
			if (row == kernel_None) {
				cpu_checkHitGroup(s, w_leaf.HitGroup, f);
			} else if (isCopy) {
				if (linked || to.Unknown) {
					linked = cpu_compareTargets(s, to, kernel_Structure_Resolve(s, firstTarget, targets, w_input), verdict, f) && linked;
				}
				if (verdict == cpu_inactive || !cpu_compareInstance(s, f)) {
					go_returned = true;
				} else {
					kernel_Instance_Inherit(w_leaf, w_input);
				}
			}
			if (!go_returned) {
				cpu_checkMask(s, 0u, w_leaf.Mask, f);
				if (w_leaf.Mask != 0u && cpu_checkMatrices(s, f) && linked) {
					cpu_checkPlacement(s, to, id);
				}
			}
		}
	}
}

bool cpu_checkLink(uint s, kernel_Destination to, kernel_Fault f) {
	bool go_result = false;
	bool go_returned = false;
	if (to.Unknown && to.Row == kernel_None) {
		w_learnt.Flags |= kernel_Unresolved;
		go_result = false;
	} else {
		f.Related = w_leaf.Start;
		if (to.Row == kernel_None) {
			cpu_emit(s, cpu_recoded(f, 80u /* fault.DanglingLink */, 0u, 0u, 0u));
			go_result = false;
		} else {
			uint target = kernel_Structure_Peer(s, to.Row);
			if (w_leaf.HasBase && !kernel_Structure_IsAt(target, w_leaf.Base)) {
				f.Code = 82u /* fault.InconsistentLink */;
				f.Related = w_leaf.Base;
			} else if (!to.Whole && !structures[s].Splits) {
				f = cpu_recoded(f, 81u /* fault.MisaimedLink */, 0u, to.Inset + w_leaf.Below, kernel_Offset_Low(structures[target].Header.Entry));
			} else if (kernel_Structure_FollowsVulkanOrDXR(s) && structures[target].Header.Level == kernel_TopLevel) {
				f.Code = 84u /* fault.NestedInstance */;
			} else if (structures[target].Index == structures[s].Index) {
				f.Code = 85u /* fault.InstanceCycle */;
			} else {
				if (structures[target].Header.Level != kernel_BottomLevel) {
					w_learnt.Flags |= kernel_Nests;
				}
				go_result = true;
				go_returned = true;
			}
			if (!go_returned) {
				cpu_emit(s, f);
				go_result = false;
			}
		}
	}
	return go_result;
}

bool cpu_compareTargets(uint s, kernel_Destination to, kernel_Destination wanted, uint verdict, kernel_Fault f) {
	bool go_result = false;
	bool go_returned = false;
	f.Related = w_input.Start;
	if (verdict == cpu_inactive) {
		if (w_leaf.Mask == 0u) {
			go_result = false;
			go_returned = true;
		} else {
			f.Code = 83u /* fault.WrongTarget */;
		}
	} else if (wanted.Unknown || to.Unknown) {
		go_result = true;
		go_returned = true;
	} else if (wanted.Row == kernel_None || !wanted.Whole) {
		f.Code = 16u /* fault.UnknownTarget */;
	} else if (wanted.Row != to.Row) {
		f.Code = 83u /* fault.WrongTarget */;
	} else {
		go_result = true;
		go_returned = true;
	}
	if (!go_returned) {
		cpu_emit(s, f);
		go_result = false;
	}
	return go_result;
}

bool cpu_compareInstance(uint s, kernel_Fault f) {
	bool go_result = false;
	bool go_returned = false;
	cpu_compareField(s, f, 55u /* fault.FieldMask */, w_leaf.Mask, w_input.Mask);
	cpu_compareField(s, f, 57u /* fault.FieldCustomIndex */, w_leaf.CustomIndex, w_input.CustomIndex);
	cpu_compareField(s, f, 58u /* fault.FieldHitGroup */, w_leaf.HitGroup, w_input.HitGroup);
	uint compared = w_leaf.FlagBits & w_input.FlagBits;
	if (w_leaf.InheritsOpacity && (w_input.Flags & 12u /* opacity */) == 0u) {
		compared = compared & ~12u /* opacity */;
	}
	cpu_compareField(s, f, 59u /* fault.FieldFlags */, w_leaf.Flags & compared, w_input.Flags & compared);
	if (!w_leaf.HasForward || !w_input.HasForward || w_leaf.Forward == w_input.Forward) {
		go_result = true;
	} else {
		for (uint i = 0u; i < 12u; i++) {
			uint found = kernel_Entry(w_leaf.Forward, i);
			uint expected = kernel_Entry(w_input.Forward, i);
			if (kernel_KeyOf(found) != kernel_KeyOf(expected)) {
				cpu_emit(s, cpu_recoded(f, 88u /* fault.TransformDiffers */, i, found, expected));
				go_result = false;
				go_returned = true;
				break;
			}
		}
		if (!go_returned) {
			go_result = true;
		}
	}
	return go_result;
}

void cpu_compareField(uint s, kernel_Fault f, uint field, uint found, uint expected) {
	if (found != expected && found != kernel_None && expected != kernel_None) {
		cpu_emit(s, cpu_recoded(f, 87u /* fault.InstanceDiffers */, field, found, expected));
	}
}

void cpu_checkPlacement(uint s, kernel_Destination to, uint id) {
	uint target = kernel_Structure_Peer(s, to.Row);
	if (!structures[target].HasTree) {
		w_learnt.Flags |= kernel_Boxless;
	} else {
		kernel_Box bounds = structures[target].Bounds;
		if (to.Whole && kernel_Box_IsEmpty(bounds)) {
		} else {
			bool fits = to.Whole && !structures[s].Splits && kernel_Box_IsFinite(bounds);
			if (fits) {
				kernel_Placement placement = kernel_Structure_Place(s, w_leaf, bounds);
				kernel_Box placed = kernel_Placement_Bounds(placement, bounds);
				fits = kernel_Box_Cuts(w_next.Region, placed) == 0u;
			}
			if (!fits) {
				cpu_deferItem(s, kernel_Placed, id, 0u);
			}
		}
	}
}

kernel_Summary w_learnt = zero_kernel_Summary;
kernel_Item w_item = zero_kernel_Item;
kernel_Work w_next = zero_kernel_Work;
kernel_Instance w_leaf = zero_kernel_Instance;
uint w_phase = 0u;
kernel_Params w_params = zero_kernel_Params;
kernel_Instance w_input = zero_kernel_Instance;
