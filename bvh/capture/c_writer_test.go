package capture

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

func TestCWriter(t *testing.T) {
	for compiler, language := range map[string]string{"cc": "-xc -std=c99", "c++": "-xc++ -std=c++11 -Wold-style-cast"} {
		t.Run(compiler, func(t *testing.T) {
			work := t.TempDir()
			program, dir := filepath.Join(work, "writer.exe"), filepath.Join(work, "capture")
			args := strings.Fields(language + " -Wall -Wextra -Wconversion -Wshadow -pedantic -Werror testdata/writer.c")
			include := filepath.Join(corpus.Root(t), "cmd", "libbvhcheck", "include")
			out, err := exec.Command(corpus.Tool(t, compiler), append(args, "-I", include, "-o", program)...).CombinedOutput()
			require.NoError(t, err, "%s", out)

			run := exec.Command(program, dir)
			run.Dir = work
			out, err = run.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Regexp(t, `^the structure is NULL\s+a name, .* is NULL\s+the folder's path is .*\s+`+
				`cannot create capture.bin in no/such/parent: .+\s+a list is NULL.*\s+a buffer does not come from .*\s+$`, string(out))

			want := everyField(t)
			want.Structures[0].Geometries[0].Vertices.Stride = 2 // in C, 0 means tightly packed
			assert.Equal(t, want, mustOpen(t, dir, Options{}))
			assert.Equal(t, []string{"capture.bin", manifestName}, filesIn(t, dir))
			assert.NoError(t, validate(t, compileSchema(t, ""), mustRead(t, filepath.Join(dir, manifestName))))
		})
	}
}
