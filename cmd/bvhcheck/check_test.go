package main

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func soundCapture(t *testing.T) string { return savedScene(t, scenes.Spec{Layout: xe.RTAS}.Must()) }

// brokenCapture has a root whose six children lie past the end.
func brokenCapture(t *testing.T, name string) string {
	scene := scenes.Spec{Layout: xe.RTAS}.Must()
	scene.Structures[0].Name = name
	scene.Structures[0].Nodes.Bytes()[128+15] = 0x3f
	return savedScene(t, scene)
}

// suspectCapture holds inputs alone, with five infinite vertices, which Vulkan allows.
func suspectCapture(t *testing.T) string {
	m := scenes.Soup(50, 1)
	for i := range 5 {
		m.Vertices[3*i][1] = float32(math.Inf(1))
	}
	return savedScene(t, &bvh.Scene{Structures: []bvh.Structure{{Name: "soup", Geometries: []bvh.Geometry{m.Geometry()}}}})
}

func TestCheckGivesTheContractsReport(t *testing.T) {
	broken := brokenCapture(t, "terrain")
	report := invoke(t, statusInvalid, "check", "--format=json", filepath.Join(broken, "capture.json"), "--when", "7", "--backend", "cpu").reports(t)[0]
	assert.False(t, report.Valid)
	assert.Equal(t, "cpu", report.Run.Backend)
	first := report.Findings[0]
	assert.Equal(t, []any{fault.ChildOutOfRange, "topology", fault.Error, "terrain", int64(128), uint32(0), uint32(7)},
		[]any{first.Code, first.Check, first.Severity, first.Structure, *first.Offset, *first.Slot, first.When})

	text := invoke(t, statusInvalid, "check", broken)
	assert.Contains(t, text.stdout, "terrain at 0x80 slot 0: error: ")
	assert.Empty(t, text.stderr)

	for word, want := range map[string]uint32{"after-update": fault.AfterUpdate, "010": 10, "0xFF": 255} {
		assert.Equal(t, want, invoke(t, statusInvalid, "check", broken, "--format=json", "--when", word).reports(t)[0].Findings[0].When)
	}
}

func TestWhatCannotBeCheckedExitsWithThree(t *testing.T) {
	sound := soundCapture(t)
	for want, args := range map[string][]string{
		"nowhere":      {filepath.Join(sound, "nowhere")},
		"capture.json": {savedText(t, "capture.json", `{"version": 1, "structures": [{`)},
		"empty.bin":    {savedText(t, "empty.bin", "")},
		"absent.json":  {sound, "--layout", "absent.json"},
		"mine.json":    {sound, "--layout", savedText(t, "mine.json", `{"title": 1}`)},
	} {
		o := invoke(t, statusFailed, append([]string{"check", "--format", "json"}, args...)...)
		assert.Contains(t, o.stderr, want)
		assert.Empty(t, o.stdout)
	}
}

func TestSeveralPathsGiveALineEachAndTheWorstStatus(t *testing.T) {
	sound, broken := soundCapture(t), brokenCapture(t, "mesh")
	invoke(t, statusValid, "check", sound, sound)
	assert.Contains(t, invoke(t, statusInvalid, "check", broken, sound).stdout, "== "+sound+"\nvalid")

	o := invoke(t, statusFailed, "check", broken, "nowhere", "--format", "json", sound)
	reports := o.reports(t)
	require.Len(t, reports, 3)
	for i, path := range []string{broken, "nowhere", sound} {
		assert.Equal(t, path, reports[i].Run.Path)
		assert.Equal(t, path == sound, reports[i].Valid)
	}
	assert.Equal(t, "bvhcheck: "+reports[1].Run.Failure+"\n", o.stderr)
}

func TestFilesThatNeedALayoutOrAMesh(t *testing.T) {
	foreign := corpus.Testdata(t, "foreign")
	invoke(t, statusValid, "check", filepath.Join(foreign, "madmann91.bvh"), "--mesh", filepath.Join(foreign, "madmann91.obj"))
	invoke(t, statusInvalid, "check", filepath.Join(foreign, "madmann91.bvh"), "--mesh", corpus.Testdata(t, "cube.obj"))

	nodes := savedText(t, "nodes.bin", string(scenes.Spec{Layout: tinybvh.Binary}.Must().Structures[0].Nodes.Bytes()))
	invoke(t, statusFailed, "check", nodes)
	invoke(t, statusValid, "check", nodes, "--layout", "tinybvh")
}

func TestStackLimit(t *testing.T) {
	sound := soundCapture(t)
	invoke(t, statusValid, "check", sound, "--stack-limit", "64")
	assert.Contains(t, invoke(t, statusInvalid, "check", sound, "--stack-limit", "2").stdout, "stack")
}

func TestPolicyFromFlagsAndFile(t *testing.T) {
	suspect := suspectCapture(t)
	report := func(status int, args ...string) check.Report {
		return invoke(t, status, append([]string{"check", suspect, "--format", "json"}, args...)...).reports(t)[0]
	}
	plain := report(statusValid)
	require.EqualValues(t, 5, plain.Warnings)
	code := plain.Findings[0].Code.String()

	assert.EqualValues(t, 5, report(statusInvalid, "--warnings-as-errors").Errors)
	assert.EqualValues(t, 5, report(statusInvalid, "--severity", code+"=error").Errors)
	assert.Empty(t, report(statusValid, "--warnings-as-errors", "--ignore", "topology.cycle,"+code).Findings)
	capped := report(statusValid, "--cap", "2")
	assert.Equal(t, plain.Findings[:2], capped.Findings)
	assert.True(t, capped.Truncated)
	assert.EqualValues(t, 5, capped.Warnings)

	strict := savedText(t, "strict.json", "\ufeff{\r\n // for CI\r\n \"warnings_as_errors\": true, \"cap\": 3,\r\n}")
	assert.Len(t, report(statusInvalid, "--config", strict).Findings, 3)
	assert.Len(t, report(statusValid, "--config", strict, "--cap", "4", "--warnings-as-errors=false").Findings, 4)
	report(statusInvalid, "--config", savedText(t, "raised.json", `{"severity": {"`+code+`": "error"}}`))
	lax := savedText(t, "lax.json", `{"ignore": ["`+code+`"]}`)
	assert.Empty(t, report(statusValid, "--config", lax).Findings)
	assert.Len(t, report(statusValid, "--config", lax, "--severity", code+"=warning").Findings, 5)

	invoke(t, statusValid, "check", brokenCapture(t, "mesh"), "--severity", "topology.child-out-of-range=warning")
}

func TestConfigErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"ignroe\": []}":                          `config.json: line 2,.*did you mean "ignore"`,
		"{\n\n\"ignore\": [\"topology.cylce\"]}":      `config.json: line 3,.*did you mean "topology.cycle"`,
		`{"severity": {"topology.cycle": "serious"}}`: `config.json: line 1,.*unknown severity "serious"`,
		`{"cap": 0}`: `config.json: cap is 0`,
		`[]`:         `config.json: line 1,`,
	} {
		assert.Regexp(t, want, invoke(t, statusUsage, "check", "x", "--config", savedText(t, "config.json", text)).stderr)
	}
}

func TestNamesCannotActOnTheTerminal(t *testing.T) {
	const name = "a\x1b[2J\u009b\u202e\U000e0001z"
	broken := brokenCapture(t, name)
	asJSON := invoke(t, statusInvalid, "check", broken, "--format", "json")
	assert.Equal(t, name, asJSON.reports(t)[0].Findings[0].Structure)
	text := invoke(t, statusFailed, "check", broken, name)
	assert.NotRegexp(t, `[^\n -~]`, asJSON.stdout+text.stdout+text.stderr)
}

func TestBackends(t *testing.T) {
	broken := brokenCapture(t, "mesh")
	auto := invoke(t, statusInvalid, "check", broken, "--format", "json").reports(t)[0]
	assert.Equal(t, "cpu", auto.Run.Backend, "a small dump never pays for a GL context")

	if err := gpu.Unavailable(); err != nil {
		assert.Equal(t, outcome{statusFailed, "", "bvhcheck: " + err.Error() + "\n"}, invokeWith(t.Context(), "check", broken, "--backend", "gpu"))
		invoke(t, statusFailed, "demo", "--backend", "gpu")
	}
	if checktest.Device(t) == nil {
		return
	}
	onGPU := invoke(t, statusInvalid, "check", broken, "--format", "json", "--backend", "gpu").reports(t)[0]
	assert.Equal(t, "gpu", onGPU.Run.Backend)
	onGPU.Run = auto.Run
	assert.Equal(t, auto, onGPU)
}

func TestACancelledCheckPrintsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, outcome{statusFailed, "", "bvhcheck: interrupted\n"}, invokeWith(ctx, "check", soundCapture(t), "other"))
}

func TestProfileHasEachCheckAndItsPasses(t *testing.T) {
	sound, path := soundCapture(t), filepath.Join(t.TempDir(), "trace.json")
	invoke(t, statusValid, "check", sound, sound, "--profile", path)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var trace struct{ TraceEvents []traceEvent }
	require.NoError(t, json.Unmarshal(data, &trace))

	slices, ends := map[[2]int]int{}, map[[2]int]float64{}
	for _, e := range trace.TraceEvents {
		if track := [2]int{e.Process, e.Thread}; e.Phase == "X" {
			const nanosecond = 1e-3
			assert.GreaterOrEqual(t, e.Start+nanosecond, ends[track], "%s overlaps the slice before it", e.Name)
			slices[track], ends[track] = slices[track]+1, e.Start+e.Duration
		}
	}
	for _, process := range []int{1, 2} {
		assert.Equal(t, 1, slices[[2]int{process, checkTrack}])
		assert.Greater(t, slices[[2]int{process, passTrack}], 1)
	}
	assert.Contains(t, invoke(t, statusFailed, "check", sound, "--profile", filepath.Join(path, "below")).stderr, "writing")
}
