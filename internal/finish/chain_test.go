package finish

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// pieces cuts a shape at random, and returns the bounds of each part.
func pieces(random *rand.Rand, a *arena, s shape, n int) []bounds {
	around, axis := boundsAround(s.points), random.IntN(3)
	if n == 1 {
		return []bounds{around}
	}
	plane := around
	plane[axis] += (0.1 + 0.8*random.Float64()) * (around[axis+3] - around[axis])
	inside, outside := a.cut(s, &plane, axis)
	first := 1 + random.IntN(n-1)
	return append(pieces(random, a, inside, first), pieces(random, a, outside, n-first)...)
}

func TestAChainNeverHidesAGap(t *testing.T) {
	const rounds, tolerance = 20_000, 1e-7
	random := rand.New(rand.NewPCG(1, 2))
	var chained, gaps int
	for range rounds {
		var c chain
		var full coverer
		for i := range 9 {
			c.polygons[0][i/3][i%3] = random.Float64()
		}
		triangle := shape{points: slices.Clone(c.polygons[0][:3])}
		boxes := pieces(random, new(arena), triangle, 1+random.IntN(longestChain))
		random.Shuffle(len(boxes), func(i, j int) { boxes[i], boxes[j] = boxes[j], boxes[i] })
		if random.IntN(2) == 0 {
			face := random.IntN(6)
			boxes[0][face] += float64(1-face/3*2) * []float64{3 * tolerance, 1e-4, 0.1}[random.IntN(3)]
		}
		for i := range boxes {
			boxes[i] = boxes[i].widened(point{tolerance, tolerance, tolerance})
			full.boxes = append(full.boxes, boxes[i].widened(point{tolerance, tolerance, tolerance}))
		}
		require.True(t, full.uncovered(triangle))
		if c.covers(boxes) {
			chained++
			require.Empty(t, full.gaps)
		} else if len(full.gaps) > 0 {
			gaps++
		}
	}
	require.Greater(t, chained, rounds/10)
	require.Greater(t, gaps, rounds/10)
}
