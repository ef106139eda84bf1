// Package corpus finds the files that tests read: the repository's testdata,
// and the larger corpus of real builders' output that BVHCHECK_CORPUS names.
package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Path returns a path inside the corpus. Without a corpus it skips the test,
// or fails it if BVHCHECK_REQUIRE_CORPUS is set.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	root := os.Getenv("BVHCHECK_CORPUS")
	if root == "" {
		require.Empty(t, os.Getenv("BVHCHECK_REQUIRE_CORPUS"), "the corpus is required, but BVHCHECK_CORPUS is not set")
		t.Skip("BVHCHECK_CORPUS is not set")
	}
	require.DirExists(t, root, "BVHCHECK_CORPUS")
	return filepath.Join(root, filepath.Join(elem...))
}

// Root returns the root of the repository.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		require.NotEqual(t, dir, parent, "tests must run inside the repository")
		dir = parent
	}
}

// Testdata returns a path inside the repository's testdata folder.
func Testdata(t testing.TB, elem ...string) string {
	t.Helper()
	return filepath.Join(Root(t), "testdata", filepath.Join(elem...))
}
