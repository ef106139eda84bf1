package custom_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// samples has a library's own output for each built-in description.
var samples = map[string]*custom.Layout{
	"aila-laine-far": custom.AilaLaine, "madmann91-far": custom.Madmann91, "pbrt-far": custom.PBRT,
	"three-mesh-bvh-far": custom.ThreeMeshBVH, "three-mesh-bvh-v0-groups": custom.ThreeMeshBVHV0,
}

func openSample(t testing.TB, name string) *bvh.Scene {
	return checktest.Open(t, corpus.InMemory(t, corpus.Testdata(t, "layouts", name)))
}

func TestBuiltInLayouts(t *testing.T) {
	for name, layout := range samples {
		t.Run(name, func(t *testing.T) {
			scene := openSample(t, name)
			s := &scene.Structures[0]
			require.Same(t, layout, s.Layout)
			requireSound(t, scene)
			bare := sceneOf(layout, bvh.Structure{Nodes: s.Nodes, Roots: s.Roots}) // which is quicker
			requireEveryCutFails(t, bare, &bare.Structures[0].Nodes, s.Nodes.Size())
			requireSomeCutsAgree(t, scene, &s.Nodes, s.Nodes.Size())

			s.Layout = parse(t, layout.Text())
			assert.Equal(t, layout.Name(), s.Layout.Name())
			requireSound(t, scene)
			shift(s.Nodes, 0, 0.5)
			requireFinding(t, scene, fault.OutsideBox)
		})
	}
}

func TestSplitAxisAndAlignment(t *testing.T) {
	for _, c := range []struct {
		sample       string
		offset       int
		sound, wrong uint8
		want         string
	}{
		{"pbrt-far", 30, 2, 3, `the field "split_axis" is 0x3`},
		{"three-mesh-bvh-far", 28, 2, 3, `the field "split_axis" is 0x3`},
		{"three-mesh-bvh-v0-groups", 28, 2, 3, `the field "split_axis" is 0x3`},
	} {
		scene := openSample(t, c.sample)
		poke(scene.Structures[0].Nodes, c.offset, c.sound)
		requireSound(t, scene)
		poke(scene.Structures[0].Nodes, c.offset, c.wrong)
		assert.Contains(t, requireFinding(t, scene, fault.BadField).Message, c.want)
	}
	scene := openSample(t, "three-mesh-bvh-v0-groups")
	scene.Structures[0].Nodes.Bytes()[24]++
	assert.Contains(t, requireFinding(t, scene, fault.BadField).Message, `the field "link"`)
}

func TestALeafCountThatWrapped(t *testing.T) {
	report := checktest.Check(t, checktest.Open(t, os.DirFS(corpus.Path(t, "engines", "defect-three-count-wraps"))), check.Options{})
	assert.Equal(t, map[fault.Code]int64{fault.Lost: 65536}, report.Totals)
	assert.EqualValues(t, 4, *report.Findings[0].Primitive)
}

func TestVersion1StillOpens(t *testing.T) {
	text, err := os.ReadFile(corpus.Testdata(t, "v1", "layout.json"))
	require.NoError(t, err)
	requireSound(t, sceneOf(parse(t, string(text)), glslPathTracer(newWorld())...))
}

func allDescriptions(t testing.TB) (texts []string) {
	for _, pattern := range []string{"docs/layouts/*.json", "bvh/custom/layouts/*.json", "testdata/v1/layout.json"} {
		paths, err := filepath.Glob(filepath.Join(corpus.Root(t), filepath.FromSlash(pattern)))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			texts = append(texts, string(text))
		}
	}
	return texts
}

func TestSchema(t *testing.T) {
	path := filepath.Join(corpus.Root(t), "docs", "schemas", "layout.schema.json")
	schema, err := jsonschema.NewCompiler().Compile(path)
	require.NoError(t, err)
	validate := func(text []byte) error {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		require.NoError(t, err)
		return schema.Validate(value)
	}
	for _, text := range allDescriptions(t) {
		layout := parse(t, text)
		standard, err := json.Marshal(layout)
		require.NoError(t, err)
		assert.NoError(t, validate(standard), layout.Name())
		assert.Equal(t, layout.Description(), parse(t, string(standard)).Description())
	}
	assert.Error(t, validate([]byte(edited(t, "stride", "strde"))))
	assert.Error(t, validate([]byte(edited(t, "uint32", "uint23"))))
}

func TestEveryKeyIsDocumented(t *testing.T) {
	read := func(path ...string) string {
		text, err := os.ReadFile(filepath.Join(corpus.Root(t), filepath.Join(path...)))
		require.NoError(t, err)
		return string(text)
	}
	page, schema := read("docs", "describing.md"), read("docs", "schemas", "layout.schema.json")
	for _, tag := range strings.Split(read("bvh", "custom", "description.go"), "`json:\"")[1:] {
		key := tag[:strings.IndexAny(tag, `,"`)]
		assert.True(t, strings.Contains(page, "`"+key+"`"), "the manual lacks %s", key)
		assert.True(t, strings.Contains(schema, `"`+key+`":`), "the schema lacks %s", key)
	}
}

func TestMistakesInAManifestHaveTheirLine(t *testing.T) {
	files := corpus.InMemory(t, corpus.Testdata(t, "layouts", "pbrt-far"))
	manifest := files["capture.json"]
	line := bytes.Count(manifest.Data[:bytes.Index(manifest.Data, []byte(`"pbrt"`))], []byte("\n"))
	manifest.Data = bytes.Replace(manifest.Data, []byte(`"pbrt"`), []byte(strings.Repeat("\n", 20-line)+edited(t, "count > 0", "cont > 0")), 1)
	_, err := capture.OpenFS(files, ".", capture.Options{})
	assert.ErrorContains(t, err, `line 32, column 18: structures[0].layout.node.leaf.if: unknown name "cont"`)
}

func FuzzDescription(f *testing.F) {
	nodes := plainTree(newWorld().models[0]).Nodes.Bytes()
	for _, text := range append(allDescriptions(f), plain) {
		f.Add(text, nodes)
	}
	f.Fuzz(func(t *testing.T, text string, data []byte) { runDescription(t, text, data) })
}

// runDescription reports whether a description compiles. If so, it checks a scene whose every buffer is data.
func runDescription(t *testing.T, text string, data buffer) bool {
	layout, err := custom.Parse([]byte(text))
	if err != nil {
		return false
	}
	d, w := layout.Description(), worldOf(8, 8)
	buffers := map[string]bvh.Buffer{}
	for word := range strings.SplitSeq(text, `"`) {
		buffers[word] = data.whole()
	}
	var structures []bvh.Structure
	for _, m := range w.models {
		structures = append(structures, m.structure(nil))
	}
	if d.Instance != nil {
		structures = append(structures, w.top(nil, data, int64(d.Instance.Stride)))
	}
	for i := range structures {
		structures[i].Buffers = buffers
	}
	// A refusal is as good as a report. A GPU would compile a kernel for each description.
	_, _ = check.Scene(t.Context(), sceneOf(layout, share(structures, data, data)...), check.Options{Threads: 1})
	return true
}

func TestTheManualsFirstExample(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "describing.md"))
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```json(.*?)```").FindAllSubmatch(page, 2)
	s := plainTree(newWorld().models[0])
	requireSound(t, checktest.Open(t, fstest.MapFS{
		"layout.json": {Data: blocks[0][1]}, "capture.json": {Data: blocks[1][1]},
		"nodes.bin": {Data: s.Nodes.Bytes()}, "prims.bin": {Data: s.Primitives.Buffer.Bytes()},
		"vertices.bin": {Data: s.Geometries[0].Vertices.Buffer.Bytes()}, "indices.bin": {Data: s.Geometries[0].Indices.Buffer.Bytes()},
	}))
}
