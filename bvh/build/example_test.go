package build_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
)

func ExampleNew() {
	square := func(height float32) []bvh.Geometry {
		return []bvh.Geometry{{
			Type:     bvh.Triangles,
			Vertices: bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, height}, bvh.Float32x3),
			Indices:  bvh.ArrayOf([]uint16{0, 1, 2, 2, 1, 3}, bvh.Uint16),
		}}
	}
	ctx := context.Background()
	flat, err := build.New(ctx, square(0), build.Options{Layout: xe.RTAS, Name: "square"})
	if err != nil {
		log.Fatal(err)
	}
	bent, err := flat.Refit(ctx, square(2))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(flat.Structure.Nodes.Size(), "bytes;", flat.Bounds.Max, "becomes", bent.Bounds.Max)
	// Output: 256 bytes; [1 1 0] becomes [1 1 2]
}
