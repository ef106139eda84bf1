package build

// After Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007.
// A wide node takes binary splits, largest child first, until it is full.

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// shape is what a layout asks of a tree.
type shape struct {
	width    int // children of a node
	leafSize int // references below a bottom node
	// sahDepth is the depth from which ranges are simply halved, so that no input
	// makes the tree deeper than the layout's traversal allows.
	sahDepth int
	pairs    bool // a leaf record can hold two triangles

	worstGrade    kernel.Grade // of a primitive that gets a leaf
	maxCoordinate float64      // the same limit, for the box of an instance
	maxPrimitives int64
}

const (
	maxWidth = 6
	maxBins  = 16
	// parallelSize is the least number of references that is worth a goroutine.
	parallelSize = 1 << 12
)

// node has count children from first: other nodes, or references if it is a bottom node.
// Where a node lies in the array depends on timing; nothing that is written does.
type node struct {
	first uint32
	// own counts the layout's units in the children's records, and size those in all records below.
	own, size uint32
	count     uint8
	bottom    bool
}

// span is a range of references, their box, and the box of their centres.
type span struct {
	begin, end      int
	bounds, centres box
}

func (s *span) len() int { return s.end - s.begin }

type partitioner struct {
	shape
	ctx    context.Context
	format format
	in     *inputs
	refs   []ref
	nodes  []node
	used   atomic.Uint32
}

// partition reorders refs and returns the nodes over them, with the root first.
// They mean nothing once ctx is cancelled.
func partition(ctx context.Context, f format, in *inputs, refs []ref) []node {
	p := &partitioner{shape: f.shape(), ctx: ctx, format: f, in: in, refs: refs, nodes: make([]node, 2*len(refs)+1)}
	p.used.Store(1)
	p.fill(&p.nodes[0], p.spanOf(0, len(refs)), 0)
	return p.nodes[:p.used.Load()]
}

func (p *partitioner) fill(n *node, s span, depth int) {
	if s.len() <= p.leafSize {
		size := p.format.size(p.in, 0, p.refs[s.begin:s.end])
		*n = node{first: uint32(s.begin), count: uint8(s.len()), bottom: true, own: size, size: size}
		return
	}
	if s.len() >= parallelSize && p.ctx.Err() != nil {
		return
	}
	spans := [maxWidth]span{s}
	count := 1
	for ; count < p.width; count++ {
		i := p.nextToSplit(spans[:count], depth)
		if i < 0 {
			break
		}
		copy(spans[i+2:], spans[i+1:count])
		spans[i], spans[i+1] = p.split(&spans[i], depth)
	}
	*n = node{first: p.used.Add(uint32(count)) - uint32(count), count: uint8(count), own: p.format.size(p.in, count, nil)}
	children := p.nodes[n.first:][:count]
	if s.len() >= parallelSize {
		p.fillAtOnce(children, spans, depth+1)
	} else {
		for i := range children {
			p.fill(&children[i], spans[i], depth+1)
		}
	}
	n.size = n.own
	for i := range children {
		n.size += children[i].size
	}
}

func (p *partitioner) fillAtOnce(children []node, spans [maxWidth]span, depth int) {
	atOnce(len(children), func(i int) { p.fill(&children[i], spans[i], depth) })
}

func atOnce(n int, work func(i int)) {
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { work(i) })
	}
	group.Wait()
}

// nextToSplit returns the largest span that is too long for a bottom node, or -1.
func (p *partitioner) nextToSplit(spans []span, depth int) int {
	best, largest := -1, -1.0
	for i := range spans {
		size := float64(spans[i].len())
		if depth < p.sahDepth {
			size = spans[i].bounds.halfArea()
		}
		if spans[i].len() > p.leafSize && size > largest {
			best, largest = i, size
		}
	}
	return best
}

func (p *partitioner) spanOf(begin, end int) span {
	s := span{begin: begin, end: end, bounds: emptyBox, centres: emptyBox}
	for i := begin; i < end; i++ {
		s.bounds.unite(&p.refs[i].box)
		s.addCentre(&p.refs[i].box)
	}
	return s
}

func (s *span) addCentre(b *box) {
	centre := point{b.centre(0), b.centre(1), b.centre(2)}
	s.centres.include(&centre, &centre)
}

// binning sorts boxes by their centres on one axis.
type binning struct {
	axis, bins    int
	origin, scale float64
}

func (b *binning) of(r *ref) int {
	return min(int((float64(r.box.centre(b.axis))-b.origin)*b.scale), b.bins-1)
}

func (p *partitioner) split(s *span, depth int) (left, right span) {
	axis := s.centres.longestAxis()
	if s.centres.extent(axis) == 0 || depth >= p.sahDepth {
		middle := s.begin + s.len()/2
		return p.spanOf(s.begin, middle), p.spanOf(middle, s.end)
	}
	b := binning{axis: axis, bins: min(maxBins, s.len()), origin: float64(s.centres.Min[axis])}
	b.scale = float64(b.bins) / s.centres.extent(axis)
	refs := p.refs[s.begin:s.end]
	cut := p.cheapestCut(refs, &b, &left.bounds, &right.bounds)

	left.centres, right.centres = emptyBox, emptyBox
	i, j := 0, len(refs)-1
	for {
		for ; i <= j && b.of(&refs[i]) < cut; i++ {
			left.addCentre(&refs[i].box)
		}
		for ; i <= j && b.of(&refs[j]) >= cut; j-- {
			right.addCentre(&refs[j].box)
		}
		if i > j {
			break
		}
		refs[i], refs[j] = refs[j], refs[i]
	}
	left.begin, left.end, right.begin, right.end = s.begin, s.begin+i, s.begin+i, s.end
	return left, right
}

// cheapestCut returns the first bin of the right side, and sets the boxes of both
// sides. Neither is empty, as the first and the last bin each hold a centre.
func (p *partitioner) cheapestCut(refs []ref, b *binning, left, right *box) (cut int) {
	var bins, suffixes [maxBins]box
	var counts [maxBins]uint32
	for i := range b.bins {
		bins[i] = emptyBox
	}
	for i := range refs {
		bin := b.of(&refs[i])
		bins[bin].unite(&refs[i].box)
		counts[bin]++
	}
	suffixes[b.bins-1] = bins[b.bins-1]
	for i := b.bins - 2; i > 0; i-- {
		suffixes[i] = bins[i]
		suffixes[i].unite(&suffixes[i+1])
	}
	prefix, before, least := emptyBox, uint32(0), math.Inf(1)
	for i := 1; i < b.bins; i++ {
		if counts[i-1] == 0 {
			continue
		}
		prefix.unite(&bins[i-1])
		before += counts[i-1]
		if cost := p.cost(&prefix, before) + p.cost(&suffixes[i], uint32(len(refs))-before); cost < least {
			cut, least, *left, *right = i, cost, prefix, suffixes[i]
		}
	}
	return cut
}

// cost counts whole bottom nodes, which favours full ones.
func (p *partitioner) cost(b *box, refs uint32) float64 {
	return kernel.Mul(b.halfArea(), float64((refs+uint32(p.leafSize)-1)/uint32(p.leafSize)))
}
