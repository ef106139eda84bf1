// Code generated from bvh/custom/internal/formula by "go generate ./shaders". DO NOT EDIT.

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
	if (b == 0u) {
		return 0u;
	}
	return a / b;
}

uint formula_remainder(uint a, uint b) {
	return a - formula_divide(a, b) * b;
}

uint formula_withSign(uint magnitude, uint sign) {
	if (sign >= formula_signBit) {
		return 0u - magnitude;
	}
	return magnitude;
}

uint formula_divideSigned(uint a, uint b) {
	return formula_withSign(formula_divide(formula_withSign(a, a), formula_withSign(b, b)), a ^ b);
}

uint formula_remainderSigned(uint a, uint b) {
	return a - formula_divideSigned(a, b) * b;
}

uint formula_shiftLeft(uint a, uint count) {
	if (count > 31u) {
		return 0u;
	}
	return go_shl(a, count);
}

uint formula_shiftRight(uint a, uint count) {
	if (count > 31u) {
		return 0u;
	}
	return go_shr(a, count);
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
	uint exponent = (bits >> 23u) & 0xffu;
	if (exponent < 127u || kernel_IsNaN(bits)) {
		return 0u;
	}
	if (exponent >= 158u) {
		return 0x7fffffffu /* signBit - 1 */ + (bits >> 31u);
	}
	return formula_withSign(go_shr((bits << 8u) | formula_signBit, 158u - exponent), bits);
}

uint formula_inexact(uint bits) {
	if ((bits & kernel_Magnitude) > 0x4b800000u) {
		return bits;
	}
	return 0u;
}

uint formula_fromDouble(uint low, uint high) {
	uint sign = high & formula_signBit;
	int exponent = int((high >> 20u) & 0x7ffu) - 1023;
	if (exponent == 1024 && ((high << 12u) | low) != 0u) {
		return kernel_QuietNaN;
	}
	if (exponent > 127) {
		return sign | kernel_Infinity;
	}
	if (exponent < -151) {
		return sign;
	}
	double significand = go_add(kernel_Mul(double((high & 0xfffffu) | 0x100000u), packDouble2x32(uvec2(0x0u, 0x41f00000u))), double(low));
	return sign | kernel_Narrow(kernel_Mul(significand, kernel_Pow2(exponent - 52)));
}

uint formula_fit(uint size, uint end, uint stride) {
	if (size < offset_of(end)) {
		return 0u;
	}
	if (stride == 0u) {
		return 0x7fffffffu /* signBit - 1 */;
	}
	return kernel_Offset_Low(min((size - offset_of(end)) / offset_of(stride), 0x7ffffffeu /* signBit - 2 */)) + 1u;
}

kernel_Span formula_instanceRecords(uint s) {
	return geometries[kernel_Structure_Geometry(s, structures[s].FirstGeometry)].Data.Span;
}

uint formula_targetRow(uint s, uint key) {
	kernel_Instance instance = kernel_NewInstance();
	instance.Naming = kernel_ByKey;
	instance.Start.Low = key;
	uint g = kernel_Structure_Geometry(s, structures[s].FirstGeometry);
	uint row = kernel_Structure_Resolve(s, geometries[g].FirstTarget, geometries[g].Targets, instance).Row;
	if (row == kernel_None || structures[kernel_Structure_Peer(s, row)].Layout != structures[s].Layout) {
		return kernel_None;
	}
	return row;
}

uint formula_peerParam(uint s, uint row, uint param) {
	if (row == kernel_None) {
		return 0u;
	}
	return kernel_Structure_Param(kernel_Structure_Peer(s, row), param);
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
	if (size > packDouble2x32(uvec2(0x0u, 0x4ff00000u))) {
		return formula_notANumber();
	}
	if (kernel_Abs(value) < packDouble2x32(uvec2(0x0u, 0x2ff00000u))) {
		return formula_number(0.0LF, go_max(size, packDouble2x32(uvec2(0x0u, 0x2ff00000u))));
	}
	return formula_number(value, size);
}

formula_number formula_exact(double value) {
	return formula_number(value, kernel_Abs(value));
}

formula_number formula_fromFloat(uint bits) {
	if (!kernel_IsFinite(bits)) {
		return formula_notANumber();
	}
	return formula_exact(kernel_Wide(bits));
}

formula_number formula_fromInt(uint n) {
	return formula_exact(double(int(n)));
}

formula_number formula_fromUint(uint n) {
	return formula_exact(double(n));
}

formula_number formula_sum(formula_number a, formula_number b) {
	if (go_min(a.size, b.size) < 0.0LF) {
		return formula_notANumber();
	}
	return formula_settle(go_add(a.value, b.value), go_add(a.size, b.size));
}

formula_number formula_difference(formula_number a, formula_number b) {
	return formula_sum(a, formula_number(-b.value, b.size));
}

formula_number formula_product(formula_number a, formula_number b) {
	if (go_min(a.size, b.size) < 0.0LF) {
		return formula_notANumber();
	}
	return formula_settle(kernel_Mul(a.value, b.value), kernel_Mul(a.size, b.size));
}

formula_number formula_quotient(formula_number a, formula_number b) {
	if (go_min(a.size, b.size) < 0.0LF) {
		return formula_notANumber();
	}
	if (b.value == 0.0LF) {
		return formula_exact(0.0LF);
	}
	double r = kernel_Reciprocal(b.value);
	return formula_product(a, formula_number(r, kernel_Mul(kernel_Abs(r), go_min(kernel_Mul(b.size, kernel_Abs(r)), 16777216.0LF /* 1 / kernel.Unit */))));
}

uint formula_round(formula_number x, uint roundings) {
	if (x.size < 0.0LF) {
		return kernel_QuietNaN;
	}
	double slack = kernel_Mul(go_max(x.size, packDouble2x32(uvec2(0x0u, 0x38100000u))), kernel_Mul(double(int(roundings)), kernel_Unit));
	return kernel_BitsOf(kernel_Round(go_add(x.value, slack)));
}
