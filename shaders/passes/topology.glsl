// Code generated from cpu/topology.go by "go generate ./shaders". DO NOT EDIT.

void cpu_decodingFault(uint s, kernel_Fault f, uint at, uint slot, bool severs) {
	if (!f.Placed && w_work.Link.Kind != kernel_HeaderLink) {
		f.Placed = true;
		f.At = at;
	}
	if (f.At == at && f.Slot == kernel_None) {
		f.Slot = slot;
	}
	if (severs) {
		cpu_sever(s, f);
	} else {
		cpu_emit(s, f);
	}
}

bool cpu_admit(uint s, kernel_Link link, uint at, uint slot) {
	bool go_result = false;
	bool go_returned = false;
	if (!kernel_Structure_Admits(s, link)) {
		kernel_Fault f = kernel_OutOfRange(at, link.Key, 19u /* fault.FieldNodeRegion */, structures[s].End);
		if (link.Kind == kernel_RangeLink) {
			if (link.Count == 0u) {
				go_result = false;
				go_returned = true;
			} else {
				f = kernel_FaultAt(39u /* fault.LeafOutOfRange */, link.At, 0u, link.Tag, structures[s].Header.Entries);
				f.Count = link.Count;
			}
		}
		if (!go_returned) {
			if (f.At == at) {
				f.Slot = slot;
			}
			cpu_sever(s, f);
			go_result = false;
		}
	} else {
		bool inSlot = link.Kind == kernel_RangeLink && (link.At == at || link.Key - structures[s].FirstKey >= structures[s].Keys);
		if (!inSlot && !cpu_claim(s, link, at, slot)) {
			go_result = false;
		} else {
			go_result = link.Kind != kernel_RangeLink || link.Count <= kernel_ShortRange || cpu_afford(s, link.Count);
		}
	}
	return go_result;
}

bool cpu_afford(uint s, uint count) {
	bool go_result = false;
	if (cpu_careful()) {
		go_result = true;
	} else {
		uint budget = kernel_Structure_EntryBudget(s);
		if (count <= budget - min(budget, cpu_add(cpu_summary(structures[s].Index, kernel_LongEntriesWord), count))) {
			go_result = true;
		} else {
			cpu_flag(s, 7u /* kernel.Doubtful | kernel.Tangled | kernel.Overlapping */);
			go_result = false;
		}
	}
	return go_result;
}

bool cpu_claim(uint s, kernel_Link link, uint at, uint slot) {
	bool go_result = false;
	uint first = structures[s].NodeBits;
	uint bit = link.Key - structures[s].FirstKey;
	if (link.Kind != kernel_NodeLink) {
		first = structures[s].ListBits;
	}
	if (link.Kind == kernel_ListLink) {
		bit = link.Key;
	}
	if (!cpu_careful()) {
		if (w_phase == kernel_Screening && link.Kind != kernel_NodeLink && !structures[s].ClaimsLists || !cpu_mark(w_params.Reached + first, bit)) {
			go_result = true;
		} else {
			if (w_phase == kernel_Linking) {
				cpu_mark(w_params.Relinked + first, bit);
			}
			cpu_flag(s, 3u /* kernel.Doubtful | kernel.Tangled */);
			go_result = false;
		}
	} else if (!w_tangled || !cpu_has(w_params.Relinked + first, bit)) {
		go_result = true;
	} else {
		if (w_work.Link.Kind != kernel_HeaderLink || at != w_work.Link.At) {
			kernel_Fault f = kernel_FaultAt(38u /* fault.Shared */, at, 0u, link.Key, link.Kind);
			f.Slot = slot;
			f.Related = kernel_AddressOf(link.At);
			cpu_emit(s, f);
		}
		go_result = !cpu_mark(w_params.Visited + first, bit);
	}
	return go_result;
}

void cpu_checkEntries(uint s) {
	if (structures[s].Row != structures[s].Index) {
	} else {
		kernel_Array entries = structures[s].Entries;
		cpu_checkArray(s, kernel_None, entries, 5u /* fault.FieldPrimitives */, entries.Alignment);
		if (w_tangled && (cpu_flags(s) & kernel_Overlapping) != 0u) {
			cpu_emit(s, kernel_NewFault(40u /* fault.LeavesOverlap */, 0u, 0u, kernel_Structure_EntryBudget(s)));
		}
	}
}

void cpu_checkThickness(uint s, uint slot) {
	kernel_Box box = w_slot.Box;
	uint flat_ = kernel_Bit(box.Min[0] == box.Max[0]) | (kernel_Bit(box.Min[1] == box.Max[1]) << 1u) | (kernel_Bit(box.Min[2] == box.Max[2]) << 2u);
	if (flat_ == 0u) {
	} else {
		uint axis = kernel_LowestBit(flat_);
		kernel_Fault f = kernel_FaultAt(46u /* fault.FlatBox */, w_work.Link.At, axis, kernel_BitsOf(component(box.Min, axis)), 0u);
		f.Slot = slot;
		if (w_slot.OwnBox) {
			f.At = w_slot.Link.At;
			f.Slot = kernel_None;
		}
		cpu_emit(s, f);
	}
}

void cpu_list(uint row, uint i) {
	uint s = cpu_structure(row);
	if (i >= structures[s].Header.Listings || cpu_skips(cpu_flags(s))) {
	} else {
		kernel_Structure_DecodeAudit(s, i, w_audited);
		if (w_audited.Fault.Code != 0u && cpu_enabled(w_audited.Fault.Code)) {
			cpu_flag(s, kernel_Mislisted);
		}
		{
			uint bit = w_audited.Lists - structures[s].FirstKey;
			if (w_audited.Lists != kernel_None && bit < structures[s].Keys) {
				cpu_mark(w_params.Listed + structures[s].NodeBits, bit);
			}
		}
	}
}

void cpu_audit(uint row, uint i) {
	uint s = cpu_structure(row);
	uint flags = cpu_flags(s);
	if (i >= structures[s].Header.Audits || cpu_skips(flags)) {
	} else {
		kernel_Structure_DecodeAudit(s, i, w_audited);
		if (w_audited.Fault.Code != 0u) {
			cpu_emit(s, w_audited.Fault);
		}
		if ((flags & 10u /* kernel.Tangled | kernel.Severed */) == 0u && cpu_isUnreached(s, w_audited.Used)) {
			cpu_emit(s, kernel_FaultAt(44u /* fault.Unreachable */, w_audited.Used.At, 0u, 0u, 0u));
		}
		{
			uint bit = w_audited.Listed - structures[s].FirstKey;
			if (w_audited.Listed != kernel_None && bit < structures[s].Keys && (flags & kernel_Mislisted) == 0u && !cpu_has(w_params.Listed + structures[s].NodeBits, bit)) {
				cpu_emit(s, kernel_FaultAt(71u /* fault.RefitCoverage */, w_audited.Used.At, 0u, 0u, 0u));
			}
		}
	}
}

bool cpu_isUnreached(uint s, kernel_Link link) {
	bool go_result = false;
	if (link.Kind == kernel_NodeLink && kernel_Structure_Admits(s, link)) {
		go_result = !cpu_has(w_params.Reached + structures[s].NodeBits, link.Key - structures[s].FirstKey);
	} else if (link.Kind == kernel_ListLink && kernel_Structure_Admits(s, link) && structures[s].ClaimsLists) {
		go_result = !cpu_has(w_params.Reached + structures[s].ListBits, link.Key);
	} else {
		go_result = false;
	}
	return go_result;
}

uint cpu_rowOfAudits(uint group) {
	uint low = 0u;
	uint high = w_params.Rows;
	for (; high - low > 1u; ) {
		uint middle = low + (high - low) / 2u;
		if (structures[cpu_structure(middle)].FirstAudit <= group) {
			low = middle;
		} else {
			high = middle;
		}
	}
	return low;
}

kernel_Work w_work = zero_kernel_Work;
uint w_phase = 0u;
kernel_Params w_params = zero_kernel_Params;
bool w_tangled = false;
kernel_Slot w_slot = zero_kernel_Slot;
kernel_Audit w_audited = zero_kernel_Audit;
