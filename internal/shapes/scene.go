package shapes

import (
	"math/bits"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Scene reads the shapes of a prepared plan. One goroutine may use it at a time.
// It leaves out what no ray is meant to hit. Callers must not change the lists that it returns.
type Scene struct {
	Plan *plan.Plan

	reader tree.Reader
	known  map[request][]Shape
	held   int // shapes in known
	depth  int
	// visited lends its memory to the shape that a visitor is given.
	visited Shape
}

// Detail tells how to thin out a structure that has too many primitives.
type Detail bool

// The ways to thin out.
const (
	Sampled Detail = false // some of the primitives, as they are
	Coarse  Detail = true  // larger shapes that look like them all, and have no names
)

type request struct {
	structure uint32
	limit     int
	detail    Detail
}

// maxHeld bounds the memory for lists that instances may ask for again.
const maxHeld = 1 << 19

// New returns the shapes of a plan.
func New(p *plan.Plan) *Scene { return &Scene{Plan: p, known: make(map[request][]Shape)} }

// placement is an instance that leads somewhere.
type placement struct {
	matrix                  kernel.WideMatrix
	target, geometry, index uint32
}

func placementOf(instance *kernel.Instance, to kernel.Destination, geometry, index uint32) (placement, bool) {
	matrix, ok := tree.Forward(instance)
	return placement{matrix, to.Row, geometry, index}, ok && to.Row != kernel.None && instance.Mask != 0
}

// All returns a structure's shapes, thinned out to about limit. They are its
// inputs, or without those the copies in its leaves.
func (c *Scene) All(structure uint32, limit int, detail Detail) []Shape {
	key := request{structure, max(limit, 1), detail}
	if list, ok := c.known[key]; ok || c.depth > trace.MaxNesting {
		return list
	}
	if c.held > maxHeld && c.depth == 0 {
		clear(c.known)
		c.held = 0
	}
	c.known[key] = nil // ends a cycle of instances
	c.depth++
	list := c.gather(&c.Plan.Structures[structure], key.limit, detail)
	c.depth--
	c.known[key] = list
	c.held += len(list)
	return list
}

func (c *Scene) gather(s *kernel.Structure, limit int, detail Detail) []Shape {
	var own thinner[Shape]
	var placements thinner[placement]
	own.limit, placements.limit = limit, max(1, limit/boxTriangles)
	bounds, triangles := Empty(), 0
	c.each(s, func(shape *Shape) {
		own.add(*shape)
		triangles += shape.Triangles()
		if detail == Coarse {
			bounds.Unite(shape.Bounds())
		}
	}, placements.add)
	list := own.kept
	if detail == Coarse && triangles > limit {
		list = c.coarsen(s, bounds, own.kept, limit)
	}
	if len(placements.kept) == 0 {
		return list
	}
	for i := range placements.kept {
		list = c.place(list, &placements.kept[i], limit/len(placements.kept), detail)
	}
	return list
}

// thinner keeps every item of a sequence, or every second, fourth and so on, to stay within a limit.
type thinner[T any] struct {
	kept               []T
	limit, seen, shift int
}

func (t *thinner[T]) add(item T) {
	t.seen++
	if len(t.kept) >= t.limit && (t.seen-1)%(1<<t.shift) == 0 {
		for i := 0; 2*i < len(t.kept); i++ {
			t.kept[i] = t.kept[2*i]
		}
		t.kept = t.kept[:(len(t.kept)+1)/2]
		t.shift++
	}
	if (t.seen-1)&(1<<t.shift-1) == 0 && len(t.kept) < t.limit {
		t.kept = append(t.kept, item)
	}
}

// each visits what a structure holds itself.
func (c *Scene) each(s *kernel.Structure, shape func(*Shape), instance func(placement)) {
	for row := s.FirstGeometry; row < s.FirstGeometry+s.Geometries; row++ {
		for g, i := s.Geometry(row), uint32(0); i < g.Primitives; i++ {
			c.input(s, g, i, shape, instance)
		}
	}
	if s.HasInputs {
		return
	}
	var walker tree.Walker
	for _, row := range tree.Rows(c.Plan, s.Index) {
		walker.Walk(row, func(step *tree.Step) bool {
			walker.Items(row, step, func(link kernel.Link, item *kernel.Item) { c.item(row, link, item, shape, instance) })
			return true
		})
	}
}

func (c *Scene) input(s *kernel.Structure, g *kernel.Geometry, index uint32, shape func(*Shape), instance func(placement)) {
	if !g.Usable || index >= g.Primitives || g.Mask == 0 {
		return
	}
	if g.Type == bvh.Instances {
		var record kernel.Instance
		g.ReadInstance(s, index, &record)
		if p, ok := placementOf(&record, s.Resolve(g.FirstTarget, g.Targets, &record), g.Index, index); ok {
			instance(p)
		}
	}
	var halves [2]kernel.Primitive
	for half := range tree.ReadActive(s, g, index, &halves) {
		if p := &halves[half]; !p.IsDegenerate() {
			c.visited = shapeOf(p, s.Index, g.Index, index)
			shape(&c.visited)
		}
	}
}

func (c *Scene) item(s *kernel.Structure, link kernel.Link, item *kernel.Item, shape func(*Shape), instance func(placement)) {
	if tree.IsInstance(s, item) {
		leaf, to := c.reader.Instance(s, link, item)
		if leaf == nil {
			return
		}
		// Rays go by the inverse.
		leaf.HasForward = !leaf.HasInverse
		geometry, index := tree.Name(s, item, 0)
		if p, ok := placementOf(leaf, to, geometry, index); ok {
			instance(p)
		}
		return
	}
	for part := range tree.Parts(s, item) {
		if p := c.reader.Primitive(s, item, part); p != nil && tree.IsActive(s, p) && !p.IsDegenerate() {
			c.visited = shapeOf(p, s.Index, item.Geometry, item.Part(part).Index)
			shape(&c.visited)
		}
	}
}

func (c *Scene) place(list []Shape, p *placement, limit int, detail Detail) []Shape {
	// Powers of two let instances in different places share their targets' lists.
	for _, shape := range c.All(p.target, 1<<(bits.Len(uint(max(limit, 1)))-1), detail) {
		for i, corner := range shape.Corner {
			shape.Corner[i] = Vec{kernel.Apply(p.matrix[0], corner), kernel.Apply(p.matrix[1], corner), kernel.Apply(p.matrix[2], corner)}
		}
		shape.InstanceGeometry, shape.Instance = p.geometry, p.index
		list = append(list, shape)
	}
	return list
}

// Input appends the shapes of one input. An instance gives about limit of them.
func (c *Scene) Input(list []Shape, s *kernel.Structure, g *kernel.Geometry, index uint32, limit int, detail Detail) []Shape {
	c.input(s, g, index,
		func(shape *Shape) { list = append(list, *shape) },
		func(p placement) { list = c.place(list, &p, limit, detail) })
	return list
}

// Item appends the shapes that a ray meets in an item of a leaf.
func (c *Scene) Item(list []Shape, s *kernel.Structure, link kernel.Link, item *kernel.Item, limit int, detail Detail) []Shape {
	c.item(s, link, item,
		func(shape *Shape) { list = append(list, *shape) },
		func(p placement) { list = c.place(list, &p, limit, detail) })
	return list
}
