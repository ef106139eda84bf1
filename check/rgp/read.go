package rgp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// chunk is one chunk of the older container. Its bytes include its header.
type chunk struct {
	kind   chunkType
	index  uint8
	offset int
	bytes  []byte
}

// walkChunks calls visit with each chunk of a known type.
func walkChunks(file []byte, visit func(chunk) error) error {
	if len(file) < fileHeaderSize {
		return fmt.Errorf("the capture is truncated: it has %d bytes, and the header takes %d", len(file), fileHeaderSize)
	}
	if major := le.Uint32(file[4:]); major != majorVersion {
		return fmt.Errorf("RGP version %d.%d is not supported, only %d.x", major, le.Uint32(file[8:]), majorVersion)
	}
	first := le.Uint32(file[16:])
	if first < fileHeaderSize || uint64(first) > uint64(len(file)) {
		return fmt.Errorf("the capture is damaged: its header puts the first chunk at offset %d", first)
	}
	for offset := int(first); offset < len(file); {
		rest := file[offset:]
		if len(rest) < chunkHeaderSize {
			return fmt.Errorf("the capture is truncated: it ends inside the header of the chunk at offset %d", offset)
		}
		size := int64(le.Uint32(rest[8:]))
		kind, known := chunkKinds[chunkType(rest[0])]
		switch needed := max(kind.minSize, chunkHeaderSize); {
		case size > int64(len(rest)):
			return fmt.Errorf("the capture is truncated or damaged: the chunk at offset %d has %d bytes, and only %d are left", offset, size, len(rest))
		case size < int64(needed):
			return fmt.Errorf("the capture is damaged: the chunk at offset %d has %d bytes, and needs %d", offset, size, needed)
		case known:
			if err := visit(chunk{chunkType(rest[0]), rest[1], offset, rest[:size:size]}); err != nil {
				return fmt.Errorf("the capture is damaged: the %s chunk at offset %d: %w", kind.name, offset, err)
			}
		}
		offset += int(size)
	}
	return nil
}

type chunkReader struct {
	Capture
	hasDevice bool
	described map[uint8]Stream // streams that await their tokens, by chunk index
}

func parseChunks(file []byte) (*Capture, error) {
	r := chunkReader{described: map[uint8]Stream{}}
	if err := walkChunks(file, r.read); errors.Is(err, errTooManyRecords) || r.room() < 0 {
		return nil, errTooManyRecords
	} else if err != nil {
		return nil, err
	}
	if !r.hasDevice {
		return nil, errors.New("the capture is truncated or damaged: no chunk describes the device")
	}
	if len(r.described) > 0 {
		return nil, fmt.Errorf("the capture is truncated or damaged: thread trace %d has a description and no data", slices.Min(slices.Collect(maps.Keys(r.described))))
	}
	tm := func(i int) int { return int(int32(le.Uint32(file[20+4*i:]))) }
	r.Time = time.Date(1900+tm(5), time.Month(1+tm(4)), tm(3), tm(2), tm(1), tm(0), 0, time.UTC)
	return &r.Capture, nil
}

func (r *chunkReader) read(c chunk) error {
	if r.room() < 0 {
		return errTooManyRecords
	}
	switch c.kind {
	case hostChunk:
		r.Host.layout().read(c.bytes)
	case deviceChunk:
		r.hasDevice = true
		r.Device.layout().read(c.bytes)
	case apiChunk:
		r.API.layout().read(c.bytes)
	case clockChunk:
		r.Clocks = append(r.Clocks, ClockSample{})
		r.Clocks[len(r.Clocks)-1].layout().read(c.bytes)
	case descriptionChunk:
		var stream Stream
		stream.layout().read(c.bytes)
		r.described[c.index] = stream
	case tokensChunk:
		return r.readTokens(c)
	case codeChunk:
		return r.readCodeObjects(c)
	case loadsChunk:
		loads, err := readTable(&r.Capture, c.bytes[tableHeaderSize:], c.u32(28), c.u32(24), loadSize, (*Load).layout)
		r.Loads = append(r.Loads, loads...)
		return err
	case pipelinesChunk:
		pipelines, err := readTable(&r.Capture, c.bytes[tableHeaderSize:], c.u32(28), c.u32(24), pipelineSize, (*Pipeline).layout)
		r.Pipelines = append(r.Pipelines, pipelines...)
		return err
	case queuesChunk:
		return r.readQueues(c)
	}
	return nil
}

func (c chunk) u32(offset int) uint32 { return le.Uint32(c.bytes[offset:]) }

func (r *chunkReader) readTokens(c chunk) error {
	stream, ok := r.described[c.index]
	if !ok {
		return fmt.Errorf("no description of trace %d comes before it", c.index)
	}
	delete(r.described, c.index)
	start, size := int64(c.u32(16))-int64(c.offset), int64(c.u32(20))
	if start < int64(chunkKinds[tokensChunk].size) || start+size > int64(len(c.bytes)) {
		return fmt.Errorf("its %d bytes of tokens at offset %d lie outside it", size, c.u32(16))
	}
	stream.Tokens = c.bytes[start : start+size : start+size]
	r.Streams = append(r.Streams, stream)
	return nil
}

func (r *chunkReader) readCodeObjects(c chunk) error {
	rest := c.bytes[tableHeaderSize:]
	for i := range c.u32(28) {
		if len(rest) < 4 || uint64(le.Uint32(rest)) > uint64(len(rest)-4) {
			return fmt.Errorf("code object %d of %d runs past its end", i, c.u32(28))
		}
		if r.room() <= 0 {
			return errTooManyRecords
		}
		end := 4 + int(le.Uint32(rest))
		r.CodeObjects, rest = append(r.CodeObjects, rest[4:end:end]), rest[end:]
	}
	return nil
}

func (r *chunkReader) readQueues(c chunk) error {
	tables := c.bytes[tableHeaderSize:]
	stride := func(countOffset int) uint32 { return c.u32(countOffset+4) / max(c.u32(countOffset), 1) }
	queues, err := readTable(&r.Capture, tables, c.u32(16), stride(16), queueSize, (*Queue).layout)
	if err != nil {
		return err
	}
	events, err := readTable(&r.Capture, tables[len(queues)*int(stride(16)):], c.u32(24), stride(24), queueEventSize, (*QueueEvent).layout)
	r.Queues, r.QueueEvents = append(r.Queues, queues...), append(r.QueueEvents, events...)
	return err
}
