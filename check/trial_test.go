package check_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
)

// trial starts from a scene that has no finding, which is the near twin, and makes one change.
type trial struct {
	name           string
	before, change setup
	// want has the total of each code afterwards; 0 stands for one or more.
	want totals
	// says are in the report's text.
	says []string
}

type totals = map[fault.Code]int64

func one(code fault.Code) totals { return totals{code: 1} }

func says(parts ...string) []string { return parts }

func (c trial) run(t *testing.T) {
	r := &rig{TB: t}
	c.before(r)
	report := r.check()
	require.Empty(t, report.Findings, "before the change:\n%s", checktest.Text(report))

	c.change(r)
	report = r.check()
	text := checktest.Text(report)
	require.ElementsMatch(t, slices.Collect(maps.Keys(c.want)), slices.Collect(maps.Keys(report.Totals)), text)
	for code, n := range c.want {
		if n > 0 {
			assert.Equal(t, n, report.Totals[code], text)
		}
	}
	for _, part := range c.says {
		assert.Contains(t, text, part)
	}
}

func nothing(*rig) {}
