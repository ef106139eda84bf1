package custom_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/check"
)

const plain = `{
"version": 1,
"node": {
  "stride": 32,
  "fields": {
    "lo":    {"offset": 0,  "type": "float32x3"},
    "first": {"offset": 12, "type": "uint32"},
    "hi":    {"offset": 16, "type": "float32x3"},
    "count": {"offset": 28, "type": "uint32"}
  },
  "box": {"min": "lo", "max": "hi"},
  "leaf": {"if": "count > 0", "first": "first", "count": "count"},
  "children": {"link": "first + slot"}
}
}`

// edited returns the plain description with pairs of old and new text replaced.
func edited(t testing.TB, pairs ...string) string {
	t.Helper()
	text := plain
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, text, pairs[i])
		text = strings.Replace(text, pairs[i], pairs[i+1], 1)
	}
	return text
}

func plainTree(m model) bvh.Structure {
	var nodes, indices buffer
	for _, n := range number(buildTree(m.boxes(), 2, 2).breadthFirst(), 0) {
		if n.isLeaf() {
			nodes.put(n.Min, len(indices)/4, n.Max, len(n.items))
		} else {
			nodes.put(n.Min, n.children[0].index, n.Max, 0)
		}
		for _, i := range n.items {
			indices.put(i)
		}
	}
	return share([]bvh.Structure{m.structure(nil)}, nodes, indices)[0]
}

func TestMistakesNameTheirKey(t *testing.T) {
	const top, stride, test = `"version": 1,`, `"stride": 32,`, `count > 0`
	var doubling string
	for i := range 40 {
		doubling += fmt.Sprintf(`"v%d": "v%d + v%[2]d", `, i, i+1)
	}
	const matrix = `"stride": 48, "fields": {"m": {"offset": "16*row + 4*column", "type": "float32"}}`
	for _, c := range []struct{ old, new, want string }{
		{top, ``, `version: missing`},
		{stride, `"strde": 32,`, `line 4, column 3: node: unknown key "strde"; did you mean "stride"?`},
		{stride, ``, `line 3, column 9: node: stride: missing`},
		{stride, `"stride": 30,`, `node.fields.count: a uint32 must be aligned to 4 bytes, but the stride is 30`},
		{stride, `"stride": 28,`, `line 9, column 25: node.fields.count.offset: the field ends at byte 32, but a node has 28`},
		{stride, `"stride": -1,`, `node.stride: expected a whole number`},
		{`"offset": 12`, `"offset": 13`, `node.fields.first.offset: a uint32 must be aligned`},
		{`"offset": 12`, `"offset": -4`, `node.fields.first.offset: it comes to -4`},
		{`"offset": 12`, `"offset": "count"`, `node.fields.first.offset: an offset may use slot, axis, row and column, but not "count"`},
		{`"offset": 12`, `"offset": true`, `node.fields.first.offset: expected a number or an expression`},
		{`"offset": 12`, `"offset": "4*slot"`, `node.leaf.first: "first" depends on the slot`},
		{`"offset": 12`, `"buffer": "links"`, `node.fields.first: stride: missing`},
		{`"uint32"`, `"uint23"`, `node.fields.first.type: unknown type "uint23"; did you mean "uint32"?`},
		{`, "type": "uint32"`, ``, `node.fields.first: type: missing`},
		{`"first": {`, `"fir st": {`, `node.fields.fir st: a name is`},
		{`"float32x3"`, `"float32"`, `node.box.min: it is the same for every axis`},
		{`"min": "lo"`, `"min": ["lo", "lo"]`, `node.box.min: expected one expression or 3, found 2`},
		{`, "max": "hi"`, ``, `node.box: max: missing`},
		{`"box": {"min": "lo", "max": "hi"},`, ``, `node: box: missing`},
		{`{"link"`, `{"box": {"min": "lo", "max": "hi"}, "link"`, `node.children.box: a node has its own box or its children's`},
		{`first + slot`, `first`, `node.children.link: it is the same for every slot`},
		{`"first + slot"`, `["first", "frist + 1"]`, `line 13, column 34: node.children.link[1]: unknown name "frist"; did you mean "first"?`},
		{`{"link"`, `{"width": 17, "link"`, `node.children.width: expected 2 to 16 slots`},
		{`"link": "first + slot"`, `"first": "first"`, `node.children.first: it needs the node's "skip" or "sibling"`},
		{`"count": "count"`, `"count": "count", "end": "count"`, `node.leaf.end: give "count" or "end"`},
		{test, `count = 0`, `node.leaf.if: "=" is no operator`},
		{test, `count & 1 == 0`, `"==" beside "&" needs parentheses`},
		{test, `0 < count < 9`, `needs parentheses`},
		{test, `count < 0`, `an unsigned value is never below 0`},
		{test, `(count > 0`, `expected ")", but the expression ends`},
		{test, `count > 010`, `octal`},
		{test, `count > 4294967296`, `not an integer of 32 bits`},
		{test, `count); } void main() { //`, `expected an operator, found ")"`},
		{test, `count * 0.5`, `expected an integer, found a float`},
		{test, `lo`, `"lo" depends on the axis`},
		{test, `slot`, `"slot" has a meaning only under children`},
		{test, `popcnt(count)`, `did you mean "popcount"?`},
		{test, `min(count)`, `min() takes 2 arguments`},
		{test, `self[1]`, `unknown field "self"`},
		{test, ``, `the expression is empty`},
		{test, strings.Repeat("(", 2000), `longer than the limit`},
		{top, top + `"root": "first",`, `root: "first" is a field of a node, and there is none here`},
		{top, top + `"params": ["count"],`, `node.fields.count: the name "count" is taken by params.0`},
		{top, top + `"values": {"x": "y", "y": "x + 1"},`, `values.y: "x" is defined by itself: x uses y uses x`},
		{top, top + `"values": {"a": "b", "b": "1 +"},`, `values.b: expected a name or a number`},
		{top, top + `"values": {` + doubling + `"v40": 1},`, `the expression is too long`},
		{top, top + `"name": "a\nb",`, `name: a layout's name must be one short line`},
		{stride, stride + `"require": {"depth": "1"},`, `node.require.depth: unknown name "depth"`},
		{stride, stride + `"id": "lo",`, `node.id: expected a field that is one integer`},
		{top, top + `"primitive": {"stride": 8},`, `primitive: index: missing`},
		{top, top + `"primitive": {"indices": [1, 2]},`, `primitive.indices: expected a list of 3`},
		{top, top + `"primitive": {"fields": {"id": {"type": "int32"}}},`, `primitive: stride: missing`},
		{top, top + `"instance": {` + matrix + `, "target": 0},`, `instance: forward: missing`},
		{top, top + `"instance": {` + matrix + `, "target": 0, "forward": "row"},`, `instance.forward: it must depend on both row and column`},
		{top, top + `"instance": {` + matrix + `, "target": 0, "forward": "m", "target_key": "base"},`, `instance.target_key: unknown parameter "base"`},
	} {
		_, err := custom.Parse([]byte(edited(t, c.old, c.new)))
		assert.ErrorContains(t, err, c.want)
	}
}

func TestGoValuesNameTheirKeyToo(t *testing.T) {
	d := custom.PBRT.Description()
	d.Node.Leaf.Count = "cuont"
	_, err := custom.Compile(d)
	assert.EqualError(t, err, `node.leaf.count: unknown name "cuont"; did you mean "count"?`)
}

func TestRefusedByName(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"version": 1,`, `"version": 2, "curves": {},`, "up to version 1, not 2"},
		{`"stride": 32,`, `"stride": 32, "motion_box": {},`, "node.motion_box: motion is not supported"},
		{`"min": "lo"`, `"oriented": true, "min": "lo"`, "node.box.oriented: oriented boxes are not supported"},
		{`"float32x3"`, `"obb"`, "oriented boxes are not supported"},
	} {
		_, err := custom.Parse([]byte(edited(t, c.old, c.new)))
		assert.ErrorContains(t, err, c.want)
		assert.ErrorIs(t, err, errors.ErrUnsupported)
	}
}

func TestStructuresThatDoNotFit(t *testing.T) {
	for _, c := range []struct {
		engine string
		write  func(*world) []bvh.Structure
		change func(first, last *bvh.Structure)
		want   string
	}{
		{"radeonrays2", radeonRays, func(s, _ *bvh.Structure) { s.Params["rot"] = 1 }, `unknown parameter "rot"; did you mean "root"?`},
		{"radeonrays2", radeonRays, func(s, _ *bvh.Structure) { s.Params["root"] = 1 << 32 }, "does not fit 32 bits"},
		{"radeonrays2", radeonRays, func(s, _ *bvh.Structure) { s.Primitives = bvh.Array{} }, `reads "primitives"`},
		{"radeonrays2", radeonRays, func(s, _ *bvh.Structure) { s.Roots = []int64{0, 32} }, "roots cannot be given"},
		{"radeonrays2", radeonRays, func(s, _ *bvh.Structure) { s.Geometries = append(s.Geometries, s.Geometries[0]) }, "so it takes one"},
		{"radeonrays2", radeonRays, func(_, top *bvh.Structure) { top.Geometries[0].Instances.Stride = 96 }, "stride of 96, but the description says 112"},
		{"luxcore", luxCore, func(_, top *bvh.Structure) { top.Buffers = nil }, `reads "transforms", which is not among its buffers`},
		{"luxcore", luxCore, func(_, top *bvh.Structure) { top.Nodes = bvh.Buffer{} }, "so it needs nodes"},
		{"bullet", bullet, func(s, _ *bvh.Structure) { s.Buffers["grid"] = bvh.BufferOf(make([]byte, 40)) }, "has 40 bytes, but its layout reads 44"},
		{"warp", warp, func(s, _ *bvh.Structure) { s.Geometries[0].Maxima.Count-- }, "the maxima are 59"},
	} {
		structures := c.write(newWorld())
		c.change(&structures[0], &structures[len(structures)-1])
		_, err := check.Scene(t.Context(), sceneOf(documented(t, c.engine), structures...), check.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAWrongDescriptionGetsAHint(t *testing.T) {
	hinted := func(text string, s bvh.Structure) bool {
		report, err := check.Scene(t.Context(), sceneOf(parse(t, text), s), check.Options{})
		require.NoError(t, err)
		require.False(t, report.Valid, text)
		for _, note := range report.Notes {
			if note.Kind == check.Hint {
				return strings.Contains(note.Message, "description")
			}
		}
		return false
	}
	tree := plainTree(worldOf(1000, 1).models[0])
	for _, mistake := range [][]string{
		{`"stride": 32`, `"stride": 36`},
		{`"stride": 32`, `"stride": 64`},
		{`"min": "lo", "max": "hi"`, `"min": "hi", "max": "lo"`},
		{`"offset": 16`, `"offset": 12`},
		{`count > 0`, `count == 0`},
		{`first + slot`, `self + first + slot`},
		{`"first + slot"`, `["self + 1", "first"]`},
		{`"count": "count"`, `"end": "count"`},
		{`, "count": "count"`, ``},
		{`"first": "first"`, `"first": "count"`},
	} {
		assert.True(t, hinted(edited(t, mistake...), tree), mistake)
	}

	shift(tree.Nodes, 40*32, 1)
	assert.False(t, hinted(plain, tree), "one box")
	tree = plainTree(worldOf(1000, 1).models[0])
	shift(tree.Nodes, 0, 0.1)
	assert.False(t, hinted(plain, tree), "the root's box")
	tree = plainTree(worldOf(1000, 1).models[0])
	poke(tree.Nodes, 90*32+12, 0)
	assert.False(t, hinted(plain, tree), "one link")
}

// Each description gets parts of the others in place of its own.
func TestShuffledDescriptionsAreRefusedOrRun(t *testing.T) {
	random, texts := rand.New(rand.NewPCG(9, 10)), allDescriptions(t)
	part := regexp.MustCompile(`"[^"\n]*"|\b\d+\b`)
	nodes, compiled := plainTree(worldOf(8, 1).models[0]).Nodes.Bytes(), 0
	for range 2000 {
		text := texts[random.IntN(len(texts))]
		places, others := part.FindAllStringIndex(text, -1), append(part.FindAllString(text, -1), "0", "1", "2", "4294967295")
		at := places[random.IntN(len(places))]
		if runDescription(t, text[:at[0]]+others[random.IntN(len(others))]+text[at[1]:], nodes) {
			compiled++
		}
	}
	assert.Greater(t, compiled, 100)
}
