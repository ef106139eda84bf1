package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/bench"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestBenchTimesAPathOrItsOwnScenes(t *testing.T) {
	quick := []string{"bench", "--backend", "cpu", "--time", "0"}
	var report bench.Report
	o := invoke(t, statusValid, append(quick, "--format", "json", corpus.Testdata(t, "layouts", "pbrt-far"))...)
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &report))
	require.Len(t, report.Rows, 1)
	assert.Equal(t, "pbrt", report.Rows[0].Layout)

	o = invoke(t, statusValid, append(quick, "--scenes", "soup", "--triangles", "5000", "--threads", "1,2")...)
	assert.Regexp(t, `soup +xe-rtas +5000 .* 1 thread .*\nsoup .* 2 threads `, o.stdout)

	assert.Contains(t, invoke(t, statusUsage, "bench", "--scenes", "soups").stderr, `did you mean "soup"?`)
	assert.Contains(t, invoke(t, statusUsage, "bench", "--threads", "0").stderr, "--threads")
	assert.Contains(t, invoke(t, statusUsage, "bench", "--triangles", "9", "path").stderr, "PATH")
}
