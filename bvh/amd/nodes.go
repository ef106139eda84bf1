//glsl:translate

package amd

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// A pointer has a type in its low three bits, and above them the number of a 64-byte block.
const (
	blockSize = 64
	typeBits  = 7
	noPointer = 0xffffffff
)

// The types of pointer. Types 2 and 3 are triangles that no known builder writes.
const (
	triangle0Type  = 0
	triangle1Type  = 1
	box16Type      = 4
	box32Type      = 5
	instanceType   = 6
	proceduralType = 7
)

// A block may be read as either type of box node, so it has two keys.
const nodeSpacing = blockSize / 2

// What both layouts keep in a header's Words.
const (
	baseWord      = iota // the offset of block 0
	parentsWord          // the offset at which the parent links end, or 0 if they are not checked
	firstBoxWord         // box nodes lie in the blocks from here,
	boxEndWord           // up to here
	firstLeafWord        // and leaves from here,
	leafEndWord          // up to here
	countWord            // instances in a top level, geometries in a bottom level
	traitsWord           // a bit for each type that a pointer may have, and the traits
)

// The traits.
const (
	// stalePointers makes a slot unused when its min x is a NaN, whatever its pointer holds.
	stalePointers = 0x100 << iota
	// byGPURT tells that AMD's own driver wrote the leaves, and not RADV.
	byGPURT
	// paired makes a pointer to a node's second triangle lead to its first as well.
	paired
)

func hasTrait(s *kernel.Structure, trait uint32) bool { return s.Header.Words[traitsWord]&trait != 0 }

func blockAt(s *kernel.Structure, block uint32) kernel.Offset {
	return kernel.Advance(kernel.Offset(s.Header.Words[baseWord]), block, blockSize)
}

// blocksAfter returns how many whole blocks the buffer has from an offset inside it.
func blocksAfter(nodes kernel.Span, base uint32) uint32 {
	return ((nodes.Size - kernel.Offset(base)) >> 6).Low()
}

// linkTo returns the link to the record at an offset. Its tag is the record's pointer.
func linkTo(at kernel.Offset, pointer uint32) kernel.Link {
	kind := pointer & typeBits
	if kind == box16Type || kind == box32Type {
		return kernel.Link{Kind: kernel.NodeLink, Tag: pointer, Key: (at >> 5).Low() + kind - box16Type, At: at}
	}
	return kernel.Link{Kind: kernel.ListLink, Tag: pointer, Key: kernel.ListKey(at, kind), At: at}
}

// parentOf reads the table of parent links, which has one for each block and runs backwards.
func parentOf(nodes kernel.Span, tableEnd, pointer uint32) uint32 {
	return nodes.Word(kernel.Step(kernel.Offset(tableEnd), -1-int32(pointer>>3), 4))
}

// enterRoot links a header, whose words are filled in, to its root.
func enterRoot(nodes kernel.Span, out *kernel.Header) {
	pointer := out.Words[firstBoxWord]<<3 | box32Type
	at := kernel.Advance(kernel.Offset(out.Words[baseWord]), out.Words[firstBoxWord], blockSize)
	out.Root.Link = linkTo(at, pointer)
	parent := parentOf(nodes, out.Words[parentsWord], pointer)
	if out.Words[parentsWord] != 0 && parent != noPointer && out.Root.Fault.Code == 0 {
		out.Root.Fault = kernel.FaultAt(fault.ParentLink, at, fault.FieldParent, parent, noPointer)
	}
}

// isUsed reports whether a slot of a box node leads somewhere, or ought to.
// RADV gives every unused slot a NaN, so a box without a pointer has lost its child.
func isUsed(s *kernel.Structure, link kernel.Link, i uint32) bool {
	pointed := s.Nodes.Word(kernel.Advance(link.At, i, 4)) != noPointer
	if hasTrait(s, byGPURT) {
		return pointed
	}
	minX := s.Nodes.Word(kernel.Advance(link.At+16, i, 24))
	if link.Tag&typeBits == box16Type {
		minX = kernel.FromHalf(s.Nodes.Half(kernel.Advance(link.At+16, i, 12)))
	}
	if kernel.IsNaN(minX) {
		return pointed && !hasTrait(s, stalePointers)
	}
	return pointed || minX != kernel.Infinity // an empty box holds nothing to lose
}

func readNode(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	out.Fault.Code = 0
	out.Mask = 0xff
	out.Used = 0
	for i := range uint32(4) {
		out.Used += kernel.Bit(isUsed(s, link, i))
	}
}

func readSlot(s *kernel.Structure, link kernel.Link, i uint32, out *kernel.Slot) {
	out.Fault.Code = 0
	out.Link.Kind = kernel.NoLink
	out.OwnBox = false
	if !isUsed(s, link, i) {
		return
	}
	if link.Tag&typeBits == box32Type {
		out.Box = kernel.ReadBox(s.Nodes, kernel.Advance(link.At+16, i, 24))
	} else {
		out.Box = halfBox(s.Nodes.Vec(kernel.Advance(link.At+16, i, 12)))
	}

	pointer := s.Nodes.Word(kernel.Advance(link.At, i, 4))
	kind := pointer & typeBits
	if !hasTrait(s, uint32(1)<<kind) && pointer != noPointer {
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldChildType, kind, 0)
		return
	}
	region := fault.FieldLeafRegion
	first := s.Header.Words[firstLeafWord]
	end := s.Header.Words[leafEndWord]
	if kind == box16Type || kind == box32Type {
		region = fault.FieldNodeRegion
		first = s.Header.Words[firstBoxWord]
		end = s.Header.Words[boxEndWord]
	}
	block := pointer >> 3
	if block < first || block+kernel.Bit(kind == box32Type || kind == instanceType) >= end {
		out.Fault = kernel.OutOfRange(link.At, pointer, region, blockAt(s, end))
		return
	}
	out.Link = linkTo(blockAt(s, block), pointer)
	parent := parentOf(s.Nodes, s.Header.Words[parentsWord], pointer)
	if parent != link.Tag && s.Header.Words[parentsWord] != 0 {
		out.Fault = kernel.FaultAt(fault.ParentLink, link.At, fault.FieldParent, parent, link.Tag)
	}
}

// halfBox converts six float16 values: min xyz, max xyz.
func halfBox(words kernel.Vec) kernel.Box {
	return kernel.FloatBox(
		kernel.Vec{kernel.FromHalf(words[0] & 0xffff), kernel.FromHalf(words[0] >> 16), kernel.FromHalf(words[1] & 0xffff)},
		kernel.Vec{kernel.FromHalf(words[1] >> 16), kernel.FromHalf(words[2] & 0xffff), kernel.FromHalf(words[2] >> 16)},
	)
}
