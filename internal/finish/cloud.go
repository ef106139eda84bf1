package finish

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

const (
	// cloudFrom is how many instances of a target must need a descent for a cloud to pay.
	cloudFrom = 64
	// cloudWidth is the number of points, or of boxes, in a box of the next level.
	cloudWidth = 8
	// A point is looked for among this many of the latest, which finds most shared vertices.
	recentPoints = 24
)

// cloud is the vertices of a target, in a tree that needs no decoding. An engine that
// bounds its instances tightly makes every one of them need a descent, and this is the quick one.
// It can only say that an instance fits, or that the real descent must look.
type cloud struct {
	points []kernel.Vec
	// levels[0] bounds runs of points, and each further level runs of the one before.
	levels [][]bounds
}

// newCloud returns nil for a structure with instances, or with primitives whose shape is not known.
func newCloud(p *plan.Plan, structure uint32) *cloud {
	c, known := new(cloud), true
	var w tree.Walker
	for _, s := range tree.Rows(p, structure) {
		w.Walk(s, func(step *tree.Step) bool {
			w.Items(s, step, func(_ kernel.Link, item *kernel.Item) {
				for part := range tree.Parts(s, item) {
					primitive := w.Primitive(s, item, part)
					if known = known && primitive != nil; known && primitive.Grade <= kernel.Huge {
						c.add(primitive)
					}
				}
			})
			return known
		})
	}
	if !known || len(c.points) == 0 {
		return nil
	}
	var level []bounds
	for run := range slices.Chunk(c.points, cloudWidth) {
		var points [cloudWidth]point
		for i, v := range run {
			points[i] = widen(v)
		}
		level = append(level, boundsAround(points[:len(run)]))
	}
	for c.levels = append(c.levels, level); len(level) > cloudWidth; c.levels = append(c.levels, level) {
		below := level
		level = nil
		for run := range slices.Chunk(below, cloudWidth) {
			all := run[0]
			for _, b := range run[1:] {
				all = bounds{min(all[0], b[0]), min(all[1], b[1]), min(all[2], b[2]), max(all[3], b[3]), max(all[4], b[4]), max(all[5], b[5])}
			}
			level = append(level, all)
		}
	}
	return c
}

func (c *cloud) add(p *kernel.Primitive) {
	if p.IsBox {
		for i := range 8 {
			c.points = append(c.points, kernel.Vec{p.Corner[i&1][0], p.Corner[i>>1&1][1], p.Corner[i>>2][2]})
		}
		return
	}
	for _, corner := range p.Corner {
		if !slices.Contains(c.points[max(0, len(c.points)-recentPoints):], corner) {
			c.points = append(c.points, corner)
		}
	}
}

// fits reports whether every point lies in a region once it is placed.
func (c *cloud) fits(placement *kernel.Placement, region *bounds) bool {
	limits, top := region.widened(placement.Slack), len(c.levels)-1
	for axis, row := range placement.Forward {
		opposite := [4]float64{-row[0], -row[1], -row[2], -row[3]}
		if !c.staysBelow(&row, limits[axis+3], top, 0) || !c.staysBelow(&opposite, -limits[axis], top, 0) {
			return false
		}
	}
	return true
}

// staysBelow reports whether a row of a matrix gives at most limit for each point below one run of a level.
func (c *cloud) staysBelow(row *[4]float64, limit float64, level, first int) bool {
	if level < 0 {
		for _, v := range c.points[first:min(first+cloudWidth, len(c.points))] {
			if kernel.Apply(*row, widen(v)) > limit {
				return false
			}
		}
		return true
	}
	x, y, z := 3*kernel.Bit(row[0] > 0), 1+3*kernel.Bit(row[1] > 0), 2+3*kernel.Bit(row[2] > 0)
	boxes := c.levels[level]
	for i := first; i < min(first+cloudWidth, len(boxes)); i++ {
		if b := &boxes[i]; kernel.Apply(*row, point{b[x], b[y], b[z]}) > limit && !c.staysBelow(row, limit, level-1, i*cloudWidth) {
			return false
		}
	}
	return true
}
