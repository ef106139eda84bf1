package decoder

import (
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// matchBinary returns the CPU's fast path, or nil if the layout has not the shape of a [screen.Binary].
func (q *quick) matchBinary(p *Program) *screen.Binary {
	first, second := &q.each[0], &q.each[1]
	if !q.fullNodes || !q.plainSlots || !q.plainEntries || !q.ownBox || q.width != 2 || first.special || second.special ||
		q.stride%4 != 0 || q.start != 0 || q.firstKey != 0 || !p.Words[Step].Is(1) ||
		q.nodeRule != nil || len(q.innerRules) > screen.Rules || first.low != second.low || first.high != second.high {
		return nil
	}
	value := func(l formula.Linear) formula.Test { return formula.Test{Linear: l} }
	tests := [8]formula.Test{
		screen.FirstChild: value(first.child), screen.SecondChild: value(second.child),
		screen.LeafFirst: value(q.leaf.first), screen.LeafCount: value(q.leaf.count), screen.IsLeaf: q.leaf.is,
	}
	copy(tests[screen.FirstRule:], q.innerRules)
	var formulas [8]screen.Formula
	for i := range tests {
		if tests[i].End() > screen.BinaryReach {
			return nil
		}
		formulas[i] = tests[i].Formula()
	}
	var low, high [3]uint32
	for axis := range 3 {
		if max(first.low[axis], first.high[axis]) >= screen.BinaryReach {
			return nil
		}
		low[axis], high[axis] = first.low[axis].Low()/4, first.high[axis].Low()/4
	}
	return screen.NewBinary(q.stride, formulas, low, high)
}

// screened is the decoder of a layout that has the fast path.
type screened struct {
	*quick
	binary *screen.Binary
}

func (q *screened) window(s *kernel.Structure) screen.Window {
	return q.binary.Window(s, s.Header.Words[firstWord], s.Header.Words[limitWord], s.Header.Words[rootWord])
}

// Screens implements [screen.Decoder].
func (q *screened) Screens(s *kernel.Structure, link kernel.Link) bool {
	return q.window(s).Holds(link.Key)
}

// Expand implements [screen.Decoder].
func (q *screened) Expand(s *kernel.Structure, b *screen.Batch) { q.binary.Expand(s, b, q.window(s)) }

// Refer implements [screen.Decoder].
func (q *screened) Refer(s *kernel.Structure, b *screen.Batch, first int) int {
	return q.binary.Refer(s, b, q.window(s), first)
}

// Link implements [screen.Decoder].
func (q *screened) Link(s *kernel.Structure, node uint32, leaf bool) kernel.Link {
	at, root := kernel.Offset(node)*kernel.Offset(q.stride), s.Header.Words[rootWord]
	if !leaf {
		return kernel.Link{Kind: kernel.NodeLink, Tag: node, Key: node, At: at}
	}
	return kernel.Link{Kind: kernel.RangeLink, Key: node, At: at, Tag: q.leaf.first.At(&s.Nodes, at, node, root), Count: q.leaf.count.At(&s.Nodes, at, node, root)}
}

// Leaves implements [screen.Decoder].
func (*screened) Leaves() (kind kernel.LinkKind, scale, add uint32) { return kernel.RangeLink, 1, 0 }
