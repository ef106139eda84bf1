//glsl:translate

package amd

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// readTriangle gives an item the vertices of a triangle node, in the order of its input.
//
// The node has room for four vertices: its first triangle is 0, 1, 2 and its
// second 1, 3, 2. A byte of the id for each tells which of those three corners
// are the input's second and third vertex, so that barycentrics come out right.
func readTriangle(nodes kernel.Span, link kernel.Link, out *kernel.Item) {
	which := link.Tag & typeBits
	id := nodes.Word(link.At + 60)
	second := id >> (8 * which) & 3
	third := id >> (8*which + 2) & 3
	if second == third || max(second, third) == 3 {
		out.Fault = kernel.FaultAt(fault.BadField, link.At, fault.FieldTriangleID, id, 0)
		second = 1
		third = 2
	}
	out.First.Corner[0] = readCorner(nodes, link.At, which, 3-second-third)
	out.First.Corner[1] = readCorner(nodes, link.At, which, second)
	out.First.Corner[2] = readCorner(nodes, link.At, which, third)
}

func readCorner(nodes kernel.Span, node kernel.Offset, which, corner uint32) kernel.Vec {
	vertex := corner
	if which == triangle1Type && corner < 2 {
		vertex = 1 + 2*corner
	}
	return nodes.Vec(kernel.Advance(node, vertex, 12))
}

// addressAt returns the address in the 64-bit node pointer at an offset, which
// counts in eights. Its flags end up above the 48 bits that matter.
func addressAt(nodes kernel.Span, at kernel.Offset) kernel.Address {
	low := nodes.Word(at)
	return kernel.Address{Low: low << 3, High: (nodes.Word(at+4)<<3 | low>>29) & 0xffff}
}
