package build

// After Ernst and Greiner, "Early Split Clipping for Bounding Volume Hierarchies", 2007.

import (
	"context"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// maxPieces is the most references that one primitive gets, as in Intel's builder.
const maxPieces = 32

// crossingError bounds the error of a + t*(b-a), relative to the larger of a and b.
// It takes six float64 roundings of values at most twice as large.
const crossingError = 12 * 0x1p-53

// presplit shares a budget of further references among the triangles, by the size of their boxes.
func (in *inputs) presplit(ctx context.Context, refs []ref, budget float64) []ref {
	total := 0.0
	for i := range refs {
		total += in.priority(&refs[i])
	}
	if total == 0 {
		return refs
	}
	parts := make([][]ref, chunks(len(refs)))
	_ = inChunks(ctx, len(refs), func(chunk, begin, end int) error { // the caller looks at ctx
		var halves [2]kernel.Primitive
		credit := 0.0
		for _, r := range refs[begin:end] {
			credit += kernel.Mul(in.priority(&r)/total, kernel.Mul(budget, float64(len(refs))))
			extra := math.Floor(credit)
			credit -= extra
			if extra == 0 {
				parts[chunk] = append(parts[chunk], r)
				continue
			}
			parts[chunk] = appendPieces(parts[chunk], r, in.read(&r, &halves), int(min(1+extra, maxPieces)))
		}
		return nil
	})
	return slices.Concat(parts...)
}

func (in *inputs) priority(r *ref) float64 {
	if kind := in.geometries[r.geometry()].Type; kind != bvh.Triangles && kind != bvh.Quads {
		return 0
	}
	return math.Sqrt(r.box.halfArea())
}

// appendPieces cuts a reference across its longest axis, again and again.
func appendPieces(refs []ref, r ref, triangles []kernel.Primitive, pieces int) []ref {
	axis := r.box.longestAxis()
	plane := r.box.centre(axis)
	if pieces == 1 || plane <= r.box.Min[axis] || plane >= r.box.Max[axis] {
		return append(refs, r)
	}
	for side, bounds := range clip(triangles, axis, plane) {
		if bounds.intersect(&r.box); !bounds.isEmpty() {
			refs = appendPieces(refs, ref{bounds, r.primitive, r.packed}, triangles, (pieces+side)/2)
		}
	}
	return refs
}

// clip returns boxes that hold the parts of the triangles on each side of a plane.
func clip(triangles []kernel.Primitive, axis int, plane float32) [2]box {
	sides := [2]box{emptyBox, emptyBox}
	for t := range triangles {
		for corner := range 3 {
			a, b := kernel.Floats(triangles[t].Corner[corner]), kernel.Floats(triangles[t].Corner[(corner+1)%3])
			if a[axis] <= plane {
				sides[0].include(&a, &a)
			}
			if a[axis] >= plane {
				sides[1].include(&a, &a)
			}
			if min(a[axis], b[axis]) < plane && plane < max(a[axis], b[axis]) {
				at := crossing(a, b, axis, plane)
				sides[0].unite(&at)
				sides[1].unite(&at)
			}
		}
	}
	return sides
}

// crossing returns a box around the point where an edge passes through a plane.
func crossing(a, b point, axis int, plane float32) (at box) {
	t := (float64(plane) - float64(a[axis])) / (float64(b[axis]) - float64(a[axis]))
	for k := range 3 {
		from, to := float64(a[k]), float64(b[k])
		x := from + kernel.Mul(t, to-from)
		slack := kernel.Mul(max(math.Abs(from), math.Abs(to)), crossingError)
		at.Min[k], at.Max[k] = kernel.RoundDown(x-slack), kernel.RoundUp(x+slack)
	}
	at.Min[axis], at.Max[axis] = plane, plane
	return at
}
