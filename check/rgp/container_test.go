package rgp

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/rdf"
	"github.com/bvhcheck/bvhcheck/internal/rdf/rdftest"
)

func parsed(t testing.TB) *Capture {
	c, err := Parse(synthetic(t))
	require.NoError(t, err)
	return c
}

func TestContainerEqualsMesas(t *testing.T) {
	for _, name := range []string{"mesa-rt-synthetic.rgp", "mesa-stages.rgp"} {
		mesas := read(t, corpus.Testdata(t, "rgp", name))
		c, err := Parse(mesas)
		require.NoError(t, err)
		ours, err := c.MarshalBinary()
		require.NoError(t, err)
		require.NoError(t, walkChunks(mesas, func(c chunk) error {
			clear(c.bytes[2:4]) // Mesa leaves the reserved bytes uninitialised
			clear(c.bytes[12:16])
			return nil
		}))
		assert.Equal(t, mesas, ours, name)
	}
}

func TestMarkersEqualMesas(t *testing.T) {
	trace, err := sqtt.Decode(parsed(t).Streams[0].Tokens, sqtt.GFX11)
	require.NoError(t, err)
	var mesas, ours [2][]sqtt.Marker
	for _, entry := range trace.Entries {
		mesas[entry.Queue.ME] = append(mesas[entry.Queue.ME], entry.Marker)
	}
	const device, sync = 0x5555_12345678, sqtt.WaitComputeShaders | sqtt.InvalidateVectorCache

	e := sqtt.NewEncoder(sqtt.CommandBuffer{ID: 2, QueueFlags: 7, Device: device}, func(m sqtt.Marker) { ours[0] = append(ours[0], m) })
	e.Push("build terrain")
	e.Command(sqtt.EventBuild, func() {
		e.Dispatch(50, 1, 1)
		e.Dispatch(50, 1, 1)
		e.Barrier(sync)
		e.DispatchIndirect()
	})
	e.Pop()
	e.Barrier(sync)
	e.Command(sqtt.EventCopy, e.DispatchIndirect)
	e.Command(sqtt.EventCopyToMemory, e.DispatchIndirect)
	e.Command(sqtt.EventCopyFromMemory, e.DispatchIndirect)
	e.Trigger("go")
	e.BindPipeline(sqtt.Compute, 0x7a7a7a7a00000001)
	e.Command(sqtt.EventTraceRays|sqtt.SeparatelyCompiled, func() { e.Dispatch(1920, 1080, 1) })
	e.Command(sqtt.EventTraceRaysIndirect|sqtt.SeparatelyCompiled, e.DispatchIndirect)
	e.Command(sqtt.EventTraceRays, func() { e.Dispatch(64, 64, 1) })
	e.End()

	e = sqtt.NewEncoder(sqtt.CommandBuffer{ID: 4, QueueFamily: 1, QueueFlags: 6, Device: device}, func(m sqtt.Marker) { ours[1] = append(ours[1], m) })
	e.BindPipeline(sqtt.Compute, 0x5c5c5c5c00000002)
	e.Command(sqtt.EventDispatch, func() { e.Dispatch(8, 4, 2) })
	e.Command(sqtt.EventBuild, func() { e.Dispatch(3, 1, 1) })
	e.End()

	assert.Equal(t, mesas, ours)
}

func TestWriterRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*Capture){
		"must not be 0":            func(c *Capture) { c.Device.ShaderHz = 0 },
		"at most 128 streams":      func(c *Capture) { c.Streams = make([]Stream, 129) },
		"longer than the 63 bytes": func(c *Capture) { c.Pipelines[0].Name = strings.Repeat("n", 64) },
	} {
		c := parsed(t)
		spoil(c)
		_, err := c.MarshalBinary()
		assert.ErrorContains(t, err, want)
	}
}

// asRDF packs a capture as PAL does.
func asRDF(t testing.TB, c *Capture, compress bool) []byte {
	u64s := func(b []byte, values ...uint64) []byte {
		for _, value := range values {
			b = le.AppendUint64(b, value)
		}
		return b
	}
	const pci = 0x300
	chunks := []rdf.Chunk{{Name: "ApiInfo", Version: 2, Data: []byte("other")}}
	for _, s := range c.Streams {
		header := appendInts(nil, pci, int(s.ShaderEngine), int(s.Generation), 1, 5, int(s.ComputeUnit), len(s.Tokens), 0, 0, 0)
		chunks = append(chunks, rdf.Chunk{Name: "SqttData", Version: 4, Header: header, Data: s.Tokens})
	}
	for _, file := range c.CodeObjects {
		chunks = append(chunks, rdf.Chunk{Name: "CodeObject", Version: 2, Header: u64s(nil, pci, 1, 1), Data: file})
	}
	var loads, pipelines []byte
	for _, l := range c.Loads {
		loads = u64s(appendInts(loads, pci, int(l.Type)), l.Address, l.Hash[0], l.Hash[1], l.CPUTime)
	}
	for _, p := range c.Pipelines {
		pipelines = append(u64s(pipelines, pci, p.APIHash, p.Hash[0], p.Hash[1]), (p.Name + strings.Repeat("\x00", 64))[:64]...)
	}
	return rdftest.File(t, compress, append(chunks,
		rdf.Chunk{Name: "COLoadEvent", Version: 3, Header: appendInts(nil, len(c.Loads)), Data: loads},
		rdf.Chunk{Name: "PsoCorrelation", Version: 3, Header: appendInts(nil, len(c.Pipelines)), Data: pipelines})...)
}

func TestRDF(t *testing.T) {
	c := parsed(t)
	c.Pipelines[1].Name, c.Loads[1].Type, c.Streams[0].ShaderEngine, c.Streams[0].ComputeUnit = "shadows", 1, 3, 2
	want, err := Check(t.Context(), synthetic(t), Options{})
	require.NoError(t, err)
	for _, compress := range []bool{false, true} {
		file := asRDF(t, c, compress)
		got, err := Parse(file)
		require.NoError(t, err)
		assert.Equal(t, &Capture{CodeObjects: c.CodeObjects, Loads: c.Loads, Pipelines: c.Pipelines, Streams: c.Streams}, got)

		report, err := Check(t.Context(), file, Options{})
		require.NoError(t, err)
		report.Run, report.GPU = want.Run, want.GPU
		assert.Equal(t, want, report)
	}
	for want, chunk := range map[string]rdf.Chunk{
		"no thread trace and no code object": {Name: "RawAccelStruct"},
		"its header has 0 bytes":             {Name: "SqttData", Version: 4},
		"9 records of 40 bytes do not fit":   {Name: "COLoadEvent", Version: 3, Header: appendInts(nil, 9)},
	} {
		_, err := Parse(rdftest.File(t, false, chunk))
		assert.ErrorContains(t, err, want)
	}
}

func TestTruncation(t *testing.T) {
	file := synthetic(t)
	// The format has no total size, so a file that ends between chunks can be whole.
	whole := map[int]bool{}
	require.NoError(t, walkChunks(file, func(c chunk) error {
		whole[c.offset+len(c.bytes)] = c.kind != hostChunk && c.kind != descriptionChunk
		return nil
	}))
	for n := len(magic); n < len(file); n++ {
		if _, err := Parse(file[:n]); whole[n] {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, "truncated", "%d bytes", n)
		}
	}
	file = asRDF(t, parsed(t), true)
	for n := len("AMD_RDF "); n < len(file); n++ {
		_, err := Parse(file[:n])
		require.ErrorContains(t, err, "truncated", "%d bytes", n)
	}
}

func TestDamage(t *testing.T) {
	file := synthetic(t)
	at := map[chunkType]int{}
	require.NoError(t, walkChunks(file, func(c chunk) error { at[c.kind] = c.offset; return nil }))
	for _, c := range []struct {
		offset int
		value  uint32
		want   string
	}{
		{0, 0, "not an RGP capture"},
		{4, 2, "version 2.5 is not supported"},
		{16, 8, "first chunk at offset 8"},
		{at[apiChunk] + 8, 0, "has 0 bytes, and needs 24"},
		{at[apiChunk] + 8, 1 << 31, "has 2147483648 bytes"},
		{at[codeChunk] + 28, 1<<32 - 1, "code object 7 of 4294967295 runs past"},
		{at[codeChunk] + 36, 0, "code object 0: not an ELF file"},
		{at[loadsChunk] + 24, 0, "records have 0 bytes"},
		{at[pipelinesChunk] + 28, 1<<32 - 1, "do not fit"},
		{at[queuesChunk] + 28, 1 << 30, "do not fit"},
		{at[descriptionChunk], 99, "no description of trace 0"},
		{at[tokensChunk] + 16, 0, "lie outside it"},
		{at[tokensChunk] + 20, 1<<32 - 1, "lie outside it"},
	} {
		damaged := slices.Clone(file)
		le.PutUint32(damaged[c.offset:], c.value)
		_, err := Check(t.Context(), damaged, Options{})
		assert.ErrorContains(t, err, c.want)
	}

	unknown := slices.Concat(file, appendInts(nil, 128, 0, 20, 0, 0))
	le.PutUint32(unknown[8:], 6)
	_, err := Parse(unknown)
	assert.NoError(t, err, "a later minor version with an unknown chunk")
}

func TestTablesAndShadersHaveLimits(t *testing.T) {
	shader := codeobject.Shader{Stage: codeobject.Compute, Hardware: slices.Repeat([]codeobject.HardwareStage{codeobject.CS}, maxShaders/8)}
	object, err := (&codeobject.Object{Target: "gfx1100", Shaders: []codeobject.Shader{shader}, Stages: []codeobject.Stage{{Hardware: codeobject.CS}}}).MarshalBinary()
	require.NoError(t, err)
	_, err = Check(t.Context(), rdftest.File(t, true, slices.Repeat([]rdf.Chunk{{Name: rdfCode, Data: object}}, 8)...), Options{})
	require.ErrorIs(t, err, errTooManyShaders)

	loads := rdftest.File(t, false, rdf.Chunk{
		Name: rdfLoads, Version: rdfTableVersion, Header: le.AppendUint32(nil, maxRecords+1), Data: make([]byte, (maxRecords+1)*loadSize),
	})
	assert.Less(t, allocs.Bytes(func() { _, err = Parse(loads) }), 1<<20)
	assert.ErrorIs(t, err, errTooManyRecords)
}

func smallCapture(t testing.TB) []byte {
	c := parsed(t)
	c.CodeObjects = c.CodeObjects[1:2]
	file, err := c.MarshalBinary()
	require.NoError(t, err)
	return file
}

func FuzzCheck(f *testing.F) {
	c := parsed(f)
	c.CodeObjects = c.CodeObjects[:1]
	f.Add(smallCapture(f))
	f.Add(asRDF(f, c, false))
	f.Add(c.CodeObjects[0])
	f.Fuzz(func(t *testing.T, file []byte) {
		before := slices.Clone(file)
		if report, err := Check(t.Context(), file, Options{}); err == nil {
			require.NoError(t, report.WriteText(io.Discard))
		}
		require.True(t, slices.Equal(before, file))
	})
}

func TestEveryByteMayBeDamaged(t *testing.T) {
	file := smallCapture(t)
	refused := 0
	for i := range file {
		file[i] ^= 0xff
		if report, err := Check(t.Context(), file, Options{}); err != nil {
			refused++
		} else {
			require.NoError(t, report.WriteText(io.Discard))
		}
		file[i] ^= 0xff
	}
	assert.Greater(t, refused, 100)
}
