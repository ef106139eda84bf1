//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh"

// How far a builder's vertex may lie from ours, in Units of the magnitudes that go into it.
const (
	// A normalised integer is divided, which Vulkan allows 2.5 ulp, or multiplied
	// by a rounded reciprocal. Measured builders stay within 2 Units.
	normalisedError = 4
	// A term of a float32 dot product of four is rounded at most four times. Ours is rounded once.
	transformError = 5
	// A GPU may flush each of the four terms and three sums to zero.
	flushError = 7 * 0x1p-126
)

// convert fetches the vertices that p names, in any format, and applies the geometry's transform.
func (g *Geometry) convert(p *Primitive) {
	var slack [3]float64
	units := 0.0
	if g.Data.Format > bvh.Float16x2 {
		units = normalisedError * Unit
	}
	if g.HasTransform {
		units += transformError * Unit
	}
	// Each turn moves the corners up by one, which needs no index into them.
	for corner := range uint32(3) {
		v := g.vertex(p.Vertex[corner])
		if units != 0 && IsFinite(Largest(v)) {
			x := [3]float64{Wide(v[0]), Wide(v[1]), Wide(v[2])}
			for axis := range uint32(3) {
				size := Abs(x[axis])
				if g.HasTransform {
					row := WideRow(g.Transform[axis])
					v[axis] = Narrow(Apply(row, x))
					size = ApplyAbs(row, x) + flushError/Unit
				}
				slack[axis] = max(slack[axis], Mul(size, units))
			}
		}
		p.Corner = [3]Vec{p.Corner[1], p.Corner[2], v}
	}
	p.Slack = Vec{min(Narrow(slack[0]), Infinity-1), min(Narrow(slack[1]), Infinity-1), min(Narrow(slack[2]), Infinity-1)}
}

// vertex returns one vertex as float32.
func (g *Geometry) vertex(index uint32) Vec {
	var v Vec
	format := g.Data.Format
	// The formats with two components have even numbers.
	components := 2 + uint32(format)&1
	for axis := uint32(0); axis < components; axis++ {
		v[axis] = component(g.Data.Span, g.Data.At(index), format, axis)
	}
	return v
}

func component(data Span, at Offset, format bvh.Format, axis uint32) uint32 {
	if format <= bvh.Float32x2 {
		return data.Word(Advance(at, axis, 4))
	}
	var value int32
	var scale float64
	switch {
	case format <= bvh.Unorm16x2:
		half := data.Half(Advance(at, axis, 2))
		if format <= bvh.Float16x2 {
			return FromHalf(half)
		}
		value = int32(half)
		scale = 1.0 / 65535
		if format <= bvh.Snorm16x2 {
			value = max(value<<16>>16, -32767)
			scale = 1.0 / 32767
		}
	case format <= bvh.Unorm8x2:
		value = int32(data.Byte(Advance(at, axis, 1)))
		scale = 1.0 / 255
		if format <= bvh.Snorm8x2 {
			value = max(value<<24>>24, -127)
			scale = 1.0 / 127
		}
	default:
		value = int32(data.Word(at) >> (10 * axis) & 1023)
		scale = 1.0 / 1023
	}
	return Narrow(Mul(float64(value), scale))
}
