// Package glslgen translates kernel code, which is the Go files that start with
// //glsl:translate, into GLSL 4.30. Run it with "go generate ./shaders".
//
// A layout's package gets one file beside its Go, named after the package, which
// also holds the kernel code that it imports from other layouts. The files of
// internal/kernel and cpu get one each, under shaders. Declarations keep their
// order; the package shaders sorts them and drops those that a kernel does not use.
//
// # The subset
//
// Kernel code has constants, structs, arrays, functions and methods with at most
// one result, if, switch, for, range over an integer, min and max, and assigns one
// value at a time. It has no slices, maps, strings, closures, 64-bit integers,
// package variables, recursion, labels or defer. It multiplies floats with
// kernel.Mul and Mul32, and never divides them. Anything else is refused with its line.
//
// # Names
//
//	Go                                GLSL
//	kernel.KeyOf, kernel.None         kernel_KeyOf, kernel_None
//	kernel.Box, kernel.Box{}          kernel_Box, zero_kernel_Box
//	b.Unite(&other)                   kernel_Box_Unite(b, other)
//	func (rtas) Node(...) in xe       xe_rtas_Node(...), so the layout's Prefix is "xe_rtas"
//	s.Nodes.Word(at)                  kernel_Span_Word(copy_kernel_Span(structures[s].Nodes), at)
//	g.Data                            geometries[g].Data
//	w.item, w.follow(i) in cpu        w_item, cpu_follow(i)
//	fault.Cycle                       37u /* fault.Cycle */
//
// A struct in a table must go through its copy_ macro on its way to a function.
// Fields and locals keep their names, with an underscore after one that GLSL
// reserves. Only the constants of kernel code have names in GLSL.
//
// # Types
//
// uint32, int32, bool, float32 and float64 are uint, int, bool, float and double,
// and so are the types that are defined from them. int serves as a loop counter.
// An array of two to four of those is a vector: [3]uint32 is uvec3, and a
// kernel.Matrix is uvec4[3]. A variable index into a vector, or into rows of doubles, goes through the
// functions component and with_component. A field with the tag glsl:"-" is left out, and so is
// a receiver or a parameter that is an empty struct.
//
// A kernel.Offset is a uint. A conversion, product or sum that would pass 2^31
// stops there, except that a constant is simply added.
//
// A pointer to a type marked "//glsl:table name" is a uint that indexes the
// array of that name. Any other pointer is a parameter, which is inout if the
// function writes through it, or a local that names one fixed place. GLSL copies
// parameters in and out, so two that overlap are refused.
//
// A function that returns early gets one exit, and a switch becomes a chain of ifs.
//
// # Intrinsics
//
// A function that kernel code calls in a file that is not translated has a twin
// of the same GLSL name in the package shaders. It may write only through a
// parameter named out.
package glslgen
