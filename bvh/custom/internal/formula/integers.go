//glsl:translate

package formula

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// These are the operations that Go and GLSL do not define alike for all operands.

// Place is what a formula is evaluated for.
type Place struct {
	Node, Slot uint32
	// Entry is a leaf's entry, or the number of an instance.
	Entry uint32
	Root  uint32
}

const signBit = 0x80000000

func divide(a, b uint32) uint32 {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder(a, b uint32) uint32 { return a - divide(a, b)*b }

// withSign negates a magnitude if the top bit of sign is set.
func withSign(magnitude, sign uint32) uint32 {
	if sign >= signBit {
		return 0 - magnitude
	}
	return magnitude
}

func divideSigned(a, b uint32) uint32 { return withSign(divide(withSign(a, a), withSign(b, b)), a^b) }

func remainderSigned(a, b uint32) uint32 { return a - divideSigned(a, b)*b }

func shiftLeft(a, count uint32) uint32 {
	if count > 31 {
		return 0
	}
	return a << count
}

func shiftRight(a, count uint32) uint32 {
	if count > 31 {
		return 0
	}
	return a >> count
}

func shiftRightSigned(a, count uint32) uint32 { return uint32(int32(a) >> min(count, 31)) }

func atMostFloat(a, b uint32) uint32 {
	return kernel.Bit(!kernel.IsNaN(a) && !kernel.IsNaN(b) && kernel.KeyOf(a) <= kernel.KeyOf(b))
}

func lessFloat(a, b uint32) uint32 { return atMostFloat(a, b) &^ atMostFloat(b, a) }

func equalFloat(a, b uint32) uint32 { return atMostFloat(a, b) & atMostFloat(b, a) }

// truncate converts a float32 to an int32, towards 0. It saturates, and a NaN gives 0.
func truncate(bits uint32) uint32 {
	exponent := bits >> 23 & 0xff
	if exponent < 127 || kernel.IsNaN(bits) {
		return 0
	}
	if exponent >= 127+31 {
		return signBit - 1 + bits>>31
	}
	return withSign((bits<<8|signBit)>>(127+31-exponent), bits)
}

// inexact returns a float32 whose magnitude is above 2^24, and 0 for any other.
func inexact(bits uint32) uint32 {
	if bits&kernel.Magnitude > (127+24)<<23 {
		return bits
	}
	return 0
}

// fromDouble rounds the halves of a float64 to the nearest float32. Rounding is
// monotonic, so a box still holds the vertices that were rounded likewise.
func fromDouble(low, high uint32) uint32 {
	sign := high & signBit
	exponent := int32(high>>20&0x7ff) - 1023
	if exponent == 1024 && high<<12|low != 0 {
		return kernel.QuietNaN
	}
	if exponent > 127 {
		return sign | kernel.Infinity
	}
	if exponent < -151 {
		return sign
	}
	significand := kernel.Mul(float64(high&0xfffff|0x100000), 0x1p32) + float64(low)
	return sign | kernel.Narrow(kernel.Mul(significand, kernel.Pow2(exponent-52)))
}

// fit returns how many records lie in size bytes, if the first ends at end.
func fit(size kernel.Offset, end, stride uint32) uint32 {
	if size < kernel.Offset(end) {
		return 0
	}
	if stride == 0 {
		return signBit - 1
	}
	return min((size-kernel.Offset(end))/kernel.Offset(stride), signBit-2).Low() + 1
}

// instanceRecords returns the input array of a structure that holds instances.
func instanceRecords(s *kernel.Structure) kernel.Span {
	return s.Geometry(s.FirstGeometry).Data.Span
}

// targetRow returns the row of the target that has a key, or None if there is none in the same layout.
func targetRow(s *kernel.Structure, key uint32) uint32 {
	instance := kernel.NewInstance()
	instance.Naming = kernel.ByKey
	instance.Start.Low = key
	g := s.Geometry(s.FirstGeometry)
	row := s.Resolve(g.FirstTarget, g.Targets, &instance).Row
	if row == kernel.None || s.Peer(row).Layout != s.Layout {
		return kernel.None
	}
	return row
}

func peerParam(s *kernel.Structure, row, param uint32) uint32 {
	if row == kernel.None {
		return 0
	}
	return s.Peer(row).Param(param)
}
