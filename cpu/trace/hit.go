package trace

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// subject is what a search knows of a primitive beside its shape. Opaque may be None.
type subject struct{ geometry, primitive, mask, opaque uint32 }

func (s *search) hides(mask uint32) bool { return mask != None && mask&s.ray.Mask == 0 }

// meet offers the filter a primitive, if the ray comes near it.
func (s *search) meet(f *frame, structure *kernel.Structure, p *kernel.Primitive, of subject) {
	if !tree.IsActive(structure, p) || s.hides(of.mask) {
		return
	}
	var hit Hit
	if p.IsBox {
		if s.ray.Flags&SkipProcedural != 0 || !f.procedural(p, s.from, s.end, &hit) || hit.Earliest > s.to {
			return
		}
	} else if s.ray.Flags&SkipTriangles != 0 || !f.triangle(p, &hit) || !s.inRange(&hit) || s.culls(f, &hit) {
		return
	}
	if !s.judgeOpacity(f, structure, of.opaque, &hit) {
		return
	}
	hit.Structure, hit.Geometry, hit.Primitive = int(f.structure), of.geometry, of.primitive
	hit.InstanceGeometry, hit.Instance = f.instanceGeometry, f.instance
	normal, m := hit.Normal, &f.toObject
	for axis := range 3 {
		hit.Normal[axis] = dot(normal, vector{m[0][axis], m[1][axis], m[2][axis]})
	}
	if s.filter == nil && hit.Doubt&Misses != 0 || s.filter != nil && !s.filter(hit) {
		return
	}
	if !s.result.Found || hit.precedes(&s.result.Hit) {
		s.result.Hit, s.result.Found = hit, true
		s.to = min(s.to, hit.Latest)
		s.done = s.ray.Flags&AcceptFirstHit != 0
	}
}

// inRange reports whether a triangle's hit may count, and doubts one at the ray's ends.
func (s *search) inRange(hit *Hit) bool {
	if hit.Latest < s.from || hit.Earliest > s.to {
		return false
	}
	if hit.T <= s.from || hit.T >= s.end {
		hit.Doubt |= Grazes | Misses
	} else if hit.Earliest <= s.from || hit.Latest >= s.end {
		hit.Doubt |= Grazes
	}
	return true
}

// culls judges facing in object space, where a front face's normal points against the ray.
func (s *search) culls(f *frame, hit *Hit) bool {
	if s.ray.Flags&(CullBackFacing|CullFrontFacing) == 0 || f.flags&kernel.DisableCulling != 0 {
		return false
	}
	if front := dot(hit.Normal, f.direction) < 0; front != (f.flags&kernel.FlipFacing != 0) {
		return s.ray.Flags&CullFrontFacing != 0
	}
	return s.ray.Flags&CullBackFacing != 0
}

// judgeOpacity reports whether a hit survives culling by opacity. The ray's flags
// override the instance's, and those the geometry's.
func (s *search) judgeOpacity(f *frame, structure *kernel.Structure, opaque uint32, hit *Hit) bool {
	switch {
	case s.ray.Flags&(ForceOpaque|ForceNonOpaque) != 0:
		opaque = kernel.Bit(s.ray.Flags&ForceOpaque != 0)
	case f.flags&(kernel.ForceOpaque|kernel.ForceNonOpaque) != 0:
		opaque = kernel.Bit(f.flags&kernel.ForceOpaque != 0)
	case opaque == None && structure.API == bvh.NoAPI:
		opaque = 1
	}
	if opaque != 1 {
		hit.Doubt |= AnyHit
	}
	return (opaque != 1 || s.ray.Flags&CullOpaque == 0) && (opaque != 0 || s.ray.Flags&CullNonOpaque == 0)
}

func (h *Hit) precedes(other *Hit) bool {
	if h.T != other.T {
		return h.T < other.T
	}
	a := [...]uint32{h.InstanceGeometry, h.Instance, uint32(h.Structure), h.Geometry, h.Primitive}
	b := [...]uint32{other.InstanceGeometry, other.Instance, uint32(other.Structure), other.Geometry, other.Primitive}
	return slices.Compare(a[:], b[:]) < 0
}
