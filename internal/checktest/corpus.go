package checktest

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// Open returns the scene of a capture's folder, which stays open until the test ends.
func Open(t testing.TB, fsys fs.FS) *bvh.Scene {
	t.Helper()
	c, err := capture.OpenFS(fsys, ".", capture.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, c.Close()) })
	return c.Scene
}

// Text returns a report as the command prints it, for a failure's message.
func Text(report *check.Report) string {
	var text strings.Builder
	_ = report.WriteText(&text) // a Builder does not fail
	return text.String()
}

// Family runs a subtest for each capture, variant and fault case of a corpus family.
// If keep is not nil, it chooses among them by the name of the capture.
func Family(t *testing.T, family string, keep func(capture string) bool) {
	skips := func(name string) bool { return keep != nil && !keep(name) }
	for _, c := range corpus.Captures(t, family) {
		if skips(c.Name) {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			report := Check(t, Open(t, os.DirFS(c.Dir)), check.Options{})
			require.Equal(t, !c.Defective(), report.Valid, Text(report))
		})
	}
	for _, c := range corpus.Variants(t, family) {
		if skips(c.Capture) {
			continue
		}
		t.Run("variant/"+c.ID, func(t *testing.T) {
			report := Check(t, Open(t, c.FS(t)), check.Options{})
			require.True(t, report.Valid, "%s\n%s", c.What, Text(report))
		})
	}
	for _, c := range corpus.Faults(t, family) {
		if !skips(c.Capture) {
			t.Run("fault/"+c.ID, func(t *testing.T) { Fault(t, c) })
		}
	}
}

// Fault sees that a case's fault is found where it may fairly be placed. The report is nil if the capture was refused.
func Fault(t testing.TB, c corpus.Case) *check.Report {
	t.Helper()
	inNoRecord := len(c.Offsets) == 0 || slices.Equal(c.Offsets, []int64{0})
	opened, err := capture.OpenFS(c.FS(t), ".", capture.Options{})
	var report *check.Report
	if err == nil {
		defer opened.Close()
		report, err = Try(t, opened.Scene, check.Options{})
	}
	if err != nil {
		require.True(t, inNoRecord, "%s: refused: %v", c.What, err)
		return nil
	}
	placed := slices.ContainsFunc(report.Findings, func(f check.Finding) bool {
		if f.Severity != fault.Error || f.Structure != c.Structure {
			return false
		}
		if f.Offset == nil {
			return len(c.Offsets) == 0 || f.Check == "inputs" && f.Geometry != nil
		}
		return len(c.Offsets) == 0 || slices.Contains(c.Offsets, *f.Offset)
	})
	require.True(t, placed, "%s: no error in %s at any of %#x\n%s", c.What, c.Structure, c.Offsets, Text(report))
	return report
}

// Quiet sees that a family's sound captures in some layouts give no finding at all, with their inputs or without.
func Quiet(t *testing.T, family string, layouts ...bvh.Layout) {
	seen := 0
	for _, c := range corpus.Captures(t, family) {
		scene := Open(t, os.DirFS(c.Dir))
		if c.Defective() || !slices.Contains(layouts, scene.Structures[0].Layout) {
			continue
		}
		seen++
		for _, how := range []string{"with inputs", "without inputs"} {
			report, err := check.Scene(t.Context(), scene, check.Options{Backend: check.CPU})
			require.NoError(t, err)
			require.Empty(t, report.Findings, "%s %s\n%s", c.Name, how, Text(report))
			(&Specimen{Scene: scene}).ForgetInputs()
		}
	}
	require.NotZero(t, seen)
}
