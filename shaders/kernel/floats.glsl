// Code generated from internal/kernel/floats.go by "go generate ./shaders". DO NOT EDIT.

const uint kernel_Magnitude = 0x7fffffffu;
const uint kernel_Infinity = 0x7f800000u;
const uint kernel_QuietNaN = 0x7fc00000u;
const uint kernel_One = 0x3f800000u;

#define kernel_Unit packDouble2x32(uvec2(0x0u, 0x3e700000u))

int kernel_KeyOf(uint bits) {
	int sign = int(bits) >> 31u;
	return (int(bits & kernel_Magnitude) ^ sign) - sign;
}

uint kernel_BitsOf(int key) {
	uint go_result = 0u;
	if (key < 0) {
		go_result = uint(-key) | 0x80000000u;
	} else {
		go_result = uint(key);
	}
	return go_result;
}

int kernel_Round(double x) {
	return kernel_KeyOf(kernel_Narrow(x));
}

bool kernel_IsNaN(uint bits) {
	return (bits & kernel_Magnitude) > kernel_Infinity;
}

bool kernel_IsFinite(uint bits) {
	return (bits & kernel_Magnitude) < kernel_Infinity;
}

uint kernel_Largest(uvec3 v) {
	return max(max(v[0] & kernel_Magnitude, v[1] & kernel_Magnitude), v[2] & kernel_Magnitude);
}

uint kernel_FromHalf(uint half_) {
	uint go_result = 0u;
	uint sign = (half_ & 0x8000u) << 16u;
	uint rest = half_ & 0x7fffu;
	if (rest >= 0x7c00u) {
		go_result = sign | kernel_Infinity | (rest << 13u);
	} else if (rest < 0x400u) {
		go_result = sign | kernel_Bits(kernel_Mul32(float(rest), uintBitsToFloat(0x33800000u)));
	} else {
		go_result = sign | ((rest << 13u) + 0x38000000u);
	}
	return go_result;
}

uint kernel_Sum(uint a, uint b) {
	uint go_result = 0u;
	if (!kernel_IsFinite(a) || !kernel_IsFinite(b)) {
		go_result = kernel_QuietNaN;
	} else {
		if (min((a & kernel_Magnitude) - 1u, (b & kernel_Magnitude) - 1u) >= 0xd800000u /* small */) {
			go_result = kernel_Bits(go_add(kernel_Float(a), kernel_Float(b)));
		} else {
			go_result = kernel_Narrow(go_add(kernel_Wide(a), kernel_Wide(b)));
		}
	}
	return go_result;
}

uint kernel_Difference(uint a, uint b) {
	return kernel_Sum(a, b ^ 0x80000000u);
}

double kernel_Reciprocal(double x) {
	double y = kernel_Mul(kernel_Pow2(-kernel_Exponent(x)), packDouble2x32(uvec2(0x66666666u, 0x3fe66666u)));
	if (x < 0.0LF) {
		y = -y;
	}
	for (int turn_1 = 0; turn_1 < 6; turn_1++) {
		y = kernel_Mul(y, go_sub(2.0LF, kernel_Mul(x, y)));
	}
	return y;
}
