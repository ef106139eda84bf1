package capture

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestCorpusSurvivesARoundTripAndFitsTheSchema(t *testing.T) {
	schema := compileSchema(t, "")
	for _, family := range corpus.Families {
		for _, c := range corpus.Captures(t, family) {
			t.Run(family+"/"+c.Name, func(t *testing.T) {
				t.Parallel() // most of the time is a wait for the disk
				scene := mustOpen(t, c.Dir, Options{})
				dir := filepath.Join(t.TempDir(), "copy")
				require.NoError(t, Write(dir, scene))
				assert.Equal(t, scene, mustOpen(t, dir, Options{}))
				for _, dir := range []string{c.Dir, dir} {
					assert.NoError(t, validate(t, schema, mustRead(t, filepath.Join(dir, manifestName))))
				}
			})
		}
	}
}

func TestDamagedCapturesLoadUnlessAFormatIsUnknown(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range append(corpus.Faults(t, family), corpus.Variants(t, family)...) {
			opened, err := OpenFS(c.FS(t), ".", Options{})
			if strings.Contains(c.What, "format is unknown") {
				require.ErrorAs(t, err, new(*FormatError), c.ID)
				assert.ErrorContains(t, err, "unknown format", c.ID)
			} else if assert.NoError(t, err, c.ID) {
				require.NoError(t, opened.Close())
			}
		}
	}
}
