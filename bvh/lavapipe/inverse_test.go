package lavapipe_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// eliminate inverts as the driver does: in float32, with partial pivoting, and on the
// transpose, so that the translation takes part in the choice of pivots.
func eliminate(m [12]float32) (inverse [12]float32) {
	var rows [4][8]float32
	for i, entry := range m {
		rows[i%4][i/4] = entry
	}
	rows[3][3] = 1
	for i := range rows {
		rows[i][4+i] = 1
	}
	subtract := func(from, row int, times float32) {
		for k := range rows[from] {
			rows[from][k] -= float32(times * rows[row][k])
		}
	}
	for column := range 3 {
		for i := 3; i > column; i-- {
			if math.Abs(float64(rows[i][column])) > math.Abs(float64(rows[i-1][column])) {
				rows[i], rows[i-1] = rows[i-1], rows[i]
			}
		}
		for i := column + 1; i < 4; i++ {
			subtract(i, column, rows[i][column]/rows[column][column])
			rows[i][column] = 0
		}
	}
	for column := 3; column >= 0; column-- {
		scale := 1 / rows[column][column]
		for k := range rows[column] {
			rows[column][k] *= scale
		}
		for i := range column {
			subtract(i, column, rows[i][column])
		}
	}
	for i := range inverse {
		inverse[i] = rows[i%4][4+i/4]
	}
	return inverse
}

// randomTransform stretches by up to 100, turns, scales by up to 1000 either way, and moves by up to 1e6.
func randomTransform(random *rand.Rand) (m [12]float32) {
	power := func(low, high float64) float64 { return math.Pow(10, low+(high-low)*random.Float64()) }
	var rows [3][3]float64
	scale, distance := power(-3, 3), power(-2, 6)
	for i := range rows {
		rows[i][i] = scale * power(-1, 1)
	}
	for range random.IntN(4) {
		a := random.IntN(3)
		b := (a + 1) % 3
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		for k := range 3 {
			rows[a][k], rows[b][k] = cos*rows[a][k]-sin*rows[b][k], sin*rows[a][k]+cos*rows[b][k]
		}
	}
	for i, row := range rows {
		translation := distance * random.NormFloat64() * float64(min(1, random.IntN(4)))
		copy(m[4*i:], []float32{float32(row[0]), float32(row[1]), float32(row[2]), float32(translation)})
	}
	return m
}

func TestEliminationIsTheDrivers(t *testing.T) {
	s := world.Load(t)
	for _, leaf := range s.Leaves {
		var m, stored [12]float32
		for i := range m {
			m[i], stored[i] = kernel.Float(s.Word(leaf.Child+72+4*i)), kernel.Float(s.Word(leaf.Child+16+4*i))
		}
		assert.Equal(t, stored, eliminate(m))
	}
}

func TestTheDriversInversesPass(t *testing.T) {
	s := world.Load(t)
	s.ForgetInputs()
	s.Scene.Structures, s.Scene.Partial = []bvh.Structure{*s.Structure}, true // no target, so no box to fit
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		for _, leaf := range s.Leaves {
			m := randomTransform(random)
			inverse := eliminate(m)
			s.SetFloats(leaf.Child+16, inverse[:]...)
			s.SetFloats(leaf.Child+72, m[:]...)
		}
		report, err := check.Scene(t.Context(), s.Scene, check.Options{Backend: check.CPU, Threads: 1})
		require.NoError(t, err)
		require.Empty(t, report.Findings)
	}
}
