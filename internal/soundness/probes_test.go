package soundness

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// shapesPerInstance bounds the rays aimed through one instance. Its target's own probes aim at all of it.
const shapesPerInstance = 12

// probe is a ray, and all that it meets among the inputs.
type probe struct {
	ray  trace.Ray
	hits []trace.Hit
}

// probes has those of each structure.
type probes struct {
	// of has, for each structure, the probes of each of its shapes.
	of  [][][]probe
	top []bool
	// turn chooses among them.
	turn int
}

func newProbes(t testing.TB, scene *bvh.Scene) *probes {
	p, err := tree.Open(scene)
	require.NoError(t, err)
	tracer, err := trace.New(scene)
	require.NoError(t, err)
	all := shapes.New(p)
	result := &probes{of: make([][][]probe, len(p.Names)), top: make([]bool, len(p.Names))}
	for i := range p.Names {
		s := &p.Structures[i]
		result.top[i] = s.InputLevel == kernel.TopLevel
		var list []shapes.Shape
		for row := range s.Geometries {
			g := s.Geometry(s.FirstGeometry + row)
			for index := range g.Primitives {
				list = all.Input(list, s, g, index, shapesPerInstance, shapes.Sampled)
			}
		}
		for k := range list {
			var aimed []probe
			for n, ray := range raysAt(&list[k]) {
				ray.Mask = [2]uint32{0xff, 1 << (k % 8)}[(k/8+n)%2]
				hits, _ := hitsOf(tracer.Inputs, i, ray, nil)
				aimed = append(aimed, probe{ray, hits})
			}
			result.of[i] = append(result.of[i], aimed)
		}
	}
	return result
}

// raysAt returns short rays along an axis, through the middle of a shape and near each corner, where boxes cut first.
func raysAt(shape *shapes.Shape) (rays []trace.Ray) {
	face := slices.MinFunc(shape.Faces(), shapes.Larger)
	normal, centre := face.Normal(), face.Centre()
	axis := 0
	for k := range normal {
		if math.Abs(normal[k]) > math.Abs(normal[axis]) {
			axis = k
		}
	}
	for _, corner := range append(slices.Clone(face), centre) {
		aim := corner.Plus(centre.Minus(corner).Times(1.0 / 64))
		var direction shapes.Vec
		direction[axis] = max(face.Bounds().Size()/256, math.Abs(aim[axis])*0x1p-16)
		ray := trace.NewRay(aim.Minus(direction).Narrow(), direction.Narrow())
		ray.TMax = 2
		rays = append(rays, ray)
	}
	return rays
}

type tracing func(int, trace.Ray, trace.Filter) trace.Result

// hitsOf accepts nothing, and so is offered everything.
func hitsOf(through tracing, structure int, ray trace.Ray, hits []trace.Hit) ([]trace.Hit, trace.Result) {
	result := through(structure, ray, func(h trace.Hit) bool {
		hits = append(hits, h)
		return false
	})
	return hits, result
}

// compare traces one probe of each shape of a structure, and a few of each structure that may hold
// instances of it. Each call takes others. It tells of the first that goes wrong.
func (p *probes) compare(t testing.TB, scene *bvh.Scene, damaged int) (rays int64, wrong string) {
	tracer, err := trace.New(scene)
	require.NoError(t, err)
	var hits []trace.Hit
	p.turn++
	for i, list := range p.of {
		if i != damaged && !p.top[i] {
			continue
		}
		for k, aimed := range list {
			if i != damaged && (k+p.turn)%shapesPerInstance != 0 {
				continue
			}
			probe := &aimed[(k+p.turn)%len(aimed)]
			rays++
			var result trace.Result
			hits, result = hitsOf(tracer.Tree, i, probe.ray, hits[:0])
			switch missed, added := unmatched(probe.hits, hits), unmatched(hits, probe.hits); {
			case result.Tangled:
				wrong = "traversal is tangled"
			case result.Incomplete && scene.Partial: // which the report says
			case missed != nil:
				wrong = fmt.Sprintf("the tree misses %+v", *missed)
			// A ray is offered a box's primitive whenever it enters the leaf, which may be larger.
			case added != nil && added.Doubt&trace.Procedural == 0:
				wrong = fmt.Sprintf("the tree adds %+v", *added)
			}
			if wrong != "" {
				return rays, fmt.Sprintf("in %s %s, for the ray %+v", scene.Structures[i].Name, wrong, probe.ray)
			}
		}
	}
	return rays, ""
}

// unmatched returns a hit that does not graze, and is not among the others.
func unmatched(hits, others []trace.Hit) *trace.Hit {
	for i := range hits {
		h := &hits[i]
		if h.Doubt&trace.Grazes == 0 && !slices.ContainsFunc(others, func(o trace.Hit) bool {
			return o.Structure == h.Structure && o.Geometry == h.Geometry && o.Primitive == h.Primitive && o.Instance == h.Instance
		}) {
			return h
		}
	}
	return nil
}
