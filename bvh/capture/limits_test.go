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
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// allocated returns the bytes that do allocates, garbage included.
func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestPastALimitComesACheapRefusal(t *testing.T) {
	half := `{"geometries": [` + strings.Repeat("0,", bvh.MaxGeometries/2) + `0]}`
	for cause, structures := range map[string]string{
		"limit of 4194304 structures":  strings.Repeat("0,", bvh.MaxStructures) + "0",
		"limit of 16777216 geometries": half + "," + half,
		"64":                           strings.Repeat("[", 1<<20),
		"limit of 1 MiB":               `{"name": "s", "layout": {"name": "` + strings.Repeat("x", maxDescription) + `"}}`,
	} {
		dir := writeFiles(t, map[string]string{manifestName: `{"version": 1, "structures": [` + structures + `]}`})
		assert.Less(t, allocated(func() {
			_, err := Open(dir, Options{})
			assertMalformed(t, err, cause)
		}), uint64(8<<20), cause)
	}

	dir := writeFiles(t, map[string]string{manifestName: "{"})
	require.NoError(t, os.Truncate(filepath.Join(dir, manifestName), textfile.MaxJSONSize+1))
	assert.Less(t, allocated(func() {
		_, err := Open(dir, Options{})
		assertMalformed(t, err, "limit of 512 MiB")
	}), uint64(8<<20))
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
