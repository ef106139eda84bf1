package bvh_test

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// An array points at an engine's own vertices, whatever else they hold.
func ExampleArrayOf() {
	type vertex struct {
		Position, Normal [3]float32
		UV               [2]float32
	}
	interleaved := bvh.ArrayOf(make([]vertex, 3), bvh.Float32x3)
	packed := bvh.ArrayOf(make([]float32, 9), bvh.Float32x3)
	fmt.Println(interleaved.Count, "vertices,", interleaved.Stride, "bytes apart")
	fmt.Println(packed.Count, "vertices,", packed.Stride, "bytes apart")
	// Output:
	// 3 vertices, 32 bytes apart
	// 3 vertices, 12 bytes apart
}
