//glsl:translate

package kernel

// Vec is the bits of three float32 values.
type Vec = [3]uint32

// Key is a float32 as an integer of the same order. Both zeros are 0, and a NaN
// lies beyond the infinity of its sign. Comparing keys is exact on every device.
type Key = int32

// Bit patterns of float32.
const (
	Magnitude = 0x7fffffff
	Infinity  = 0x7f800000
	QuietNaN  = 0x7fc00000
	One       = 0x3f800000
)

// Unit is 2^-24, the largest relative error of one rounding to float32.
const Unit = 0x1p-24

// KeyOf returns the key of a float32.
func KeyOf(bits uint32) Key {
	sign := int32(bits) >> 31
	return (int32(bits&Magnitude) ^ sign) - sign
}

// BitsOf is the inverse of [KeyOf].
func BitsOf(key Key) uint32 {
	if key < 0 {
		return uint32(-key) | 0x80000000
	}
	return uint32(key)
}

// Round returns the key of the float32 nearest to x. Rounding is monotonic, so a
// float32 that lies on one side of x does not lie on the other side of the result.
func Round(x float64) Key { return KeyOf(Narrow(x)) }

// IsNaN reports whether a float32 is a NaN.
func IsNaN(bits uint32) bool { return bits&Magnitude > Infinity }

// IsFinite reports whether a float32 is neither a NaN nor infinite.
func IsFinite(bits uint32) bool { return bits&Magnitude < Infinity }

// Largest returns the bits of the largest magnitude in v. A NaN is largest of all.
func Largest(v Vec) uint32 { return max(v[0]&Magnitude, v[1]&Magnitude, v[2]&Magnitude) }

// FromHalf converts the bits of a float16 to those of a float32.
func FromHalf(half uint32) uint32 {
	sign := half & 0x8000 << 16
	rest := half & 0x7fff
	if rest >= 0x7c00 {
		return sign | Infinity | rest<<13
	}
	if rest < 0x400 {
		return sign | Bits(Mul32(float32(rest), 0x1p-24))
	}
	return sign | (rest<<13 + (127-15)<<23)
}

// Sum returns a + b in float32, with denormals. It is a NaN unless both are finite.
func Sum(a, b uint32) uint32 {
	if !IsFinite(a) || !IsFinite(b) {
		return QuietNaN
	}
	// Zero and the values from 2^-100 up are multiples of 2^-123, and so are their sums.
	const small = (127 - 100) << 23
	if min(a&Magnitude-1, b&Magnitude-1) >= small {
		return Bits(Float(a) + Float(b))
	}
	return Narrow(Wide(a) + Wide(b))
}

// Difference returns a - b as [Sum] would.
func Difference(a, b uint32) uint32 { return Sum(a, b^0x80000000) }

// Reciprocal returns 1/x to within an ulp or two, by Newton's method, because
// GPUs do not agree on division. x must be normal, and so must 1/x.
func Reciprocal(x float64) float64 {
	y := Mul(Pow2(-Exponent(x)), 0.7)
	if x < 0 {
		y = -y
	}
	for range 6 { // the error starts below 0.4, and is squared each time
		y = Mul(y, 2-Mul(x, y))
	}
	return y
}
