package capture_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
)

func ExampleOpen() {
	c, err := capture.Open("../../testdata/foreign/tinybvh-hq.bvh", capture.Options{Mesh: "../../testdata/foreign/tinybvh-hq.obj"})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	report, err := check.Scene(context.Background(), c.Scene, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(c.Scene.Structures[0].Layout.Name(), report.Valid)
	// Output: tinybvh true
}

func ExampleWrite() {
	dir, err := os.MkdirTemp("", "capture")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	vertices := [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	err = capture.Write(dir, &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "triangle",
		Geometries: []bvh.Geometry{{Type: bvh.Triangles, Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		fmt.Println(file.Name())
	}
	// Output:
	// capture.json
	// triangle.vertices
}
