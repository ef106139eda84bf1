// Walk is one round of a walk. A group works depth first from a stack in shared
// memory, with a lane for each slot of the works on top. It fills the stack from
// one queue, and leaves what it has not done on the other for the next round.

layout(local_size_x = walk_group_size) in;

// An entry's size is odd, so neighbours lie in different banks of shared memory.
shared uint stack[stack_room * entry_words];
shared uint pushes;
shared uint told;

const uint[trail_words] no_trail = uint[](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);

void store(uint entry, kernel_Work work, uint[trail_words] trail) {
	if (!rolls) {
		work_store(entry * entry_words, 1u, work);
	}
	for (uint i = 0u; rolls && i < rolled(work_words); i++) {
		stack[entry * entry_words + i] = work_word(work, i);
	}
	for (uint i = 0u; entry_words > work_words && i < rolled(trail_words); i++) {
		stack[entry * entry_words + work_words + i] = rolls ? trail_word(trail, i) : trail[i];
	}
}

// The group's push number n goes to the entry push_base + n.
uint push_base;

void cpu_push(kernel_Work work, uint[trail_words] trail) { store(push_base + atomicAdd(pushes, 1u), work, trail); }

void load(uint entry) {
	w_work = work_load(entry * entry_words, 1u);
	for (uint i = 0u; entry_words > work_words && i < trail_words; i++) {
		w_trail[i] = stack[entry * entry_words + work_words + i];
	}
}

// Tells the compiler that nothing decoded in one step is read in the next.
void forget() {
	w_next = w_work;
	w_nextTrail = w_trail;
	w_node = zero_kernel_Node;
	w_slot = zero_kernel_Slot;
	w_item = zero_kernel_Item;
	w_primitive = zero_kernel_Primitive;
	w_leaf = zero_kernel_Instance;
	w_input = zero_kernel_Instance;
}

// Gives every lane the first lane's value.
uint tell(uint value) {
	barrier();
	if (gl_LocalInvocationIndex == 0u) {
		told = value;
	}
	memoryBarrierShared();
	barrier();
	return told;
}

uint queue_at(uint round, uint entry) { return (round % 2u * setup.QueueRoom + entry) * entry_words; }

// Copies what waits at the places from first on, and returns how much of it there is.
uint fetch(uint first, uint count, uint size) {
	uint queued = state.Queued;
	uint from_queue = min(count, queued - min(first, queued));
	uint from = queue_at(state.Round, queued - first - from_queue);
	for (uint i = gl_LocalInvocationIndex; i < from_queue * entry_words; i += walk_group_size) {
		stack[size * entry_words + i] = lists[from + i];
	}
	uint mine = gl_LocalInvocationIndex;
	if (mine >= from_queue && mine < count) {
		kernel_Work root = cpu_rootWork(state.NextRow + first + mine - queued);
		root.Link.Kind = in_batch(root.Row) ? root.Link.Kind : kernel_NoLink;
		store(size + mine, root, no_trail);
	}
	memoryBarrierShared();
	barrier();
	return count;
}

void spill(uint size) {
	uint first = tell(gl_LocalInvocationIndex == 0u ? atomicAdd(state.Spilled, size) : 0u);
	uint to = queue_at(state.Round + 1u, first);
	for (uint i = gl_LocalInvocationIndex; i < size * entry_words; i += walk_group_size) {
		lists[to + i] = stack[i];
	}
}

void end_round() {
	uint taken = atomicAdd(state.Taken, 0u);
	uint spilled = atomicAdd(state.Spilled, 0u);
	uint queued = state.Queued;
	uint left = queued - min(taken, queued);
	uint next_row = min(state.NextRow + taken - (queued - left), setup.Params.Rows);
	// The queues change places, unless the one that was filled is empty or the other too full.
	bool swaps = spilled != 0u && setup.QueueRoom - left >= stack_room;
	state.Round += uint(swaps);
	schedule_walk(swaps ? spilled : left, swaps ? left : spilled, next_row);
}

void main() {
	bool leads = gl_LocalInvocationIndex == 0u;
	uint place = gl_LocalInvocationIndex / lanes_per_work;
	uint lane = gl_LocalInvocationIndex % lanes_per_work;
	uint groups = state.Sizes[shaders_Walking].X;
	// The last round before the host looks gains nothing by handing work on.
	bool may_spread = state.Dispatches % setup.Rounds != 0u;
	uint waiting = state.Queued + setup.Params.Rows - state.NextRow;
	uint share = state.Share;
	bool dry = waiting <= groups * share;
	bool others_idle = waiting <= 2u * setup.MostGroups;
	if (leads) {
		pushes = 0u;
	}
	uint size = 0u;
	uint pushed = 0u;
	uint steps = state.Steps;

	for (uint step = 0u; step < steps; step++) {
		if (step == 0u || !dry && size <= works_per_step / 2u) {
			uint first = gl_WorkGroupID.x * share;
			if (step != 0u) {
				first = tell(leads ? atomicAdd(state.Taken, share) : 0u);
			}
			uint count = fetch(first, min(share, waiting - min(first, waiting)), size);
			dry = dry || count == 0u;
			size += count;
		}
		if (may_spread && size > spread_size) {
			if (!others_idle && step % 4u == 3u) {
				others_idle = tell(leads ? atomicAdd(state.Finished, 0u) : 0u) > groups - groups / 4u - 1u;
			}
			if (others_idle) {
				break;
			}
		}
		uint count = min(min(size, works_per_step), (stack_room - size) / max(lanes_per_work - 1u, 1u));
		if (count == 0u) {
			break;
		}

		load(size - 1u - min(place, count - 1u));
		push_base = size - count - pushed;
		barrier();
		forget();
		if (place < count && w_work.Link.Kind != kernel_NoLink && lane < cpu_open()) {
			cpu_follow(lane);
		}
		judge_claim();
		set_flags(w_work.Row);
		memoryBarrierShared();
		barrier();
		pushed = pushes;
		size = push_base + pushed;
	}

	cpu_flush();
	if (size != 0u) {
		spill(size);
	}
	if (finishes_last(groups)) {
		end_round();
	}
}
