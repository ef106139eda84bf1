//glsl:translate

package shaders

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// Probes counts the kinds of arithmetic that [Probe] tries.
const Probes = 13

// Probe tries one kind of arithmetic that the passes rely on, on two finite
// float32 values. The kernel SelfTest runs its twin, which must give the same bits.
func Probe(kind, a, b uint32) uint32 {
	x := kernel.Wide(a)
	y := kernel.Wide(b)
	// These lie between 1 and 2.
	p := kernel.Float(a&0x7fffff | kernel.One)
	q := kernel.Float(b&0x7fffff | kernel.One)
	third := kernel.Mul(float64(p), 1.0/3)
	switch kind {
	case 0:
		return kernel.Narrow(x)
	case 1:
		return kernel.Sum(a, b)
	case 2:
		return kernel.Narrow(kernel.Mul(x, y))
	case 3: // fusing would show the product's rounding
		return kernel.Bits(kernel.Mul32(p, q) - q)
	case 4:
		return kernel.Narrow(kernel.Mul(third, 3) - float64(p))
	case 5: // and so would reordering
		return kernel.Bits(p + 0x1p20 - 0x1p20)
	case 6:
		return kernel.Narrow(kernel.Mul(kernel.Reciprocal(third), third) - 1)
	case 7:
		return kernel.Bits(float32(int32(a)))
	case 8:
		return kernel.Narrow(min(x, y)) - kernel.Narrow(max(x, y))
	case 9:
		return a<<(b%64) ^ uint32(int32(a)>>(b%64)) ^ uint32(int32(a)/int32(b>>20|1)+int32(b)%7)
	case 10: // a double that went through a float would show
		m := kernel.WideMatrix{{third, x, 1, 0}, {1, third, y, 0}, {float64(q), 1, third, 0}}
		inversion := kernel.Invert(&m)
		exact := inversion.Terms[b%3][a%3]
		return kernel.Narrow(exact - kernel.Wide(min(kernel.Narrow(exact), kernel.Infinity-1)))
	case 11:
		return min(kernel.Advance(kernel.Offset(a>>2), b>>(a%32), a%64), 1<<31).Low()
	}
	return kernel.FromHalf(a&0xffff) + kernel.OnesCount(b) + kernel.LowestBit(b|1<<31)
}
