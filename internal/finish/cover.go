package finish

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// coverUlps widens the boxes of a split primitive, in ulps of its largest coordinate.
// A builder clips in float32, and each cut interpolates between the rounded ends of
// the last. Sound builders leave gaps of up to 1.2 ulps, and real slits start at 36.
const coverUlps = 8

// ulpOf returns the spacing of float32 at a primitive's largest coordinate.
func ulpOf(p *kernel.Primitive) float64 {
	exponent := max(kernel.Largest(p.Corner[0]), kernel.Largest(p.Corner[1]), kernel.Largest(p.Corner[2])) >> 23
	return kernel.Pow2(int32(max(exponent, 1)) - 127 - 23)
}

const (
	// manyBoxes is the number from which a shape is halved before boxes are taken from it.
	// That keeps a primitive in thousands of pieces from costing the square of their number.
	manyBoxes = 16
	// mostGaps are compared to find the widest.
	mostGaps = 64
	// Only boxes that overlap wildly take more steps than this for each.
	stepsPerBox = 1 << 12
)

// coverer takes boxes away from a shape, and sees what is left.
type coverer struct {
	arena
	// boxes starts with the caller's. Each level of the search appends those that it needs.
	boxes  []bounds
	places []float64
	// gaps has a point in each part that is left.
	gaps  []point
	steps int
}

// uncovered fills in c.gaps from c.boxes. It reports false if it gave up.
func (c *coverer) uncovered(s shape) bool {
	c.gaps, c.steps = c.gaps[:0], stepsPerBox*len(c.boxes)
	c.search(s, 0, len(c.boxes))
	return c.steps >= 0 || len(c.gaps) > 0
}

func (c *coverer) search(s shape, first, end int) {
	if c.steps -= 1 + end - first; len(s.points) == 0 || c.steps < 0 || len(c.gaps) == mostGaps {
		return
	}
	points, boxes := len(c.arena), len(c.boxes)
	around := boundsAround(s.points)
	if c.keepThoseThatMeet(&around, first, end) {
		c.divide(s, &around, boxes, len(c.boxes))
	}
	c.arena, c.boxes = c.arena[:points], c.boxes[:boxes]
}

// keepThoseThatMeet appends boxes. It reports false if one of them holds all there is to cover.
func (c *coverer) keepThoseThatMeet(around *bounds, first, end int) bool {
	for i := first; i < end; i++ {
		b := &c.boxes[i]
		if !b.meets(around) {
			continue
		}
		if b[0] <= around[0] && b[1] <= around[1] && b[2] <= around[2] && b[3] >= around[3] && b[4] >= around[4] && b[5] >= around[5] {
			return false
		}
		c.boxes = append(c.boxes, *b)
	}
	return true
}

func (c *coverer) divide(s shape, around *bounds, first, end int) {
	if first == end {
		c.gaps = append(c.gaps, s.centre())
		return
	}
	if end-first >= manyBoxes {
		if face, plane, ok := c.median(around, c.boxes[first:end]); ok {
			inside, outside := c.cut(s, &plane, face)
			c.search(inside, first, end)
			c.search(outside, first, end)
			return
		}
	}
	box := c.boxes[first]
	for face := 0; face < len(box) && len(s.points) > 0; face++ {
		var outside shape
		if s, outside = c.cut(s, &box, face); len(outside.points) > 0 {
			c.search(outside, first+1, end)
		}
	}
}

// median returns a plane, as a face of a box, that leaves at most three quarters of the boxes on either side.
func (c *coverer) median(around *bounds, boxes []bounds) (face int, plane bounds, ok bool) {
	best := len(boxes)*3/4 + 1
	for axis := range 3 {
		c.places = c.places[:0]
		for i := range boxes {
			c.places = append(c.places, max(boxes[i][axis], around[axis])+min(boxes[i][axis+3], around[axis+3]))
		}
		slices.Sort(c.places)
		place := c.places[len(boxes)/2] / 2
		below, above := 0, 0
		for i := range boxes {
			below += int(kernel.Bit(boxes[i][axis] <= place))
			above += int(kernel.Bit(boxes[i][axis+3] >= place))
		}
		if worse := max(below, above); worse < best {
			best, face, ok = worse, axis, true
			plane[axis] = place
		}
	}
	return face, plane, ok
}

// gap is a point that no region holds, and the region that comes nearest.
type gap struct {
	point    point
	nearest  int
	face     int
	distance float64
}

// widest returns the gap that is furthest from every region. There must be one.
func (c *coverer) widest(regions []bounds) gap {
	widest := gap{distance: math.Inf(-1)}
	for _, p := range c.gaps {
		g := gap{point: p}
		for i := range regions {
			if face, distance := regions[i].furthest(&p); i == 0 || distance < g.distance {
				g.nearest, g.face, g.distance = i, face, distance
			}
		}
		if g.distance > widest.distance {
			widest = g
		}
	}
	return widest
}
