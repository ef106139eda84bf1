package xe_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

var sources = []checktest.Source{
	rtasMixed, rtasNested, rtasXe3, {Folder: "xe-rtas-near-zero", Structure: "sliver"},
	grlTables, grlQuadTable, grlInstances, grlTriangles, grlBoxes,
	anvInstances, anvTriangles, anvBoxes, {Folder: "xe-anv-inactive", Structure: "shards-fast"},
}

func TestSoundCapturesGiveNoFinding(t *testing.T) {
	for _, from := range sources {
		s := load(t, from)
		require.Empty(t, s.check(t).Findings, from)
		s.ForgetInputs()
		require.Empty(t, s.check(t).Findings, from)
	}
}

// Each of these ends with its last record, so no shorter buffer is valid.
func TestCutAtEveryLength(t *testing.T) {
	for _, from := range []checktest.Source{rtasNested, rtasMixed, grlTables, grlBoxes, anvInstances, anvBoxes} {
		s := from.Load(t)
		require.Equal(t, len(s.Bytes()), s.Cuts(t, &s.Nodes), from)
	}
}

func TestBackendsAgreeOnRandomDamage(t *testing.T) {
	for _, from := range sources {
		t.Run(from.Folder+"/"+from.Structure, func(t *testing.T) { from.Corruptions(t, 40) })
	}
}

// A placeholder holds no instance, so counting instances cannot show that two slots share it.
func TestSharedPlaceholder(t *testing.T) {
	change{"", grlInstances, func(s *specimen) {
		node := first(s.nodes, func(at int) bool { return s.Bytes()[at+16] == 1 && s.Bytes()[at+29] < 0x80 })
		records := s.Geometries[0].Instances.Buffer.Bytes()
		for slot := range 2 {
			leaf := node + 64*int(s.Word(node+12)) + 128*slot
			s.Bytes()[leaf+3], records[64*s.Word(leaf+76)+51] = 0, 0
			s.Set(leaf+8, 0, 0)
		}
		s.Bytes()[node+22] = 0
	}, only(fault.Shared)}.run(t)
}

// The plan makes room for audits by the buffer's size, whatever the header claims.
func TestAuditsFitTheirRoom(t *testing.T) {
	for _, from := range []checktest.Source{grlTables, grlQuadTable, grlInstances} {
		s := from.Load(t)
		for at := 0; at < grlRoot; at += 4 {
			sound := s.Word(at)
			for bit := range 32 {
				s.Set(at, sound^1<<bit)
				p, err := tree.Open(&bvh.Scene{Structures: []bvh.Structure{*s.Structure}})
				require.NoError(t, err)
				row := &p.Structures[0]
				require.LessOrEqual(t, int(row.Header.Audits)*int(p.Layout(row).AuditSpacing), len(s.Bytes()))
			}
			s.Set(at, sound)
		}
	}
}

func FuzzDecoders(f *testing.F) { checktest.Fuzz(f, sources...) }
