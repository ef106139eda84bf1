package check_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

func rigOf(t testing.TB, steps ...setup) *rig {
	r := &rig{TB: t}
	then(steps...)(r)
	return r
}

func loseOne(r *rig) { r.nodes()[5].Count-- }

// mockDevice does its work on the CPU, and fails where it is told to.
type mockDevice struct {
	estimate                     time.Duration
	refusal, atStart, whileDoing error
	polls, live                  int
}

func (*mockDevice) Name() string { return "mock" }

func (d *mockDevice) Estimate(*plan.Plan, time.Duration) (time.Duration, error) {
	return d.estimate, d.refusal
}

func (d *mockDevice) Start(ctx context.Context, job *plan.Job, result *plan.Result) (plan.Run, error) {
	if d.atStart != nil {
		return nil, d.atStart
	}
	d.live++
	if d.whileDoing == nil {
		return d, new(cpu.Backend).Run(ctx, job, result)
	}
	return d, nil // with an empty result, which would read as valid
}

func (d *mockDevice) Poll() (bool, error) {
	d.polls--
	return d.polls < 0, d.whileDoing
}

func (d *mockDevice) Wait(context.Context) error { return d.whileDoing }
func (d *mockDevice) Download() error            { return nil }
func (d *mockDevice) Release()                   { d.live-- }

func TestAutoChoosesAndFallsBack(t *testing.T) {
	lost := errors.New("the context was lost")
	for name, c := range map[string]struct {
		device          mockDevice
		backend, reason string
	}{
		"faster":            {mockDevice{}, "gpu", ""},
		"slower":            {mockDevice{estimate: time.Hour}, "cpu", "the CPU is faster"},
		"software":          {mockDevice{refusal: errors.New("a software renderer")}, "cpu", "a software renderer"},
		"fails to start":    {mockDevice{atStart: lost}, "cpu", lost.Error()},
		"fails when it ran": {mockDevice{whileDoing: lost}, "cpu", lost.Error()},
	} {
		t.Run(name, func(t *testing.T) {
			r := rigOf(t, smallTree, loseOne)
			report, err := check.Scene(t.Context(), &r.scene, check.Options{Device: &c.device})
			require.NoError(t, err)
			assert.Equal(t, one(fault.Lost), report.Totals)
			assert.Equal(t, c.backend, report.Run.Backend)
			assert.Contains(t, report.Run.Reason, c.reason)

			_, err = check.Scene(t.Context(), &r.scene, check.Options{Device: &c.device, Backend: check.GPU})
			if c.reason == lost.Error() {
				assert.ErrorIs(t, err, lost)
			} else {
				assert.NoError(t, err)
			}
			assert.Zero(t, c.device.live)
		})
	}
}

func TestPendingChecks(t *testing.T) {
	device := &mockDevice{polls: 1}
	checker := check.NewChecker(check.Options{Device: device, When: 1})
	first, err := checker.Submit(t.Context(), &rigOf(t, smallTree, loseOne).scene)
	require.NoError(t, err)
	checker.Options.When = 2
	second, err := checker.Submit(t.Context(), &rigOf(t, smallTree).scene)
	require.NoError(t, err)

	report, err := first.Poll(t.Context())
	require.NoError(t, err)
	assert.Nil(t, report)
	report, err = first.Poll(t.Context())
	require.NoError(t, err)
	assert.Equal(t, uint32(1), report.Findings[0].When)
	again, _ := first.Wait(t.Context())
	assert.Same(t, report, again)

	second.Cancel()
	_, err = second.Poll(t.Context())
	assert.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, device.live)
}

type foreignLayout struct{}

func (foreignLayout) Name() string { return "mine" }

func TestRefusals(t *testing.T) {
	for cause, change := range map[string]setup{
		"same name":                   func(r *rig) { r.scene.Structures = append(r.scene.Structures, *r.last()) },
		"nodes but no layout":         func(r *rig) { r.last().Layout = nil },
		"is not one of bvhcheck's":    func(r *rig) { r.last().Layout = foreignLayout{} },
		"nothing to check":            func(r *rig) { *r.last() = bvh.Structure{} },
		"unknown api":                 under(99),
		"unknown geometry type":       func(r *rig) { r.geometry().Type = 99 },
		"needs its boxes":             func(r *rig) { r.geometry().Type = bvh.AABBs },
		"not a format for vertices":   func(r *rig) { r.geometry().Vertices.Format = bvh.Uint32 },
		"must be uint16 or uint32":    func(r *rig) { r.geometry().Indices.Format = bvh.Uint64 },
		"is negative":                 func(r *rig) { r.geometry().Indices.Count = -3 },
		"the stored count has 2":      func(r *rig) { r.geometry().Indices.StoredCount = bvh.BufferOf([]byte{1, 2}) },
		"only the arrays of a":        func(r *rig) { r.last().Primitives.StoredCount = r.last().Nodes },
		"roots cannot be given":       func(r *rig) { r.last().Layout, r.last().Roots = xe.RTAS, []int64{0, 64} },
		"which is the limit":          func(r *rig) { r.geometry().Indices.Stride, r.geometry().Indices.Count = 0, 1<<32-1 },
		"bytes; the limit is":         func(r *rig) { r.last().Nodes = bvh.DeviceBuffer(1, 0, 1<<40) },
		"buffers in device memory":    func(r *rig) { r.last().Nodes = bvh.DeviceBuffer(1, 0, 64) },
		"no device was given":         func(r *rig) { r.opts.Backend = check.GPU },
		"the stack limit is -1":       limitStack(-1),
		"the number of threads is -1": func(r *rig) { r.opts.Threads = -1 },
	} {
		r := rigOf(t, smallTree, change)
		report := &check.Report{Valid: true}
		assert.ErrorContains(t, check.NewChecker(r.opts).CheckInto(t.Context(), &r.scene, report), cause)
		assert.False(t, report.Valid)
	}
	_, err := check.Scene(t.Context(), nil, check.Options{})
	assert.ErrorContains(t, err, "nil")
}

func TestNoStructures(t *testing.T) {
	report := (&rig{TB: t, opts: check.Options{Quality: true, Fingerprint: true, StackLimit: 1}}).check()
	assert.True(t, report.Valid)
}

func TestCancellationStopsAWalk(t *testing.T) {
	r := rigOf(t, chain(100_000, 0))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	walks := 0
	checker := check.NewChecker(check.Options{Threads: 1, Progress: func(stage string, _ float64) {
		if stage == "screening: walk" {
			walks++
			cancel()
		}
	}})
	_, err := checker.Check(ctx, &r.scene)
	require.ErrorIs(t, err, context.Canceled)
	assert.LessOrEqual(t, walks, 2)

	report, err := checker.Check(t.Context(), &r.scene)
	require.NoError(t, err)
	assert.Equal(t, one(fault.VeryDeep), report.Totals)
}

func TestRepeatedCheckAllocatesNothing(t *testing.T) {
	for _, r := range []*rig{rigOf(t, built(xe.RTAS, terrain(1000))), rigOf(t, binaryTerrain), rigOf(t, wideWorld)} {
		checker, report := new(check.Checker), new(check.Report)
		assert.Zero(t, testing.AllocsPerRun(10, func() {
			if err := checker.CheckInto(context.Background(), &r.scene, report); err != nil || !report.Valid {
				t.Fatal(err, report)
			}
		}))
	}
}

func stale(r *rig) {
	for i := range r.mesh.Vertices {
		r.mesh.Vertices[i][1]++
	}
}

func TestTheCapKeepsTheFirstAndCountsAll(t *testing.T) {
	r := rigOf(t, built(xe.RTAS, terrain(20_000)), stale)
	r.opts.Policy.Cap = check.MaxCap
	all := r.check()
	require.Len(t, all.Findings, 20_000)
	assert.False(t, all.Truncated)

	r.opts.Policy.Cap = 7
	few := r.check()
	assert.Equal(t, all.Findings[:7], few.Findings)
	assert.Equal(t, int64(20_000), few.Errors)
	assert.True(t, few.Truncated)
}

func TestPolicyDecidesTheVerdict(t *testing.T) {
	r := rigOf(t, smallTree, loseOne, enable(fault.Lost, fault.Warning))
	assert.Equal(t, "valid: 0 errors, 1 warning", r.check().Verdict())
	r.opts.Policy.WarningsAsErrors = true
	assert.Equal(t, "invalid: 1 error, 0 warnings", r.check().Verdict())
}

func TestAStoredCountLowersTheCount(t *testing.T) {
	r := rigOf(t, smallTree, func(r *rig) { r.nodes()[7].Count-- })
	r.geometry().Indices.StoredCount = bvh.BufferOf([]uint32{3 * 23})
	assert.Empty(t, r.check().Findings)
	r.geometry().Indices.StoredCount = bvh.BufferOf([]uint32{1 << 31})
	assert.Equal(t, one(fault.Lost), r.check().Totals)
}

func TestCheckersSideBySideAgreeAndWriteNothing(t *testing.T) {
	r := rigOf(t, splitSlivers, stale)
	before := slices.Clone(r.words())
	var reports [4][]byte
	var group sync.WaitGroup
	for i := range reports {
		group.Go(func() {
			report, err := check.Scene(t.Context(), &r.scene, check.Options{Threads: i + 1, Quality: true})
			if assert.NoError(t, err) {
				report.Run = check.Run{}
				reports[i], _ = json.Marshal(report)
			}
		})
	}
	group.Wait()
	for _, report := range reports[1:] {
		assert.Equal(t, string(reports[0]), string(report))
	}
	assert.Equal(t, before, r.words())
}
