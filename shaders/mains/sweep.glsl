// Sweep is a slice of all that goes by index and not by links, once the walk has ended.

layout(local_size_x = shaders_GroupSize) in;

void take(uint task, uint lane) {
	if (w_phase == kernel_Linking) {
		uint word = task * shaders_GroupSize + lane;
		if (word < setup.EndWord) {
			cpu_rank(word);
		}
	} else if (task < descriptor_tasks()) {
		uint row = setup.FirstGeometry + task * shaders_GroupSize + lane;
		if (row < setup.EndGeometry) {
			cpu_describe(row);
		}
	} else if (task - descriptor_tasks() < word_tasks()) {
		uint word = setup.FirstWord + (task - descriptor_tasks()) * shaders_GroupSize + lane;
		if (word < setup.EndWord) {
			cpu_sweep(word);
		}
	} else {
		uint group = task - descriptor_tasks() - word_tasks();
		uint row = cpu_rowOfAudits(group);
		if (in_batch(row)) {
			cpu_audit(row, (group - structures[row].FirstAudit) * shaders_GroupSize + lane);
		}
	}
}

void list(uint group, uint lane) {
	uint row = cpu_rowOfAudits(group);
	if (in_batch(row)) {
		cpu_list(row, (group - structures[row].FirstAudit) * shaders_GroupSize + lane);
	}
}

void main() {
	uint groups = state.Sweep.X;
	uint task = state.NextTask + gl_WorkGroupID.x;
	if (task < state.ListingTasks) {
		list(task, gl_LocalInvocationIndex);
	} else {
		take(task - state.ListingTasks, gl_LocalInvocationIndex);
	}
	if (finishes_last(groups)) {
		state.NextTask += groups;
		schedule_sweep();
	}
}
