package inspect

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

func (p *printer) leaf(s *kernel.Structure, link kernel.Link) {
	if link.Kind == kernel.RangeLink {
		p.line(0, "leaf at %#x, first entry %d, count %d", link.At, link.Tag, link.Count)
	} else {
		p.line(0, "leaf at %#x", link.At)
	}
	for at, shown := link.At, 0; link.Kind != kernel.NoLink; shown++ {
		if shown == maxItems || link.Kind == kernel.ListLink && link.At != at {
			p.line(1, "the leaf goes on at %#x", link.At)
			return
		}
		item, rest := p.reader.Item(s, link)
		p.fault(1, "", &item.Fault)
		if tree.IsInstance(s, item) {
			p.instance(s, link, item)
		} else {
			p.primitives(s, item)
		}
		link = rest
	}
}

func (p *printer) primitives(s *kernel.Structure, item *kernel.Item) {
	g := tree.Input(s, item)
	for part := range tree.Parts(s, item) {
		stored := item.Part(part)
		p.line(1, "primitive %s of geometry %s%s%s", index(stored.Index), index(item.Geometry),
			optional("mask %#x", item.Mask), optional("opaque %d", item.Opaque))
		if item.Form == kernel.IndexCopy {
			p.line(2, "stored: vertices %v", stored.Corner[0])
		} else if item.HasCorners() {
			p.line(2, "stored: %s", corners(p.reader.Primitive(s, item, part)))
		}
		if g != nil && stored.Index < g.Primitives {
			var input kernel.Primitive
			g.Read(stored.Index, min(part, tree.Halves(g)-1), false, &input)
			p.line(2, "input:  %s", corners(&input))
		} else if s.HasInputs && stored.Index != kernel.None {
			p.line(2, "! there is no such input that can be read")
		}
	}
}

func corners(p *kernel.Primitive) string {
	corner := func(i int) string { return point(shapes.VecOf(p.Corner[i]).Narrow()) }
	switch {
	case p.Grade == kernel.BadIndex:
		return fmt.Sprintf("! vertices %v, which are not all there", p.Vertex)
	case p.IsBox:
		return corner(0) + " to " + corner(1)
	}
	return corner(0) + " " + corner(1) + " " + corner(2)
}

func optional(format string, value uint32) string {
	if value == kernel.None {
		return ""
	}
	return ", " + fmt.Sprintf(format, value)
}

func (p *printer) instance(s *kernel.Structure, link kernel.Link, item *kernel.Item) {
	geometry, primitive := tree.Name(s, item, 0)
	p.line(1, "instance %s of geometry %s", index(primitive), index(geometry))
	_, to := p.reader.Instance(s, link, item)
	if item.Form == kernel.InstanceCopy {
		var stored kernel.Instance
		s.DecodeInstance(link, &stored)
		p.placement("stored", &stored)
	}
	if input := p.reader.InputInstance(); input.HasForward || input.HasInverse {
		p.placement("input", input)
	}
	switch {
	case to.Row == kernel.None && to.Unknown:
		p.line(2, "where it leads is not known")
	case to.Row == kernel.None:
		p.line(2, "it leads to no structure")
	case to.Whole:
		p.line(2, "it leads to %s", p.plan.Names[to.Row])
	default:
		p.line(2, "it leads to %#x in %s", to.Start, p.plan.Names[to.Row])
	}
}

func (p *printer) placement(title string, instance *kernel.Instance) {
	target := "address " + address(instance.Start)
	switch {
	case instance.Placeholder:
		target = "inactive"
	case instance.Naming == kernel.ByKey:
		target = fmt.Sprint("target ", instance.Start.Low)
	case instance.Naming == kernel.Unnamed:
		target = "no target"
	}
	flags := instance.Flags
	if instance.FlagBits == 0 {
		flags = kernel.None
	}
	p.line(2, "%s: %s%s%s%s%s", title, target, optional("mask %#x", instance.Mask), optional("flags %#x", flags),
		optional("custom index %d", instance.CustomIndex), optional("hit group %d", instance.HitGroup))
	p.fault(3, "", &instance.Fault)
	if instance.HasForward {
		p.matrix("object to world", &instance.Forward)
	}
	if instance.HasInverse {
		p.matrix("world to object", &instance.Inverse)
	}
}

func (p *printer) matrix(title string, m *kernel.Matrix) {
	for _, row := range m {
		p.line(3, "%-15s %14v %14v %14v %14v", title, kernel.Float(row[0]), kernel.Float(row[1]), kernel.Float(row[2]), kernel.Float(row[3]))
		title = ""
	}
}
