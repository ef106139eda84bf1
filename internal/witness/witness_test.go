package witness_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
	"github.com/bvhcheck/bvhcheck/internal/witness"
)

// The fuzzer found this bit. It gives two dozen findings that no ray proves, and then six that rays do.
func TestSearchesInVainGetShorter(t *testing.T) {
	s := checktest.Source{Folder: "xe-rtas-nested", Structure: "world"}.Load(t)
	s.Set(4*0x43, s.Word(4*0x43)^1)
	report, err := check.Scene(t.Context(), s.Scene, check.Options{})
	require.NoError(t, err)
	var faults []blame.Fault
	for _, f := range report.Findings {
		if blame.HarmOf(f.Code) != blame.Harmless {
			faults = append(faults, blame.Fault{Code: f.Code, Structure: f.Structure, Offset: f.Offset, Slot: f.Slot, Geometry: f.Geometry, Primitive: f.Primitive})
		}
	}
	require.Len(t, faults, 30)

	p, err := tree.Open(s.Scene)
	require.NoError(t, err)
	scene := shapes.New(p)
	cases, err := blame.Investigate(t.Context(), scene, faults)
	require.NoError(t, err)
	finder := witness.NewFinder(scene)
	for i := range cases {
		proof, _ := finder.Find(&cases[i])
		assert.Equal(t, cases[i].Code == fault.Lost, proof != nil, i)
	}
	assert.Less(t, finder.Spent(), 5*witness.MaxCaseSteps)
}
