// How a piecemeal walk hands its leaves to the kernels Parts and Instances.
// A list has the first words of all its entries, then their second words, so that lanes write side by side.

void store_leaf(uint at, uint room, uint row, uint part) {
	shaders_Leaf leaf = shaders_Leaf(w_next, w_nextTrail, w_item, w_work.Link.Kind, row, part);
	if (!rolls) {
		leaf_store(at, room, leaf);
	}
	for (uint i = 0u; rolls && i < rolled(leaf_words); i++) {
		lists[at + i * room] = leaf_word(leaf, i);
	}
}

void queue_part(uint s, uint row, uint part) {
	uint place = atomicAdd(state.Parts, 1u);
	if (place < setup.PartRoom) {
		store_leaf(setup.Parts + place, setup.PartRoom, row, part);
	}
}

void queue_instance(uint s, uint row) {
	uint place = atomicAdd(state.Instances, 1u);
	if (place < setup.InstanceRoom) {
		store_leaf(setup.Instances + place, setup.InstanceRoom, row, 0u);
		if (w_item.Form == kernel_InstanceCopy) {
			kernel_Structure_DecodeInstance(s, w_next.Link, w_leaf);
			for (uint i = 0u; i < rolled(instance_words); i++) {
				lists[setup.Instances + place + (leaf_words + i) * setup.InstanceRoom] = instance_word(w_leaf, i);
			}
		}
	}
}

// Puts the worker back as it was when it queued a leaf.
shaders_Leaf resume(uint at, uint room) {
	shaders_Leaf leaf = leaf_load(at, room);
	w_next = leaf.Next;
	w_nextTrail = leaf.Trail;
	w_item = leaf.Item;
	w_work.Link.Kind = leaf.Above;
	cpu_learn(w_next.Row);
	return leaf;
}
