package glslgen

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// translator writes the GLSL of one file.
type translator struct {
	*program
	text     []byte
	depth    int
	borrowed []*types.Named // structs that the file must declare for other packages
	state    []*types.Var   // fields of the worker that it uses

	function *ast.FuncDecl
	exits    exits
	aliases  map[types.Object]string // what each local pointer names
}

func (p *program) translate(file *ast.File) string {
	t := &translator{program: p}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			t.declareFunction(decl)
		case *ast.GenDecl:
			t.declare(decl)
		}
	}
	if len(t.state) > 0 {
		t.line("")
	}
	for _, field := range t.state {
		t.line("%s w_%s = %s;", t.typeName(field.Pos(), field.Type()), field.Name(), t.zero(field.Pos(), field.Type()))
	}
	for i := 0; i < len(t.borrowed); i++ {
		t.declareStruct(t.borrowed[i])
	}
	return string(t.text)
}

func (t *translator) line(format string, args ...any) {
	t.text = fmt.Appendf(t.text, strings.Repeat("\t", t.depth)+format+"\n", args...)
}

func (t *translator) declare(decl *ast.GenDecl) {
	if decl.Tok == token.CONST {
		t.line("")
	}
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			named, ok := t.info.Defs[spec.Name].Type().(*types.Named)
			if !ok {
				continue
			}
			if isDropped(named) {
				t.declarePromoted(named)
			} else if _, ok := named.Underlying().(*types.Struct); ok {
				t.declareStruct(named)
			}
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				c, ok := t.info.Defs[name].(*types.Const)
				if !ok && name.Name != "_" {
					t.refuse(name.Pos(), "kernel code has no package variables")
				} else if ok && t.constantType(c) != "" {
					t.declareConstant(c)
				}
			}
		}
	}
}

func (t *translator) declareConstant(c *types.Const) {
	of := t.constantType(c)
	if value := t.literal(c.Pos(), c.Val(), of, false); isFloat(c.Type()) {
		t.line("#define %s %s", global(c), value) // glslang does not take a double from its bits for a constant
	} else {
		t.line("const %s %s = %s;", of, global(c), value)
	}
}

func (t *translator) declareStruct(named *types.Named) {
	name := global(named.Obj())
	var zeros, copies []string
	t.line("\nstruct %s {", name)
	for _, field := range fieldsOf(named.Underlying().(*types.Struct)) {
		t.line("\t%s %s;", t.typeName(field.Pos(), field.Type()), escape(field.Name()))
		zeros = append(zeros, t.zero(field.Pos(), field.Type()))
		copies = append(copies, t.copied(field.Type(), "v."+escape(field.Name())))
	}
	t.line("};")
	if t.tables[named.Obj()] == "" {
		t.line("const %s zero_%s = %s;", name, name, call(name, zeros...))
		t.line("#define copy_%s(v) %s", name, call(name, copies...))
	}
}

// copied returns a value as one that is in no storage block. NVIDIA's compiler
// does not pass a struct from a readonly or restrict block to a function.
func (t *translator) copied(of types.Type, value string) string {
	if t.isReference(of) {
		of = of.Underlying().(*types.Pointer).Elem()
	}
	if _, ok := of.Underlying().(*types.Struct); ok && namedOf(of) != nil {
		return call("copy_"+global(namedOf(of).Obj()), value)
	}
	return value
}

// declarePromoted gives a decoder the methods of one that it embeds, under its own prefix.
func (t *translator) declarePromoted(decoder *types.Named) {
	for method := range types.NewMethodSet(decoder).Methods() {
		f := method.Obj().(*types.Func)
		if len(method.Index()) == 1 || !f.Exported() || t.functions[f] == nil {
			continue
		}
		heading, args := t.signature(f, global(decoder.Obj())+"_"+f.Name())
		forward := call(global(f), args...)
		if f.Signature().Results().Len() > 0 {
			forward = "return " + forward
		}
		t.line("\n%s {\n\t%s;\n}", heading, forward)
	}
}

func (t *translator) declareFunction(decl *ast.FuncDecl) {
	f := t.info.Defs[decl.Name].(*types.Func)
	t.function, t.aliases = decl, map[types.Object]string{}
	heading, _ := t.signature(f, global(f))
	t.line("\n%s {", heading)
	t.body(decl.Body.List, f.Signature().Results())
	t.line("}")
}

// parameters returns a function's receiver, if it has one, and its parameters.
func parameters(f *types.Func) []*types.Var {
	list := slices.Collect(f.Signature().Params().Variables())
	if receiver := f.Signature().Recv(); receiver != nil {
		return slices.Insert(list, 0, receiver)
	}
	return list
}

// signature returns the heading of a function, and the names of its parameters.
func (t *translator) signature(f *types.Func, name string) (heading string, names []string) {
	result := "void"
	switch results := f.Signature().Results(); {
	case results.Len() > 1 || results.Len() == 1 && results.At(0).Name() != "":
		t.refuse(f.Pos(), "a function of kernel code has at most one result, without a name")
	case results.Len() == 1:
		result = t.typeName(f.Pos(), results.At(0).Type())
	}
	var list []string
	for i, v := range parameters(f) {
		if isDropped(v.Type()) {
			continue
		}
		of, name := v.Type(), escape(v.Name())
		if name == "" || name == "_" {
			name = fmt.Sprint("unused", i)
		}
		if t.isReference(of) {
			of = of.Underlying().(*types.Pointer).Elem()
		}
		text := t.typeName(v.Pos(), of) + " " + name
		if t.writes(f, v) {
			text = "inout " + text
		}
		list, names = append(list, text), append(names, name)
	}
	return result + " " + call(name, list...), names
}

// local returns the name of a variable. GLSL's scopes are not quite Go's, so one that hides another is renamed.
func (t *translator) local(v types.Object) string {
	hidden := 0
	for scope := v.Parent().Parent(); scope != nil && scope != v.Pkg().Scope(); scope = scope.Parent() {
		if outer, ok := scope.Lookup(v.Name()).(*types.Var); ok && outer.Pos() < v.Pos() {
			hidden++
		}
	}
	if hidden > 0 {
		return fmt.Sprintf("%s_%d", v.Name(), hidden+1)
	}
	return escape(v.Name())
}
