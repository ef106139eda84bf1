package rdf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/klauspost/compress/zstd"
)

const maxWindow = 128 << 20 // as in the reference zstd decoder

// expander decompresses chunks. It makes a decoder when it first needs one.
type expander struct{ decoder *zstd.Decoder }

func (z *expander) close() {
	if z.decoder != nil {
		z.decoder.Close()
	}
}

// each passes each entry's chunk to keep. If that is nil, it only tests the sizes.
func (z *expander) each(file []byte, entries iter.Seq[entry], keep func(Chunk)) error {
	for e := range entries {
		chunk, err := e.locate(file)
		if size, ok := e.expandedSize(); ok && err == nil {
			var data []byte
			if keep != nil {
				data = make([]byte, size)
			}
			chunk.Data, err = data, z.expand(data, chunk.Data, size)
		}
		if err != nil {
			return e.blame(err)
		}
		if keep != nil {
			chunk.Name = string(e.name())
			keep(chunk)
		}
	}
	return nil
}

// expand fills data, which is nil or has the declared size. It streams, since
// DecodeAll would copy a full buffer to a larger one before it notices an overrun.
func (z *expander) expand(data, frames []byte, size uint64) (err error) {
	if z.decoder == nil {
		if z.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow)); err != nil {
			return err
		}
	}
	if err := z.decoder.Reset(bytes.NewReader(frames)); err != nil {
		return err
	}
	stored, err := io.ReadFull(z.decoder, data)
	var dropped int64
	if err == nil {
		dropped, err = io.CopyN(io.Discard, z.decoder, int64(size)-int64(stored)+1)
	}
	switch n := uint64(stored) + uint64(dropped); {
	case err == nil:
		return fmt.Errorf("damaged zstd data: it expands to more than the %d bytes that the index declares", size)
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("its zstd data is damaged, or needs a window past the limit of %d MiB", maxWindow>>20)
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("damaged zstd data: %w", err)
	case n != size:
		return fmt.Errorf("damaged zstd data: it expands to %d bytes, but the index declares %d", n, size)
	}
	return nil
}
