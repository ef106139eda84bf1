// What a glancing walk does in place of cpu_checkItem.

// The last claim of ids is judged at the next, or when the step ends, so that no lane waits for it.
uvec2 claimed = uvec2(0u);
uvec2 found = uvec2(0u);

void judge_claim() {
	flags_due |= ((claimed.x & found.x) | (claimed.y & found.y)) != 0u ? kernel_Doubtful : 0u;
	claimed = uvec2(0u);
}

void glance(uint s) {
	shaders_Sighting seen = shaders_Glance(s, w_item, w_next);
	if (seen.Clean) {
		judge_claim();
		claimed = uvec2(1u << (seen.First % 32u), 1u << (seen.Second % 32u));
		if (seen.First / 32u == seen.Second / 32u) {
			claimed = uvec2(claimed.x | claimed.y, 0u);
		} else {
			found.y = cpu_or(setup.Params.Held + seen.Second / 32u, claimed.y);
		}
		found.x = cpu_or(setup.Params.Held + seen.First / 32u, claimed.x);
	} else {
		uint place = atomicAdd(state.Parts, 1u);
		if (place < setup.PartRoom) {
			item_store(setup.Parts + place, setup.PartRoom, w_next);
		}
	}
}
