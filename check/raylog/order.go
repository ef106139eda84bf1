package raylog

import (
	"math"
	"slices"
)

const (
	cellBits = 10 // for each axis
	// orderSamples is how many hits are asked where the scene is.
	orderSamples = 1024
)

// tracingOrder returns the records' slots, in the low halves, so that rays that end near
// one another follow one another. A log's own order is that of a GPU's threads or
// of diffuse bounces, in which nearly every node that a ray reads misses the cache.
func tracingOrder(records []Record) []uint64 {
	var samples [3][]float64
	for i := 0; i < len(records); i += len(records)/orderSamples + 1 {
		if r := &records[i]; r.isHit() {
			for axis, x := range r.at(float64(r.T)) {
				samples[axis] = append(samples[axis], x)
			}
		}
	}
	var centre [3]float64
	var size float64
	for axis, xs := range samples {
		if len(xs) > 0 {
			slices.Sort(xs)
			low, high := xs[len(xs)/64], xs[len(xs)-1-len(xs)/64] // without the outliers
			centre[axis], size = (low+high)/2, max(size, high-low)
		}
	}

	order := make([]uint64, len(records))
	for i := range records {
		r := &records[i]
		t := float64(r.T)
		if !r.isHit() {
			t = min(t, r.nearestTo(centre))
		}
		var cell uint64
		for axis, x := range r.at(t) {
			if x = (x-centre[axis])/size + 0.5; x > 0 { // a NaN stays in the first cell
				cell |= spread(uint64(min(x, 1)*(1<<cellBits-1))) << axis
			}
		}
		order[i] = cell<<32 | uint64(i)
	}
	slices.Sort(order)
	return order
}

func (r *Record) at(t float64) (point [3]float64) {
	for axis := range point {
		point[axis] = float64(r.Origin[axis]) + t*float64(r.Direction[axis])
	}
	return point
}

// nearestTo returns the t at which the ray is nearest to a point.
func (r *Record) nearestTo(point [3]float64) float64 {
	var along, length float64
	for axis, x := range point {
		d := float64(r.Direction[axis])
		along, length = along+(x-float64(r.Origin[axis]))*d, length+d*d
	}
	return math.Max(along/length, 0)
}

// spread puts two zeros before each bit, as a Morton code has them.
func spread(x uint64) (bits uint64) {
	for i := range cellBits {
		bits |= x >> i & 1 << (3 * i)
	}
	return bits
}
