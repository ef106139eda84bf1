// Package trace is a reference ray tracer for every layout. It traces a ray through
// a structure's tree as its builder wrote it, or against the build's inputs alone,
// so that the two answers can be compared.
//
// It is watertight and works in float64. Real traversals work in float32 and run
// shaders, so each [Hit] tells whether a correct one could decide otherwise.
// Broken trees are normal input: the work for a ray is bounded, whatever the bytes.
package trace

import (
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Tracer traces rays in one scene, whose buffers must not change meanwhile.
// Any number of goroutines may use it at once.
//
// Its methods name a structure by its index in the scene, and take rays in that
// structure's space. They panic if there is no such structure.
type Tracer struct {
	plan     *plan.Plan
	indices  []index
	searches sync.Pool
}

// New returns a tracer for a scene in host memory.
func New(scene *bvh.Scene) (*Tracer, error) {
	p, err := tree.Open(scene)
	if err != nil {
		return nil, err
	}
	return forPlan(p), nil
}

func init() { tree.NewTracer = func(p *plan.Plan) any { return forPlan(p) } }

func forPlan(p *plan.Plan) *Tracer {
	t := &Tracer{plan: p, indices: make([]index, len(p.Names))}
	t.searches.New = func() any { return &search{Tracer: t} }
	return t
}

// Tree traces a ray through a structure's tree, and those of its instances' targets.
// Where a structure has no tree, its inputs stand in.
func (t *Tracer) Tree(structure int, ray Ray, filter Filter) Result {
	return t.trace(structure, ray, filter, true)
}

// Inputs traces a ray against a structure's inputs, and those of its instances'
// targets. Where they are not known, the tree stands in. The first ray that needs
// a structure's inputs builds an index over them, of about 55 bytes a primitive.
func (t *Tracer) Inputs(structure int, ray Ray, filter Filter) Result {
	return t.trace(structure, ray, filter, false)
}

// Top returns the structure that rays most likely start in, or -1 in an empty
// scene. Of those that no instance links to, it prefers one that has instances,
// and then the last. It reads every instance.
func (t *Tracer) Top() int { return tree.Top(t.plan) }

// search is the state of one ray.
type search struct {
	*Tracer
	reader   tree.Reader
	instance kernel.Instance
	frames   []*frame

	ray         Ray
	filter      Filter
	throughTree bool
	// from and to are the part of the ray that may still hold a hit of interest, and end is its TMax.
	from, to, end float64
	done          bool
	result        Result
}

// frame is the state of a ray in one structure, and how it came there.
type frame struct {
	line
	depth     int
	structure uint32
	// flags are the innermost instance's, and the indices the outermost's.
	flags                      uint32
	instanceGeometry, instance uint32
	// toObject is the linear part of the way from the ray's space to this one.
	toObject [3]vector

	links   []waitingLink
	nodes   []waitingNode
	records int
	seen    map[uint64]struct{}
}

func (t *Tracer) trace(structure int, ray Ray, filter Filter, throughTree bool) Result {
	_ = &t.indices[structure] // panic here, whatever the ray
	s := t.searches.Get().(*search)
	s.ray, s.filter, s.throughTree = ray, filter, throughTree
	s.end = min(float64(ray.TMax), furthest)
	s.from, s.to, s.done, s.result = max(float64(ray.TMin), 0), s.end, false, Result{}

	f := s.frame(0)
	f.offset, f.drift, f.flags, f.instanceGeometry, f.instance = max(ray.Blur, 0), 0, 0, None, None
	f.toObject = [3]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for axis := range 3 {
		f.origin[axis], f.direction[axis] = float64(ray.Origin[axis]), float64(ray.Direction[axis])
	}
	if s.from <= s.to && f.aim() {
		s.enter(f, kernel.Destination{Row: uint32(structure), Whole: true})
	}
	result := s.result
	s.filter = nil
	t.searches.Put(s)
	return result
}

func (s *search) frame(depth int) *frame {
	if depth == len(s.frames) {
		s.frames = append(s.frames, &frame{depth: depth})
	}
	return s.frames[depth]
}

func (s *search) enter(f *frame, to kernel.Destination) {
	f.structure = to.Row
	structure := &s.plan.Structures[to.Row]
	if structure.HasTree && (s.throughTree || s.index(to.Row).unknown) {
		s.walkTree(f, structure, to)
	} else {
		s.walkIndex(f, structure, s.index(to.Row))
	}
}

// step counts one record, and reports whether the search goes on.
func (s *search) step() bool {
	if s.result.Steps == MaxSteps {
		s.result.Incomplete, s.done = true, true
	}
	if s.done {
		return false
	}
	s.result.Steps++
	return true
}
