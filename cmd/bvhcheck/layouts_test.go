package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestLayoutsListsEachWithALineAboutIt(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(invoke(t, statusValid, "layouts").stdout), "\n")
	require.Len(t, lines, len(capture.Layouts()))
	for i, layout := range capture.Layouts() {
		assert.Regexp(t, "^"+layout.Name()+` +(decoder|description) +\S`, lines[i])
	}
	assert.Contains(t, invoke(t, statusUsage, "layouts", "pbtr").stderr, `did you mean "pbrt"?`)
	assert.Contains(t, invoke(t, statusUsage, "layouts", "cwbvh").stderr, "has no description")
}

func TestAPrintedLayoutIsAStartingPoint(t *testing.T) {
	text, file := invoke(t, statusValid, "layouts", "pbrt").stdout, filepath.Join(t.TempDir(), "mine.json")
	checkWith := func(status int, text string) outcome {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o666))
		return invoke(t, status, "check", "--backend", "cpu", "--layout", file, corpus.Testdata(t, "layouts", "pbrt-far", "mesh.nodes"))
	}
	checkWith(statusValid, text)
	assert.Contains(t, checkWith(statusInvalid, strings.Replace(text, "self + 1", "self", 1)).stdout, "(node 0)")
	assert.Regexp(t, `mine.json: line \d+.*node.leaf.first: unknown name "lnk"`,
		checkWith(statusFailed, strings.Replace(text, `"first": "link"`, `"first": "lnk"`, 1)).stderr)
}
