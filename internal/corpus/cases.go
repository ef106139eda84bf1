package corpus

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

// Families lists the corpus's folders that hold captures.
var Families = []string{"xe", "grl", "anv", "radv", "lavapipe", "engines"}

// Capture is a capture's folder in the corpus.
type Capture struct {
	Name string // within its family, such as "terrain" or "broken/row"
	Dir  string
}

// Defective reports whether the capture is a builder's own faulty output.
func (c Capture) Defective() bool {
	return strings.HasPrefix(c.Name, "defect-") || strings.HasPrefix(c.Name, "broken/")
}

// Captures lists a family's captures, sorted by name.
func Captures(t testing.TB, family string) []Capture {
	t.Helper()
	root := Path(t, family)
	var captures []Capture
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if dir, ok := strings.CutSuffix(name, "/capture.json"); ok {
			captures = append(captures, Capture{Name: dir, Dir: filepath.Join(root, dir)})
		}
		return err
	}))
	require.NotEmpty(t, captures, family)
	return captures
}

// Case is a patched copy of a capture.
type Case struct {
	ID      string `json:"id"`
	Capture string `json:"capture"`
	What    string `json:"what"`
	// Check is the pass of a reference checker that caught the fault. It is not binding.
	Check   string `json:"check"`
	GRLCode string `json:"grl_code"`
	// An error must be reported in Structure at one of Offsets. Where Offsets is
	// empty or names only a header, a refusal with the cause is right too.
	Structure string  `json:"structure"`
	Offsets   []int64 `json:"offsets"`
	Patches   []Patch `json:"patches"`

	Dir string `json:"-"` // the folder of the clean capture
}

// Patch overwrites bytes of a file, or cuts it short.
type Patch struct {
	File     string `json:"file"`
	Offset   int    `json:"offset"`
	Hex      string `json:"hex"`
	Truncate *int   `json:"truncate"`
}

// Faults returns a family's damaged copies. Some families have none.
func Faults(t testing.TB, family string) []Case {
	t.Helper()
	return readCases(t, family, "faults.json")
}

// Variants returns a family's patched copies that are still valid. Most families have none.
func Variants(t testing.TB, family string) []Case {
	t.Helper()
	return readCases(t, family, "variants.json")
}

func readCases(t testing.TB, family, file string) []Case {
	t.Helper()
	root := Path(t, family)
	require.DirExists(t, root)
	data, err := os.ReadFile(filepath.Join(root, file))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	require.NoError(t, err)
	var cases []Case
	require.NoError(t, json.Unmarshal(data, &cases))
	for i := range cases {
		cases[i].Dir = filepath.Join(root, cases[i].Capture)
	}
	return cases
}

// FS returns the patched capture in memory, for capture.OpenFS or os.CopyFS.
func (c Case) FS(t testing.TB) fstest.MapFS {
	t.Helper()
	files := InMemory(t, c.Dir)
	for _, p := range c.Patches {
		file := files[p.File]
		require.NotNil(t, file, "%s patches %s, which does not exist", c.ID, p.File)
		if p.Truncate != nil {
			require.LessOrEqual(t, *p.Truncate, len(file.Data), c.ID)
			file.Data = file.Data[:*p.Truncate]
			continue
		}
		patch, err := hex.DecodeString(p.Hex)
		require.NoError(t, err, c.ID)
		file.Data = append(file.Data, make([]byte, max(0, p.Offset+len(patch)-len(file.Data)))...)
		copy(file.Data[p.Offset:], patch)
	}
	return files
}

// InMemory returns a copy of a folder, which the test may damage.
func InMemory(t testing.TB, dir string) fstest.MapFS {
	t.Helper()
	files, source := fstest.MapFS{}, os.DirFS(dir)
	require.NoError(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(source, name)
		files[name] = &fstest.MapFile{Data: data, Mode: 0o644}
		return err
	}))
	return files
}
