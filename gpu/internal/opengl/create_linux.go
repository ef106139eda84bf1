//go:build cgo && !glfw

package opengl

// create makes a context current on this thread, if accept takes it.
var create = createHeadless
