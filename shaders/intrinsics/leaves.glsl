// How a piecemeal walk hands its leaves to the kernels Parts and Instances.

const uint queued_instance_words = leaf_words + instance_words;

void store_leaf(uint at, uint row, uint part) {
	shaders_Leaf leaf = shaders_Leaf(w_next, w_nextTrail, w_item, w_work.Link.Kind, row, part);
	for (uint i = 0u; i < rolled(leaf_words); i++) {
		lists[at + i] = leaf_word(leaf, i);
	}
}

void queue_part(uint s, uint row, uint part) {
	uint place = atomicAdd(state.Parts, 1u);
	if (place < setup.PartRoom) {
		store_leaf(setup.Parts + place * leaf_words, row, part);
	}
}

void queue_instance(uint s, uint row) {
	uint place = atomicAdd(state.Instances, 1u);
	if (place < setup.InstanceRoom) {
		uint at = setup.Instances + place * queued_instance_words;
		store_leaf(at, row, 0u);
		if (w_item.Form == kernel_InstanceCopy) {
			kernel_Structure_DecodeInstance(s, w_next.Link, w_leaf);
			for (uint i = 0u; i < rolled(instance_words); i++) {
				lists[at + leaf_words + i] = instance_word(w_leaf, i);
			}
		}
	}
}

// Puts the worker back as it was when it queued a leaf.
shaders_Leaf resume(uint at) {
	shaders_Leaf leaf = leaf_load(at);
	w_next = leaf.Next;
	w_nextTrail = leaf.Trail;
	w_item = leaf.Item;
	w_work.Link.Kind = leaf.Above;
	cpu_learn(w_next.Row);
	return leaf;
}
