// Twins of cpu/machine.go, apart from push, which belongs to the kernel Walk.

uint cpu_structure(uint row) { return row; }

// A load may miss what another group of the same dispatch has done. The passes
// allow that: it only makes them do work that they could have skipped.
uint cpu_load(uint word) { return scratch[word]; }
void cpu_store(uint word, uint value) { scratch[word] = value; }
uint cpu_or(uint word, uint bits) { return atomicOr(scratch[word], bits); }
uint cpu_add(uint word, uint n) { return atomicAdd(scratch[word], n); }
void cpu_raise(uint word, uint value) { atomicMax(scratch[word], value); }

// Every call is inlined, and dozens of rules flag and record. So these two touch
// memory in as few places as they can: that is what a compiler spends its time on.
uint flags_due = 0u;

void cpu_flag(uint s, uint flags) { flags_due |= flags; }

void set_flags(uint s) {
	if (flags_due != 0u) {
		atomicOr(scratch[cpu_summary(structures[s].Index, kernel_FlagsWord)], flags_due);
		flags_due = 0u;
	}
}

bool passes_filter(fault_Record r) {
	uint at = setup.Filters + r.Code * shaders_FilterWords;
	uint stride = lists[at + shaders_StrideWord];
	bool before = false;
	for (uint i = 0u; stride != 0u && i < rolled(record_words); i++) {
		uint word = (i < 8u ? record_order.x : record_order.y) >> (i % 8u * 4u) & 15u;
		uint bound = lists[at + shaders_BoundWord + word];
		uint own = record_word(r, word);
		if (own != bound) {
			before = own < bound;
			break;
		}
	}
	return before && atomicAdd(state.Below[r.Code], 1u) % stride == 0u;
}

void cpu_record(fault_Record r) {
	if (with_filters) {
		atomicAdd(state.Totals[r.Code], 1u);
	}
	if (setup.Filters == kernel_None || passes_filter(r)) {
		uint place = atomicAdd(state.Records, 1u);
		for (uint i = 0u; place < setup.RecordRoom && i < rolled(record_words); i++) {
			lists[setup.Records + place * record_words + i] = record_word(r, i);
		}
	}
}

void cpu_postpone(kernel_Deferred d) {
	uint place = atomicAdd(state.Deferred, 1u);
	for (uint i = 0u; place < setup.DeferredRoom && i < rolled(deferred_words); i++) {
		lists[setup.Deferred + place * deferred_words + i] = deferred_word(d, i);
	}
}
