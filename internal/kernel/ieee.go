package kernel

import "math"

// Kernel code holds a float32 as its bits, and does arithmetic only on values
// that it knows to be finite. GPUs flush float32 denormals, so float32 arithmetic
// is for values far from them; float64 holds any product of a few float32 values.

// Float returns the float32 that has the given bits.
func Float(bits uint32) float32 { return math.Float32frombits(bits) }

// Bits returns the bits of a float32.
func Bits(x float32) uint32 { return math.Float32bits(x) }

// Wide returns the float32 that has the given bits as a float64, denormal or not.
func Wide(bits uint32) float64 { return float64(math.Float32frombits(bits)) }

// Narrow returns the bits of the float32 nearest to x, denormal or not.
func Narrow(x float64) uint32 { return math.Float32bits(float32(x)) }

// Pow2 returns 2^exponent, for an exponent from -1022 to 1023.
func Pow2(exponent int32) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

// Exponent returns the exponent of a normal float64.
func Exponent(x float64) int32 { return int32(math.Float64bits(x)>>52&0x7ff) - 1023 }

// Mul returns a*b, rounded: the conversion keeps it from being fused with a sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Mul32 is [Mul] for float32.
func Mul32(a, b float32) float32 { return float32(a * b) }

// Abs returns the magnitude of x.
func Abs(x float64) float64 { return math.Abs(x) }
