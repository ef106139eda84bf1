//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// An inner node is one block. Node.Words holds it as it is stored:
//
//	word   0-2  origin of the grid
//	word     3  signed distance to the first child, in blocks
//	word     4  type, an unused byte, exponents of x and y
//	word   5-6  exponent of z, mask, a byte for each slot
//	word  7-15  for each axis, six lower and then six upper planes
//
// A slot's byte has the step to the next slot's child in bits 0-1, and a code in bits 2-5.
const width = 6

// Types of node. In a mixed node, each slot's code is the type of its child.
const (
	typeMixed      = 0
	typeInstance   = 1
	typeProcedural = 3
	typeQuad       = 4

	knownTypes = 1<<typeMixed | 1<<typeInstance | 1<<typeProcedural | 1<<typeQuad
)

func decodeNode(s *kernel.Structure, at kernel.Offset, out *kernel.Node) {
	a := s.Nodes.Quad(at)
	b := s.Nodes.Quad(at + 16)
	c := s.Nodes.Quad(at + 32)
	d := s.Nodes.Quad(at + 48)
	out.Words = [16]uint32{a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3], c[0], c[1], c[2], c[3], d[0], d[1], d[2], d[3]}
	out.Fault.Code = 0
	out.Mask = b[1] >> 8 & 0xff
	out.Used = usedSlots(b[3], c[0], c[1])
	// Builders leave all but the x planes of a childless node unwritten.
	if nodeType := b[0] & 0xff; out.Used > 0 && !isKnownType(nodeType) {
		out.Fault = kernel.FaultAt(fault.BadField, at, fault.FieldNodeType, nodeType, 0)
		out.Used = 0
	}
}

func isKnownType(nodeType uint32) bool { return uint32(knownTypes)>>min(nodeType, 31)&1 != 0 }

// usedSlots counts the slots in use, given the three words of x planes. A slot
// is unused when its lower plane has the top bit set and its upper plane has not.
func usedSlots(first, second, third uint32) uint32 {
	front := first & ^(second>>16 | third<<16) & 0x80808080
	back := second & ^(third >> 16) & 0x8080
	return width - kernel.OnesCount(front|back>>1)
}

// leading returns byte i of the six that start two words.
func leading(first, second, i uint32) uint32 {
	if i >= 4 {
		first = second
	}
	return first >> (8 * i & 31) & 0xff
}

// trailing returns byte i of the six that end two words.
func trailing(first, second, i uint32) uint32 {
	if i >= 2 {
		first = second
	}
	return first >> ((8*i + 16) & 31) & 0xff
}

// stepsBefore adds up the steps of the slots before slot i, used or not.
func stepsBefore(node *kernel.Node, i uint32) uint32 {
	steps := (node.Words[5]>>16 | node.Words[6]<<16) & 0x03030303
	sums := steps * 0x01010101 // byte k is the sum of steps 0 to k
	return leading(sums<<8, sums>>24*0x0101+node.Words[6]>>8&0x0300, i)
}

// childBlock returns where slot i leads. Blocks number less than 2^31, so a sum
// that wraps is outside every region.
func childBlock(at kernel.Offset, node *kernel.Node, i uint32) uint32 {
	return blockOf(at) + node.Words[3] + stepsBefore(node, i)
}

func typeOf(node *kernel.Node) uint32 { return node.Words[4] & 0xff }

func slotCode(node *kernel.Node, i uint32) uint32 {
	return trailing(node.Words[5], node.Words[6], i) >> 2 & 15
}

// The least exponent at which planes are computed in float32. From here up a
// plane's distance from the origin is at least 2^-94, so adding a denormal origin
// cannot change it, and no sum is denormal: a GPU that flushes them agrees.
const leastFloat32Exponent = -70

// fineSteps is how many parts of a step the tolerance is one of. Builders subtract
// the origin in float32, which errs by up to 2^-24 of the grid's 256 steps.
const fineSteps = 65536

func decodeSlot(s *kernel.Structure, at kernel.Offset, node *kernel.Node, i uint32, out *kernel.Slot) {
	out.Fault.Code = 0
	out.OwnBox = false
	lowerX := leading(node.Words[7], node.Words[8], i)
	upperX := trailing(node.Words[8], node.Words[9], i)
	if lowerX & ^upperX & 0x80 != 0 {
		out.Link.Kind = kernel.NoLink
		return
	}
	lowerY := leading(node.Words[10], node.Words[11], i)
	upperY := trailing(node.Words[11], node.Words[12], i)
	lowerZ := leading(node.Words[13], node.Words[14], i)
	upperZ := trailing(node.Words[14], node.Words[15], i)
	x := int32(node.Words[4]<<8) >> 24
	y := int32(node.Words[4]) >> 24
	z := int32(node.Words[5]<<24) >> 24
	largest := max(node.Words[0]&kernel.Magnitude, node.Words[1]&kernel.Magnitude, node.Words[2]&kernel.Magnitude)
	switch {
	case largest < kernel.Infinity && min(x, y, z) >= leastFloat32Exponent:
		out.Box.Min[0] = plane(node.Words[0], x, int32(lowerX)*fineSteps-1)
		out.Box.Min[1] = plane(node.Words[1], y, int32(lowerY)*fineSteps-1)
		out.Box.Min[2] = plane(node.Words[2], z, int32(lowerZ)*fineSteps-1)
		out.Box.Max[0] = plane(node.Words[0], x, int32(upperX)*fineSteps+1)
		out.Box.Max[1] = plane(node.Words[1], y, int32(upperY)*fineSteps+1)
		out.Box.Max[2] = plane(node.Words[2], z, int32(upperZ)*fineSteps+1)
	case largest > kernel.Infinity:
		out.Box = kernel.Nothing()
	default:
		out.Box.Min[0] = widePlane(node.Words[0], x, int32(lowerX)*fineSteps-1)
		out.Box.Min[1] = widePlane(node.Words[1], y, int32(lowerY)*fineSteps-1)
		out.Box.Min[2] = widePlane(node.Words[2], z, int32(lowerZ)*fineSteps-1)
		out.Box.Max[0] = widePlane(node.Words[0], x, int32(upperX)*fineSteps+1)
		out.Box.Max[1] = widePlane(node.Words[1], y, int32(upperY)*fineSteps+1)
		out.Box.Max[2] = widePlane(node.Words[2], z, int32(upperZ)*fineSteps+1)
	}

	block := childBlock(at, node, i)
	childType := typeOf(node)
	entry := slotCode(node, i)
	if childType == typeMixed {
		childType = entry
		entry = 0
	}
	switch {
	case childType == typeQuad && quadRegion(s).holds(block, 1):
		out.Link = leafLink(block, tagQuad)
	case childType == typeMixed && nodeRegion(s).holds(block, 1):
		out.Link = nodeLink(block)
	case childType == typeInstance && instanceRegion(s).holds(block, instanceBlocks):
		out.Link = leafLink(block, tagInstance)
	case childType == typeProcedural && entry < proceduralEntries && proceduralRegion(s).holds(block, 1):
		out.Link = leafLink(block, entry)
	default:
		out.Link.Kind = kernel.NoLink
		out.Fault = brokenLink(s, at, node.Words[3], childType, entry)
	}
}

// plane returns origin + fine * 2^(exponent-24). The product is exact, since fine
// is below 2^24, and the sum's one rounding cannot carry it past a float32 vertex.
func plane(origin uint32, exponent, fine int32) kernel.Key {
	return kernel.KeyOf(kernel.Bits(kernel.Float(origin) + kernel.Mul32(float32(fine), kernel.Float(uint32(exponent+103)<<23))))
}

// widePlane is plane for any exponent, and any origin but a NaN.
func widePlane(origin uint32, exponent, fine int32) kernel.Key {
	if !kernel.IsFinite(origin) {
		return kernel.KeyOf(origin)
	}
	return kernel.Round(kernel.Wide(origin) + kernel.Mul(float64(fine), kernel.Pow2(exponent-24)))
}

// brokenLink tells why a slot's link cannot be followed.
func brokenLink(s *kernel.Structure, at kernel.Offset, distance, childType, entry uint32) kernel.Fault {
	switch {
	case childType == typeMixed:
		return nodeRegion(s).missed(at, distance, fault.FieldNodeRegion)
	case childType == typeQuad:
		return quadRegion(s).missed(at, distance, fault.FieldQuadRegion)
	case childType == typeInstance:
		return instanceRegion(s).missed(at, distance, fault.FieldInstanceRegion)
	case childType != typeProcedural:
		return kernel.FaultAt(fault.BadField, at, fault.FieldChildType, childType, 0)
	case entry >= proceduralEntries:
		return kernel.FaultAt(fault.BadField, at, fault.FieldFirstEntry, entry, 0)
	}
	return proceduralRegion(s).missed(at, distance, fault.FieldProceduralRegion)
}
