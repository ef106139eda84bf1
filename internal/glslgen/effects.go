package glslgen

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
)

// effects is what a function does, with all that it calls, to the things that it does not own.
type effects struct {
	// written has pointer parameters and fields of the worker. used has fields alone.
	written, used map[types.Object]bool
	aliases       map[types.Object]types.Object
	complete      bool
}

// writes reports whether a function writes through one of its parameters.
func (p *program) writes(f *types.Func, parameter *types.Var) bool {
	if !p.isReference(parameter.Type()) {
		return false
	}
	if p.functions[f] == nil {
		return parameter.Name() == "out"
	}
	return p.effectsOf(f).written[parameter]
}

func (p *program) effectsOf(f *types.Func) *effects {
	if e := p.effects[f]; e != nil {
		if !e.complete {
			p.refuse(f.Pos(), "kernel code has no recursion")
		}
		return e
	}
	e := &effects{written: map[types.Object]bool{}, used: map[types.Object]bool{}, aliases: map[types.Object]types.Object{}}
	p.effects[f] = e
	if decl := p.functions[f]; decl != nil {
		ast.Inspect(decl.Body, func(node ast.Node) bool {
			p.note(e, node)
			return true
		})
	}
	e.complete = true
	return e
}

func (p *program) note(e *effects, node ast.Node) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		name, ok := node.Lhs[0].(*ast.Ident)
		if !ok || node.Tok != token.DEFINE {
			e.written[p.owner(e, node.Lhs[0])] = true
		} else if v := p.info.Defs[name]; v != nil && p.isReference(v.Type()) {
			e.aliases[v] = p.owner(e, node.Rhs[0])
		}
	case *ast.IncDecStmt:
		e.written[p.owner(e, node.X)] = true
	case *ast.SelectorExpr:
		if field := p.stateField(node); field != nil {
			e.used[field] = true
		}
	case *ast.CallExpr:
		f, args := p.callee(node)
		if f == nil {
			return
		}
		inner := p.effectsOf(f)
		maps.Copy(e.used, inner.used)
		for field := range inner.used {
			e.written[field] = e.written[field] || inner.written[field]
		}
		for i, parameter := range parameters(f) {
			if p.writes(f, parameter) {
				e.written[p.owner(e, args[i])] = true
			}
		}
	}
}

// owner returns the variable, or the field of the worker, that holds a place. A row of a table has none.
func (p *program) owner(e *effects, place ast.Expr) types.Object {
	switch place := place.(type) {
	case *ast.Ident:
		v := p.info.ObjectOf(place)
		if owner, ok := e.aliases[v]; ok {
			return owner
		}
		return v
	case *ast.SelectorExpr:
		if field := p.stateField(place); field != nil {
			return field
		}
		if p.info.Selections[place] != nil && p.table(p.info.TypeOf(place.X)) == "" {
			return p.owner(e, place.X)
		}
	case *ast.IndexExpr:
		return p.owner(e, place.X)
	case *ast.StarExpr:
		return p.owner(e, place.X)
	case *ast.UnaryExpr:
		return p.owner(e, place.X)
	case *ast.ParenExpr:
		return p.owner(e, place.X)
	}
	return nil
}

// stateField returns the field of the worker that an expression selects, or nil.
func (p *program) stateField(e *ast.SelectorExpr) types.Object {
	if s := p.info.Selections[e]; s != nil && s.Kind() == types.FieldVal && isWorker(s.Recv()) {
		return s.Obj()
	}
	return nil
}

// callee returns the function that is called, and an argument for each of its [parameters].
// It returns nil for a conversion or a built-in function.
func (p *program) callee(e *ast.CallExpr) (*types.Func, []ast.Expr) {
	args := e.Args
	name, _ := e.Fun.(*ast.Ident)
	if selector, ok := e.Fun.(*ast.SelectorExpr); ok {
		name = selector.Sel
		if s := p.info.Selections[selector]; s != nil && s.Kind() == types.MethodVal {
			args = append([]ast.Expr{selector.X}, args...)
		}
	}
	f, ok := p.info.Uses[name].(*types.Func)
	if !ok || len(args) != len(parameters(f)) {
		return nil, nil
	}
	return f, args
}
