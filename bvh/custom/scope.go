package custom

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/syntax"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// known is the set of things that an expression may speak of.
type known uint32

const (
	aTree known = 1 << iota
	aRoot
	aNode
	aSlot
	anEntry
	anInstance
	aTarget
	anAxis
	aColumn

	inNode     = aTree | aRoot | aNode
	inSlot     = inNode | aSlot
	inEntry    = inNode | anEntry
	inInstance = aTree | aNode | anInstance
	inOffset   = aSlot | anAxis | aColumn
	anywhere   = ^known(0)
)

// variables are the language's own names. A description's names hide them, so that more can be added.
var variables = map[string]struct {
	needs known
	is    formula.Var
	where string
}{
	"top":      {aTree, formula.Top, "outside offsets"},
	"root":     {aRoot, formula.Root, "for nodes and primitives"},
	"self":     {aNode, formula.Node, "for nodes and what their leaves hold"},
	"slot":     {aSlot, formula.Slot, "under children"},
	"entry":    {anEntry, formula.Entry, "under primitive"},
	"instance": {anInstance, formula.Entry, "under instance"},
	"axis":     {anAxis, formula.Axis, "in boxes, vertices and edges; elsewhere add .x, .y or .z"},
	"row":      {aColumn, formula.Axis, "in forward and inverse"},
	"column":   {aColumn, formula.Column, "in forward and inverse"},
}

// Limits on one expression, with the values in it written out.
const (
	maxOperations = 500
	maxSteps      = 5000
)

// scope resolves the names of one expression.
type scope struct {
	*compiler
	known known
	open  []string // the values that are being written out
	steps int
}

func (s *scope) parse(text Expr) (value, error) {
	e, err := syntax.Parse(string(text))
	if err != nil {
		return value{}, err
	}
	return s.bind(e)
}

func (s *scope) bind(e *syntax.Expr) (value, error) {
	v, err := s.evaluate(e)
	if s.steps++; err == nil && (s.steps > maxSteps || v.term.Size > maxOperations || v.inexact.Size > maxSteps) {
		err = fmt.Errorf("the expression is too long: with its values written out, the limit is %d operations", maxOperations)
	}
	return v, err
}

func (s *scope) evaluate(e *syntax.Expr) (value, error) {
	switch {
	case e.Kind <= syntax.Float:
		return valueOf(formula.Const(e.Bits), [...]kind{signed, unsigned, stored}[e.Kind]), nil
	case e.Kind == syntax.Name:
		return s.name(e.Text)
	case e.Kind == syntax.Component:
		return s.component(e.Args[0], e.Bits)
	case e.Kind == syntax.Call && (e.Text == "len" || e.Text == "target"):
		return s.ask(e)
	}
	args := make([]value, len(e.Args))
	for i, arg := range e.Args {
		var err error
		if args[i], err = s.bind(arg); err != nil {
			return value{}, err
		}
	}
	switch e.Kind {
	case syntax.Index:
		return s.element(e.Text, args[0])
	case syntax.Unary:
		return unary(e.Text, args[0])
	case syntax.Binary:
		return binary(e.Text, args[0], args[1])
	case syntax.Ternary:
		return choose(args[0], args[1], args[2]), integers(args[0])
	}
	switch want, ok := arities[e.Text]; {
	case !ok:
		return value{}, textfile.Unknown("function", e.Text, append(slices.Sorted(maps.Keys(arities)), "len", "target"))
	case want < 0 && len(args) < 2:
		return value{}, fmt.Errorf("%s() takes an index and the values to choose from", e.Text)
	case want > 0 && len(args) != want:
		return value{}, fmt.Errorf("%s() takes %d arguments, not %d", e.Text, want, len(args))
	}
	return call(e.Text, args)
}

// component evaluates an expression for one axis.
func (s *scope) component(e *syntax.Expr, axis uint32) (value, error) {
	outer := s.known
	s.known |= anAxis
	v, err := s.bind(e)
	if s.known = outer; err != nil {
		return v, err
	}
	v.term, v.inexact = v.term.With(formula.Axis, axis), v.inexact.With(formula.Axis, axis)
	return v, nil
}

func (s *scope) name(name string) (value, error) {
	if s.known&aTree == 0 {
		if v, ok := variables[name]; !ok || v.needs&inOffset == 0 {
			return value{}, fmt.Errorf("an offset may use slot, axis, row and column, but not %q", name)
		}
		return s.variable(name)
	}
	if f, ok := s.fields[name]; ok {
		index := valueOf(zero, signed)
		if f.record.variable != "" {
			var err error
			if index, err = s.variable(f.record.variable); err != nil {
				return value{}, fmt.Errorf("%q is a field of a %s, and there is none here; write %[1]s[i] for that of number i", name, f.record.name)
			}
		}
		return s.element(name, index)
	}
	if text, ok := s.Values[name]; ok {
		return s.expand(name, text)
	}
	if i := slices.Index(s.Params, name); i >= 0 {
		return valueOf(formula.Of(formula.Param, uint32(i)), signed), nil
	}
	if _, ok := variables[name]; ok {
		return s.variable(name)
	}
	names := slices.Concat(slices.Sorted(maps.Keys(s.declared)), slices.Sorted(maps.Keys(variables)))
	return value{}, textfile.Unknown("name", name, names)
}

func (s *scope) variable(name string) (value, error) {
	v := variables[name]
	if s.known&v.needs == 0 {
		return value{}, fmt.Errorf("%q has a meaning only %s", name, v.where)
	}
	return valueOf(formula.Get(v.is), signed), nil
}

func (s *scope) expand(name string, text Expr) (value, error) {
	if slices.Contains(s.open, name) {
		return value{}, fmt.Errorf("%q is defined by itself: %s", name, strings.Join(append(s.open, name), " uses "))
	}
	s.open = append(s.open, name)
	v, err := s.parse(text)
	s.open = s.open[:len(s.open)-1]
	// Without limits on what it may speak of, a value can only fail by its own fault.
	if _, placed := errors.AsType[*keyError](err); err != nil && !placed && s.known == anywhere {
		err = &keyError{key{"values", name}, err}
	}
	return v, err
}

func (s *scope) field(name string) (*field, error) {
	f, ok := s.fields[name]
	if !ok || s.known&aTree == 0 {
		return nil, textfile.Unknown("field", name, slices.Sorted(maps.Keys(s.fields)))
	}
	if f.source.Buffer == formula.Instances && s.known&anInstance == 0 {
		return nil, fmt.Errorf("%q lies in the instances, which can be read only under instance", name)
	}
	return f, nil
}

// element reads a field of the record that has an index.
func (s *scope) element(name string, index value) (value, error) {
	f, err := s.field(name)
	if err != nil {
		return value{}, err
	}
	for _, needed := range []string{"slot", "axis", "column"} {
		if _, err := s.variable(needed); err != nil && f.offset.Uses&variables[needed].is != 0 {
			return value{}, fmt.Errorf("%q depends on the %s, and %w", name, needed, err)
		}
	}
	v := f.read(index.term)
	v.inexact = index.inexact
	return v, integers(index)
}

// ask evaluates the functions that take a name.
func (s *scope) ask(e *syntax.Expr) (value, error) {
	if len(e.Args) != 1 || e.Args[0].Kind != syntax.Name {
		return value{}, fmt.Errorf("%s() takes one name", e.Text)
	}
	name := e.Args[0].Text
	if e.Text == "len" {
		f, err := s.field(name)
		if err != nil {
			return value{}, err
		}
		return valueOf(f.capacity(), signed), nil
	}
	if s.known&aTarget == 0 {
		return value{}, errors.New("target() has a meaning only in the requirements of an instance")
	}
	i := slices.Index(s.Params, name)
	if i < 0 {
		return value{}, textfile.Unknown("parameter", name, s.Params)
	}
	return valueOf(formula.New(formula.PeerParam, s.targetRow(), formula.Const(uint32(i))), signed), nil
}
