package trace_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Every sound tree of a real builder delivers each hit that is beyond doubt, and invents none.
func TestSoundTreesDeliverTheirInputs(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range corpus.Captures(t, family) {
			if c.Defective() {
				continue
			}
			t.Run(family+"/"+c.Name, func(t *testing.T) {
				opened, err := capture.Open(c.Dir, capture.Options{})
				require.NoError(t, err)
				defer func() { _ = opened.Close() }()
				p, err := tree.Open(opened.Scene)
				require.NoError(t, err)
				tracer, random := open(t, opened.Scene), rand.New(rand.NewPCG(1, 2))
				for i := range opened.Scene.Structures {
					for _, shape := range shapes.New(p).All(uint32(i), 100, shapes.Sampled) {
						ray := rayAt(&shape, random)
						inside := func(h trace.Hit) bool { return h.Doubt&trace.Grazes == 0 }
						if want := tracer.Inputs(i, ray, inside); want.Found {
							got := tracer.Tree(i, ray, acceptAll)
							require.True(t, got.Found && got.Hit.Earliest <= want.Hit.Latest, "structure %d, %v: want %+v, got %+v", i, ray, want, got)
						}
						if got := tracer.Tree(i, ray, inside); got.Found {
							want := tracer.Inputs(i, ray, acceptAll)
							require.True(t, want.Found && want.Hit.Earliest <= got.Hit.Latest, "structure %d, %v: want %+v, got %+v", i, ray, want, got)
						}
					}
				}
			})
		}
	}
}

func rayAt(shape *shapes.Shape, random *rand.Rand) trace.Ray {
	var origin, direction [3]float32
	bounds := shape.Bounds()
	for axis, at := range shape.Centre() {
		origin[axis] = float32(at + 3*bounds.Size()*random.NormFloat64())
		direction[axis] = float32(at - float64(origin[axis]))
	}
	return trace.NewRay(origin, direction)
}
