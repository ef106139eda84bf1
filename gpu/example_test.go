package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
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

// The backend GPU takes the device even where the CPU would be faster.
func ExampleOpen() {
	device, err := gpu.Open()
	if err != nil {
		log.Print(err)
		return
	}
	defer device.Close()

	vertices := bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, bvh.Float32x3)
	scene := &bvh.Scene{Structures: []bvh.Structure{{Name: "triangle", Geometries: []bvh.Geometry{{Vertices: vertices}}}}}
	report, err := check.Scene(context.Background(), scene, check.Options{Backend: check.GPU, Device: device})
	if err != nil {
		log.Print(err)
		return
	}
	fmt.Println(report.Verdict(), "on", device.Name())
}

// An engine has its buffer objects checked where they lie. examples/renderer is a whole one.
func ExampleAttach() {
	// These are the engine's: its context is current, and its build has been dispatched.
	const nodeBuffer, nodeBytes, vertexBuffer, vertexBytes = 1, 32 * 2047, 2, 36 * 1024

	device, err := gpu.Attach()
	if err != nil {
		log.Print(err)
		return
	}
	defer device.Close()

	ctx := context.Background()
	checker := check.NewChecker(check.Options{Device: device})
	pending, err := checker.Submit(ctx, &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "flag",
		Layout:     tinybvh.Binary,
		Nodes:      gpu.Buffer(nodeBuffer, 0, nodeBytes),
		Geometries: []bvh.Geometry{{Vertices: bvh.NewArray(gpu.Buffer(vertexBuffer, 0, vertexBytes), bvh.Float32x3, 0)}},
	}}})
	if err != nil {
		log.Print(err)
		return
	}

	var report *check.Report
	for report == nil { // once in each later frame
		if report, err = pending.Poll(ctx); err != nil {
			log.Print(err)
			return
		}
	}
	fmt.Println(report.Verdict())
}
