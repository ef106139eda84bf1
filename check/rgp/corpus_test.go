package rgp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/check/rgp/sqtt"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

type object = map[string]any

func read(t testing.TB, path string) []byte {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}

func synthetic(t testing.TB) []byte {
	return read(t, corpus.Testdata(t, "rgp", "mesa-rt-synthetic.rgp"))
}

func glob(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(corpus.Path(t, "rgp", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func beside(path, suffix string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + suffix }

func assertExpected(t *testing.T, path string, got object) {
	text, err := json.Marshal(got)
	require.NoError(t, err)
	assert.JSONEq(t, string(read(t, beside(path, ".expected.json"))), string(text), path)
}

// describeMarkers gives a trace in the form of the expected files.
func describeMarkers(t *testing.T, tokens []byte, g sqtt.Generation) (markers []object) {
	trace, err := sqtt.Decode(tokens, g)
	require.NoError(t, err)
	assert.Zero(t, trace.UnknownTokens+trace.Broken)
	slices.SortStableFunc(trace.Entries, func(a, b sqtt.Entry) int { return cmp.Compare(a.Queue.ME, b.Queue.ME) })
	kinds := []string{"event", "cb_start", "cb_end", "barrier_start", "barrier_end", "user_event", "general_api", 12: "bind_pipeline"}
	for _, entry := range trace.Entries {
		m := entry.Marker
		o := object{"me": entry.Queue.ME, "pipe": entry.Queue.Pipe, "kind": kinds[m.Kind()], "dwords": strings.Trim(fmt.Sprintf("%08x", m), "[]")}
		if g != sqtt.GFX9 {
			o["time"] = entry.Time
		}
		switch m.Kind() {
		case sqtt.GeneralAPI:
			o["type"], o["end"] = m.Call()
		case sqtt.UserEvent:
			if o["type"], o["text"] = m.Label(); o["type"] == sqtt.Pop {
				delete(o, "text")
			}
		case sqtt.Event:
			kind, id := m.Event()
			o["type"], o["separate_compiled"] = kind&^sqtt.SeparatelyCompiled, kind&sqtt.SeparatelyCompiled != 0
			o["cb_id"], o["cmd_id"] = m.CommandBuffer(), id
			if dims, ok := m.Dims(); ok {
				o["dims"] = dims
			}
		case sqtt.PipelineBind:
			point, hash := m.Pipeline()
			o["cb_id"], o["bind_point"], o["hash"] = m.CommandBuffer(), point, codeobject.Hash(hash)
		default:
			o["cb_id"] = m.CommandBuffer()
		}
		markers = append(markers, o)
	}
	return markers
}

func describe(t *testing.T, file []byte) object {
	c, err := Parse(file)
	require.NoError(t, err)
	hash := func(h [2]uint64) []codeobject.Hash {
		return []codeobject.Hash{codeobject.Hash(h[0]), codeobject.Hash(h[1])}
	}
	lists := map[string][]object{"streams": {}}
	add := func(key string, o object) { lists[key] = append(lists[key], o) }
	require.NoError(t, walkChunks(file, func(chunk chunk) error {
		version := fmt.Sprint(le.Uint16(chunk.bytes[6:]), ".", le.Uint16(chunk.bytes[4:]))
		add("chunks", object{"type": chunk.kind, "index": chunk.index, "version": version, "offset": chunk.offset, "size": len(chunk.bytes)})
		offset := chunk.offset + tableHeaderSize
		for i := 0; chunk.kind == codeChunk && i < len(c.CodeObjects); i++ {
			add("code_objects", object{"offset": offset + 4, "size": len(c.CodeObjects[i])})
			offset += 4 + len(c.CodeObjects[i])
		}
		return nil
	}))
	for _, load := range c.Loads {
		add("loader_events", object{"base": fmt.Sprintf("%#x", load.Address), "hash": hash(load.Hash), "type": load.Type})
	}
	for _, p := range c.Pipelines {
		add("pso", object{"api_pso_hash": codeobject.Hash(p.APIHash), "pipeline_hash": hash(p.Hash)})
	}
	for _, s := range c.Streams {
		add("streams", object{"shader_engine": s.ShaderEngine, "size": len(s.Tokens), "markers": describeMarkers(t, s.Tokens, s.Generation)})
	}
	o := object{"version": []uint32{le.Uint32(file[4:]), le.Uint32(file[8:])}, "gpu": c.Device.Name, "gfxip_level": c.Device.Level}
	for key, list := range lists {
		o[key] = list
	}
	return o
}

func TestSyntheticCaptureAsExpected(t *testing.T) {
	assertExpected(t, corpus.Testdata(t, "rgp", "mesa-rt-synthetic.rgp"), describe(t, synthetic(t)))
}

func TestCorpusCapturesAsExpected(t *testing.T) {
	for _, path := range glob(t, "*.rgp") {
		assertExpected(t, path, describe(t, read(t, path)))
	}
}

func TestCorpusStreamsAsExpected(t *testing.T) {
	generations := map[string]sqtt.Generation{"gfx950": sqtt.GFX9, "gfx1100": sqtt.GFX11, "gfx1200": sqtt.GFX12}
	for _, path := range glob(t, "streams/*.sqtt") {
		target, _, _ := strings.Cut(filepath.Base(path), "-")
		assertExpected(t, path, object{"markers": describeMarkers(t, read(t, path), generations[target])})
	}
}

func TestCorpusVerdicts(t *testing.T) {
	faulty := map[string]map[fault.Code]int64{
		"mesa22-stages-wrong.elf": {fault.StageMapping: 1},
		"mesa-stages.rgp":         {fault.StageMapping: 1},
		"mesa-rt-synthetic.rgp":   {fault.MissingBarrier: 1},
	}
	for _, path := range append(glob(t, "*.rgp"), glob(t, "code-objects/*.elf")...) {
		report, err := Check(t.Context(), read(t, path), Options{})
		require.NoError(t, err, path)
		want := faulty[filepath.Base(path)]
		assert.Equal(t, want, report.Totals, path)
		assert.Equal(t, want[fault.StageMapping] == 0, report.Valid, path)

		// Every count that llvm-readelf printed is in the report, and no other.
		var printed, got []string
		pattern := regexp.MustCompile(`\.(sgpr_count|vgpr_count): +(\d+)`)
		for _, match := range pattern.FindAllStringSubmatch(string(read(t, beside(path, ".notes.txt"))), -1) {
			printed = append(printed, match[1]+match[2])
		}
		add := func(r codeobject.Resources) {
			got = append(got, fmt.Sprint("sgpr_count", r.SGPRs), fmt.Sprint("vgpr_count", r.VGPRs))
		}
		for _, o := range report.CodeObjects {
			for _, stage := range o.Stages {
				add(stage.Resources)
			}
			for _, function := range o.Functions {
				add(function.Resources)
			}
		}
		assert.ElementsMatch(t, printed, got, path)
	}
}

func TestCorpusHSAKernels(t *testing.T) {
	for _, path := range glob(t, "tinygrad-*-gemm.rgp") {
		report, err := Check(t.Context(), read(t, path), Options{})
		require.NoError(t, err)
		assert.Equal(t, new(uint32(64)), report.CodeObjects[0].Stages[0].LDS)
		assert.Equal(t, "0x"+regexp.MustCompile(`"api_pso_hash": "0x(\w+)"`).FindStringSubmatch(string(read(t, beside(path, ".expected.json"))))[1],
			report.CodeObjects[0].Pipeline.String(), "the hash is that of the file")
	}
}
