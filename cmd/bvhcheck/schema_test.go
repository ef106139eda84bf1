package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

// validateReport holds a report to the schema. The published schema lets later
// releases add keys; this one's reports must have none that it does not describe.
func validateReport(t *testing.T, report string) error {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(corpus.Root(t), "docs", "schemas", "report.schema.json"))
	require.NoError(t, err)
	var document map[string]any
	require.NoError(t, json.Unmarshal(text, &document))
	document["additionalProperties"] = false
	for _, name := range []string{"finding", "note", "run", "disagreement", "event", "codeObject"} {
		document["$defs"].(map[string]any)[name].(map[string]any)["additionalProperties"] = false
	}
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("urn:report", document))
	schema, err := compiler.Compile("urn:report")
	require.NoError(t, err)
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(report))
	require.NoError(t, err)
	return schema.Validate(value)
}

func frozenReport(t *testing.T) string {
	text, err := os.ReadFile(corpus.Testdata(t, "v1", "report.json"))
	require.NoError(t, err)
	return string(text)
}

func TestTheFrozenReportOpensWhole(t *testing.T) {
	frozen := frozenReport(t)
	require.NoError(t, validateReport(t, frozen))
	decoder := json.NewDecoder(strings.NewReader(frozen))
	decoder.DisallowUnknownFields()
	var report check.Report
	require.NoError(t, decoder.Decode(&report))
	again, err := json.Marshal(report)
	require.NoError(t, err)
	assert.JSONEq(t, frozen, string(again))
}

func TestTheSchemaRefusesWrongReports(t *testing.T) {
	for right, wrong := range map[string]string{
		`"version": 1`:        `"version": 2`,
		`"valid": false`:      `"valid": true`,
		`"severity": "error"`: `"severity": "off"`,
		`"offset": `:          `"offset": -`,
		`"seconds"`:           `"time"`,
	} {
		assert.Error(t, validateReport(t, strings.ReplaceAll(frozenReport(t), right, wrong)), wrong)
	}
}

func TestReportsOnRealCapturesFitTheSchema(t *testing.T) {
	paths, err := filepath.Glob(corpus.Testdata(t, "layouts", "*", "capture.json"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	o := invoke(t, statusValid, append([]string{"check", "--format", "json", "--quality"}, paths...)...)
	assert.Len(t, o.reports(t), len(paths))
}

func TestWitnessesFitTheSchema(t *testing.T) {
	scene, err := scenes.Demo(t.Context())
	require.NoError(t, err)
	scenes.DamageDemo(scene)
	report := invoke(t, statusInvalid, "check", savedScene(t, scene), "--witness", "--format", "json").reports(t)[0]
	assert.NotNil(t, report.Findings[0].Witness)
}
