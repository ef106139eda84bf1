//glsl:translate

package kernel

// WideMatrix is an affine transform in float64: three rows of four.
type WideMatrix = [3][4]float64

// FirstNonFinite returns 4*row + column of the first entry that is a NaN or infinite, or None.
func FirstNonFinite(m *Matrix) uint32 {
	flaws := nonFinite(m[0]) | nonFinite(m[1])<<4 | nonFinite(m[2])<<8
	if flaws == 0 {
		return None
	}
	return LowestBit(flaws)
}

func nonFinite(row [4]uint32) uint32 {
	return Bit(!IsFinite(row[0])) | Bit(!IsFinite(row[1]))<<1 | Bit(!IsFinite(row[2]))<<2 | Bit(!IsFinite(row[3]))<<3
}

// Entry returns entry 4*row + column.
func Entry(m *Matrix, i uint32) uint32 {
	switch i / 4 {
	case 0:
		return m[0][i%4]
	case 1:
		return m[1][i%4]
	}
	return m[2][i%4]
}

// ReadMatrix returns the three rows of four that are stored at an offset.
func ReadMatrix(b Span, at Offset) Matrix {
	return Matrix{readRow(b, at), readRow(b, at+16), readRow(b, at+32)}
}

func readRow(b Span, at Offset) [4]uint32 {
	v := b.Vec(at)
	return [4]uint32{v[0], v[1], v[2], b.Word(at + 12)}
}

// WideRow converts a row to float64.
func WideRow(row [4]uint32) [4]float64 {
	return [4]float64{Wide(row[0]), Wide(row[1]), Wide(row[2]), Wide(row[3])}
}

// Widen converts a matrix to float64.
func Widen(m *Matrix) WideMatrix { return WideMatrix{WideRow(m[0]), WideRow(m[1]), WideRow(m[2])} }

// Apply returns one coordinate of a transformed point.
func Apply(row [4]float64, x [3]float64) float64 {
	return Mul(row[0], x[0]) + Mul(row[1], x[1]) + Mul(row[2], x[2]) + row[3]
}

// ApplyAbs returns the sum of the magnitudes of the terms of [Apply], which bounds its rounding.
func ApplyAbs(row [4]float64, x [3]float64) float64 {
	return Abs(Mul(row[0], x[0])) + Abs(Mul(row[1], x[1])) + Abs(Mul(row[2], x[2])) + Abs(row[3])
}

// Inversion holds the parts of an inverse by cofactors, and what bounds their rounding.
type Inversion struct {
	// Adjugate is the inverse of the 3x3 part, times Determinant. Its last column is 0.
	Adjugate    WideMatrix
	Determinant float64
	// Terms and Permanent are the same two with every product's magnitude added instead.
	Terms     WideMatrix
	Permanent float64
}

// Invert takes the cofactors of a matrix.
func Invert(m *WideMatrix) Inversion {
	var v Inversion
	for row := range uint32(3) {
		for column := range uint32(3) {
			a := Mul(m[(column+1)%3][(row+1)%3], m[(column+2)%3][(row+2)%3])
			b := Mul(m[(column+1)%3][(row+2)%3], m[(column+2)%3][(row+1)%3])
			v.Adjugate[row][column] = a - b
			v.Terms[row][column] = Abs(a) + Abs(b)
		}
	}
	first := [3]float64{m[0][0], m[1][0], m[2][0]}
	v.Determinant = Apply(v.Adjugate[0], first)
	v.Permanent = ApplyAbs(v.Terms[0], first)
	return v
}

// IsSingular reports whether the determinant is 0, within float64's rounding of its terms.
func (v *Inversion) IsSingular() bool { return Abs(v.Determinant) <= Mul(v.Permanent, 0x1p-50) }

// InversionError bounds the rounding of an inverse by cofactors in float32, in
// units of the magnitudes of its terms: a term passes through at most eight operations.
const InversionError = 8 * Unit

// IsIllConditioned reports whether float32 rounding could change the determinant by a quarter.
func (v *Inversion) IsIllConditioned() bool {
	return Abs(v.Determinant) <= Mul(v.Permanent, 4*InversionError)
}

// Inverse returns the inverse of m, of which v is the inversion. It must not be singular.
func (v *Inversion) Inverse(m *WideMatrix) WideMatrix {
	var inverse WideMatrix
	scale := Reciprocal(v.Determinant)
	translation := [3]float64{m[0][3], m[1][3], m[2][3]}
	for row := range uint32(3) {
		a := v.Adjugate[row]
		inverse[row] = [4]float64{Mul(a[0], scale), Mul(a[1], scale), Mul(a[2], scale), -Mul(Apply(a, translation), scale)}
	}
	return inverse
}
