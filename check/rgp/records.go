package rgp

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// The older container is a header and then chunks, as Mesa's ac_rgp.c writes them.
const (
	magic          = "B00P"
	majorVersion   = 1
	minorVersion   = 5
	fileHeaderSize = 56

	chunkHeaderSize = 16
	tableHeaderSize = 32
)

type chunkType uint8

const (
	deviceChunk      chunkType = 0
	descriptionChunk chunkType = 1
	tokensChunk      chunkType = 2
	apiChunk         chunkType = 3
	queuesChunk      chunkType = 5
	clockChunk       chunkType = 6
	hostChunk        chunkType = 7
	codeChunk        chunkType = 9
	loadsChunk       chunkType = 10
	pipelinesChunk   chunkType = 11
)

// chunkKinds holds what is written for each type. The size is that of the fixed
// part, with the chunk's header. Older versions are read down to minSize.
var chunkKinds = map[chunkType]struct {
	name          string
	major, minor  uint16
	size, minSize int
}{
	deviceChunk:      {"device", 0, 5, 768, 408},
	descriptionChunk: {"trace description", 0, 2, 32, 24},
	tokensChunk:      {"trace data", 0, 0, 24, 24},
	apiChunk:         {"API", 0, 2, 560, 24},
	queuesChunk:      {"queue timings", 1, 1, tableHeaderSize, tableHeaderSize},
	clockChunk:       {"clock calibration", 0, 0, 40, 32},
	hostChunk:        {"CPU", 0, 0, 112, 112},
	codeChunk:        {"code objects", 0, 0, tableHeaderSize, tableHeaderSize},
	loadsChunk:       {"loader events", 1, 0, tableHeaderSize, tableHeaderSize},
	pipelinesChunk:   {"pipelines", 0, 0, tableHeaderSize, tableHeaderSize},
}

const (
	loadSize       = 40
	pipelineSize   = 88
	queueSize      = 24
	queueEventSize = 56
)

var le = binary.LittleEndian

// layout places a record's fields, for reading and writing alike. Each value is
// a text, or a pointer to something of fixed size.
type layout []struct {
	offset int
	value  any
}

// text is a string in a field of fixed size, padded with NULs.
type text struct {
	s    *string
	size int
}

func (h *Host) layout() layout {
	return layout{
		{16, text{&h.Vendor, 16}}, {32, text{&h.Brand, 48}}, {88, &h.TimestampHz},
		{96, &h.MHz}, {100, &h.LogicalCores}, {104, &h.PhysicalCores}, {108, &h.MemoryMiB},
	}
}

func (d *Device) layout() layout {
	return layout{
		{16, &d.Flags}, {24, &d.ShaderHz}, {32, &d.MemoryHz}, {40, &d.ID}, {44, &d.Revision},
		{48, &d.VGPRsPerSIMD}, {52, &d.SGPRsPerSIMD},
		{56, &d.ShaderEngines}, {60, &d.CUsPerEngine}, {64, &d.SIMDsPerCU}, {68, &d.WavesPerSIMD},
		{72, &d.MinVGPRs}, {76, &d.VGPRGranularity}, {80, &d.MinSGPRs}, {84, &d.SGPRGranularity},
		{88, &d.HardwareContexts}, {92, &d.Type}, {96, &d.Level},
		{128, &d.VRAM}, {136, &d.BusWidth}, {140, &d.L2Cache}, {144, &d.L1Cache}, {148, &d.LDS},
		{152, text{&d.Name, 256}}, {416, &d.PrimitivesPerClock},
		{424, &d.TimestampHz}, {432, &d.MaxShaderHz}, {440, &d.MaxMemoryHz},
		{448, &d.MemoryOpsPerClock}, {452, &d.MemoryType}, {456, &d.LDSGranularity}, {460, &d.CUMask},
		{748, &d.GL1Cache}, {752, &d.InstructionCache}, {756, &d.ScalarCache}, {760, &d.MALL},
	}
}

func (a *API) layout() layout { return layout{{16, &a.Type}, {20, &a.Major}, {22, &a.Minor}} }

func (s *ClockSample) layout() layout { return layout{{16, &s.CPUTime}, {24, &s.GPUTime}} }

func (s *Stream) layout() layout {
	instrumentationVersion := uint16(1)
	return layout{{16, &s.ShaderEngine}, {20, (*uint32)(&s.Generation)}, {24, &instrumentationVersion}, {28, &s.ComputeUnit}}
}

func (l *Load) layout() layout {
	return layout{{0, &l.Type}, {8, &l.Address}, {16, &l.Hash}, {32, &l.CPUTime}}
}

func (p *Pipeline) layout() layout {
	return layout{{0, &p.APIHash}, {8, &p.Hash}, {24, text{&p.Name, 64}}}
}

func (q *Queue) layout() layout {
	return layout{{0, &q.ID}, {8, &q.Context}, {16, &q.Type}, {17, &q.Engine}}
}

func (e *QueueEvent) layout() layout {
	return layout{
		{0, &e.Type}, {4, &e.CommandBuffer}, {8, &e.Frame}, {16, &e.Queue}, {20, &e.SubIndex},
		{24, &e.APIID}, {32, &e.CPUTime}, {40, &e.GPUStart}, {48, &e.GPUEnd},
	}
}

// read leaves alone the fields that an older, shorter record lacks.
func (l layout) read(record []byte) {
	for _, field := range l {
		rest := record[min(field.offset, len(record)):]
		if t, ok := field.value.(text); ok {
			s, _, _ := bytes.Cut(rest[:min(t.size, len(rest))], []byte{0})
			*t.s = string(s)
		} else {
			_, _ = binary.Decode(rest, le, field.value)
		}
	}
}

func (l layout) write(record []byte) error {
	for _, field := range l {
		if t, ok := field.value.(text); ok {
			if len(*t.s) >= t.size {
				return fmt.Errorf("the name %q is longer than the %d bytes that the file has room for", *t.s, t.size-1)
			}
			copy(record[field.offset:], *t.s)
		} else if _, err := binary.Encode(record[field.offset:], le, field.value); err != nil {
			return err
		}
	}
	return nil
}

// readTable returns count records for c, which lie stride bytes apart, each of at least size bytes.
func readTable[T any](c *Capture, data []byte, count, stride, size uint32, layoutOf func(*T) layout) ([]T, error) {
	switch {
	case count == 0:
		return nil, nil
	case stride < size:
		return nil, fmt.Errorf("its records have %d bytes, and need %d", stride, size)
	case uint64(count)*uint64(stride) > uint64(len(data)):
		return nil, fmt.Errorf("%d records of %d bytes do not fit its %d bytes", count, stride, len(data))
	case int64(count) > int64(c.room()):
		return nil, errTooManyRecords
	}
	records := make([]T, count)
	for i := range records {
		layoutOf(&records[i]).read(data[i*int(stride):][:stride])
	}
	return records, nil
}
