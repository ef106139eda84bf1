package formula

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// Linear is the shape that most links and counts have, and is evaluated without
// a call or a branch: some bits of a word of the node, capped, plus the node's
// index, the root's, and a constant. Any part may be missing.
type Linear struct {
	offset           kernel.Offset
	shift, mask, cap uint32
	node, root       uint32 // all ones where that index is added
	add              uint32
}

// At evaluates the term for the node that lies index*stride bytes into nodes.
func (l *Linear) At(nodes *kernel.Span, at kernel.Offset, node, root uint32) uint32 {
	return min(nodes.Word(at+l.offset)>>(l.shift&31)&l.mask, l.cap) + node&l.node + root&l.root + l.add
}

// End returns the end of the word that is read, in node 0.
func (l *Linear) End() kernel.Offset { return l.offset + 4 }

func (l *Linear) isField() bool { return l.node|l.root|l.add == 0 }

// Linear returns t as a [Linear], if it is one for nodes of the given stride.
// It agrees with t wherever the whole words of the node lie in the buffer.
func (t *Term) Linear(stride uint32) (l Linear, ok bool) {
	switch {
	case t.Op == Constant:
		return Linear{add: t.Value}, true
	case t.IsVar(Node):
		return Linear{node: math.MaxUint32}, true
	case t.IsVar(Root):
		return Linear{root: math.MaxUint32}, true
	case t.Op == Read:
		offset, ok := t.OwnField(Node)
		ok = ok && t.Source.Buffer == Nodes && t.Source.Stride == stride && stride%4 == 0
		return Linear{offset: offset &^ 3, shift: 8 * uint32(offset&3), mask: 1<<(8*t.Source.Bytes) - 1, cap: math.MaxUint32}, ok
	case t.Op >= Select || len(t.Args) != 2:
		return l, false
	}
	l, ok = t.Args[0].Linear(stride)
	b, bOK := t.Args[1].Linear(stride)
	ok = ok && bOK
	if t.Op == Add {
		if l.mask == 0 {
			l, b = b, l
		}
		ok = ok && b.mask|l.node&b.node|l.root&b.root == 0
		l.node, l.root, l.add = l.node|b.node, l.root|b.root, l.add+b.add
		return l, ok
	}
	ok = ok && t.Args[1].Op == Constant && l.isField() && l.cap == math.MaxUint32
	switch k := b.add; {
	case t.Op == And:
		l.mask &= k
	case t.Op == Min:
		l.cap = k
	case t.Op == ShiftRight || t.Op == ShiftRightSigned && l.mask <= math.MaxInt32:
		ok = ok && k < 32-l.shift
		l.shift, l.mask = l.shift+k, l.mask>>k
	default:
		ok = false
	}
	return l, ok
}

// Test is the shape that most conditions have: a [Linear] lies in a range, which may wrap round.
type Test struct {
	Linear
	last uint32 // the range starts at 0
}

// Holds evaluates the condition as [Linear.At] does.
func (c *Test) Holds(nodes *kernel.Span, at kernel.Offset, node, root uint32) bool {
	return c.At(nodes, at, node, root) <= c.last
}

// Formula returns the same for the CPU's fast path.
func (c *Test) Formula() screen.Formula {
	return screen.Formula{
		Word: c.offset.Low() / 4, Shift: c.shift & 31, Mask: c.mask, Cap: c.cap,
		Node: c.node, Root: c.root, Add: c.add, Last: c.last,
	}
}

// Test returns the condition that t is not 0 as a [Test], if it is one.
func (t *Term) Test(stride uint32) (c Test, ok bool) {
	within := func(x *Term, first, last uint32) (Test, bool) {
		l, ok := x.Linear(stride)
		l.add -= first
		return Test{l, last - first}, ok
	}
	if t.Op != Equal && t.Op != Less && t.Op != LessSigned {
		return within(t, 1, math.MaxUint32)
	}
	var least uint32
	if t.Op == LessSigned {
		least = signBit
	}
	switch a, b := t.Args[0], t.Args[1]; {
	case t.Op == Equal && b.Is(0):
		c, ok = a.Test(stride)
		// The values outside a range are a range too. None is made that has all of them.
		c.add -= c.last + 1
		c.last = ^c.last - 1
		return c, ok
	case t.Op == Equal && b.Op == Constant:
		return within(a, b.Value, b.Value)
	case b.Op == Constant && b.Value != least:
		return within(a, least, b.Value-1)
	case a.Op == Constant && a.Value != least-1:
		return within(b, a.Value+1, least-1)
	}
	return c, false
}
