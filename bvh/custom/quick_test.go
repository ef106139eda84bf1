package custom_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/decoder"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// simple makes up an expression that is of a common shape, or nearly.
func (w writer) simple(fields ...string) string {
	e := w.one(fields...)
	for range w.IntN(3) {
		e = fmt.Sprintf(w.one("(%s >> 2)", "(%s >> 29)", "(%s & 15)", "(%s & 15)", "min(%s, 9u)", "(%s + 1)", "(self + %s)", "(%s + root)", "(%s / 4)", "(%s %% 8)"), e)
	}
	return e
}

func (w writer) condition(fields ...string) string {
	e, k := w.simple(fields...), w.one("0", "1", "3", "-1", "0x7fffffff", "0x80000000", "int(0x80000000)")
	return w.one(e, "!"+e, e+w.one(" == ", " != ", " > ", " <= ")+k, "int("+e+")"+w.one(" < ", " >= ")+k)
}

// description makes up a tree's layout. Unless plain, it has what the CPU has no short cut for.
func (w writer) description(plain bool) custom.Description {
	own, slots := []string{"a", "b", "c", "d"}, []string{"a", "p", "q"}
	expr := func(fields []string) custom.Expr { return custom.Expr(w.simple(fields...)) }
	leaf := func(fields []string) *custom.Leaf {
		return &custom.Leaf{If: custom.Expr(w.condition(fields...)), First: expr(fields), Count: expr(fields)}
	}
	node := &custom.Node{
		Stride: 32, Start: uint32(8 * w.IntN(2)), Leaf: leaf(own),
		Fields: map[string]custom.Field{
			"a": {Type: "uint32"}, "b": {Offset: "4", Type: "int32"}, "c": {Offset: "10", Type: "uint16"}, "d": {Offset: "12", Type: "uint8"},
			"p": {Offset: "4*slot", Type: "uint32"}, "q": {Offset: "16 + 2*slot", Type: "uint16"},
			"lo": {Offset: "8", Type: "float32x3"}, "hi": {Offset: "12 + 8*axis", Type: "float32"},
			"los": {Offset: "4*slot", Type: "float32x3"}, "his": {Offset: "20 - 4*slot", Type: "float32x3"},
		},
		Children: &custom.Children{Width: uint32(2 + w.IntN(3)), Link: custom.Exprs{expr(slots[1:])}},
	}
	box := &custom.Box{Min: custom.Exprs{"lo"}, Max: custom.Exprs{"hi"}}
	if w.IntN(2) == 0 {
		node.Box = box
	} else {
		box.Min, box.Max, node.Children.Box = custom.Exprs{"los"}, custom.Exprs{"his"}, box
	}
	if w.IntN(2) == 0 {
		node.Require = map[string]custom.Expr{"b": custom.Expr(w.one(string(node.Leaf.If), "c") + " || " + w.condition(own...))}
	}
	if w.IntN(2) == 0 {
		node.Children.Leaf, node.Children.Empty = leaf(slots), custom.Expr(w.condition(slots...))
		node.Children.Require = map[string]custom.Expr{"q": custom.Expr(w.one("1", "0", w.condition(slots...)))}
	}
	d := custom.Description{Version: 1, Root: "2", Node: node}
	if !plain {
		box.Min[0], box.Max[0] = box.Min[0]+" - c * 1e-3", "d / lo + "+box.Max[0]
		node.Parent = expr(own)
		node.Children.Link = custom.Exprs{custom.Expr(fmt.Sprintf("%d*self + slot + 1 - (%s & 63) / 63", node.Children.Width, w.integer(2, "a", "p", "q")))}
		node.Leaf.If, node.Leaf.Count, d.Root = "self > 15", "1 + d % 3", "0"
		if node.Children.Leaf == nil {
			node.Skip = custom.Expr(w.integer(1, own...))
		}
		d.Primitive = &custom.Primitive{Index: custom.Expr(w.integer(2, "entry", "a") + " & 63"), Edges: custom.Exprs{"lo", "hi", "lo * d"}}
	}
	return d
}

func (w writer) nodes() (nodes buffer) {
	for range 128 * 8 {
		nodes.put([]uint32{w.word(), w.Uint32N(16), w.Uint32N(16) * 0x10001}[w.IntN(3)])
	}
	return nodes[:len(nodes)-w.IntN(4)]
}

func TestShortCutsChangeNothing(t *testing.T) {
	w, shortened := writer{rand.New(rand.NewPCG(5, 6))}, 0
	var descriptions []custom.Description
	for _, layout := range samples {
		descriptions = append(descriptions, layout.Description())
	}
	builtIn := len(descriptions)
	for range 400 {
		descriptions = append(descriptions, w.description(true))
	}
	for k, d := range descriptions {
		layout, err := custom.Compile(d)
		if err != nil {
			require.ErrorContains(t, err, "never below 0")
			continue
		}
		p, err := plan.New(sceneOf(layout, bvh.Structure{Nodes: w.nodes().whole()}))
		require.NoError(t, err)
		p.Prepare(new(kernel.Node), new(kernel.Slot))
		s := &p.Structures[0]
		reference, isShort := decoder.WithoutShortCuts(s.Decoder)
		require.True(t, isShort || k >= builtIn, d.Name)
		shortened += int(kernel.Bit(isShort))
		for index := range uint32(60) {
			link := kernel.Link{Kind: kernel.NodeLink, Tag: index, At: kernel.Offset(d.Node.Start + index*d.Node.Stride)}
			for i := range s.Width {
				if want, got := decodeSlot(reference, s, link, i), decodeSlot(s.Decoder, s, link, i); want != got {
					require.Equal(t, want, got, "node %d, slot %d of %s", index, i, layout.Text())
				}
			}
		}
	}
	require.Greater(t, shortened, 50)
}

// decodeSlot blanks what has no meaning.
func decodeSlot(d kernel.Decoder, s *kernel.Structure, link kernel.Link, i uint32) (slot kernel.Slot) {
	var node kernel.Node
	d.Node(s, link, &node)
	d.Slot(s, link, &node, i, &slot)
	if slot.Link.Kind == kernel.NoLink {
		return kernel.Slot{Fault: slot.Fault}
	}
	slot.Link.Count += node.Used << 16
	return slot
}

func TestBackendsAgreeOnRandomDescriptions(t *testing.T) {
	w, m := writer{rand.New(rand.NewPCG(7, 8))}, newWorld().models[1]
	for range 2 {
		// Two layouts in a scene share one kernel.
		scene := new(bvh.Scene)
		for range 2 {
			layout, err := custom.Compile(w.description(false))
			require.NoError(t, err)
			for range 8 {
				s := m.structure(nil)
				s.Name, s.Layout, s.Nodes = fmt.Sprint(len(scene.Structures)), layout, w.nodes().whole()
				scene.Structures = append(scene.Structures, s)
			}
		}
		require.GreaterOrEqual(t, len(checktest.Check(t, scene, check.Options{Policy: check.Policy{Cap: 1000}}).Totals), 3)
	}
}

func BenchmarkSlot(b *testing.B) {
	m := worldOf(1000, 1).models[0]
	run := func(name string, scene *bvh.Scene, choose func(kernel.Decoder) kernel.Decoder) {
		b.Run(name, func(b *testing.B) {
			p, err := plan.New(scene)
			require.NoError(b, err)
			node, slot, s := new(kernel.Node), new(kernel.Slot), &p.Structures[0]
			p.Prepare(node, slot)
			d, slots := choose(s.Decoder), 0
			var walk func(link kernel.Link)
			walk = func(link kernel.Link) {
				d.Node(s, link, node)
				var links [kernel.MaxWidth]kernel.Link
				for i := range s.Width {
					d.Slot(s, link, node, i, slot)
					links[i] = slot.Link
					slots++
				}
				for i := range s.Width {
					if links[i].Kind == kernel.NodeLink {
						walk(links[i])
					}
				}
			}
			for b.Loop() {
				walk(s.Header.Root.Link)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(slots), "ns/slot")
		})
	}
	same := func(d kernel.Decoder) kernel.Decoder { return d }
	run("tinybvh-decoder", sceneOf(tinybvh.Binary, plainTree(m)), same)
	run("tinybvh-described", sceneOf(parse(b, plain), plainTree(m)), same)
	run("three-mesh-bvh", sceneOf(custom.ThreeMeshBVH, threeMeshBVH(m)), same)
	run("three-mesh-bvh-without-short-cuts", sceneOf(custom.ThreeMeshBVH, threeMeshBVH(m)), func(d kernel.Decoder) kernel.Decoder {
		d, _ = decoder.WithoutShortCuts(d)
		return d
	})
	for _, engine := range engines {
		run(engine.name, sceneOf(documented(b, engine.name), engine.write(worldOf(1000, 1000))...), same)
	}
}
