package xe

//go:generate go run ../../internal/screen/generate -xe -out screen_amd64.s

import (
	"unsafe"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// The CPU's fast path takes nodes whose children are nodes and single quads, and knows
// both by their block. GRL has rules of its own for each slot, which keep it from this.

func (rtas) Screens(s *kernel.Structure, link kernel.Link) bool {
	return s.Nodes.Holds(link.At, blockSize)
}
func (anv) Screens(s *kernel.Structure, link kernel.Link) bool {
	return s.Nodes.Holds(link.At, blockSize)
}

func (rtas) Expand(s *kernel.Structure, b *screen.Batch) { expandAll(s, b) }
func (anv) Expand(s *kernel.Structure, b *screen.Batch)  { expandAll(s, b) }

func (rtas) Link(_ *kernel.Structure, block uint32, leaf bool) kernel.Link {
	return linkTo(block, leaf)
}
func (anv) Link(_ *kernel.Structure, block uint32, leaf bool) kernel.Link { return linkTo(block, leaf) }

func (rtas) Leaves() (kernel.LinkKind, uint32, uint32) { return kernel.ListLink, keysPerBlock, tagQuad }
func (anv) Leaves() (kernel.LinkKind, uint32, uint32)  { return kernel.ListLink, keysPerBlock, tagQuad }

// keysPerBlock follows from [kernel.ListKey].
const keysPerBlock = blockSize / 4

func linkTo(block uint32, leaf bool) kernel.Link {
	if leaf {
		return leafLink(block, tagQuad)
	}
	return nodeLink(block)
}

// inBuffer cuts a region to the blocks that can be read without a further test.
func inBuffer(s *kernel.Structure, r region) region {
	end := min(r.end, blockOf(s.Nodes.Size))
	return region{first: min(r.first, end), end: end}
}

func expandAll(s *kernel.Structure, b *screen.Batch) {
	inner, quads := inBuffer(s, nodeRegion(s)), inBuffer(s, quadRegion(s))
	if b.Accelerated() {
		expandAVX2(b, unsafe.SliceData(s.Nodes.Bytes()), inner, quads)
		return
	}
	for i := range b.Open {
		nodes, leaves := len(b.Inner), len(b.Leaves)
		if !expand(s, b, &b.Open[i], inner, quads) {
			b.Inner, b.Leaves, b.Unsure = b.Inner[:nodes], b.Leaves[:leaves], append(b.Unsure, b.Open[i])
		}
	}
}

// expand is the reference for the assembly, and so declines the planes that need float64.
func expand(s *kernel.Structure, b *screen.Batch, parent *screen.Item, inner, quads region) bool {
	var node kernel.Node
	var slot kernel.Slot
	at, words := offsetOf(parent.ID), &node.Words
	decodeNode(s, at, &node)
	if node.Used == 0 || node.Mask != 0xff || parent.Depth|parent.Need >= screen.Deepest ||
		!kernel.IsFinite(kernel.Largest(kernel.Vec(words[:3]))) ||
		min(int8(words[4]>>16), int8(words[4]>>24), int8(words[5])) < leastFloat32Exponent {
		return false
	}
	for i := range uint32(width) {
		decodeSlot(s, at, &node, i, &slot)
		block := blockOf(slot.Link.At)
		switch {
		case slot.Fault.Code != 0:
			return false
		case slot.Link.Kind == kernel.NoLink:
		case slot.Link.Kind == kernel.NodeLink && inner.holds(block, 1):
			b.Inner = append(b.Inner, parent.Below(block, &slot.Box, node.Used))
		case slot.Link.Tag == tagQuad && quads.holds(block, 1):
			b.Leaves = append(b.Leaves, parent.Below(block, &slot.Box, node.Used))
		default:
			return false
		}
	}
	return true
}

// places has, for each value of a quad's selectors, where those three vertices lie, as in [screen.Refs].
var places = func() (places [64]uint32) {
	for selectors := range uint32(len(places)) {
		for corner := range uint32(3) {
			places[selectors] |= (16 + 12*(selectors>>(2*corner)&3)) << (8 * corner)
		}
	}
	return places
}()

// firstPlace is that of a quad's first triangle.
const firstPlace = 16 | 28<<8 | 40<<16

func headOf(nodes unsafe.Pointer, block uint32) *[4]uint32 {
	return (*[4]uint32)(unsafe.Add(nodes, offsetOf(block)))
}

// pattern is what the first two words of a geometry's leaves must have, in the bits of a mask.
type pattern struct{ mask, value uint64 }

// require narrows the pattern. If it then contradicts itself, it matches nothing.
func (p *pattern) require(word, shift, bits, value uint32) {
	mask, want := uint64(bits)<<(32*word+shift), uint64(value)<<(32*word+shift)
	if (p.value^want)&p.mask&mask != 0 {
		*p = pattern{mask: 0, value: 1}
	} else if p.value&^p.mask == 0 {
		*p = pattern{p.mask | mask, p.value | want}
	}
}

// startGeometry returns the pattern for the leaves of the geometry of one of them.
func startGeometry(s *kernel.Structure, b *screen.Batch, leaf int, bits uint32) (p pattern, geometry uint32) {
	geometry = s.Nodes.Word(offsetOf(b.Leaves[leaf].ID)+4) & bits
	b.Start(s, geometry, blockSize)
	p.require(1, 0, bits, geometry)
	if b.Mesh.Mask != kernel.None {
		p.require(0, 24, 0xff, b.Mesh.Mask)
	}
	if b.Mesh.Opaque != kernel.None {
		p.require(1, opaqueShift, 1, b.Mesh.Opaque)
	}
	return p, geometry
}

func (rtas) Refer(s *kernel.Structure, b *screen.Batch, first int) int {
	p, _ := startGeometry(s, b, first, geometryBits)
	return refer(s, b, first, p)
}

func (anv) Refer(s *kernel.Structure, b *screen.Batch, first int) int {
	p, geometry := startGeometry(s, b, first, anvGeometryBits)
	p.require(0, 0, shaderIndexBits, geometry&shaderIndexBits) // as in checkDescriptor
	p.require(0, 24, 0xff, 0xff)
	return refer(s, b, first, p)
}

// refer goes on for as long as leaves match the pattern. It doubts a first one that does not.
func refer(s *kernel.Structure, b *screen.Batch, first int, p pattern) int {
	nodes, leaves := unsafe.Pointer(unsafe.SliceData(s.Nodes.Bytes())), b.Leaves
	refs, n, primitives := &b.Refs, uint(0), uint64(b.Mesh.Primitives)
	leaf := first
	for ; leaf < len(leaves) && n < screen.MostRefs-1; leaf++ {
		head := headOf(nodes, leaves[leaf].ID)
		if *(*uint64)(unsafe.Pointer(head))&p.mask != p.value {
			break
		}
		index, pair := head[2], head[3]
		second := uint64(index) + uint64(pair&deltaBits)
		if second >= primitives || pair&lastQuadBit == 0 {
			b.Doubt(leaf)
			continue
		}
		// Whether there is a second triangle has no pattern, so it is written in any case.
		refs.Primitive[n], refs.Leaf[n], refs.Corners[n] = index, uint8(leaf), firstPlace
		refs.Primitive[n+1], refs.Leaf[n+1], refs.Corners[n+1] = uint32(second), uint8(leaf), places[pair>>16&63]
		n += 1 + uint(kernel.Bit(pair&(deltaBits|selectorBits) != 0))
	}
	refs.Count = int(n)
	if leaf == first {
		b.Doubt(leaf)
		leaf++
	}
	return leaf
}
