// Package tinybvh holds the layouts of the library tinybvh.
//
// None of them has a header or a geometry index: the root is at byte 0 of a
// structure's Nodes, and the structure has one geometry.
package tinybvh

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Binary is the layout "tinybvh": the 32-byte nodes of the class BVH. Nodes is
// its bvhNode, and Primitives its primIdx. Leaves may name triangles, boxes or instances.
var Binary bvh.Layout = newLayout(kernel.Layout{
	Name: "tinybvh", Decoder: binaryDecoder{},
	Width: 2, NodeSpacing: binaryNodeSize, Indexed: true,
})

// newLayout adds what the library's layouts have in common.
func newLayout(l kernel.Layout) kernel.Handle {
	l.API = bvh.NoAPI
	// An engine transforms and inverts with whatever matrix code it has.
	l.InstanceError = 8
	l.AnyInversion = true
	l.Validate = func(s *bvh.Structure) error {
		if len(s.Geometries) > 1 {
			return fmt.Errorf("the layout %s has no geometry index, so it takes one geometry, not %d", l.Name, len(s.Geometries))
		}
		return nil
	}
	l.GLSL = glsl
	return kernel.NewHandle(&l)
}
