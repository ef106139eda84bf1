package decoder

import (
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// quick is a [Decoder] with short cuts for the CPU, for the shapes that most
// layouts have. A short cut takes only what is sound, and leaves faults to the Decoder.
type quick struct {
	Decoder
	// Which methods have a short cut.
	fullNodes, plainSlots, plainEntries bool

	width, stride, firstKey uint32
	start                   kernel.Offset
	ownBox                  bool
	leaf                    quickLeaf
	// A node meets its requirements if it is a leaf or passes innerRules. Other requirements need nodeRule.
	innerRules []formula.Test
	nodeRule   formula.Func
	each       [kernel.MaxWidth]quickSlot
}

type quickLeaf struct {
	is           formula.Test
	first, count formula.Linear
}

type quickSlot struct {
	// Special tells that the slot may be empty, a leaf, or against a rule.
	special   bool
	empty     formula.Test
	leaf      quickLeaf
	rule      formula.Func
	child     formula.Linear
	low, high [3]kernel.Offset
}

// Decoder returns the program's decoder for the CPU.
func (p *Program) Decoder() kernel.Decoder {
	w := &p.Words
	q := &quick{
		Decoder: p.reference(),
		width:   w[Width].Value, stride: w[NodeStride].Value, firstKey: w[FirstKey].Value, start: kernel.Offset(w[NodeStart].Value),
		fullNodes:    w[Chained].Is(0) && w[Empty].Is(0),
		plainEntries: p.allZero(Form, Geometry, EntryRule, EntryInexact) && w[Index].Op == formula.IndexedEntry,
	}
	q.plainSlots = q.matchSlots(p)
	if binary := q.matchBinary(p); binary != nil {
		return &screened{q, binary}
	}
	return q
}

func (p *Program) allZero(words ...Word) bool {
	for _, which := range words {
		if !p.Words[which].Is(0) {
			return false
		}
	}
	return true
}

func (q *quick) matchSlots(p *Program) bool {
	w := &p.Words
	q.ownBox = w[HasOwnBox].Is(1)
	ok := (q.ownBox || w[HasSlotBox].Is(1)) && p.allZero(Chained, Skips, HasParent, HasLast, NodeInexact, SlotInexact)
	var slot uint32
	// A formula reads whole words, which must not reach past a node that ends the buffer.
	linear := func(which Word) formula.Linear {
		l, isLinear := w[which].With(formula.Slot, slot).Linear(q.stride)
		ok = ok && isLinear && l.End() <= q.start+kernel.Offset(w[NodeSize].Value)
		return l
	}
	test := func(which Word) formula.Test {
		c, isTest := w[which].With(formula.Slot, slot).Test(q.stride)
		ok = ok && isTest && c.End() <= q.start+kernel.Offset(w[NodeSize].Value)
		return c
	}
	corner := func(which Vector) [3]kernel.Offset {
		source, offsets, isPlain := p.Vectors[which].With(formula.Slot, slot).OwnWords(formula.Node)
		ok = ok && isPlain && source.Buffer == formula.Nodes && source.Stride == q.stride
		return offsets
	}
	q.leaf = quickLeaf{test(IsLeaf), linear(LeafFirst), linear(LeafCount)}
	if !q.matchRules(p) {
		q.nodeRule = q.words[NodeRule][0]
	}
	for slot = range q.width {
		var rule formula.Func
		if !w[SlotRule].Is(0) {
			rule = q.words[SlotRule][slot]
		}
		q.each[slot] = quickSlot{
			special: !p.allZero(Empty, SlotIsLeaf, SlotRule),
			empty:   test(Empty), leaf: quickLeaf{test(SlotIsLeaf), linear(SlotFirst), linear(SlotCount)}, rule: rule,
			child: linear(Child), low: corner(BoxMin), high: corner(BoxMax),
		}
	}
	return ok
}

// matchRules reports whether each requirement is of the form "leaf || test".
func (q *quick) matchRules(p *Program) bool {
	var rules []formula.Test
	for t := p.Words[NodeRule]; !t.Is(0); t = t.Args[1] {
		if t.Op != formula.Select || t.Args[0].Op != formula.Select || !t.Args[0].Args[1].Is(1) {
			return false
		}
		excuse, isExcuse := t.Args[0].Args[0].Test(q.stride)
		rule, isRule := t.Args[0].Args[2].Test(q.stride)
		if !isExcuse || !isRule || excuse != q.leaf.is || rule.End() > q.start+kernel.Offset(p.Words[NodeSize].Value) {
			return false
		}
		rules = append(rules, rule)
	}
	q.innerRules = rules
	return true
}

// Node implements [kernel.Decoder].
func (q *quick) Node(s *kernel.Structure, link kernel.Link, out *kernel.Node) {
	if !q.fullNodes {
		q.Decoder.Node(s, link, out)
		return
	}
	out.Fault.Code, out.Mask, out.Used = 0, 0xff, q.width
}

// Slot implements [kernel.Decoder].
func (q *quick) Slot(s *kernel.Structure, link kernel.Link, node *kernel.Node, i uint32, out *kernel.Slot) {
	if !q.plainSlots || !q.slot(s, link.Tag, i, out) {
		q.Decoder.Slot(s, link, node, i, out)
	}
}

// slot reports whether the slot is sound, and so has been filled in.
func (q *quick) slot(s *kernel.Structure, parent, i uint32, out *kernel.Slot) bool {
	nodes, root, slot := &s.Nodes, s.Header.Words[rootWord], &q.each[i%kernel.MaxWidth]
	at := kernel.Offset(parent) * kernel.Offset(q.stride)
	out.Fault.Code, out.OwnBox = 0, false
	if slot.special {
		if slot.empty.Holds(nodes, at, parent, root) {
			out.Link.Kind = kernel.NoLink
			return true
		}
		if slot.rule != nil && slot.rule(s, formula.Place{Node: parent, Slot: i, Root: root}) != 0 {
			return false
		}
		if slot.leaf.is.Holds(nodes, at, parent, root) {
			out.Link = kernel.Link{
				Kind: kernel.RangeLink, At: q.start + at,
				Tag: slot.leaf.first.At(nodes, at, parent, root), Count: slot.leaf.count.At(nodes, at, parent, root),
			}
			slot.box(nodes, at, &out.Box)
			return !q.ownBox
		}
	}

	child := slot.child.At(nodes, at, parent, root)
	if !holds(s, child) || q.nodeRule != nil && q.nodeRule(s, formula.Place{Node: child, Root: root}) != 0 {
		return false
	}
	childAt := kernel.Offset(child) * kernel.Offset(q.stride)
	if q.leaf.is.Holds(nodes, childAt, child, root) {
		out.Link = kernel.Link{
			Kind: kernel.RangeLink, Key: child + q.firstKey, At: q.start + childAt,
			Tag: q.leaf.first.At(nodes, childAt, child, root), Count: q.leaf.count.At(nodes, childAt, child, root),
		}
	} else {
		for i := range q.innerRules {
			if !q.innerRules[i].Holds(nodes, childAt, child, root) {
				return false
			}
		}
		out.Link = kernel.Link{Kind: kernel.NodeLink, Tag: child, Key: child + q.firstKey, At: q.start + childAt}
	}
	if out.OwnBox = q.ownBox; q.ownBox {
		at = childAt
	}
	slot.box(nodes, at, &out.Box)
	return true
}

func (slot *quickSlot) box(nodes *kernel.Span, at kernel.Offset, out *kernel.Box) {
	var largest uint32
	for axis := range 3 {
		low, high := nodes.Word(at+slot.low[axis]), nodes.Word(at+slot.high[axis])
		out.Min[axis], out.Max[axis] = kernel.KeyOf(low), kernel.KeyOf(high)
		largest = max(largest, low&kernel.Magnitude, high&kernel.Magnitude)
	}
	if largest > kernel.Infinity {
		*out = kernel.Nothing()
	}
}

// Item implements [kernel.Decoder].
func (q *quick) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	if !q.plainEntries {
		q.Decoder.Item(s, link, out)
		return
	}
	out.Refer(kernel.Reference, 0, s.IndexedEntry(link.Tag))
}

// WithoutShortCuts returns the reference that a program's decoder must agree with,
// and whether its slots take a short cut at all.
func WithoutShortCuts(d kernel.Decoder) (reference kernel.Decoder, differs bool) {
	if s, ok := d.(*screened); ok {
		d = s.quick
	}
	q := d.(*quick)
	return q.Decoder, q.plainSlots
}
