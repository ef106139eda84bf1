package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
)

// A lazy device is opened only for a scene that it would check sooner than the CPU.
func ExampleLazy() {
	device := gpu.Lazy()
	defer device.Close()

	vertices := bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, bvh.Float32x3)
	scene := &bvh.Scene{Structures: []bvh.Structure{{Name: "triangle", Geometries: []bvh.Geometry{{Vertices: vertices}}}}}
	report, err := check.Scene(context.Background(), scene, check.Options{Device: device})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(report.Valid, report.Run.Backend)
	// Output: true cpu
}
