//glsl:translate

package decoder

import (
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The parts of an instance. [RecordParts] and [LeafParts] are sums of them.
const (
	TargetPart = 1 << iota
	ForwardPart
	InversePart
	RulesPart
)

// longestMarkedLeaf bounds the search for a leaf's last entry, as a GPU needs.
const longestMarkedLeaf = 255

// measure counts the entries of a leaf that ends with a mark. One that runs off the end counts one too many.
func (d Decoder) measure(s *kernel.Structure, p formula.Place, out *kernel.Slot) {
	if d.fixed(HasLast) == 0 || d.word(HasLast, s, p) == 0 {
		return
	}
	entries := d.word(Entries, s, p)
	p.Entry = out.Link.Tag
	for p.Entry < entries && d.word(Last, s, p) == 0 {
		if out.Link.Count == longestMarkedLeaf {
			out.Fault = kernel.FaultAt(fault.BadField, out.Link.At, fault.FieldEntryCount, longestMarkedLeaf+1, 0)
			return
		}
		out.Link.Count++
		p.Entry += d.word(Step, s, p)
	}
}

// Item implements [kernel.Decoder].
func (d Decoder) Item(s *kernel.Structure, link kernel.Link, out *kernel.Item) {
	p := d.entry(s, link)
	form := kernel.Form(d.word(Form, s, p))
	out.Refer(form, d.word(Geometry, s, p), d.word(Index, s, p))
	if form == kernel.IndexCopy || out.HasCorners() {
		out.First.Corner[0] = d.vector(Corner0, s, p)
	}
	if out.HasCorners() {
		out.First.Corner[1] = d.vector(Corner1, s, p)
		out.First.Corner[2] = d.vector(Corner2, s, p)
	}
	if d.fixed(EntryRule)|d.fixed(EntryInexact) != 0 {
		judge(d.word(EntryRule, s, p), d.word(EntryFound, s, p), d.word(EntryInexact, s, p), link.At, &out.Fault)
	}
}

// entry returns the place of a range's first entry.
func (d Decoder) entry(s *kernel.Structure, link kernel.Link) formula.Place {
	p := formula.Place{Entry: link.Tag, Root: s.Header.Words[rootWord]}
	if d.fixed(EntriesUseNode) != 0 {
		p.Node = ((link.At - d.offset(0)) / kernel.Offset(d.fixed(NodeStride))).Low()
	}
	return p
}

// Instance implements [kernel.InstanceDecoder].
func (d Decoder) Instance(s *kernel.Structure, link kernel.Link, out *kernel.Instance) {
	p := d.entry(s, link)
	p.Entry = d.word(Index, s, p)
	d.instance(s, p, d.fixed(LeafParts), out)
	out.Fault.Placed = true
	out.Fault.At = link.At
}

// Record implements [kernel.RecordDecoder].
func (d Decoder) Record(s *kernel.Structure, g *kernel.Geometry, index uint32, out *kernel.Instance) {
	p := formula.Place{Entry: index}
	if capacity := d.word(InstanceCapacity, s, p); index >= capacity {
		out.Fault = kernel.NewFault(fault.BufferOverrun, uint32(fault.FieldInstances), g.Primitives, capacity)
		return
	}
	d.instance(s, p, d.fixed(RecordParts), out)
}

func (d Decoder) instance(s *kernel.Structure, p formula.Place, parts uint32, out *kernel.Instance) {
	out.Naming = kernel.Unnamed
	if parts&TargetPart != 0 {
		out.Naming = kernel.ByKey
		out.Start.Low = d.word(Target, s, p)
	}
	if parts&ForwardPart != 0 {
		out.Forward = fromColumns(d.vector(Forward0, s, p), d.vector(Forward1, s, p), d.vector(Forward2, s, p), d.vector(Forward3, s, p))
		out.HasForward = true
	}
	if parts&InversePart != 0 {
		out.Inverse = fromColumns(d.vector(Inverse0, s, p), d.vector(Inverse1, s, p), d.vector(Inverse2, s, p), d.vector(Inverse3, s, p))
		out.HasInverse = true
	}
	if parts&RulesPart != 0 {
		if rule := d.word(InstanceRule, s, p); rule != 0 {
			out.Fault = kernel.NewFault(fault.BadField, rule, d.word(InstanceFound, s, p), 0)
		}
	}
}

func fromColumns(a, b, c, d kernel.Vec) kernel.Matrix {
	return kernel.Matrix{{a[0], b[0], c[0], d[0]}, {a[1], b[1], c[1], d[1]}, {a[2], b[2], c[2], d[2]}}
}
