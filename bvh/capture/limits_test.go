package capture

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

func TestPastALimitComesACheapRefusal(t *testing.T) {
	half := `{"geometries": [` + strings.Repeat("0,", bvh.MaxGeometries/2) + `0]}`
	for cause, structures := range map[string]string{
		"limit of 4194304 structures":  strings.Repeat("0,", bvh.MaxStructures) + "0",
		"limit of 16777216 geometries": half + "," + half,
		"64":                           strings.Repeat("[", 1<<20),
		"each root counts as one":      `{"roots": [` + strings.Repeat("0,", bvh.MaxStructures/2) + `0]}, /* and */ {"roots": [` + strings.Repeat("0,", bvh.MaxStructures/2) + `]}`,
		"description is larger than the limit of 1 MiB": `{"name": "s", "layout": {"a": [` + strings.Repeat(`"12345678901234",`, maxDescription) + `]}}`,
		"bytes, more than the limit of 1 MiB":           `{"name": "` + strings.Repeat("x", 16<<20) + `"}`,
	} {
		dir := writeFiles(t, map[string]string{manifestName: `{"version": 1, "structures": [` + structures + `]}`})
		assert.Less(t, allocs.Bytes(func() {
			_, err := Open(dir, Options{})
			assertMalformed(t, err, cause)
		}), 8<<20, cause)
	}

	dir := writeFiles(t, map[string]string{manifestName: "{"})
	require.NoError(t, os.Truncate(filepath.Join(dir, manifestName), textfile.MaxJSONSize+1))
	assert.Less(t, allocs.Bytes(func() {
		_, err := Open(dir, Options{})
		assertMalformed(t, err, "limit of 512 MiB")
	}), 8<<20)
}

func TestDescriptionsAreCountedOnce(t *testing.T) {
	description := mustLayout(t, "madmann91").(*custom.Layout).Text()
	structure := func(name, padding int) string {
		return fmt.Sprintf(`{"name": "%d", "geometries": [], "layout": {%*s%s},`, name, padding, "", description[1:])
	}
	var same, distinct strings.Builder
	for i := range maxDescriptions + 1 {
		same.WriteString(structure(i, 0))
		distinct.WriteString(structure(i, i))
	}
	_, err := openBytes([]byte(`{"version": 1, "structures": [`+same.String()+`]}`), Options{})
	require.NoError(t, err)
	_, err = openBytes([]byte(`{"version": 1, "structures": [`+distinct.String()+`]}`), Options{})
	assertMalformed(t, err, "limit of 1024 distinct descriptions")
}

func needsHoles(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a hole in a file takes its size on the disk")
	}
}

func TestFilesAreSurveyedBeforeMuchIsCopied(t *testing.T) {
	needsHoles(t)
	liveMaps.Add(maxMaps)
	defer liveMaps.Add(-maxMaps)
	dir := writeFiles(t, map[string]string{
		manifestName: `{"version": 1, "structures": [{"name": "s", "layout": "tinybvh", "nodes": {"file": "a"}, "primitives": {"file": "b"}}]}`, "a": "", "b": "",
	})
	require.NoError(t, os.Truncate(filepath.Join(dir, "a"), surveyAt+1))
	require.NoError(t, os.Truncate(filepath.Join(dir, "b"), maxCopied-surveyAt))
	assert.Less(t, allocs.Bytes(func() {
		_, err := Open(dir, Options{})
		assertMalformed(t, err, "limit of 8 GiB")
	}), 8<<20)

	require.NoError(t, os.Truncate(filepath.Join(dir, "b"), 4))
	mustOpen(t, dir, Options{})
}

func TestHexDumpsAreJudgedBeforeTheyCostMemory(t *testing.T) {
	needsHoles(t)
	for cause, size := range map[string]int64{"expected two hexadecimal digits": 1 << 30, "limit of 16 GiB": maxHexText + 1} {
		dir := writeFiles(t, map[string]string{"blas_0.txt": strings.Repeat("00 ", 4096)})
		file := filepath.Join(dir, "blas_0.txt")
		require.NoError(t, os.Truncate(file, size))
		assert.Less(t, allocs.Bytes(func() {
			for _, path := range []string{dir, file} {
				_, err := Open(path, Options{})
				assertMalformed(t, err, cause)
			}
		}), 8<<20)
	}
}

// manyStructures writes a capture of n structures, each with a tree and a mesh.
func manyStructures(t testing.TB, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, `,{"name":"s%d","layout":"tinybvh","address":"%#x","nodes":{"file":"b","offset":%d,"size":32},`+
			`"geometries":[{"type":"triangles","vertices":{"file":"b","count":3}}]}`, i, 64+64*i, 32*i)
	}
	return writeFiles(t, map[string]string{
		manifestName: `{"version":1,"structures":[` + text.String()[1:] + `]}`, "b": strings.Repeat("\x00", 32*n+4),
	})
}

func TestTheSceneOfAMillionStructuresWouldFitAGibibyte(t *testing.T) {
	const n = 20_000
	dir := manyStructures(t, n)
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before := heap()
	scene := mustOpen(t, dir, Options{})
	assert.Less(t, heap(), before+n*850)

	copied := filepath.Join(t.TempDir(), "copy")
	require.NoError(t, Write(copied, scene))
	assert.Len(t, mustOpen(t, copied, Options{}).Structures, n)
}

func BenchmarkOpen(b *testing.B) {
	for _, n := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			dir := manyStructures(b, n)
			for b.Loop() {
				c, err := Open(dir, Options{})
				require.NoError(b, err)
				require.NoError(b, c.Close())
			}
		})
	}
}
