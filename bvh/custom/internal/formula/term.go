// Package formula holds the expressions of a layout description once their
// names and types are resolved. A [Term] is only numbers and operations, so none
// of a user's text gets past it. It is evaluated in Go or printed as GLSL, and
// every operation has one result for all operands on both.
package formula

import (
	"math/bits"
	"slices"
)

// Op is an operation. Its operands and its result are 32-bit words unless it says otherwise.
type Op uint8

// Operations on words.
const (
	Add Op = iota
	Subtract
	Multiply
	Divide
	DivideSigned
	Remainder
	RemainderSigned
	And
	Or
	Xor
	ShiftLeft
	ShiftRight
	ShiftRightSigned
	Equal
	Less
	LessSigned
	EqualFloat
	LessFloat
	AtMostFloat
	Min
	Max
	OnesCount
	Truncate   // a float32 to an int32
	Inexact    // a float32 above 2^24, or 0
	FromHalf   // a float16 to a float32
	FromDouble // the low and high words of a float64 to a float32

	// Select takes its second operand if the first is not 0, and else the third. They may be numbers.
	Select

	FromFloat // a float32 to a number
	FromInt
	FromUint
	Sum // of two numbers
	Difference
	Product
	Quotient
	Round // a number to a float32, moved by a signed count of roundings

	Constant // Value
	Variable // Value is a [Var]
	Param    // Value is its place in the layout's list
	Read     // from Source, at an index and an offset
	Fit      // how many records of Source lie in its buffer, if the first ends at the operand

	FirstNode      // the index at which this root's part of the nodes starts; Value is the stride
	IndexedEntries // the length of the structure's index array
	IndexedEntry   // an element of it
	TargetRow      // the row of the target that has a key, or None
	PeerParam      // a parameter of the structure in a row
)

// Var is something that a term may depend on. A set of them is their sum.
type Var uint32

// The variables. Those up to Root are a [Place]. Axis and Column must be
// replaced with [Term.With] before a term is evaluated.
const (
	Node Var = 1 << iota
	Slot
	Entry
	Root
	Top // 1 if the structure holds instances
	Axis
	Column
	// Memory stands for all that [Term.Given] cannot evaluate.
	Memory
)

// Buffer tells which buffer is read.
type Buffer uint32

// The buffers that every layout has. A layout's further ones count from FirstNamed.
const (
	Nodes Buffer = iota
	Primitives
	Instances
	FirstNamed
)

// Source is an array of values in a buffer.
type Source struct {
	Buffer Buffer
	Stride uint32
	Bytes  uint32 // of a value: 1, 2 or 4
}

// Term is an operation and its operands. It never changes.
type Term struct {
	Op     Op
	Value  uint32
	Source Source
	Args   []*Term

	// Uses is the set of variables that the term depends on, and Size counts its operations.
	Uses Var
	Size int
}

// Const returns a constant.
func Const(value uint32) *Term { return build(Term{Op: Constant, Value: value}) }

// Get returns a variable.
func Get(v Var) *Term { return build(Term{Op: Variable, Value: uint32(v)}) }

// Of returns an operation that needs only a value.
func Of(op Op, value uint32) *Term { return build(Term{Op: op, Value: value}) }

// New returns an operation on operands, or something simpler that equals it.
func New(op Op, args ...*Term) *Term { return build(Term{Op: op, Args: args}) }

// From returns a Read or a Fit.
func From(source Source, op Op, args ...*Term) *Term {
	return build(Term{Op: op, Source: source, Args: args})
}

// Not returns 1 where t is 0, and 0 elsewhere.
func Not(t *Term) *Term { return New(Equal, t, Const(0)) }

// Is reports whether t is the given constant.
func (t *Term) Is(value uint32) bool { return t.Op == Constant && t.Value == value }

// IsVar reports whether t is the given variable.
func (t *Term) IsVar(v Var) bool { return t.Op == Variable && t.Value == uint32(v) }

// With returns t with a value in place of a variable.
func (t *Term) With(v Var, value uint32) *Term {
	if t.Uses&v == 0 {
		return t
	}
	if t.IsVar(v) {
		return Const(value)
	}
	changed := *t
	changed.Args = make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		changed.Args[i] = arg.With(v, value)
	}
	return build(changed)
}

// Visit calls f for t and every term in it.
func (t *Term) Visit(f func(*Term)) {
	f(t)
	for _, arg := range t.Args {
		arg.Visit(f)
	}
}

// maxSize is where [Term.Size] stops, as operands that are shared can double it at each step.
const maxSize = 1 << 24

func build(t Term) *Term {
	if simpler := simplify(&t); simpler != nil {
		return simpler
	}
	t.Uses, t.Size = 0, 1
	if t.Op == Variable {
		t.Uses = Var(t.Value)
	} else if t.Op >= Read || t.Op == Round {
		t.Uses = Memory
	}
	for _, arg := range t.Args {
		t.Uses |= arg.Uses
		t.Size = min(t.Size+arg.Size, maxSize)
	}
	return &t
}

func simplify(t *Term) *Term {
	if t.Op == Select {
		return simplifySelect(t.Args[0], t.Args[1], t.Args[2])
	}
	if t.Op == Round && t.Args[0].Op == FromInt && t.Args[0].Args[0].Op == Constant {
		return Const(round(fromInt(t.Args[0].Args[0].Value), t.Args[1].Value))
	}
	if t.Op > Select {
		return nil
	}
	a, b := t.Args[0], t.Args[len(t.Args)-1]
	switch {
	case a.Op == Constant && b.Op == Constant:
		return Const(operations[t.Op].apply(a.Value, b.Value))
	case a.Op == Constant && slices.Contains([]Op{Add, Multiply, And, Or, Xor, Equal, Min, Max}, t.Op):
		return New(t.Op, b, a)
	case b.Op != Constant:
		return nil
	case t.Op == Subtract:
		return New(Add, a, Const(-b.Value))
	case t.Op == Divide && bits.OnesCount32(b.Value) == 1:
		return New(ShiftRight, a, Const(uint32(bits.TrailingZeros32(b.Value))))
	case t.Op == Remainder && bits.OnesCount32(b.Value) == 1:
		return New(And, a, Const(b.Value-1))
	case t.Op == Add && a.Op == Add && a.Args[1].Op == Constant:
		return New(Add, a.Args[0], Const(a.Args[1].Value+b.Value))
	case b.Is(0) && slices.Contains([]Op{Add, Or, Xor, ShiftLeft, ShiftRight, ShiftRightSigned, Max}, t.Op),
		b.Is(1) && slices.Contains([]Op{Multiply, Divide, DivideSigned}, t.Op),
		b.Is(1<<32-1) && (t.Op == Min || t.Op == And):
		return a
	}
	return nil
}

func simplifySelect(condition, yes, no *Term) *Term {
	switch {
	case condition.Is(0):
		return no
	case condition.Op == Constant, yes.Op == Constant && no.Is(yes.Value):
		return yes
	case condition.Op == Equal && condition.Args[1].Is(0):
		return New(Select, condition.Args[0], no, yes)
	}
	return nil
}
