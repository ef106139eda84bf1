// Twins of cpu/machine.go, apart from push, which belongs to the kernel Walk.

uint cpu_structure(uint row) { return row; }

// A load may miss what another group of the same dispatch has done. The passes
// allow that: it only makes them do work that they could have skipped.
uint cpu_load(uint word) { return scratch[word]; }
void cpu_store(uint word, uint value) { scratch[word] = value; }
uint cpu_or(uint word, uint bits) { return atomicOr(scratch[word], bits); }
uint cpu_add(uint word, uint n) { return atomicAdd(scratch[word], n); }
void cpu_raise(uint word, uint value) { atomicMax(scratch[word], value); }

bool passes_filter(fault_Record r) {
	uint at = setup.Filters + r.Code * shaders_FilterWords;
	uint stride = lists[at + shaders_StrideWord];
	if (stride == 0u || lists[at + shaders_BoundedWord] != 0u && kernel_Compare(r, record_load(at + shaders_BoundWord)) >= 0) {
		return false;
	}
	return atomicAdd(state.Below[r.Code], 1u) % stride == 0u;
}

void cpu_record(fault_Record r) {
	atomicAdd(state.Totals[r.Code], 1u);
	if (setup.Filters == kernel_None || passes_filter(r)) {
		uint place = atomicAdd(state.Records, 1u);
		if (place < setup.RecordRoom) {
			record_store(setup.Records + place * record_words, r);
		}
	}
}

void cpu_postpone(kernel_Deferred d) {
	uint place = atomicAdd(state.Deferred, 1u);
	if (place < setup.DeferredRoom) {
		deferred_store(setup.Deferred + place * deferred_words, d);
	}
}
