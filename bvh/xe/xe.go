// Package xe reads the six-wide, quantized BVH that Intel's Xe ray-tracing
// hardware walks. Its layouts share their nodes and leaves, and differ in the
// header and tables that a builder puts around them.
package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// RTAS is "xe-rtas", the output of the Level Zero builder (zeRTASBuilderBuildExp),
// in format versions 1 and 2.
var RTAS bvh.Layout = newLayout(kernel.Layout{
	Name: "xe-rtas", Decoder: rtas{}, API: bvh.LevelZero, IndexPerInstance: true,
})

// newLayout adds what the hardware's records settle for every layout.
func newLayout(l kernel.Layout) kernel.Handle {
	l.Width, l.NodeSpacing, l.Lists = width, blockSize, true
	l.InstanceError = 4 // the builders transform a box's corners by dot products of four
	l.GLSL = glsl
	return kernel.NewHandle(&l)
}
