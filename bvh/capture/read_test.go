package capture

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// hundred is the file "b" of the manifests here. Each byte is its own offset.
var hundred = func() (data []byte) {
	for i := range byte(100) {
		data = append(data, i)
	}
	return data
}()

func openManifest(text string, opts Options) (*bvh.Scene, error) {
	return openFiles(fstest.MapFS{manifestName: {Data: []byte(text)}, "b": {Data: hundred}, "dir/b": {Data: hundred}}, ".", opts)
}

func withStructure(keys string) string {
	return `{"version": 1, "structures": [{"name": "s", ` + keys + `}]}`
}

func withGeometry(keys string) string { return withStructure(`"geometries": [{` + keys + `}]`) }

func withVertices(keys string) string {
	return withGeometry(`"type": "triangles", "vertices": {` + keys + `}`)
}

func firstStructure(t *testing.T, manifest string) bvh.Structure {
	t.Helper()
	scene, err := openManifest(manifest, Options{})
	require.NoError(t, err, manifest)
	return scene.Structures[0]
}

func TestReferences(t *testing.T) {
	for _, c := range []struct {
		keys          string
		from, to      int
		count, stride int64
	}{
		{``, 0, 100, 8, 12},
		{`, "offset": 4`, 4, 100, 8, 12},
		{`, "offset": 4, "size": 23`, 4, 27, 1, 12},
		{`, "stride": 44`, 0, 100, 3, 44}, // the last element needs no padding
		{`, "format": "float16x4", "size": 14`, 0, 14, 2, 8},
		{`, "stride": 0, "count": 5`, 0, 100, 5, 0},
		{`, "offset": 100`, 100, 100, 0, 12},
		// These overrun the file, which is for a check to report.
		{`, "count": 1000`, 0, 100, 1000, 12},
		{`, "size": 120`, 0, 100, 10, 12},
		{`, "offset": 9223372036854775807`, 100, 100, 1, 12},
	} {
		a := firstStructure(t, withVertices(`"file": "b"`+c.keys)).Geometries[0].Vertices
		assert.Equal(t, hundred[c.from:c.to], a.Buffer.Bytes(), c.keys)
		assert.Equal(t, c.count, a.Count, c.keys)
		assert.Equal(t, c.stride, a.Stride, c.keys)
	}
	s := firstStructure(t, withStructure(`"layout": "tinybvh", "nodes": {"file": "b", "count": 2, "stride": 32}`))
	assert.Equal(t, hundred[:64], s.Nodes.Bytes())
}

func TestAbsentIsNotEmpty(t *testing.T) {
	assert.Nil(t, firstStructure(t, withStructure(`"splits": true`)).Geometries)
	assert.Equal(t, []bvh.Geometry{}, firstStructure(t, withStructure(`"geometries": []`)).Geometries)
	assert.False(t, firstStructure(t, withStructure(`"layout": "tinybvh"`)).Nodes.Present())
	assert.True(t, firstStructure(t, withStructure(`"layout": "tinybvh", "nodes": {"file": "b", "size": 0}`)).Nodes.Present())
}

func TestTransformsHoldWhatJSONLacks(t *testing.T) {
	m := firstStructure(t, withGeometry(`"type": "triangles", "vertices": {"file": "b"},
		"transform": ["NaN", "Infinity", "-inf", 0.1, 0, 0, 0, 0, 0, 0, 0, 0]`)).Geometries[0].Transform
	assert.True(t, math.IsNaN(float64(m[0])))
	assert.Equal(t, []float32{float32(math.Inf(1)), float32(math.Inf(-1)), 0.1}, m[1:4])
}

// malformedManifests maps a manifest to what its error must say.
var malformedManifests = map[string]string{
	`{"structures": []}`:                                                `"version" is missing`,
	`{"version": 1}`:                                                    `"structures" is missing`,
	`{"version": 1, "structures": {}}`:                                  "expected an array",
	`{"version": 1, "structures": [{}]}`:                                `"name" is missing`,
	`{"version": 1, "structure": []}`:                                   `did you mean "structures"`,
	withStructure(`"split": true`):                                      `did you mean "splits"`,
	withStructure(`"address": "0xfg"`):                                  "hexadecimal",
	withStructure(`"api": "metal"`):                                     `unknown api "metal"`,
	withStructure(`"roots": [-32]`):                                     "ascending",
	withStructure(`"nodes": {"file": "b"}`):                             `"layout" is missing`,
	withStructure(`"layout": "tinybvh", "nodes": "b"`):                  `such as {"file": "b"}`,
	withStructure(`"layout": 7`):                                        "expected a layout's name",
	withGeometry(`"type": "triangles"`):                                 `"vertices" is missing`,
	withGeometry(`"type": "spheres"`):                                   "unknown geometry type",
	withGeometry(`"type": "null", "boxes": {"file": "b"}`):              "does not belong",
	withGeometry(`"type": "null", "mask": 256`):                         "from 0 to 255",
	withVertices(`"offset": 0`):                                         `"file" is missing`,
	withVertices(`"file": "b", "strde": 12`):                            `did you mean "stride"`,
	withVertices(`"file": "b", "count": -1`):                            "vertices.count: expected a whole number",
	withVertices(`"file": "b", "stride": 0`):                            `needs a "count"`,
	withVertices(`"file": "b", "format": "uint32"`):                     "unknown format",
	withStructure(`"primitives": {"file": "b", "format": "described"}`): `"stride" is missing`,
}

func TestMalformedManifests(t *testing.T) {
	for manifest, cause := range malformedManifests {
		_, err := openManifest(manifest, Options{})
		assertMalformed(t, err, cause)
		assert.ErrorContains(t, err, "line 1, column", manifest)
	}
	for manifest, cause := range map[string]string{
		``:                                    "the file is empty",
		"{\"version\": 1,\n\"structures\": [": "line 2",
		withStructure(`"name": "t"`):          "given twice",
		withStructure(`"roots": [32, 32]`):    "ascending",
		withVertices(`"file": "B"`):           `the nearest name in the folder is "b"`,
		withVertices(`"file": "dir"`):         "it is a folder",
		withVertices(`"file": "dir\b"`):       `write a backslash as \\`,
		`{"version": 1, "structures": [{"name": "a"}, {"name": "a"}]}`: `also called "a"`,
	} {
		_, err := openManifest(manifest, Options{})
		assertMalformed(t, err, cause)
	}
}

func TestAnAddressThatPrintfRoundedIsRefused(t *testing.T) {
	_, err := Open(writeFiles(t, map[string]string{manifestName: withStructure(`"address": 1.39735e+14`)}), Options{})
	assertMalformed(t, err, "may have been rounded")
}

func TestUnsupportedManifests(t *testing.T) {
	_, err := openManifest(`{"version": 2, "trees": []}`, Options{})
	assertUnsupported(t, err, "reads version 1, not 2")
	_, err = openManifest(withStructure(`"layout": "tinybhv"`), Options{})
	assertUnsupported(t, err, `did you mean "tinybvh"`)
}

func TestLayoutOption(t *testing.T) {
	option := Options{Layout: mustLayout(t, "pbrt")}
	for second, want := range map[string][2]string{
		`"layout": "mine"`:       {"tinybvh", "pbrt"},
		`"nodes": {"file": "b"}`: {"tinybvh", "pbrt"},
		`"layout": "pbrt"`:       {"tinybvh", "pbrt"},
		`"layout": "madmann91"`:  {"pbrt", "pbrt"},
	} {
		scene, err := openManifest(withStructure(`"layout": "tinybvh"}, {"name": "t", `+second), option)
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{scene.Structures[0].Layout.Name(), scene.Structures[1].Layout.Name()}, second)
	}
}

func TestManifestsAsPeopleWriteThem(t *testing.T) {
	const clean = "{\"version\": 1,\n\"structures\": [{\"name\": \"né\", \"layout\": \"tinybvh\", \"address\": \"0xab00\",\n" +
		"\"nodes\": {\"file\": \"mes données/b\", \"offset\": 32}}]}\n"
	open := func(name, text string) *bvh.Scene {
		dir := writeFiles(t, map[string]string{"à voir/" + name: text, "à voir/mes données/b": string(hundred)})
		return mustOpen(t, filepath.Join(dir, "à voir", name), Options{})
	}
	want := open(manifestName, clean)
	require.Equal(t, uint64(0xab00), want.Structures[0].Address)
	replace := func(old, with string) string {
		require.Contains(t, clean, old)
		return strings.ReplaceAll(clean, old, with)
	}
	for what, text := range map[string]string{
		"mark": "\ufeff" + clean, "CRLF": replace("\n", "\r\n"), "UTF-16": utf16(t, clean),
		"backslashes": replace("/", `\\`), "dot": replace("mes ", "./mes "),
		"upper-case hex": replace("0xab00", "0XAB00"), "%p on Windows": replace("0xab00", "000000000000AB00"),
		"address as a number": replace(`"0xab00"`, fmt.Sprint(0xab00)), "float for an integer": replace("32", "32.0"),
		"trailing commas": replace("}}]}", ",},},],}"), "comment": "// frame 7\n" + clean,
		"null": replace(`"layout"`, `"geometries": null, "layout"`),
	} {
		assert.Equal(t, want, open(manifestName, text), what)
		assert.Equal(t, want, open("frame7.txt", text), what)
	}
}
