package rgp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

const (
	etwSemaphoreTiming = 1 // the file flag that Mesa sets
	maxChunksOfAType   = math.MaxInt8 + 1
	tokenAlignment     = 32
)

// MarshalBinary returns the capture as an .rgp file of version 1.5, with its
// chunks in Mesa's order.
func (c *Capture) MarshalBinary() ([]byte, error) {
	switch {
	case c.Device.ShaderHz == 0 || c.Device.MemoryHz == 0:
		return nil, errors.New("the device's ShaderHz and MemoryHz must not be 0")
	case max(len(c.Streams), len(c.Clocks)) > maxChunksOfAType:
		return nil, fmt.Errorf("a capture can hold at most %d streams, and as many clock samples", maxChunksOfAType)
	}
	t := c.Time
	w := &chunkWriter{file: []byte(magic)}
	w.file = appendInts(w.file, majorVersion, minorVersion, etwSemaphoreTiming, fileHeaderSize,
		t.Second(), t.Minute(), t.Hour(), t.Day(), int(t.Month())-1, t.Year()-1900, int(t.Weekday()), t.YearDay()-1, 0)

	w.fixed(hostChunk, 0, c.Host.layout())
	w.fixed(deviceChunk, 0, c.Device.layout())
	w.fixed(apiChunk, 0, c.API.layout())
	w.codeObjects(c.CodeObjects)
	if n := len(c.Loads); n > 0 {
		w.chunk(loadsChunk, 0, appendTable(w, appendInts(nil, len(w.file), 0, loadSize, n), c.Loads, loadSize, (*Load).layout))
	}
	if n := len(c.Pipelines); n > 0 {
		w.chunk(pipelinesChunk, 0, appendTable(w, appendInts(nil, len(w.file), 0, pipelineSize, n), c.Pipelines, pipelineSize, (*Pipeline).layout))
	}
	if queues, events := len(c.Queues), len(c.QueueEvents); queues+events > 0 {
		body := appendTable(w, appendInts(nil, queues, queues*queueSize, events, events*queueEventSize), c.Queues, queueSize, (*Queue).layout)
		w.chunk(queuesChunk, 0, appendTable(w, body, c.QueueEvents, queueEventSize, (*QueueEvent).layout))
	}
	for i, sample := range c.Clocks {
		w.fixed(clockChunk, i, sample.layout())
	}
	for i, stream := range c.Streams {
		w.fixed(descriptionChunk, i, stream.layout())
		padding := make([]byte, -len(stream.Tokens)&(tokenAlignment-1))
		head := appendInts(nil, len(w.file)+chunkKinds[tokensChunk].size, len(stream.Tokens)+len(padding))
		w.chunk(tokensChunk, i, head, stream.Tokens, padding)
	}
	if len(w.file) > math.MaxInt32 {
		return nil, fmt.Errorf("the capture would take %d bytes, and the format's offsets end at 2 GiB", len(w.file))
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.file, nil
}

type chunkWriter struct {
	file []byte
	err  error // the first
}

func (w *chunkWriter) chunk(kind chunkType, index int, body ...[]byte) {
	start, version := len(w.file), chunkKinds[kind]
	w.file = appendInts(w.file, int(kind)|index<<8, int(version.minor)|int(version.major)<<16, 0, 0)
	for _, part := range body {
		w.file = append(w.file, part...)
	}
	le.PutUint32(w.file[start+8:], uint32(len(w.file)-start))
}

func (w *chunkWriter) fixed(kind chunkType, index int, fields layout) {
	record := make([]byte, chunkKinds[kind].size)
	w.err = cmp.Or(w.err, fields.write(record))
	w.chunk(kind, index, record[chunkHeaderSize:])
}

func (w *chunkWriter) codeObjects(files [][]byte) {
	if len(files) == 0 {
		return
	}
	var body []byte
	for _, file := range files {
		padding := make([]byte, -len(file)&3)
		body = append(append(appendInts(body, len(file)+len(padding)), file...), padding...)
	}
	w.chunk(codeChunk, 0, appendInts(nil, len(w.file), 0, tableHeaderSize+len(body), len(files)), body)
}

func appendTable[T any](w *chunkWriter, b []byte, records []T, size int, layoutOf func(*T) layout) []byte {
	for i := range records {
		b = append(b, make([]byte, size)...)
		w.err = cmp.Or(w.err, layoutOf(&records[i]).write(b[len(b)-size:]))
	}
	return b
}

func appendInts(b []byte, values ...int) []byte {
	for _, value := range values {
		b = le.AppendUint32(b, uint32(value))
	}
	return b
}
