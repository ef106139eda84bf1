// How each dispatch sizes the next, so that the host need not read anything in between.

bool in_batch(uint row) {
	return structures[row].Index - setup.FirstStructure < setup.EndStructure - setup.FirstStructure;
}

uint groups_for(uint count, uint size) { return (count + size - 1u) / size; }

// llvmpipe gives an invocation 65,535 turns of its loops in all, and after that
// silently leaves each loop after one turn. Every invocation ends with this test.
void detect_cut_loops() {
	uint turns = 0u;
	for (uint bits = setup.Serial % 2u + 2u; bits != 0u; bits >>= 1) {
		turns++;
	}
	if (turns != 2u) {
		state.Cut = setup.Serial;
	}
}

// Returns true in the first invocation of the last group to get here.
bool finishes_last(uint groups) {
	detect_cut_loops();
	memoryBarrierBuffer();
	barrier();
	bool last = gl_LocalInvocationIndex == 0u && atomicAdd(state.Finished, 1u) == groups - 1u;
	if (last) {
		state.Finished = 0u;
		state.Dispatches++;
	}
	return last;
}

// Each stage after the walk is a number of tasks, one for a group. A sweep's are its descriptors, and then its words.
bool applies_rules() { return setup.Phase == kernel_Screening || setup.Phase == kernel_Reporting; }
uint descriptor_tasks() { return applies_rules() ? groups_for(setup.EndGeometry - setup.FirstGeometry, shaders_GroupSize) : 0u; }
uint task() { return state.NextTask + gl_WorkGroupID.x; }

// Sizes the next slice of a stage, or of the first after it that has a task.
void schedule_slice(uint stage, uint next_task) {
	while (stage < shaders_Done && next_task == state.Tasks[stage]) {
		stage++;
		next_task = 0u;
	}
	state.Stage = stage;
	state.NextTask = next_task;
	if (stage < shaders_Done) {
		state.Sizes[stage].X = min(state.Tasks[stage] - next_task, shaders_Slice);
	}
}

void end_slice(uint stage) {
	uint groups = state.Sizes[stage].X;
	if (finishes_last(groups)) {
		state.Sizes[stage].X = 0u;
		schedule_slice(stage, state.NextTask + groups);
	}
}

// Each group may spill its stack once, so only as many start as the other queue has room for.
// What they do not take stays where it is.
void schedule_walk(uint queued, uint spilled, uint next_row) {
	uint waiting = queued + setup.Params.Rows - next_row;
	uint groups = min(min(waiting, setup.MostGroups), (setup.QueueRoom - spilled) / stack_room);
	uint parts = piecemeal || glancing ? atomicAdd(state.Parts, 0u) : 0u;
	uint instances = piecemeal ? atomicAdd(state.Instances, 0u) : 0u;
	bool crowded = parts > setup.PartRoom || instances > setup.InstanceRoom;
	state.Sizes[shaders_Walking].X = crowded ? 0u : groups;
	if (crowded) {
		state.Stage = shaders_Crowded;
		return;
	}
	if (waiting + spilled == 0u) {
		state.Tasks[shaders_CheckingParts] = groups_for(parts, shaders_GroupSize);
		state.Tasks[shaders_CheckingInstances] = groups_for(instances, shaders_GroupSize);
		schedule_slice(shaders_CheckingParts, 0u);
		return;
	}
	state.Stage = groups == 0u ? shaders_Stalled : shaders_Walking;
	groups = max(groups, 1u);
	uint share = clamp(waiting / (4u * groups), 1u, works_per_step);
	state.Queued = queued;
	state.Spilled = spilled;
	state.NextRow = next_row;
	state.Share = share;
	state.Taken = groups * share;
	state.Steps = clamp(setup.GroupSteps / groups, 1u, setup.MostSteps);
}
