package glslgen

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// value returns the text of an expression. A pointer, unless to a row, stands for what it points to.
func (t *translator) value(e ast.Expr) string { return t.expression(e).text }

func (t *translator) expression(e ast.Expr) term {
	if known := t.info.Types[e]; known.Value != nil {
		return t.constant(e, known)
	} else if known.IsNil() {
		return atom(noRow)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.Ident:
		v := t.info.ObjectOf(e)
		if place, ok := t.aliases[v]; ok {
			return atom(place)
		}
		if _, ok := v.(*types.Var); ok && v.Parent() != v.Pkg().Scope() {
			return atom(t.local(v))
		}
	case *ast.SelectorExpr:
		if s := t.info.Selections[e]; s != nil && s.Kind() == types.FieldVal {
			return atom(t.selection(e.X, s.Index()))
		}
	case *ast.IndexExpr:
		if t.picksComponent(e) {
			return atom(call("component", t.value(e.X), t.index(e)))
		}
		return atom(t.value(e.X) + "[" + t.value(e.Index) + "]")
	case *ast.StarExpr:
		if t.table(t.info.TypeOf(e.X)) == "" {
			return t.expression(e.X)
		}
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.BinaryExpr:
		return t.binary(e.Op, e.X, e.Y)
	case *ast.CompositeLit:
		return atom(t.composite(e))
	case *ast.CallExpr:
		return t.call(e)
	}
	return atom(t.refuse(e.Pos(), "kernel code cannot use %s", types.ExprString(e)))
}

func (t *translator) index(e *ast.IndexExpr) string {
	return t.conversion(types.Typ[types.Uint32], e.Index).text
}

// picksComponent reports whether an expression indexes a vector, or rows of doubles, by a variable, which not every driver can.
func (t *translator) picksComponent(e ast.Expr) bool {
	index, ok := ast.Unparen(e).(*ast.IndexExpr)
	if !ok || t.info.Types[index.Index].Value != nil {
		return false
	}
	of := t.info.TypeOf(index.X).Underlying()
	if pointer, ok := of.(*types.Pointer); ok {
		of = pointer.Elem().Underlying()
	}
	array, ok := of.(*types.Array)
	if !ok || isVector(array) {
		return ok
	}
	// NVIDIA's compiler keeps an array that is so indexed in memory, and rounds its doubles to floats there.
	row, ok := array.Elem().Underlying().(*types.Array)
	wide := ok && scalar(row.Elem()) == "double"
	if scalar(array.Elem()) == "double" || wide && (!isVector(row) || array.Len() < 2 || array.Len() > 4) {
		t.refuse(e.Pos(), "a variable may index float64 values only in up to four rows of up to four")
	}
	return wide
}

// constant returns a constant's name if it has one of the right type, and otherwise its value.
func (t *translator) constant(e ast.Expr, known types.TypeAndValue) term {
	of := scalar(known.Type)
	if of == "" {
		return atom(t.typeName(e.Pos(), known.Type))
	}
	if isOffset(known.Type) && constant.Compare(known.Value, token.GTR, constant.MakeInt64(1<<31)) {
		t.refuse(e.Pos(), "an Offset stops at 2^31 on a GPU")
	}
	name, _ := e.(*ast.Ident)
	if selector, ok := e.(*ast.SelectorExpr); ok {
		name = selector.Sel
	}
	if c, ok := t.info.Uses[name].(*types.Const); ok && t.constantType(c) == of {
		return atom(global(c))
	}
	source := types.ExprString(ast.Unparen(e))
	text := t.literal(e.Pos(), known.Value, of, strings.HasPrefix(source, "0x"))
	ast.Inspect(e, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		if c, ok := t.info.Uses[name].(*types.Const); ok && c.Pkg() != nil && !strings.HasSuffix(text, "*/") {
			text += " /* " + source + " */"
		}
		return true
	})
	return atom(text)
}

// selection follows a path of fields from a value.
func (t *translator) selection(from ast.Expr, path []int) string {
	of := t.info.TypeOf(from)
	text, inWorker := "", isWorker(of)
	if !inWorker {
		text = t.value(from)
	}
	for step, i := range path {
		if table := t.table(of); table != "" {
			text = table + "[" + text + "]"
		}
		if pointer, ok := of.Underlying().(*types.Pointer); ok {
			of = pointer.Elem()
		}
		holder := of.Underlying().(*types.Struct)
		field := holder.Field(i)
		of = field.Type()
		switch {
		case inWorker && step < len(path)-1: // an embedded struct's fields are the worker's own
		case inWorker:
			text = "w_" + field.Name()
			// What the worker only points to is shared by all threads, and the package shaders declares it.
			if !t.isReference(of) && !slices.Contains(t.state, field) {
				t.state = append(t.state, field)
			}
		case !slices.Contains(fieldsOf(holder), field):
			return t.refuse(from.Pos(), "the field %s does not exist on a GPU", field.Name())
		default:
			text += "." + escape(field.Name())
		}
	}
	return text
}

func (t *translator) composite(e *ast.CompositeLit) string {
	of := t.info.TypeOf(e)
	if len(e.Elts) == 0 {
		return t.zero(e.Pos(), of)
	}
	var args []string
	switch under := of.Underlying().(type) {
	case *types.Array:
		args = slices.Repeat([]string{t.zero(e.Pos(), under.Elem())}, int(under.Len()))
		for i, element := range e.Elts {
			args[i] = t.value(element)
		}
	case *types.Struct:
		given := map[types.Object]ast.Expr{}
		for i, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				given[t.info.Uses[pair.Key.(*ast.Ident)]] = pair.Value
			} else {
				given[under.Field(i)] = element
			}
		}
		for _, field := range fieldsOf(under) {
			if element := given[field]; element != nil {
				args = append(args, t.value(element))
			} else {
				args = append(args, t.zero(e.Pos(), field.Type()))
			}
		}
	}
	return call(t.typeName(e.Pos(), of), args...)
}

func (t *translator) call(e *ast.CallExpr) term {
	if t.info.Types[e.Fun].IsType() {
		return t.conversion(t.info.TypeOf(e), e.Args[0])
	}
	if name := types.ExprString(e.Fun); t.info.Types[e.Fun].IsBuiltin() && (name == "min" || name == "max") {
		if isFloat(t.info.TypeOf(e)) {
			name = "go_" + name
		}
		text := t.value(e.Args[0])
		for _, arg := range e.Args[1:] {
			text = call(name, text, t.value(arg))
		}
		return atom(text)
	}
	f, args := t.callee(e)
	if f == nil || !t.mayCall(f) {
		return atom(t.refuse(e.Pos(), "kernel code cannot call %s", types.ExprString(e.Fun)))
	}
	var list []string
	var places []place
	for i, parameter := range parameters(f) {
		if isDropped(parameter.Type()) {
			continue
		}
		var text string
		if i == 0 && len(args) > len(e.Args) {
			path := t.info.Selections[e.Fun.(*ast.SelectorExpr)].Index()
			text = t.selection(args[0], path[:len(path)-1])
		} else {
			text = t.value(args[i])
		}
		if t.isReference(parameter.Type()) {
			places = append(places, place{text, t.writes(f, parameter)})
		}
		if table, _, _ := strings.Cut(text, "["); slices.Contains(slices.Collect(maps.Values(t.tables)), table) && !t.writes(f, parameter) {
			text = t.copied(parameter.Type(), text)
		}
		list = append(list, text)
	}
	t.refuseOverlap(e, f, places)
	return atom(call(global(f), list...))
}

// mayCall reports whether a function is kernel code, or in a package that has intrinsics.
func (t *translator) mayCall(f *types.Func) bool {
	if receiver := f.Signature().Recv(); receiver != nil && types.IsInterface(receiver.Type()) {
		return false
	}
	dir := strings.TrimPrefix(f.Pkg().Path(), module+"/")
	return t.functions[f] != nil || sharedDirs[dir] != "" || dir == describedDir
}

// place is something that a function reaches through a pointer.
type place struct {
	text    string
	written bool
}

// refuseOverlap refuses a call in which copying parameters in and out would differ from pointing to them.
func (t *translator) refuseOverlap(e *ast.CallExpr, f *types.Func, places []place) {
	passed := len(places)
	inner := t.effectsOf(f)
	for field := range inner.used {
		places = append(places, place{"w_" + field.Name(), inner.written[field]})
	}
	holds := func(whole, part string) bool {
		return whole == part || strings.HasPrefix(part, whole+".") || strings.HasPrefix(part, whole+"[")
	}
	for i, a := range places[:passed] {
		for _, b := range places[i+1:] {
			if (a.written || b.written) && (holds(a.text, b.text) || holds(b.text, a.text)) {
				t.refuse(e.Pos(), "%s reaches %s in two ways, and writes to it", f.Name(), a.text)
			}
		}
	}
}
