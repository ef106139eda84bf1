package custom

import (
	"embed"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The built-in layouts that are descriptions. [Layout.Text] makes each a starting point for your own.
var (
	// AilaLaine is "aila-laine": tinybvh's BVH_GPU, whose nodes hold their children's boxes.
	AilaLaine = builtIn("aila-laine")
	// Madmann91 is "madmann91": Node<float, 3> of madmann91/bvh v2.
	Madmann91 = builtIn("madmann91")
	// PBRT is "pbrt": LinearBVHNode of pbrt-v3 and pbrt-v4.
	PBRT = builtIn("pbrt")
	// ThreeMeshBVH is "three-mesh-bvh", from release 0.9.4 on.
	ThreeMeshBVH = builtIn("three-mesh-bvh")
	// ThreeMeshBVHV0 is "three-mesh-bvh-v0", up to release 0.9.3.
	ThreeMeshBVHV0 = builtIn("three-mesh-bvh-v0")
)

//go:embed layouts/*.json
var builtInFiles embed.FS

// builtIn compiles nothing until the layout is used, so that the command starts at once.
func builtIn(name string) *Layout {
	text, err := builtInFiles.ReadFile("layouts/" + name + ".json")
	if err != nil {
		panic(err)
	}
	return &Layout{text: string(text), handle: kernel.LazyHandle(name, func() *kernel.Layout {
		parsed, err := Parse(text)
		if err != nil {
			panic(err)
		}
		layout := kernel.Unwrap(parsed)
		layout.Hint = "most of the tree fails; if it traces correctly, its layout is not " + name + ", or the geometry is not the one that it was built from"
		return layout
	})}
}
