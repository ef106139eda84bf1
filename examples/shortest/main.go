// Shortest checks a tree of one leaf, whose box is too low for its triangle.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
)

type node struct {
	Min   [3]float32
	First uint32
	Max   [3]float32
	Count uint32
}

func main() {
	vertices := []float32{0, 0, 0, 1, 0, 0, 0, 1.5, 0}
	nodes := []node{{Max: [3]float32{1, 1, 1}, Count: 1}}

	report, err := check.Scene(context.Background(), &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "sail",
		Layout:     tinybvh.Binary,
		Nodes:      bvh.BufferOf(nodes),
		Geometries: []bvh.Geometry{{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}},
	}}}, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.String())
	}
	fmt.Println(report.Verdict())
}
