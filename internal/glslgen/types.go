package glslgen

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"reflect"
	"slices"
	"strings"
)

const noRow = "0xffffffffu"

var (
	scalars = map[types.BasicKind]string{
		types.Uint32: "uint", types.Int32: "int", types.Int: "int", types.Bool: "bool", types.Float32: "float", types.Float64: "double",
		types.UntypedBool: "bool", types.UntypedInt: "uint", types.UntypedFloat: "double",
	}
	vectors = map[string]string{"uint": "uvec", "int": "ivec", "bool": "bvec", "float": "vec", "double": "dvec"}
)

// scalar returns the GLSL type of a number or a bool, and "" for anything else.
func scalar(t types.Type) string {
	basic, ok := t.Underlying().(*types.Basic)
	switch {
	case !ok:
		return ""
	case isOffset(t):
		return "uint"
	}
	return scalars[basic.Kind()]
}

func isFloat(t types.Type) bool { return scalar(t) == "float" || scalar(t) == "double" }

func isVector(a *types.Array) bool { return a.Len() >= 2 && a.Len() <= 4 && scalar(a.Elem()) != "" }

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// isDropped reports whether values of a type have no place in GLSL.
func isDropped(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, ok := t.Underlying().(*types.Struct)
	return ok && (isWorker(t) || len(fieldsOf(s)) == 0)
}

// fieldsOf returns the fields that a struct has in GLSL.
func fieldsOf(s *types.Struct) (fields []*types.Var) {
	for i := range s.NumFields() {
		f := s.Field(i)
		if reflect.StructTag(s.Tag(i)).Get("glsl") != "-" && (isPointer(f.Type()) || !isDropped(f.Type())) {
			fields = append(fields, f)
		}
	}
	return fields
}

// table returns the array that a pointer of type t indexes, or "".
func (p *program) table(t types.Type) string {
	if named := namedOf(t); named != nil && isPointer(t) {
		return p.tables[named.Obj()]
	}
	return ""
}

// isReference reports whether t is a pointer that GLSL has no value for.
func (p *program) isReference(t types.Type) bool { return isPointer(t) && p.table(t) == "" }

func (t *translator) typeName(pos token.Pos, of types.Type) string {
	if name := scalar(of); name != "" {
		return name
	}
	switch under := of.Underlying().(type) {
	case *types.Pointer:
		if t.table(of) != "" {
			return "uint"
		}
	case *types.Array:
		element := t.typeName(pos, under.Elem())
		if isVector(under) {
			return fmt.Sprint(vectors[element], under.Len())
		}
		base, _, _ := strings.Cut(element, "[")
		return fmt.Sprintf("%s[%d]%s", base, under.Len(), element[len(base):])
	case *types.Struct:
		if named := namedOf(of); named != nil && !isDropped(of) {
			// A struct of a package without kernel code, such as the error struct, goes where it is used.
			home := t.units[strings.TrimPrefix(named.Obj().Pkg().Path(), module+"/")]
			if (home == nil || len(home.files) == 0) && !slices.Contains(t.borrowed, named) {
				t.borrowed = append(t.borrowed, named)
			}
			return global(named.Obj())
		}
	}
	return t.refuse(pos, "kernel code cannot hold a %s", types.TypeString(of, (*types.Package).Name))
}

func (t *translator) zero(pos token.Pos, of types.Type) string {
	name := t.typeName(pos, of)
	switch under := of.Underlying().(type) {
	case *types.Pointer:
		return noRow
	case *types.Struct:
		return "zero_" + name
	case *types.Array:
		count := int(under.Len())
		if isVector(under) {
			count = 1
		}
		return call(name, slices.Repeat([]string{t.zero(pos, under.Elem())}, count)...)
	}
	if name == "bool" {
		return "false"
	}
	return t.literal(pos, constant.MakeInt64(0), name, false)
}

// literal returns a constant as a GLSL scalar of the named type.
func (t *translator) literal(pos token.Pos, value constant.Value, scalar string, hex bool) string {
	switch scalar {
	case "bool":
		return value.String()
	case "float":
		x, _ := constant.Float32Val(value)
		return floatLiteral(float64(x), "", fmt.Sprintf("uintBitsToFloat(%#xu)", math.Float32bits(x)))
	case "double":
		x, _ := constant.Float64Val(value)
		bits := math.Float64bits(x)
		return floatLiteral(x, "LF", fmt.Sprintf("packDouble2x32(uvec2(%#xu, %#xu))", uint32(bits), bits>>32))
	}
	n, exact := constant.Int64Val(constant.ToInt(value))
	format := "%d"
	if hex || n > 0xffff || n < -0xffff {
		format = "%#x"
	}
	switch {
	case exact && scalar == "uint" && n >= 0 && n <= math.MaxUint32:
		return fmt.Sprintf(format+"u", n)
	case exact && scalar == "int" && n == math.MinInt32:
		return "int(0x80000000u)"
	case exact && scalar == "int" && n > math.MinInt32 && n <= math.MaxInt32:
		return fmt.Sprintf(format, n)
	}
	return t.refuse(pos, "the constant %s is not a 32-bit integer, a float or a bool", value)
}

// floatLiteral spells out only small whole numbers, because NVIDIA's compiler
// reads some decimals an ulp off. It gives the rest by their bits.
func floatLiteral(x float64, suffix, fromBits string) string {
	if x == math.Trunc(x) && math.Abs(x) <= 1<<24 {
		return fmt.Sprintf("%.1f%s", x, suffix)
	}
	return fromBits
}

// constantType returns the type that a named constant has in GLSL, or "" if it has no name there.
func (p *program) constantType(c *types.Const) string {
	if !p.isKernel(c.Pos()) || c.Parent() != c.Pkg().Scope() || c.Name() == "_" {
		return ""
	}
	if c.Val().Kind() == constant.Int && scalar(c.Type()) == "uint" {
		if n, exact := constant.Uint64Val(c.Val()); !exact || n > math.MaxUint32 {
			return ""
		}
	}
	return scalar(c.Type())
}

func call(function string, args ...string) string {
	return function + "(" + strings.Join(args, ", ") + ")"
}
