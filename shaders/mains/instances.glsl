// Instances checks a slice of the instances that a piecemeal walk has queued.

layout(local_size_x = shaders_GroupSize) in;

uint queued_at;

void load_instance(uint s, kernel_Link link, inout kernel_Instance instance) {
	instance = instance_load(queued_at + leaf_words * setup.InstanceRoom, setup.InstanceRoom);
}

#define kernel_Structure_DecodeInstance load_instance

void main() {
	uint place = task() * shaders_GroupSize + gl_LocalInvocationIndex;
	if (place < state.Instances) {
		queued_at = setup.Instances + place;
		shaders_Leaf leaf = resume(queued_at, setup.InstanceRoom);
		cpu_checkInstance(w_next.Row, leaf.Geometry);
		set_flags(w_next.Row);
		cpu_flush();
	}
	end_slice(shaders_CheckingInstances);
}
