// Package decoder is the one decoder behind every described layout. It is kernel
// code with holes, and a [Program] has the formula that fills each hole.
package decoder

import (
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Word names a formula whose result is one word.
//
// A formula whose name ends in Rule gives the field of the first requirement
// that fails, or 0, and the matching Found gives that field's value. One that
// ends in Inexact gives a float past 2^24 that is used as an integer, or 0.
type Word uint32

// The formulas for a tree.
const (
	NodeStart Word = iota
	NodeStride
	NodeSize
	FirstKey // the key of node 0
	Width
	Chained // children are found by following Next from Child
	Skips   // Next is a skip link, and not a link to a sibling
	HasParent
	RootNode
	FirstNode
	NodeCapacity
	StoredNodes
	Entries
	Step

	// For a node.
	HasOwnBox
	IsLeaf
	LeafFirst
	LeafCount
	Next
	SkipEnd
	Parent
	NodeRule
	NodeFound
	NodeInexact

	// For a slot.
	Empty
	HasSlotBox
	Child
	SlotIsLeaf
	SlotFirst
	SlotCount
	SlotRule
	SlotFound
	SlotInexact

	// For an entry of a leaf.
	EntriesUseNode
	HasLast
	Last
	Form
	Geometry
	Index
	EntryRule
	EntryFound
	EntryInexact

	// For an instance.
	InstanceCapacity
	RecordParts
	LeafParts
	Target
	InstanceRule
	InstanceFound

	words
)

// Vector names a formula that is evaluated for each axis.
type Vector uint32

// The vectors. Those of a matrix are its columns.
const (
	BoxMin Vector = iota
	BoxMax
	Corner0
	Corner1
	Corner2
	Forward0
	Forward1
	Forward2
	Forward3
	Inverse0
	Inverse1
	Inverse2
	Inverse3

	vectors
)

// Program is a compiled description.
type Program struct {
	Words   [words]*formula.Term
	Vectors [vectors]*formula.Term
}

// NewProgram returns a program in which every formula is 0.
func NewProgram() *Program {
	p, zero := new(Program), formula.Const(0)
	for i := range p.Words {
		p.Words[i] = zero
	}
	for i := range p.Vectors {
		p.Vectors[i] = zero
	}
	return p
}

// Decoder evaluates a program on the CPU.
type Decoder struct {
	slots *[kernel.MaxWidth]*compiled `glsl:"-"`
}

// compiled is a program for one slot, which makes most offsets constants.
type compiled struct {
	words [words]struct {
		evaluate formula.Func // nil for a constant
		constant uint32
	}
	vectors [vectors]formula.VectorFunc
}

// reference returns the decoder that takes no short cut.
func (p *Program) reference() Decoder {
	d := Decoder{slots: new([kernel.MaxWidth]*compiled)}
	for slot := range p.Words[Width].Value {
		c := new(compiled)
		for i, t := range p.Words {
			if t = t.With(formula.Slot, slot); t.Op == formula.Constant {
				c.words[i].constant = t.Value
			} else {
				c.words[i].evaluate = t.Compile()
			}
		}
		for i, t := range p.Vectors {
			c.vectors[i] = t.With(formula.Slot, slot).CompileVector()
		}
		d.slots[slot] = c
	}
	return d
}

func (d Decoder) word(which Word, s *kernel.Structure, p formula.Place) uint32 {
	w := &d.slots[p.Slot].words[which]
	if w.evaluate == nil {
		return w.constant
	}
	return w.evaluate(s, p)
}

func (d Decoder) vector(which Vector, s *kernel.Structure, p formula.Place) kernel.Vec {
	return d.slots[p.Slot].vectors[which](s, p)
}

// FirstKey returns the key of node 0.
func (d Decoder) FirstKey() uint32 { return d.slots[0].words[FirstKey].constant }
