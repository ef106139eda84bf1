package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestReplay(t *testing.T) {
	file := func(name string) string { return corpus.Testdata(t, "raylog", name) }
	replay := func(status int, args ...string) outcome {
		return invoke(t, status, append([]string{"replay", file("row"), "--log", file("broken-row.log")}, args...)...)
	}
	o := replay(statusInvalid, "--count", file("broken-row.count"), "--format", "json")
	assert.Len(t, o.reports(t)[0].Findings, 2)
	assert.Contains(t, o.stdout, `"records":8,"counter":8,"disagree":1`)
	assert.Contains(t, replay(statusInvalid).stdout, "replayed 8 of 8 records in world: 1 disagree (tree 1, traversal 0)")
	assert.Contains(t, replay(statusInvalid, "--mask", "0x0").stdout, "6 disagree", "the hits are hidden, and so is the lost triangle")
	assert.Contains(t, replay(statusInvalid, "--pipeline-flags", "0x100").stdout, "6 disagree")
	assert.Contains(t, replay(statusInvalid, "--structure", "row").stdout, "records in row")
	replay(statusValid, "--count", savedText(t, "seven", "\x07\x00\x00\x00"))

	assert.Contains(t, replay(statusFailed, "--count", savedText(t, "empty", "")).stderr, "counter is truncated")
	assert.Contains(t, replay(statusFailed, "--log", savedText(t, "short.log", "abc")).stderr, "short.log: the log is truncated")
	assert.Contains(t, replay(statusUsage, "--structure", "wrld").stderr, `did you mean "world"?`)
	assert.Contains(t, replay(statusUsage, "--pipeline-flags", "3").stderr, "exclude each other")
	replay(statusUsage, "--mask", "-1")
	assert.Contains(t, invoke(t, statusUsage, "replay", file("row")).stderr, "needs --log")
}
