package tree

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// IsActive reports whether rays are meant to hit a primitive. Level Zero drops huge ones.
func IsActive(s *kernel.Structure, p *kernel.Primitive) bool {
	return p.Grade == kernel.Sound || p.Grade == kernel.Huge && s.API != bvh.LevelZero
}

// Halves returns how many triangles or boxes make one primitive of a geometry.
func Halves(g *kernel.Geometry) uint32 {
	switch g.Type {
	case bvh.Triangles, bvh.AABBs:
		return 1
	case bvh.Quads:
		return 2
	}
	return 0
}

// ReadActive fetches the halves of an input and returns how many there are, or 0
// if it is not active. One bad vertex makes a builder drop both halves of a quad.
func ReadActive(s *kernel.Structure, g *kernel.Geometry, index uint32, halves *[2]kernel.Primitive) uint32 {
	count := Halves(g)
	for half := range count {
		if g.Read(index, half, false, &halves[half]); !IsActive(s, &halves[half]) {
			return 0
		}
	}
	return count
}

// Name returns the geometry and primitive index of one part of an item, as findings give them. Either may be None.
func Name(s *kernel.Structure, item *kernel.Item, part uint32) (geometry, primitive uint32) {
	if !s.IndexPerInstance || item.Form != kernel.InstanceCopy {
		return item.Geometry, item.Part(part).Index
	}
	if g := Input(s, item); g != nil {
		return g.Index, s.InstanceIndex(g, item)
	}
	return kernel.None, item.Geometry
}

// InputInstance returns the input record behind the last [Reader.Instance], which is zero if there was none.
func (r *Reader) InputInstance() *kernel.Instance { return &r.input }

// Forward returns an instance's object-to-world matrix, if it has a finite one or can be given one.
func Forward(instance *kernel.Instance) (kernel.WideMatrix, bool) {
	if instance.HasForward {
		return kernel.Widen(&instance.Forward), kernel.FirstNonFinite(&instance.Forward) == kernel.None
	}
	inverse := kernel.Widen(&instance.Inverse)
	inversion := kernel.Invert(&inverse)
	if kernel.FirstNonFinite(&instance.Inverse) != kernel.None || inversion.IsSingular() {
		return kernel.WideMatrix{}, false
	}
	return inversion.Inverse(&inverse), true
}

// NodeAt returns the link by which an opened instance enters a tree, or NoLink if no node can be there.
func NodeAt(p *plan.Plan, s *kernel.Structure, at kernel.Offset) kernel.Link {
	link, spacing := s.Header.Root.Link, kernel.Offset(p.Layout(s).NodeSpacing)
	if link.Kind != kernel.NodeLink || at%spacing != link.At%spacing || at+spacing > s.Nodes.Size {
		return kernel.Link{}
	}
	link.At, link.Key = at, uint32(at/spacing)
	if !s.Admits(link) {
		return kernel.Link{}
	}
	return link
}

// Instances calls visit for each of a structure's input instances, or without inputs for each instance leaf.
func (w *Walker) Instances(p *plan.Plan, structure uint32, visit func(*kernel.Instance, kernel.Destination)) {
	s := &p.Structures[structure]
	for row := s.FirstGeometry; row < s.FirstGeometry+s.Geometries; row++ {
		g := s.Geometry(row)
		for i := uint32(0); g.Usable && g.Type == bvh.Instances && i < g.Primitives; i++ {
			g.ReadInstance(s, i, &w.input)
			visit(&w.input, s.Resolve(g.FirstTarget, g.Targets, &w.input))
		}
	}
	if _, decodes := s.Decoder.(kernel.InstanceDecoder); s.HasInputs || !decodes || s.Header.Level == kernel.BottomLevel {
		return
	}
	w.Walk(s, func(step *Step) bool {
		w.Items(s, step, func(link kernel.Link, item *kernel.Item) {
			if !IsInstance(s, item) {
				return
			}
			if instance, to := w.Instance(s, link, item); instance != nil {
				visit(instance, to)
			}
		})
		return true
	})
}
