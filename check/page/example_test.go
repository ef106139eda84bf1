package page_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/page"
)

// A triangle moves, and its tree is not refitted.
func ExampleWrite() {
	ctx := context.Background()
	vertices := [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	geometry := bvh.Geometry{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3)}
	tree, err := build.New(ctx, []bvh.Geometry{geometry}, build.Options{Layout: tinybvh.Binary})
	if err != nil {
		log.Fatal(err)
	}
	vertices[1][0] = 4

	scene := &bvh.Scene{Structures: []bvh.Structure{tree.Structure}}
	report, err := check.Scene(ctx, scene, check.Options{Witness: true})
	if err != nil {
		log.Fatal(err)
	}
	var html bytes.Buffer
	if err := page.Write(ctx, &html, scene, report); err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Findings[0].Witness)
	fmt.Printf("%.15s\n", html.Bytes())
	// Output:
	// the ray from (2, 0.25, 4) along (0, 0, -1) hits primitive 0 of geometry 0 at t = 4; through the tree it misses
	// <!DOCTYPE html>
}
