// Package shaders holds the passes as GLSL 4.30 compute kernels, for the package gpu.
// Any name here may change in any release.
//
// The folders kernel and passes are translated from internal/kernel and cpu, file
// by file. The folder intrinsics has the twins of what those call and cannot
// translate, and the folder mains says how each kernel shares out its work. A
// layout brings its own decoder, so nothing here names one.
package shaders

//go:generate go run ../internal/glslgen/generate ..
