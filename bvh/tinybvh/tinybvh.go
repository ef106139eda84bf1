// Package tinybvh holds the layouts of the library tinybvh.
//
// None of them has a header or a geometry index, so a structure has one geometry.
package tinybvh

import (
	"errors"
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

// Wide4 is the layout "tinybvh4": the class BVH4_GPU, with four children a node
// and boxes of 8 bits. Nodes is its bvh4Data, which holds the triangles too.
var Wide4 bvh.Layout = newLayout(kernel.Layout{
	Name: "tinybvh4", Decoder: wide4Decoder{},
	Width: 4, NodeSpacing: blockSize,
})

// CWBVH is the layout "cwbvh": the compressed wide BVH of the class BVH8_CWBVH.
// Nodes is its bvh8Data. Primitives has its bvh8Tris for a buffer, in any format.
var CWBVH bvh.Layout = newLayout(kernel.Layout{
	Name: "cwbvh", Decoder: wide8Decoder{},
	Width: 8, NodeSpacing: wide8Size, Indexed: true, Validate: needTriangles,
	Hint: `if the exponents are biased by 127, as outside tinybvh they usually are, the layout is "cwbvh-biased"`,
})

// BiasedCWBVH is the layout "cwbvh-biased": the compressed wide BVH as most other
// projects store it, obvhs and GPU-Raytracer among them. Exponents are biased by
// 127, planes come as min x, max x, min y and so on, and leaves count entries of
// Primitives, which holds indices. Without it, entry i is primitive i.
//
// Where many trees share a buffer, Params["root"] is the index of this one's root,
// and Params["first_entry"] the number by which its leaves name its first entry.
// Params["min_planes_first"] = 1 selects the paper's order: min x, y, z, then max x, y, z.
var BiasedCWBVH bvh.Layout = newLayout(kernel.Layout{
	Name: "cwbvh-biased", Decoder: biasedDecoder{},
	Width: 8, NodeSpacing: wide8Size, Indexed: true,
	Params: []string{rootParam: "root", firstEntryParam: "first_entry", minPlanesFirstParam: "min_planes_first"},
	Root:   func(s *bvh.Structure) (uint32, bool) { return uint32(s.Params["root"]), true },
	Hint:   `if tinybvh built the tree, the layout is "cwbvh"`,
})

func needTriangles(s *bvh.Structure) error {
	if !s.Primitives.Present() {
		return errors.New("the layout cwbvh keeps its triangles in the buffer of primitives, which is missing")
	}
	return nil
}

// newLayout adds what the library's layouts have in common.
func newLayout(l kernel.Layout) kernel.Handle {
	l.API = bvh.NoAPI
	// An engine transforms and inverts with whatever matrix code it has.
	l.InstanceError = 8
	l.AnyInversion = true
	own := l.Validate
	l.Validate = func(s *bvh.Structure) error {
		if len(s.Geometries) > 1 {
			return fmt.Errorf("the layout %s has no geometry index, so it takes one geometry, not %d", l.Name, len(s.Geometries))
		}
		if own != nil {
			return own(s)
		}
		return nil
	}
	l.GLSL = glsl
	return kernel.NewHandle(&l)
}
