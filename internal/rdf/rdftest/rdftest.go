// Package rdftest makes RDF files for tests.
package rdftest

import (
	"encoding/binary"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/rdf"
)

// File returns an RDF file that holds the chunks, with its index last.
func File(t testing.TB, compress bool, chunks ...rdf.Chunk) []byte {
	t.Helper()
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	require.NoError(t, err)
	defer encoder.Close()

	le := binary.LittleEndian
	file := append([]byte("AMD_RDF \x03"), make([]byte, 23)...)
	add := func(offsetAndSize, data []byte) {
		le.PutUint64(offsetAndSize, uint64(len(file)))
		le.PutUint64(offsetAndSize[8:], uint64(len(data)))
		file = append(file, data...)
	}
	var index []byte
	for _, chunk := range chunks {
		entry := make([]byte, 64)
		copy(entry[:16], chunk.Name)
		le.PutUint32(entry[20:], chunk.Version)
		if compress {
			entry[16] = 1
			le.PutUint64(entry[56:], uint64(len(chunk.Data)))
			chunk.Data = encoder.EncodeAll(chunk.Data, nil)
		}
		add(entry[24:], chunk.Header)
		add(entry[40:], chunk.Data)
		index = append(index, entry...)
	}
	add(file[16:], index)
	return file
}
