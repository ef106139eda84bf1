package shapes

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// coarsen returns at most about limit triangles that look like a structure's own
// primitives. Where merging them leaves too little, it falls back on a sample.
func (c *Scene) coarsen(s *kernel.Structure, bounds Box, sample []Shape, limit int) []Shape {
	if limit < 4*boxTriangles {
		return []Shape{boxShape(bounds)}
	}
	if !slices.ContainsFunc(sample, func(shape Shape) bool { return shape.IsBox }) {
		// A sheet makes about two triangles in each cell that it passes through.
		cells := math.Sqrt(float64(limit) / 2)
		for range 4 {
			merged, count := c.cluster(s, bounds, cells, limit)
			if count <= limit && count > limit/32 {
				return merged
			}
			cells *= 0.9 * math.Sqrt(float64(limit)/float64(max(count, limit/16)))
		}
	}
	var thinned []Shape
	stride := 1
	for i := range sample {
		stride = max(stride, (len(sample)*sample[i].Triangles()+limit-1)/limit)
	}
	for i := 0; i < len(sample); i += stride {
		thinned = append(thinned, sample[i])
	}
	return thinned
}

// cluster merges the vertices in each cell of a grid (Rossignac and Borrel, 1993).
// It counts the triangles that are left up to several times the limit.
func (c *Scene) cluster(s *kernel.Structure, bounds Box, cells float64, limit int) (merged []Shape, count int) {
	extent := bounds.Max.Minus(bounds.Min)
	scale := cells / max(extent[0], extent[1], extent[2])
	vertices, seen := make(map[uint64]Vec), make(map[[3]uint64]struct{})
	c.each(s, func(shape *Shape) {
		var key [3]uint64
		for i := range key {
			cell := shape.Corner[i].Minus(bounds.Min).Times(scale)
			key[i] = uint64(cell[0])<<42 | uint64(cell[1])<<21 | uint64(cell[2])
		}
		if key[0] == key[1] || key[1] == key[2] || key[2] == key[0] || len(seen) > 8*limit {
			return
		}
		sorted := key
		slices.Sort(sorted[:])
		if _, again := seen[sorted]; again {
			return
		}
		if seen[sorted] = struct{}{}; len(seen) > limit {
			return
		}
		var triangle Shape
		for i, cell := range key {
			if _, ok := vertices[cell]; !ok {
				vertices[cell] = shape.Corner[i]
			}
			triangle.Corner[i] = vertices[cell]
		}
		merged = append(merged, triangle)
	}, func(placement) {})
	return merged, len(seen)
}
