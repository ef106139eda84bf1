// Code generated from cpu/tally.go by "go generate ./shaders". DO NOT EDIT.

const uint cpu_firstMaskBit = 6u;

const uint cpu_noSlot = 255u;

void cpu_rank(uint word) {
	uint reached = cpu_load(w_params.Reached + word);
	if (reached != 0u) {
		cpu_store(w_params.Ranks + word, cpu_add(kernel_RankedWord, kernel_OnesCount(reached)));
	}
}

uint cpu_firstTally(uint s, uint key) {
	uint bit = key - structures[s].FirstKey;
	uint word = structures[s].NodeBits + bit / 32u;
	uint rank = cpu_load(w_params.Ranks + word) + kernel_OnesCount(cpu_load(w_params.Reached + word) & ((1u << (bit % 32u)) - 1u));
	return w_params.Rows + rank * (w_params.Lanes + 1u);
}

uint cpu_tallyWord(uint tally, uint word) {
	return w_params.Tallies + tally * kernel_TallyWords + word;
}

void cpu_extendTrail(uint slot) {
	uint tally = w_tallies;
	if (slot != kernel_None) {
		tally += slot;
	}
	uint faces = kernel_Box_Cuts(w_slot.Box, w_work.Region);
	if (w_slot.OwnBox) {
		cpu_place(tally, w_slot.Link.At, kernel_None);
	} else {
		cpu_place(tally, w_work.Link.At, slot);
	}
	for (uint face = 0u; face < 6u; face++) {
		if ((go_shr(faces, face) & 1u) != 0u) {
			w_nextTrail[face] = tally;
		}
	}
	uint cleared = w_work.Mask & ~w_next.Mask;
	if (cleared == 0u) {
	} else {
		tally = w_tallies + w_params.Lanes;
		cpu_place(tally, w_work.Link.At, kernel_None);
		for (uint bit = 0u; bit < 8u; bit++) {
			if ((go_shr(cleared, bit) & 1u) != 0u) {
				w_nextTrail[cpu_firstMaskBit + bit] = tally;
			}
		}
	}
}

void cpu_place(uint tally, uint at, uint slot) {
	if (w_phase == kernel_Tallying) {
		cpu_store(cpu_tallyWord(tally, kernel_PositionWord), kernel_Offset_Low(at));
		cpu_store(cpu_tallyWord(tally, kernel_SlotWord), (kernel_Offset_High(at) << 8u) | (slot & cpu_noSlot));
	}
}

void cpu_blame(uint s, uint places, uint part, kernel_Box reach, kernel_Fault f) {
	bool spoils = f.Code == 118u /* fault.NaNSpread */ || f.Code == 0u;
	if (w_phase == kernel_Screening) {
		if (!spoils) {
			cpu_emit(s, f);
		}
	} else {
		uint key = w_next.Link.Key;
		if (w_next.Link.Kind == kernel_RangeLink) {
			key = w_next.Link.Tag;
		}
		key = (kernel_Bit(spoils) << 31u) | (~((key << 1u) | part) & 0x7fffffffu);
		for (; places != 0u; ) {
			uint place = kernel_LowestBit(places);
			uint tally = w_nextTrail[place];
			for (uint other = 0u; other < 14u; other++) {
				places = places & ~go_shl(kernel_Bit(w_nextTrail[other] == tally), other);
			}
			if (w_phase == kernel_Tallying) {
				cpu_add(cpu_tallyWord(tally, kernel_CountWord), kernel_Bit(!spoils));
				cpu_raise(cpu_tallyWord(tally, kernel_WitnessWord), key);
			} else if (f.Code != 0u && cpu_load(cpu_tallyWord(tally, kernel_WitnessWord)) == key) {
				cpu_testify(s, tally, place, reach, f);
			}
		}
	}
}

void cpu_testify(uint s, uint tally, uint place, kernel_Box reach, kernel_Fault f) {
	f.Count = cpu_load(cpu_tallyWord(tally, kernel_CountWord));
	if (f.Count == 0u || !cpu_enabled(f.Code)) {
	} else {
		f.Related = kernel_AddressOf(w_next.Link.At);
		if (f.Code == 41u /* fault.NodeMask */) {
			f.Detail = place - cpu_firstMaskBit;
		} else if (f.Code == 117u /* fault.OutsideBox */) {
			f.Detail = place;
			f.Found = kernel_BitsOf(kernel_Box_Face(w_next.Region, place));
			f.Expected = kernel_BitsOf(kernel_Box_Face(reach, place));
		}
		uint slot = cpu_load(cpu_tallyWord(tally, kernel_SlotWord));
		fault_Record r = kernel_Fault_Record(f, structures[s].Index, w_params.When);
		r.Position = cpu_load(cpu_tallyWord(tally, kernel_PositionWord));
		r.PositionHigh = slot >> 8u;
		if ((slot & cpu_noSlot) != cpu_noSlot) {
			r.Slot = slot & cpu_noSlot;
		}
		cpu_record(r);
	}
}

kernel_Params w_params = zero_kernel_Params;
uint w_tallies = 0u;
kernel_Slot w_slot = zero_kernel_Slot;
kernel_Work w_work = zero_kernel_Work;
uint[14] w_nextTrail = uint[14](0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
kernel_Work w_next = zero_kernel_Work;
uint w_phase = 0u;

struct fault_Record {
	uint Code;
	uint Position;
	uint When;
	uint Marker;
	uint PositionHigh;
	uint Structure;
	uint Slot;
	uint Geometry;
	uint Primitive;
	uint Vertex;
	uint Detail;
	uint Found;
	uint Expected;
	uint Count;
	uint Related;
	uint RelatedHigh;
};
const fault_Record zero_fault_Record = fault_Record(0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u);
#define copy_fault_Record(v) fault_Record(v.Code, v.Position, v.When, v.Marker, v.PositionHigh, v.Structure, v.Slot, v.Geometry, v.Primitive, v.Vertex, v.Detail, v.Found, v.Expected, v.Count, v.Related, v.RelatedHigh)
