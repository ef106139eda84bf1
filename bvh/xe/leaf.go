//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

const (
	proceduralEntries = 13
	instanceBlocks    = 2
)

// The tag of a link to a leaf is one of these, or else an entry of a procedural
// leaf. Slots share such a block, so each entry is claimed by itself.
const (
	tagQuad = proceduralEntries + iota
	tagInstance
)

// Quad and procedural leaves start with two words: a shader index below the
// mask's byte, and a geometry index below its flags.
const (
	shaderIndexBits = 1<<24 - 1
	geometryBits    = 1<<29 - 1
	opaqueShift     = 30
)

// Bits of a quad leaf's fourth word.
const (
	deltaBits    = 0xffff   // from the first triangle's index to the second's
	selectorBits = 0x3f0000 // which three of the four vertices make the second triangle
	lastQuadBit  = 0x400000
)

// decodeLeaf decodes what the layouts agree on. With countEnds, a procedural list
// ends with its block, whether or not an entry is marked as the last.
func decodeLeaf(s *kernel.Structure, link kernel.Link, countEnds bool, out *kernel.Item) {
	head := s.Nodes.Quad(link.At)
	out.Refer(kernel.TriangleCopy, head[1]&geometryBits, head[2])
	out.Mask = head[0] >> 24
	if link.Tag == tagInstance {
		out.Form = kernel.InstanceCopy
		out.Geometry = 0
		out.First.Index = s.Nodes.Word(link.At + instanceIndexAt)
		return
	}
	out.Opaque = head[1] >> opaqueShift & 1
	if link.Tag != tagQuad {
		decodeProcedural(s, link, head[2], countEnds, out)
		return
	}

	a := s.Nodes.Quad(link.At + 16)
	b := s.Nodes.Quad(link.At + 32)
	c := s.Nodes.Quad(link.At + 48)
	out.First.Corner[0] = kernel.Vec{a[0], a[1], a[2]}
	out.First.Corner[1] = kernel.Vec{a[3], b[0], b[1]}
	out.First.Corner[2] = kernel.Vec{b[2], b[3], c[0]}
	if head[3]&(deltaBits|selectorBits) != 0 {
		out.Count = 2
		out.Second.Index = head[2] + head[3]&deltaBits
		// Reading a vertex again is cheaper than branching on its selector, which has no pattern.
		out.Second.Corner[0] = s.Nodes.Vec(link.At + kernel.Offset(16+12*(head[3]>>16&3)))
		out.Second.Corner[1] = s.Nodes.Vec(link.At + kernel.Offset(16+12*(head[3]>>18&3)))
		out.Second.Corner[2] = s.Nodes.Vec(link.At + kernel.Offset(16+12*(head[3]>>20&3)))
	}
	if head[3]&lastQuadBit == 0 {
		continueList(quadRegion(s), fault.FieldQuadRegion, link.At, tagQuad, out)
	}
}

// decodeProcedural decodes one entry. The word has the number of entries in its
// low four bits, and from bit 19 up a bit for each entry that ends a list.
func decodeProcedural(s *kernel.Structure, link kernel.Link, word uint32, countEnds bool, out *kernel.Item) {
	entry := link.Tag
	count := word & 15
	out.Form = kernel.BoxReference
	out.First.Index = s.Nodes.Word(link.At + kernel.Offset(12+4*entry))
	switch {
	case count == 0 || count > proceduralEntries:
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldEntryCount, count, 0)
		out.Count = 0
	case entry >= count:
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldFirstEntry, entry, 0)
		out.Count = 0
	case word>>(19+entry)&1 != 0:
	case entry+1 < count:
		out.Next = leafLink(blockOf(link.At), entry+1)
	case !countEnds:
		continueList(proceduralRegion(s), fault.FieldProceduralRegion, link.At, 0, out)
	}
}

// continueList links an item to the block after its own.
func continueList(r region, name fault.Field, at kernel.Offset, tag uint32, out *kernel.Item) {
	next := blockOf(at) + 1
	if r.holds(next, 1) {
		out.Next = leafLink(next, tag)
	} else {
		out.Fault = r.missed(at, 1, name)
	}
}

// checkDescriptor is for the drivers' layouts. Their leaves choose a hit group by a
// copy of the geometry index, and have every mask bit, since the APIs' geometries have no mask.
func checkDescriptor(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	shader := s.Nodes.Word(link.At) & shaderIndexBits
	switch {
	case out.Fault.Code != 0 || s.HasInputs && out.Geometry >= s.GeometryIndices: // one finding is enough
	case shader != out.Geometry&shaderIndexBits:
		out.Fault = leafFault(fault.LeafDiffers, link.At, fault.FieldShaderIndex, shader, out.Geometry, out)
	case out.Mask != 0xff:
		out.Fault = leafFault(fault.LeafDiffers, link.At, fault.FieldMask, out.Mask, 0xff, out)
		out.Mask = kernel.None
	}
}

// leafFault returns a fault that names an item's first primitive.
func leafFault(code fault.Code, at kernel.Offset, field fault.Field, found, expected uint32, item *kernel.Item) kernel.Fault {
	f := kernel.FaultAt(code, at, field, found, expected)
	f.Geometry = item.Geometry
	f.Primitive = item.First.Index
	return f
}

// Offsets in an instance leaf. Each translation lies beside the other matrix.
const (
	inverseLinearAt      = 16
	forwardTranslationAt = 52
	targetAt             = 64
	customIndexAt        = 72
	instanceIndexAt      = 76
	forwardLinearAt      = 80
	inverseTranslationAt = 116
)

// Addresses have 48 bits; these are the ones in the high word.
const addressHighBits = 0xffff

// decodeInstance decodes an instance leaf. Xe3 rearranged its first 16 bytes.
func decodeInstance(s *kernel.Structure, at kernel.Offset, xe3 bool, out *kernel.Instance) {
	head := s.Nodes.Quad(at)
	out.Mask = head[0] >> 24
	if xe3 {
		out.HitGroup = head[0] & 0xffffff
		out.Flags = head[1] & 0xff
		out.Start = kernel.Address{Low: head[2], High: head[3]}
	} else {
		out.HitGroup = head[1] & 0xffffff
		out.Flags = head[3] >> 16 & 0xff
		out.Start = kernel.Address{Low: head[2], High: head[3] & addressHighBits}
	}
	out.FlagBits = kernel.DisableCulling | kernel.FlipFacing | kernel.ForceOpaque | kernel.ForceNonOpaque
	out.Base = kernel.Address{Low: s.Nodes.Word(at + targetAt), High: s.Nodes.Word(at+targetAt+4) & addressHighBits}
	out.HasBase = true
	out.CustomIndex = s.Nodes.Word(at + customIndexAt)
	out.Forward = readColumns(s, at+forwardLinearAt, at+forwardTranslationAt)
	out.Inverse = readColumns(s, at+inverseLinearAt, at+inverseTranslationAt)
	out.HasForward = true
	out.HasInverse = true
}

func readColumns(s *kernel.Structure, linear, translation kernel.Offset) kernel.Matrix {
	x := s.Nodes.Vec(linear)
	y := s.Nodes.Vec(linear + 12)
	z := s.Nodes.Vec(linear + 24)
	t := s.Nodes.Vec(translation)
	return kernel.Matrix{
		[4]uint32{x[0], y[0], z[0], t[0]},
		[4]uint32{x[1], y[1], z[1], t[1]},
		[4]uint32{x[2], y[2], z[2], t[2]},
	}
}
