// SelfTest replaces the first of each three words of the lists, a kind and two operands, with its probe's result.

layout(local_size_x = shaders_GroupSize) in;

void main() {
	uint at = 3u * gl_GlobalInvocationID.x;
	lists[at] = shaders_Probe(lists[at], lists[at + 1u], lists[at + 2u]);
}
