package raylog_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check/raylog"
)

func ExampleReplay() {
	ctx := context.Background()
	triangle := mesh.Mesh{Vertices: [][3]float32{{0, 0, 1}, {4, 0, 1}, {0, 4, 1}}, Indices: []uint32{0, 1, 2}}
	tree, err := build.New(ctx, []bvh.Geometry{triangle.Geometry()}, build.Options{Layout: tinybvh.Binary, Name: "wall"})
	if err != nil {
		log.Fatal(err)
	}

	// A traversal says that a ray through the middle of the triangle hit nothing.
	rays, err := raylog.Collect(1024, func(capacity int) (*raylog.Log, error) {
		recorder := raylog.NewRecorder(capacity)
		recorder.Add(raylog.Record{Kind: raylog.Miss, Origin: [3]float32{1, 1, 0}, Direction: [3]float32{0, 0, 1}, T: 100})
		return recorder.Log(), nil
	})
	if err != nil {
		log.Fatal(err)
	}

	report, err := raylog.Replay(ctx, &bvh.Scene{Structures: []bvh.Structure{tree.Structure}}, rays, raylog.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Replay.Disagreements[0].Blame, report.Findings[0].Code)
	// Output: traversal replay.traversal-at-fault
}
