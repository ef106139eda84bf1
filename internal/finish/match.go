package finish

import (
	"cmp"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// copyOf is a leaf's copy or an input, reduced to a hash of its value.
type copyOf struct {
	hash uint64
	// at is a copy's leaf, or an input's geometry<<32 | index.
	at uint64
}

// matchCopies matches the leaves of layouts that store no ids to the inputs, by value.
func (f *Finisher) matchCopies(onHost bool) {
	for i := range f.plan.Names {
		s := &f.plan.Structures[i]
		if !s.Anonymous || !s.HasTree || s.InputLevel != kernel.BottomLevel || f.flags(s)&(kernel.Tangled|kernel.Severed) != 0 {
			continue
		}
		// Reading device buffers back for every frame would cost more than the whole check.
		if !onHost || !f.match(s) {
			f.Skipped[i] |= Unmatched
		}
	}
}

func (f *Finisher) match(s *kernel.Structure) bool {
	copies, form := make([]copyOf, 0, s.Primitives), kernel.TriangleCopy
	f.walk(s.Index, func(row *kernel.Structure, step *tree.Step) {
		f.walker.Items(row, step, func(link kernel.Link, item *kernel.Item) {
			for part := range item.Count {
				stored := item.Part(part)
				form = item.Form
				copies = append(copies, copyOf{hashOf(form, item.Geometry, &stored.Corner), uint64(link.At)})
			}
		})
	})
	inputs, ok := inputsOf(s, form)
	if !ok {
		return false
	}
	if !s.Splits && len(inputs) == len(copies) && sumOf(inputs) == sumOf(copies) {
		return true
	}
	byValue := func(a, b copyOf) int { return cmp.Or(cmp.Compare(a.hash, b.hash), cmp.Compare(a.at, b.at)) }
	slices.SortFunc(copies, byValue)
	slices.SortFunc(inputs, byValue)
	for len(inputs) > 0 || len(copies) > 0 {
		hash := ^uint64(0)
		if len(inputs) > 0 {
			hash = inputs[0].hash
		}
		if len(copies) > 0 {
			hash = min(hash, copies[0].hash)
		}
		i, c := runOf(inputs, hash), runOf(copies, hash)
		f.compareRuns(s, inputs[:i], copies[:c])
		inputs, copies = inputs[i:], copies[c:]
	}
	return true
}

// compareRuns compares the inputs and the copies that have one value.
func (f *Finisher) compareRuns(s *kernel.Structure, inputs, copies []copyOf) {
	var p kernel.Primitive
	for _, input := range inputs[min(len(copies), len(inputs)):] {
		g := s.GeometryOf(uint32(input.at >> 32))
		if g.Read(uint32(input.at), 0, false, &p); !s.MayDrop(g, &p) {
			found := f.unplacedFault(fault.Lost, s)
			found.Geometry, found.Primitive = g.Index, uint32(input.at)
			f.add(found)
		}
	}
	switch {
	case len(inputs) == 0:
		for _, c := range copies {
			found := f.newFault(fault.VertexDiffers, s, kernel.Offset(c.at))
			found.Text = "the leaf holds a primitive that equals none of the inputs"
			f.add(found)
		}
	case len(copies) > len(inputs) && !s.Splits:
		found := f.newFault(fault.Repeated, s, kernel.Offset(copies[0].at))
		found.Geometry, found.Primitive = uint32(inputs[0].at>>32), uint32(inputs[0].at)
		for _, c := range copies[1:] {
			found.Others = append(found.Others, int64(c.at))
		}
		f.add(found)
	}
}

// inputsOf hashes the inputs as copies of a form. It reports false if a builder's copies may differ by rounding.
func inputsOf(s *kernel.Structure, form kernel.Form) ([]copyOf, bool) {
	inputs := make([]copyOf, 0, s.Primitives)
	var p kernel.Primitive
	for index := range s.Geometries {
		g := s.GeometryOf(index)
		if g.Type != bvh.Null && (!g.Usable || g.Type == bvh.Quads) {
			return nil, false
		}
		for i := range g.Primitives {
			g.Read(i, 0, false, &p)
			switch {
			case form == kernel.IndexCopy:
				p.Corner[0] = kernel.Vec{p.Vertex[0] - g.FirstVertex, p.Vertex[1] - g.FirstVertex, p.Vertex[2] - g.FirstVertex}
			case p.Grade == kernel.BadIndex || p.Slack != kernel.Vec{}:
				return nil, false
			case form == kernel.EdgeCopy:
				for axis, x := range p.Corner[0] {
					p.Corner[1][axis], p.Corner[2][axis] = kernel.Difference(p.Corner[1][axis], x), kernel.Difference(p.Corner[2][axis], x)
				}
			}
			inputs = append(inputs, copyOf{hashOf(form, index, &p.Corner), uint64(index)<<32 | uint64(i)})
		}
	}
	return inputs, true
}

// hashOf is the same for both zeros and for every NaN, and for a triangle's three rotations.
func hashOf(form kernel.Form, geometry uint32, corner *[3]kernel.Vec) uint64 {
	var h [3]uint64
	for i := range h {
		if form == kernel.IndexCopy {
			h[i] = mix(uint64(geometry)<<32 | uint64(corner[0][i]))
			continue
		}
		for _, bits := range corner[i] {
			if !kernel.IsFinite(bits) {
				bits = kernel.QuietNaN
			}
			h[i] = mix(h[i] + uint64(uint32(kernel.KeyOf(bits))))
		}
	}
	switch form {
	case kernel.BoxCopy:
		return mix(mix(h[0]) + h[1])
	case kernel.EdgeCopy:
		return mix(mix(mix(h[0])+h[1]) + h[2])
	}
	return mix(mix(h[0])+h[1]) + mix(mix(h[1])+h[2]) + mix(mix(h[2])+h[0])
}

// mix spreads each bit over all 64. The multiplier is 2^64 over the golden ratio.
func mix(x uint64) uint64 {
	const spread = 0x9e3779b97f4a7c15
	x = (x ^ x>>32 + 1) * spread
	x = (x ^ x>>29) * spread
	return x ^ x>>32
}

func sumOf(list []copyOf) (sum uint64) {
	for _, c := range list {
		sum += c.hash
	}
	return sum
}

func runOf(list []copyOf, hash uint64) (n int) {
	for n < len(list) && list[n].hash == hash {
		n++
	}
	return n
}
