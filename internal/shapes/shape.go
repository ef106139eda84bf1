// Package shapes gives a scene's primitives as plain float64 geometry, placed by
// their instances, in amounts that suit a picture or a search for a ray.
package shapes

import "github.com/bvhcheck/bvhcheck/internal/kernel"

// Name tells which input a shape is, as a trace.Hit does.
type Name struct {
	InstanceGeometry, Instance     uint32
	Structure, Geometry, Primitive uint32
}

// Shape is a triangle, or a box that may have been transformed.
type Shape struct {
	// Corner has a triangle's three corners, or one of a box's and then its three neighbours.
	Corner [4]Vec
	IsBox  bool
	Name
}

func shapeOf(p *kernel.Primitive, structure, geometry, primitive uint32) Shape {
	shape := Shape{Corner: [4]Vec{VecOf(p.Corner[0]), VecOf(p.Corner[1]), VecOf(p.Corner[2])}}
	if p.IsBox {
		shape = boxShape(Box{shape.Corner[0], shape.Corner[1]})
	}
	shape.Name = Name{kernel.None, kernel.None, structure, geometry, primitive}
	return shape
}

func boxShape(b Box) Shape {
	shape := Shape{Corner: [4]Vec{b.Min, b.Min, b.Min, b.Min}, IsBox: true}
	for axis := range 3 {
		shape.Corner[1+axis][axis] = b.Max[axis]
	}
	return shape
}

// Faces returns a triangle, or a box's six sides.
func (s *Shape) Faces() []Polygon {
	if !s.IsBox {
		return []Polygon{{s.Corner[0], s.Corner[1], s.Corner[2]}}
	}
	faces := make([]Polygon, 0, 6)
	edge := func(i int) Vec { return s.Corner[1+i%3].Minus(s.Corner[0]) }
	for axis := range 3 {
		u, v := edge(axis+1), edge(axis+2)
		for _, from := range []Vec{s.Corner[0], s.Corner[1+axis]} {
			faces = append(faces, Polygon{from, from.Plus(u), from.Plus(u).Plus(v), from.Plus(v)})
		}
	}
	return faces
}

// Triangles returns how many it takes to draw the shape.
func (s *Shape) Triangles() int {
	if s.IsBox {
		return boxTriangles
	}
	return 1
}

const boxTriangles = 12

// Bounds returns the least box around the shape.
func (s *Shape) Bounds() Box {
	b := Box{s.Corner[0], s.Corner[0]}
	if !s.IsBox {
		b.Grow(s.Corner[1], s.Corner[2])
		return b
	}
	for _, neighbour := range s.Corner[1:] {
		for axis, step := range neighbour.Minus(s.Corner[0]) {
			b.Min[axis] += min(step, 0)
			b.Max[axis] += max(step, 0)
		}
	}
	return b
}

// Centre returns a point inside the shape.
func (s *Shape) Centre() Vec {
	if s.IsBox {
		return s.Bounds().Centre()
	}
	return Polygon(s.Corner[:3]).Centre()
}

// Bounds returns the least box around some shapes.
func Bounds(list []Shape) Box {
	b := Empty()
	for i := range list {
		b.Unite(list[i].Bounds())
	}
	return b
}
