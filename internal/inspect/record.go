package inspect

import (
	"bufio"
	"context"
	"encoding/binary"
	"fmt"
	"io"

	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Limits on what is printed of one record.
const (
	maxItems = 32
	maxLinks = 8
	// A layout does not tell the size of a record, so it is taken to end at the next one, or here.
	usualRecord = 128
)

// Record prints the record that an offset inside a structure's nodes lies in: its
// path from the root, its fields and its bytes.
func Record(ctx context.Context, w io.Writer, scene *plan.Plan, structure uint32, offset int64) error {
	p := &printer{out: bufio.NewWriter(w), plan: scene}
	s, at := &scene.Structures[structure], kernel.Offset(offset)
	layout := scene.Layout(s)
	nodeSize := kernel.Offset(max(layout.NodeSpacing, layout.NodeSize))
	around := survey(ctx, scene, structure, at)
	if around.found && around.start != at && at-around.start < nodeSize {
		at = around.start
		around = survey(ctx, scene, structure, at)
	}
	cases, err := blame.Investigate(ctx, shapes.New(scene), []blame.Fault{{Structure: scene.Names[structure], Offset: new(int64(at))}})
	if err != nil {
		return err
	}

	p.title(s)
	reached := around.found && around.start == at
	if reached || at > 0 {
		p.path(cases[0].Row, cases[0].Path)
	}
	switch row := cases[0].Row; {
	case reached && around.link.Kind == kernel.NodeLink:
		p.node(row, around.link)
	case reached:
		p.leaf(row, around.link)
	case at == 0:
		p.header(s)
	case len(cases[0].Path) > 0:
		p.line(0, "%#x cannot be decoded", at)
		p.nodeFaults(1, row, cases[0].Step().Parent)
	case around.found:
		p.line(0, "no link leads to %#x; the last record before it that one leads to starts at %#x", at, around.start)
	default:
		p.line(0, "no link leads to %#x, or to any record before it", at)
	}
	for _, step := range around.others {
		p.line(0, "! slot %s of the node at %#x leads here too", index(step.Slot), step.Parent.At)
	}
	size := max(nodeSize, usualRecord)
	if layout.Indexed && (reached || at > 0) {
		size = nodeSize
	}
	p.bytes(s.Nodes, at, min(at+size, around.next, s.Nodes.Size))
	return p.out.Flush()
}

// surroundings are the records that can be reached on either side of an offset.
type surroundings struct {
	found       bool
	start, next kernel.Offset
	link        kernel.Link // to the record at start
	others      []tree.Step // further links to the offset itself
}

func survey(ctx context.Context, scene *plan.Plan, structure uint32, at kernel.Offset) surroundings {
	around := surroundings{next: scene.Structures[structure].Nodes.Size}
	pass := func(link kernel.Link) {
		if link.At > at {
			around.next = min(around.next, link.At)
		} else if !around.found || link.At > around.start {
			around.found, around.start, around.link = true, link.At, link
		}
	}
	var w tree.Walker
	for _, s := range tree.Rows(scene, structure) {
		w.Walk(s, func(step *tree.Step) bool {
			w.Stop = ctx.Err() != nil
			pass(step.Link)
			if step.Again && step.Link.At == at && len(around.others) < maxLinks {
				around.others = append(around.others, *step)
			}
			if step.Link.Kind == kernel.ListLink {
				w.Items(s, step, func(link kernel.Link, _ *kernel.Item) { pass(link) })
			}
			return true
		})
	}
	return around
}

func (p *printer) header(s *kernel.Structure) {
	p.line(0, "header at 0x0")
	root := tree.Root(s)
	p.line(1, "root: %s", p.link(s, root.Link, &root.Box))
	p.fault(1, "", &root.Fault)
	if level := s.Header.Level; level != kernel.UnknownLevel {
		p.line(1, "holds instances: %t", level == kernel.TopLevel)
	}
}

func (p *printer) path(s *kernel.Structure, path []tree.Step) {
	if len(path) == 0 {
		return
	}
	p.line(0, "path from the root")
	for i := range path {
		step := &path[i]
		if i > 0 && step.Depth > path[i-1].Depth+1 {
			p.line(1, "... %d more levels", step.Depth-path[i-1].Depth-1)
		}
		p.line(1, "%s %s", slotName(step.Slot), p.link(s, step.Link, &step.Box))
	}
	p.line(1, "inside all of these boxes: %s", box(&path[len(path)-1].Region))
}

func (p *printer) node(s *kernel.Structure, link kernel.Link) {
	node, slots := p.slots(s, link)
	title := fmt.Sprintf("node at %#x", link.At)
	if layout := p.plan.Layout(s); layout.Indexed {
		title += fmt.Sprint(", index ", link.At/kernel.Offset(layout.NodeSpacing))
	}
	p.line(0, "%s, mask %#x", title, node.Mask)
	p.fault(1, "", &node.Fault)
	for i := range slots {
		slot, name := &slots[i], slotName(uint32(i))
		if slot.Link.Kind != kernel.NoLink {
			p.line(1, "%s %s", name, p.link(s, slot.Link, &slot.Box))
		} else if slot.Fault.Code == 0 {
			p.line(1, "%s unused", name)
		}
		p.fault(1, name+" ", &slot.Fault)
	}
}

func (p *printer) bytes(nodes kernel.Span, from, to kernel.Offset) {
	p.line(0, "bytes, and the same as float32")
	for at := from; at < to; at += 16 {
		row, floats := nodes.Bytes()[at:min(at+16, to)], ""
		for i := 0; i+4 <= len(row); i += 4 {
			floats += fmt.Sprintf(" %14v", kernel.Float(binary.LittleEndian.Uint32(row[i:])))
		}
		p.line(1, "%08x  %-47s %s", at, fmt.Sprintf("% x", row), floats)
	}
}
