package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/manual"
)

// TestTheManualsCommands runs those that name a file in testdata. A page shows their
// output after a "$" line in a console block, or as a plain block right below.
func TestTheManualsCommands(t *testing.T) {
	pages, root := manual.Pages(t), t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(root, "testdata"), os.DirFS(corpus.Testdata(t))))
	ran := 0
	for name, page := range pages {
		blocks := manual.Blocks(page)
		for i, block := range blocks {
			if block.Language != "sh" && block.Language != "console" || !strings.Contains(block.Code, "testdata/") {
				continue
			}
			script, shown := block.Code, ""
			if block.Language == "console" {
				script, shown, _ = strings.Cut(strings.TrimPrefix(script, "$ "), "\n")
			} else if next := blocks[i+1]; next.Language == "" && strings.TrimSpace(next.Prose) == "" {
				shown = next.Code
			}
			t.Run(name, func(t *testing.T) {
				t.Chdir(root)
				printed := strings.Split(runScript(t, script), "\n")
				for line := range strings.Lines(shown) {
					if line = strings.TrimSuffix(line, "\n"); strings.TrimSpace(line) != "..." {
						assert.Contains(t, printed, line)
					}
				}
			})
			ran++
		}
	}
	assert.NotZero(t, ran)
}

// runScript knows cd and bvhcheck, and returns all that was printed.
func runScript(t *testing.T, script string) (printed string) {
	for line := range strings.Lines(script) {
		line, _, _ = strings.Cut(line, " #")
		switch words := strings.Fields(strings.TrimPrefix(line, "bin/")); {
		case len(words) == 2 && words[0] == "cd":
			t.Chdir(words[1])
		case len(words) > 0 && words[0] == "bvhcheck":
			o := invokeWith(t.Context(), words[1:]...)
			require.Contains(t, []int{statusValid, statusInvalid}, o.status, "%s%s", line, o.stderr)
			printed += o.stdout
		}
	}
	return printed
}
