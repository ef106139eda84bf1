//glsl:translate

package amd

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Fields of a chunk's header.
const (
	chunkHeaderOffset = 16
	chunkHeaderLength = 20
	chunkSize         = 28
)

// Fields of a structure's header in a trace.
const (
	rraInfo         = 0
	rraPrimitives   = 12
	rraActive       = 16
	rraDescriptions = 24
	rraGeometryType = 28
	rraBoxes        = 32
	rraLeaves       = 36
	rraGeometries   = 40
	rraLeafPointers = 44
	rraIPLevel      = 72
	rraBounds       = 76
)

const (
	// rraHeaderSize is the room that offsets and pointers allow for the header.
	// RADV writes a shorter one, and everything after it moves up.
	rraHeaderSize     = 128
	rraRADVHeaderSize = 120

	// The highest value of the IP level that has these nodes: RT IP 2.0.
	rraLastIPLevel = 3

	// The values of the triangle compression, in bits 6 to 8 of the info word.
	twoTriangles    = 1
	pairedTriangles = 2
)

type rraDecoder struct{}

func (rraDecoder) Header(s *kernel.Structure, out *kernel.Header) {
	nodes := s.Nodes
	start := s.Buffer(0).Word(chunkHeaderOffset)
	length := s.Buffer(0).Word(chunkHeaderLength)
	if length != rraHeaderSize && length != rraRADVHeaderSize {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldSize, length, rraHeaderSize)
		return
	}
	// The metadata and the parent links come first, and are whole words.
	if start%4 != 0 || start < rraHeaderSize-length {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, 0, fault.FieldRoot, start, max(start-start%4, rraHeaderSize-length))
		return
	}
	header := kernel.Advance(0, start, 1)
	gpurt := length == rraHeaderSize
	// GPURT writes no root for a structure without primitives.
	rootless := gpurt && nodes.Word(header+rraPrimitives) == 0
	need := length + box32Size*kernel.Bit(!rootless)
	if !nodes.Holds(header, need) || start > kernel.None-need {
		out.Root.Fault = kernel.Truncated(nodes, min(start, kernel.None-need)+need)
		return
	}
	if level := nodes.Word(header + rraIPLevel); level > rraLastIPLevel {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, header, fault.FieldVersion, level, rraLastIPLevel)
		return
	}
	out.Entry = header
	out.Level = kernel.TopLevel - kernel.Level(nodes.Word(header+rraInfo)&1)
	if rootless {
		out.Root.Box = kernel.Nothing()
		return
	}
	if gpurt {
		out.Root.Box = kernel.ReadBox(nodes, header+rraBounds)
	}
	findRegions(nodes, header, start+length-rraHeaderSize, out)
	findTraits(nodes, header, gpurt, out)
	enterRoot(nodes, out)
}

// findRegions fills in the header's words that tell where records lie.
func findRegions(nodes kernel.Span, header kernel.Offset, base uint32, out *kernel.Header) {
	const root = rraHeaderSize / blockSize
	blocks := blocksAfter(nodes, base)
	out.Words = [16]uint32{base, header.Low() + 4*root, root, blocks, root, blocks, 0, 0}

	// With offsets that make no sense, the walk goes on inside the whole buffer.
	boxes := nodes.Word(header + rraBoxes)
	leaves := nodes.Word(header + rraLeaves)
	if boxes != rraHeaderSize {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, header, fault.FieldNodeRegion, boxes, rraHeaderSize)
		return
	}
	if leaves < rraHeaderSize+box32Size || leaves%blockSize != 0 {
		out.Root.Fault = kernel.FaultAt(fault.BadHeader, header, fault.FieldLeafRegion, leaves, max(leaves-leaves%blockSize, rraHeaderSize+box32Size))
		return
	}
	out.Words[boxEndWord] = min(blocks, leaves/blockSize)
	out.Words[firstLeafWord] = leaves / blockSize
	// The leaves end at the first table that is present.
	for i := range uint32(2) {
		if table := nodes.Word(kernel.Advance(header+rraGeometries, i, rraLeafPointers-rraGeometries)); table >= leaves {
			out.Words[leafEndWord] = min(out.Words[leafEndWord], table/blockSize)
		}
	}
}

// findTraits fills in the header's words that tell what the records may be.
func findTraits(nodes kernel.Span, header kernel.Offset, gpurt bool, out *kernel.Header) {
	traits := uint32(1<<box16Type | 1<<box32Type)
	out.Words[countWord] = nodes.Word(header + rraDescriptions)
	switch {
	case out.Level == kernel.TopLevel:
		traits |= 1 << instanceType
		if !gpurt { // RADV counts geometries here too, and only the instances that it reached elsewhere
			out.Words[countWord] = kernel.None
		}
	case nodes.Word(header+rraGeometryType) == 0:
		traits |= 1 << triangle0Type
	default:
		traits |= 1 << proceduralType
	}
	if gpurt {
		traits |= byGPURT
		compression := nodes.Word(header+rraInfo) >> 6 & 7
		if compression != 0 && traits&(1<<triangle0Type) != 0 {
			traits |= 1<<triangle1Type | kernel.Bit(compression == pairedTriangles)*paired
		}
		if compression == twoTriangles { // a block's two triangles may have different parents
			out.Words[parentsWord] = 0
		}
	}
	out.Words[traitsWord] = traits
}

func (rraDecoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	readNode(s, link, out)
}

func (rraDecoder) Slot(s *kernel.Structure, link kernel.Link, _ *kernel.Node, i uint32, out *kernel.Slot) {
	readSlot(s, link, i, out)
}

func (rraDecoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	nodes := s.Nodes
	kind := link.Tag & typeBits
	switch kind {
	case instanceType:
		out.Refer(kernel.InstanceCopy, 0, nodes.Word(link.At+64))
	case proceduralType:
		referTraced(s, link.At, kernel.BoxCopy, kernel.Bit(hasTrait(s, byGPURT)), out)
		if s.HasInputs { // RADV copies the box from the parent's slot, so it need not equal the input
			out.Form = kernel.BoxReference
		}
		out.First.Corner[0] = nodes.Vec(link.At)
		out.First.Corner[1] = nodes.Vec(link.At + 12)
	default:
		referTraced(s, link.At, kernel.TriangleCopy, kind, out)
		readTriangle(nodes, link, out)
		if kind == triangle1Type && hasTrait(s, paired) {
			out.Next = linkTo(link.At, link.Tag-triangle1Type)
		}
	}
	if !s.HasInputs {
		out.Limit(link.At, s.Header.Words[countWord])
	}
}

// referTraced reads a leaf's geometry word, and the first or second of the two indices after it.
func referTraced(s *kernel.Structure, at kernel.Offset, form kernel.Form, which uint32, out *kernel.Item) {
	geometry := s.Nodes.Word(at + 48)
	index := s.Nodes.Word(kernel.Advance(at+52, which, 4))
	if hasTrait(s, byGPURT) {
		out.Refer(form, geometry&0xffffff, index)
		out.Opaque = geometry >> 24 & 1
	} else {
		out.ReferMesa(form, geometry, index)
	}
}

func (rraDecoder) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	nodes := s.Nodes
	out.Start = addressAt(nodes, link.At+56)
	out.SetWords(nodes.Word(link.At+48), nodes.Word(link.At+52))
	out.FlagBits = kernel.BasicFlags
	out.Inverse = kernel.ReadMatrix(nodes, link.At)
	out.Forward = kernel.ReadMatrix(nodes, link.At+80)
	out.HasInverse = true
	out.HasForward = true
	out.Eliminated = true // by writers that invert on the host

	metadata := nodes.Word(link.At + 72)
	if !hasTrait(s, byGPURT) {
		out.Flags = kernel.MesaFlags(out.Flags)
		// Mesa 24.1 aims past the metadata alone, without the parent links.
		out.OtherEntry = metadata
		return
	}
	out.Placeholder = out.Start.Low|out.Start.High == 0 || metadata == 0 || out.Mask == 0
	// A rebraided instance enters its target below the root.
	const root = rraHeaderSize / blockSize
	block := min(nodes.Word(link.At+68)>>3, kernel.None/blockSize)
	out.Below = (max(block, root) - root) * blockSize
}
