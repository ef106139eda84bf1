// Code generated from bvh/custom/internal/decoder by "go generate ./shaders". DO NOT EDIT.

// bvh/custom/internal/decoder/decoder.go

const uint decoder_firstWord = 0u;
const uint decoder_limitWord = 1u;
const uint decoder_rootWord = 2u;

void decoder_Decoder_Header(uint s, inout kernel_Header out_) {
	formula_Place p = zero_formula_Place;
	p.Root = decoder_Decoder_word(8u /* RootNode */, s, p);
	p.Node = p.Root;
	uint stored = decoder_Decoder_word(11u /* StoredNodes */, s, p);
	uint limit = min(decoder_Decoder_word(10u /* NodeCapacity */, s, p), stored);
	out_.Words[0 /* firstWord */] = decoder_Decoder_word(9u /* FirstNode */, s, p);
	out_.Words[1 /* limitWord */] = limit;
	out_.Words[2 /* rootWord */] = p.Root;
	out_.Entries = decoder_Decoder_word(12u /* Entries */, s, p);
	out_.Step = decoder_Decoder_word(13u /* Step */, s, p);
	if (structures[s].Treeless) {
		out_.Root.Link = kernel_Link(kernel_RangeLink, 0u, 0u, kernel_Geometry_CountPrimitives(kernel_Structure_Geometry(s, structures[s].FirstGeometry)), 0u);
	} else if (p.Root == kernel_None || stored == 0u) {
		out_.Root.Link.Kind = kernel_RangeLink;
		out_.Root.Box = kernel_Nothing();
	} else if (p.Root < limit) {
		decoder_Decoder_enter(s, p, out_.Root);
		if (decoder_Decoder_fixed(6u /* Skips */) != 0u) {
			decoder_Decoder_expectSkip(s, p, decoder_Decoder_word(19u /* SkipEnd */, s, p), out_.Root);
		}
	} else if (!kernel_Span_Holds(copy_kernel_Span(structures[s].Nodes), 0u, decoder_Decoder_fixed(0u /* NodeStart */) + decoder_Decoder_fixed(2u /* NodeSize */))) {
		out_.Root.Fault = kernel_Truncated(copy_kernel_Span(structures[s].Nodes), decoder_Decoder_fixed(0u /* NodeStart */) + decoder_Decoder_fixed(2u /* NodeSize */));
	} else {
		out_.Root.Fault = kernel_NewFault(32u /* fault.BadHeader */, 18u /* uint32(fault.FieldRoot) */, p.Root, limit);
	}
}

void decoder_Decoder_Node(uint s, kernel_Link link, inout kernel_Node out_) {
	formula_Place p = formula_Place(link.Tag, 0u, 0u, structures[s].Header.Words[2 /* rootWord */]);
	out_.Fault.Code = 0u;
	out_.Mask = 0xffu;
	out_.Used = 0u;
	uint width = decoder_Decoder_fixed(4u /* Width */);
	if (decoder_Decoder_fixed(5u /* Chained */) == 0u) {
		for (uint i = 0u, limit_2 = width; i < limit_2; i++) {
			p.Slot = i;
			out_.Used += kernel_Bit(decoder_Decoder_word(24u /* Empty */, s, p) == 0u);
		}
	} else {
		uint end = decoder_Decoder_chainEnd(s, p);
		p.Node = decoder_Decoder_word(26u /* Child */, s, p);
		for (; out_.Used < width && p.Node != end; ) {
			out_.Used++;
			if (!decoder_holds(s, p.Node)) {
				break;
			}
			p.Node = decoder_Decoder_word(18u /* Next */, s, p);
		}
	}
}

void decoder_Decoder_Slot(uint s, kernel_Link link, kernel_Node node, uint i, inout kernel_Slot out_) {
	formula_Place p = formula_Place(link.Tag, i, 0u, structures[s].Header.Words[2 /* rootWord */]);
	out_.Fault.Code = 0u;
	out_.Link.Kind = kernel_NoLink;
	out_.OwnBox = false;
	bool chained = decoder_Decoder_fixed(5u /* Chained */) != 0u;
	if (chained && i >= node.Used || decoder_Decoder_fixed(24u /* Empty */) != 0u && decoder_Decoder_word(24u /* Empty */, s, p) != 0u) {
	} else {
		out_.Box = kernel_Everything();
		if (decoder_Decoder_fixed(25u /* HasSlotBox */) != 0u && decoder_Decoder_word(25u /* HasSlotBox */, s, p) != 0u) {
			out_.Box = decoder_Decoder_box(s, p);
		}
		if (decoder_Decoder_fixed(27u /* SlotIsLeaf */) != 0u && decoder_Decoder_word(27u /* SlotIsLeaf */, s, p) != 0u) {
			out_.Link = kernel_Link(kernel_RangeLink, decoder_Decoder_word(28u /* SlotFirst */, s, p), 0u, decoder_Decoder_word(29u /* SlotCount */, s, p), link.At);
			decoder_Decoder_measure(s, p, out_);
		} else {
			decoder_Decoder_descend(s, p, out_);
		}
		if ((decoder_Decoder_fixed(30u /* SlotRule */) | decoder_Decoder_fixed(32u /* SlotInexact */)) != 0u) {
			decoder_judge(decoder_Decoder_word(30u /* SlotRule */, s, p), decoder_Decoder_word(31u /* SlotFound */, s, p), decoder_Decoder_word(32u /* SlotInexact */, s, p), link.At, out_.Fault);
		}
	}
}

void decoder_Decoder_descend(uint s, formula_Place p, inout kernel_Slot out_) {
	bool chained = decoder_Decoder_fixed(5u /* Chained */) != 0u;
	bool skips = decoder_Decoder_fixed(6u /* Skips */) != 0u;
	uint holder = p.Node;
	formula_Place child = formula_Place(decoder_Decoder_word(26u /* Child */, s, p), 0u, 0u, p.Root);
	for (uint i = 0u; chained && i < p.Slot; i++) {
		holder = child.Node;
		child.Node = decoder_Decoder_word(18u /* Next */, s, child);
	}
	if (!decoder_holds(s, child.Node)) {
		out_.Fault = kernel_OutOfRange(decoder_Decoder_offset(holder), child.Node, 19u /* fault.FieldNodeRegion */, decoder_Decoder_offset(structures[s].Header.Words[1 /* limitWord */]));
		if (skips && holder != p.Node) {
			out_.Fault = kernel_FaultAt(43u /* fault.SkipLink */, decoder_Decoder_offset(holder), 0u, child.Node, decoder_Decoder_chainEnd(s, p));
		}
	} else {
		decoder_Decoder_enter(s, child, out_);
		bool last = p.Slot + 1u == decoder_Decoder_fixed(4u /* Width */);
		if (skips && last) {
			decoder_Decoder_expectSkip(s, child, decoder_Decoder_chainEnd(s, p), out_);
		} else if (skips && !chained) {
			decoder_Decoder_expectSkip(s, child, decoder_Decoder_word(26u /* Child */, s, formula_Place(p.Node, p.Slot + 1u, 0u, p.Root)), out_);
		} else if (chained && last && decoder_Decoder_word(18u /* Next */, s, child) != kernel_None) {
			decoder_object(kernel_FaultAt(36u /* fault.BadField */, decoder_Decoder_offset(p.Node), 52u /* fault.FieldChildCount */, p.Slot + 2u, 0u), out_.Fault);
		}
		if (decoder_Decoder_fixed(7u /* HasParent */) != 0u && decoder_Decoder_word(20u /* Parent */, s, child) != p.Node) {
			decoder_object(kernel_FaultAt(42u /* fault.ParentLink */, out_.Link.At, 0u, decoder_Decoder_word(20u /* Parent */, s, child), p.Node), out_.Fault);
		}
	}
}

void decoder_Decoder_enter(uint s, formula_Place p, inout kernel_Slot out_) {
	uint at = decoder_Decoder_offset(p.Node);
	uint key = p.Node + decoder_Decoder_fixed(3u /* FirstKey */);
	if (decoder_Decoder_fixed(14u /* HasOwnBox */) != 0u && decoder_Decoder_word(14u /* HasOwnBox */, s, p) != 0u) {
		out_.Box = decoder_Decoder_box(s, p);
		out_.OwnBox = true;
	}
	if (decoder_Decoder_word(15u /* IsLeaf */, s, p) != 0u) {
		out_.Link = kernel_Link(kernel_RangeLink, decoder_Decoder_word(16u /* LeafFirst */, s, p), key, decoder_Decoder_word(17u /* LeafCount */, s, p), at);
		decoder_Decoder_measure(s, p, out_);
	} else {
		out_.Link = kernel_Link(kernel_NodeLink, p.Node, key, 0u, at);
	}
	if ((decoder_Decoder_fixed(21u /* NodeRule */) | decoder_Decoder_fixed(23u /* NodeInexact */)) != 0u) {
		decoder_judge(decoder_Decoder_word(21u /* NodeRule */, s, p), decoder_Decoder_word(22u /* NodeFound */, s, p), decoder_Decoder_word(23u /* NodeInexact */, s, p), at, out_.Fault);
	}
}

kernel_Box decoder_Decoder_box(uint s, formula_Place p) {
	return kernel_FloatBox(decoder_Decoder_vector(0u /* BoxMin */, s, p), decoder_Decoder_vector(1u /* BoxMax */, s, p));
}

uint decoder_Decoder_chainEnd(uint s, formula_Place p) {
	uint go_result = 0u;
	if (decoder_Decoder_fixed(6u /* Skips */) != 0u) {
		go_result = decoder_Decoder_word(18u /* Next */, s, p);
	} else {
		go_result = kernel_None;
	}
	return go_result;
}

void decoder_Decoder_expectSkip(uint s, formula_Place p, uint expected, inout kernel_Slot out_) {
	{
		uint found = decoder_Decoder_word(18u /* Next */, s, p);
		if (found != expected) {
			decoder_object(kernel_FaultAt(43u /* fault.SkipLink */, out_.Link.At, 0u, found, expected), out_.Fault);
		}
	}
}

uint decoder_Decoder_offset(uint node) {
	return kernel_Advance(offset_of(decoder_Decoder_fixed(0u /* NodeStart */)), node, decoder_Decoder_fixed(1u /* NodeStride */));
}

bool decoder_holds(uint s, uint node) {
	return node >= structures[s].Header.Words[0 /* firstWord */] && node < structures[s].Header.Words[1 /* limitWord */];
}

void decoder_judge(uint rule, uint found, uint inexact, uint at, inout kernel_Fault kept) {
	if (rule != 0u) {
		decoder_object(kernel_FaultAt(36u /* fault.BadField */, at, rule, found, 0u), kept);
	} else if (inexact != 0u) {
		decoder_object(kernel_FaultAt(45u /* fault.InexactIndex */, at, 0u, inexact, 0u), kept);
	}
}

void decoder_object(kernel_Fault f, inout kernel_Fault kept) {
	if (kept.Code == 0u || kept.Code == 45u /* fault.InexactIndex */ && f.Code != 45u /* fault.InexactIndex */) {
		kept = f;
	}
}

// bvh/custom/internal/decoder/leaves.go

const uint decoder_TargetPart = 1u;
const uint decoder_ForwardPart = 2u;
const uint decoder_InversePart = 4u;
const uint decoder_RulesPart = 8u;

const uint decoder_longestMarkedLeaf = 255u;

void decoder_Decoder_measure(uint s, formula_Place p, inout kernel_Slot out_) {
	if (decoder_Decoder_fixed(34u /* HasLast */) == 0u || decoder_Decoder_word(34u /* HasLast */, s, p) == 0u) {
	} else {
		uint entries = decoder_Decoder_word(12u /* Entries */, s, p);
		p.Entry = out_.Link.Tag;
		for (; p.Entry < entries && decoder_Decoder_word(35u /* Last */, s, p) == 0u; ) {
			if (out_.Link.Count == decoder_longestMarkedLeaf) {
				out_.Fault = kernel_FaultAt(36u /* fault.BadField */, out_.Link.At, 53u /* fault.FieldEntryCount */, 256u /* longestMarkedLeaf + 1 */, 0u);
				break;
			}
			out_.Link.Count++;
			p.Entry += decoder_Decoder_word(13u /* Step */, s, p);
		}
	}
}

void decoder_Decoder_Item(uint s, kernel_Link link, inout kernel_Item out_) {
	formula_Place p = decoder_Decoder_entry(s, link);
	uint form = decoder_Decoder_word(36u /* Form */, s, p);
	kernel_Item_Refer(out_, form, decoder_Decoder_word(37u /* Geometry */, s, p), decoder_Decoder_word(38u /* Index */, s, p));
	if (form == kernel_IndexCopy || kernel_Item_HasCorners(out_)) {
		out_.First.Corner[0] = decoder_Decoder_vector(2u /* Corner0 */, s, p);
	}
	if (kernel_Item_HasCorners(out_)) {
		out_.First.Corner[1] = decoder_Decoder_vector(3u /* Corner1 */, s, p);
		out_.First.Corner[2] = decoder_Decoder_vector(4u /* Corner2 */, s, p);
	}
	if ((decoder_Decoder_fixed(39u /* EntryRule */) | decoder_Decoder_fixed(41u /* EntryInexact */)) != 0u) {
		decoder_judge(decoder_Decoder_word(39u /* EntryRule */, s, p), decoder_Decoder_word(40u /* EntryFound */, s, p), decoder_Decoder_word(41u /* EntryInexact */, s, p), link.At, out_.Fault);
	}
}

formula_Place decoder_Decoder_entry(uint s, kernel_Link link) {
	formula_Place p = formula_Place(0u, 0u, link.Tag, structures[s].Header.Words[2 /* rootWord */]);
	if (decoder_Decoder_fixed(33u /* EntriesUseNode */) != 0u) {
		p.Node = kernel_Offset_Low((link.At - decoder_Decoder_offset(0u)) / offset_of(decoder_Decoder_fixed(1u /* NodeStride */)));
	}
	return p;
}

void decoder_Decoder_Instance(uint s, kernel_Link link, inout kernel_Instance out_) {
	formula_Place p = decoder_Decoder_entry(s, link);
	p.Entry = decoder_Decoder_word(38u /* Index */, s, p);
	decoder_Decoder_instance(s, p, decoder_Decoder_fixed(44u /* LeafParts */), out_);
	out_.Fault.Placed = true;
	out_.Fault.At = link.At;
}

void decoder_Decoder_Record(uint s, uint g, uint index, inout kernel_Instance out_) {
	formula_Place p = formula_Place(0u, 0u, index, 0u);
	{
		uint capacity = decoder_Decoder_word(42u /* InstanceCapacity */, s, p);
		if (index >= capacity) {
			out_.Fault = kernel_NewFault(1u /* fault.BufferOverrun */, 4u /* uint32(fault.FieldInstances) */, geometries[g].Primitives, capacity);
		} else {
			decoder_Decoder_instance(s, p, decoder_Decoder_fixed(43u /* RecordParts */), out_);
		}
	}
}

void decoder_Decoder_instance(uint s, formula_Place p, uint parts, inout kernel_Instance out_) {
	out_.Naming = kernel_Unnamed;
	if ((parts & decoder_TargetPart) != 0u) {
		out_.Naming = kernel_ByKey;
		out_.Start.Low = decoder_Decoder_word(45u /* Target */, s, p);
	}
	if ((parts & decoder_ForwardPart) != 0u) {
		out_.Forward = decoder_fromColumns(decoder_Decoder_vector(5u /* Forward0 */, s, p), decoder_Decoder_vector(6u /* Forward1 */, s, p), decoder_Decoder_vector(7u /* Forward2 */, s, p), decoder_Decoder_vector(8u /* Forward3 */, s, p));
		out_.HasForward = true;
	}
	if ((parts & decoder_InversePart) != 0u) {
		out_.Inverse = decoder_fromColumns(decoder_Decoder_vector(9u /* Inverse0 */, s, p), decoder_Decoder_vector(10u /* Inverse1 */, s, p), decoder_Decoder_vector(11u /* Inverse2 */, s, p), decoder_Decoder_vector(12u /* Inverse3 */, s, p));
		out_.HasInverse = true;
	}
	if ((parts & decoder_RulesPart) != 0u) {
		{
			uint rule = decoder_Decoder_word(46u /* InstanceRule */, s, p);
			if (rule != 0u) {
				out_.Fault = kernel_NewFault(36u /* fault.BadField */, rule, decoder_Decoder_word(47u /* InstanceFound */, s, p), 0u);
			}
		}
	}
}

uvec4[3] decoder_fromColumns(uvec3 a, uvec3 b, uvec3 c, uvec3 d) {
	return uvec4[3](uvec4(a[0], b[0], c[0], d[0]), uvec4(a[1], b[1], c[1], d[1]), uvec4(a[2], b[2], c[2], d[2]));
}

// bvh/custom/internal/formula/integers.go

struct formula_Place {
	uint Node;
	uint Slot;
	uint Entry;
	uint Root;
};
const formula_Place zero_formula_Place = formula_Place(0u, 0u, 0u, 0u);
#define copy_formula_Place(v) formula_Place(v.Node, v.Slot, v.Entry, v.Root)

const uint formula_signBit = 0x80000000u;

uint formula_divide(uint a, uint b) {
	uint go_result = 0u;
	if (b == 0u) {
		go_result = 0u;
	} else {
		go_result = a / b;
	}
	return go_result;
}

uint formula_remainder(uint a, uint b) {
	return a - formula_divide(a, b) * b;
}

uint formula_withSign(uint magnitude, uint sign) {
	uint go_result = 0u;
	if (sign >= formula_signBit) {
		go_result = 0u - magnitude;
	} else {
		go_result = magnitude;
	}
	return go_result;
}

uint formula_divideSigned(uint a, uint b) {
	return formula_withSign(formula_divide(formula_withSign(a, a), formula_withSign(b, b)), a ^ b);
}

uint formula_remainderSigned(uint a, uint b) {
	return a - formula_divideSigned(a, b) * b;
}

uint formula_shiftLeft(uint a, uint count) {
	uint go_result = 0u;
	if (count > 31u) {
		go_result = 0u;
	} else {
		go_result = go_shl(a, count);
	}
	return go_result;
}

uint formula_shiftRight(uint a, uint count) {
	uint go_result = 0u;
	if (count > 31u) {
		go_result = 0u;
	} else {
		go_result = go_shr(a, count);
	}
	return go_result;
}

uint formula_shiftRightSigned(uint a, uint count) {
	return uint(go_shr(int(a), min(count, 31u)));
}

uint formula_atMostFloat(uint a, uint b) {
	return kernel_Bit(!kernel_IsNaN(a) && !kernel_IsNaN(b) && kernel_KeyOf(a) <= kernel_KeyOf(b));
}

uint formula_lessFloat(uint a, uint b) {
	return formula_atMostFloat(a, b) & ~formula_atMostFloat(b, a);
}

uint formula_equalFloat(uint a, uint b) {
	return formula_atMostFloat(a, b) & formula_atMostFloat(b, a);
}

uint formula_truncate(uint bits) {
	uint go_result = 0u;
	uint exponent = (bits >> 23u) & 0xffu;
	if (exponent < 127u || kernel_IsNaN(bits)) {
		go_result = 0u;
	} else if (exponent >= 158u) {
		go_result = 0x7fffffffu /* signBit - 1 */ + (bits >> 31u);
	} else {
		go_result = formula_withSign(go_shr((bits << 8u) | formula_signBit, 158u - exponent), bits);
	}
	return go_result;
}

uint formula_inexact(uint bits) {
	uint go_result = 0u;
	if ((bits & kernel_Magnitude) > 0x4b800000u) {
		go_result = bits;
	} else {
		go_result = 0u;
	}
	return go_result;
}

uint formula_fromDouble(uint low, uint high) {
	uint go_result = 0u;
	uint sign = high & formula_signBit;
	int exponent = int((high >> 20u) & 0x7ffu) - 1023;
	if (exponent == 1024 && ((high << 12u) | low) != 0u) {
		go_result = kernel_QuietNaN;
	} else if (exponent > 127) {
		go_result = sign | kernel_Infinity;
	} else if (exponent < -151) {
		go_result = sign;
	} else {
		double significand = go_add(kernel_Mul(double((high & 0xfffffu) | 0x100000u), packDouble2x32(uvec2(0x0u, 0x41f00000u))), double(low));
		go_result = sign | kernel_Narrow(kernel_Mul(significand, kernel_Pow2(exponent - 52)));
	}
	return go_result;
}

uint formula_fit(uint size, uint end, uint stride) {
	uint go_result = 0u;
	if (size < offset_of(end)) {
		go_result = 0u;
	} else if (stride == 0u) {
		go_result = 0x7fffffffu /* signBit - 1 */;
	} else {
		go_result = kernel_Offset_Low(min((size - offset_of(end)) / offset_of(stride), 0x7ffffffeu /* signBit - 2 */)) + 1u;
	}
	return go_result;
}

kernel_Span formula_instanceRecords(uint s) {
	return geometries[kernel_Structure_Geometry(s, structures[s].FirstGeometry)].Data.Span;
}

uint formula_targetRow(uint s, uint key) {
	uint go_result = 0u;
	kernel_Instance instance = kernel_NewInstance();
	instance.Naming = kernel_ByKey;
	instance.Start.Low = key;
	uint g = kernel_Structure_Geometry(s, structures[s].FirstGeometry);
	uint row = kernel_Structure_Resolve(s, geometries[g].FirstTarget, geometries[g].Targets, instance).Row;
	if (row == kernel_None || structures[kernel_Structure_Peer(s, row)].Layout != structures[s].Layout) {
		go_result = kernel_None;
	} else {
		go_result = row;
	}
	return go_result;
}

uint formula_peerParam(uint s, uint row, uint param) {
	uint go_result = 0u;
	if (row == kernel_None) {
		go_result = 0u;
	} else {
		go_result = kernel_Structure_Param(kernel_Structure_Peer(s, row), param);
	}
	return go_result;
}

// bvh/custom/internal/formula/reals.go

struct formula_number {
	double value;
	double size;
};
const formula_number zero_formula_number = formula_number(0.0LF, 0.0LF);
#define copy_formula_number(v) formula_number(v.value, v.size)

formula_number formula_notANumber() {
	return formula_number(0.0LF, -1.0LF);
}

formula_number formula_settle(double value, double size) {
	formula_number go_result = zero_formula_number;
	if (size > packDouble2x32(uvec2(0x0u, 0x4ff00000u))) {
		go_result = formula_notANumber();
	} else if (kernel_Abs(value) < packDouble2x32(uvec2(0x0u, 0x2ff00000u))) {
		go_result = formula_number(0.0LF, go_max(size, packDouble2x32(uvec2(0x0u, 0x2ff00000u))));
	} else {
		go_result = formula_number(value, size);
	}
	return go_result;
}

formula_number formula_exact(double value) {
	return formula_number(value, kernel_Abs(value));
}

formula_number formula_fromFloat(uint bits) {
	formula_number go_result = zero_formula_number;
	if (!kernel_IsFinite(bits)) {
		go_result = formula_notANumber();
	} else {
		go_result = formula_exact(kernel_Wide(bits));
	}
	return go_result;
}

formula_number formula_fromInt(uint n) {
	return formula_exact(double(int(n)));
}

formula_number formula_fromUint(uint n) {
	return formula_exact(double(n));
}

formula_number formula_sum(formula_number a, formula_number b) {
	formula_number go_result = zero_formula_number;
	if (go_min(a.size, b.size) < 0.0LF) {
		go_result = formula_notANumber();
	} else {
		go_result = formula_settle(go_add(a.value, b.value), go_add(a.size, b.size));
	}
	return go_result;
}

formula_number formula_difference(formula_number a, formula_number b) {
	return formula_sum(a, formula_number(-b.value, b.size));
}

formula_number formula_product(formula_number a, formula_number b) {
	formula_number go_result = zero_formula_number;
	if (go_min(a.size, b.size) < 0.0LF) {
		go_result = formula_notANumber();
	} else {
		go_result = formula_settle(kernel_Mul(a.value, b.value), kernel_Mul(a.size, b.size));
	}
	return go_result;
}

formula_number formula_quotient(formula_number a, formula_number b) {
	formula_number go_result = zero_formula_number;
	if (go_min(a.size, b.size) < 0.0LF) {
		go_result = formula_notANumber();
	} else if (b.value == 0.0LF) {
		go_result = formula_exact(0.0LF);
	} else {
		double r = kernel_Reciprocal(b.value);
		go_result = formula_product(a, formula_number(r, kernel_Mul(kernel_Abs(r), go_min(kernel_Mul(b.size, kernel_Abs(r)), 16777216.0LF /* 1 / kernel.Unit */))));
	}
	return go_result;
}

uint formula_round(formula_number x, uint roundings) {
	uint go_result = 0u;
	if (x.size < 0.0LF) {
		go_result = kernel_QuietNaN;
	} else {
		double slack = kernel_Mul(go_max(x.size, packDouble2x32(uvec2(0x0u, 0x38100000u))), kernel_Mul(double(int(roundings)), kernel_Unit));
		go_result = kernel_BitsOf(kernel_Round(go_add(x.value, slack)));
	}
	return go_result;
}
