package debug_test

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/debug"
)

// sail returns a triangle of some height, in a leaf whose box is the unit cube.
func sail(height float32) *bvh.Scene {
	type node struct {
		Min   [3]float32
		First uint32
		Max   [3]float32
		Count uint32
	}
	return &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "sail",
		Layout:     tinybvh.Binary,
		Nodes:      bvh.BufferOf([]node{{Max: [3]float32{1, 1, 1}, Count: 1}}),
		Geometries: []bvh.Geometry{{Vertices: bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, height, 0}, bvh.Float32x3)}},
	}}}
}

func Example() {
	// Once, if a line in the log is not enough.
	debug.Configure(check.Options{StackLimit: 32}, debug.SaveTo("bad-tree"), debug.Panic)

	// After each build.
	debug.Check(sail(1), fault.AfterBuild)
	// Output:
}
