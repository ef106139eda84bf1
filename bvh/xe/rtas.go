//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// rtas decodes the Level Zero builder's output. Only the version and the bounds
// in its header carry information.
type rtas struct{}

const (
	rtasVersionAt = 0
	rtasBoundsAt  = 8
	rtasRoot      = 2 // block

	rtasVersionXe  = 1
	rtasVersionXe3 = 2
)

func (rtas) Header(s *kernel.Structure, out *kernel.Header) {
	version := s.Nodes.Word(rtasVersionAt)
	switch {
	case blockOf(s.Nodes.Size) <= rtasRoot:
		out.Root.Fault = truncated(s, (rtasRoot+1)*blockSize)
	case version != rtasVersionXe && version != rtasVersionXe3:
		out.Root.Fault = badHeader(fault.FieldVersion, version, min(max(version, rtasVersionXe), rtasVersionXe3))
	default:
		setRoot(s, rtasRoot, rtasBoundsAt, out)
		interleave(rtasRoot, blockOf(s.Nodes.Size), out)
	}
}

func (rtas) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	decodeNode(s, link.At, out)
}

func (rtas) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	decodeSlot(s, link.At, node, i, out)
}

func (rtas) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	decodeLeaf(s, link, false, out)
	if link.Tag == tagInstance {
		out.Geometry = out.First.Index
		out.First.Index = kernel.None
	}
}

func (rtas) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	decodeInstance(s, link.At, s.Nodes.Word(rtasVersionAt) == rtasVersionXe3, out)
	// Level Zero's instances have no hit group, and its builder leaves the target's address 0.
	out.HitGroup = kernel.None
	out.HasBase = out.Base.Low|out.Base.High != 0
}
