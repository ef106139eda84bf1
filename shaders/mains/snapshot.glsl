// Snapshot copies the first bank to the block of lists, which is bound to a buffer of its size.

layout(local_size_x = 256) in;

void main() {
	uint words = uint(lists.length());
	for (uint word = gl_GlobalInvocationID.x; word < words; word += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
		lists[word] = bank_word(0u, word);
	}
}
