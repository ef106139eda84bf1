package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOutputsDoNotReplaceInputs(t *testing.T) {
	dir := halvedTerrain(t)
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, c := range []struct {
		status int
		args   []string
	}{
		{statusInvalid, []string{"check", dir, "--html"}},
		{statusInvalid, []string{"check", filepath.Join(dir, "capture.json"), "--profile"}},
		{statusValid, []string{"render", dir, "--size", "8x8", "-o"}},
	} {
		for _, file := range files {
			assert.Contains(t, invoke(t, statusUsage, append(c.args, file)...).stderr, "may be an input")
		}
		beside := filepath.Join(dir, "output")
		for _, output := range []string{beside, beside, savedText(t, "elsewhere", "older text")} {
			invoke(t, c.status, append(c.args, output)...)
		}
		require.NoError(t, os.Remove(beside))
	}
	config := savedText(t, "config.json", "{}")
	invoke(t, statusUsage, "check", dir, "--config", config, "--profile", config)
}
