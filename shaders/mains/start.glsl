// Start readies scratch memory and the tables for a pass, and sizes its first round.

layout(local_size_x = shaders_GroupSize) in;

#define TABLE

void main() {
	uint first = gl_GlobalInvocationID.x;
	uint stride = setup.StartGroups * shaders_GroupSize;
	for (uint word = setup.FirstZero + first; word < setup.EndZero; word += stride) {
		scratch[word] = 0u;
	}
	for (uint code = first; setup.Empties && code < uint(state.Totals.length()); code += stride) {
		state.Totals[code] = 0u;
		state.Below[code] = 0u;
	}
	for (uint structure = first; setup.Restarts && structure < setup.Structures; structure += stride) {
		cpu_restart(structure, setup.Forces);
	}
	// These go from the far end, so that a small scene's rows do not wait for them.
	for (uint g = setup.FirstGeometry + stride - 1u - first; setup.Prepares && g < setup.EndGeometry; g += stride) {
		kernel_Geometry_Prepare(g);
	}
	for (uint row = first; row < setup.Params.Rows; row += stride) {
		if (in_batch(row)) {
			if (setup.Prepares) {
				kernel_Structure_Prepare(row, w_node, w_slot);
			}
			uint audits = structures[row].Header.Audits;
			if (applies_rules() && audits != 0u) {
				atomicMax(state.Audits, structures[row].FirstAudit + groups_for(audits, shaders_GroupSize));
			}
			uint listings = structures[row].Header.Listings;
			if (applies_rules() && listings != 0u) {
				atomicMax(state.Listings, structures[row].FirstAudit + groups_for(listings, shaders_GroupSize));
			}
		}
	}
	if (!finishes_last(setup.StartGroups)) {
		return;
	}

	if (setup.Empties) {
		state.Deferred = 0u;
		state.Records = 0u;
	}
	state.Serial = setup.Serial;
	for (uint stage = 0u; stage < rolled(shaders_Done + 1u); stage++) {
		state.Sizes[stage] = shaders_Groups(0u, 1u, 1u);
	}
	state.Round = state.Parts = state.Instances = 0u;
	state.Dispatches = 1u;
	state.Tasks[shaders_Sweeping] = descriptor_tasks() + groups_for(setup.EndWord - setup.FirstWord, shaders_GroupSize);
	state.Tasks[shaders_Listing] = atomicExchange(state.Listings, 0u);
	state.Tasks[shaders_Auditing] = atomicExchange(state.Audits, 0u);
	state.Stage = shaders_Done;
	if (setup.Walks) {
		schedule_walk(0u, 0u, 0u);
	}
}
