// Code generated from cpu/sweep.go by "go generate ./shaders". DO NOT EDIT.

uint cpu_geometryAt(uint word) {
	uint low = 0u;
	uint high = w_params.Geometries;
	for (; high - low > 1u; ) {
		uint middle = low + (high - low) / 2u;
		if (geometries[kernel_Structure_Geometry(cpu_structure(0u), middle)].FirstID / 32u <= word) {
			low = middle;
		} else {
			high = middle;
		}
	}
	return low;
}

void cpu_sweep(uint word) {
	if (w_params.Prints != 0u && w_phase == kernel_Screening) {
		cpu_takePrint(word);
	}
	uint held = cpu_load(w_params.Held + word);
	if (w_phase == kernel_Screening && held == 0xffffffffu) {
	} else {
		uint g = kernel_Structure_Geometry(cpu_structure(0u), cpu_geometryAt(word));
		uint s = cpu_structure(geometries[g].Owner);
		uint flags = cpu_flags(s);
		uint first = 32u * word - geometries[g].FirstID;
		if (cpu_skips(flags) || !geometries[g].Usable || first >= geometries[g].Primitives) {
		} else {
			uint again = cpu_load(w_params.Again + word);
			if (!structures[s].Splits && w_phase == kernel_Reporting && again != 0u) {
				cpu_add(kernel_RepeatedWord, kernel_OnesCount(again));
			}
			if (structures[s].Splits) {
				held |= again;
			}
			bool instances = w_withInstances && geometries[g].Type == 3u /* bvh.Instances */;
			bool seeksLoss = structures[s].HasTree && (flags & 10u /* kernel.Tangled | kernel.Severed */) == 0u && (instances || !structures[s].Anonymous);
			uint todo = go_shr(0xffffffffu, 32u - min(32u, geometries[g].Primitives - first));
			if (instances || w_phase == kernel_Screening) {
				todo = todo & ~held;
			}
			for (; todo != 0u; todo &= todo - 1u) {
				uint bit = kernel_LowestBit(todo);
				bool missing = seeksLoss && (go_shr(held, bit) & 1u) == 0u;
				if (instances) {
					missing = cpu_sweepInstance(s, g, first + bit) && missing;
				} else {
					missing = cpu_sweepPrimitive(s, g, first + bit, missing);
				}
				if (missing) {
					cpu_emit(s, cpu_inputFault(119u /* fault.Lost */, geometries[g].Index, first + bit, 0u, 0u, 0u));
				}
			}
		}
	}
}

bool cpu_sweepPrimitive(uint s, uint g, uint index, bool missing) {
	bool go_result = false;
	bool go_returned = false;
	bool lost = false;
	for (uint half_ = 0u; half_ <= kernel_Bit(geometries[g].Type == 1u /* bvh.Quads */); half_++) {
		kernel_Geometry_Read(g, index, half_, !w_withConversions, w_primitive);
		if (w_primitive.Grade != kernel_Sound) {
			cpu_judgePrimitive(s, g, index);
			if (kernel_Structure_MayDrop(s, g, w_primitive)) {
				go_result = false;
				go_returned = true;
				break;
			}
		}
		lost = lost || missing && !kernel_Structure_MayDrop(s, g, w_primitive);
	}
	if (!go_returned) {
		go_result = lost;
	}
	return go_result;
}

bool cpu_sweepInstance(uint s, uint g, uint index) {
	bool go_result = false;
	kernel_Geometry_ReadInstance(g, s, index, w_input);
	kernel_Fault f = cpu_inputFault(0u, geometries[g].Index, index, 0u, 0u, 0u);
	uint verdict = cpu_judgeInstance(s, f);
	if (verdict >= cpu_inactive) {
		go_result = false;
	} else {
		kernel_Destination to = kernel_Structure_Resolve(s, geometries[g].FirstTarget, geometries[g].Targets, w_input);
		if (to.Unknown) {
			go_result = verdict == cpu_required && w_input.Naming == kernel_Unnamed;
		} else {
			f.Related = w_input.Start;
			if (to.Row == kernel_None || !to.Whole) {
				cpu_emit(s, cpu_recoded(f, 16u /* fault.UnknownTarget */, 0u, 0u, 0u));
				go_result = false;
			} else {
				uint target = kernel_Structure_Peer(s, to.Row);
				if (kernel_Structure_FollowsVulkanOrDXR(s) && structures[target].Header.Level == kernel_TopLevel) {
					cpu_emit(s, cpu_recoded(f, 84u /* fault.NestedInstance */, 0u, 0u, 0u));
				}
				if (verdict != cpu_required || cpu_isEmpty(target)) {
					go_result = false;
				} else {
					go_result = !structures[s].HasTree || kernel_Structure_FollowsVulkanOrDXR(s) || !cpu_isHuge(s, target, f);
				}
			}
		}
	}
	return go_result;
}

bool cpu_isHuge(uint s, uint target, kernel_Fault f) {
	bool go_result = false;
	bool go_returned = false;
	kernel_Box bounds = structures[target].Bounds;
	if (bounds == kernel_Everything()) {
		go_result = false;
	} else {
		if (kernel_Box_IsFinite(bounds)) {
			kernel_Placement placement = kernel_Structure_Place(s, w_input, bounds);
			placement.Slack = dvec3(-placement.Slack[0], -placement.Slack[1], -placement.Slack[2]);
			bounds = kernel_Placement_Bounds(placement, bounds);
		}
		for (uint face = 0u; face < 6u; face++) {
			uint place = kernel_BitsOf(kernel_Box_Face(bounds, face));
			if ((place & kernel_Magnitude) >= kernel_HugeBits) {
				cpu_emit(s, cpu_recoded(f, 7u /* fault.HugeInput */, face % 3u, place, 0u));
				go_result = true;
				go_returned = true;
				break;
			}
		}
		if (!go_returned) {
			go_result = false;
		}
	}
	return go_result;
}

bool cpu_isEmpty(uint s) {
	kernel_Box bounds = structures[s].Bounds;
	return kernel_Box_IsEmpty(bounds) || structures[s].HasInputs && structures[s].Primitives == 0u;
}

kernel_Params w_params = zero_kernel_Params;
uint w_phase = 0u;
bool w_withInstances = false;
bool w_withConversions = false;
kernel_Primitive w_primitive = zero_kernel_Primitive;
kernel_Instance w_input = zero_kernel_Instance;
