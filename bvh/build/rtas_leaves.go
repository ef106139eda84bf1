package build

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// place is where a slot's leaf lies below its node.
type place struct{ kind, block, entry uint8 }

// arrange returns the type of the node over some leaves and their places, with one more for the end.
func (in *inputs) arrange(leaves []ref) (kind uint8, places [maxWidth + 1]place) {
	for i := range leaves {
		switch in.geometries[leaves[i].geometry()].Type {
		case bvh.Instances:
			places[i].kind = instanceType
		case bvh.AABBs:
			places[i].kind = proceduralType
		default:
			places[i].kind = quadType
		}
		if i == 0 {
			kind = places[i].kind
		} else if places[i].kind != kind {
			kind = mixedType
		}
	}
	for i := range leaves {
		next := &places[i+1]
		switch {
		case kind == proceduralType && i+1 < len(leaves) && leaves[i].geometry() == leaves[i+1].geometry():
			// Only a procedural node's slots can name an entry, and so share a block.
			next.block, next.entry = places[i].block, places[i].entry+1
		case places[i].kind == instanceType:
			next.block = places[i].block + 2
		default:
			next.block = places[i].block + 1
		}
	}
	return kind, places
}

func (w *rtasWriter) leaves(parent *rtasNode, leaves []ref, below uint32, contents *[maxWidth]content) {
	kind, places := w.in.arrange(leaves)
	parent.kind = kind
	for i := range leaves {
		r, at := &leaves[i], places[i]
		g, out := &w.in.geometries[r.geometry()], w.out[below+uint32(at.block):]
		contents[i] = content{r.box, uint8(g.Mask)}
		switch at.kind {
		case instanceType:
			contents[i].mask = w.instance(g, r, &out[0], &out[1])
		case proceduralType:
			procedural(g, r, uint32(at.entry), &out[0])
		default:
			w.quad(g, r, &out[0])
		}
		code := at.entry
		if kind == mixedType {
			code = at.kind
		}
		parent.slots[i] = code << 2
		if i < maxWidth-1 {
			parent.slots[i] |= places[i+1].block - at.block
		}
	}
}

func describeLeaf(g *geometry, out *block) {
	out[0], out[1] = g.Mask<<24, g.Index|g.Opaque<<30
}

func (w *rtasWriter) quad(g *geometry, r *ref, out *block) {
	const last = 1 << 22
	var storage [2]kernel.Primitive
	halves := w.in.read(r, &storage)
	first, second := &storage[0], &storage[1]
	describeLeaf(g, out)
	out[2], out[3] = r.primitive, r.partner()|last
	fourth := first.Corner[2]
	switch {
	case g.Type == bvh.Quads:
		out[3] |= 3<<16 | 2<<18 | 1<<20
		fourth = second.Corner[0]
	case len(halves) == 2:
		for i, index := range second.Vertex {
			corner := cornerOf(&first.Vertex, index)
			out[3] |= corner << (16 + 2*i)
			if corner == 3 {
				fourth = second.Corner[i]
			}
		}
	}
	for i, corner := range [4]kernel.Vec{first.Corner[0], first.Corner[1], first.Corner[2], fourth} {
		*(*kernel.Vec)(out[4+3*i:]) = corner
	}
}

// procedural adds a list of one entry to a block.
func procedural(g *geometry, r *ref, entry uint32, out *block) {
	if entry == 0 {
		describeLeaf(g, out)
		for i := 3; i < len(out); i++ {
			out[i] = kernel.None
		}
	}
	out[2] += 1 | 1<<(19+entry)
	out[3+entry] = r.primitive
}

// instance writes the two blocks of an instance leaf, and returns its mask.
func (w *rtasWriter) instance(g *geometry, r *ref, head, tail *block) uint8 {
	var record kernel.Instance
	target, _ := w.in.instance(r, &record) // both succeeded when the reference was measured
	inverse, _ := invert(&record.Forward)
	start := target.Structure.Address + rootBlock*blockSize
	head[0], head[2], head[3] = record.Mask<<24, uint32(start), uint32(start>>32)
	if w.version == 1 {
		head[1], head[3] = record.HitGroup, head[3]&0xffff|record.Flags<<16
	} else {
		head[0], head[1] = head[0]|record.HitGroup, record.Flags
	}
	tail[2], tail[3] = record.CustomIndex, g.Index+r.primitive
	for row := range 3 {
		for column := range 3 {
			head[4+3*column+row], tail[4+3*column+row] = inverse[row][column], record.Forward[row][column]
		}
		// Each translation lies beside the other matrix.
		head[13+row], tail[13+row] = record.Forward[row][3], inverse[row][3]
	}
	return uint8(record.Mask)
}
