package custom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
)

// sample is one evaluation: an expression, and the words that a and b hold.
type sample struct {
	expression string
	a, b       uint32
}

// evaluate returns the bits of each sample's value, on which the backends have agreed.
// Each sample is a node that fails a requirement, whose finding shows the value.
func evaluate(t *testing.T, samples []sample) []uint32 {
	t.Helper()
	const requirements, stride = 16, 24
	var expressions []string
	var nodes buffer
	for _, s := range samples {
		if !slices.Contains(expressions, s.expression) {
			expressions = append(expressions, s.expression)
		}
		nodes.put(s.a, s.b, slices.Index(expressions, s.expression), vec{})
	}
	d := custom.Description{Version: 1, Values: map[string]custom.Expr{}, Node: &custom.Node{
		Stride: stride,
		Fields: map[string]custom.Field{
			"a": {Type: "int32"}, "b": {Offset: "4", Type: "int32"}, "u": {Type: "uint32"}, "v": {Offset: "4", Type: "uint32"},
			"f": {Type: "float32"}, "g": {Offset: "4", Type: "float32"}, "half": {Offset: "2", Type: "float16"}, "double": {Type: "float64"},
			"i8": {Offset: "1", Type: "int8"}, "u8": {Offset: "3", Type: "uint8"}, "i16": {Offset: "2", Type: "int16"}, "u16": {Type: "uint16"},
			"i64": {Type: "int64"}, "u64": {Type: "uint64"}, "pair": {Type: "int32x3"},
			"which": {Offset: "8", Type: "int32"}, "corner": {Offset: "12", Type: "float32x3"},
		},
		Box:      &custom.Box{Min: custom.Exprs{"corner"}, Max: custom.Exprs{"corner"}},
		Children: &custom.Children{Link: custom.Exprs{"2*self + 1 + slot"}, Empty: "2*self + 1 + slot >= len(a)"},
		Leaf:     &custom.Leaf{If: "0", First: "0"},
		Require:  map[string]custom.Expr{},
	}}
	group := (len(expressions) + requirements - 1) / requirements
	for i := 0; i < len(expressions); i += group {
		choices := expressions[i:min(i+group, len(expressions))]
		name := fmt.Sprint("result", i)
		d.Values[name] = custom.Expr(fmt.Sprintf("pick(which - %d, %s)", i, strings.Join(choices, ", ")))
		d.Node.Require[name] = custom.Expr(fmt.Sprintf("which / %d != %d", group, i/group))
	}
	layout, err := custom.Compile(d)
	require.NoError(t, err)
	scene := sceneOf(layout, bvh.Structure{Name: "samples", Nodes: nodes.whole()})
	report := checktest.Check(t, scene, check.Options{Policy: check.Policy{Cap: len(samples)}})
	require.Len(t, report.Findings, len(samples))
	values := make([]uint32, len(samples))
	for _, f := range report.Findings {
		require.Equal(t, fault.BadField, f.Code)
		values[*f.Node] = f.Record.Found
	}
	return values
}

func TestExpressions(t *testing.T) {
	const minInt, maxInt = math.MinInt32, math.MaxInt32
	f := func(x float32) int64 { return int64(math.Float32bits(x)) }
	double := func(x float64) (int64, int64) {
		return int64(uint32(math.Float64bits(x))), int64(math.Float64bits(x) >> 32)
	}
	tenthLow, tenthHigh := double(0.1)
	tinyLow, tinyHigh := double(-1.6 * 0x1p-149)
	cases := []struct {
		expression string
		a, b, want int64
	}{
		{"a + b * 2 - 1", 3, 4, 10},
		{"a - b - 1", 10, 3, 6},
		{"a + b", maxInt, 1, minInt},
		{"a * b", 0x10001, 0x10001, 0x20001},
		{"a / b", -7, 2, -3}, {"a / b", 7, -2, -3}, {"a / b", 7, 0, 0}, {"a / b", minInt, -1, minInt},
		{"a % b", -7, 2, -1}, {"a % b", 7, 0, 7}, {"a % b", minInt, -1, 0},
		{"u / b", -2, 2, maxInt}, {"u / b", 5, 0, 0}, {"u % v", -1, 10, 5}, {"u % v", 5, 0, 5},
		{"a << b", 1, 31, minInt}, {"a << b", 1, 32, 0}, {"a << b", 1, -1, 0},
		{"a >> v", -8, 1, -4}, {"a >> v", -8, 99, -1}, {"u >> b", minInt, 31, 1}, {"u >> b", -1, 32, 0},
		{"a & b | 1 ^ 3", 12, 4, 6},
		{"a < b", -1, 0, 1}, {"u < b", -1, 1, 0}, {"a <= b", 2, 2, 1}, {"a > b", 2, 2, 0}, {"u >= v", -1, 1, 1},
		{"u == -1", -1, 0, 1}, {"a != b", 1, 1, 0}, {"a < 0x80000000", 5, 0, 1}, {"a < 1u", -5, 0, 0},
		{"a && b", 2, 4, 1}, {"a && b", 2, 0, 0}, {"a || b", 0, 4, 1}, {"a || b", 0, 0, 0},
		{"!a + ~b", 0, 5, -5}, {"-a", minInt, 0, minInt},
		{"a ? 1 : b ? 2 : 3", 0, 1, 2},
		{"pick(a, 10, 20, 30)", 1, 0, 20}, {"pick(a, 10, 20, 30)", -1, 0, 30},
		{"min(a, b)", -1, 1, -1}, {"min(u, b)", -1, 1, 1}, {"max(a, b)", -1, 1, 1}, {"abs(a)", -3, 0, 3}, {"abs(u)", -3, 0, -3},
		{"f < g", 1, 2, 1}, {"f > g", f(-1), f(-2), 1}, {"f == g", 0, minInt, 1}, {"f < g", minInt, 0, 0}, {"f >= -1", f(-1), 0, 1},
		{"f <= g", 0x7fc00000, 0x7fc00000, 0}, {"f != g", 0x7fc00000, 0x7fc00000, 1}, {"f > g", 0x7f800000, f(1), 1},
		{"pair.y", 1, 2, 2}, {"pair[self].x", 1, 2, 1},
		{"popcount(a & 0b1110)", 7, 0, 2},
		{"i8", 0xfe00, 0, -2}, {"u8 - 256 < 0", -1, 0, 1}, {"i16", 0x80000000, 0, -32768}, {"u16", -1, 0, 65535},
		{"u64", 5, 0, 5}, {"u64", 5, 1, -1}, {"i64", -5, -1, -5}, {"i64", -5, 0, maxInt},
		{"int(f)", f(-2.9), 0, -2}, {"int(f)", f(16777216), 0, 16777216}, {"int(f)", f(3e9), 0, maxInt}, {"int(f)", f(-3e9), 0, minInt},
		{"int(f)", 0x7fc00000, 0, 0}, {"int(f)", 1, 0, 0},
		{"v[a]", -1, 7, 0}, {"v[a]", 0, 7, 4}, {"v[a]", 0x40000000, 7, 0},
		{"asuint(half)", 0xc0000000, 0, f(-2)}, {"asuint(half)", 0x00010000, 0, f(0x1p-24)},
		{"asuint(double)", tenthLow, tenthHigh, f(0.1)}, {"asuint(double)", tinyLow, tinyHigh, 0x80000002},
		{"asuint(double)", 0, 0x7fe00000, 0x7f800000}, {"asuint(double)", 1, 0x7ff00000, 0x7fc00000},
		{"asuint(f + g * 0.5)", f(1), f(3), f(2.5)}, {"asuint(f - g)", 3, 1, 2}, {"asuint(f - g)", 0x7f800000, 0, 0x7fc00000},
		{"asuint(f * g)", f(1e30), f(1e30), 0x7f800000}, {"asuint(f / g)", f(1), f(3), f(1.0 / 3)}, {"asuint(f / g)", f(1), 0, 0},
		{"asuint(-f)", f(1), 0, f(-1)}, {"asuint(float(a) / b)", 1, 4, f(0.25)}, {"asuint(u * 1e-1f)", -1, 0, f(4294967295 * float32(0.1))},
		{"asuint(asfloat(a << 23))", 128, 0, f(2)}, {"asuint(a ? 1 : g)", 1, 0, f(1)},
	}
	var samples []sample
	for _, c := range cases {
		samples = append(samples, sample{c.expression, uint32(c.a), uint32(c.b)})
	}
	for i, found := range evaluate(t, samples) {
		assert.Equal(t, uint32(cases[i].want), found, "%s with a = %#x, b = %#x", cases[i].expression, samples[i].a, samples[i].b)
	}
}

// writer makes up expressions.
type writer struct{ *rand.Rand }

func (w writer) one(choices ...string) string { return choices[w.IntN(len(choices))] }

var edges = []uint32{0, 1, 2, 31, 32, 0xff, 0x7fffffff, 0x80000000, 0xffffffff, 0x3f800000, 0x4b800001, 0x007fffff, 0x7f7fffff, 0x7f800000, 0xffc00001}

func (w writer) word() uint32 {
	if w.IntN(2) == 0 {
		return w.Uint32()
	}
	return edges[w.IntN(len(edges))]
}

func (w writer) integer(depth int, names ...string) string {
	if depth == 0 {
		return w.one(w.one(names...), w.one(names...), fmt.Sprint(w.word()))
	}
	x, y := w.integer(depth-1, names...), w.integer(w.IntN(depth), names...)
	switch w.IntN(10) {
	case 0:
		return fmt.Sprintf("%s(%s)", w.one("-", "~", "!", "abs", "popcount", "int", "uint"), x)
	case 1:
		return fmt.Sprintf("%s(%s, %s)", w.one("min", "max"), x, y)
	case 2:
		return fmt.Sprintf("(%s ? %s : %s)", w.one(names...), x, y)
	case 3:
		return fmt.Sprintf("(%s(%s) %s %[1]s(%[4]s))", w.one("int", "uint"), x, w.one("<", "<=", ">", ">=", "==", "!="), y)
	}
	return fmt.Sprintf("(%s %s %s)", x, w.one("+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "&&", "||"), y)
}

func (w writer) float(depth int) string {
	if depth == 0 {
		return w.one("f", "g", "half", "double", "float(a)", "float(v)", "0.1", "3e38", "1e-45", "asfloat(b >> 3)")
	}
	x, y := w.float(depth-1), w.float(w.IntN(depth))
	if w.IntN(6) == 0 {
		return fmt.Sprintf("(i8 > 0 ? -%s : %s)", x, y)
	}
	return fmt.Sprintf("(%s %s %s)", x, w.one("+", "-", "*", "/"), y)
}

func TestBackendsAgreeOnRandomExpressions(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(1, 2))}
	var samples []sample
	for i := range 96 {
		expression := w.integer(3, "a", "b", "u", "v", "i8", "u16", "i64", "u64", "int(f)", "u8[b]", "self", "(f <= g)", "(half == f)")
		if i%4 == 0 {
			expression = "asuint(" + w.float(2) + ")"
		}
		for range 40 {
			samples = append(samples, sample{expression, w.word(), w.word()})
		}
	}
	values := evaluate(t, samples)
	slices.Sort(values)
	assert.Greater(t, len(slices.Compact(values)), len(samples)/10, "the expressions are trivial")
}

func TestFoldingChangesNoValue(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(3, 4))}
	var samples []sample
	for range 48 {
		s := sample{w.integer(3, "A", "B"), w.word(), w.word()}
		for _, names := range [][2]string{{"a", "v"}, {"a", fmt.Sprint(s.b, "u")}, {fmt.Sprintf("int(%d)", s.a), fmt.Sprint(s.b, "u")}} {
			samples = append(samples, sample{strings.NewReplacer("A", names[0], "B", names[1]).Replace(s.expression), s.a, s.b})
		}
	}
	values := evaluate(t, samples)
	for i, value := range values {
		assert.Equal(t, values[i/3*3], value, samples[i].expression)
	}
}
