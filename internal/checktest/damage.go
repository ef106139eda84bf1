package checktest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Cuts checks the structure with one of its buffers cut to every length, and
// compares the backends at some of them. It returns the least length that passes,
// after seeing that all the longer ones do.
func (s *Specimen) Cuts(t testing.TB, buffer *bvh.Buffer) int {
	t.Helper()
	whole := buffer.Bytes()
	defer func() { *buffer = bvh.BufferOf(whole) }()
	// An odd step meets every alignment.
	step := len(whole)/32 | 1
	least := -1
	// The other structures would take most of the time.
	alone := &bvh.Scene{Structures: make([]bvh.Structure, 1), Partial: true}
	for length := range len(whole) + 1 {
		// A copy, so that a read past the end does not find the sound bytes.
		*buffer = bvh.BufferOf(slices.Clone(whole[:length]))
		alone.Structures[0] = *s.Structure
		scene := alone
		if len(s.Geometries) > 0 && len(s.Geometries[0].Targets) > 0 {
			scene = s.Scene // targets that are named must be there
		}
		report, err := check.Scene(t.Context(), scene, check.Options{Backend: check.CPU, Threads: 1})
		require.NoError(t, err, "cut to %d bytes", length)
		if least >= 0 && !report.Valid {
			require.FailNow(t, "a longer cut fails", "%d bytes pass, but not %d\n%s", least, length, Text(report))
		}
		first := least < 0 && report.Valid
		if first {
			least = length
		}
		if first || length%step == 0 {
			Check(t, s.Scene, check.Options{})
		}
	}
	require.Positive(t, least, "the whole must pass, and no bytes must not")
	return least
}

// Corruptions compares the backends on seeded random damage to the structure's
// nodes, in every other round without its inputs. Some of it must be found.
func (from Source) Corruptions(t testing.TB, rounds int) {
	t.Helper()
	s := from.Load(t)
	sound, inputs := slices.Clone(s.Bytes()), s.Geometries
	records := slices.Concat(s.Inner, s.Leaves)
	random := rand.New(rand.NewPCG(uint64(len(sound)), 1))
	// Much of a buffer may be unused, so aim at records, and at the header before them.
	aim := func() int {
		record := records[random.IntN(len(records))]
		return min(record.Parent+4*random.IntN(32), len(sound)&^3-4)
	}
	odd := []uint32{0, 1, kernel.None, kernel.QuietNaN, kernel.Infinity, kernel.Infinity - 1, 0x80000000, 0xff800000, 0xcdcdcdcd}
	found := 0
	for round := range rounds {
		copy(s.Bytes(), sound)
		s.Geometries = [][]bvh.Geometry{inputs, nil}[round%2]
		for range 1 + random.IntN(4) {
			at := aim()
			if random.IntN(3) == 0 {
				at = min(records[random.IntN(len(records))].Child+4*random.IntN(32), len(sound)&^3-4)
			}
			switch random.IntN(5) {
			case 0:
				s.Set(at, s.Word(at)^1<<random.IntN(32))
			case 1:
				s.Set(at, odd[random.IntN(len(odd))])
			case 2:
				s.Set(at, s.Word(aim()))
			case 3:
				s.Add(at, random.IntN(33)-16)
			default:
				s.Set(at, random.Uint32())
			}
		}
		if report, err := Try(t, s.Scene, check.Options{}); err != nil || !report.Valid {
			found++
		}
	}
	require.Greater(t, found, rounds/4, "the damage misses the tree")
}

// Fuzz puts any bytes in the place of each structure's nodes, starting from its own.
func Fuzz(f *testing.F, sources ...Source) {
	specimens := make([]*Specimen, len(sources))
	for i, from := range sources {
		specimens[i] = from.Load(f)
		f.Add(uint8(i), true, specimens[i].Bytes())
		f.Add(uint8(i), false, specimens[i].Bytes())
	}
	f.Fuzz(func(t *testing.T, source uint8, withInputs bool, nodes []byte) {
		s := specimens[int(source)%len(specimens)]
		defer func(sound bvh.Structure) { *s.Structure = sound }(*s.Structure)
		s.Nodes = bvh.BufferOf(nodes)
		if !withInputs {
			s.Geometries = nil
		}
		if report, err := Try(t, s.Scene, check.Options{}); err == nil {
			require.Equal(t, report.Errors == 0, report.Valid)
		}
	})
}
