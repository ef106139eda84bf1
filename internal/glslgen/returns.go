package glslgen

import (
	"go/ast"
	"go/types"
	"slices"
)

// A function that returns early is given one exit. Drivers inline every call,
// and would wrap each such body in a loop to break out of, which is slow to compile.

// exits is the state of that rewriting within one function.
type exits struct {
	early bool
	// loops counts those around the current statement. Flagging tells that a
	// statement further on must learn of a return here, and flagged that any must.
	loops             int
	flagging, flagged bool
}

func (t *translator) body(list []ast.Stmt, results *types.Tuple) {
	last := len(list) - 1
	t.exits = exits{early: slices.ContainsFunc(list, func(s ast.Stmt) bool {
		_, final := s.(*ast.ReturnStmt)
		return mayReturn(s) && (!final || s != list[last])
	})}
	if !t.exits.early {
		t.indented(list)
		return
	}
	if results.Len() > 0 {
		of := results.At(0).Type()
		t.line("\t%s go_result = %s;", t.typeName(t.function.Pos(), of), t.zero(t.function.Pos(), of))
	}
	start := len(t.text)
	t.indented(list)
	if t.exits.flagged {
		t.text = slices.Insert(t.text, start, []byte("\tbool go_returned = false;\n")...)
	}
	if results.Len() > 0 {
		t.line("\treturn go_result;")
	}
}

func (t *translator) indented(list []ast.Stmt) {
	t.depth++
	defer func() { t.depth-- }()
	for i, s := range list {
		rest := list[i+1:]
		if !t.exits.early || !mayReturn(s) || len(rest) == 0 || t.exits.loops > 0 {
			t.statement(s)
			continue
		}
		if joined := withOtherwise(s, rest); joined != nil {
			t.statement(joined)
			return
		}
		t.flagging(func() { t.statement(s) })
		t.line("if (!go_returned) {")
		t.indented(rest)
		t.line("}")
		return
	}
}

func (t *translator) flagging(f func()) {
	before := t.exits.flagging
	t.exits.flagging = true
	f()
	t.exits.flagging = before
}

// loopBody ends a loop whose heading has been written.
func (t *translator) loopBody(body *ast.BlockStmt) {
	nested := t.exits.loops > 0 && mayReturn(body)
	t.exits.loops++
	if nested {
		t.flagging(func() { t.indented(body.List) })
	} else {
		t.indented(body.List)
	}
	t.exits.loops--
	t.line("}")
	if nested {
		t.line("if (go_returned) { break; }")
	}
}

func (t *translator) leave(s *ast.ReturnStmt) {
	switch {
	case len(s.Results) > 0 && !t.exits.early:
		t.line("return %s;", t.value(s.Results[0]))
	case len(s.Results) > 0:
		t.line("go_result = %s;", t.value(s.Results[0]))
	}
	if t.exits.flagging {
		t.exits.flagged = true
		t.line("go_returned = true;")
	}
	if t.exits.loops > 0 {
		t.line("break;")
	}
}

func mayReturn(s ast.Stmt) (found bool) {
	for node := range ast.Preorder(s) {
		_, returns := node.(*ast.ReturnStmt)
		found = found || returns
	}
	return found
}

func endsInReturn(list []ast.Stmt) bool {
	if len(list) == 0 {
		return false
	}
	_, returns := list[len(list)-1].(*ast.ReturnStmt)
	return returns
}

// withOtherwise makes rest the last branch of an if or a switch whose every branch returns. For any other it returns nil.
func withOtherwise(s ast.Stmt, rest []ast.Stmt) ast.Stmt {
	switch s := s.(type) {
	case nil:
		if next, ok := rest[0].(*ast.IfStmt); ok && len(rest) == 1 {
			return next
		} else if ok {
			if joined := withOtherwise(next, rest[1:]); joined != nil {
				return joined
			}
		}
		return &ast.BlockStmt{List: rest}
	case *ast.IfStmt:
		if otherwise := withOtherwise(s.Else, rest); otherwise != nil && endsInReturn(s.Body.List) {
			return &ast.IfStmt{Init: s.Init, Cond: s.Cond, Body: s.Body, Else: otherwise}
		}
	case *ast.SwitchStmt:
		if !slices.ContainsFunc(s.Body.List, func(s ast.Stmt) bool {
			return s.(*ast.CaseClause).List == nil || !endsInReturn(s.(*ast.CaseClause).Body)
		}) {
			clauses := append(slices.Clip(s.Body.List), &ast.CaseClause{Body: rest})
			return &ast.SwitchStmt{Switch: s.Switch, Init: s.Init, Tag: s.Tag, Body: &ast.BlockStmt{List: clauses}}
		}
	}
	return nil
}
