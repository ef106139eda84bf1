// Code generated from cpu/worker.go by "go generate ./shaders". DO NOT EDIT.

bool cpu_enabled(uint code) {
	return ((w_params.Enabled[code / 32u] >> (code % 32u)) & 1u) != 0u;
}

void cpu_emit(uint s, kernel_Fault f) {
	if (!cpu_enabled(f.Code)) {
	} else {
		if (w_phase == kernel_Screening) {
			cpu_flag(s, kernel_Doubtful);
		} else if (w_phase == kernel_Reporting) {
			f.Placed = f.Placed && !structures[s].Treeless;
			cpu_record(kernel_Fault_Record(f, structures[s].Index, w_params.When));
		}
	}
}

void cpu_sever(uint s, kernel_Fault f) {
	if (w_phase != kernel_Screening && cpu_enabled(f.Code)) {
		cpu_flag(s, kernel_Severed);
	}
	cpu_emit(s, f);
}

uint cpu_summary(uint structure, uint word) {
	return w_params.Summaries + structure * kernel_SummaryWords + word;
}

uint cpu_flags(uint s) {
	return cpu_load(cpu_summary(structures[s].Index, kernel_FlagsWord));
}

bool cpu_skips(uint flags) {
	bool go_result = false;
	if (w_phase == kernel_Screening) {
		go_result = (flags & kernel_Doubtful) != 0u;
	} else if (w_phase == kernel_Tallying) {
		go_result = (flags & 3u /* kernel.Doubtful | kernel.Tangled */) != kernel_Doubtful;
	} else {
		go_result = (flags & kernel_Doubtful) == 0u;
	}
	return go_result;
}

void cpu_learn(uint s) {
	if (w_learntAbout != structures[s].Index) {
		cpu_flush();
		w_learntAbout = structures[s].Index;
	}
	w_learnt.Depth = max(w_learnt.Depth, w_next.Depth + 1u);
	w_learnt.Need = max(w_learnt.Need, w_next.Need);
}

void cpu_flush() {
	if (w_learnt.Depth == 0u) {
	} else {
		uint at = cpu_summary(w_learntAbout, 0u);
		if ((cpu_load(at + kernel_FlagsWord) & w_learnt.Flags) != w_learnt.Flags) {
			cpu_or(at + kernel_FlagsWord, w_learnt.Flags);
		}
		if (cpu_load(at + kernel_DepthWord) < w_learnt.Depth) {
			cpu_raise(at + kernel_DepthWord, w_learnt.Depth);
		}
		if (cpu_load(at + kernel_NeedWord) < w_learnt.Need) {
			cpu_raise(at + kernel_NeedWord, w_learnt.Need);
		}
		w_learnt = zero_kernel_Summary;
	}
}

void cpu_restart(uint structure, bool force) {
	uint at = cpu_summary(structure, 0u);
	if (force || (cpu_load(at + kernel_FlagsWord) & kernel_Doubtful) != 0u) {
		cpu_store(at + kernel_FlagsWord, kernel_Doubtful);
		cpu_store(at + kernel_DepthWord, 0u);
		cpu_store(at + kernel_NeedWord, 0u);
		cpu_store(at + kernel_LongEntriesWord, 0u);
	}
}

bool cpu_has(uint bitmap, uint bit) {
	return ((cpu_load(bitmap + bit / 32u) >> (bit % 32u)) & 1u) != 0u;
}

bool cpu_mark(uint bitmap, uint bit) {
	return ((cpu_or(bitmap + bit / 32u, 1u << (bit % 32u)) >> (bit % 32u)) & 1u) != 0u;
}

kernel_Params w_params = zero_kernel_Params;
uint w_phase = 0u;
uint w_learntAbout = 0u;
kernel_Summary w_learnt = zero_kernel_Summary;
kernel_Work w_next = zero_kernel_Work;
