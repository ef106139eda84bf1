// Package opengl implements the package driver on OpenGL 4.3. It needs cgo, on Linux or Windows.
package opengl
