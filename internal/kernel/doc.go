// Package kernel is what the passes and the layouts' decoders have in common:
// bounded memory, exact arithmetic, the tables that describe a scene, and the
// values that a decoder returns.
//
// Files that start with //glsl:translate are kernel code: go generate turns them
// into GLSL, so they keep to the subset of Go that internal/glslgen accepts.
// What they call in other files is an intrinsic, with a twin written by hand in
// the package shaders.
package kernel
