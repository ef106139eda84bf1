package trace

import (
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// trustedRecords is how many records a ray reads in a structure before it starts
// to remember them. Few rays in a sound tree get that far.
const trustedRecords = 512

type waitingLink struct {
	link  kernel.Link
	enter float64
}

func (s *search) walkTree(f *frame, structure *kernel.Structure, to kernel.Destination) {
	switch {
	case !to.Whole:
		s.walk(f, structure, kernel.Slot{Link: tree.NodeAt(s.plan, structure, to.Start), Box: kernel.Everything()})
	case structure.ManyRoots:
		for _, row := range tree.Rows(s.plan, to.Row) {
			s.walk(f, row, tree.Root(row))
		}
	default:
		s.walk(f, structure, tree.Root(structure))
	}
}

// walk visits the children of each node from near to far.
func (s *search) walk(f *frame, structure *kernel.Structure, root kernel.Slot) {
	f.links, f.records = f.links[:0], 0
	if len(f.seen) > 4*trustedRecords {
		f.seen = nil // clearing takes as long as the map has ever been
	}
	clear(f.seen)
	s.push(f, &root, 0)
	for len(f.links) > 0 && !s.done {
		next := f.links[len(f.links)-1]
		f.links = f.links[:len(f.links)-1]
		switch {
		case next.enter > s.to*(1+slabError):
		case next.link.Kind != kernel.NodeLink:
			s.leaf(f, structure, next.link)
		case s.read(f, next.link):
			slots := s.reader.Slots(structure, next.link)
			// A layout without masks gives every node 0xff, and its instances may have more bits.
			if mask := s.reader.Node.Mask; mask != 0xff && s.hides(mask) {
				continue
			}
			siblings := len(f.links)
			for i := range slots {
				s.push(f, &slots[i], siblings)
			}
		}
	}
}

// push sorts a slot that the ray enters among its siblings, which start at a place in the stack.
func (s *search) push(f *frame, slot *kernel.Slot, siblings int) {
	if slot.Link.Kind == kernel.NoLink || slot.Box.HasNaN() {
		return
	}
	b := boxOf(&slot.Box)
	enter, ok := f.crosses(&b, 0, s.from, s.to)
	if !ok || slot.Box.IsEmpty() {
		return
	}
	f.links = append(f.links, waitingLink{slot.Link, enter})
	for i := len(f.links) - 1; i > siblings && f.links[i-1].enter < enter; i-- {
		f.links[i-1], f.links[i] = f.links[i], f.links[i-1]
	}
}

func boxOf(b *kernel.Box) box {
	value := func(key kernel.Key) float32 { return kernel.Float(kernel.BitsOf(key)) }
	return box{
		{value(b.Min[0]), value(b.Min[1]), value(b.Min[2])},
		{value(b.Max[0]), value(b.Max[1]), value(b.Max[2])},
	}
}

// read reports whether a record is to be read. A second visit could find nothing new.
func (s *search) read(f *frame, link kernel.Link) bool {
	if link.Kind == kernel.RangeLink {
		return s.step()
	}
	if f.records++; f.records > trustedRecords {
		key := uint64(link.Kind)<<32 | uint64(link.Key)
		if _, again := f.seen[key]; again {
			s.result.Tangled = true
			return false
		}
		if f.seen == nil {
			f.seen = make(map[uint64]struct{})
		}
		f.seen[key] = struct{}{}
	}
	return s.step()
}

func (s *search) leaf(f *frame, structure *kernel.Structure, link kernel.Link) {
	for link.Kind != kernel.NoLink && s.read(f, link) {
		item, rest := s.reader.Item(structure, link)
		if structure.IsBlank(link, item) {
			s.result.Incomplete = true
			return
		}
		if tree.IsInstance(structure, item) {
			s.instanceItem(f, structure, link, item)
		} else {
			s.primitiveItem(f, structure, item)
		}
		link = rest
	}
}

// primitiveItem takes from the input what the leaf does not store.
func (s *search) primitiveItem(f *frame, structure *kernel.Structure, item *kernel.Item) {
	of := subject{geometry: item.Geometry, mask: item.Mask, opaque: item.Opaque}
	parts := item.Count
	if g := tree.Input(structure, item); g != nil {
		parts = g.Parts(item)
		if of.mask == None {
			of.mask = g.Mask
		}
		if of.opaque == None {
			of.opaque = g.Opaque
		}
	}
	for part := uint32(0); part < parts && !s.done; part++ {
		if p := s.reader.Primitive(structure, item, part); p != nil {
			of.primitive = item.Part(part).Index
			s.meet(f, structure, p, of)
		} else if !structure.HasInputs {
			s.result.Incomplete = true
		}
	}
}

// instanceItem does likewise.
func (s *search) instanceItem(f *frame, structure *kernel.Structure, link kernel.Link, item *kernel.Item) {
	geometry, index := tree.Name(structure, item, 0)
	instance, to := s.reader.Instance(structure, link, item)
	if instance == nil {
		return
	}
	input := s.reader.InputInstance()
	instance.Flags = instance.Flags&instance.FlagBits | input.Flags&input.FlagBits&^instance.FlagBits
	if instance.Mask == None && input.HasForward {
		instance.Mask = input.Mask
	}
	s.descend(f, instance, to, geometry, index, true)
}
