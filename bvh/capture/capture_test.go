package capture

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func mustOpen(t testing.TB, path string, opts Options) *bvh.Scene {
	t.Helper()
	c, err := Open(path, opts)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c.Scene
}

// openFiles opens name in a folder in memory, which needs no Close.
func openFiles(files fstest.MapFS, name string, opts Options) (*bvh.Scene, error) {
	c, err := OpenFS(files, name, opts)
	if err != nil {
		return nil, err
	}
	return c.Scene, nil
}

// openBytes opens a file under a name that tells nothing.
func openBytes(data []byte, opts Options) (*bvh.Scene, error) {
	return openFiles(fstest.MapFS{"file": {Data: data}}, "file", opts)
}

func mustLayout(t testing.TB, name string) bvh.Layout {
	t.Helper()
	layout, err := LayoutByName(name)
	require.NoError(t, err)
	return layout
}

func mustRead(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func foreignFile(t testing.TB, name string) []byte {
	t.Helper()
	return mustRead(t, corpus.Testdata(t, "foreign", name))
}

// writeFiles makes a temporary folder with the files in it.
func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func structureNames(scene *bvh.Scene) (names []string) {
	for i := range scene.Structures {
		names = append(names, scene.Structures[i].Name)
	}
	return names
}

func assertMalformed(t testing.TB, err error, cause string) {
	t.Helper()
	assert.ErrorAs(t, err, new(*FormatError), cause)
	assert.ErrorContains(t, err, cause)
}

func assertUnsupported(t testing.TB, err error, cause string) {
	t.Helper()
	assert.ErrorAs(t, err, new(*UnsupportedError), cause)
	assert.ErrorContains(t, err, cause)
}
