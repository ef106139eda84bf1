package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertOnly(t *testing.T, path, want string) {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, want, string(content))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 1, "no temporary file is left")
}

func TestAFileIsReplacedWholeOrNotAtAll(t *testing.T) {
	path, halfway := filepath.Join(t.TempDir(), "out"), errors.New("halfway")
	fail := func(w io.Writer) error {
		_, err := w.Write(make([]byte, 1<<20))
		return errors.Join(err, halfway)
	}
	require.ErrorIs(t, Write(path, fail), halfway)
	assert.NoFileExists(t, path)

	require.NoError(t, WriteFile(path, []byte("the old one")))
	require.ErrorIs(t, Write(path, fail), halfway)
	assertOnly(t, path, "the old one")

	require.NoError(t, WriteFile(path, []byte("new")))
	assertOnly(t, path, "new")
}

func TestPermissionsAndLinksAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no such permissions, and may refuse a link")
	}
	path, link := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, WriteFile(link, []byte("new")))
	assertOnly(t, path, "new")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}
