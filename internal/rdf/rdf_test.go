package rdf_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
	"github.com/bvhcheck/bvhcheck/internal/rdf/rdftest"
)

var (
	le     = binary.LittleEndian
	sample = rdf.Chunk{Name: "sixteen letters!", Version: 7, Header: []byte("head"), Data: bytes.Repeat([]byte("data"), 100)}
)

func lastEntry(file []byte) []byte { return file[len(file)-64:] }

func TestLibraryFile(t *testing.T) {
	file, err := os.ReadFile(corpus.Path(t, "rra", "libamdrdf-test.rdf"))
	require.NoError(t, err)
	chunks, err := rdf.Read(file)
	require.NoError(t, err)
	assert.Equal(t, []rdf.Chunk{
		{Name: "chunk0", Version: 2, Header: []byte("first"), Data: []byte("some data")},
		{Name: "chunk0", Version: 1, Header: []byte("second"), Data: []byte("some data")},
		{Name: "chunk1", Version: 3, Data: []byte("third")},
		{Name: "chunk2", Version: 1},
	}, chunks)
}

func TestRADVFile(t *testing.T) {
	file, err := os.ReadFile(corpus.Path(t, "rra", "radv-scene.rra"))
	require.NoError(t, err)
	chunks, err := rdf.Read(file, "RawAccelStruct")
	require.NoError(t, err)
	require.Len(t, chunks, 3)
	assert.Equal(t, uint64(0x1ff800000300000), le.Uint64(chunks[2].Header))
}

func TestRoundTripAndEveryTruncation(t *testing.T) {
	for _, compress := range []bool{false, true} {
		file := rdftest.File(t, compress, rdf.Chunk{Name: "other"}, sample)
		chunks, err := rdf.Read(file, sample.Name)
		require.NoError(t, err)
		assert.Equal(t, []rdf.Chunk{sample}, chunks)
		for n := range file {
			_, err := rdf.Read(file[:n])
			require.Error(t, err, "%d bytes", n)
		}
	}
}

func TestExcessOfRADVAtTheEnd(t *testing.T) {
	file := rdftest.File(t, false, sample)
	rest := uint64(len(file)) - le.Uint64(lastEntry(file)[40:])
	le.PutUint64(lastEntry(file)[48:], rest+28)
	chunks, err := rdf.Read(file)
	require.NoError(t, err)
	assert.Len(t, chunks[0].Data, int(rest))

	le.PutUint64(lastEntry(file)[48:], rest+29)
	_, err = rdf.Read(file)
	assert.ErrorContains(t, err, "outside the file")
}

func TestDamage(t *testing.T) {
	for message, damage := range map[string]func(file []byte){
		"version 4":             func(f []byte) { f[8] = 4 },
		"not a multiple of 64":  func(f []byte) { f[24]-- },
		"compression 2":         func(f []byte) { lastEntry(f)[16] = 2 },
		"header: 4 bytes":       func(f []byte) { le.PutUint64(lastEntry(f)[24:], 1<<64-2) },
		"limit of 512 MiB":      func(f []byte) { le.PutUint64(lastEntry(f)[56:], rdf.MaxDecompressed+1) },
		"more than the 399":     func(f []byte) { le.PutUint64(lastEntry(f)[56:], 399) },
		"index declares 401":    func(f []byte) { le.PutUint64(lastEntry(f)[56:], 401) },
		"damaged zstd data: in": func(f []byte) { f[le.Uint64(lastEntry(f)[40:])]++ },
	} {
		file := rdftest.File(t, true, sample)
		damage(file)
		_, err := rdf.Read(file)
		assert.ErrorContains(t, err, message)
	}
}

func TestLimitCountsAllChunks(t *testing.T) {
	file := rdftest.File(t, true, sample, sample)
	le.PutUint64(lastEntry(file)[56:], rdf.MaxDecompressed-399)
	_, err := rdf.Read(file)
	assert.ErrorContains(t, err, "limit of 512 MiB")
}

func TestEntriesThatShareData(t *testing.T) {
	file := rdftest.File(t, false, sample)
	file = append(file, lastEntry(file)...)
	le.PutUint64(file[24:], 128)
	_, err := rdf.Read(file)
	assert.ErrorContains(t, err, "overlap")
}

func TestAChunkOfSeveralFrames(t *testing.T) {
	const (
		threeX    = "\x28\xb5\x2f\xfd\x00\x50\x1b\x00\x00x"
		skippable = "\x50\x2a\x4d\x18\x01\x00\x00\x00?"
	)
	file := rdftest.File(t, false, rdf.Chunk{Name: "frames", Data: []byte(threeX + skippable + threeX)})
	lastEntry(file)[16] = 1
	le.PutUint64(lastEntry(file)[56:], 6)
	chunks, err := rdf.Read(file)
	require.NoError(t, err)
	assert.Equal(t, "xxxxxx", string(chunks[0].Data))
}

// A frame need not state its size, so the decoder only finds the lie as it goes.
func TestUnderstatedSizeTakesNoMoreMemory(t *testing.T) {
	frame := []byte{0x28, 0xb5, 0x2f, 0xfd, 0, 0x50}
	frame = append(frame, bytes.Repeat([]byte{2, 0, 0x10, 'x'}, 1<<14)...) // runs of 128 KiB
	for declared, memory := range map[uint64]int{16 << 20: 24 << 20, 300 << 20: 8 << 20} {
		file := rdftest.File(t, false, rdf.Chunk{Name: "bomb", Data: frame})
		lastEntry(file)[16] = 1
		le.PutUint64(lastEntry(file)[56:], declared)
		assert.Less(t, allocs.Bytes(func() {
			_, err := rdf.Read(file)
			assert.ErrorContains(t, err, "expands to more than")
		}), memory)
	}
}

func TestALongIndexIsJudgedBeforeItCostsMemory(t *testing.T) {
	file := rdftest.File(t, false, make([]rdf.Chunk, 1<<16)...)
	lastEntry(file)[16] = 1
	le.PutUint64(lastEntry(file)[56:], rdf.MaxDecompressed+1)
	assert.Less(t, allocs.Bytes(func() {
		_, err := rdf.Read(file)
		assert.ErrorContains(t, err, "limit of 512 MiB")
	}), 1<<20)
}

func FuzzRead(f *testing.F) {
	f.Add(rdftest.File(f, false, sample, sample))
	f.Add(rdftest.File(f, true, sample, sample))
	f.Fuzz(func(t *testing.T, file []byte) {
		before := bytes.Clone(file)
		chunks, err := rdf.Read(file)
		assert.True(t, err == nil || chunks == nil)
		assert.Equal(t, before, file)
	})
}
