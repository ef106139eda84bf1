package capture

import (
	"bytes"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func compileSchema(t testing.TB, fragment string) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(filepath.Join(corpus.Root(t), "docs", "schemas", "capture.schema.json") + fragment)
	require.NoError(t, err)
	return schema
}

func validate(t testing.TB, schema *jsonschema.Schema, manifest []byte) error {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(manifest))
	require.NoError(t, err)
	return schema.Validate(value)
}

func TestSchemaAcceptsWhatWeWriteAndFroze(t *testing.T) {
	schema, written := compileSchema(t, ""), t.TempDir()
	require.NoError(t, Write(written, everyField(t)))
	for _, dir := range []string{written, corpus.Testdata(t, "v1", "capture")} {
		assert.NoError(t, validate(t, schema, mustRead(t, filepath.Join(dir, manifestName))))
	}
}

func TestSchemaRefusesWhatTheReaderRefuses(t *testing.T) {
	schema := compileSchema(t, "")
	for manifest := range malformedManifests {
		assert.Error(t, validate(t, schema, []byte(manifest)), manifest)
	}
}

func TestSchemaHasTheReadersKeysAndFormats(t *testing.T) {
	keysOf := func(object any, more ...string) []string {
		for field := range reflect.TypeOf(object).Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				more = append(more, name)
			}
		}
		return more
	}
	for fragment, keys := range map[string][]string{
		"": keysOf(manifestKeys{}), "#/$defs/structure": keysOf(structureKeys{}, "geometries"),
		"#/$defs/geometry": keysOf(geometryKeys{}), "#/$defs/array": keysOf(reference{}),
	} {
		assert.ElementsMatch(t, keys, slices.Collect(maps.Keys(compileSchema(t, fragment).Properties)), fragment)
	}
	for array, formats := range map[string][]bvh.Format{
		"structure/properties/primitives": primitiveFormats, "geometry/properties/vertices": vertexFormats,
		"geometry/properties/indices": indexFormats, "geometry/properties/instances": instanceFormats,
		"geometry/properties/boxes": slices.Concat(boxFormats, cornerFormats), "geometry/properties/maxima": cornerFormats,
	} {
		var names []any
		for _, f := range formats {
			names = append(names, f.String())
		}
		assert.Equal(t, names, compileSchema(t, "#/$defs/"+array).Properties["format"].Enum.Values, array)
	}
}
