// Audit takes a slice of the steps of the layouts' own rules, once the walk has ended.
// Listing is a stage of its own, because audits read what it writes.

layout(local_size_x = shaders_GroupSize) in;

void main() {
	uint stage = state.Stage;
	uint row = cpu_rowOfAudits(task());
	if (in_batch(row)) {
		uint i = (task() - structures[row].FirstAudit) * shaders_GroupSize + gl_LocalInvocationIndex;
		if (stage == shaders_Listing) {
			cpu_list(row, i);
		} else {
			cpu_audit(row, i);
		}
		set_flags(row);
	}
	end_slice(stage);
}
