package custom

import (
	"cmp"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/decoder"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

const maxTolerance = 1 << 24

func (c *compiler) setWidth() {
	c.width = 2
	if c.Node != nil && c.Node.Children != nil {
		children := c.Node.Children
		width := cmp.Or(uint64(children.Width), max(2, uint64(len(children.Link))))
		c.require(width >= 2 && width <= kernel.MaxWidth, key{"node", "children", "width"}, "expected 2 to %d slots, found %d", kernel.MaxWidth, width)
		c.width = uint32(min(width, kernel.MaxWidth))
	}
	c.layout.Width, c.layout.NodeSpacing = c.width, 4
	c.Words[decoder.Width], c.Words[decoder.NodeStride] = formula.Const(c.width), formula.Const(4)
}

func (c *compiler) nodes() {
	n, at := c.Node, key{"node"}
	if n == nil {
		return
	}
	c.require(n.Children != nil, at.at("children"), "missing")
	if c.err != nil {
		return
	}
	c.require(n.Box != nil || n.Children.Box != nil, at.at("box"), `missing; give it here, or under "children" if a node holds its children's boxes`)
	c.require(n.Box == nil || n.Children.Box == nil, at.at("children", "box"), "a node has its own box or its children's, not both")
	c.require(n.Leaf != nil || n.Children.Leaf != nil, at.at("leaf"), `missing; give it here, or under "children" if leaves are slots`)

	c.Words[decoder.HasOwnBox] = c.box(at.at("box"), n.Box, inNode)
	leaf := c.leaf(at.at("leaf"), n.Leaf, inNode, decoder.IsLeaf, valueOf(zero, signed))
	links := c.links()
	c.Words[decoder.NodeInexact] = derive(zero, signed, leaf, links).inexact
	c.Words[decoder.NodeRule], c.Words[decoder.NodeFound] = c.requirements(at.at("require"), n.Require, inNode)
	c.children(at.at("children"), n.Children)
	if c.err != nil {
		return
	}
	c.array()
	c.root()
	c.ids()
}

// links compiles the links that lead elsewhere than down.
func (c *compiler) links() value {
	n, at := c.Node, key{"node"}
	c.require(n.Skip == "" || n.Sibling == "", at.at("sibling"), `give "skip" or "sibling", not both`)
	c.require(n.SkipEnd == "" || n.Skip != "", at.at("skip_end"), `it needs "skip"`)
	next := c.optional(at.at("skip"), n.Skip, inNode, zero)
	if n.Sibling != "" {
		next = c.integer(at.at("sibling"), n.Sibling, inNode)
	}
	parent := c.optional(at.at("parent"), n.Parent, inNode, zero)
	c.Words[decoder.Skips], c.Words[decoder.Next] = flag(n.Skip != ""), next.term
	c.Words[decoder.SkipEnd] = c.optional(at.at("skip_end"), n.SkipEnd, inNode, next.term).term
	c.Words[decoder.HasParent], c.Words[decoder.Parent] = flag(n.Parent != ""), parent.term
	// The root has no parent, and what it stores there is not looked at.
	isRoot := valueOf(formula.New(formula.Equal, formula.Get(formula.Node), formula.Get(formula.Root)), signed)
	return derive(zero, signed, next, choose(isRoot, valueOf(zero, signed), parent))
}

func (c *compiler) children(at key, in *Children) {
	threaded := c.Node.Skip != "" || c.Node.Sibling != ""
	c.require(!threaded || in.Leaf == nil, at.at("leaf"), "with skip or sibling links, every child must be a node")
	c.require(!threaded || in.Empty == "", at.at("empty"), `with skip or sibling links, give "first" for a varying number of children`)
	var child value
	if in.First != "" {
		c.require(len(in.Link) == 0, at.at("first"), `give "link" or "first", not both`)
		c.require(threaded, at.at("first"), `it needs the node's "skip" or "sibling"; for children that lie side by side, write "link": "first + slot"`)
		child = c.integer(at.at("first"), in.First, inNode)
		child.inexact = formula.New(formula.Select, formula.Get(formula.Slot), zero, child.inexact)
	} else {
		c.require(c.Node.Sibling == "", at.at("first"), `missing; "sibling" needs it in place of "link"`)
		child = c.each(at.at("link"), in.Link, "slot", c.width, func(at key, text Expr) value { return c.integer(at, text, inSlot) })
	}
	c.Words[decoder.Chained], c.Words[decoder.Child] = flag(in.First != ""), child.term
	c.Words[decoder.Empty] = c.optional(at.at("empty"), in.Empty, inSlot, zero).term
	c.Words[decoder.HasSlotBox] = c.box(at.at("box"), in.Box, inSlot)
	c.require(in.Box == nil || uses(formula.Slot, c.Vectors[decoder.BoxMin]) && uses(formula.Slot, c.Vectors[decoder.BoxMax]),
		at.at("box"), "it is the same for every slot: use slot in the offsets of its fields")
	c.Words[decoder.SlotInexact] = c.leaf(at.at("leaf"), in.Leaf, inSlot, decoder.SlotIsLeaf, child).inexact
	c.Words[decoder.SlotRule], c.Words[decoder.SlotFound] = c.requirements(at.at("require"), in.Require, inSlot)
}

// box compiles the box of a node or a slot, and returns where there is one.
func (c *compiler) box(at key, in *Box, k known) *formula.Term {
	if in == nil {
		return zero
	}
	c.require(in.Tolerance <= maxTolerance, at.at("tolerance"), "the limit is %d", maxTolerance)
	// The builder rounds each operation once as it encodes, and traversal once as it decodes.
	low, high := c.vector(at.at("min"), in.Min, k), c.vector(at.at("max"), in.Max, k)
	c.Vectors[decoder.BoxMin] = low.float(-int32(2*low.operations + in.Tolerance))
	c.Vectors[decoder.BoxMax] = high.float(int32(2*high.operations + in.Tolerance))
	return c.optional(at.at("if"), in.If, k, one).term
}

// leaf fills the three words from isLeaf on. It returns the leaf, or else inner.
func (c *compiler) leaf(at key, in *Leaf, k known, isLeaf decoder.Word, inner value) value {
	if in == nil {
		return inner
	}
	condition := c.integer(at.at("if"), in.If, k)
	first := c.integer(at.at("first"), in.First, k)
	count := c.optional(at.at("count"), in.Count, k, one)
	if in.End != "" {
		c.require(in.Count == "", at.at("end"), `give "count" or "end", not both`)
		end := c.integer(at.at("end"), in.End, k)
		count = derive(formula.New(formula.Divide, formula.New(formula.Subtract, end.term, first.term), c.step()), unsigned, end)
	}
	c.require(c.Primitive == nil || c.Primitive.Last == "" || in.Count == "" && in.End == "", key{"primitive", "last"}, `give "last" or a leaf's "count" or "end", not both`)
	c.Words[isLeaf], c.Words[isLeaf+1], c.Words[isLeaf+2] = condition.term, first.term, count.term
	return choose(condition, derive(zero, signed, first, count), inner)
}

// array compiles where the nodes lie.
func (c *compiler) array() {
	n := c.Node
	size := cmp.Or(n.Size, n.Stride)
	c.layout.NodeSpacing, c.layout.NodeSize = n.Stride, size
	c.Words[decoder.NodeStart] = formula.Const(n.Start)
	c.Words[decoder.NodeStride] = formula.Const(n.Stride)
	c.Words[decoder.NodeSize] = formula.Const(size)
	c.Words[decoder.FirstKey] = formula.Const(n.Start / n.Stride)
	c.Words[decoder.StoredNodes] = c.optional(key{"node", "count"}, n.Count, aTree|aRoot, formula.Const(kernel.None)).term
	whole := formula.From(formula.Source{Stride: n.Stride}, formula.Fit, formula.Const(n.Start+size))
	terms := slices.Concat(c.Words[decoder.HasOwnBox:decoder.SlotInexact], c.Vectors[decoder.BoxMin:decoder.BoxMax+1])
	c.Words[decoder.NodeCapacity] = formula.New(formula.Min, whole, c.capacity(formula.Node, terms...))
}

func (c *compiler) root() {
	root := c.optional(key{"root"}, c.Root, aTree, zero).term
	c.Words[decoder.RootNode] = root
	if c.Root == "" && c.Node.Start == 0 {
		c.layout.ManyRoots = true
		c.Words[decoder.FirstNode] = formula.Of(formula.FirstNode, c.Node.Stride)
		c.Words[decoder.RootNode] = c.Words[decoder.FirstNode]
	}
	if uses(formula.Memory, root) {
		return
	}
	byLevel := [2]*formula.Term{root.With(formula.Top, 0), root.With(formula.Top, 1)}
	params, firstKey := c.layout.Params, c.Words[decoder.FirstKey].Value
	c.layout.Root = func(s *bvh.Structure) (uint32, bool) {
		index := byLevel[kernel.Bit(isTop(s))].Given(func(i uint32) uint32 { return uint32(s.Params[params[i]]) })
		if len(s.Roots) > 0 {
			index += uint32(s.Roots[0] / int64(kernel.Unwrap(s.Layout).NodeSpacing))
		}
		return index + firstKey, index != kernel.None
	}
}

// ids tells findings how to name a node.
func (c *compiler) ids() {
	start, stride := int64(c.Node.Start), int64(c.Node.Stride)
	if c.Node.ID == "" {
		if start != 0 {
			c.layout.NodeID = func(_ *kernel.Structure, offset int64) (uint64, bool) {
				return uint64((offset - start) / stride), offset >= start
			}
		}
		return
	}
	f, err := (&scope{compiler: c, known: inNode}).field(c.Node.ID)
	if err != nil {
		c.fail(&keyError{key{"node", "id"}, err})
		return
	}
	c.require(f.kind != stored && f.bytes >= 4 && f.offset.Uses == 0, key{"node", "id"}, "expected a field that is one integer of 32 or 64 bits")
	c.layout.NodeID = func(s *kernel.Structure, offset int64) (uint64, bool) {
		span := f.source.Buffer.Span(s)
		at := kernel.Advance(kernel.Offset(f.offset.Value), uint32((offset-start)/stride), f.source.Stride)
		if offset < start || span.Bytes() == nil || !span.Holds(at, f.bytes) {
			return 0, false
		}
		if f.bytes == 4 {
			return uint64(span.Word(at)), true
		}
		return uint64(span.Word(at+4))<<32 | uint64(span.Word(at)), true
	}
}
