package shapes

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Vec is a point or a direction.
type Vec [3]float64

// VecOf widens the bits of three float32 values.
func VecOf(v kernel.Vec) Vec { return Vec{kernel.Wide(v[0]), kernel.Wide(v[1]), kernel.Wide(v[2])} }

// Widen converts three float32 values.
func Widen(v [3]float32) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow rounds to float32.
func (a Vec) Narrow() [3]float32 { return [3]float32{float32(a[0]), float32(a[1]), float32(a[2])} }

// Plus returns a + b.
func (a Vec) Plus(b Vec) Vec { return Vec{a[0] + b[0], a[1] + b[1], a[2] + b[2]} }

// Minus returns a - b.
func (a Vec) Minus(b Vec) Vec { return Vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

// Times scales a. Like all products here it is never fused, so that witnesses are the same on every machine.
func (a Vec) Times(k float64) Vec {
	return Vec{kernel.Mul(a[0], k), kernel.Mul(a[1], k), kernel.Mul(a[2], k)}
}

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 {
	return kernel.Mul(a[0], b[0]) + kernel.Mul(a[1], b[1]) + kernel.Mul(a[2], b[2])
}

// Cross returns the cross product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{
		kernel.Mul(a[1], b[2]) - kernel.Mul(a[2], b[1]),
		kernel.Mul(a[2], b[0]) - kernel.Mul(a[0], b[2]),
		kernel.Mul(a[0], b[1]) - kernel.Mul(a[1], b[0]),
	}
}

// Length returns the Euclidean length.
func (a Vec) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a with the length 1, or NaNs.
func (a Vec) Unit() Vec { return a.Times(1 / a.Length()) }

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// Empty returns the box that grows into any other.
func Empty() Box {
	inf := math.Inf(1)
	return Box{Vec{inf, inf, inf}, Vec{-inf, -inf, -inf}}
}

// BoxOf converts a decoded box. One with a NaN is empty.
func BoxOf(b *kernel.Box) Box {
	if b.HasNaN() {
		return Empty()
	}
	var box Box
	for axis := range 3 {
		box.Min[axis], box.Max[axis] = kernel.Wide(kernel.BitsOf(b.Min[axis])), kernel.Wide(kernel.BitsOf(b.Max[axis]))
	}
	return box
}

// Grow makes the box hold some points.
func (b *Box) Grow(points ...Vec) {
	for _, p := range points {
		for axis := range 3 {
			b.Min[axis], b.Max[axis] = min(b.Min[axis], p[axis]), max(b.Max[axis], p[axis])
		}
	}
}

// Unite makes the box hold another.
func (b *Box) Unite(other Box) {
	if !other.IsEmpty() {
		b.Grow(other.Min, other.Max)
	}
}

// IsEmpty reports whether the box holds no point.
func (b Box) IsEmpty() bool {
	return !(b.Min[0] <= b.Max[0] && b.Min[1] <= b.Max[1] && b.Min[2] <= b.Max[2])
}

// IsFinite reports whether every face is at a finite place.
func (b Box) IsFinite() bool { return b.Size() < math.Inf(1) }

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Plus(b.Max).Times(0.5) }

// Size returns the length of the diagonal.
func (b Box) Size() float64 { return b.Max.Minus(b.Min).Length() }

// Meets reports whether two boxes share a point.
func (b Box) Meets(other Box) bool {
	for axis := range 3 {
		if max(b.Min[axis], other.Min[axis]) > min(b.Max[axis], other.Max[axis]) {
			return false
		}
	}
	return true
}

// Holds reports whether another box lies inside.
func (b Box) Holds(other Box) bool {
	for axis := range 3 {
		if other.Min[axis] < b.Min[axis] || other.Max[axis] > b.Max[axis] {
			return false
		}
	}
	return true
}

// Distance returns how far a point is from the box.
func (b Box) Distance(p Vec) float64 {
	var d Vec
	for axis := range 3 {
		d[axis] = max(0, b.Min[axis]-p[axis], p[axis]-b.Max[axis])
	}
	return d.Length()
}
