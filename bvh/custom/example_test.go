package custom_test

import (
	"context"
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/check"
)

var twoTriangles = []bvh.Geometry{{
	Type:     bvh.Triangles,
	Vertices: bvh.ArrayOf([]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0, 0, 3, 0, 0, 2, 1, 0}, bvh.Float32x3),
}}

func printFindings(s bvh.Structure) {
	report, err := check.Scene(context.Background(), &bvh.Scene{Structures: []bvh.Structure{s}}, check.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range report.Findings {
		fmt.Println(finding.Code, "in node", *finding.Node)
	}
}

func ExampleCompile() {
	type Node struct {
		Min, Max     [3]float32
		First, Count uint32
	}
	layout, err := custom.Compile(custom.Description{
		Version: 1,
		Node: &custom.Node{
			Stride: 32,
			Fields: map[string]custom.Field{
				"min":   {Offset: "0", Type: "float32x3"},
				"max":   {Offset: "12", Type: "float32x3"},
				"first": {Offset: "24", Type: "uint32"},
				"count": {Offset: "28", Type: "uint32"},
			},
			Box:      &custom.Box{Min: custom.Exprs{"min"}, Max: custom.Exprs{"max"}},
			Leaf:     &custom.Leaf{If: "count > 0", First: "first", Count: "count"},
			Children: &custom.Children{Link: custom.Exprs{"first", "first + 1"}},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	nodes := []Node{
		{Max: [3]float32{3, 1, 0}, First: 1},
		{Max: [3]float32{1, 1, 0}, First: 0, Count: 1},
		{Max: [3]float32{2.5, 1, 0}, First: 1, Count: 1}, // too short
	}
	printFindings(bvh.Structure{Name: "mesh", Layout: layout, Nodes: bvh.BufferOf(nodes), Geometries: twoTriangles})
	// Output: geometry.outside-box in node 2
}

func ExampleParse() {
	_, err := custom.Parse([]byte(`{"version": 1, "node": {"strde": 32}}`))
	fmt.Println(err)
	// Output: line 1, column 25: node: unknown key "strde"; did you mean "stride"?
}

func ExampleRecorder() {
	type Node struct {
		ID        uint64
		Min, Max  [3]float64
		Children  []*Node
		Triangles []uint32
	}
	root := &Node{ID: 100, Max: [3]float64{3, 1, 0}}
	leaf := &Node{ID: 200, Max: [3]float64{3, 1, 0}, Triangles: []uint32{0, 1}}
	root.Children, leaf.Children = []*Node{leaf}, []*Node{root}

	var recorder custom.Recorder
	var walk func(*Node)
	walk = func(n *Node) {
		if !recorder.Node(n.ID, n.Min, n.Max) {
			return // seen before
		}
		for _, triangle := range n.Triangles {
			recorder.Primitive(n.ID, 0, triangle)
		}
		for _, child := range n.Children {
			recorder.Child(n.ID, child.ID)
			walk(child)
		}
	}
	walk(root)

	structure, err := recorder.Structure(root.ID)
	if err != nil {
		log.Fatal(err)
	}
	structure.Name, structure.Geometries = "mesh", twoTriangles
	printFindings(structure)
	// Output: topology.cycle in node 200
}
