package mesh_test

import (
	"fmt"
	"log"

	"github.com/bvhcheck/bvhcheck/bvh/mesh"
)

func ExampleLoad() {
	cube, err := mesh.Load("../../testdata/cube.obj")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(cube.Vertices), "vertices,", len(cube.Indices)/3, "triangles")
	// Output: 8 vertices, 12 triangles
}
