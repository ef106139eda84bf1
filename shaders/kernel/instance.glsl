// Code generated from internal/kernel/instance.go by "go generate ./shaders". DO NOT EDIT.

void kernel_Geometry_ReadInstance(uint g, uint s, uint index, inout kernel_Instance out_) {
	out_ = kernel_NewInstance();
	if (geometries[g].Data.Format == 51u /* bvh.Described */) {
		kernel_Structure_DecodeRecord(s, g, index, out_);
	} else {
		kernel_Span data = geometries[g].Data.Span;
		uint at = kernel_Array_At(copy_kernel_Array(geometries[g].Data), index);
		out_.Forward = kernel_ReadMatrix(data, at);
		out_.HasForward = true;
		if (geometries[g].Data.Format == 50u /* bvh.TinyBVHInstance */) {
			out_.Inverse = kernel_ReadMatrix(data, at + 64u);
			out_.HasInverse = true;
			out_.Naming = kernel_ByKey;
			out_.Start.Low = kernel_Span_Word(data, at + 140u);
			out_.Mask = kernel_Span_Word(data, at + 156u) & 0xffffu;
		} else {
			uvec4 words = kernel_readRow(data, at + 48u);
			kernel_Instance_SetWords(out_, words[0], words[1]);
			out_.FlagBits = 0xffu;
			out_.Start = kernel_Address(words[2], words[3]);
			out_.NamesBase = true;
		}
	}
}

struct kernel_Destination {
	uint Row;
	bool Unknown;
	uint Inset;
	bool Whole;
	uint Start;
};
const kernel_Destination zero_kernel_Destination = kernel_Destination(0u, false, 0u, false, 0u);
#define copy_kernel_Destination(v) kernel_Destination(v.Row, v.Unknown, v.Inset, v.Whole, v.Start)

const uint kernel_addressHighBits = 65535u;

kernel_Destination kernel_Structure_Resolve(uint s, uint firstTarget, uint targets, kernel_Instance instance) {
	kernel_Destination go_result = zero_kernel_Destination;
	kernel_Destination d = kernel_Destination(kernel_None, structures[s].Partial || instance.Naming == kernel_Unnamed, 0u, false, 0u);
	kernel_Address key = kernel_Address(instance.Start.Low, instance.Start.High & kernel_addressHighBits);
	uint low = firstTarget;
	uint high = low + targets;
	if (instance.Naming == kernel_ByAddress) {
		low = 0u;
		high = structures[s].Addresses;
	}
	if (low == high || instance.Naming == kernel_Unnamed) {
		go_result = d;
	} else {
		for (; high - low > 1u; ) {
			uint middle = low + (high - low) / 2u;
			if (kernel_precedes(key, kernel_Structure_Target(s, middle).Key)) {
				high = middle;
			} else {
				low = middle;
			}
		}
		kernel_Target found = kernel_Structure_Target(s, low);
		if (instance.Naming == kernel_ByKey) {
			if (found.Key.Low == key.Low) {
				go_result = kernel_Destination(found.Row, false, 0u, true, 0u);
			} else {
				go_result = d;
			}
		} else if (kernel_precedes(key, found.Key)) {
			go_result = d;
		} else {
			go_result = kernel_Structure_enter(kernel_Structure_Peer(s, found.Row), key, found.Key, instance);
		}
	}
	return go_result;
}

kernel_Destination kernel_Structure_enter(uint s, kernel_Address address, kernel_Address base, kernel_Instance instance) {
	kernel_Destination go_result = zero_kernel_Destination;
	uint inset = address.Low - base.Low;
	bool near = address.High == base.High + kernel_Bit(address.Low < base.Low);
	if (structures[s].Ambiguous || !near || inset != 0u && offset_of(inset) >= structures[s].Nodes.Size) {
		go_result = kernel_Destination(kernel_None, structures[s].Ambiguous || structures[s].Partial, 0u, false, 0u);
	} else {
		kernel_Destination d = kernel_Destination(structures[s].Row, false, inset, false, offset_of(inset));
		bool entered = offset_of(inset) == structures[s].Header.Entry || inset == instance.OtherEntry;
		if (instance.NamesBase) {
			entered = inset == 0u;
		}
		if (entered) {
			d.Start = kernel_Advance(structures[s].Header.Root.Link.At, instance.Below, 1u);
		}
		d.Whole = entered && instance.Below == 0u || structures[s].Header.Root.Link.Kind == kernel_NoLink;
		go_result = d;
	}
	return go_result;
}

bool kernel_precedes(kernel_Address a, kernel_Address b) {
	return a.High < b.High || a.High == b.High && a.Low < b.Low;
}

bool kernel_Structure_IsAt(uint s, kernel_Address address) {
	return address.Low == structures[s].Address.Low && ((address.High ^ structures[s].Address.High) & kernel_addressHighBits) == 0u;
}

struct kernel_Placement {
	dvec4[3] Forward;
	dvec3 Slack;
};
const kernel_Placement zero_kernel_Placement = kernel_Placement(dvec4[3](dvec4(0.0LF), dvec4(0.0LF), dvec4(0.0LF)), dvec3(0.0LF));
#define copy_kernel_Placement(v) kernel_Placement(v.Forward, v.Slack)

kernel_Placement kernel_Structure_Place(uint s, kernel_Instance instance, kernel_Box bounds) {
	kernel_Placement p = kernel_Placement(kernel_Widen(instance.Forward), dvec3(0.0LF));
	dvec4[3] inverse = kernel_Widen(instance.Inverse);
	if (!instance.HasForward) {
		kernel_Inversion inversion = kernel_Invert(inverse);
		p.Forward = kernel_Inversion_Inverse(inversion, inverse);
	}
	dvec3 extent = dvec3(0.0LF);
	dvec3 size = dvec3(0.0LF);
	for (uint axis = 0u; axis < 3u; axis++) {
		extent = with_component(extent, axis, kernel_Wide(max(kernel_BitsOf(component(bounds.Min, axis)) & kernel_Magnitude, kernel_BitsOf(component(bounds.Max, axis)) & kernel_Magnitude)));
	}
	for (uint axis = 0u; axis < 3u; axis++) {
		size = with_component(size, axis, kernel_ApplyAbs(component(p.Forward, axis), extent));
	}
	dvec3 moved = dvec3(kernel_ApplyAbs(inverse[0], size), kernel_ApplyAbs(inverse[1], size), kernel_ApplyAbs(inverse[2], size));
	for (uint axis = 0u; axis < 3u; axis++) {
		p.Slack = with_component(p.Slack, axis, go_add(kernel_Mul(component(size, axis), kernel_Mul(double(structures[s].InstanceError), kernel_Unit)), kernel_flushError));
		if (!instance.HasForward) {
			p.Slack = with_component(p.Slack, axis, go_add(component(p.Slack, axis), kernel_Mul(kernel_ApplyAbs(component(p.Forward, axis), moved), kernel_InversionError)));
		}
	}
	return p;
}

kernel_Box kernel_Placement_Bounds(kernel_Placement p, kernel_Box box) {
	kernel_Box placed = zero_kernel_Box;
	for (uint axis = 0u; axis < 3u; axis++) {
		dvec4 row = component(p.Forward, axis);
		double low = go_add(row[3], component(p.Slack, axis));
		double high = go_sub(row[3], component(p.Slack, axis));
		for (uint k = 0u; k < 3u; k++) {
			double a = kernel_Mul(component(row, k), kernel_Wide(kernel_BitsOf(component(box.Min, k))));
			double b = kernel_Mul(component(row, k), kernel_Wide(kernel_BitsOf(component(box.Max, k))));
			low = go_add(low, go_min(a, b));
			high = go_add(high, go_max(a, b));
		}
		placed.Min = with_component(placed.Min, axis, kernel_Round(low));
		placed.Max = with_component(placed.Max, axis, kernel_Round(high));
	}
	return placed;
}
