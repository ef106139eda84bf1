package finish

import (
	"fmt"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

const (
	// outlierDistance is in widths of the rest. From there on, the rest fits in one cell of a 30-bit Morton grid.
	outlierDistance = 1024
	// The rest is judged from at least fewestSamples inputs, and less the outer hundredth on each side.
	fewestSamples, mostSamples, trimmedShare = 16, 1 << 16, 100

	// pileHeight instances make a pile, in a cell that is at most 1/cellsPerWidth of their width.
	pileHeight, cellsPerWidth = 32, 8

	// A geometry needs a few triangles for a share of them to mean anything.
	fewestTriangles = 4
)

// width returns the length of the longest side.
func (b *bounds) width() float64 { return max(b[3]-b[0], b[4]-b[1], b[5]-b[2]) }

// spread learns where most inputs lie, from every so many of them.
type spread struct {
	stride, seen uint32
	faces        [6][]float64
}

func (s *spread) sample(box *bounds) {
	if s.seen++; s.seen%s.stride == 0 {
		for face, place := range box {
			s.faces[face] = append(s.faces[face], place)
		}
	}
}

func (s *spread) core() (core bounds, ok bool) {
	n := len(s.faces[0])
	if n < fewestSamples {
		return core, false
	}
	trimmed := max(1, n/trimmedShare)
	for face, places := range s.faces {
		slices.Sort(places)
		if core[face] = places[trimmed]; face >= 3 {
			core[face] = places[n-1-trimmed]
		}
	}
	return core, core.width() > 0
}

// outlier is the input that is furthest from the core, of those that are too far.
type outlier struct {
	core     bounds
	geometry *kernel.Geometry
	index    uint32
	distance float64
	count    uint32
}

func (o *outlier) try(g *kernel.Geometry, index uint32, box *bounds) {
	var distance float64
	for axis := range 3 {
		distance = max(distance, box[axis]-o.core[axis+3], o.core[axis]-box[axis+3])
	}
	if distance > kernel.Mul(outlierDistance, o.core.width()) {
		if o.count++; distance > o.distance {
			o.geometry, o.index, o.distance = g, index, distance
		}
	}
}

func (f *Finisher) reportOutlier(s *kernel.Structure, o *outlier) {
	if o.count == 0 {
		return
	}
	found := f.unplacedFault(fault.Outlier, s)
	found.Geometry, found.Primitive, found.Count = o.geometry.Index, o.index, o.count
	found.Found, found.Expected = kernel.Narrow(o.distance), kernel.Narrow(o.core.width())
	found.Text = fmt.Sprintf("%s lies %.3g from the rest, which is only %.3g across", f.subject(&found), o.distance, o.core.width())
	if o.count > 1 {
		found.Text += fmt.Sprintf("; %d more are far out too", o.count-1)
	}
	f.add(found)
}

// piles counts the instances of each target in each cell of a grid that suits their size.
type piles map[spot]pile

type spot struct {
	target kernel.Address
	cell   point
	scale  int
}

type pile struct {
	geometry, first, count uint32
	origin                 point
}

func (p piles) add(g *kernel.Geometry, index uint32, target kernel.Address, origin point, width float64) {
	if p == nil {
		return
	}
	at := spot{target: target, cell: origin}
	if width > 0 {
		_, at.scale = math.Frexp(width / cellsPerWidth)
		for axis, x := range origin {
			at.cell[axis] = math.Round(math.Ldexp(x, 1-at.scale))
		}
	}
	found, ok := p[at]
	if !ok {
		found = pile{geometry: g.Index, first: index, origin: origin}
	}
	found.count++
	p[at] = found
}

// reportPiles gives one warning, for the highest pile. Turned copies can fall into neighbouring grids.
func (f *Finisher) reportPiles(s *kernel.Structure, p piles) {
	var highest pile
	var piled uint32
	for _, candidate := range p {
		if candidate.count < pileHeight {
			continue
		}
		piled += candidate.count
		earlier := candidate.geometry < highest.geometry || candidate.geometry == highest.geometry && candidate.first < highest.first
		if candidate.count > highest.count || candidate.count == highest.count && earlier {
			highest = candidate
		}
	}
	if piled == 0 {
		return
	}
	found := f.unplacedFault(fault.StackedInstances, s)
	found.Geometry, found.Primitive, found.Found, found.Count = highest.geometry, highest.first, highest.count, piled
	found.Text = fmt.Sprintf("%s is one of %d instances of one structure at (%g, %g, %g)",
		found.named("instance"), highest.count, float32(highest.origin[0]), float32(highest.origin[1]), float32(highest.origin[2]))
	if piled > highest.count {
		found.Text += fmt.Sprintf("; %d more are in other piles", piled-highest.count)
	}
	f.add(found)
}

func (f *Finisher) reportDegenerate(s *kernel.Structure, g *kernel.Geometry, count census) {
	active := int64(g.Primitives) - count.inactive
	if g.Type == bvh.AABBs || active < fewestTriangles || 2*count.degenerate <= active {
		return
	}
	found := f.unplacedFault(fault.MostlyDegenerate, s)
	found.Geometry, found.Count, found.Expected = g.Index, uint32(count.degenerate), uint32(active)
	found.Text = fmt.Sprintf("%d of the %d %s of geometry %d (%d%%) have no area", count.degenerate, active, g.Type, g.Index, 100*count.degenerate/active)
	f.add(found)
}
