//glsl:translate

package formula

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// number is the result of arithmetic on floats, which an engine does in float32 and we in float64.
type number struct {
	value float64
	// size adds up the magnitudes of the terms. One float32 rounding anywhere on
	// the way moves the value by at most a Unit of it. It is negative for a NaN.
	size float64
}

func notANumber() number { return number{size: -1} }

// settle keeps a result so far inside float64's range that the next operation
// neither overflows nor gives a denormal. Its limits are far outside float32's.
func settle(value, size float64) number {
	if size > 0x1p256 {
		return notANumber()
	}
	if kernel.Abs(value) < 0x1p-256 {
		return number{size: max(size, 0x1p-256)}
	}
	return number{value: value, size: size}
}

func exact(value float64) number { return number{value: value, size: kernel.Abs(value)} }

func fromFloat(bits uint32) number {
	if !kernel.IsFinite(bits) {
		return notANumber()
	}
	return exact(kernel.Wide(bits))
}

func fromInt(n uint32) number { return exact(float64(int32(n))) }

func fromUint(n uint32) number { return exact(float64(n)) }

func sum(a, b number) number {
	if min(a.size, b.size) < 0 {
		return notANumber()
	}
	return settle(a.value+b.value, a.size+b.size)
}

func difference(a, b number) number { return sum(a, number{value: -b.value, size: b.size}) }

func product(a, b number) number {
	if min(a.size, b.size) < 0 {
		return notANumber()
	}
	return settle(kernel.Mul(a.value, b.value), kernel.Mul(a.size, b.size))
}

// quotient is 0 for a divisor of 0, as it is for integers.
func quotient(a, b number) number {
	if min(a.size, b.size) < 0 {
		return notANumber()
	}
	if b.value == 0 {
		return exact(0)
	}
	r := kernel.Reciprocal(b.value)
	// The divisor's relative error is its size over its value.
	return product(a, number{value: r, size: kernel.Mul(kernel.Abs(r), min(kernel.Mul(b.size, kernel.Abs(r)), 1/kernel.Unit))})
}

// round returns the float32 nearest to x after moving it by a signed count of roundings.
func round(x number, roundings uint32) uint32 {
	if x.size < 0 {
		return kernel.QuietNaN
	}
	// A result below 2^-126 is rounded as coarsely as one of that size.
	slack := kernel.Mul(max(x.size, 0x1p-126), kernel.Mul(float64(int32(roundings)), kernel.Unit))
	return kernel.BitsOf(kernel.Round(x.value + slack)) // which has one zero only
}
