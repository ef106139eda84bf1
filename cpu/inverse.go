//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// otherInversionError serves engines, which invert by any method. It is relative to the
// terms of the product, and 400 times the worst that was measured on tinybvh's.
const otherInversionError = 1e-4

// smallestNormal is the most that flushing a float32 to zero can change it by.
const smallestNormal = 0x1p-126

// checkMatrices holds w.leaf's matrices to each other, and reports whether they place its target.
func (w *worker) checkMatrices(s *kernel.Structure, f kernel.Fault) bool {
	known := w.leaf.Forward
	if !w.leaf.HasForward {
		known = w.leaf.Inverse
	}
	entry := kernel.FirstNonFinite(&known)
	if entry != kernel.None {
		w.emit(s, recoded(f, fault.NonFiniteTransform, entry, kernel.Entry(&known, entry), 0))
		return false
	}
	matrix := kernel.Widen(&known)
	inversion := kernel.Invert(&matrix)
	if !w.leaf.HasForward || !w.leaf.HasInverse {
		// An input record has had its finding, and a leaf that has only a world-to-object matrix has not.
		if inversion.IsSingular() && !s.HasInputs {
			w.emit(s, recoded(f, fault.SingularTransform, 0, 0, 0))
		}
		return !inversion.IsIllConditioned()
	}
	entry = kernel.FirstNonFinite(&w.leaf.Inverse)
	if entry != kernel.None {
		// DXR has no rule against an instance that is flattened out of sight.
		if s.API != bvh.DXR || !inversion.IsSingular() {
			w.emit(s, recoded(f, fault.BadInverse, entry, kernel.Entry(&w.leaf.Inverse, entry), identity(entry)))
		}
		return false
	}
	if inversion.IsIllConditioned() {
		return false
	}
	return w.checkProduct(s, &matrix, &inversion, f)
}

func identity(entry uint32) uint32 { return kernel.One * kernel.Bit(entry%5 == 0) }

// checkProduct tests W M = I. With A the cofactors' terms, an inverse by cofactors
// in float32 is off by at most 8u A/|det M| in each entry. So entry by entry,
// |W M - I| <= 8u A |M| / |det M|, and the same holds for M's translation.
func (w *worker) checkProduct(s *kernel.Structure, m *kernel.WideMatrix, inversion *kernel.Inversion, f kernel.Fault) bool {
	scale := kernel.Mul(kernel.Abs(kernel.Reciprocal(inversion.Determinant)), kernel.InversionError)
	// The determinant's own error scales all of W alike.
	drift := kernel.Mul(inversion.Permanent, scale)
	for i := range uint32(12) {
		row := kernel.WideRow([4]uint32{
			kernel.Entry(&w.leaf.Inverse, i&^3), kernel.Entry(&w.leaf.Inverse, i&^3+1),
			kernel.Entry(&w.leaf.Inverse, i&^3+2), kernel.Entry(&w.leaf.Inverse, i&^3+3),
		})
		column := [3]float64{m[0][i%4], m[1][i%4], m[2][i%4]}
		if i%4 != 3 {
			row[3] = 0
		}
		product := kernel.Apply(row, column)
		allowed := kernel.Mul(kernel.ApplyAbs(inversion.Terms[i/4], column), scale)
		if i%5 == 0 {
			allowed = max(allowed, drift)
		}
		allowed += kernel.ApplyAbs([4]float64{smallestNormal, smallestNormal, smallestNormal, 4 * smallestNormal}, column)
		if s.AnyInversion {
			allowed = max(allowed, kernel.Mul(max(1, kernel.ApplyAbs(row, column)), otherInversionError))
		}
		if w.leaf.Eliminated {
			allowed = max(allowed, eliminationError(m, row))
		}
		if kernel.Abs(product-kernel.Wide(identity(i))) > allowed {
			w.emit(s, recoded(f, fault.BadInverse, i, kernel.Narrow(product), identity(i)))
			return false
		}
	}
	return true
}

// eliminationError bounds a row of W M - I after elimination with partial pivoting on M's
// transpose. That row of W exactly inverts a matrix that differs from M by 3n = 12 roundings
// in each entry. Pivoting mixes the entries of each row of M, translation and all, so
// those roundings go by the row's largest.
func eliminationError(m *kernel.WideMatrix, row [4]float64) float64 {
	var largest [3]float64
	for i := range uint32(3) {
		largest[i] = max(kernel.Abs(m[i][0]), kernel.Abs(m[i][1]), kernel.Abs(m[i][2]), kernel.Abs(m[i][3]))
	}
	return kernel.Mul(kernel.ApplyAbs(row, largest), 12*kernel.Unit)
}
