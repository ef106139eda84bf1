package main

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check/rgp"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestRGPVerdicts(t *testing.T) {
	for name, status := range map[string]int{
		"mesa-rt-synthetic.rgp": statusValid, "mesa22-stages-right.elf": statusValid, "llvm14-gfx1030-compute.elf": statusValid,
		"mesa-stages.rgp": statusInvalid, "mesa22-stages-wrong.elf": statusInvalid,
	} {
		o := invoke(t, status, "rgp", corpus.Testdata(t, "rgp", name), "--format", "json")
		assert.Len(t, o.reports(t), 1)
		var report rgp.Report
		require.NoError(t, json.Unmarshal([]byte(o.stdout), &report))
		assert.NotNil(t, report.Events, "a list, even when it is empty")
		assert.NotEmpty(t, report.CodeObjects)
	}
	o := invoke(t, statusInvalid, "rgp", "--warnings-as-errors", corpus.Testdata(t, "rgp", "mesa-rt-synthetic.rgp"))
	assert.Contains(t, o.stdout, "build terrain")
	assert.Contains(t, o.stdout, "[rgp.missing-barrier]")
	assert.Contains(t, invoke(t, statusValid, "rgp", corpus.Testdata(t, "rgp", "mesa22-stages-right.elf")).stdout, "not recorded")
}

func TestRGPRefusals(t *testing.T) {
	whole, err := os.ReadFile(corpus.Testdata(t, "rgp", "mesa-rt-synthetic.rgp"))
	require.NoError(t, err)
	for content, want := range map[string]string{
		"": "the file is empty", "hello": "not an RGP capture", string(whole[:9000]): "truncated", "\x7fELF": "truncated",
	} {
		o := invoke(t, statusFailed, "rgp", savedText(t, "frame.rgp", content))
		assert.Regexp(t, "frame.rgp: .*"+want, o.stderr)
		assert.Empty(t, o.stdout)
	}
	invoke(t, statusUsage, "rgp")
}
