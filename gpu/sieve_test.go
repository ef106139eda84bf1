package gpu

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/shaders"
)

// sift does to records, in their order, what the kernels do.
func sift(s *sieve, records []fault.Record) (stored []fault.Record, state *shaders.State) {
	state = new(shaders.State)
	var bounds [fault.CodeLimit]fault.Record
	for code := 0; s.filters != nil && code < fault.CodeLimit; code++ {
		bounds[code] = shaders.RecordWords.Decode(s.filters[code*shaders.FilterWords+shaders.BoundWord:][:16])[0]
	}
	for _, r := range records {
		state.Totals[r.Code]++
		if s.filters != nil {
			stride := s.filters[int(r.Code)*shaders.FilterWords+shaders.StrideWord]
			if stride == 0 || kernel.Compare(&r, &bounds[r.Code]) >= 0 {
				continue
			}
			if state.Below[r.Code]++; (state.Below[r.Code]-1)%stride != 0 {
				continue
			}
		}
		if state.Records++; len(stored) < s.room {
			stored = append(stored, r)
		}
	}
	return stored, state
}

func TestSieve(t *testing.T) {
	const count, limit, codes = 100_000, 10, 3
	random := rand.New(rand.NewPCG(1, 2))
	for name, position := range map[string]func(i int) int{
		"ascending":  func(i int) int { return i },
		"descending": func(i int) int { return count - i },
		"random":     func(int) int { return random.IntN(count) },
		"all alike":  func(int) int { return 7 },
		"few values": func(i int) int { return min(count-i, 4) },
	} {
		records := make([]fault.Record, count)
		for i := range records {
			records[i] = fault.NewRecord(fault.Code(1+min(i%1000, codes-1)), 0)
			records[i].SetOffset(int64(position(i)))
		}
		s := sieve{limit: limit, room: 100}
		for runs := 1; !s.take(sift(&s, records)); runs++ {
			require.Less(t, runs, 7, name)
			require.LessOrEqual(t, s.room, 2*codes*sampleFactor*limit, name)
		}
		require.Equal(t, plan.SortRecords(slices.Clone(records), limit), plan.SortRecords(s.kept, limit), name)
	}
}
