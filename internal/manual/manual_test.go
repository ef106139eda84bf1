package manual

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var (
	link        = regexp.MustCompile(`\]\(([^):]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// inProse returns the first group of each match outside the fenced blocks.
func inProse(page string, pattern *regexp.Regexp) (found []string) {
	for _, block := range Blocks(page) {
		for _, match := range pattern.FindAllStringSubmatch(block.Prose, -1) {
			found = append(found, match[1])
		}
	}
	return found
}

// anchors spells a page's headings as GitHub does.
func anchors(page string) []string {
	titles := inProse(page, heading)
	for i, title := range titles {
		titles[i] = strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	}
	return titles
}

func TestLinksLeadSomewhere(t *testing.T) {
	root, pages, linked := corpus.Root(t), Pages(t), map[string]bool{}
	require.Contains(t, pages, "README.md")
	for name, page := range pages {
		for _, target := range inProse(page, link) {
			file, anchor, hasAnchor := strings.Cut(target, "#")
			if file == "" {
				file = name
			} else {
				file = path.Join(path.Dir(name), file)
				linked[file] = true
			}
			_, err := os.Stat(filepath.Join(root, filepath.FromSlash(file)))
			if assert.NoError(t, err, "%s links to %s", name, target) && hasAnchor {
				assert.Contains(t, anchors(pages[file]), anchor, "%s links to %s", name, target)
			}
		}
	}
	for name := range pages {
		assert.True(t, linked[name] || path.Base(name) == "README.md", "no page links to %s", name)
	}
}
