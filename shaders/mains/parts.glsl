// Parts checks a slice of the triangles and boxes that a piecemeal walk has queued.

layout(local_size_x = shaders_GroupSize) in;

void main() {
	uint place = task() * shaders_GroupSize + gl_LocalInvocationIndex;
	if (place < state.Parts) {
		shaders_Leaf leaf = resume(setup.Parts + place, setup.PartRoom);
		cpu_checkPart(w_next.Row, leaf.Geometry, leaf.Part);
		set_flags(w_next.Row);
		cpu_flush();
	}
	end_slice(shaders_CheckingParts);
}
