package formula

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// Func evaluates a term. It allocates nothing, and threads may share it.
type Func func(s *kernel.Structure, p Place) uint32

type numberFunc func(s *kernel.Structure, p Place) number

// Span returns the buffer's memory in a structure.
func (b Buffer) Span(s *kernel.Structure) kernel.Span {
	switch b {
	case Nodes:
		return s.Nodes
	case Primitives:
		return s.Entries.Span
	case Instances:
		return instanceRecords(s)
	}
	return s.Buffer(uint32(b - FirstNamed))
}

// Compile returns the function that evaluates a term whose result is a word.
func (t *Term) Compile() Func {
	value, source := t.Value, t.Source
	switch t.Op {
	case Constant:
		return func(*kernel.Structure, Place) uint32 { return value }
	case Variable:
		return variables[Var(value)]
	case Param:
		return func(s *kernel.Structure, _ Place) uint32 { return s.Param(value) }
	case FirstNode:
		return func(s *kernel.Structure, _ Place) uint32 { return (s.Start / kernel.Offset(value)).Low() }
	case IndexedEntries:
		return func(s *kernel.Structure, _ Place) uint32 { return s.IndexedEntries() }
	case Read:
		return t.compileRead()
	case Round:
		x, roundings := t.Args[0].compileNumber(), t.Args[1].Value
		return func(s *kernel.Structure, p Place) uint32 { return round(x(s, p), roundings) }
	}

	a := t.Args[0].Compile()
	switch t.Op {
	case Fit:
		return func(s *kernel.Structure, p Place) uint32 {
			if source.Buffer == Nodes {
				return fit(s.End, a(s, p), source.Stride)
			}
			return fit(source.Buffer.Span(s).Size, a(s, p), source.Stride)
		}
	case IndexedEntry:
		return func(s *kernel.Structure, p Place) uint32 { return s.IndexedEntry(a(s, p)) }
	case TargetRow:
		return func(s *kernel.Structure, p Place) uint32 { return targetRow(s, a(s, p)) }
	case PeerParam:
		param := t.Args[1].Value
		return func(s *kernel.Structure, p Place) uint32 { return peerParam(s, a(s, p), param) }
	case Select:
		yes, no := t.Args[1].Compile(), t.Args[2].Compile()
		return func(s *kernel.Structure, p Place) uint32 {
			if a(s, p) != 0 {
				return yes(s, p)
			}
			return no(s, p)
		}
	}
	return t.compileArithmetic(a)
}

// Given evaluates a term that uses no variable, only parameters.
func (t *Term) Given(param func(place uint32) uint32) uint32 {
	switch t.Op {
	case Constant:
		return t.Value
	case Param:
		return param(t.Value)
	case Select:
		return t.Args[2-kernel.Bit(t.Args[0].Given(param) != 0)].Given(param)
	}
	a := t.Args[0].Given(param)
	if len(t.Args) == 1 {
		return operations[t.Op].apply(a, a)
	}
	return operations[t.Op].apply(a, t.Args[1].Given(param))
}

var variables = map[Var]Func{
	Node:  func(_ *kernel.Structure, p Place) uint32 { return p.Node },
	Slot:  func(_ *kernel.Structure, p Place) uint32 { return p.Slot },
	Entry: func(_ *kernel.Structure, p Place) uint32 { return p.Entry },
	Root:  func(_ *kernel.Structure, p Place) uint32 { return p.Root },
	Top:   func(s *kernel.Structure, _ Place) uint32 { return kernel.Bit(s.InputLevel == kernel.TopLevel) },
}

func (t *Term) compileArithmetic(a Func) Func {
	apply := operations[t.Op].apply
	if len(t.Args) == 2 && t.Args[1].Op != Constant {
		b := t.Args[1].Compile()
		return func(s *kernel.Structure, p Place) uint32 { return apply(a(s, p), b(s, p)) }
	}
	k := t.Args[len(t.Args)-1].Value
	switch t.Op {
	case Add:
		return func(s *kernel.Structure, p Place) uint32 { return a(s, p) + k }
	case And:
		return func(s *kernel.Structure, p Place) uint32 { return a(s, p) & k }
	case ShiftRight:
		return func(s *kernel.Structure, p Place) uint32 { return a(s, p) >> k }
	case Equal:
		return func(s *kernel.Structure, p Place) uint32 { return kernel.Bit(a(s, p) == k) }
	case Truncate:
		return func(s *kernel.Structure, p Place) uint32 { return truncate(a(s, p)) }
	}
	return func(s *kernel.Structure, p Place) uint32 { return apply(a(s, p), k) }
}

// OwnField reports whether t reads the record that a variable selects, at a fixed offset.
func (t *Term) OwnField(v Var) (offset kernel.Offset, ok bool) {
	if t.Op != Read || !t.Args[0].IsVar(v) || t.Args[1].Op != Constant {
		return 0, false
	}
	return kernel.Offset(t.Args[1].Value), true
}

func (t *Term) compileRead() Func {
	buffer, stride, bytes := t.Source.Buffer, t.Source.Stride, t.Source.Bytes
	if offset, ok := t.OwnField(Node); ok && buffer == Nodes && bytes == 4 {
		return func(s *kernel.Structure, p Place) uint32 { return s.Nodes.Word(kernel.Advance(offset, p.Node, stride)) }
	}
	if offset, ok := t.OwnField(Node); ok {
		return func(s *kernel.Structure, p Place) uint32 {
			return read(buffer.Span(s), kernel.Advance(offset, p.Node, stride), bytes)
		}
	}
	if offset, ok := t.OwnField(Entry); ok {
		return func(s *kernel.Structure, p Place) uint32 {
			return read(buffer.Span(s), kernel.Advance(offset, p.Entry, stride), bytes)
		}
	}
	index, offset := t.Args[0].Compile(), t.Args[1].Compile()
	return func(s *kernel.Structure, p Place) uint32 {
		return read(buffer.Span(s), kernel.Advance(kernel.Offset(offset(s, p)), index(s, p), stride), bytes)
	}
}

func read(span kernel.Span, at kernel.Offset, bytes uint32) uint32 {
	switch bytes {
	case 4:
		return span.Word(at)
	case 2:
		return span.Half(at)
	}
	return span.Byte(at)
}

func (t *Term) compileNumber() numberFunc {
	switch t.Op {
	case FromFloat:
		a := t.Args[0].Compile()
		return func(s *kernel.Structure, p Place) number { return fromFloat(a(s, p)) }
	case FromInt:
		a := t.Args[0].Compile()
		return func(s *kernel.Structure, p Place) number { return fromInt(a(s, p)) }
	case FromUint:
		a := t.Args[0].Compile()
		return func(s *kernel.Structure, p Place) number { return fromUint(a(s, p)) }
	case Select:
		condition, yes, no := t.Args[0].Compile(), t.Args[1].compileNumber(), t.Args[2].compileNumber()
		return func(s *kernel.Structure, p Place) number {
			if condition(s, p) != 0 {
				return yes(s, p)
			}
			return no(s, p)
		}
	}
	apply := [...]func(a, b number) number{sum, difference, product, quotient}[t.Op-Sum]
	a, b := t.Args[0].compileNumber(), t.Args[1].compileNumber()
	return func(s *kernel.Structure, p Place) number { return apply(a(s, p), b(s, p)) }
}

// VectorFunc evaluates a term for each axis.
type VectorFunc func(s *kernel.Structure, p Place) kernel.Vec

// Axes returns t for x, y and z.
func (t *Term) Axes() [3]*Term { return [3]*Term{t.With(Axis, 0), t.With(Axis, 1), t.With(Axis, 2)} }

// OwnWords reports whether t reads, for each axis, a word of the record that a variable selects.
func (t *Term) OwnWords(v Var) (source Source, offsets [3]kernel.Offset, ok bool) {
	axes := t.Axes()
	source = axes[0].Source
	for axis, word := range axes {
		if offsets[axis], ok = word.OwnField(v); !ok || word.Source != source || source.Bytes != 4 {
			return source, offsets, false
		}
	}
	return source, offsets, true
}

// CompileVector returns the function that evaluates t for each axis.
func (t *Term) CompileVector() VectorFunc {
	for _, v := range []Var{Node, Entry} {
		if source, offsets, ok := t.OwnWords(v); ok {
			return func(s *kernel.Structure, p Place) kernel.Vec {
				index := p.Node
				if v == Entry {
					index = p.Entry
				}
				span, at := source.Buffer.Span(s), kernel.Advance(0, index, source.Stride)
				return kernel.Vec{span.Word(at + offsets[0]), span.Word(at + offsets[1]), span.Word(at + offsets[2])}
			}
		}
	}
	axes := t.Axes()
	x, y, z := axes[0].Compile(), axes[1].Compile(), axes[2].Compile()
	return func(s *kernel.Structure, p Place) kernel.Vec { return kernel.Vec{x(s, p), y(s, p), z(s, p)} }
}
