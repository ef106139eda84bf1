package kernel

import "math"

// These conversions serve the host alone, and have no twin in GLSL.

// Floats returns the three float32 values whose bits v holds.
func Floats(v Vec) [3]float32 { return [3]float32{Float(v[0]), Float(v[1]), Float(v[2])} }

// RoundDown returns the greatest float32 that is not above x.
func RoundDown(x float64) float32 {
	nearest := float32(x)
	if float64(nearest) > x {
		return math.Nextafter32(nearest, float32(math.Inf(-1)))
	}
	return nearest
}

// RoundUp returns the least float32 that is not below x.
func RoundUp(x float64) float32 { return -RoundDown(-x) }
