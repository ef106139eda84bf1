package baseline

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"

	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
)

var (
	record  = flag.Bool("record", false, "add new declarations to the baselines")
	mayDrop = flag.Bool("break", false, "with -record, also drop those that are gone")
)

// missing returns the lines of want that have lacks.
func missing(want, have []string) []string {
	return slices.DeleteFunc(slices.Clone(want), func(line string) bool { return slices.Contains(have, line) })
}

func TestPromisesAreKept(t *testing.T) {
	for file, list := range map[string]func(*testing.T) []string{"go-api.txt": goAPI, "c-api.txt": cAPI} {
		t.Run(file, func(t *testing.T) {
			path := filepath.Join(corpus.Root(t), "testdata", "v1", file)
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			promised, now := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), list(t)
			slices.Sort(now)
			if broken := missing(promised, now); len(broken) > 0 && !*mayDrop {
				require.Fail(t, "these were removed or changed, which breaks users' programs", strings.Join(broken, "\n"))
			}
			if *record {
				require.NoError(t, atomicfile.WriteFile(path, []byte(strings.Join(slices.Compact(now), "\n")+"\n")))
			} else if added := missing(now, promised); len(added) > 0 {
				t.Logf("these are new; \"make baseline\" records them:\n%s", strings.Join(added, "\n"))
			}
		})
	}
}

func goAPI(t *testing.T) (lines []string) {
	config := &packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedModule, Dir: corpus.Root(t)}
	all, err := packages.Load(config, "./...")
	require.NoError(t, err)
	var public []string
	for _, pkg := range all {
		if pkg.Name != "main" && len(pkg.GoFiles) > 0 && !strings.Contains(pkg.PkgPath, "/internal") && !isPlumbing(pkg) {
			public = append(public, pkg.PkgPath)
			_, err := os.ReadDir(pkg.Dir) // so that Go's test cache notices a change
			require.NoError(t, err)
		}
	}
	config.Mode |= packages.NeedTypes
	loaded, err := packages.Load(config, public...)
	require.NoError(t, err)
	for _, pkg := range loaded {
		require.Empty(t, pkg.Errors)
		lines = append(lines, GoAPI(pkg.Types, pkg.Module.Path)...)
	}
	// The benchmark's probe says that it may change.
	return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "gpu: method (*Device) TimeRead(") })
}

// isPlumbing tells the backends' packages, whose declarations take internal types and serve only check and gpu.
func isPlumbing(pkg *packages.Package) bool {
	return pkg.PkgPath == pkg.Module.Path+"/cpu" || pkg.PkgPath == pkg.Module.Path+"/shaders"
}

// Structs with a stamp may grow, and so may those that the library owns, and those that are never linked.
var growing = regexp.MustCompile(`^bvhcheck_(geometry|structure|scene|options|finding|witness|summary)$|^bvhcap_`)

func cAPI(t *testing.T) (lines []string) {
	for _, name := range []string{"bvhcheck.h", "bvhcheck_capture.h"} {
		text, err := os.ReadFile(filepath.Join(corpus.Root(t), "cmd", "libbvhcheck", "include", name))
		require.NoError(t, err)
		public, _, _ := strings.Cut(string(text), "/* What follows is the implementation.")
		lines = append(lines, CHeader(public, growing.MatchString)...)
	}
	return lines
}

// edit is a change to a source, and whether it breaks a user.
type edit struct {
	from, to string
	breaks   bool
}

func tryEdits(t *testing.T, source string, list func(string) []string, edits ...edit) {
	for _, e := range edits {
		require.Contains(t, source, e.from)
		assert.Equal(t, e.breaks, len(missing(list(source), list(strings.Replace(source, e.from, e.to, 1)))) > 0, "%q to %q", e.from, e.to)
	}
}

func TestGoChangesAreToldFromAdditions(t *testing.T) {
	const source = `package p; const C = 1; type I interface{ M() }; type S struct{ A int; b int }; func (S) M() {}; func F(x int) {}`
	tryEdits(t, source, func(source string) []string {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "", source, 0)
		require.NoError(t, err)
		pkg, err := new(types.Config).Check("m/p", files, []*ast.File{file}, nil)
		require.NoError(t, err)
		return GoAPI(pkg, "m")
	},
		edit{"C = 1", "C = 2", true}, edit{"C = 1", "C, D = 1, 2", false},
		edit{"M() }", "M(); N() }", true}, edit{"(S) M", "(*S) M", true},
		edit{"A int", "A uint", true}, edit{"A int", "Z, A int", false}, edit{"b int", "b []int", true}, edit{"b int", "c uint", false},
		edit{"x int", "x ...int", true}, edit{"x int", "y int", false}, edit{"func F", "func f", true},
	)
}

func TestCChangesAreToldFromAdditions(t *testing.T) {
	const source = "enum { BVH_A = 1 };\ntypedef int32_t status;\ntypedef struct open { int a; int b; } open;\n" +
		"typedef struct shut { int c; } shut;\nstatus f(const char *text, int n); /* note */\n"
	tryEdits(t, source, func(source string) []string {
		return CHeader(source, func(name string) bool { return name == "open" })
	},
		edit{"= 1", "= 2", true}, edit{"= 1", "= 1, BVH_B = 2", false}, edit{"int32_t", "int64_t", true},
		edit{"int b;", "int b; int z;", false}, edit{"int b;", "int z; int b;", true}, edit{"int c;", "int c; int z;", true},
		edit{"int n", "long n", true}, edit{"text", "name", false}, edit{"note", "remark", false},
	)
}
