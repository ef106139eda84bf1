package formula

import (
	"fmt"
	"strings"
)

var glslCalls = map[Op]string{
	Select:         "(%s != 0u ? %s : %s)",
	FromFloat:      "formula_fromFloat(%s)",
	FromInt:        "formula_fromInt(%s)",
	FromUint:       "formula_fromUint(%s)",
	Sum:            "formula_sum(%s, %s)",
	Difference:     "formula_difference(%s, %s)",
	Product:        "formula_product(%s, %s)",
	Quotient:       "formula_quotient(%s, %s)",
	Round:          "formula_round(%s, %s)",
	IndexedEntries: "kernel_Structure_IndexedEntries(s)",
	IndexedEntry:   "kernel_Structure_IndexedEntry(s, %s)",
	TargetRow:      "formula_targetRow(s, %s)",
	PeerParam:      "formula_peerParam(s, %s, %s)",
}

var glslVariables = map[Var]string{
	Node: "p.Node", Slot: "p.Slot", Entry: "p.Entry", Root: "p.Root",
	Top: "uint(structures[s].InputLevel == kernel_TopLevel)",
}

// body is a GLSL function over a structure s and a [Place] p. It computes each
// distinct term once and without a branch, as drivers inline every call and
// take long over each read.
type body struct {
	strings.Builder
	names map[string]string // of the locals, by their values
}

// GLSL returns the body of the twin of [Term.Compile].
func (t *Term) GLSL() string {
	b := body{names: map[string]string{}}
	return b.returning(b.local(t))
}

// VectorGLSL returns the body of the twin of [Term.CompileVector].
func (t *Term) VectorGLSL() string {
	b, axes := body{names: map[string]string{}}, t.Axes()
	return b.returning(fmt.Sprintf("uvec3(%s, %s, %s)", b.local(axes[0]), b.local(axes[1]), b.local(axes[2])))
}

func (b *body) returning(value string) string { return b.String() + "\treturn " + value + ";\n" }

// local returns the name of a term's value.
func (b *body) local(t *Term) string {
	args := make([]any, len(t.Args))
	for i, arg := range t.Args {
		args[i] = b.local(arg)
	}
	value := t.glsl(args)
	if len(args) == 0 {
		return value
	}
	if b.names[value] == "" {
		b.names[value] = fmt.Sprint("t", len(b.names))
		typeName := "uint"
		if t.isNumber() {
			typeName = "formula_number"
		}
		fmt.Fprintf(b, "\t%s %s = %s;\n", typeName, b.names[value], value)
	}
	return b.names[value]
}

func (t *Term) isNumber() bool {
	return t.Op >= FromFloat && t.Op <= Quotient || t.Op == Select && t.Args[1].isNumber()
}

func (t *Term) glsl(args []any) string {
	switch t.Op {
	case Constant:
		return fmt.Sprintf("%du", t.Value)
	case Variable:
		return glslVariables[Var(t.Value)]
	case Param:
		return fmt.Sprintf("kernel_Structure_Param(s, %du)", t.Value)
	case FirstNode:
		return fmt.Sprintf("(structures[s].Start / %du)", t.Value)
	case Read:
		method := [...]string{1: "Byte", 2: "Half", 4: "Word"}[t.Source.Bytes]
		return fmt.Sprintf("kernel_Span_%s(%s, kernel_Advance(%s, %s, %du))", method, t.Source.Buffer.glsl(), args[1], args[0], t.Source.Stride)
	case Fit:
		size := t.Source.Buffer.glsl() + ".Size"
		if t.Source.Buffer == Nodes {
			size = "structures[s].End"
		}
		return fmt.Sprintf("formula_fit(%s, %s, %du)", size, args[0], t.Source.Stride)
	}
	if t.Op < Select {
		return fmt.Sprintf(operations[t.Op].glsl, args...)
	}
	return fmt.Sprintf(glslCalls[t.Op], args...)
}

func (b Buffer) glsl() string {
	switch b {
	case Nodes:
		return "copy_kernel_Span(structures[s].Nodes)"
	case Primitives:
		return "copy_kernel_Span(structures[s].Entries.Span)"
	case Instances:
		return "formula_instanceRecords(s)"
	}
	return fmt.Sprintf("kernel_Structure_Buffer(s, %du)", b-FirstNamed)
}
