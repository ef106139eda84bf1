package check_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
)

// oneTriangle returns a scene whose tree is one leaf, with the unit cube for its box.
func oneTriangle(vertices []float32) *bvh.Scene {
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
		Geometries: []bvh.Geometry{{Type: bvh.Triangles, Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}},
	}}}
}

func ExampleScene() {
	scene := oneTriangle([]float32{0, 0, 0, 1, 0, 0, 0, 1.5, 0})
	report, err := check.Scene(context.Background(), scene, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding)
	}
	fmt.Println(report.Verdict())
	// Output:
	// sail at 0x0 (node 0): error: the box's max y is 1, but primitive 0 of geometry 0 reaches 1.5; the box cuts off 1 primitive [geometry.outside-box]
	// invalid: 1 error, 0 warnings
}

// An engine keeps one checker, and the fingerprint of its last build.
func ExampleChecker() {
	ctx := context.Background()
	vertices := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}
	scene := oneTriangle(vertices)

	checker := check.NewChecker(check.Options{When: fault.AfterBuild, Fingerprint: true})
	built, err := checker.Check(ctx, scene)
	if err != nil {
		log.Fatal(err)
	}

	checker.Options = check.Options{When: fault.AfterUpdate, Previous: built.Fingerprint}
	var report check.Report
	for frame := range 2 {
		vertices[3] += 0.5 * float32(frame) // and the engine forgets to refit
		if err := checker.CheckInto(ctx, scene, &report); err != nil {
			log.Fatal(err)
		}
		fmt.Println("frame", frame, report.Verdict())
	}
	// Output:
	// frame 0 valid: 0 errors, 0 warnings
	// frame 1 invalid: 1 error, 0 warnings
}

// With a device from the package gpu in its options, Submit returns at once and the report comes some frames later.
func ExampleChecker_Submit() {
	ctx := context.Background()
	checker := check.NewChecker(check.Options{When: fault.AfterBuild})
	pending, err := checker.Submit(ctx, oneTriangle([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0}))
	if err != nil {
		log.Fatal(err)
	}

	var report *check.Report
	for report == nil { // once in each later frame
		if report, err = pending.Poll(ctx); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(report.Verdict())
	// Output: valid: 0 errors, 0 warnings
}

func ExamplePolicy() {
	scene := oneTriangle([]float32{0, 0, 0, 1, 0, 0, 0, 1.5, 0})
	policy := check.Policy{Severity: map[fault.Code]fault.Severity{fault.OutsideBox: fault.Warning}}
	report, err := check.Scene(context.Background(), scene, check.Options{Policy: policy})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict())
	// Output: valid: 0 errors, 1 warning
}

func ExampleWitness() {
	scene := oneTriangle([]float32{0, 0, 0, 1, 0, 0, 0, 4, 0})
	report, err := check.Scene(context.Background(), scene, check.Options{Witness: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Witness)
	// Output: the ray from (0.25, 2, 4) along (0, 0, -1) hits primitive 0 of geometry 0 at t = 4; through the tree it misses
}
