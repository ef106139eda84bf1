package custom

import (
	"errors"
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/syntax"
)

// kind is the type of a value. Of two operands, the later kind wins, as in C.
type kind int

const (
	signed   kind = iota
	unsigned      // 32 bits
	stored        // the bits of a float32
	computed      // a number, which arithmetic on floats gives
)

// value is a term and what the language knows about it.
type value struct {
	term *formula.Term
	kind kind
	// inexact gives a float past 2^24 that went into an integer, or 0.
	inexact *formula.Term
	// operations counts the float operations behind a computed value.
	operations uint32
}

var zero, one = formula.Const(0), formula.Const(1)

func valueOf(term *formula.Term, k kind) value { return value{term: term, kind: k, inexact: zero} }

// derive returns a value that was made from others.
func derive(term *formula.Term, k kind, from ...value) value {
	v := valueOf(term, k)
	for _, operand := range from {
		v.inexact = formula.New(formula.Max, v.inexact, operand.inexact)
		v.operations += operand.operations
	}
	return v
}

func (v value) isFloat() bool { return v.kind >= stored }

func (v value) number() *formula.Term {
	if v.kind == computed {
		return v.term
	}
	return formula.New([...]formula.Op{formula.FromInt, formula.FromUint, formula.FromFloat}[v.kind], v.term)
}

// float returns the value as a float32, moved by a signed count of roundings.
func (v value) float(roundings int32) *formula.Term {
	if v.kind == stored && roundings == 0 {
		return v.term
	}
	return formula.New(formula.Round, v.number(), formula.Const(uint32(roundings)))
}

var errFloat = errors.New("expected an integer, found a float: write int(x) for an integer that is stored as a float's value, or give the field an integer type to read its bits")

func integers(values ...value) error {
	for _, v := range values {
		if v.isFloat() {
			return errFloat
		}
	}
	return nil
}

// truth returns 1 or 0.
func (v value) truth() value {
	switch v.term.Op {
	case formula.Equal, formula.Less, formula.LessSigned:
		return derive(v.term, signed, v)
	}
	return derive(formula.New(formula.Less, zero, v.term), signed, v)
}

func choose(condition, yes, no value) value {
	v := value{kind: max(yes.kind, no.kind), operations: max(yes.operations, no.operations)}
	a, b := yes.term, no.term
	switch v.kind {
	case stored:
		a, b = yes.float(0), no.float(0)
	case computed:
		a, b = yes.number(), no.number()
	}
	v.term = formula.New(formula.Select, condition.term, a, b)
	// What is not chosen may be bytes that were never written.
	v.inexact = formula.New(formula.Max, condition.inexact, formula.New(formula.Select, condition.term, yes.inexact, no.inexact))
	return v
}

func pick(index value, choices []value) value {
	v := choices[len(choices)-1]
	for i := len(choices) - 2; i >= 0; i-- {
		v = choose(derive(formula.New(formula.Equal, index.term, formula.Const(uint32(i))), signed, index), choices[i], v)
	}
	return v
}

func unary(operator string, a value) (value, error) {
	switch {
	case operator == "-" && a.kind == stored:
		return derive(formula.New(formula.Xor, a.term, formula.Const(1<<31)), stored, a), nil
	case operator == "-":
		return binary("-", valueOf(zero, signed), a)
	case operator == "~":
		return binary("^", a, valueOf(formula.Const(1<<32-1), signed))
	}
	return derive(formula.Not(a.term), signed, a), integers(a)
}

var floatOperators = map[string]formula.Op{"+": formula.Sum, "-": formula.Difference, "*": formula.Product, "/": formula.Quotient}

// integerOperators has the operation for signed and for unsigned operands.
var integerOperators = map[string][2]formula.Op{
	"+": {formula.Add, formula.Add}, "-": {formula.Subtract, formula.Subtract}, "*": {formula.Multiply, formula.Multiply},
	"/": {formula.DivideSigned, formula.Divide}, "%": {formula.RemainderSigned, formula.Remainder},
	"&": {formula.And, formula.And}, "|": {formula.Or, formula.Or}, "^": {formula.Xor, formula.Xor},
	"<<": {formula.ShiftLeft, formula.ShiftLeft}, ">>": {formula.ShiftRightSigned, formula.ShiftRight},
}

func binary(operator string, a, b value) (value, error) {
	k := max(a.kind, b.kind)
	if k >= stored && syntax.IsComparison(operator) {
		return compareFloats(operator, a, b), nil
	}
	if k >= stored {
		op, ok := floatOperators[operator]
		if !ok {
			return value{}, fmt.Errorf("at %q: %w", operator, errFloat)
		}
		v := derive(formula.New(op, a.number(), b.number()), computed, a, b)
		v.operations++
		return v, nil
	}
	switch {
	case operator == "&&":
		return choose(a, b.truth(), valueOf(zero, signed)), nil
	case operator == "||":
		return choose(a, valueOf(one, signed), b.truth()), nil
	case syntax.IsComparison(operator):
		return compare(operator, a, b)
	case operator == "<<" || operator == ">>":
		k = a.kind
	}
	return derive(formula.New(integerOperators[operator][k], a.term, b.term), k, a, b), nil
}

func compare(operator string, a, b value) (value, error) {
	op := [...]formula.Op{formula.LessSigned, formula.Less}[max(a.kind, b.kind)]
	switch operator {
	case "==", "!=":
		op = formula.Equal
	case ">", "<=":
		a, b = b, a
	}
	if op == formula.Less && b.term.Is(0) && b.kind == signed && a.term.Op != formula.Constant {
		return value{}, errors.New("an unsigned value is never below 0: give the field a signed type, or write int(x)")
	}
	t := formula.New(op, a.term, b.term)
	if operator == "!=" || operator == "<=" || operator == ">=" {
		t = formula.Not(t)
	}
	return derive(t, signed, a, b), nil
}

func compareFloats(operator string, a, b value) value {
	if operator[0] == '>' {
		a, b = b, a
	}
	op := formula.EqualFloat
	switch operator {
	case "<", ">":
		op = formula.LessFloat
	case "<=", ">=":
		op = formula.AtMostFloat
	}
	t := formula.New(op, a.float(0), b.float(0))
	if operator == "!=" {
		t = formula.Not(t)
	}
	return derive(t, signed, a, b)
}

// arities has the number of arguments of each function of values; -1 is two or more.
var arities = map[string]int{"abs": 1, "asfloat": 1, "asuint": 1, "float": 1, "int": 1, "max": 2, "min": 2, "pick": -1, "popcount": 1, "uint": 1}

func call(name string, args []value) (value, error) {
	a := args[0]
	switch name {
	case "int", "uint":
		v := derive(a.term, signed, a)
		if a.isFloat() {
			v = valueOf(formula.New(formula.Truncate, a.float(0)), signed)
			v.inexact = formula.New(formula.Inexact, a.float(0))
		}
		if name == "uint" {
			v.kind = unsigned
		}
		return v, nil
	case "float":
		if a.isFloat() {
			return a, nil
		}
		return derive(a.number(), computed, a), nil
	case "asuint":
		if a.isFloat() {
			a.term = a.float(0)
		}
		return derive(a.term, unsigned, a), nil
	case "pick":
		return pick(a, args[1:]), integers(a)
	}
	if err := integers(args...); err != nil {
		return value{}, fmt.Errorf("in %s(): %w", name, err)
	}
	switch name {
	case "asfloat":
		return derive(a.term, stored, a), nil
	case "popcount":
		return derive(formula.New(formula.OnesCount, a.term), signed, a), nil
	case "abs":
		if a.kind == unsigned {
			return a, nil
		}
		return derive(formula.New(formula.Min, a.term, formula.New(formula.Subtract, zero, a.term)), signed, a), nil
	}
	// Flipping the sign bit puts signed values in the order of unsigned ones.
	k, flip := max(a.kind, args[1].kind), zero
	if k == signed {
		flip = formula.Const(1 << 31)
	}
	op := formula.Min
	if name == "max" {
		op = formula.Max
	}
	t := formula.New(op, formula.New(formula.Xor, a.term, flip), formula.New(formula.Xor, args[1].term, flip))
	return derive(formula.New(formula.Xor, t, flip), k, args...), nil
}
