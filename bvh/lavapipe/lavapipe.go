// Package lavapipe holds the layout of Mesa's Vulkan driver for the CPU: a
// binary tree of float32 boxes, with one primitive in each leaf.
package lavapipe

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Layout is the layout "lavapipe". Nodes is the structure from its first byte,
// which in serialized data follows the Vulkan header and its addresses.
var Layout bvh.Layout = kernel.NewHandle(&kernel.Layout{
	Name: "lavapipe", Decoder: decoder{}, GLSL: glsl, API: bvh.Vulkan,
	Width: 2, NodeSpacing: boxNodeSize, Lists: true, AuditSpacing: boxNodeSize, InstanceError: 4,
})
