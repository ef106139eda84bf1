package header

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var update = flag.Bool("update", false, "rewrite the generated part of bvhcheck.h")

func TestHeaderIsCurrent(t *testing.T) {
	path := filepath.Join(corpus.Root(t), "cmd", "libbvhcheck", "include", "bvhcheck.h")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	header := strings.ReplaceAll(string(text), "\r\n", "\n")
	fresh, err := Refresh(header, filepath.Join(corpus.Root(t), "bvh", "fault", "record.go"))
	require.NoError(t, err)
	if *update {
		require.NoError(t, atomicfile.WriteFile(path, []byte(fresh)))
		return
	}
	assert.Equal(t, fresh, header, "run go generate ./cmd/libbvhcheck/...")
}
