package gpu_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
)

// A lazy device costs nothing until a scene is large enough to pay for it. This one is not.
func ExampleLazy() {
	saved, err := capture.Open("../testdata/layouts/xe-rtas-mixed", capture.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer saved.Close()
	device := gpu.Lazy()
	defer device.Close()

	report, err := check.Scene(context.Background(), saved.Scene, check.Options{Device: device})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("valid:", report.Valid, "on:", report.Run.Backend)
	// Output: valid: true on: cpu
}
