package custom_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// These layouts have what none of the documented engines has.

func TestHeaderFloat16AndLinksInWords(t *testing.T) {
	layout := parse(t, `{
		"version": 1,
		"fields": {"root_word": {"offset": 4, "type": "uint32"}},
		"root": "root_word",
		"values": {"count": "word >> 28", "link": "word & 0xfffffff"},
		"node": {
			"start": 12, "stride": 4, "size": 64,
			"fields": {
				"lo":   {"offset": "8*axis + 2*slot",      "type": "float16"},
				"hi":   {"offset": "8*axis + 2*slot + 24", "type": "float16"},
				"word": {"offset": "48 + 4*slot",          "type": "uint32"}
			},
			"children": {
				"width": 4, "empty": "count == 15", "link": "link",
				"box": {"min": "lo", "max": "hi"},
				"leaf": {"if": "count > 0", "first": "link", "count": "count"}
			}
		}
	}`)
	// The models lie between -2 and 2, where a float16 holds every multiple of 1/512.
	half := func(x float32, round func(float64) float64) uint16 {
		bits := math.Float32bits(float32(round(float64(x)*512) / 512))
		if bits<<1 == 0 {
			return 0
		}
		return uint16(bits>>16&0x8000 | (bits&0x7fffffff-112<<23)>>13)
	}
	m := newWorld().models[1]
	var nodes, indices buffer
	inner := slices.DeleteFunc(buildTree(m.boxes(), 3, 3).breadthFirst(), (*node).isLeaf)
	slices.Reverse(inner)
	nodes.put(0, 16*(len(inner)-1), 0)
	for _, n := range number(inner, 0) {
		var planes [6][4]uint16
		words := [4]uint32{15 << 28, 15 << 28, 15 << 28, 15 << 28}
		for i, child := range n.children {
			i += i / 2 // leaves a hole
			for axis := range 3 {
				planes[axis][i], planes[3+axis][i] = half(child.Min[axis], math.Floor), half(child.Max[axis], math.Ceil)
			}
			words[i] = uint32(len(child.items)<<28 + 16*child.index + addAll(child, func(item int) int {
				indices.put(uint16(item))
				return len(indices)/2 - 1
			}))
		}
		nodes.put(planes, words)
	}
	s := m.structure(nil)
	s.Nodes, s.Primitives = nodes.whole(), bvh.NewArray(indices.whole(), bvh.Uint16, 0)
	scene := sceneOf(layout, s)
	requireSound(t, scene)

	poke(s.Nodes, 12+64+2*3, half(2, math.Floor))
	f := requireFinding(t, scene, fault.OutsideBox)
	assert.Equal(t, []any{int64(12 + 64), uint64(16), uint32(3)}, []any{*f.Offset, *f.Node, *f.Slot})
}

func TestSiblingLinksAndFloat64(t *testing.T) {
	layout := parse(t, `{
		"version": 1,
		"node": {
			"stride": 72,
			"fields": {
				"centre": {"offset": 0,  "type": "float64x3"},
				"reach":  {"offset": 24, "type": "float64x3"},
				"child":  {"offset": 48, "type": "int64"},
				"next":   {"offset": 56, "type": "int64"},
				"item":   {"offset": 64, "type": "uint64"}
			},
			"box": {"min": "centre - reach", "max": "centre + reach"},
			"leaf": {"if": "child < 0", "first": "item"},
			"children": {"width": 5, "first": "child"},
			"sibling": "next"
		}
	}`)
	m := newWorld().models[0]
	scene := func(width int) *bvh.Scene {
		var nodes buffer
		for _, n := range number(buildTree(m.boxes(), width, 1).breadthFirst(), 0) {
			centre, reach := wide(n.Min), wide(n.Max)
			for axis := range 3 {
				centre[axis], reach[axis] = (reach[axis]+centre[axis])/2, (reach[axis]-centre[axis])/2
			}
			links := [3]int64{-1, -1, 0}
			if n.isLeaf() {
				links[2] = int64(n.items[0])
			} else {
				links[0] = int64(n.children[0].index)
			}
			if n.parent != nil && n != n.parent.children[len(n.parent.children)-1] {
				links[1] = int64(n.index + 1)
			}
			nodes.put(centre, reach, links)
		}
		return sceneOf(layout, share([]bvh.Structure{m.structure(nil)}, nodes, nil)...)
	}
	requireSound(t, scene(5))
	assert.Contains(t, requireFinding(t, scene(6), fault.BadField).Message, "child count")

	loop := scene(4)
	poke(loop.Structures[0].Nodes, 2*72+56, int64(1))
	requireFinding(t, loop, fault.Shared)
}

func TestSkipLinksBesideChildLinks(t *testing.T) {
	layout := parse(t, edited(t, `"stride": 32,`, `"stride": 32, "skip": "miss", "skip_end": -1,`,
		`"fields": {`, `"fields": {"miss": {"buffer": "misses", "stride": 2, "type": "int16"},`))
	m := newWorld().models[0]
	var misses buffer
	for _, n := range number(buildTree(m.boxes(), 2, 2).breadthFirst(), 0) {
		for n.parent != nil && n == n.parent.children[1] {
			n = n.parent
		}
		if n.parent == nil {
			misses.put(int16(-1))
		} else {
			misses.put(int16(n.index + 1))
		}
	}
	s := plainTree(m)
	s.Buffers = map[string]bvh.Buffer{"misses": misses.whole()}
	requireSound(t, sceneOf(layout, s))

	poke(misses.whole(), 2*3, int16(2))
	f := requireFinding(t, sceneOf(layout, s), fault.SkipLink)
	assert.Equal(t, "the skip link is 2; expected 4", f.Message)
	assert.EqualValues(t, 3, *f.Node)
}

func TestIntegersPastWhatAFloatHolds(t *testing.T) {
	layout := parse(t, edited(t, `"offset": 12, "type": "uint32"`, `"offset": 12, "type": "float32"`,
		`"version": 1,`, `"version": 1, "params": ["base"],`,
		`"first": "first"`, `"first": "int(first) - base"`, `first + slot`, `int(first) + slot`))
	m := worldOf(1, 1).models[0]
	codes := func(first int64) []fault.Code {
		s := plainTree(m)
		s.Params = map[string]int64{"base": first}
		poke(s.Nodes, 12, float32(first))
		return checktest.Codes(checktest.Check(t, sceneOf(layout, s), check.Options{}))
	}
	assert.Empty(t, codes(1<<24))
	assert.Equal(t, []fault.Code{fault.InexactIndex}, codes(1<<24+2))
}

func TestToleranceIsCountedInRoundings(t *testing.T) {
	valid := func(box string, short float32) bool {
		s := plainTree(worldOf(1, 1).models[0])
		s.Geometries[0] = bvh.Geometry{Type: bvh.AABBs, Boxes: bvh.ArrayOf([]bvh.Box{{Max: vec{1, 1, 1}}}, bvh.AABB)}
		poke(s.Nodes, 0, vec{}, 0, vec{1, 1, 1 - short*0x1p-24})
		return checktest.Check(t, sceneOf(parse(t, edited(t, `"max": "hi"`, box)), s), check.Options{}).Valid
	}
	for box, roundings := range map[string]float32{`"max": "hi"`: 0, `"max": "lo + hi"`: 2, `"max": "lo + hi", "tolerance": 5`: 7} {
		assert.True(t, valid(box, roundings), box)
		assert.False(t, valid(box, roundings+1), box)
	}
}

func TestBoxCopiesStandInForInputs(t *testing.T) {
	layout := parse(t, edited(t, `"version": 1,`, `"version": 1,
		"fields": {"centre": {"buffer": "spheres", "stride": 16, "type": "float32x3"}, "radius": {"buffer": "spheres", "stride": 16, "offset": 12, "type": "float32"}},
		"primitive": {
			"stride": 4, "fields": {"id": {"type": "uint32"}}, "index": "id", "require": {"id": "id < len(radius)"},
			"box": {"min": "centre[id] - radius[id]", "max": "centre[id] + radius[id]"}
		},`))
	var nodes, ids, spheres buffer
	nodes.put(vec{-1, -1, -1}, 0, vec{4, 1, 1}, 2)
	ids.put(1, 0)
	spheres.put(vec{}, float32(1), vec{3.5, 0, 0}, float32(0.5))
	scene := sceneOf(layout, bvh.Structure{Nodes: nodes.whole(), Primitives: ids.words(), Buffers: map[string]bvh.Buffer{"spheres": spheres.whole()}})
	require.True(t, checktest.Check(t, scene, check.Options{}).Valid)

	shift(spheres.whole(), 28, 1e-6)
	assert.EqualValues(t, 1, *requireFinding(t, scene, fault.OutsideBox).Primitive)
	poke(ids.whole(), 0, 2)
	assert.Contains(t, requireFinding(t, scene, fault.BadField).Message, `the field "id" is 0x2`)
}

func TestEmptyTree(t *testing.T) {
	layout := parse(t, edited(t, `"version": 1,`, `"version": 1, "params": ["root"], "root": "root",`))
	s := plainTree(newWorld().models[0])
	s.Params = map[string]int64{"root": -1}
	requireFinding(t, sceneOf(layout, s), fault.Lost)
	s.Geometries = []bvh.Geometry{}
	assert.Empty(t, checktest.Check(t, sceneOf(layout, s), check.Options{}).Findings)
}

func TestInstancesAloneOverOtherLayouts(t *testing.T) {
	w := newWorld()
	var records buffer
	for i := range 4 {
		records.put(vec{float32(i), 0, 0}, float32(i+1), i%3)
	}
	top := w.top(nil, records, 20)
	top.Layout = parse(t, `{"version": 1, "instance": {
		"stride": 20,
		"fields": {"at": {"offset": "4*row", "type": "float32"}, "scale": {"offset": 12, "type": "float32"}, "mesh": {"offset": 16, "type": "uint32"}},
		"forward": "column == 3 ? at : row == column ? scale : 0",
		"target": "mesh"
	}}`)
	scene := sceneOf(parse(t, plain), plainTree(w.models[0]), plainTree(w.models[1]), plainTree(w.models[2]))
	scene.Structures = append(scene.Structures, top)
	requireSound(t, scene)

	poke(records.whole(), 20+12, float32(0), 1, vec{}, float32(1), 3)
	assert.EqualValues(t, 1, *requireFinding(t, scene, fault.SingularTransform).Primitive)
	f := requireFinding(t, scene, fault.DanglingLink)
	assert.EqualValues(t, 2, *f.Primitive)
	assert.Nil(t, f.Offset, "there are no nodes")

	scene.Structures[3].Geometries[0].Instances.StoredCount = bvh.BufferOf([]uint32{1})
	requireSound(t, scene)
}

func TestFindingsLieInTheirNode(t *testing.T) {
	s := plainTree(newWorld().models[0])
	poke(s.Nodes, 5*32+12, 1000)
	f := requireFinding(t, sceneOf(parse(t, plain), s), fault.ChildOutOfRange)
	assert.Equal(t, []any{int64(5 * 32), uint64(5), uint32(0)}, []any{*f.Offset, *f.Node, *f.Slot})
}

// These read a library's real output, for which there are also decoders in code.
func TestWideLayoutsOfTinyBVH(t *testing.T) {
	for sample, description := range map[string]string{
		"tinybvh4-far": `{
			"version": 1,
			"node": {
				"stride": 16, "size": 64,
				"fields": {
					"origin": {"type": "float32x3"}, "step": {"offset": 16, "type": "float32x3"},
					"lo": {"offset": "pick(axis, 12, 32, 40) + slot", "type": "uint8"},
					"hi": {"offset": "pick(axis, 28, 36, 44) + slot", "type": "uint8"},
					"word": {"offset": "48 + 4*slot", "type": "uint32"}
				},
				"children": {
					"width": 4, "empty": "word == 0", "link": "word",
					"box": {"min": "origin + lo * step", "max": "origin + (hi + 0.001) * step"},
					"leaf": {"if": "word >> 31", "first": "self + (word & 0xffff)", "count": "word >> 16 & 0x7fff"}
				}
			},
			"primitive": {
				"buffer": "nodes", "stride": 16, "size": 48,
				"fields": {
					"v0": {"type": "float32x3"}, "id": {"offset": 12, "type": "uint32"},
					"e1": {"offset": 16, "type": "float32x3"}, "e2": {"offset": 32, "type": "float32x3"}
				},
				"index": "id", "edges": ["v0", "e1", "e2"]
			}
		}`,
		"cwbvh-far": `{
			"version": 1,
			"values": {"step": "asfloat(e + 127 << 23)"},
			"node": {
				"stride": 80,
				"fields": {
					"origin": {"type": "float32x3"}, "e": {"offset": 12, "type": "int8x3"}, "inner": {"offset": 15, "type": "uint8"},
					"child": {"offset": 16, "type": "uint32"}, "base": {"offset": 20, "type": "uint32"}, "meta": {"offset": "24 + slot", "type": "uint8"},
					"lo": {"offset": "32 + 8*axis + slot", "type": "uint8"}, "hi": {"offset": "56 + 8*axis + slot", "type": "uint8"}
				},
				"children": {
					"width": 8, "empty": "meta == 0", "link": "child + popcount(inner & (1 << slot) - 1)",
					"box": {"min": "origin + lo * step", "max": "origin + hi * step"},
					"leaf": {"if": "(meta & 31) < 24", "first": "base + 3 * (meta & 31)", "count": "popcount(meta >> 5)"}
				}
			},
			"primitive": {
				"stride": 16, "size": 48,
				"fields": {
					"e2": {"type": "float32x3"}, "e1": {"offset": 16, "type": "float32x3"},
					"v0": {"offset": 32, "type": "float32x3"}, "id": {"offset": 44, "type": "uint32"}
				},
				"index": "id", "edges": ["v0", "e1", "e2"]
			}
		}`,
	} {
		s := openSample(t, sample).Structures[0]
		scene := sceneOf(parse(t, description), s)
		requireSound(t, scene)

		last := &scene.Structures[0].Nodes
		if s.Primitives.Present() {
			last = &scene.Structures[0].Primitives.Buffer
		}
		cut(last, last.Size()-16)
		requireFinding(t, scene, fault.LeafOutOfRange)
		shift(s.Nodes, 0, 0.5)
		requireFinding(t, scene, fault.OutsideBox)
	}
}

func TestLeavesThatEndWithAMark(t *testing.T) {
	layout := parse(t, edited(t, `, "count": "count"`, ``, `"version": 1,`, `"version": 1,
		"primitive": {"stride": 4, "fields": {"id": {"type": "int32"}}, "last": "id < 0", "index": "id < 0 ? ~id : id"},`))
	m := worldOf(600, 1).models[0]
	marked := func() bvh.Structure {
		s := plainTree(m)
		for at := 0; at < int(s.Nodes.Size()); at += 32 {
			if count := peek(s.Nodes, at+28); count > 0 {
				last := 4 * (peek(s.Nodes, at+12) + count - 1)
				poke(s.Primitives.Buffer, last, ^peek(s.Primitives.Buffer, last))
			}
		}
		return s
	}
	requireSound(t, sceneOf(layout, marked()))

	s := marked()
	poke(s.Primitives.Buffer, 4*599, ^peek(s.Primitives.Buffer, 4*599))
	requireFinding(t, sceneOf(layout, s), fault.LeafOutOfRange)
	assert.Contains(t, requireFinding(t, sceneOf(layout, plainTree(m)), fault.BadField).Message, "entry count is 0x100")
}

func TestSplitCopiesWithoutAnID(t *testing.T) {
	s := openSample(t, "tinybvh-splits").Structures[0]
	g := s.Geometries[0]
	var copies buffer
	for at := 0; at < int(s.Primitives.Buffer.Size()); at += 4 {
		for corner := range 3 {
			vertex := 3*(peek(s.Primitives.Buffer, at)&0xffff) + corner
			if g.Indices.Present() && int64(vertex) < g.Indices.Count {
				vertex = peek(g.Indices.Buffer, 4*vertex)
			}
			copies.put(g.Vertices.Buffer.Bytes()[int64(vertex)%g.Vertices.Count*g.Vertices.Stride:][:12])
		}
	}
	s.Primitives = copies.words()
	scene := sceneOf(parse(t, edited(t, `"version": 1,`, `"version": 1, "primitive": {
		"stride": 36, "vertices": ["a", "b", "c"],
		"fields": {"a": {"type": "float32x3"}, "b": {"offset": 12, "type": "float32x3"}, "c": {"offset": 24, "type": "float32x3"}}
	},`)), s)
	requireSound(t, scene)

	shift(s.Nodes, 2*32+16, (peekFloat(s.Nodes, 2*32)-peekFloat(s.Nodes, 2*32+16))/2)
	assert.EqualValues(t, 2, *requireFinding(t, scene, fault.OutsideBox).Node)
	scene.Structures[0].Splits = false
	requireFinding(t, scene, fault.Repeated)
}

func TestThousandsOfTreesInOneBuffer(t *testing.T) {
	const trees, nodesEach = 10_000, 20
	layout := parse(t, edited(t, `"version": 1,`, `"version": 1, "params": ["root"], "root": "root",`, "first + slot", "root + first + slot"))
	one := plainTree(worldOf(5, 1).models[0])
	nodes := buffer(slices.Repeat(append(one.Nodes.Bytes(), make([]byte, 32*nodesEach-one.Nodes.Size())...), trees))
	structures := slices.Repeat([]bvh.Structure{one}, trees)
	for i := range structures {
		s := &structures[i]
		s.Name, s.Nodes, s.Params = fmt.Sprint(i), nodes.whole(), map[string]int64{"root": int64(nodesEach * i)}
	}
	scene := sceneOf(layout, structures...)
	p, err := plan.New(scene)
	require.NoError(t, err)
	assert.Less(t, p.NodeWords, uint32(4*trees), "a tree has no bit for the nodes of distant ones")
	requireSound(t, scene)

	poke(nodes.whole(), 32*nodesEach*77+12, 5*nodesEach)
	assert.Equal(t, "77", requireFinding(t, scene, fault.ChildOutOfRange).Structure)
}
