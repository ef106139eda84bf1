// Package threemeshbvh_test runs the Node example against the real package.
package threemeshbvh_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestSavedCaptures(t *testing.T) {
	node, npm := corpus.Tool(t, "node"), corpus.Tool(t, "npm")
	work := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(work, "testdata"), 0o777))
	for _, name := range []string{"package.json", "package-lock.json", "save-capture.mjs", "main.mjs", "testdata/cases.mjs"} {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(work, name), data, 0o666))
	}
	run := func(program string, args ...string) error {
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
		defer cancel()
		command := exec.CommandContext(ctx, program, args...)
		command.Dir = work
		if out, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", command, err, out)
		}
		return nil
	}
	corpus.NeedTool(t, run(npm, "ci", "--include=dev", "--prefer-offline", "--ignore-scripts", "--no-audit", "--fetch-retries=0"))
	report := func(dir ...string) *check.Report {
		report, err := check.Scene(t.Context(), checktest.Open(t, os.DirFS(filepath.Join(dir...))), check.Options{})
		require.NoError(t, err, dir)
		return report
	}

	require.NoError(t, run(node, "main.mjs", "out"))
	assert.Empty(t, report(work, "out", "built").Findings)
	assert.False(t, report(work, "out", "stale").Valid)

	require.NoError(t, run(node, "testdata/cases.mjs", "cases"))
	cases, err := filepath.Glob(filepath.Join(work, "cases", "*", "*"))
	require.NoError(t, err)
	require.Len(t, cases, 32)
	for _, dir := range cases {
		assert.Empty(t, report(dir, "sound").Findings, dir)
		assert.Equal(t, []fault.Code{fault.Lost}, checktest.Codes(report(dir, "damaged")), dir)
		layout := checktest.Open(t, os.DirFS(filepath.Join(dir, "sound"))).Structures[0].Layout
		assert.Equal(t, filepath.Base(filepath.Dir(dir)), layout.Name())
	}
	assert.FileExists(t, filepath.Join(work, "cases", "three-mesh-bvh", "gaps", "sound", "mesh0.triangles.txt"))
}
