// Package inspect prints trees and their records as the decoders read them. It works on broken trees.
package inspect

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

type printer struct {
	out    *bufio.Writer
	plan   *plan.Plan
	reader tree.Reader
}

// maxIndent keeps the output for a chain of nodes from growing with its square.
const maxIndent = 40

func (p *printer) line(indent int, format string, args ...any) {
	// Flush returns the first error.
	_, _ = p.out.WriteString(strings.Repeat("  ", min(indent, maxIndent)) + plain.Text(fmt.Sprintf(format, args...)) + "\n")
}

// Tree prints a structure down to a depth, where 0 is the root alone.
func Tree(ctx context.Context, w io.Writer, scene *plan.Plan, structure, depth uint32) error {
	p := &printer{out: bufio.NewWriter(w), plan: scene}
	p.title(&scene.Structures[structure])
	var walker tree.Walker
	for _, s := range tree.Rows(scene, structure) {
		p.fault(1, "", &s.Header.Root.Fault)
		// above holds the depth of each node on the path, to tell a cycle from sharing.
		above := make(map[uint32]uint32)
		walker.Walk(s, func(step *tree.Step) bool {
			walker.Stop = ctx.Err() != nil
			text, indent := p.link(s, step.Link, &step.Box), int(step.Depth)+1
			isNode := step.Link.Kind == kernel.NodeLink
			switch at, ok := above[step.Link.Key]; {
			case step.Again && isNode && ok && at < step.Depth && walker.Path[at].Link.Key == step.Link.Key:
				text += "  ! a cycle: this node is above"
			case step.Again:
				text += "  ! shared: an earlier link leads here too"
			case isNode && step.Depth == depth:
				text += "  ..."
			}
			p.line(indent, "%s %s", slotName(step.Slot), text)
			if isNode && !step.Again {
				above[step.Link.Key] = step.Depth
				p.nodeFaults(indent+1, s, step.Link)
			}
			return step.Depth < depth
		})
	}
	if err := p.out.Flush(); err != nil {
		return err
	}
	return ctx.Err()
}

func (p *printer) title(s *kernel.Structure) {
	facts := []string{"no tree"}
	if s.HasTree {
		facts = []string{p.plan.Layout(s).Name, fmt.Sprint(s.Nodes.Size, " bytes")}
	}
	if s.Address != (kernel.Address{}) {
		facts = append(facts, "address "+address(s.Address))
	}
	if s.HasInputs {
		facts = append(facts, fmt.Sprint("geometries: ", s.Geometries), fmt.Sprint("inputs: ", s.Primitives))
	}
	p.line(0, "%s: %s", p.plan.Names[s.Index], strings.Join(facts, ", "))
}

func slotName(slot uint32) string {
	if slot == kernel.None {
		return "root:"
	}
	return fmt.Sprintf("slot %d:", slot)
}

// link sums up on one line what a link leads to.
func (p *printer) link(s *kernel.Structure, link kernel.Link, b *kernel.Box) string {
	switch link.Kind {
	case kernel.NoLink:
		return "a link that cannot be followed"
	case kernel.NodeLink:
		return fmt.Sprintf("node %#x  %s", link.At, box(b))
	}
	const shown = 8
	var names []string
	rest := link
	for rest.Kind != kernel.NoLink && len(names) < shown {
		rest = p.next(s, rest, &names)
	}
	if rest.Kind != kernel.NoLink {
		names = append(names, "...")
	}
	return fmt.Sprintf("leaf %#x  %s  holds %s", link.At, box(b), strings.Join(names, " "))
}

// next appends at least one name for an item: geometry/primitive.
func (p *printer) next(s *kernel.Structure, link kernel.Link, names *[]string) kernel.Link {
	item, rest := p.reader.Item(s, link)
	if item.Fault.Code != 0 || item.Count == 0 {
		*names = append(*names, "!"+item.Fault.Code.String())
	}
	for part := range item.Count {
		geometry, primitive := tree.Name(s, item, part)
		*names = append(*names, index(geometry)+"/"+index(primitive))
	}
	return rest
}

// slots decodes a node, and gives a fault to each link that a walk would refuse.
func (p *printer) slots(s *kernel.Structure, link kernel.Link) (node kernel.Node, slots []kernel.Slot) {
	s.DecodeNode(link, &node)
	for i := uint32(0); node.Used > 0 && i < s.Width; i++ {
		var slot kernel.Slot
		s.DecodeSlot(link, &node, i, &slot)
		if to := slot.Link; to.Kind != kernel.NoLink && !s.Admits(to) {
			slot.Link.Kind = kernel.NoLink
			if to.Kind != kernel.RangeLink {
				slot.Fault = kernel.OutOfRange(link.At, to.Key, fault.FieldNodeRegion, s.End)
			} else if to.Count > 0 {
				slot.Fault = kernel.FaultAt(fault.LeafOutOfRange, to.At, 0, to.Tag, s.Header.Entries)
				slot.Fault.Count = to.Count
			}
		}
		slots = append(slots, slot)
	}
	return node, slots
}

func (p *printer) nodeFaults(indent int, s *kernel.Structure, link kernel.Link) {
	node, slots := p.slots(s, link)
	p.fault(indent, "", &node.Fault)
	for i := range slots {
		p.fault(indent, slotName(uint32(i))+" ", &slots[i].Fault)
	}
}

func (p *printer) fault(indent int, prefix string, f *kernel.Fault) {
	if f.Code != 0 {
		record := f.Record(0, 0)
		p.line(indent, "%s! %s [%s]", prefix, record.Message(), f.Code)
	}
}

func index(i uint32) string {
	if i == kernel.None {
		return "?"
	}
	return fmt.Sprint(i)
}

func address(a kernel.Address) string { return fmt.Sprintf("%#x", uint64(a.High)<<32|uint64(a.Low)) }

func point(v [3]float32) string { return fmt.Sprintf("(%v, %v, %v)", v[0], v[1], v[2]) }

func box(b *kernel.Box) string {
	switch {
	case b.HasNaN():
		return "! a box with a NaN"
	case *b == kernel.Everything():
		return "no box"
	}
	corners := shapes.BoxOf(b)
	text := point(corners.Min.Narrow()) + " to " + point(corners.Max.Narrow())
	if b.IsEmpty() {
		text += " (empty)"
	}
	return text
}
