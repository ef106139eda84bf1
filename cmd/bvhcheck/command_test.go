package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// outcome is what a run of the command leaves.
type outcome struct {
	status         int
	stdout, stderr string
}

func invokeWith(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(ctx, args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// invoke runs the command, and demands an exit status.
func invoke(t *testing.T, status int, args ...string) outcome {
	t.Helper()
	o := invokeWith(t.Context(), args...)
	require.Equal(t, status, o.status, "bvhcheck %q\n%s%s", args, o.stdout, o.stderr)
	return o
}

// reports reads the lines of JSON, and holds each to the schema.
func (o outcome) reports(t *testing.T) (reports []check.Report) {
	t.Helper()
	for line := range strings.Lines(o.stdout) {
		require.NoError(t, validateReport(t, line), line)
		var report check.Report
		require.NoError(t, json.Unmarshal([]byte(line), &report))
		reports = append(reports, report)
	}
	return reports
}

func savedScene(t *testing.T, scene *bvh.Scene) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "capture")
	require.NoError(t, capture.Write(dir, scene))
	return dir
}

func savedText(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	for line, want := range map[string]string{
		"":                                          "Usage:",
		"chekc":                                     "check",
		"--verbose":                                 "unknown flag",
		"check":                                     "needs a PATH",
		"check x --frmat json":                      "unknown flag",
		"check x --format":                          "needs an argument",
		"check x --format jsno":                     `did you mean "json"`,
		"check x --backend cuda":                    "auto, cpu, gpu",
		"check x --when -1":                         "below 2^32",
		"check x --when 4294967296":                 "below 2^32",
		"check x --stack-limit -1":                  "negative",
		"check x --threads -1":                      "negative",
		"check x --cap 0":                           "from 1 to",
		"check x --layout tinybhv":                  `did you mean "tinybvh"`,
		"check x --ignore topology.cylce":           `did you mean "topology.cycle"`,
		"check x --severity topology.cycle":         "CODE=LEVEL",
		"check x --severity topology.cycle=no":      "unknown severity",
		"check x --config missing.json":             "missing.json",
		"build":                                     "one MESH",
		"build x.obj -o y":                          "needs --layout",
		"build x.obj --layout tinybvh":              "needs --layout and -o",
		"build x.obj --layout radv -o y":            "writes xe-rtas and tinybvh",
		"build x --layout tinybvh -o y --splits 99": "budget",
		"explain":                                   "one CODE",
		"explain cycle":                             `did you mean "topology.cycle"`,
		"explain 255":                               "--list",
		"demo now":                                  "unknown command",
		"version now":                               "unknown command",
	} {
		o := invoke(t, statusUsage, strings.Fields(line)...)
		assert.Contains(t, o.stderr, want, line)
		assert.Empty(t, o.stdout, line)
	}
}

func TestEverySubcommandHasHelpAndIsDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "command.md"))
	require.NoError(t, err)
	for _, cmd := range newRoot().Commands() {
		assert.Contains(t, invoke(t, statusValid, cmd.Name(), "--help").stdout, "bvhcheck "+cmd.Name())
		assert.True(t, strings.Contains(string(page), "bvhcheck "+cmd.Name()), "docs/command.md lacks %s", cmd.Name())
	}
}

func TestBuildWritesACaptureThatChecks(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a café", "cube")
	for _, options := range []string{"--layout xe-rtas", "--layout xe-rtas --layout-version 2 --splits 2", "--layout tinybvh"} {
		o := invoke(t, statusValid, append(strings.Fields("build "+options), corpus.Testdata(t, "cube.obj"), "-o", dir)...)
		assert.Contains(t, o.stdout, "12 triangles")
		assert.Contains(t, invoke(t, statusValid, "check", dir).stdout, "valid: 0 errors, 0 warnings")
	}
}

func TestBuildLeavesNothingWhenItFails(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	o := invoke(t, statusFailed, "build", savedText(t, "bad.obj", "v 0 0 0\nf 1 1 9\n"), "--layout", "tinybvh", "-o", dir)
	assert.Contains(t, o.stderr, "bad.obj")
	assert.NoDirExists(t, dir)

	notes := savedText(t, "notes.txt", "mine")
	invoke(t, statusFailed, "build", corpus.Testdata(t, "cube.obj"), "--layout", "tinybvh", "-o", filepath.Dir(notes))
	assert.FileExists(t, notes)
}

func TestDemoFindsEachDamageOnce(t *testing.T) {
	o := invoke(t, statusValid, "demo")
	assert.Contains(t, o.stdout, "\nvalid: 0 errors, 0 warnings")
	assert.Contains(t, o.stdout, "\ninvalid: 3 errors, 0 warnings")
	for _, structure := range []string{"terrain", "knot", "world"} {
		assert.Contains(t, o.stdout, "\n"+structure+" at 0x")
	}
}

func TestExplainTakesEveryNameAndNumber(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(invoke(t, statusValid, "explain", "--list").stdout), "\n")
	require.Len(t, lines, len(fault.Codes()))
	for _, line := range lines {
		fields := strings.Fields(line)
		byName := invoke(t, statusValid, "explain", fields[1]).stdout
		assert.True(t, strings.HasPrefix(byName, fields[1]+" ("+fields[2]), byName)
		assert.Equal(t, byName, invoke(t, statusValid, "explain", fields[0]).stdout)
	}
}

func TestVersionNamesTheBackends(t *testing.T) {
	assert.Regexp(t, `^bvhcheck \S+ \(go.*\)\ncpu: .+\ngpu: .+\n`, invoke(t, statusValid, "version").stdout)
}
