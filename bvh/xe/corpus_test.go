package xe_test

import (
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// The package check runs every capture and fault of the corpus. These tests ask more of the Xe families.

type totals = map[fault.Code]int64

// findings has every capture that gives any. Those that are no defect were built from bad inputs on purpose.
var findings = map[string]totals{
	"xe/all-inactive":       {fault.DroppedInput: 10},
	"xe/inactive":           {fault.DroppedInput: 18, fault.HugeInput: 8},
	"xe/index-out-of-range": {fault.DroppedInput: 5},
	"xe/instance-of-empty":  {fault.DroppedInput: 1},

	"xe/defect-flags":              {fault.LeafDiffers: 8, fault.InstanceDiffers: 4},
	"xe/defect-inverse":            {fault.BadInverse: 3, fault.IllConditionedTransform: 1},
	"xe/defect-lost-partner":       {fault.Lost: 3, fault.DroppedInput: 2},
	"xe/defect-split-quad":         {fault.SplitGap: 18},
	"grl/defect-max-vertex":        {fault.Lost: 1},
	"anv/defect-instance-of-empty": {fault.InstanceOutsideBox: 5},
}

func TestCorpusGivesOnlyKnownFindings(t *testing.T) {
	for _, family := range []string{"xe", "grl", "anv"} {
		for _, c := range corpus.Captures(t, family) {
			name := family + "/" + c.Name
			scene := checktest.Open(t, os.DirFS(c.Dir))
			report, err := check.Scene(t.Context(), scene, check.Options{})
			require.NoError(t, err, name)
			assert.Len(t, report.Totals, len(findings[name]), name)
			for code, n := range findings[name] {
				assert.Equal(t, n, report.Totals[code], "%s: %s", name, code)
			}
			if c.Defective() {
				continue
			}
			// A driver's dump comes without inputs, which turns other rules on.
			for i := range scene.Structures {
				scene.Structures[i].Geometries = nil
			}
			assert.Empty(t, checktest.Check(t, scene, check.Options{}).Findings, "%s without inputs", name)
		}
	}
}

func TestDefectsAreNamed(t *testing.T) {
	errorsIn := func(family, name string) []check.Finding {
		report := checktest.Check(t, checktest.Open(t, os.DirFS(corpus.Path(t, family, name))), check.Options{})
		return slices.DeleteFunc(report.Findings, func(f check.Finding) bool { return f.Severity != fault.Error })
	}
	var lost []uint32
	for _, f := range errorsIn("xe", "defect-lost-partner") {
		lost = append(lost, *f.Primitive)
	}
	assert.Equal(t, []uint32{54, 73, 101}, lost)

	var leaves []int64
	for _, f := range errorsIn("xe", "defect-inverse") {
		leaves = append(leaves, *f.Offset)
	}
	assert.Equal(t, []int64{320, 448, 576}, leaves)

	hidden := uint32(0)
	for _, f := range errorsIn("anv", "defect-instance-of-empty") {
		assert.EqualValues(t, 384, *f.Offset)
		hidden += f.Count
	}
	assert.EqualValues(t, 13, hidden)
}

func TestGRLFaultsGiveTheirOwnCode(t *testing.T) {
	for _, c := range corpus.Faults(t, "grl") {
		if c.GRLCode == "" {
			continue
		}
		number, err := strconv.ParseUint(c.GRLCode, 0, 32)
		require.NoError(t, err)
		if report := checktest.Fault(t, c); report != nil {
			assert.True(t, slices.ContainsFunc(checktest.DistinctCodes(report), func(code fault.Code) bool {
				return slices.Contains(code.Info().GRL, uint32(number))
			}), "%s: %s", c.ID, checktest.Text(report))
		}
	}
}

// Only a table of more than 256 quads has entries that are left over.
func TestLeftoverQuadEntries(t *testing.T) {
	const straddler, leftover = 254, 768
	for name, c := range map[string]struct {
		edit func(table []byte)
		want []fault.Code
	}{
		"in the next group": {func(table []byte) {
			copy(table[12*straddler:], table[12*leftover:][:12])
			table[12*straddler+4] = straddler
		}, only(fault.RefitEntryDiffers)},
		"moved needlessly": {func(table []byte) { copy(table[12*leftover:], table[:12]) }, only(fault.RefitEntryDiffers)},
		"forgotten":        {func(table []byte) { copy(table[12*leftover:], table[12*straddler:][:12]) }, only(fault.RefitCoverage)},
	} {
		scene := checktest.Open(t, corpus.InMemory(t, corpus.Path(t, "grl", "quad-table")))
		s := &specimen{Specimen: &checktest.Specimen{Structure: &scene.Structures[0], Scene: scene}}
		c.edit(s.Bytes()[s.start(fatLeafTable):])
		assert.Equal(t, c.want, checktest.DistinctCodes(s.check(t)), name)
	}
}
