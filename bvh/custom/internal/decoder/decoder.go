//glsl:translate

package decoder

import (
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The words of the header: this root's nodes are those in [first, limit).
const (
	firstWord = iota
	limitWord
	rootWord
)

// Header implements [kernel.Decoder].
func (d Decoder) Header(s *kernel.Structure, out *kernel.Header) {
	var p formula.Place
	p.Root = d.word(RootNode, s, p)
	p.Node = p.Root
	stored := d.word(StoredNodes, s, p)
	limit := min(d.word(NodeCapacity, s, p), stored)
	out.Words[firstWord] = d.word(FirstNode, s, p)
	out.Words[limitWord] = limit
	out.Words[rootWord] = p.Root
	out.Entries = d.word(Entries, s, p)
	out.Step = d.word(Step, s, p)
	switch {
	case s.Treeless:
		out.Root.Link = kernel.Link{Kind: kernel.RangeLink, Count: s.Geometry(s.FirstGeometry).CountPrimitives()}
	case p.Root == kernel.None || stored == 0:
		out.Root.Link.Kind = kernel.RangeLink
		out.Root.Box = kernel.Nothing()
	case p.Root < limit:
		d.enter(s, p, &out.Root)
		if d.fixed(Skips) != 0 {
			d.expectSkip(s, p, d.word(SkipEnd, s, p), &out.Root)
		}
	case !s.Nodes.Holds(0, d.fixed(NodeStart)+d.fixed(NodeSize)):
		out.Root.Fault = kernel.Truncated(s.Nodes, d.fixed(NodeStart)+d.fixed(NodeSize))
	default:
		out.Root.Fault = kernel.NewFault(fault.BadHeader, uint32(fault.FieldRoot), p.Root, limit)
	}
}

// Node implements [kernel.Decoder]. A link's tag is the node's index.
func (d Decoder) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	p := formula.Place{Node: link.Tag, Root: s.Header.Words[rootWord]}
	out.Fault.Code = 0
	out.Mask = 0xff
	out.Used = 0
	width := d.fixed(Width)
	if d.fixed(Chained) == 0 {
		for i := range width {
			p.Slot = i
			out.Used += kernel.Bit(d.word(Empty, s, p) == 0)
		}
		return
	}
	end := d.chainEnd(s, p)
	p.Node = d.word(Child, s, p)
	for out.Used < width && p.Node != end {
		out.Used++
		if !holds(s, p.Node) {
			return
		}
		p.Node = d.word(Next, s, p)
	}
}

// Slot implements [kernel.Decoder].
func (d Decoder) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	p := formula.Place{Node: link.Tag, Slot: i, Root: s.Header.Words[rootWord]}
	out.Fault.Code = 0
	out.Link.Kind = kernel.NoLink
	out.OwnBox = false
	chained := d.fixed(Chained) != 0
	if chained && i >= node.Used || d.fixed(Empty) != 0 && d.word(Empty, s, p) != 0 {
		return
	}
	out.Box = kernel.Everything()
	if d.fixed(HasSlotBox) != 0 && d.word(HasSlotBox, s, p) != 0 {
		out.Box = d.box(s, p)
	}
	if d.fixed(SlotIsLeaf) != 0 && d.word(SlotIsLeaf, s, p) != 0 {
		out.Link = kernel.Link{Kind: kernel.RangeLink, Tag: d.word(SlotFirst, s, p), Count: d.word(SlotCount, s, p), At: link.At}
		d.measure(s, p, out)
	} else {
		d.descend(s, p, out)
	}
	if d.fixed(SlotRule)|d.fixed(SlotInexact) != 0 {
		judge(d.word(SlotRule, s, p), d.word(SlotFound, s, p), d.word(SlotInexact, s, p), link.At, &out.Fault)
	}
}

// descend fills in a slot that links to a node.
func (d Decoder) descend(s *kernel.Structure, p formula.Place, out *kernel.Slot) {
	chained := d.fixed(Chained) != 0
	skips := d.fixed(Skips) != 0
	holder := p.Node // of the link
	child := formula.Place{Node: d.word(Child, s, p), Root: p.Root}
	for i := uint32(0); chained && i < p.Slot; i++ {
		holder = child.Node
		child.Node = d.word(Next, s, child)
	}
	if !holds(s, child.Node) {
		out.Fault = kernel.OutOfRange(d.offset(holder), child.Node, fault.FieldNodeRegion, d.offset(s.Header.Words[limitWord]))
		if skips && holder != p.Node {
			out.Fault = kernel.FaultAt(fault.SkipLink, d.offset(holder), 0, child.Node, d.chainEnd(s, p))
		}
		return
	}
	d.enter(s, child, out)

	last := p.Slot+1 == d.fixed(Width)
	switch {
	case skips && last:
		d.expectSkip(s, child, d.chainEnd(s, p), out)
	case skips && !chained:
		d.expectSkip(s, child, d.word(Child, s, formula.Place{Node: p.Node, Slot: p.Slot + 1, Root: p.Root}), out)
	case chained && last && d.word(Next, s, child) != kernel.None:
		object(kernel.FaultAt(fault.BadField, d.offset(p.Node), fault.FieldChildCount, p.Slot+2, 0), &out.Fault)
	}
	if d.fixed(HasParent) != 0 && d.word(Parent, s, child) != p.Node {
		object(kernel.FaultAt(fault.ParentLink, out.Link.At, 0, d.word(Parent, s, child), p.Node), &out.Fault)
	}
}

// enter fills in what a node in the buffer says about itself.
func (d Decoder) enter(s *kernel.Structure, p formula.Place, out *kernel.Slot) {
	at := d.offset(p.Node)
	key := p.Node + d.fixed(FirstKey)
	if d.fixed(HasOwnBox) != 0 && d.word(HasOwnBox, s, p) != 0 {
		out.Box = d.box(s, p)
		out.OwnBox = true
	}
	if d.word(IsLeaf, s, p) != 0 {
		out.Link = kernel.Link{Kind: kernel.RangeLink, Tag: d.word(LeafFirst, s, p), Key: key, Count: d.word(LeafCount, s, p), At: at}
		d.measure(s, p, out)
	} else {
		out.Link = kernel.Link{Kind: kernel.NodeLink, Tag: p.Node, Key: key, At: at}
	}
	if d.fixed(NodeRule)|d.fixed(NodeInexact) != 0 {
		judge(d.word(NodeRule, s, p), d.word(NodeFound, s, p), d.word(NodeInexact, s, p), at, &out.Fault)
	}
}

func (d Decoder) box(s *kernel.Structure, p formula.Place) kernel.Box {
	return kernel.FloatBox(d.vector(BoxMin, s, p), d.vector(BoxMax, s, p))
}

// chainEnd returns the link that follows a node's last child.
func (d Decoder) chainEnd(s *kernel.Structure, p formula.Place) uint32 {
	if d.fixed(Skips) != 0 {
		return d.word(Next, s, p)
	}
	return kernel.None
}

func (d Decoder) expectSkip(s *kernel.Structure, p formula.Place, expected uint32, out *kernel.Slot) {
	if found := d.word(Next, s, p); found != expected {
		object(kernel.FaultAt(fault.SkipLink, out.Link.At, 0, found, expected), &out.Fault)
	}
}

func (d Decoder) offset(node uint32) kernel.Offset {
	return kernel.Advance(kernel.Offset(d.fixed(NodeStart)), node, d.fixed(NodeStride))
}

func holds(s *kernel.Structure, node uint32) bool {
	return node >= s.Header.Words[firstWord] && node < s.Header.Words[limitWord]
}

// judge objects to a record that fails a requirement, or has an inexact index.
func judge(rule, found, inexact uint32, at kernel.Offset, kept *kernel.Fault) {
	if rule != 0 {
		object(kernel.FaultAt(fault.BadField, at, fault.Field(rule), found, 0), kept)
	} else if inexact != 0 {
		object(kernel.FaultAt(fault.InexactIndex, at, 0, inexact, 0), kept)
	}
}

// object keeps the first fault of a record, except that an error replaces the one warning.
func object(f kernel.Fault, kept *kernel.Fault) {
	if kept.Code == 0 || kept.Code == fault.InexactIndex && f.Code != fault.InexactIndex {
		*kept = f
	}
}
