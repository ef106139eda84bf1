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
	bool sweeps = setup.Phase == kernel_Screening || setup.Phase == kernel_Reporting;
	for (uint row = first; row < setup.Params.Rows; row += stride) {
		if (in_batch(row)) {
			if (setup.Prepares) {
				kernel_Structure_Prepare(row, w_node, w_slot);
			}
			uint audits = structures[row].Header.Audits;
			if (sweeps && audits != 0u) {
				atomicMax(state.Audits, structures[row].FirstAudit + groups_for(audits, shaders_GroupSize));
			}
			uint listings = structures[row].Header.Listings;
			if (sweeps && listings != 0u) {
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
	state.Walk = state.Sweep = state.Copy = shaders_Groups(0u, 1u, 1u);
	state.Round = 0u;
	state.Dispatches = 1u;
	state.NextTask = 0u;
	state.ListingTasks = atomicExchange(state.Listings, 0u);
	state.Tasks = state.ListingTasks + (sweeps ? descriptor_tasks() : 0u) + word_tasks() + atomicExchange(state.Audits, 0u);
	state.Stage = shaders_Done;
	if (setup.Walks) {
		schedule_walk(0u, 0u, 0u);
	}
}
