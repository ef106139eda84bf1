//glsl:translate

package tinybvh

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// gridBox decodes the box of a wide node's slot, whose planes are at origin +
// step*q for q up to 255, and widens it. A max plane may fall short by shortfall steps more.
//
// The builder rounds a coordinate's distance from the origin, and traversal rounds
// the product and the sum. Each of the three errs by half an ulp of the largest of
// the origin, the grid's far end and its length, so two such ulps cover them.
func gridBox(origin, step, low, high kernel.Vec, shortfall float64) kernel.Box {
	if !kernel.IsFinite(max(kernel.Largest(origin), kernel.Largest(step))) {
		return kernel.Nothing()
	}
	var box kernel.Box
	for axis := range uint32(3) {
		start := kernel.Wide(origin[axis])
		unit := kernel.Wide(step[axis])
		length := kernel.Mul(unit, 255)
		largest := max(kernel.Abs(start), kernel.Abs(start+length), kernel.Abs(length), 0x1p-126)
		slack := kernel.Pow2(kernel.Exponent(largest) - 22)
		box.Min[axis] = kernel.Round(start + kernel.Mul(unit, float64(low[axis])) - slack)
		box.Max[axis] = kernel.Round(start + kernel.Mul(unit, float64(high[axis])+shortfall) + slack)
	}
	return box
}

// byteOf returns byte i of a word, counting modulo 4.
func byteOf(word, i uint32) uint32 { return word >> (8 * (i % 4)) & 0xff }

// blockSize is the unit in which the wide layouts count. A triangle takes triangleBlocks of them.
const (
	blockSize      = 16
	triangleBlocks = 3
)
