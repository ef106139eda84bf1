package xe_test

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

var sources = []source{
	rtasMixed, rtasNested, rtasXe3, {"xe-rtas-near-zero", "sliver"},
	grlTables, grlQuadTable, grlInstances, grlTriangles, grlBoxes,
	anvInstances, anvTriangles, anvBoxes,
}

func TestSoundCapturesGiveNoFinding(t *testing.T) {
	for _, from := range append(sources, source{"xe-anv-inactive", "shards-fast"}) {
		s := from.load(t)
		require.Empty(t, s.check(t).Findings, from)
		s.forgetInputs()
		require.Empty(t, s.check(t).Findings, from)
	}
}

// Each of these ends with its last record, so no shorter buffer is valid.
func TestCutAtEveryLength(t *testing.T) {
	for _, from := range []source{rtasNested, {"xe-rtas-nested", "ring"}, grlTables, grlBoxes, anvInstances, anvBoxes} {
		s := from.load(t)
		s.scene = &bvh.Scene{Structures: []bvh.Structure{*s.Structure}, Partial: true}
		s.Structure = &s.scene.Structures[0]
		require.True(t, s.check(t).Valid)
		whole := s.bytes()
		for size := range whole {
			s.Nodes = bvh.BufferOf(whole[:size])
			report, err := check.Scene(t.Context(), s.scene, check.Options{Backend: check.CPU, Policy: check.Policy{Cap: 1}})
			require.NoError(t, err)
			require.False(t, report.Valid, "%v cut to %d bytes", from, size)
			if size%509 == 0 {
				s.check(t)
			}
		}
	}
}

// damage changes a word in a way that is likely to stay plausible.
func damage(random *rand.Rand, s *specimen) {
	size := len(s.bytes())
	at := random.IntN([]int{192, size, size}[random.IntN(3)]) &^ 3
	if random.IntN(3) == 0 {
		at = s.nodes[random.IntN(len(s.nodes))] + 4*random.IntN(16)
	}
	switch random.IntN(5) {
	case 0:
		s.flip(at, 1<<random.IntN(32))
	case 1:
		s.add(at, random.IntN(9)-4)
	case 2:
		s.set(at, s.word(random.IntN(size)&^3))
	case 3:
		s.set(at, []uint32{0, 1, nan, 0x7f800000, 0xff800000, 1 << 26, 1 << 31, 1<<32 - 1}[random.IntN(8)])
	default:
		s.set(at, random.Uint32())
	}
}

// requireBoundedAudits holds a header to the room that the plan has made for its audits.
func requireBoundedAudits(t *testing.T, scene *bvh.Scene) {
	t.Helper()
	p, err := tree.Open(scene)
	require.NoError(t, err)
	for i := range p.Structures {
		row := &p.Structures[i]
		require.LessOrEqual(t, uint64(row.Header.Audits)*uint64(p.Layout(row).AuditSpacing), uint64(row.Nodes.Size))
	}
}

func TestBackendsAgreeOnRandomDamage(t *testing.T) {
	const rounds = 40
	for i, from := range sources {
		t.Run(from.folder+"/"+from.structure, func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(i), 7))
			s := from.load(t)
			sound := slices.Clone(s.bytes())
			invalid := 0
			for round := range rounds {
				if round == rounds/2 {
					s.forgetInputs()
				}
				copy(s.bytes(), sound)
				for range 1 + random.IntN(4) {
					damage(random, s)
				}
				requireBoundedAudits(t, s.scene)
				if !s.check(t).Valid {
					invalid++
				}
			}
			require.Greater(t, invalid, rounds/4)
		})
	}
}

// FuzzDecoders overwrites words of a sound structure, each given as two bytes of position and four of value.
func FuzzDecoders(f *testing.F) {
	specimens := make([]*specimen, len(sources))
	for i, from := range sources {
		specimens[i] = from.load(f)
		f.Add(uint8(i), i%2 == 0, []byte{3, 0, 9, 0, 0, 0})
	}
	f.Fuzz(func(t *testing.T, which uint8, withInputs bool, edits []byte) {
		s := specimens[int(which)%len(specimens)]
		defer func(sound bvh.Structure) { *s.Structure = sound }(*s.Structure)
		s.Nodes = bvh.BufferOf(slices.Clone(s.bytes()))
		if !withInputs {
			s.Geometries = nil
		}
		for ; len(edits) >= 6; edits = edits[6:] {
			s.set(4*int(binary.LittleEndian.Uint16(edits))%len(s.bytes()), binary.LittleEndian.Uint32(edits[2:]))
		}
		requireBoundedAudits(t, s.scene)
		checktest.Check(t, s.scene, check.Options{})
	})
}
