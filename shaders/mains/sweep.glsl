// Sweep goes over a slice of the descriptors and of the words of a bitmap, once the walk has ended.

layout(local_size_x = shaders_GroupSize) in;

void main() {
	uint row = setup.FirstGeometry + task() * shaders_GroupSize + gl_LocalInvocationIndex;
	uint word = setup.FirstWord + (task() - descriptor_tasks()) * shaders_GroupSize + gl_LocalInvocationIndex;
	if (task() < descriptor_tasks()) {
		if (row < setup.EndGeometry) {
			cpu_describe(row);
		}
	} else if (word < setup.EndWord) {
		if (w_phase == kernel_Linking) {
			cpu_rank(word);
		} else {
			cpu_sweep(word);
		}
		row = flags_due != 0u ? cpu_geometryAt(word) : 0u;
	}
	if (flags_due != 0u) {
		set_flags(geometries[row].Owner);
	}
	end_slice(shaders_Sweeping);
}
