package glslgen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedGLSLIsCurrent(t *testing.T) {
	const root = "../.."
	outputs, err := Generate(root)
	require.NoError(t, err)
	for name, want := range outputs {
		got, _ := os.ReadFile(filepath.Join(root, name))
		assert.True(t, strings.ReplaceAll(string(got), "\r\n", "\n") == want, "%s is stale: run go generate ./shaders", name)
	}
	for _, dir := range sharedDirs {
		files, _ := os.ReadDir(filepath.Join(root, dir))
		for _, file := range files {
			_, ok := outputs[dir+"/"+file.Name()]
			assert.True(t, ok, "%s/%s has no Go file: delete it", dir, file.Name())
		}
	}
}

const preamble = `//glsl:translate

package cpu

import "` + module + `/internal/kernel"

type pair struct{ a, b uint32 }

//glsl:table rows
type row struct {
	Value pair
	Host  string ` + "`glsl:\"-\"`" + `
}

type worker struct{ p pair }

type plain struct{}

func (plain) Twice(x uint32) uint32 { return 2 * x }

func (p *pair) set(from *pair) { p.a = from.b }

func (w *worker) fill(p *pair) { p.a = w.p.b }

var _ kernel.Offset
`

// translated returns the GLSL of some declarations on one line, which is line 26 of their file.
func translated(t *testing.T, source string) (string, error) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"cpu/pass.go":               preamble + source,
		"internal/kernel/memory.go": "package kernel\ntype Offset uint64",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o666))
	}
	outputs, err := Generate(root)
	return strings.Join(strings.Fields(outputs["shaders/passes/pass.glsl"]), " "), err
}

func TestTranslation(t *testing.T) {
	for source, want := range map[string]string{
		`func f(a, b uint32) bool { return a&b<<1+a == b|1 }`:                               `((a & b) << 1u) + a == (b | 1u)`,
		`func f(a, b uint32) uint32 { return a - (b - a) &^ b }`:                            `a - ((b - a) & ~b)`,
		`func f(a, n uint32) uint32 { return a<<n + a>>(n&31) + a>>32 }`:                    `go_shl(a, n) + (a >> (n & 31u)) + go_shr(a, 32u)`,
		`func f(a, b int32) int32 { a %= b; return -(-a) / b }`:                             `a = go_rem(a, b); return go_div(-(-a), b);`,
		`func f(a, b float32) float32 { a += b; return min(a-0.5, b) }`:                     `a = go_add(a, b); return go_min(go_sub(a, uintBitsToFloat(0x3f000000u)), b);`,
		`func f(a kernel.Offset, n uint32) { a = a + kernel.Offset(n)<<6 + 4 }`:             `a = offset_add(a, offset_shl(offset_of(n), 6u)) + 4u;`,
		`func f(half uint32) [2][3]uint32 { return [2][3]uint32{{half}} }`:                  `uvec3[2](uvec3(half_, 0u, 0u), uvec3(0u))`,
		`func f(p, q *pair) { r := p; r.set(q) }`:                                           `cpu_f(inout cpu_pair p, cpu_pair q) { cpu_pair_set(p, q); }`,
		`func f(r *row) { v := &r.Value; v.a++ }`:                                           `cpu_f(uint r) { rows[r].Value.a++; }`,
		`func (w *worker) f() { w.p = pair{b: 1} }`:                                         `void cpu_f() { w_p = cpu_pair(0u, 1u); }`,
		`func f(r *row, p *pair) { p.set(&r.Value) }`:                                       `cpu_pair_set(p, copy_cpu_pair(rows[r].Value));`,
		`func f(v [3]int32, i uint32) { v[i] |= v[0] }`:                                     `v = with_component(v, i, component(v, i) | v[0]);`,
		`func f(n uint32) uint32 { if n > 1 { return 1 }; n++; return n }`:                  `if (n > 1u) { go_result = 1u; } else { n++; go_result = n; } return go_result;`,
		`func f(n uint32) { for range n { for range 2 { if n > 1 { return } } }; n++ }`:     `{ go_returned = true; break; } } if (go_returned) { break; } } if (!go_returned) { n++; }`,
		`func f(m [3][4]float64, i uint32) { m[i][2] = 1 }`:                                 `m = with_component(m, i, with_component(component(m, i), uint(2), 1.0LF));`,
		`type outer struct{ plain }`:                                                        `uint cpu_outer_Twice(uint x) { return cpu_plain_Twice(x); }`,
		`func f(n uint32) { for i := range n { i := i + 1; n -= i } }`:                      `for (uint i = 0u, limit_1 = n; i < limit_1; i++) { uint i_2 = i + 1u; n -= i_2; }`,
		`func f(n uint32) { switch n { default: n = 3; case 1, 2: n = 0 } }`:                `if (n == 1u || n == 2u) { n = 0u; } else { n = 3u; }`,
		`func f(n uint32) { if n > 1 { n = 1 } else if m := n + 1; m > 0 { n = m } }`:       `} else { { uint m = n + 1u; if (m > 0u) {`,
		`const big = 1 << 20; func f(a uint32, b int32) bool { return a > big && b > big }`: `a > cpu_big && b > 0x100000 /* big */`,
	} {
		got, err := translated(t, source)
		require.NoError(t, err, source)
		assert.Contains(t, got, want, source)
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		`func f(a float64) float64 { return a * a }`:                "use kernel.Mul",
		`func f(a []uint32) {}`:                                     "cannot hold a []uint32",
		`func f(a uint64) {}`:                                       "cannot hold a uint64",
		`func f(a, b uint32) { a, b = b, a }`:                       "one value at a time",
		`func f() (uint32, bool) { return 0, true }`:                "at most one result",
		`func f() { f() }`:                                          "no recursion",
		`func f() { defer func() {}() }`:                            "no such statement",
		`func f(a uint32) { switch { case a > 0: break } }`:         "break out of a switch",
		`func f(p pair) { p.set(&p) }`:                              "reaches p in two ways",
		`func (w *worker) f() { w.fill(&w.p) }`:                     "reaches w_p in two ways",
		`func f(v [8]pair, i uint32) { p := &v[i]; i++; p.a = 1 }`:  "one fixed place",
		`func f(p, q *pair) { p = q }`:                              "pointer cannot be changed",
		`func f(r *row) bool { return r.Host == r.Host }`:           "does not exist on a GPU",
		`func f(n int32) kernel.Offset { return kernel.Offset(n) }`: "use kernel.Step",
		`func f(v [9]float64, i uint32) { v[i] = 1 }`:               "up to four rows",
		`var count uint32`:                                          "no package variables",
		`func f() { missing() }`:                                    "undefined: missing",
	} {
		_, err := translated(t, source)
		require.ErrorContains(t, err, want, source)
		assert.ErrorContains(t, err, "cpu/pass.go:26:", source)
	}
}
