// Package rdf reads AMD's RDF container, which holds .rra traces and newer .rgp captures.
//
// A file is a 32-byte header that points to an index of 64-byte entries. Each
// entry names a chunk and locates its header and its data, of which only the
// data may be compressed.
package rdf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// The compressed chunks that one call of [Read] returns may expand to
// MaxDecompressed bytes in all, or to MaxRatio times the file's size if that is more.
const (
	MaxDecompressed = 512 << 20
	MaxRatio        = 4
)

// MaxChunks is the limit on the entries of an index.
const MaxChunks = 1 << 22

const (
	headerSize = 32
	entrySize  = 64
	version    = 3

	plain      = 0
	compressed = 1

	maxWindow = 128 << 20 // as in the reference zstd decoder

	// RADV counts a structure's 28-byte chunk header in the size of its data as well.
	radvExcess = 28
)

var le = binary.LittleEndian

// Chunk is one entry of the index. Header and uncompressed Data share memory with the file.
type Chunk struct {
	Name    string // several chunks may have the same
	Version uint32
	Header  []byte
	// Data may end in 28 bytes of whatever follows it, if RADV wrote the file.
	Data []byte
}

// Is reports whether the bytes start like an RDF file, of either age.
func Is(file []byte) bool {
	return bytes.HasPrefix(file, []byte("AMD_RDF ")) || bytes.HasPrefix(file, []byte("RTA_DATA"))
}

// Read returns the chunks that have one of the names, or all if no name is
// given, in the order of the index. Other chunks are neither checked nor decompressed.
func Read(file []byte, names ...string) ([]Chunk, error) {
	index, err := readIndex(file)
	if err != nil {
		return nil, err
	}
	var (
		chunks           []Chunk
		packed           []packedChunk
		stored, expanded uint64
		limit            = max(MaxDecompressed, MaxRatio*uint64(len(file)))
	)
	for i := range len(index) / entrySize {
		entry := index[i*entrySize:][:entrySize]
		name, _, _ := bytes.Cut(entry[:16], []byte{0})
		if len(names) > 0 && !slices.Contains(names, string(name)) {
			continue
		}
		chunk := Chunk{Name: string(name), Version: le.Uint32(entry[20:])}
		if err := chunk.locate(file, entry); err != nil {
			return nil, fmt.Errorf("RDF chunk %d (%q): %w", i, name, err)
		}
		// Entries that share their bytes would let a small file cause any amount of work.
		if stored += uint64(max(len(chunk.Data)-radvExcess, 0)); stored > uint64(len(file)) {
			return nil, fmt.Errorf("RDF chunk %d (%q): the chunks overlap: together they are larger than the file", i, name)
		}
		if entry[16] == compressed {
			size := le.Uint64(entry[56:])
			if size > limit-expanded {
				return nil, fmt.Errorf("RDF chunk %d (%q): its %d bytes take the decompressed size past the limit of %d MiB",
					i, name, size, limit>>20)
			}
			expanded += size
			packed = append(packed, packedChunk{entry: i, chunk: len(chunks), size: size})
		}
		chunks = append(chunks, chunk)
	}
	if err := decompress(chunks, packed); err != nil {
		return nil, err
	}
	return chunks, nil
}

func readIndex(file []byte) ([]byte, error) {
	if !Is(file) {
		return nil, errors.New("not an RDF file")
	}
	if len(file) < headerSize {
		return nil, fmt.Errorf("RDF file is truncated: it has %d bytes, and the header takes %d", len(file), headerSize)
	}
	if v := le.Uint32(file[8:]); v != version {
		return nil, fmt.Errorf("RDF version %d is not supported, only %d", v, version)
	}
	index, err := span(file, file[16:], 0)
	switch {
	case err != nil:
		return nil, fmt.Errorf("RDF index: %w", err)
	case len(index)%entrySize != 0:
		return nil, fmt.Errorf("RDF index: its size, %d, is not a multiple of %d", len(index), entrySize)
	case len(index)/entrySize > MaxChunks:
		return nil, fmt.Errorf("RDF index: %d chunks are past the limit of %d", len(index)/entrySize, MaxChunks)
	}
	return index, nil
}

func (c *Chunk) locate(file, entry []byte) (err error) {
	var excess uint64
	switch entry[16] {
	case plain:
		excess = radvExcess
	case compressed:
	default:
		return fmt.Errorf("compression %d is not supported", entry[16])
	}
	if c.Header, err = span(file, entry[24:], 0); err != nil {
		return fmt.Errorf("header: %w", err)
	}
	if c.Data, err = span(file, entry[40:], excess); err != nil {
		return fmt.Errorf("data: %w", err)
	}
	return nil
}

// span returns the bytes that a 64-bit offset and size select. They may
// overshoot the end of the file by exactly excess bytes.
func span(file, offsetAndSize []byte, excess uint64) ([]byte, error) {
	offset, size, end := le.Uint64(offsetAndSize), le.Uint64(offsetAndSize[8:]), uint64(len(file))
	if size == 0 {
		return nil, nil
	}
	if offset > end || size > end-offset && size != end-offset+excess {
		return nil, fmt.Errorf("%d bytes at offset %d lie outside the file's %d: it is truncated or damaged", size, offset, end)
	}
	end = min(end, offset+size)
	return file[offset:end:end], nil
}

type packedChunk struct {
	entry, chunk int
	size         uint64
}

func decompress(chunks []Chunk, packed []packedChunk) error {
	if len(packed) == 0 {
		return nil
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer decoder.Close()
	for _, p := range packed {
		chunk := &chunks[p.chunk]
		if chunk.Data, err = expand(decoder, chunk.Data, p.size); err != nil {
			return fmt.Errorf("RDF chunk %d (%q): damaged zstd data: %w", p.entry, chunk.Name, err)
		}
	}
	return nil
}

// expand streams, since DecodeAll would copy a full buffer to a larger one before it notices an overrun.
func expand(decoder *zstd.Decoder, frames []byte, size uint64) ([]byte, error) {
	if err := decoder.Reset(bytes.NewReader(frames)); err != nil {
		return nil, err
	}
	data := make([]byte, size+1)
	n, err := io.ReadFull(decoder, data)
	switch {
	case err == nil:
		return nil, fmt.Errorf("it expands to more than the %d bytes that the index declares", size)
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return nil, err
	case uint64(n) != size:
		return nil, fmt.Errorf("it expands to %d bytes, but the index declares %d", n, size)
	}
	return data[:n:n], nil
}
