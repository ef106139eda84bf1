package glslgen

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// term is a GLSL expression, and how tightly its outermost operator binds.
type term struct {
	text       string
	precedence int
}

// GLSL's levels of precedence, which are C's. Those of the bitwise operators
// are never relied on: such a term is always put in parentheses.
const (
	bitwise = iota
	or
	and
	comparison
	sum
	product
	primary
)

var precedences = map[token.Token]int{
	token.LOR: or, token.LAND: and, token.ADD: sum, token.SUB: sum, token.MUL: product, token.QUO: product, token.REM: product,
	token.EQL: comparison, token.NEQ: comparison, token.LSS: comparison, token.LEQ: comparison, token.GTR: comparison, token.GEQ: comparison,
}

func atom(text string) term { return term{text, primary} }

// within returns the term as an operand that must bind at least so tightly.
func (x term) within(precedence int) string {
	if x.precedence < precedence {
		return "(" + x.text + ")"
	}
	return x.text
}

func (t *translator) unary(e *ast.UnaryExpr) term {
	operand := t.expression(e.X)
	text := operand.within(primary)
	switch e.Op {
	case token.ADD:
		return operand
	case token.AND:
		if t.table(t.info.TypeOf(e)) == "" && !t.isPicked(e.X) {
			return operand
		}
	case token.SUB:
		if text[0] == '-' {
			text = "(" + text + ")"
		}
		return atom("-" + text)
	case token.NOT:
		return atom("!" + text)
	case token.XOR:
		return atom("~" + text)
	}
	return atom(t.refuse(e.Pos(), "kernel code cannot use %s", types.ExprString(e)))
}

func (t *translator) binary(op token.Token, left, right ast.Expr) term {
	if t.isReference(t.info.TypeOf(left)) {
		return atom(t.refuse(left.Pos(), "only pointers to rows of a table can be compared"))
	}
	x, y := t.expression(left), t.expression(right)
	if helper := t.helper(op, left, right); helper != "" {
		return atom(call(helper, x.text, y.text))
	}
	level := precedences[op]
	switch {
	case op == token.AND_NOT:
		return term{x.within(primary) + " & ~" + y.within(primary), bitwise}
	case level == bitwise:
		first := x.within(primary)
		if inner, ok := left.(*ast.BinaryExpr); ok && inner.Op == op {
			first = x.text
		}
		return term{first + " " + op.String() + " " + y.within(primary), bitwise}
	case level == comparison:
		return term{x.within(sum) + " " + op.String() + " " + y.within(sum), level}
	}
	return term{x.within(level) + " " + op.String() + " " + y.within(level+1), level}
}

// helper returns the function of the package shaders that does what Go's operator does, where GLSL's would not.
func (t *translator) helper(op token.Token, left, right ast.Expr) string {
	of := t.info.TypeOf(left)
	switch {
	case isFloat(of) && (op == token.MUL || op == token.QUO):
		return t.refuse(left.Pos(), "devices round %s differently: use kernel.Mul, Mul32 or Reciprocal", op)
	case isFloat(of):
		return map[token.Token]string{token.ADD: "go_add", token.SUB: "go_sub"}[op]
	case isOffset(of) && op == token.ADD && t.info.Types[left].Value == nil && t.info.Types[right].Value == nil:
		return "offset_add"
	case isOffset(of) && op == token.MUL:
		return "offset_mul"
	case isOffset(of) && op == token.SHL:
		return "offset_shl"
	case op == token.SHL && !t.isBelow(right, 32):
		return "go_shl"
	case op == token.SHR && !t.isBelow(right, 32):
		return "go_shr"
	case scalar(of) == "int":
		return map[token.Token]string{token.QUO: "go_div", token.REM: "go_rem"}[op]
	}
	return ""
}

// isBelow reports whether a count of bits is plainly below a limit.
func (t *translator) isBelow(e ast.Expr, limit int64) bool {
	if value := t.info.Types[e].Value; value != nil {
		return constant.Compare(value, token.LSS, constant.MakeInt64(limit))
	}
	masked, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && (masked.Op == token.AND && t.isBelow(masked.Y, limit) || masked.Op == token.REM && t.isBelow(masked.Y, limit+1))
}

func (t *translator) conversion(to types.Type, e ast.Expr) term {
	from := t.info.TypeOf(e)
	name := t.typeName(e.Pos(), to)
	switch {
	case isOffset(to) && scalar(from) != "uint":
		return atom(t.refuse(e.Pos(), "only a uint32 converts to an Offset: use kernel.Step for a signed count"))
	case isOffset(to) && !isOffset(from):
		return atom(call("offset_of", t.value(e)))
	case name == t.typeName(e.Pos(), from):
		return t.expression(e)
	case scalar(to) == "":
		return atom(t.refuse(e.Pos(), "kernel code does not convert between structs"))
	}
	return atom(call(name, t.value(e)))
}
