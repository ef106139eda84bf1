// Package checktest checks a scene in every way that must give the same answer,
// so that each test in the project is also a comparison of the backends.
package checktest

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// Check returns the report on a scene, after seeing that the raw results agree:
// those of one thread, of several, of a careful walk without screening, and of the GPU.
func Check(t testing.TB, scene *bvh.Scene, opts check.Options) *check.Report {
	t.Helper()
	report, err := Try(t, scene, opts)
	require.NoError(t, err)
	return report
}

// Try is [Check] for a scene that may be refused.
func Try(t testing.TB, scene *bvh.Scene, opts check.Options) (*check.Report, error) {
	t.Helper()
	opts.Backend, opts.Threads = check.CPU, 1
	opts.Device = nil
	report, err := check.Scene(t.Context(), scene, opts)
	if err != nil {
		return nil, err
	}
	onCPU := func(threads int, careful, portable bool) *plan.Result {
		job, result := newJob(t, scene, opts), new(plan.Result)
		job.Careful = careful
		require.NoError(t, (&cpu.Backend{Threads: threads, Eager: true, Portable: portable}).Run(t.Context(), job, result))
		return result
	}
	expected := onCPU(1, false, false)
	Equal(t, expected, onCPU(3, false, false), "three threads")
	Equal(t, expected, onCPU(1, false, true), "without assembly")
	careful := onCPU(1, true, false)
	careful.Prints = expected.Prints // which only screening takes
	Equal(t, expected, careful, "without screening")

	if result := onGPU(t, newJob(t, scene, opts)); result != nil {
		Equal(t, expected, result, "the GPU")
	}
	return report, nil
}

func newJob(t testing.TB, scene *bvh.Scene, opts check.Options) *plan.Job {
	t.Helper()
	p := &plan.Plan{TakesPrints: opts.Fingerprint || opts.Previous != nil}
	require.NoError(t, p.Reset(scene))
	job := plan.NewJob(p, cmp.Or(opts.Policy.Cap, check.DefaultCap))
	job.Params.When, job.Params.Enabled = opts.When, plan.EnabledCodes(opts.Policy.Severity)
	return job
}

// Equal fails the test unless two raw results are the same, in all that backends must agree on.
func Equal(t testing.TB, expected, found *plan.Result, who string) {
	t.Helper()
	a, b := canonical(expected), canonical(found)
	if !slices.Equal(a.Records, b.Records) {
		require.Equal(t, a.Records, b.Records, "records: %s", who)
	}
	require.Equal(t, a.Totals, b.Totals, "totals: %s", who)
	require.Equal(t, a.Repeated, b.Repeated, "repeated primitives: %s", who)
	require.Equal(t, a.Summaries, b.Summaries, "summaries: %s", who)
	require.True(t, slices.Equal(a.Prints, b.Prints), "prints: %s", who)
	if !slices.Equal(a.Deferred, b.Deferred) {
		require.Equal(t, a.Deferred, b.Deferred, "deferred work: %s", who)
	}
}

func canonical(r *plan.Result) plan.Result {
	c := *r
	c.Summaries, c.Deferred = slices.Clone(r.Summaries), slices.Clone(r.Deferred)
	for i := range c.Summaries {
		c.Summaries[i].Flags &^= kernel.Doubtful
	}
	slices.SortFunc(c.Deferred, func(a, b kernel.Deferred) int { return a.Compare(&b) })
	return c
}

// Codes returns the code of each finding, in order.
func Codes(report *check.Report) []fault.Code {
	var codes []fault.Code
	for i := range report.Findings {
		codes = append(codes, report.Findings[i].Code)
	}
	return codes
}

// DistinctCodes returns each code that was found once, in the order of their numbers.
func DistinctCodes(report *check.Report) []fault.Code { return slices.Sorted(maps.Keys(report.Totals)) }
