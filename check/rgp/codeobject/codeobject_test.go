package codeobject

import (
	"bytes"
	"debug/elf"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func read(t testing.TB, path string) []byte {
	file, err := os.ReadFile(path)
	require.NoError(t, err)
	return file
}

func sample() *Object {
	return &Object{
		Target: "gfx1100", Hash: [2]Hash{1 << 63, 7},
		Shaders: []Shader{
			{Stage: Vertex, Hardware: []HardwareStage{GS}, Hash: [2]Hash{1}},
			{Stage: GalliumFragment.Mesa(), Hardware: []HardwareStage{PS}, Hash: [2]Hash{2}},
		},
		Stages: []Stage{
			{Hardware: VS, EntryPoint: "no_lds", Code: []byte{1, 2, 3, 4}},
			{Hardware: GS, EntryPoint: "_amdgpu_gs_main", Resources: Resources{24, 16, 0, new(uint32(0))}, WavefrontSize: 64},
			{Hardware: PS, EntryPoint: "_amdgpu_ps_main", Resources: Resources{16, 8, 512, new(uint32(4608))}, Code: []byte{5, 6, 7, 8}},
		},
		Functions: []Function{{Name: "traversal", Subtype: "Traversal", StackSize: 32, Resources: Resources{LDS: new(uint32(65536))}}},
	}
}

func written(t testing.TB) []byte {
	file, err := sample().MarshalBinary()
	require.NoError(t, err)
	return file
}

func TestRoundTrip(t *testing.T) {
	want := sample()
	for i := range want.Stages {
		want.Stages[i].Code = nil
	}
	got, err := Parse(written(t))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	text, err := json.Marshal(got)
	require.NoError(t, err)
	assert.Equal(t, 3, bytes.Count(text, []byte("lds_size")), "an absent size is left out, and 0 is kept")
	var back Object
	require.NoError(t, json.Unmarshal(text, &back))
	assert.Equal(t, want, &back)
}

func TestSymbolsPointAtTheCode(t *testing.T) {
	f, err := elf.NewFile(bytes.NewReader(written(t)))
	require.NoError(t, err)
	symbols, err := f.Symbols()
	require.NoError(t, err)
	text, err := f.Section(".text").Data()
	require.NoError(t, err)
	require.Len(t, symbols, 3)
	assert.Equal(t, "_amdgpu_ps_main", symbols[2].Name)
	assert.Equal(t, []byte{5, 6, 7, 8}, text[symbols[2].Value:][:symbols[2].Size])
}

// notes returns what llvm-readelf prints of a file's metadata.
func notes(t *testing.T, file []byte) string {
	tool := corpus.Tool(t, "llvm-readelf")
	path := filepath.Join(t.TempDir(), "object.elf")
	require.NoError(t, os.WriteFile(path, file, 0o600))
	out, err := exec.Command(tool, "--notes", "--symbols", path).CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.NotContains(t, string(out), "warning")
	_, metadata, found := bytes.Cut(out, []byte("AMDGPU Metadata:"))
	require.True(t, found, "%s", out)
	return string(metadata)
}

func TestLLVMShowsTheLDSSizes(t *testing.T) {
	var sizes []string
	for _, match := range regexp.MustCompile(`\.lds_size: +(\d+)`).FindAllStringSubmatch(notes(t, written(t)), -1) {
		sizes = append(sizes, match[1])
	}
	assert.Equal(t, []string{"0", "4608", "65536"}, sizes)
}

func TestLLVMReadsOursAsMesas(t *testing.T) {
	mesas := read(t, corpus.Testdata(t, "rgp", "mesa22-stages-right.elf"))
	object, err := Parse(mesas)
	require.NoError(t, err)
	ours, err := object.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, notes(t, mesas), notes(t, ours))
}

func TestRecordedLDS(t *testing.T) {
	for name, want := range map[string]string{
		"llvm14-gfx1030-compute":    "gfx1030 cs=4096",
		"llvm19-gfx1030-compute":    "gfx1030 cs=4096",
		"llvm19-gfx1030-functions":  "gfx1030 cs=8192 closest_hit=0 miss=0",
		"llvm14-gfx1030-library":    "gfx1030 closest_hit=0 traversal=256",
		"llvm19-gfx1100-compute-v3": "gfx1100 cs=4608",
		"llvm19-gfx1200-compute-v3": "gfx1200 cs=4608",
		"llvm19-gfx1100-tess-v3":    "gfx1100 hs=2048 gs=1024 ps=0",
		"llvm14-gfx1030-vs-ps":      "gfx1030 vs ps",
		"mesa22-stages-right":       "gfx1100 vs ps",
	} {
		object, err := Parse(read(t, corpus.Path(t, "rgp", "code-objects", name+".elf")))
		require.NoError(t, err, name)
		got := string(object.Target)
		add := func(name string, lds *uint32) {
			if got += " " + name; lds != nil {
				got += fmt.Sprint("=", *lds)
			}
		}
		for _, stage := range object.Stages {
			add(string(stage.Hardware), stage.LDS)
		}
		for _, function := range object.Functions {
			add(function.Name, function.LDS)
		}
		assert.Equal(t, want, got, name)
	}
}

func TestNumberings(t *testing.T) {
	assert.False(t, reflect.TypeFor[GalliumStage]().AssignableTo(reflect.TypeFor[MesaStage]()))
	var converted []MesaStage
	for s := GalliumVertex; s <= GalliumCompute; s++ {
		converted = append(converted, s.Mesa())
	}
	assert.Equal(t, []MesaStage{0, 4, 3, 1, 2, 5}, converted)
	assert.Empty(t, GalliumStage(6).Mesa().Hardware())
	assert.Equal(t, "compute", Miss.String())
}

func TestMisplaced(t *testing.T) {
	for _, c := range []struct {
		stage    MesaStage
		hardware []HardwareStage
		want     HardwareStage
	}{
		{Vertex, []HardwareStage{HS}, ""},
		{Vertex, []HardwareStage{PS}, PS},
		{Geometry, []HardwareStage{GS, VS}, ""},
		{Geometry, []HardwareStage{VS}, VS},
		{ClosestHit, []HardwareStage{CS}, ""},
		{Mesh, []HardwareStage{CS}, CS},
		{MesaStage(GalliumFragment), []HardwareStage{PS}, PS},
		{MesaStage(GalliumTessControl), []HardwareStage{HS}, HS},
		{MesaStage(GalliumTessEvaluation), []HardwareStage{GS}, GS},
	} {
		got, found := (&Shader{Stage: c.stage, Hardware: c.hardware}).Misplaced()
		assert.Equal(t, c.want, got, "%v", c)
		assert.Equal(t, c.want != "", found)
	}
}

func TestWriterRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*Object){
		"unknown target":                 func(o *Object) { o.Target = "gfx1" },
		"hull shader cannot run on":      func(o *Object) { o.Shaders[1].Stage = MesaStage(GalliumFragment) },
		"has no hardware stage":          func(o *Object) { o.Shaders[1].Hardware = nil },
		"two shaders would be recorded":  func(o *Object) { o.Shaders[1] = o.Shaders[0] },
		"unknown hardware stage":         func(o *Object) { o.Stages[0].Hardware = ".vs" },
		"stage ps is given twice":        func(o *Object) { o.Stages[0].Hardware = PS },
		"holds a NUL":                    func(o *Object) { o.Stages[0].EntryPoint = "a\x00" },
		`"traversal" is given twice`:     func(o *Object) { o.Functions = append(o.Functions, o.Functions[0]) },
		"MesaStage(255) shader cannot r": func(o *Object) { o.Shaders[0].Stage = GalliumStage(9).Mesa() },
	} {
		o := sample()
		spoil(o)
		_, err := o.MarshalBinary()
		assert.ErrorContains(t, err, want)
	}
}

func TestDamagedMetadata(t *testing.T) {
	stage := func(entry table) []byte {
		b, err := msgpack.Marshal(table{"amdpal.pipelines": []any{table{".hardware_stages": table{".cs": entry}}}})
		require.NoError(t, err)
		return b
	}
	for _, c := range []struct {
		note []byte
		want string
	}{
		{bytes.Repeat([]byte{0x91}, 1<<20), "nests deeper"},
		{[]byte{0xdd, 0x7f, 0xff, 0xff, 0xff, 1}, "ends in the middle"},
		{[]byte{0xdf, 0x7f, 0xff, 0xff, 0xff, 1}, "ends in the middle"},
		{[]byte{0xdb, 0x7f, 0xff, 0xff, 0xff, 1}, "ends in the middle"},
		{[]byte{0x01}, "is not a map"},
		{[]byte{0x80}, "no PAL or HSA metadata"},
		{stage(table{".lds_size": -1}), `".lds_size" is not an unsigned integer`},
		{stage(table{".lds_size": uint64(1 << 32)}), "does not fit 32 bits"},
	} {
		assert.ErrorContains(t, new(Object).readMetadata(c.note), c.want)
	}
	for want, note := range map[string][]byte{
		"more values than the limit": append([]byte{0xdd, 0, 0x40, 0, 0}, bytes.Repeat([]byte{0x80}, maxValues)...),
		"limit of 64 MiB":            make([]byte, maxMetadata+1),
		"limit of 65536":             append([]byte("\x81\xaeamdhsa.kernels\xdd\x00\x01\x00\x01"), bytes.Repeat([]byte{0xc0}, maxPrograms+1)...),
		"ends in the middle":         {0xdd, 0, 0x30, 0, 0},
	} {
		assert.Less(t, allocs.Bytes(func() { assert.ErrorContains(t, new(Object).readMetadata(note), want) }), 2<<20, want)
	}
}

func TestDamagedELF(t *testing.T) {
	file := written(t)
	for n := 4; n < len(file); n++ {
		_, err := Parse(file[:n])
		require.ErrorContains(t, err, "truncated", "%d bytes", n)
	}
	noteSection := len(file) - sectionSize
	note := int(le.Uint64(file[noteSection+24:]))
	for _, c := range []struct {
		offset int
		want   string
	}{
		{0, "not an ELF file"}, {18, "not for a 64-bit AMD GPU"}, {58, "section headers have"},
		{noteSection + 39, "section 4 has"}, {note + 7, "runs past the end"}, {note + 8, "no PAL or HSA metadata"},
	} {
		damaged := slices.Clone(file)
		damaged[c.offset] ^= 0x80
		_, err := Parse(damaged)
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(written(f))
	for _, name := range []string{"mesa22-stages-wrong", "llvm14-gfx1030-compute", "llvm19-gfx1100-tess-v3"} {
		f.Add(read(f, corpus.Testdata(f, "rgp", name+".elf")))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		object, err := Parse(file)
		if err != nil {
			return
		}
		if file, err = object.MarshalBinary(); err == nil {
			again, err := Parse(file)
			require.NoError(t, err)
			require.Len(t, again.Stages, len(object.Stages))
		}
	})
}

func ExampleObject_MarshalBinary() {
	object := Object{
		Target:  "gfx1100",
		Shaders: []Shader{{Stage: GalliumFragment.Mesa(), Hardware: []HardwareStage{PS}}},
		Stages:  []Stage{{Hardware: PS, WavefrontSize: 64, Resources: Resources{SGPRs: 16, VGPRs: 8, LDS: new(uint32(1024))}}},
	}
	file, err := object.MarshalBinary()
	if err != nil {
		panic(err)
	}
	back, err := Parse(file)
	if err != nil {
		panic(err)
	}
	fmt.Println(back.Shaders[0].Stage, back.Stages[0].EntryPoint, *back.Stages[0].LDS)
	// Output: pixel _amdgpu_ps_main 1024
}
