package mapped

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/edsrzf/mmap-go"
)

const (
	// SmallFile is the size below which a read is cheaper than a map.
	SmallFile = 64 << 10
	// MaxStream bounds what is read from a pipe, a device or a file that cannot be mapped.
	// Their size shows only at the end, when all before it is in memory.
	MaxStream = 512 << 20
)

// File is the content of a file. Read it under a [Guard].
type File struct {
	// Bytes is read-only, and valid until Close.
	Bytes []byte

	mapping mmap.MMap
	tail    uint32
}

// Open maps a file of at most limit bytes, or else reads it.
func Open(path string, limit int64) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return Load(f, limit)
}

// Load is [Open] for a file that is open. The caller may close that at once.
func Load(f *os.File, limit int64) (*File, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Mode().IsRegular() && info.Size() > limit {
		return nil, tooLarge(f, limit)
	}
	if info.Mode().IsRegular() && info.Size() >= SmallFile {
		if file, err := Map(f); err == nil || errors.Is(err, ErrFault) {
			return file, err
		}
	}
	data, err := read(f, limit)
	if err != nil {
		return nil, err
	}
	return &File{Bytes: data}, nil
}

// Map maps a regular file that is not empty. The caller may close that at once.
func Map(f *os.File) (*File, error) {
	mapping, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, err
	}
	file := &File{Bytes: mapping, mapping: mapping}
	if file.tail, err = file.sumOfTail(); err != nil {
		_ = mapping.Unmap() // the first error says more
		return nil, err
	}
	return file, nil
}

// sumOfTail tells a file that has shrunk by less than a page, which reads as zeros and raises no fault.
func (f *File) sumOfTail() (sum uint32, err error) {
	err = Guard(func() error {
		for _, b := range f.mapping[max(0, len(f.mapping)-os.Getpagesize()):] {
			sum += uint32(b)
		}
		return nil
	})
	return sum, err
}

// Close unmaps the file. It returns [ErrFault] if that has shrunk, so that what was read cannot be believed.
func (f *File) Close() error {
	defer func() { *f = File{} }()
	if f.mapping == nil {
		return nil
	}
	tail, err := f.sumOfTail()
	if tail != f.tail {
		err = ErrFault
	}
	return cmp.Or(err, f.mapping.Unmap())
}

// ReadFile returns a copy of a small file of at most limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return read(f, limit)
}

// read joins its pieces only once they are known to be within the limit. The result is never nil.
func read(f *os.File, limit int64) ([]byte, error) {
	const smallestPiece, largestPiece = 4 << 10, 4 << 20
	var pieces [][]byte
	for total := int64(0); ; {
		piece := make([]byte, min(max(total, smallestPiece), largestPiece))
		n, err := io.ReadFull(f, piece)
		pieces, total = append(pieces, piece[:n]), total+int64(n)
		switch {
		case total > limit:
			return nil, tooLarge(f, limit)
		case total > MaxStream:
			return nil, fmt.Errorf("%w on what cannot be mapped into memory, such as a pipe; save it to a file", tooLarge(f, MaxStream))
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return slices.Concat(pieces...), nil
		}
	}
}

func tooLarge(f *os.File, limit int64) error {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if size := int64(1) << (30 - 10*i); limit%size == 0 {
			return fmt.Errorf("%s is larger than the limit of %d %s", f.Name(), limit/size, unit)
		}
	}
	return fmt.Errorf("%s is larger than the limit of %d bytes", f.Name(), limit)
}
