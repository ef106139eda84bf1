package glslgen

import (
	"go/types"
	"regexp"
	"strings"
)

// reserved matches GLSL's keywords, those of its Vulkan dialect and of drivers'
// own, and the built-in functions and arrays that translated code relies on.
var reserved = regexp.MustCompile(`^(` + strings.Join(strings.Fields(`
	active asm atomic_uint attribute bool buffer cast centroid char class coherent common discard do double
	enum extern external false filter fixed flat float half highp in inline inout input int interface invariant
	layout long lowp main mediump namespace noinline noperspective out output packed partition patch precise
	precision public readonly resource restrict sample shared short signed sizeof smooth static subroutine superp
	template texture this true typedef uint uniform union unsigned using varying void volatile while writeonly
	[bdfhiu]?vec[234] d?mat[234](x[234])? [iu]?(sampler|image|subpassInput)\w* [iu]?texture[123BC]\w*
	length min max component structures geometries`), "|") + `)$`)

func escape(name string) string {
	if reserved.MatchString(name) {
		return name + "_"
	}
	return name
}

// global returns the GLSL name of something that a package declares.
func global(object types.Object) string {
	name := object.Name()
	if f, ok := object.(*types.Func); ok && f.Signature().Recv() != nil {
		if named := namedOf(f.Signature().Recv().Type()); named != nil && !isWorker(named) {
			name = named.Obj().Name() + "_" + name
		}
	}
	return object.Pkg().Name() + "_" + name
}

// namedOf returns the defined type that t is or points to, or nil.
func namedOf(t types.Type) *types.Named {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, _ := types.Unalias(t).(*types.Named)
	return named
}

func isNamed(t types.Type, dir, name string) bool {
	named := namedOf(t)
	return named != nil && named.Obj().Name() == name && named.Obj().Pkg().Path() == module+"/"+dir
}

// isWorker reports whether t is the state of one thread of the passes, which is global in GLSL.
func isWorker(t types.Type) bool { return isNamed(t, "cpu", "worker") || isNamed(t, "cpu", "machine") }

func isOffset(t types.Type) bool { return isNamed(t, "internal/kernel", "Offset") }
