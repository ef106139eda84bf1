// Twins of internal/kernel/ieee.go.

float kernel_Float(uint bits) { return uintBitsToFloat(bits); }
uint kernel_Bits(float x) { return floatBitsToUint(x); }

double kernel_Mul(double a, double b) { precise double product = a * b; return product; }
float kernel_Mul32(float a, float b) { precise float product = a * b; return product; }

double kernel_Pow2(int exponent) { return packDouble2x32(uvec2(0u, uint(exponent + 1023) << 20)); }
int kernel_Exponent(double x) { return int((unpackDouble2x32(x).y >> 20) & 0x7ffu) - 1023; }
double kernel_Abs(double x) { return abs(x); }

// A device may flush a denormal float32 as it converts it, so none is ever held as a float.
double kernel_Wide(uint bits) {
	double denormal = kernel_Mul(double(bits & 0x7fffffu), kernel_Pow2(-149));
	denormal = packDouble2x32(unpackDouble2x32(denormal) | uvec2(0u, bits & 0x80000000u));
	return (bits & 0x7f800000u) != 0u ? double(uintBitsToFloat(bits)) : denormal;
}

uint kernel_Narrow(double x) {
	precise float nearest = float(x);
	// The last bit of 2^-97 is worth 2^-149, so the sum's low word is the rounded denormal.
	uint denormal = unpackDouble2x32(go_add(abs(x), kernel_Pow2(-97))).x | (unpackDouble2x32(x).y & 0x80000000u);
	return abs(x) < kernel_Pow2(-126) ? denormal : floatBitsToUint(nearest);
}
