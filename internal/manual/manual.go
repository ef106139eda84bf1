// Package manual reads the project's Markdown pages, for the tests that keep them true.
package manual

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

// Pages returns the text of every page, by its path from the root of the repository.
func Pages(t testing.TB) map[string]string {
	t.Helper()
	root, pages := os.DirFS(corpus.Root(t)), map[string]string{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && !isManual(name):
			return fs.SkipDir
		case path.Ext(name) == ".md":
			text, err := fs.ReadFile(root, name)
			pages[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
			return err
		}
		return nil
	}))
	return pages
}

func isManual(folder string) bool {
	top, _, _ := strings.Cut(folder, "/")
	return slices.Contains([]string{".", "docs", "examples", "testdata"}, top) && path.Base(folder) != "node_modules"
}

// Block is a fenced block of a page, and the prose before it.
type Block struct{ Prose, Language, Code string }

// Blocks splits a page. The last block has only the prose that ends the page.
func Blocks(page string) (blocks []Block) {
	for part := range slices.Chunk(strings.Split(page, "\n```"), 2) {
		block := Block{Prose: part[0]}
		if len(part) == 2 {
			block.Language, block.Code, _ = strings.Cut(part[1], "\n")
		}
		blocks = append(blocks, block)
	}
	return blocks
}
