package finish

import (
	"math"
	"math/bits"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// The costs of visiting an inner node and of testing a primitive.
const (
	nodeCost      = 1
	primitiveCost = 1
)

// Stats has the fields of check.Stats, which documents them.
type Stats struct {
	Structure, Layout                                    string
	Bytes, InputBytes                                    int64
	Primitives, Instances, Inactive, Degenerate          int64
	Nodes, Leaves, References, Depth, StackNeed, MaxLeaf int64
	LeafSizes                                            []int64
	SAHCost                                              float64
}

// measure takes the statistics of each structure, and applies the rules on quality.
// It adds up on one thread, in the order of the walk, so that every backend gets the same sums.
func (f *Finisher) measure() {
	for i, name := range f.plan.Names {
		s := &f.plan.Structures[i]
		stats := Stats{Structure: name, Bytes: int64(s.Nodes.Size + s.Entries.Span.Size), StackNeed: int64(f.result.Summaries[i].Need)}
		if o := f.links[uint32(i)]; o != nil {
			stats.StackNeed = int64(o.need)
		}
		if layout := f.plan.Layout(s); layout != nil {
			stats.Layout = layout.Name
			for k := range layout.Buffers {
				stats.Bytes += int64(s.Buffer(uint32(k)).Size)
			}
		}
		f.measureTree(s, &stats)
		f.measureInputs(s, &stats)
		f.Stats = append(f.Stats, stats)
	}
}

func (f *Finisher) measureTree(s *kernel.Structure, stats *Stats) {
	// A box that is not stored, as many a root's is not, counts as large as all that is.
	var boxed, unboxed float64
	whole := kernel.Nothing()
	f.walk(s.Index, func(row *kernel.Structure, step *tree.Step) {
		if step.Again {
			return
		}
		cost := float64(nodeCost)
		if step.Link.Kind == kernel.NodeLink {
			stats.Nodes++
		} else {
			size := f.leafSize(row, step)
			stats.addLeaf(size, int64(step.Depth))
			cost = kernel.Mul(primitiveCost, float64(size))
		}
		switch {
		case step.Region.IsEmpty():
		case step.Region.IsFinite():
			whole.Unite(&step.Region)
			boxed += kernel.Mul(cost, area(&step.Region))
		default:
			unboxed += cost
		}
	})
	stats.SAHCost = unboxed
	if !whole.IsEmpty() && area(&whole) > 0 {
		stats.SAHCost += boxed / area(&whole)
	}
}

func (f *Finisher) leafSize(s *kernel.Structure, step *tree.Step) (size int64) {
	f.walker.Items(s, step, func(link kernel.Link, item *kernel.Item) {
		if s.IsBlank(link, item) {
			size += int64(link.Count)
		} else {
			size += int64(item.Count)
		}
	})
	return size
}

func (stats *Stats) addLeaf(size, depth int64) {
	stats.Leaves++
	stats.References += size
	stats.Depth, stats.MaxLeaf = max(stats.Depth, depth), max(stats.MaxLeaf, size)
	bucket := bits.Len64(uint64(max(size, 1) - 1))
	for len(stats.LeafSizes) <= bucket {
		stats.LeafSizes = append(stats.LeafSizes, 0)
	}
	stats.LeafSizes[bucket]++
}

// area returns half the surface of a finite box.
func area(box *kernel.Box) float64 {
	b := boundsOf(box)
	x, y, z := b[3]-b[0], b[4]-b[1], b[5]-b[2]
	return kernel.Mul(x, y) + kernel.Mul(y, z) + kernel.Mul(z, x)
}

func (f *Finisher) measureInputs(s *kernel.Structure, stats *Stats) {
	spread := spread{stride: s.Primitives/mostSamples + 1}
	piles := make(piles)
	f.eachInput(s, stats, func(_ *kernel.Geometry, _ uint32, box *bounds) { spread.sample(box) }, piles)
	f.reportPiles(s, piles)
	if core, ok := spread.core(); ok {
		farthest := outlier{core: core}
		f.eachInput(s, nil, farthest.try, nil)
		f.reportOutlier(s, &farthest)
	}
}

// eachInput visits the box of each input that rays can hit. If stats is not nil, it
// also counts the inputs, fills piles and reports geometries that are mostly degenerate.
func (f *Finisher) eachInput(s *kernel.Structure, stats *Stats, visit func(*kernel.Geometry, uint32, *bounds), piles piles) {
	for row := s.FirstGeometry; row < s.FirstGeometry+s.Geometries && f.ctx.Err() == nil; row++ {
		g := s.Geometry(row)
		var count census
		switch {
		case !g.Usable:
		case g.Type == bvh.Instances:
			count = eachInstance(s, g, visit, piles)
		default:
			count = eachPrimitive(g, visit)
		}
		if stats == nil {
			continue
		}
		stats.InputBytes += int64(g.Data.Span.Size + g.Indices.Span.Size)
		stats.Inactive += count.inactive
		stats.Degenerate += count.degenerate
		if g.Type == bvh.Instances {
			stats.Instances += int64(g.Primitives)
		} else {
			stats.Primitives += int64(g.Primitives)
			f.reportDegenerate(s, g, count)
		}
	}
}

// census counts the inputs of a geometry that no ray can hit.
type census struct{ inactive, degenerate int64 }

func eachPrimitive(g *kernel.Geometry, visit func(*kernel.Geometry, uint32, *bounds)) (count census) {
	var p kernel.Primitive
	for index := range g.Primitives {
		box, flat := kernel.Nothing(), true
		for half := range tree.Halves(g) {
			if g.Read(index, half, false, &p); p.Grade > kernel.Huge {
				break
			}
			reach := p.Bounds()
			box.Unite(&reach)
			flat = flat && p.IsDegenerate()
		}
		switch {
		case p.Grade > kernel.Huge:
			count.inactive++
		case flat:
			count.degenerate++
		default:
			b := boundsOf(&box)
			visit(g, index, &b)
		}
	}
	return count
}

func eachInstance(s *kernel.Structure, g *kernel.Geometry, visit func(*kernel.Geometry, uint32, *bounds), piles piles) (count census) {
	instance := new(kernel.Instance)
	for index := range g.Primitives {
		g.ReadInstance(s, index, instance)
		forward, placed := tree.Forward(instance)
		if s.IsInactive(instance) || instance.Mask == 0 || instance.Fault.Code != 0 || !placed {
			count.inactive++
			continue
		}
		// A target whose size is not known counts as a point.
		var local kernel.Box
		to := s.Resolve(g.FirstTarget, g.Targets, instance)
		if to.Row != kernel.None && s.Peer(to.Row).Bounds.IsFinite() {
			local = s.Peer(to.Row).Bounds
		}
		placement := kernel.Placement{Forward: forward}
		box := placement.Bounds(&local)
		if b := boundsOf(&box); !math.IsInf(b.width(), 0) && !math.IsNaN(b.width()) {
			visit(g, index, &b)
			// Copies that are turned about an origin outside them need not meet.
			var spot point
			for axis := range spot {
				spot[axis] = min(max(forward[axis][3], b[axis]), b[axis+3])
			}
			piles.add(g, index, instance.Start, spot, b.width())
		}
	}
	return count
}
