package xe_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
)

// A structure can be checked from its bytes alone.
func Example() {
	nodes, err := os.ReadFile("../../testdata/layouts/xe-grl-tables/in-one-group.bvh")
	if err != nil {
		log.Fatal(err)
	}
	nodes[0x14c0] |= 2 // as if a refit had stopped below the root

	scene := &bvh.Scene{Structures: []bvh.Structure{{Name: "ring", Layout: xe.GRL, Nodes: bvh.BufferOf(nodes)}}}
	report, err := check.Scene(context.Background(), scene, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		fmt.Printf("%s at %#x: %s\n", f.Code, *f.Offset, f.Message)
	}
	// Output: refit.counter at 0xc0: the node's refit counter is 2; expected 0
}
