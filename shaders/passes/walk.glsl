// Code generated from cpu/walk.go by "go generate ./shaders". DO NOT EDIT.

const uint cpu_itemsPerStep = 8u;

kernel_Work cpu_rootWork(uint row) {
	return kernel_Work(kernel_Link(kernel_HeaderLink, 0u, 0u, 0u, 0u), kernel_Everything(), row, 0xffu, 0u, 0u);
}

bool cpu_careful() {
	return w_phase >= kernel_Tallying;
}

uint cpu_open() {
	uint go_result = 0u;
	bool go_returned = false;
	uint s = cpu_structure(w_work.Row);
	uint flags = cpu_flags(s);
	if (cpu_skips(flags)) {
		go_result = 0u;
	} else {
		w_tangled = w_phase == kernel_Reporting && (flags & kernel_Tangled) != 0u;
		if (w_work.Link.Kind == kernel_NodeLink) {
			kernel_Structure_DecodeNode(s, w_work.Link, w_node);
			if (cpu_careful()) {
				w_tallies = cpu_firstTally(s, w_work.Link.Key);
			}
			if (w_node.Used > 0u) {
				go_result = structures[s].Width;
				go_returned = true;
			}
		} else if (w_work.Link.Kind == kernel_RangeLink) {
			go_result = min(w_params.Lanes, (w_work.Link.Count - 1u) / cpu_itemsPerStep + 1u);
			go_returned = true;
		} else if (w_work.Link.Kind == kernel_HeaderLink) {
			w_tallies = w_work.Row;
		}
		if (!go_returned) {
			go_result = 1u;
		}
	}
	return go_result;
}

void cpu_follow(uint lane) {
	bool go_returned = false;
	uint s = cpu_structure(w_work.Row);
	w_next = w_work;
	if (cpu_careful()) {
		w_nextTrail = w_trail;
	}
	if (w_work.Link.Kind == kernel_HeaderLink || w_work.Link.Kind == kernel_NodeLink) {
		if (!cpu_enter(s, lane)) {
			go_returned = true;
		}
	} else if (w_work.Link.Kind == kernel_RangeLink) {
		uint count = w_work.Link.Count;
		uint share = max(cpu_itemsPerStep, (count - 1u) / w_params.Lanes + 1u);
		if (lane > (count - 1u) / share) {
			go_returned = true;
		} else {
			w_next.Link.Tag += lane * share * structures[s].Header.Step;
			w_next.Link.Count = min(share, count - lane * share);
		}
	}
	if (!go_returned) {
		if (w_next.Link.Kind == kernel_NodeLink || cpu_leaves(s)) {
			cpu_push(w_next, w_nextTrail);
		}
	}
}

bool cpu_enter(uint s, uint lane) {
	bool go_result = false;
	bool go_returned = false;
	uint slot = lane;
	if (w_work.Link.Kind == kernel_HeaderLink) {
		cpu_checkEntries(s);
		slot = kernel_None;
		w_slot = structures[s].Header.Root;
	} else {
		if (lane == 0u && w_node.Fault.Code != 0u) {
			cpu_decodingFault(s, w_node.Fault, w_work.Link.At, kernel_None, w_node.Used == 0u);
		}
		if (w_node.Used == 0u) {
			go_result = false;
			go_returned = true;
		} else {
			kernel_Structure_DecodeSlot(s, w_work.Link, w_node, lane, w_slot);
			w_next.Depth++;
			w_next.Need += w_node.Used - 1u;
			w_next.Mask &= w_node.Mask;
		}
	}
	if (!go_returned) {
		if (w_slot.Fault.Code != 0u) {
			cpu_decodingFault(s, w_slot.Fault, w_work.Link.At, slot, w_slot.Link.Kind == kernel_NoLink);
		}
		if (w_slot.Link.Kind == kernel_NoLink || !cpu_admit(s, w_slot.Link, w_work.Link.At, slot)) {
			go_result = false;
		} else {
			w_next.Link = w_slot.Link;
			if (cpu_careful() && !w_tangled) {
				cpu_extendTrail(slot);
			}
			if (cpu_enabled(46u /* fault.FlatBox */) && !w_tangled) {
				cpu_checkThickness(s, slot);
			}
			kernel_Box_Intersect(w_next.Region, w_slot.Box);
			go_result = true;
		}
	}
	return go_result;
}

bool cpu_leaves(uint s) {
	bool go_result = false;
	bool go_returned = false;
	bool linksOnly = w_phase == kernel_Linking || w_tangled;
	if (linksOnly && w_next.Link.Kind == kernel_RangeLink) {
		go_result = false;
	} else {
		if (!linksOnly) {
			cpu_learn(s);
		}
		for (int turn_2 = 0; turn_2 < 8 /* itemsPerStep */; turn_2++) {
			kernel_Link link = w_next.Link;
			kernel_Structure_DecodeItem(s, link, w_item);
			if (w_item.Fault.Code != 0u) {
				cpu_decodingFault(s, w_item.Fault, link.At, kernel_None, w_item.Count == 0u);
			}
			if (kernel_Structure_IsBlank(s, link, w_item)) {
				w_learnt.Flags |= kernel_Boxless;
				if (kernel_Box_IsEmpty(w_next.Region) && !linksOnly) {
					cpu_blameEmptiness(s);
				}
				go_result = false;
				go_returned = true;
				break;
			}
			if (!linksOnly && w_item.Count > 0u) {
				cpu_checkItem(s);
			}
			w_next.Link = kernel_Structure_Rest(s, link, w_item);
			if (w_next.Link.Kind == kernel_NoLink || link.Kind == kernel_ListLink && !cpu_admit(s, w_next.Link, link.At, kernel_None)) {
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

uint w_phase = 0u;
kernel_Work w_work = zero_kernel_Work;
bool w_tangled = false;
kernel_Node w_node = zero_kernel_Node;
uint w_tallies = 0u;
kernel_Params w_params = zero_kernel_Params;
kernel_Work w_next = zero_kernel_Work;
uint[14] w_trail = uint[14](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
uint[14] w_nextTrail = uint[14](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
kernel_Slot w_slot = zero_kernel_Slot;
kernel_Item w_item = zero_kernel_Item;
kernel_Summary w_learnt = zero_kernel_Summary;
