package capture

import (
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

const topDump = "bvh_dump/BVH_ANV/tlas_0.txt"

func utf16(t testing.TB, text string) string {
	t.Helper()
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return wide
}

func TestDumpFolderFromEveryLevel(t *testing.T) {
	for _, dir := range []string{".", "bvh_dump", "bvh_dump/BVH_ANV"} {
		scene := mustOpen(t, corpus.Testdata(t, "foreign", dir), Options{})
		assert.True(t, scene.Partial)
		require.Equal(t, []string{"blas_0", "blas_1", "tlas_0"}, structureNames(scene))

		top := scene.Structures[2]
		assert.Equal(t, "xe-anv", top.Layout.Name())
		assert.Equal(t, uint64(0x7f16700f6700), top.Address)
		want, err := hex.DecodeString(strings.Join(strings.Fields(string(foreignFile(t, topDump))), ""))
		require.NoError(t, err)
		assert.Equal(t, want, top.Nodes.Bytes())
		assert.Equal(t, top, mustOpen(t, corpus.Testdata(t, "foreign", topDump), Options{}).Structures[0])
	}
}

func TestDumpFolderOrderUpdatesAndDamagedHeaders(t *testing.T) {
	dump := &fstest.MapFile{Data: foreignFile(t, topDump)}
	files := fstest.MapFS{
		"BVH_ANV/blas_10.txt": dump, "BVH_ANV/blas_9.txt": dump, "BVH_ANV/tlas_0.txt": {Data: []byte("00 01")},
		"BVH_ANV/notes.txt": {Data: []byte("x")}, "BVH_ANV_UPDATE/blas_9.txt": dump, "BVH_IR_AS/blas_3.txt": dump,
	}
	scene, err := openFiles(files, ".", Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"blas_9", "blas_10", "tlas_0", "update/blas_9"}, structureNames(scene))
	assert.Zero(t, scene.Structures[2].Address)
	assert.False(t, scene.Structures[0].AllowUpdate)
	assert.True(t, scene.Structures[3].AllowUpdate)

	files["BVH_ANV/tlas_0.txt"].Data = []byte("00 01\n02 3g")
	_, err = openFiles(files, ".", Options{})
	assertMalformed(t, err, `BVH_ANV/tlas_0.txt: line 2, column 4: expected two hexadecimal digits, found "3g"`)
}

func TestDumpOfScratchDataIsRefused(t *testing.T) {
	for _, name := range []string{"BVH_IR_HDR", "BVH_IR_HDR/blas_0.txt"} {
		path := corpus.Testdata(t, "foreign", "bvh_dump", name)
		_, err := Open(path, Options{})
		assertUnsupported(t, err, "not from the folder BVH_ANV")
		assert.Len(t, mustOpen(t, path, Options{Layout: mustLayout(t, "xe-anv")}).Structures, 1)
	}
}

func TestAddressInTheHeaderOf2026(t *testing.T) {
	nodes := mustOpen(t, corpus.Testdata(t, "foreign", topDump), Options{}).Structures[0].Nodes.Bytes()
	address, known := anvAddress(slices.Concat(nodes[8:32], nodes[36:48], make([]byte, 4), nodes[48:]))
	assert.True(t, known)
	assert.Equal(t, uint64(0x7f16700f6700), address)
}

func TestAFaultAtTheStartOfADumpGetsALine(t *testing.T) {
	for name, text := range map[string]string{"blas_0.txt": "\n0000: 00 01 02", "tree.txt": "\n" + strings.Repeat("0x1F, ", 8)} {
		_, err := Open(filepath.Join(writeFiles(t, map[string]string{name: text}), name), Options{})
		assertMalformed(t, err, "line 2")
	}
}

func TestHexDumpsAsPeopleSaveThem(t *testing.T) {
	text := string(foreignFile(t, topDump))
	want, err := openBytes([]byte(text), Options{})
	require.NoError(t, err)
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	for name, variant := range map[string]string{
		"mark": "\ufeff" + text, "CRLF": crlf, "UTF-16": utf16(t, crlf), "upper case": strings.ToUpper(text),
		"no spaces": strings.ReplaceAll(text, " ", ""), "blank lines": "\n\n" + text + "\n",
		"no-break spaces": strings.ReplaceAll(text, " ", "\u00a0"),
	} {
		got, err := openBytes([]byte(variant), Options{})
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
	for _, tail := range []string{"0", "0 1", "0x10"} {
		_, err := openBytes([]byte(text+tail), Options{})
		assertMalformed(t, err, "line 129, column 1: expected two hexadecimal digits")
	}
}
