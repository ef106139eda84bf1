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
	if (gl_LocalInvocationIndex != 0u || atomicAdd(state.Finished, 1u) != groups - 1u) {
		return false;
	}
	state.Finished = 0u;
	state.Dispatches++;
	return true;
}

// Audits read what listings write, so no slice holds both.
void schedule_sweep() {
	uint end = state.NextTask < state.ListingTasks ? state.ListingTasks : state.Tasks;
	state.Sweep.X = min(end - state.NextTask, shaders_SweepSlice);
	state.Stage = state.Sweep.X == 0u ? shaders_Done : shaders_Sweeping;
}

// Each group may spill its stack once, so only as many start as the other queue has room for.
// What they do not take stays where it is.
void schedule_walk(uint queued, uint spilled, uint next_row) {
	uint waiting = queued + setup.Params.Rows - next_row;
	uint groups = min(min(waiting, setup.MostGroups), (setup.QueueRoom - spilled) / stack_room);
	state.Walk.X = groups;
	if (waiting + spilled == 0u) {
		schedule_sweep();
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

// A sweep's tasks are its listings, then its descriptors, then its words of a bitmap, then its audits.
uint descriptor_tasks() { return groups_for(setup.EndGeometry - setup.FirstGeometry, shaders_GroupSize); }
uint word_tasks() { return groups_for(setup.EndWord - setup.FirstWord, shaders_GroupSize); }
