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
	"iter"
	"slices"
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

	// trustedSize is how much is allocated on the index's word alone.
	trustedSize = 256 << 20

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
	// The whole index is judged before any entry costs memory.
	var (
		count            int
		stored, expanded uint64
		limit            = max(MaxDecompressed, MaxRatio*uint64(len(file)))
	)
	for e := range entries(index, names) {
		chunk, err := e.locate(file)
		if err != nil {
			return nil, e.blame(err)
		}
		// Entries that share their bytes would let a small file cause any amount of work.
		if stored += uint64(max(len(chunk.Data)-radvExcess, 0)); stored > uint64(len(file)) {
			return nil, e.blame(errors.New("the chunks overlap: together they are larger than the file"))
		}
		if size, ok := e.expandedSize(); ok {
			if size > limit-expanded {
				return nil, e.blame(fmt.Errorf("its %d bytes take the decompressed size past the limit of %d MiB", size, limit>>20))
			}
			expanded += size
		}
		count++
	}

	var z expander
	defer z.close()
	// So much memory is only given to sizes that have proved true.
	if expanded > trustedSize {
		if err := z.each(file, entries(index, names), nil); err != nil {
			return nil, err
		}
	}
	chunks := slices.Grow([]Chunk(nil), count)
	if err := z.each(file, entries(index, names), func(c Chunk) { chunks = append(chunks, c) }); err != nil {
		return nil, err
	}
	return chunks, nil
}

// entry is one entry of the index.
type entry struct {
	number int
	bytes  []byte
}

// entries yields those that have one of the names, or all.
func entries(index []byte, names []string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for i := range len(index) / entrySize {
			e := entry{i, index[i*entrySize:][:entrySize]}
			if (len(names) == 0 || slices.Contains(names, string(e.name()))) && !yield(e) {
				return
			}
		}
	}
}

func (e entry) name() []byte {
	name, _, _ := bytes.Cut(e.bytes[:16], []byte{0})
	return name
}

func (e entry) expandedSize() (size uint64, isCompressed bool) {
	return le.Uint64(e.bytes[56:]), e.bytes[16] == compressed
}

func (e entry) blame(err error) error {
	return fmt.Errorf("RDF chunk %d (%q): %w", e.number, e.name(), err)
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

// locate returns the chunk as it is stored, without its name.
func (e entry) locate(file []byte) (c Chunk, err error) {
	var excess uint64
	switch e.bytes[16] {
	case plain:
		excess = radvExcess
	case compressed:
	default:
		return c, fmt.Errorf("compression %d is not supported", e.bytes[16])
	}
	c.Version = le.Uint32(e.bytes[20:])
	if c.Header, err = span(file, e.bytes[24:], 0); err != nil {
		return c, fmt.Errorf("header: %w", err)
	}
	if c.Data, err = span(file, e.bytes[40:], excess); err != nil {
		return c, fmt.Errorf("data: %w", err)
	}
	return c, nil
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
