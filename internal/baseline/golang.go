// Package baseline lists what the Go API and the C headers promise, one fact to a line.
// Its test holds them to the lists in testdata/v1: a compatible change only adds lines.
package baseline

import (
	"fmt"
	"go/types"
	"strings"
)

// GoAPI lists the exported declarations of a package. Methods whose signatures have internal
// types are left out, since no user can call them.
func GoAPI(pkg *types.Package, module string) []string {
	l := lister{module: module, pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name); object := object.(type) {
		case *types.Const:
			l.add(object, "const %s %s = %s", name, l.name(object.Type()), object.Val().ExactString())
		case *types.Var:
			l.add(object, "var %s %s", name, l.name(object.Type()))
		case *types.Func:
			l.add(object, "func %s%s", name, l.signature(object.Signature()))
		case *types.TypeName:
			if object.Exported() {
				l.addType(object)
			}
		}
	}
	return l.lines
}

type lister struct {
	module string
	pkg    *types.Package
	lines  []string
}

func (l *lister) path(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), l.module+"/") }

func (l *lister) add(object types.Object, format string, args ...any) {
	if object.Exported() {
		l.lines = append(l.lines, l.path(l.pkg)+": "+fmt.Sprintf(format, args...))
	}
}

func (l *lister) name(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + l.signature(signature)
	}
	return types.TypeString(t, l.path)
}

// signature leaves out the names of parameters, which are free to change.
func (l *lister) signature(s *types.Signature) string {
	tuple := func(t *types.Tuple, variadic bool) string {
		var names []string
		for v := range t.Variables() {
			names = append(names, l.name(v.Type()))
		}
		if variadic {
			names[len(names)-1] = "..." + strings.TrimPrefix(names[len(names)-1], "[]")
		}
		return "(" + strings.Join(names, ", ") + ")"
	}
	var generic string
	for parameter := range s.TypeParams().TypeParams() {
		generic += fmt.Sprintf("[%s %s]", parameter, l.name(parameter.Constraint()))
	}
	return generic + tuple(s.Params(), s.Variadic()) + " " + tuple(s.Results(), false)
}

func (l *lister) addType(object *types.TypeName) {
	name, t := object.Name(), object.Type()
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		l.add(object, "type %s struct", name)
		for i := range underlying.NumFields() {
			field := underlying.Field(i)
			l.add(field, "field %s.%s %s", name, field.Name(), strings.TrimSpace(l.name(field.Type())+" "+underlying.Tag(i)))
		}
	case *types.Interface:
		// One line, because a new method breaks those who implement it.
		l.add(object, "type %s %s", name, l.name(underlying))
		return
	default:
		l.add(object, "type %s %s", name, l.name(underlying))
	}
	if types.Comparable(t) {
		l.add(object, "type %s is comparable", name)
	}
	for receiver, set := range map[string]*types.MethodSet{name: types.NewMethodSet(t), "*" + name: types.NewMethodSet(types.NewPointer(t))} {
		for method := range set.Methods() {
			if signature := l.signature(method.Type().(*types.Signature)); !strings.Contains(signature, "internal/") {
				l.add(method.Obj(), "method (%s) %s%s", receiver, method.Obj().Name(), signature)
			}
		}
	}
}
