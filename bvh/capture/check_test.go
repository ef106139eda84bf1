package capture_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func report(t *testing.T, files fstest.MapFS, name, mesh string) *check.Report {
	t.Helper()
	c, err := capture.OpenFS(files, name, capture.Options{Mesh: mesh})
	require.NoError(t, err)
	defer c.Close()
	return checktest.Check(t, c.Scene, check.Options{})
}

// passesUntilDamaged checks a file, and then again with the root of its first tree linked far away.
func passesUntilDamaged(t *testing.T, dir, name, mesh string) {
	t.Run(name, func(t *testing.T) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		files := fstest.MapFS{name: {Data: data}}
		assert.Empty(t, report(t, files, name, mesh).Findings)
		assert.Empty(t, report(t, files, name, "").Findings)

		c, err := capture.OpenFS(files, name, capture.Options{})
		require.NoError(t, err)
		defer c.Close()
		s := c.Scene.Structures[0]
		nodes := s.Nodes.Bytes()
		rootLink := map[string]int{
			"tinybvh": 12, "madmann91": 24, "lavapipe": 40 + 48, "xe-grl": 192 + 12,
			"xe-anv": int(binary.LittleEndian.Uint32(nodes)) + 12, "amd-rra": 924 + 120,
		}[s.Layout.Name()]
		binary.LittleEndian.PutUint32(data[bytes.Index(data, nodes)+rootLink:], farLink(s.Layout.Name()))
		assert.Contains(t, checktest.Codes(report(t, files, name, mesh)), fault.ChildOutOfRange)
	})
}

// farLink returns a link to an inner node far past the end of any buffer here.
func farLink(layout string) uint32 {
	return 0x1000000 | map[string]uint32{"lavapipe": 1, "amd-rra": 5}[layout]
}

func TestForeignFilesPassUntilDamaged(t *testing.T) {
	dir := corpus.Testdata(t, "foreign")
	for _, name := range []string{"radv-scene.rra", "anv.ser", "grl.ser", "lavapipe.ser"} {
		passesUntilDamaged(t, dir, name, "")
	}
	for _, name := range []string{"tinybvh-hq", "madmann91"} {
		passesUntilDamaged(t, dir, name+".bvh", filepath.Join(dir, name+".obj"))
	}
}

func TestForeignFilesOfTheCorpusPassUntilDamaged(t *testing.T) {
	for family, names := range map[string][]string{
		"anv": {"ring.ser", "cells.ser"}, "lavapipe": {"torus.ser", "boxes.ser"}, "grl": {"ring.bvh", "shards.bvh", "blobs.bvh"},
	} {
		for _, name := range names {
			passesUntilDamaged(t, corpus.Path(t, family, "serialized"), name, "")
		}
	}
	dir := corpus.Path(t, "engines", "native")
	for _, name := range []string{"tinybvh-1.4.5", "tinybvh-1.6.7"} {
		passesUntilDamaged(t, dir, name+".bvh", filepath.Join(dir, name+".obj"))
	}
}

func TestDumpPassesUntilDamaged(t *testing.T) {
	files := corpus.InMemory(t, corpus.Testdata(t, "foreign", "bvh_dump"))
	for _, name := range []string{".", "BVH_ANV/blas_0.txt", "BVH_ANV/tlas_0.txt"} {
		assert.Empty(t, report(t, files, name, "").Findings, name)
	}
	const line = 49 // characters for 16 bytes
	copy(files["BVH_ANV/blas_1.txt"].Data[256/16*line+3*12:], "00 00 00 01")
	findings := report(t, files, ".", "").Findings
	require.NotEmpty(t, findings)
	assert.Equal(t, fault.ChildOutOfRange, findings[0].Code)
	assert.Equal(t, "blas_1", findings[0].Structure)

	delete(files, "BVH_ANV/blas_1.txt")
	assert.Empty(t, report(t, files, ".", "").Findings, "the driver dumps no copies, so a target may be missing")
}

func TestOnlyTheMeshShowsAMovedVertex(t *testing.T) {
	dir := corpus.Testdata(t, "foreign")
	for _, name := range []string{"tinybvh-hq", "madmann91"} {
		files, mesh := corpus.InMemory(t, dir), filepath.Join(t.TempDir(), "moved.obj")
		_, rest, _ := bytes.Cut(files[name+".obj"].Data, []byte("\n"))
		require.NoError(t, os.WriteFile(mesh, append([]byte("v 50 50 50\n"), rest...), 0o666))
		assert.False(t, report(t, files, name+".bvh", mesh).Valid, name)
	}
}

func TestCheckingAFileThatShrankIsAnError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot shrink")
	}
	path := filepath.Join(t.TempDir(), "tree")
	require.NoError(t, os.WriteFile(path, make([]byte, 1<<20), 0o666))
	layout, err := capture.LayoutByName("tinybvh")
	require.NoError(t, err)
	c, err := capture.Open(path, capture.Options{Layout: layout})
	require.NoError(t, err)
	defer c.Close()

	require.NoError(t, os.Truncate(path, 0))
	_, err = check.Scene(t.Context(), c.Scene, check.Options{})
	assert.ErrorIs(t, err, mapped.ErrFault)
	if device := checktest.Device(t); device != nil {
		_, err = check.Scene(t.Context(), c.Scene, check.Options{Backend: check.GPU, Device: device})
		assert.ErrorIs(t, err, mapped.ErrFault)
	}
}
