package capture

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
	"github.com/bvhcheck/bvhcheck/internal/rdf/rdftest"
)

func TestUnknownFilesGetTheListOfKinds(t *testing.T) {
	for cause, data := range map[string][]byte{
		"the file is empty":               nil,
		"of no known kind":                bytes.Repeat([]byte{0, 1, 2, 0xff}, 100),
		`JSON, but has no key "structure`: []byte(`{"asset": {"version": "2.0"}}`),
		"bvhcheck rgp":                    rdftest.File(t, false, rdf.Chunk{Name: "SqttData", Data: []byte("x")}),
	} {
		_, err := openBytes(data, Options{})
		assertUnsupported(t, err, cause)
		assert.ErrorIs(t, err, errors.ErrUnsupported)
		for _, kind := range fileKinds {
			assert.ErrorContains(t, err, kind.name)
		}
	}
	_, err := Open(t.TempDir(), Options{})
	assertUnsupported(t, err, "neither capture.json nor a dump")
	_, err = Open(filepath.Join(t.TempDir(), "absent"), Options{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestBareBuffer(t *testing.T) {
	layout := mustLayout(t, "tinybvh")
	for _, data := range [][]byte{{}, append([]byte("{\"\x80\x3f"), make([]byte, 28)...), append([]byte("{\x00\x80\x3f"), make([]byte, 28)...)} {
		scene, err := openFiles(fstest.MapFS{"tree.bin": {Data: data}}, "tree.bin", Options{Layout: layout})
		require.NoError(t, err)
		require.Equal(t, []string{"tree"}, structureNames(scene))
		s := scene.Structures[0]
		assert.Equal(t, data, s.Nodes.Bytes())
		assert.Equal(t, layout, s.Layout)
		assert.Nil(t, s.Geometries)
		assert.True(t, scene.Partial)
	}
}

func TestTextIsNoBareBuffer(t *testing.T) {
	for _, text := range []string{"v 0 0 0\n", "00000000: 8001 0000 0000 0000  ........\n"} {
		_, err := openBytes([]byte(text), Options{Layout: mustLayout(t, "tinybvh")})
		assertUnsupported(t, err, "the file is text")
	}
}

func TestNoTreeOfTheCorpusIsTakenForAFileFormat(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range corpus.Captures(t, family) {
			for _, s := range mustOpen(t, c.Dir, Options{}).Structures {
				if !s.Nodes.Present() {
					continue
				}
				scene, err := openBytes(s.Nodes.Bytes(), Options{Layout: s.Layout})
				require.NoError(t, err, c.Dir)
				assert.Equal(t, s.Nodes.Size(), scene.Structures[0].Nodes.Size(), c.Dir)
				_, err = openBytes(s.Nodes.Bytes(), Options{})
				assertUnsupported(t, err, "--layout")
			}
		}
	}
}

func traceChunks(t testing.TB) []rdf.Chunk {
	t.Helper()
	chunks, err := rdf.Read(foreignFile(t, "radv-scene.rra"), "RawAccelStruct")
	require.NoError(t, err)
	return chunks
}

func TestTrace(t *testing.T) {
	scene, err := openBytes(foreignFile(t, "radv-scene.rra"), Options{})
	require.NoError(t, err)
	assert.True(t, scene.Partial)
	require.Equal(t, []string{"blas_0", "blas_1", "tlas_0"}, structureNames(scene))
	chunks := traceChunks(t)
	for i, s := range scene.Structures {
		assert.Equal(t, "amd-rra", s.Layout.Name())
		assert.Equal(t, 0x1ff800000100000+uint64(i)<<20, s.Address)
		assert.Equal(t, chunks[i].Data, s.Nodes.Bytes())
		assert.Equal(t, chunks[i].Header, s.Buffers["chunk"].Bytes())
	}

	chunks[0].Name = "RawAccelStruc"
	compressed, err := openBytes(rdftest.File(t, true, chunks...), Options{})
	require.NoError(t, err)
	assert.Equal(t, scene, compressed)
}

func TestTraceRefusals(t *testing.T) {
	open := func(change func(*rdf.Chunk)) error {
		chunks := traceChunks(t)
		change(&chunks[1])
		_, err := openBytes(rdftest.File(t, false, chunks...), Options{})
		return err
	}
	level := func(n byte) func(*rdf.Chunk) {
		return func(c *rdf.Chunk) { c.Data[le.Uint32(c.Header[16:])+traceLevelAt] = n }
	}
	assert.NoError(t, open(level(3)))
	assertUnsupported(t, open(level(4)), "structure 1 of the trace: it is built for RT IP 3.0")
	assertUnsupported(t, open(level(5)), "RT IP 3.1")
	assertUnsupported(t, open(level(6)), "RT IP 3.1")
	assertUnsupported(t, open(level(7)), "later than RT IP 3")
	assert.NoError(t, open(func(c *rdf.Chunk) { c.Version = 16<<16 | 5 }))
	assertUnsupported(t, open(func(c *rdf.Chunk) { c.Version = 17 << 16 }), "version 17.0")
	assertMalformed(t, open(func(c *rdf.Chunk) { c.Header = c.Header[:27] }), "27 bytes")
	assert.NoError(t, open(func(c *rdf.Chunk) { le.PutUint32(c.Header[16:], 0xffffffff) }), "that is for a check to report")

	bomb := rdftest.File(t, true, traceChunks(t)[0])
	le.PutUint64(bomb[len(bomb)-8:], rdf.MaxDecompressed+1)
	_, err := openBytes(bomb, Options{})
	assertMalformed(t, err, "limit of 512 MiB")
}

func TestSerialized(t *testing.T) {
	for _, c := range []struct {
		file, layout string
		instances    int
	}{{"anv.ser", "xe-anv", 13}, {"grl.ser", "xe-grl", 12}, {"lavapipe.ser", "lavapipe", 14}} {
		data := foreignFile(t, c.file)
		for _, padding := range []int{0, 200} {
			scene, err := openBytes(slices.Concat(data, make([]byte, padding)), Options{})
			require.NoError(t, err)
			assert.True(t, scene.Partial)
			assert.Equal(t, c.layout, scene.Structures[0].Layout.Name())
			assert.Equal(t, data[56+8*c.instances:], scene.Structures[0].Nodes.Bytes())
		}
		_, err := openBytes(data[:len(data)-1], Options{})
		assertMalformed(t, err, "truncated")

		le.PutUint64(data[48:], 1<<61) // eight times as much wraps to 0
		_, err = openBytes(data, Options{})
		assertMalformed(t, err, "do not fit")
	}
}

func TestSerializedByOtherBuildsAndDrivers(t *testing.T) {
	data := foreignFile(t, "lavapipe.ser")
	copy(data, "t-0123abcdef)aaat-0123abcdef)aaa")
	scene, err := openBytes(data, Options{})
	require.NoError(t, err)
	assert.Equal(t, "lavapipe", scene.Structures[0].Layout.Name())

	copy(data[16:], bytes.Repeat([]byte{0xab}, 16))
	_, err = openBytes(data, Options{})
	assertUnsupported(t, err, "unknown driver (compatibility UUID abababab")
	named, err := openBytes(data, Options{Layout: mustLayout(t, "lavapipe")})
	require.NoError(t, err)
	assert.Equal(t, scene, named)
}

func TestSerializedByRADV(t *testing.T) {
	for _, s := range mustOpen(t, corpus.Path(t, "radv", "compacted"), Options{}).Structures {
		// What the driver's copy shader does.
		nodes := s.Nodes.Bytes()
		size, total, instances := le.Uint64(nodes[32:]), le.Uint64(nodes[40:]), le.Uint64(nodes[88:])
		data := make([]byte, total)
		le.PutUint64(data[32:], total)
		le.PutUint64(data[40:], size)
		le.PutUint64(data[48:], instances)
		copy(data[56+8*instances:], nodes[:size])

		scene, err := openBytes(data, Options{})
		require.NoError(t, err)
		assert.Equal(t, "radv", scene.Structures[0].Layout.Name())
		assert.Equal(t, nodes[:size], scene.Structures[0].Nodes.Bytes())
	}
}

func TestSavedByLibraries(t *testing.T) {
	for _, c := range []struct {
		name, layout                  string
		at, nodeBytes, indices, faces int64
		splits                        bool
	}{
		{"tinybvh-hq", "tinybvh", 296, 150 * 32, 300, 200, true},
		{"madmann91", "madmann91", 8, 263 * 28, 320, 320, false},
	} {
		path := corpus.Testdata(t, "foreign", c.name)
		s := mustOpen(t, path+".bvh", Options{Mesh: path + ".obj"}).Structures[0]
		assert.Equal(t, c.name, s.Name)
		assert.Equal(t, c.layout, s.Layout.Name())
		assert.Equal(t, mustRead(t, path+".bvh")[c.at:][:c.nodeBytes], s.Nodes.Bytes())
		assert.Equal(t, c.indices, s.Primitives.Count)
		assert.Equal(t, c.splits, s.Splits)
		assert.Equal(t, 3*c.faces, s.Geometries[0].Indices.Count)
		assert.Nil(t, mustOpen(t, path+".bvh", Options{}).Structures[0].Geometries)
	}
}

func refusesOtherSizes(t *testing.T, data []byte) {
	longer := slices.Concat(data, make([]byte, tinyMaxHead))
	for change := -tinyMaxHead; change <= tinyMaxHead; change++ {
		if _, err := openBytes(longer[:len(data)+change], Options{}); change != 0 {
			require.ErrorContains(t, err, "tinybvh file is truncated or damaged", change)
		}
	}
}

func TestEveryTinyBVHReleaseIsRefusedAtAnotherSize(t *testing.T) {
	for _, name := range []string{"tinybvh-1.4.5.bvh", "tinybvh-1.6.7.bvh"} {
		refusesOtherSizes(t, mustRead(t, corpus.Path(t, "engines", "native", name)))
	}
}

func TestTinyBVHRefusals(t *testing.T) {
	data := foreignFile(t, "tinybvh-hq.bvh")
	refusesOtherSizes(t, data)
	data[tinyClassAt], data[tinyClassAgainAt] = 10, 10
	_, err := openBytes(data, Options{})
	assertUnsupported(t, err, "class number 10")
}

func TestMeshRefusals(t *testing.T) {
	other := Options{Mesh: corpus.Testdata(t, "foreign", "madmann91.obj")}
	_, err := openBytes(foreignFile(t, "tinybvh-hq.bvh"), other)
	assert.ErrorContains(t, err, "has 320 triangles, but the tree was built over 200")
	_, err = openBytes(foreignFile(t, "radv-scene.rra"), other)
	assert.ErrorContains(t, err, "one structure, but there are 3")
	_, err = openBytes(foreignFile(t, "madmann91.bvh"), Options{Mesh: filepath.Join(t.TempDir(), "absent.obj")})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
