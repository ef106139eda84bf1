package build

import (
	"errors"
	"fmt"
	"math"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// inputs reads the geometries of a build through the checker's own readers.
type inputs struct {
	shape      shape
	geometries []geometry
	byAddress  map[uint64]*Tree
}

type geometry struct {
	kernel.Geometry
	// targets is what tinybvh's instances choose among.
	targets []*Tree
}

// outline is what a refit may not change about a geometry.
type outline struct {
	kind       bvh.GeometryType
	primitives uint32
}

func newInputs(f format, geometries []bvh.Geometry, targets []*Tree) (*inputs, error) {
	if len(geometries) > bvh.MaxGeometries {
		return nil, fmt.Errorf("there are %d geometries; the limit is %d", len(geometries), bvh.MaxGeometries)
	}
	if err := f.accept(geometries); err != nil {
		return nil, err
	}
	in := &inputs{shape: f.shape(), geometries: make([]geometry, len(geometries)), byAddress: map[uint64]*Tree{}}
	byName := map[string]*Tree{}
	for i, t := range targets {
		if t == nil {
			return nil, fmt.Errorf("target %d is nil", i)
		}
		in.byAddress[t.Structure.Address], byName[t.Structure.Name] = t, t
	}
	var index, primitives int64
	for i := range geometries {
		g := &in.geometries[i]
		if err := g.describe(&geometries[i], byName); err != nil {
			return nil, fmt.Errorf("geometry %d: %w", i, err)
		}
		g.Index = uint32(index)
		if g.Type == bvh.Instances {
			index += int64(g.Primitives)
		} else {
			index++
		}
		primitives += int64(g.Primitives)
	}
	if limit := in.shape.maxPrimitives; primitives > limit {
		return nil, fmt.Errorf("there are %d primitives; the limit is %d", primitives, limit)
	}
	return in, nil
}

func (in *inputs) outline() []outline {
	outlines := make([]outline, len(in.geometries))
	for i := range outlines {
		outlines[i] = outline{in.geometries[i].Type, in.geometries[i].Primitives}
	}
	return outlines
}

func (g *geometry) describe(from *bvh.Geometry, byName map[string]*Tree) (err error) {
	g.Type, g.Mask, g.Opaque = from.Type, 0xff, kernel.Bit(from.Opaque == nil || *from.Opaque)
	if from.Mask != nil {
		g.Mask = uint32(*from.Mask)
	}
	var counted bvh.Array
	switch from.Type {
	case bvh.Null:
		return nil
	case bvh.Triangles, bvh.Quads:
		counted, err = g.describeMesh(from)
	case bvh.AABBs:
		counted = from.Boxes
		g.Data, err = array("boxes", counted, counted.Format == bvh.AABB)
	case bvh.Instances:
		counted = from.Instances
		g.Data, err = array("instances", counted, counted.Format == bvh.VulkanInstance || counted.Format == bvh.TinyBVHInstance)
		for _, name := range from.Targets {
			if byName[name] == nil {
				return fmt.Errorf("no target is called %q", name)
			}
			g.targets = append(g.targets, byName[name])
		}
	default:
		return fmt.Errorf("unknown type %v", from.Type)
	}
	if err != nil {
		return err
	}
	g.Room = g.PrimitivesIn(uint32(counted.Count))
	g.StoredCount = kernel.NewSpan(counted.StoredCount.Bytes(), 0)
	g.Prepare()
	return nil
}

// describeMesh returns the array that sets the number of primitives.
func (g *geometry) describeMesh(from *bvh.Geometry) (counted bvh.Array, err error) {
	g.FirstVertex = from.FirstVertex
	if g.HasTransform = from.Transform != nil; g.HasTransform {
		for i, x := range from.Transform {
			g.Transform[i/4][i%4] = kernel.Bits(x)
		}
		if kernel.FirstNonFinite(&g.Transform) != kernel.None {
			return counted, errors.New("the transform is not finite")
		}
	}
	g.Plain = from.Vertices.Format == bvh.Float32x3 && !g.HasTransform
	g.Data, err = array("vertices", from.Vertices, from.Vertices.Format.IsVertex())
	if err != nil || !from.Indices.Present() {
		return from.Vertices, err
	}
	g.Indices, err = array("indices", from.Indices, from.Indices.Format == bvh.Uint16 || from.Indices.Format == bvh.Uint32)
	return from.Indices, err
}

func array(what string, a bvh.Array, formatFits bool) (kernel.Array, error) {
	data, _ := a.Buffer.Device()
	count, _ := a.StoredCount.Device()
	switch {
	case !a.Present():
		return kernel.Array{}, fmt.Errorf("it has no %s", what)
	case data != nil || count != nil:
		return kernel.Array{}, fmt.Errorf("its %s are in device memory", what)
	case !formatFits:
		return kernel.Array{}, fmt.Errorf("its %s have the format %v", what, a.Format)
	}
	read := kernel.Array{
		Span: kernel.NewSpan(a.Buffer.Bytes(), 0), Format: a.Format, Stride: uint32(a.Stride), Count: uint32(a.Count),
		BytesRead: uint32(a.Format.BytesRead()), Alignment: uint32(a.Format.Alignment()),
	}
	if uint64(a.Stride|a.Count) > math.MaxUint32 || !read.IsSound() {
		return kernel.Array{}, fmt.Errorf("%d %s at a stride of %d are misaligned or do not fit %d bytes", a.Count, what, a.Stride, a.Buffer.Size())
	}
	return read, nil
}
