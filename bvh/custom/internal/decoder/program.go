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
	*compiled `glsl:"-"`
}

// compiled has a function for each slot, which makes most offsets constants.
type compiled struct {
	constants [words]uint32
	words     [words][kernel.MaxWidth]formula.Func
	vectors   [vectors][kernel.MaxWidth]formula.VectorFunc
}

// reference returns the decoder that takes no short cut.
func (p *Program) reference() Decoder {
	c, width := new(compiled), p.Words[Width].Value
	for i, t := range p.Words {
		c.constants[i] = p.fixed(Word(i))
		c.words[i] = forEachSlot(t, width, (*formula.Term).Compile)
	}
	for i, t := range p.Vectors {
		c.vectors[i] = forEachSlot(t, width, (*formula.Term).CompileVector)
	}
	return Decoder{c}
}

func forEachSlot[F any](t *formula.Term, width uint32, compile func(*formula.Term) F) (each [kernel.MaxWidth]F) {
	for slot := range width {
		if each[slot] = each[0]; slot == 0 || t.Uses&formula.Slot != 0 {
			each[slot] = compile(t.With(formula.Slot, slot))
		}
	}
	return each
}

// fixed returns the value of a formula that is a constant, and 1 for any other.
// It spares the CPU a call for whatever a layout does not have.
func (d Decoder) fixed(which Word) uint32 { return d.constants[which] }

func (p *Program) fixed(which Word) uint32 {
	if t := p.Words[which]; t.Op == formula.Constant {
		return t.Value
	}
	return 1
}

func (d Decoder) word(which Word, s *kernel.Structure, p formula.Place) uint32 {
	return d.words[which][p.Slot](s, p)
}

func (d Decoder) vector(which Vector, s *kernel.Structure, p formula.Place) kernel.Vec {
	return d.vectors[which][p.Slot](s, p)
}

// FirstKey returns the key of node 0.
func (d Decoder) FirstKey() uint32 { return d.constants[FirstKey] }
