package codedocs

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var update = flag.Bool("update", false, "rewrite docs/codes.md")

func TestPageIsCurrent(t *testing.T) {
	path := filepath.Join(corpus.Root(t), "docs", "codes.md")
	if *update {
		require.NoError(t, atomicfile.WriteFile(path, []byte(Page())))
	}
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, Page(), strings.ReplaceAll(string(page), "\r\n", "\n"), "run go generate ./internal/codedocs")
}

func TestEveryCodeIsExplainedInFull(t *testing.T) {
	for _, code := range fault.Codes() {
		unwrapped := strings.Join(strings.Fields(Text(code)), " ")
		for _, s := range sections(code.Info()) {
			assert.NotEmpty(t, s.text, "%s: %s", code, s.title)
			assert.Contains(t, unwrapped, s.title+" "+s.text)
		}
	}
}
