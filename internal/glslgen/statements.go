package glslgen

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

func (t *translator) block(list ...ast.Stmt) {
	t.line("{")
	t.indented(list)
	t.line("}")
}

func (t *translator) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.BlockStmt:
		t.block(s.List...)
	case *ast.DeclStmt:
		t.variables(s.Decl.(*ast.GenDecl))
	case *ast.IfStmt:
		t.ifChain(s)
	case *ast.SwitchStmt:
		t.switchChain(s)
	case *ast.ForStmt:
		condition := ""
		if s.Cond != nil {
			condition = t.value(s.Cond)
		}
		t.line("for (%s; %s; %s) {", t.simple(s.Init), condition, t.simple(s.Post))
		t.loopBody(s.Body)
	case *ast.RangeStmt:
		t.rangeLoop(s)
	case *ast.ReturnStmt:
		t.leave(s)
	case *ast.BranchStmt:
		if s.Label != nil || s.Tok == token.FALLTHROUGH {
			t.refuse(s.Pos(), "kernel code has no labels and no fallthrough")
		}
		t.line("%s;", s.Tok)
	default:
		if text := t.simple(s); text != "" {
			t.line("%s;", text)
		}
	}
}

// simple returns a statement that may stand in the heading of a loop.
func (t *translator) simple(s ast.Stmt) string {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
		return ""
	case *ast.ExprStmt:
		return t.value(s.X)
	case *ast.IncDecStmt:
		if !isFloat(t.info.TypeOf(s.X)) && !t.isPicked(s.X) {
			return t.value(s.X) + s.Tok.String()
		}
	case *ast.AssignStmt:
		return t.assignment(s)
	}
	return t.refuse(s.Pos(), "kernel code has no such statement")
}

func (t *translator) assignment(s *ast.AssignStmt) string {
	if len(s.Lhs) > 1 {
		return t.refuse(s.Pos(), "kernel code assigns one value at a time")
	}
	left, right := s.Lhs[0], s.Rhs[0]
	name, _ := left.(*ast.Ident)
	switch {
	case name != nil && name.Name == "_":
		return t.value(right)
	case s.Tok == token.DEFINE:
		return t.define(t.info.Defs[name], right)
	case t.isReference(t.info.TypeOf(left)):
		return t.refuse(s.Pos(), "a pointer cannot be changed, unless it points to a row of a table")
	case s.Tok == token.ASSIGN:
		return t.set(left, t.value(right))
	}
	op := s.Tok - token.ADD_ASSIGN + token.ADD
	result := t.binary(op, left, right)
	if result.precedence != primary && op != token.AND_NOT && !t.isPicked(left) {
		return fmt.Sprintf("%s %s %s", t.value(left), s.Tok, t.value(right))
	}
	return t.set(left, result.text)
}

// isPicked reports whether a place has no name in GLSL, but is reached through the function component.
func (t *translator) isPicked(place ast.Expr) bool {
	index, ok := ast.Unparen(place).(*ast.IndexExpr)
	return ok && (t.picksComponent(index) || t.isPicked(index.X))
}

func (t *translator) set(place ast.Expr, value string) string {
	if !t.isPicked(place) {
		return t.value(place) + " = " + value
	}
	index := ast.Unparen(place).(*ast.IndexExpr)
	return t.set(index.X, call("with_component", t.value(index.X), t.index(index), value))
}

// define returns the declaration of a local. Without a value it is zero.
func (t *translator) define(v types.Object, value ast.Expr) string {
	switch {
	case isDropped(v.Type()):
		return ""
	case value == nil:
		return fmt.Sprintf("%s %s = %s", t.typeName(v.Pos(), v.Type()), t.local(v), t.zero(v.Pos(), v.Type()))
	case t.isReference(v.Type()):
		if !t.isFixed(value, v) {
			t.refuse(value.Pos(), "a local pointer must name one fixed place: copy the index or the row to a new variable first")
		}
		t.aliases[v] = t.value(value)
		return ""
	}
	return fmt.Sprintf("%s %s = %s", t.typeName(v.Pos(), v.Type()), t.local(v), t.value(value))
}

// isFixed reports whether an expression names the same place for as long as a pointer to it is in scope.
func (t *translator) isFixed(place ast.Expr, pointer types.Object) bool {
	switch place := place.(type) {
	case *ast.Ident:
		return true
	case *ast.UnaryExpr:
		return t.isFixed(place.X, pointer)
	case *ast.SelectorExpr:
		if t.table(t.info.TypeOf(place.X)) != "" {
			return t.isSteady(place.X, pointer)
		}
		return t.isFixed(place.X, pointer)
	case *ast.IndexExpr:
		return t.isFixed(place.X, pointer) && t.isSteady(place.Index, pointer)
	}
	return false
}

// isSteady reports whether a value is a constant, or a variable that is not assigned in the scope of a pointer.
func (t *translator) isSteady(value ast.Expr, pointer types.Object) bool {
	if t.info.Types[value].Value != nil {
		return true
	}
	if _, ok := value.(*ast.Ident); !ok {
		return false
	}
	later := &effects{written: map[types.Object]bool{}, used: map[types.Object]bool{}, aliases: map[types.Object]types.Object{}}
	ast.Inspect(t.function, func(node ast.Node) bool {
		if node != nil && node.Pos() > pointer.Pos() && node.Pos() < pointer.Parent().End() {
			t.note(later, node)
		}
		return true
	})
	return !later.written[t.owner(later, value)]
}

func (t *translator) variables(decl *ast.GenDecl) {
	if decl.Tok == token.TYPE {
		t.refuse(decl.Pos(), "kernel code declares its types outside functions")
	}
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		for i, name := range spec.Names {
			var value ast.Expr
			if i < len(spec.Values) {
				value = spec.Values[i]
			}
			if value != nil && t.isReference(t.info.TypeOf(value)) {
				t.refuse(name.Pos(), "declare a local pointer with :=")
			} else if text := t.define(t.info.Defs[name], value); text != "" {
				t.line("%s;", text)
			}
		}
	}
}

func (t *translator) ifChain(s *ast.IfStmt) {
	if s.Init != nil {
		t.block(s.Init, &ast.IfStmt{Cond: s.Cond, Body: s.Body, Else: s.Else})
		return
	}
	for opening := "if"; s != nil; opening = "} else if" {
		t.line("%s (%s) {", opening, t.value(s.Cond))
		t.indented(s.Body.List)
		rest := s.Else
		if s, _ = rest.(*ast.IfStmt); rest != nil && (s == nil || s.Init != nil) {
			list := []ast.Stmt{rest}
			if block, ok := rest.(*ast.BlockStmt); ok {
				list = block.List
			}
			t.line("} else {")
			t.indented(list)
			break
		}
	}
	t.line("}")
}

// switchChain writes a switch as a chain of ifs, which drivers compile more reliably.
func (t *translator) switchChain(s *ast.SwitchStmt) {
	if s.Init != nil {
		t.block(s.Init, &ast.SwitchStmt{Switch: s.Switch, Tag: s.Tag, Body: s.Body})
		return
	}
	tag := ""
	if s.Tag != nil {
		if tag = t.value(s.Tag); strings.ContainsAny(tag, " (") {
			t.line("{")
			t.depth++
			defer func() { t.depth--; t.line("}") }()
			t.line("%s switch_tag = %s;", t.typeName(s.Pos(), t.info.TypeOf(s.Tag)), tag)
			tag = "switch_tag"
		}
	}
	var otherwise []ast.Stmt
	opening := "if"
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		t.refuseBreaks(clause)
		if clause.List == nil {
			otherwise = clause.Body
			continue
		}
		var tests []string
		for _, e := range clause.List {
			if tag == "" {
				tests = append(tests, t.value(e))
			} else {
				tests = append(tests, tag+" == "+t.expression(e).within(primary))
			}
		}
		t.line("%s (%s) {", opening, strings.Join(tests, " || "))
		t.indented(clause.Body)
		opening = "} else if"
	}
	if opening == "if" {
		t.block(otherwise...)
		return
	}
	if len(otherwise) > 0 {
		t.line("} else {")
		t.indented(otherwise)
	}
	t.line("}")
}

func (t *translator) refuseBreaks(clause *ast.CaseClause) {
	ast.Inspect(clause, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return false
		case *ast.BranchStmt:
			if node.Tok == token.BREAK {
				t.refuse(node.Pos(), "kernel code does not break out of a switch")
			}
		}
		return true
	})
}

func (t *translator) rangeLoop(s *ast.RangeStmt) {
	counter := scalar(t.info.TypeOf(s.X))
	if counter == "" || s.Tok == token.ASSIGN {
		t.refuse(s.Pos(), "kernel code ranges over integers only, with a new variable or none")
		return
	}
	name := fmt.Sprint("turn_", t.depth)
	if key, ok := s.Key.(*ast.Ident); ok && key.Name != "_" {
		v := t.info.Defs[key]
		name = t.local(v)
		if t.effectsOf(t.info.Defs[t.function.Name].(*types.Func)).written[v] {
			t.refuse(key.Pos(), "the variable of a range must not be assigned")
		}
	}
	start := name + " = " + t.zero(s.Pos(), t.info.TypeOf(s.X))
	limit := t.value(s.X)
	if t.info.Types[s.X].Value == nil {
		// Go evaluates the limit once.
		start += fmt.Sprintf(", limit_%d = %s", t.depth, limit)
		limit = fmt.Sprint("limit_", t.depth)
	}
	t.line("for (%s %s; %s < %s; %s++) {", counter, start, name, limit, name)
	t.loopBody(s.Body)
}
