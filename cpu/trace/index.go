package trace

import (
	"math"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// index is the tracer's own binary tree over a structure's inputs. It shares
// nothing with the builder's, and splits each node in the middle of its longest side.
type index struct {
	once sync.Once
	// unknown tells that the inputs do not say what the structure holds.
	unknown bool
	// incomplete tells that some instance's target is not known.
	incomplete bool
	// blur is how far an instance's rounding may move a ray, for each unit of the magnitudes that go in.
	blur   float64
	nodes  []node
	inputs []entry
}

// node has count inputs from first on, or with a count of 0 two children.
type node struct {
	box
	first, count uint32
}

// input is a primitive or an instance, by its geometry's row.
type input struct{ row, index uint32 }

type entry struct {
	box
	input
}

const leafSize = 4

func (t *Tracer) index(structure uint32) *index {
	x := &t.indices[structure]
	x.once.Do(func() {
		s := &t.plan.Structures[structure]
		entries := t.gather(x, s)
		if x.unknown = x.unknown || !s.HasInputs; len(entries) == 0 {
			return
		}
		x.nodes, x.inputs = make([]node, 1, len(entries)*3/4+1), entries[:0]
		x.split(0, entries)
	})
	return x
}

func (t *Tracer) gather(x *index, s *kernel.Structure) []entry {
	entries := make([]entry, 0, s.Primitives)
	var halves [2]kernel.Primitive
	var instance kernel.Instance
	for row := s.FirstGeometry; row < s.FirstGeometry+s.Geometries; row++ {
		g := s.Geometry(row)
		for i := uint32(0); g.Usable && i < g.Primitives; i++ {
			b := nothing
			if g.Type == bvh.Instances {
				g.ReadInstance(s, i, &instance)
				b = t.instanceBox(x, &instance, s.Resolve(g.FirstTarget, g.Targets, &instance))
			}
			for half := range tree.ReadActive(s, g, i, &halves) {
				b.unite(primitiveBox(&halves[half]))
			}
			if b != nothing {
				entries = append(entries, entry{b, input{row, i}})
			}
		}
	}
	return entries
}

func primitiveBox(p *kernel.Primitive) box {
	first, second, third := kernel.Floats(p.Corner[0]), kernel.Floats(p.Corner[1]), kernel.Floats(p.Corner[2])
	b := box{first, first}
	b.unite(box{second, second})
	b.unite(box{third, third})
	if slack := kernel.Wide(kernel.Largest(p.Slack)); slack != 0 {
		for axis := range 3 {
			b.set(axis, float64(b[0][axis])-2*slack, float64(b[1][axis])+2*slack)
		}
	}
	return b
}

// instanceBox does not look below a target that has instances of its own, so that
// building one index never waits for another that may wait for it.
func (t *Tracer) instanceBox(x *index, instance *kernel.Instance, to kernel.Destination) box {
	x.unknown = x.unknown || instance.Naming == kernel.Unnamed
	x.incomplete = x.incomplete || to.Row == kernel.None && to.Unknown
	m, ok := transformOf(instance, false)
	if !ok || to.Row == kernel.None || instance.Fault.Code != 0 {
		return nothing
	}
	target := &t.plan.Structures[to.Row]
	bounds := everything
	if target.InputLevel == kernel.BottomLevel {
		nodes := t.index(to.Row).nodes
		if len(nodes) == 0 {
			return nothing
		}
		bounds = nodes[0].box
	} else if !target.HasInputs && target.Bounds.IsFinite() {
		bounds = boxOf(&target.Bounds)
	}
	blur := norm(&m.forward) * (m.gain + vertexError*norm(&m.inverse))
	x.blur = max(x.blur, min(blur, maxBlur))
	var placed box
	for axis, row := range m.forward {
		low, high := row[3]-blur*m.shift(), row[3]+blur*m.shift()
		for k := range 3 {
			a, b := row[k]*float64(bounds[0][k]), row[k]*float64(bounds[1][k])
			low, high = low+min(a, b), high+max(a, b)
		}
		placed.set(axis, low, high)
	}
	return placed
}

// maxBlur keeps one ill-conditioned instance from making every ray visit all the
// others. Only its near misses can be overlooked, never a hit.
const maxBlur = 0x1p-10

const most = math.MaxFloat32

var (
	everything = box{{-most, -most, -most}, {most, most, most}}
	nothing    = box{everything[1], everything[0]}
)

// set rounds outwards, and stays finite.
func (b *box) set(axis int, low, high float64) {
	b[0][axis] = math.Nextafter32(float32(min(max(low, -most), most)), -most)
	b[1][axis] = math.Nextafter32(float32(min(max(high, -most), most)), most)
}

func (b *box) unite(other box) {
	for axis := range 3 {
		b[0][axis], b[1][axis] = min(b[0][axis], other[0][axis]), max(b[1][axis], other[1][axis])
	}
}

func (b *box) centre(axis int) float64 { return (float64(b[0][axis]) + float64(b[1][axis])) / 2 }

func (x *index) split(at uint32, entries []entry) {
	if len(entries) <= leafSize {
		leaf := node{box: nothing, first: uint32(len(x.inputs)), count: uint32(len(entries))}
		for i := range entries {
			leaf.unite(entries[i].box)
		}
		x.inputs = x.inputs[:len(x.inputs)+len(entries)] // leaves come in the order of the entries
		x.nodes[at] = leaf
		return
	}
	first := uint32(len(x.nodes))
	x.nodes = append(x.nodes, node{}, node{})
	middle := partition(entries)
	x.split(first, entries[:middle])
	x.split(first+1, entries[middle:])
	x.nodes[at] = node{box: x.nodes[first].box, first: first}
	x.nodes[at].unite(x.nodes[first+1].box)
}

// partition halves the longest side of the centres' bounds. float32 has so few
// exponents that this can happen only some hundreds of times on one path.
func partition(entries []entry) int {
	low, high := vector{most, most, most}, vector{-most, -most, -most}
	for i := range entries {
		for axis := range 3 {
			c := entries[i].centre(axis)
			if c < low[axis] {
				low[axis] = c
			}
			if c > high[axis] {
				high[axis] = c
			}
		}
	}
	longest := 0
	for axis := range 3 {
		if high[axis]-low[axis] > high[longest]-low[longest] {
			longest = axis
		}
	}
	plane, below := (low[longest]+high[longest])/2, 0
	for i := range entries {
		if entries[i].centre(longest) < plane {
			entries[below], entries[i] = entries[i], entries[below]
			below++
		}
	}
	if below == 0 {
		return len(entries) / 2
	}
	return below
}
