package baseline

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// If a frozen file no longer opens, mend its reader and not the file. bvh/capture holds the frozen capture to its sum.
func TestFrozenFilesAreUnchanged(t *testing.T) {
	for name, sum := range map[string]string{"layout.json": "6a8f78d49ad7d2e7", "report.json": "424ce02dee2989a9"} {
		text, err := os.ReadFile(corpus.Testdata(t, "v1", name))
		require.NoError(t, err)
		digest := sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		assert.Equal(t, sum, fmt.Sprintf("%.8x", digest), name)
	}
}
