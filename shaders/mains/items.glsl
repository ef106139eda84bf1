// Items screens a slice of the items that a glancing walk has left for a closer look.

layout(local_size_x = shaders_GroupSize) in;

void main() {
	uint place = task() * shaders_GroupSize + gl_LocalInvocationIndex;
	if (place < state.Parts) {
		w_next = item_load(setup.Parts + place, setup.PartRoom);
		uint s = w_next.Row;
		if (!cpu_skips(cpu_flags(s))) {
			cpu_learn(s);
			kernel_Structure_DecodeItem(s, w_next.Link, w_item);
			cpu_checkItem(s);
			set_flags(s);
			cpu_flush();
		}
	}
	end_slice(shaders_CheckingParts);
}
