// Package bruteforce intersects a ray with every input triangle, for tests of the
// tracer. It shares no code with the tracer or the kernels, and so reads only
// float32x3 vertices without a transform, and Vulkan's and tinybvh's instances.
package bruteforce

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
)

type vector [3]float64

// Hit is one crossing of a triangle. Instance is -1 where there is none.
type Hit struct {
	T                             float64
	Instance, Geometry, Primitive int
}

// Hits returns every crossing at a t above 0, the nearest first.
func Hits(scene *bvh.Scene, structure string, origin, direction [3]float32) []Hit {
	var o, d vector
	for axis := range 3 {
		o[axis], d[axis] = float64(origin[axis]), float64(direction[axis])
	}
	hits := cross(scene, find(scene, func(s *bvh.Structure) bool { return s.Name == structure }), o, d)
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.T, b.T) })
	return hits
}

func find(scene *bvh.Scene, is func(*bvh.Structure) bool) *bvh.Structure {
	for i := range scene.Structures {
		if is(&scene.Structures[i]) {
			return &scene.Structures[i]
		}
	}
	return &bvh.Structure{}
}

func cross(scene *bvh.Scene, s *bvh.Structure, o, d vector) (hits []Hit) {
	for index := range s.Geometries {
		g := &s.Geometries[index]
		for primitive, corners := range triangles(g) {
			if t, ok := solve(corners, o, d); ok {
				hits = append(hits, Hit{t, -1, index, primitive})
			}
		}
		for i := range int(g.Instances.Count) {
			record := g.Instances.Buffer.Bytes()[i*int(g.Instances.Stride):]
			target := find(scene, func(s *bvh.Structure) bool {
				if g.Instances.Format == bvh.TinyBVHInstance {
					return s.Name == g.Targets[binary.LittleEndian.Uint32(record[140:])]
				}
				return s.Address == binary.LittleEndian.Uint64(record[56:])
			})
			column := func(k int) vector { return vector{float(record, k), float(record, 4+k), float(record, 8+k)} }
			x, y, z := column(0), column(1), column(2)
			for _, hit := range cross(scene, target, cramer(x, y, z, o.minus(column(3))), cramer(x, y, z, d)) {
				hit.Instance = i
				hits = append(hits, hit)
			}
		}
	}
	return hits
}

func triangles(g *bvh.Geometry) func(yield func(int, [3]vector) bool) {
	return func(yield func(int, [3]vector) bool) {
		count, corners, halves := g.Vertices.Count, 3, [][3]int{{0, 1, 2}}
		if g.Indices.Present() {
			count = g.Indices.Count
		}
		if g.Type == bvh.Quads {
			corners, halves = 4, [][3]int{{0, 1, 3}, {2, 3, 1}}
		}
		for i := range int(count) / corners {
			for _, h := range halves {
				if !yield(i, [3]vector{vertex(g, corners*i+h[0]), vertex(g, corners*i+h[1]), vertex(g, corners*i+h[2])}) {
					return
				}
			}
		}
	}
}

func vertex(g *bvh.Geometry, i int) vector {
	if g.Vertices.Format != bvh.Float32x3 || g.Transform != nil {
		panic("bruteforce reads only plain vertices")
	}
	switch indices := g.Indices.Buffer.Bytes(); g.Indices.Format {
	case bvh.Uint16:
		i = int(binary.LittleEndian.Uint16(indices[i*int(g.Indices.Stride):]))
	case bvh.Uint32:
		i = int(binary.LittleEndian.Uint32(indices[i*int(g.Indices.Stride):]))
	}
	if i += int(g.FirstVertex); i >= int(g.Vertices.Count) {
		return vector{math.NaN()}
	}
	data := g.Vertices.Buffer.Bytes()[i*int(g.Vertices.Stride):]
	return vector{float(data, 0), float(data, 1), float(data, 2)}
}

func float(data []byte, i int) float64 {
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])))
}

// solve finds u, v and t in a + u(b-a) + v(c-a) = o + td.
func solve(corner [3]vector, o, d vector) (t float64, ok bool) {
	x := cramer(corner[1].minus(corner[0]), corner[2].minus(corner[0]), vector{}.minus(d), o.minus(corner[0]))
	return x[2], x[0] >= 0 && x[1] >= 0 && x[0]+x[1] <= 1 && x[2] > 0 && !math.IsInf(x[2], 0)
}

// cramer returns the weights of three columns that add up to a sum.
func cramer(a, b, c, sum vector) vector {
	whole := determinant(a, b, c)
	return vector{determinant(sum, b, c) / whole, determinant(a, sum, c) / whole, determinant(a, b, sum) / whole}
}

func determinant(a, b, c vector) float64 {
	return a[0]*(b[1]*c[2]-b[2]*c[1]) + a[1]*(b[2]*c[0]-b[0]*c[2]) + a[2]*(b[0]*c[1]-b[1]*c[0])
}

func (a vector) minus(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
