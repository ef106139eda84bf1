//go:build unix

package capture

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func withNodes(file string) string {
	return withStructure(`"layout": "tinybvh", "nodes": {"file": ` + strconv.Quote(file) + `}`)
}

func TestNothingIsReadOutsideTheFolder(t *testing.T) {
	top := writeFiles(t, map[string]string{"outside": "{}", "capture/inside": "x"})
	dir := filepath.Join(top, "capture")
	for link, target := range map[string]string{"up": "../outside", "parent": "..", "absolute": filepath.Join(top, "outside"), "near": "inside"} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666))
	use := func(manifest string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, manifestName), []byte(manifest), 0o666))
	}
	for file, cause := range map[string]string{
		"../outside": "leads out", `..\outside`: "leads out", "x/../../outside": "leads out",
		filepath.Join(top, "outside"): "absolute", `C:\outside`: "absolute",
		"up": "symbolic link", "parent/outside": "symbolic link", "absolute": "symbolic link", "pipe": "not a regular file",
	} {
		use(withNodes(file))
		_, err := Open(dir, Options{})
		assertMalformed(t, err, cause)
	}
	for file, cause := range map[string]string{"../outside": "leads out", "./up": "symbolic link"} {
		use(withStructure(`"layout": "` + file + `"`))
		_, err := Open(dir, Options{})
		assertMalformed(t, err, cause)
	}
	use(withNodes("near"))
	assert.Equal(t, []byte("x"), mustOpen(t, dir, Options{}).Structures[0].Nodes.Bytes())
}

func TestLinksInPlaceOfAManifestOrADumpAreConfined(t *testing.T) {
	for link, target := range map[string]string{manifestName: "../outside/blas_0.txt", "blas_0.txt": "../outside/blas_0.txt", "BVH_ANV": "../outside"} {
		top := writeFiles(t, map[string]string{"outside/blas_0.txt": string(foreignFile(t, topDump)), "capture/x": ""})
		require.NoError(t, os.Symlink(target, filepath.Join(top, "capture", link)))
		_, err := Open(filepath.Join(top, "capture"), Options{})
		assertMalformed(t, err, "symbolic link")
	}
}

func TestAMissingFolderGetsAHint(t *testing.T) {
	_, err := Open(writeFiles(t, map[string]string{manifestName: withNodes("Meshes/a/b"), "meshes/a/b": ""}), Options{})
	if err == nil {
		t.Skip("the file system ignores case")
	}
	assertMalformed(t, err, `the nearest name in the folder is "meshes"`)
}

func TestTheHintForALongPathCostsLittle(t *testing.T) {
	path := strings.Repeat("a/", 2000) + "b"
	dir := writeFiles(t, map[string]string{manifestName: withNodes(path)})
	assert.Less(t, allocs.Bytes(func() {
		_, err := Open(dir, Options{})
		assertMalformed(t, err, "cannot read")
	}), 1000*len(path))
}

func TestLargeFilesAreMappedUntilClose(t *testing.T) {
	dir := writeFiles(t, map[string]string{manifestName: withNodes("b"), "b": strings.Repeat("x", mapped.SmallFile)})
	before := liveMaps.Load()
	c, err := Open(dir, Options{})
	require.NoError(t, err)
	assert.Equal(t, before+1, liveMaps.Load())
	require.NoError(t, c.Close())
	require.NoError(t, c.Close())
	assert.Nil(t, c.Scene)

	_, err = Open(filepath.Join(dir, "b"), Options{})
	require.Error(t, err)
	assert.Equal(t, before, liveMaps.Load())
}

func TestTheManifestIsUnmappedOnceItIsRead(t *testing.T) {
	for nodes, maps := range map[string]int64{"b": 0, manifestName: 1} {
		text := withNodes(nodes) + strings.Repeat(" ", mapped.SmallFile)
		before := liveMaps.Load()
		scene := mustOpen(t, writeFiles(t, map[string]string{manifestName: text, "b": text[:9]}), Options{})
		assert.Equal(t, before+maps, liveMaps.Load())
		assert.Equal(t, text[:9], string(scene.Structures[0].Nodes.Bytes()[:9]))
	}
}

func TestWritingAFileThatShrankIsAnError(t *testing.T) {
	dir := writeFiles(t, map[string]string{manifestName: withNodes("b"), "b": strings.Repeat("x", 4*mapped.SmallFile)})
	c, err := Open(dir, Options{})
	require.NoError(t, err)
	require.NoError(t, os.Truncate(filepath.Join(dir, "b"), 0))
	copied := filepath.Join(t.TempDir(), "copy")
	assert.ErrorIs(t, Write(copied, c.Scene), mapped.ErrFault)
	assert.NoDirExists(t, copied)
	assert.ErrorIs(t, c.Close(), mapped.ErrFault)
}
