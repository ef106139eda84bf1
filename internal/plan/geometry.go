package plan

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

func (p *Plan) addGeometries(s *kernel.Structure, geometries []bvh.Geometry) error {
	s.FirstGeometry, s.Geometries = uint32(len(p.Geometries)), uint32(len(geometries))
	s.FirstType = bvh.Null
	if s.HasInputs {
		s.InputLevel = kernel.BottomLevel
	}
	for i := range geometries {
		p.Geometries = append(p.Geometries, kernel.Geometry{
			Owner: s.Row, Index: s.GeometryIndices, Before: s.Primitives, FirstID: 32 * p.IDWords,
		})
		g := &p.Geometries[len(p.Geometries)-1]
		if err := p.setGeometry(g, &geometries[i]); err != nil {
			return fmt.Errorf("geometry %d: %w", i, err)
		}
		// Each geometry also wastes up to 31 ids, which the limit on geometries keeps from mattering.
		if p.primitives += uint64(g.Room); p.primitives > bvh.MaxPrimitives {
			return fmt.Errorf("the scene has more than %d primitives, which is the limit", bvh.MaxPrimitives)
		}
		p.IDWords += (g.Room + 31) / 32
		s.Primitives += g.Room
		s.GeometryIndices++
		if g.Type == bvh.Instances {
			s.InputLevel = kernel.TopLevel
			if s.IndexPerInstance {
				// Instances past the end of their buffer keep their indices, so that their leaves are not blamed too.
				s.GeometryIndices = uint32(min(uint64(g.Index)+uint64(g.Data.Count), math.MaxInt32))
			}
		}
		if s.FirstType == bvh.Null {
			s.FirstType = g.Type
		}
	}
	return nil
}

func (p *Plan) setGeometry(g *kernel.Geometry, in *bvh.Geometry) error {
	name, data, err := dataOf(in)
	if err != nil {
		return err
	}
	g.Type, g.Mask, g.Opaque = in.Type, kernel.None, kernel.None
	if in.Mask != nil {
		g.Mask = uint32(*in.Mask)
	}
	if in.Opaque != nil {
		g.Opaque = kernel.Bit(*in.Opaque)
	}
	var indices bvh.Array
	if in.Type == bvh.Triangles || in.Type == bvh.Quads {
		indices, g.FirstVertex = in.Indices, in.FirstVertex
		if g.HasTransform = in.Transform != nil; g.HasTransform {
			for i, v := range in.Transform {
				g.Transform[i/4][i%4] = math.Float32bits(v)
			}
		}
		g.Plain = data.Format == bvh.Float32x3 && !g.HasTransform
		p.Features.Conversions = p.Features.Conversions || !g.Plain
	}
	if indices.Present() && indices.Format != bvh.Uint16 && indices.Format != bvh.Uint32 {
		return fmt.Errorf("indices must be uint16 or uint32, not %s", indices.Format)
	}
	if in.Type == bvh.AABBs && in.Maxima.Present() {
		if indices = in.Maxima; indices.Format != bvh.Float32x3 || indices.Count != data.Count {
			return fmt.Errorf("the maxima are %d of %s; expected %d of float32x3, as the minima are", indices.Count, indices.Format, data.Count)
		}
		indices.StoredCount = data.StoredCount
	}
	if g.Data, err = p.array(data, false); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if g.Indices, err = p.array(indices, false); err != nil {
		return fmt.Errorf("indices: %w", err)
	}

	counted, stored := &g.Data, data.StoredCount
	if indices.Present() {
		counted, stored = &g.Indices, indices.StoredCount
	}
	if stored.Present() && stored.Size() < 4 {
		return fmt.Errorf("the stored count has %d bytes; it needs 4", stored.Size())
	}
	if g.StoredCount, err = p.span(stored, false); err != nil {
		return fmt.Errorf("stored count: %w", err)
	}
	// A count that overruns its buffer is a finding, and must not cost memory.
	g.Room = g.PrimitivesIn(counted.Capacity())
	return nil
}

// dataOf returns the array that a geometry of its type must have.
func dataOf(in *bvh.Geometry) (name string, data bvh.Array, err error) {
	var fits bool
	switch in.Type {
	case bvh.Triangles, bvh.Quads:
		name, data = "vertices", in.Vertices
		fits = data.Format.IsVertex()
	case bvh.AABBs:
		name, data = "boxes", in.Boxes
		fits = data.Format == bvh.AABB
		if in.Maxima.Present() {
			name, fits = "minima", data.Format == bvh.Float32x3
		}
	case bvh.Instances:
		name, data = "instances", in.Instances
		fits = slices.Contains([]bvh.Format{bvh.VulkanInstance, bvh.TinyBVHInstance, bvh.Described}, data.Format)
	case bvh.Null:
		return "", data, nil
	default:
		return "", data, fmt.Errorf("unknown geometry type %s", in.Type)
	}
	switch {
	case !data.Present():
		err = fmt.Errorf("a geometry of %s needs its %s", in.Type, name)
	case !fits:
		err = fmt.Errorf("%s is not a format for %s", data.Format, name)
	}
	return name, data, err
}

func (p *Plan) array(in bvh.Array, quads bool) (kernel.Array, error) {
	span, err := p.span(in.Buffer, quads)
	if err != nil || !in.Present() {
		return kernel.Array{Span: span}, err
	}
	if in.Count < 0 || in.Stride < 0 {
		return kernel.Array{}, errors.New("the count or the stride is negative")
	}
	// Values past 32 bits are cut to ones that overrun just as surely, and are as aligned.
	const longestStride = math.MaxUint32 &^ 15
	return kernel.Array{
		Span: span, Format: in.Format,
		Count: uint32(min(in.Count, math.MaxUint32)), Stride: uint32(min(in.Stride, longestStride)),
		BytesRead: uint32(in.Format.BytesRead()), Alignment: uint32(in.Format.Alignment()),
	}, nil
}
