// Go's operators, where GLSL's give another result or none.

// "precise" keeps a sum from being fused with a product, or reordered.
float go_add(float a, float b) { precise float sum = a + b; return sum; }
float go_sub(float a, float b) { precise float difference = a - b; return difference; }
double go_add(double a, double b) { precise double sum = a + b; return sum; }
double go_sub(double a, double b) { precise double difference = a - b; return difference; }

// In Go, -0 is less than +0, and a NaN wins.
float go_min(float a, float b) {
	return a < b ? a : b < a ? b : uintBitsToFloat(floatBitsToUint(a) | floatBitsToUint(b));
}
double go_min(double a, double b) {
	return a < b ? a : b < a ? b : packDouble2x32(unpackDouble2x32(a) | unpackDouble2x32(b));
}
float go_max(float a, float b) { return -go_min(-a, -b); }
double go_max(double a, double b) { return -go_min(-a, -b); }

uint go_shl(uint x, uint n) { return n < 32u ? x << n : 0u; }
uint go_shr(uint x, uint n) { return n < 32u ? x >> n : 0u; }
int go_shl(int x, uint n) { return n < 32u ? x << n : 0; }
int go_shr(int x, uint n) { return x >> min(n, 31u); }

// GLSL leaves division of negative numbers to the driver.
int go_div(int a, int b) {
	int quotient = int(uint(abs(a)) / uint(abs(b)));
	return (a ^ b) < 0 ? -quotient : quotient;
}
int go_rem(int a, int b) { return a - go_div(a, b) * b; }

// An Offset stops at a value that is outside every buffer.
const uint nowhere = 0x80000000u;

uint offset_of(uint x) { return min(x, nowhere); }
uint offset_add(uint a, uint b) { return offset_of(a) + min(b, nowhere - offset_of(a)); }
uint offset_shl(uint x, uint n) { return x > go_shr(nowhere, n) ? nowhere : go_shl(x, n); }
// Mesa 22.3 miscompiles umulExtended by a constant 1. A float product is enough: 3e9 lies
// so far from both 2^31 and 2^32 that above it the result saturates, and below it nothing wraps.
uint offset_mul(uint a, uint b) { return float(a) * float(b) > 3e9 ? nowhere : offset_of(a * b); }

// NVIDIA's compiler makes a branch of every ?: and is slow over branches. The first of these replaces kernel code.
#define kernel_Bit(b) uint(b)
uint either(bool second, uint a, uint b) { return a ^ ((a ^ b) & -uint(second)); }
