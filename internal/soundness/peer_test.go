package soundness

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var peer = flag.String("peer", "", "a command line that runs `bvhcheck check` on another processor or driver")

func TestAPeerGivesTheSameReports(t *testing.T) {
	if *peer == "" {
		t.Skip("no -peer is given")
	}
	dirs, err := filepath.Glob(corpus.Testdata(t, "layouts", "*"))
	require.NoError(t, err)
	t.Run("testdata", func(t *testing.T) { compareWithPeer(t, dirs) })
	for _, family := range corpus.Families {
		t.Run(family, func(t *testing.T) {
			var dirs []string
			for _, c := range corpus.Captures(t, family) {
				dirs = append(dirs, c.Dir)
			}
			patched := t.TempDir()
			for i, c := range slices.Concat(corpus.Faults(t, family), corpus.Variants(t, family)) {
				dirs = append(dirs, filepath.Join(patched, fmt.Sprint(i, "-", filepath.Base(c.ID))))
				require.NoError(t, os.CopyFS(dirs[len(dirs)-1], c.FS(t)))
			}
			compareWithPeer(t, dirs)
		})
	}
}

func compareWithPeer(t *testing.T, dirs []string) {
	words := slices.Concat(strings.Fields(*peer), []string{"--format", "json", "--quality", "--witness"}, dirs)
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output() // which fails on any invalid capture
	lines := slices.Collect(bytes.Lines(output))
	require.Len(t, lines, len(dirs), "%v\n%s", err, &complaints)

	var device string
	for i, dir := range dirs {
		var theirs check.Report
		require.NoError(t, json.Unmarshal(lines[i], &theirs))
		ours, err := reportOn(t, dir)
		require.Equal(t, err != nil, theirs.Run.Failure != "", "%s: here %v, there %q", dir, err, theirs.Run.Failure)
		if err == nil {
			device = theirs.Run.Device
			assert.Equal(t, withoutRun(t, ours), withoutRun(t, &theirs), dir)
		}
	}
	t.Logf("%d captures, on %s", len(dirs), device)
}

func reportOn(t *testing.T, dir string) (*check.Report, error) {
	c, err := capture.Open(dir, capture.Options{})
	if err != nil {
		return nil, err
	}
	defer c.Close()
	return check.Scene(t.Context(), c.Scene, check.Options{Quality: true, Witness: true})
}

func withoutRun(t *testing.T, report *check.Report) string {
	report.Run = check.Run{}
	text, err := json.MarshalIndent(report, "", " ")
	require.NoError(t, err)
	return string(text)
}
