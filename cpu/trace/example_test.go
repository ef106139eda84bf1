package trace_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
)

// A triangle moves, and its tree is not refitted.
func Example() {
	vertices := [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	geometry := bvh.Geometry{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}
	tree, err := build.New(context.Background(), []bvh.Geometry{geometry}, build.Options{Layout: tinybvh.Binary})
	if err != nil {
		log.Fatal(err)
	}
	vertices[1][0] = 4

	tracer, err := trace.New(&bvh.Scene{Structures: []bvh.Structure{tree.Structure}})
	if err != nil {
		log.Fatal(err)
	}
	ray := trace.NewRay([3]float32{2, 0.25, 3}, [3]float32{0, 0, -1})
	fmt.Println("the inputs are hit at t =", tracer.Inputs(0, ray, nil).Hit.T)
	fmt.Println("the tree delivers a hit:", tracer.Tree(0, ray, nil).Found)
	// Output:
	// the inputs are hit at t = 3
	// the tree delivers a hit: false
}
