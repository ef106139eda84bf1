package raylog

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

type vec [3]float32

func (a vec) minus(b vec) vec   { return vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vec) dot(b vec) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vec) cross(b vec) vec {
	return vec{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

type node struct {
	low   vec
	first uint32
	high  vec
	count uint32
}

// engine is a ray tracer as engines write them: float32, Möller and Trumbore's
// test, and a stack that drops what does not fit. It shares no code with the replay.
type engine struct {
	scene   *bvh.Scene
	mesh    *mesh.Mesh
	nodes   []node // the scene's own memory
	entries []uint32
	stack   int
}

func elements[T any](b bvh.Buffer) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(&b.Bytes()[0])), uintptr(b.Size())/unsafe.Sizeof(*new(T)))
}

func newEngine(t testing.TB, m *mesh.Mesh) *engine {
	tree, err := build.New(t.Context(), []bvh.Geometry{m.Geometry()}, build.Options{Layout: tinybvh.Binary, Name: "mesh"})
	require.NoError(t, err)
	s := &tree.Structure
	return &engine{scenes.Of(tree), m, elements[node](s.Nodes), elements[uint32](s.Primitives.Buffer), 64}
}

func (e *engine) corner(triangle uint32, i uint32) vec {
	return e.mesh.Vertices[e.mesh.Indices[3*triangle+i]]
}

func (n *node) entered(r *Record) bool {
	from, to := r.TMin, r.T
	for axis := range 3 {
		a, b := (n.low[axis]-r.Origin[axis])/r.Direction[axis], (n.high[axis]-r.Origin[axis])/r.Direction[axis]
		from, to = max(from, min(a, b)), min(to, max(a, b)*(1+0x1p-21))
	}
	return from <= to
}

func (e *engine) intersect(r *Record, triangle uint32) {
	a := e.corner(triangle, 0)
	edge1, edge2, s := e.corner(triangle, 1).minus(a), e.corner(triangle, 2).minus(a), vec(r.Origin).minus(a)
	p, q := vec(r.Direction).cross(edge2), s.cross(edge1)
	scale := 1 / edge1.dot(p)
	u, v, t := s.dot(p)*scale, q.dot(r.Direction)*scale, edge2.dot(q)*scale
	if u >= 0 && v >= 0 && u+v <= 1 && t > r.TMin && t < r.T {
		r.Kind, r.T = ClosestHit, t
	}
}

func (e *engine) trace(r Record) Record {
	stack := make([]uint32, 1, 64)
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for ; int(at) < len(e.nodes) && e.nodes[at].entered(&r); at = e.nodes[at].first {
			n := &e.nodes[at]
			if n.count > 0 {
				for _, triangle := range e.entries[n.first:][:n.count] {
					e.intersect(&r, triangle)
				}
				break
			}
			if len(stack) < e.stack {
				stack = append(stack, n.first+1)
			}
		}
	}
	return r
}

// record traces rays from all around. They aim at the middles, edges and corners of triangles, and between them.
func (e *engine) record(rays int) *Log {
	random, recorder := rand.New(rand.NewPCG(1, 2)), NewRecorder(rays)
	low, size := e.nodes[0].low, e.nodes[0].high.minus(e.nodes[0].low)
	reach := max(size[0], size[1], size[2])
	for i := range uint32(rays) {
		triangle := random.Uint32N(uint32(len(e.mesh.Indices) / 3))
		weights := [...]vec{{0.3, 0.3, 0.4}, {0.5, 0.5, 0}, {1, 0, 0}, {2, -3, 2}}[i%4]
		r := Record{Kind: Miss, Index: [3]uint32{i}, T: math.MaxFloat32}
		for axis := range 3 {
			r.Origin[axis] = low[axis] + size[axis]/2 + reach*(4*random.Float32()-2)
			r.Direction[axis] = weights.dot(vec{e.corner(triangle, 0)[axis], e.corner(triangle, 1)[axis], e.corner(triangle, 2)[axis]}) - r.Origin[axis]
		}
		recorder.Add(e.trace(r))
	}
	return recorder.Log()
}
