package build

import (
	"math"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

type (
	point = [3]float32
	box   bvh.Box
)

var (
	infinity = float32(math.Inf(1))
	emptyBox = box{Min: point{infinity, infinity, infinity}, Max: point{-infinity, -infinity, -infinity}}
)

func (b *box) include(low, high *point) {
	b.Min[0], b.Min[1], b.Min[2] = min(b.Min[0], low[0]), min(b.Min[1], low[1]), min(b.Min[2], low[2])
	b.Max[0], b.Max[1], b.Max[2] = max(b.Max[0], high[0]), max(b.Max[1], high[1]), max(b.Max[2], high[2])
}

func (b *box) unite(other *box) { b.include(&other.Min, &other.Max) }

func (b *box) intersect(other *box) {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = max(b.Min[axis], other.Min[axis]), min(b.Max[axis], other.Max[axis])
	}
}

func (b *box) isEmpty() bool {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]
}

// centre halves first, so that it cannot overflow. Here and below, products go
// through the kernel's Mul, which no processor fuses: the tree is the same everywhere.
func (b *box) centre(axis int) float32 {
	return kernel.Mul32(b.Min[axis], 0.5) + kernel.Mul32(b.Max[axis], 0.5)
}

func (b *box) extent(axis int) float64 { return float64(b.Max[axis]) - float64(b.Min[axis]) }

func (b *box) halfArea() float64 {
	x, y, z := b.extent(0), b.extent(1), b.extent(2)
	return kernel.Mul(x, y+z) + kernel.Mul(y, z)
}

func (b *box) longestAxis() int {
	longest := 0
	for axis := 1; axis < 3; axis++ {
		if b.extent(axis) > b.extent(longest) {
			longest = axis
		}
	}
	return longest
}

// magnitude returns the largest absolute coordinate.
func (b *box) magnitude() float64 {
	return float64(max(-b.Min[0], -b.Min[1], -b.Min[2], b.Max[0], b.Max[1], b.Max[2]))
}
