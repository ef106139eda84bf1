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
