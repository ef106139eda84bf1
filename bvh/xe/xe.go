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

// GRL is "xe-grl", the output of Intel's Graphics Library for Ray tracing, which
// Mesa's Intel driver used before 25.0. Its back pointers, refit tables and
// copies of the inputs' descriptors are checked too.
var GRL bvh.Layout = newLayout(kernel.Layout{
	Name: "xe-grl", Decoder: grl{}, API: bvh.Vulkan, AuditSpacing: geometryRecordSize,
})

// ANV is "xe-anv", the output of Mesa's Intel Vulkan driver from 25.0 on.
var ANV bvh.Layout = newLayout(kernel.Layout{
	Name: "xe-anv", Decoder: anv{}, API: bvh.Vulkan,
})

// newLayout adds what the hardware's records settle for every layout.
func newLayout(l kernel.Layout) kernel.Handle {
	l.Width, l.NodeSpacing, l.Lists = width, blockSize, true
	l.InstanceError = 4 // the builders transform a box's corners by dot products of four
	l.GLSL = glsl
	return kernel.NewHandle(&l)
}
