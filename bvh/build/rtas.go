package build

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// rtas is the format xe-rtas. Its unit is a block. As in Intel's builder, leaves
// hang from nodes that hold nothing else, one to a slot.
type rtas struct{ version uint32 }

// block is 64 bytes.
type block [16]uint32

const (
	rootBlock = 2
	blockSize = 64
)

// The types of nodes, which are also the codes of a mixed node's slots.
const (
	mixedType      = 0
	instanceType   = 1
	proceduralType = 3
	quadType       = 4
)

type rtasNode struct {
	origin   point
	distance uint32 // to the first child, in blocks
	kind     uint8
	_        uint8
	exponent [3]int8
	mask     uint8
	slots    [6]uint8       // the step to the next child, and a code above its two bits
	planes   [3][2][6]uint8 // by axis, lower and upper, and slot
}

// content is what a parent needs to know of a child.
type content struct {
	box  box
	mask uint8
}

func (rtas) shape() shape {
	return shape{
		width: 6, leafSize: 6, sahDepth: 14, pairs: true, // quartering takes at most 13 more, and Intel's builder stops at 27
		worstGrade: kernel.Sound, maxCoordinate: 1.844e18, maxPrimitives: 1 << 28,
	}
}

func (rtas) accept(geometries []bvh.Geometry) error {
	for i := range geometries {
		if g := &geometries[i]; g.Type == bvh.Instances && g.Instances.Format == bvh.TinyBVHInstance {
			return fmt.Errorf("geometry %d: xe-rtas links by address, so it needs Vulkan's instance records", i)
		}
	}
	return nil
}

func (rtas) size(in *inputs, children int, leaves []ref) uint32 {
	_, places := in.arrange(leaves)
	return uint32(children) + uint32(places[len(leaves)].block)
}

func (f rtas) write(t *Tree, in *inputs) {
	w := rtasWriter{rtas: f, tree: t, in: in, out: make([]block, rootBlock+1+t.nodes[0].size)}
	root := w.node(&t.nodes[0], rootBlock, rootBlock+1)
	t.Bounds = bvh.Box(root.box)
	t.Structure.Nodes = bvh.BufferOf(w.out)

	// The header's four sections are empty, as Intel's builder leaves them.
	w.out[0] = block{0: f.version, 8: 2, 2, 2, 2, 2, 2, 2, 2}
	for axis := range 3 {
		w.out[0][2+axis], w.out[0][5+axis] = kernel.Bits(root.box.Min[axis]), kernel.Bits(root.box.Max[axis])
	}
	w.out[1][0] = 1 // time segments
}

type rtasWriter struct {
	rtas
	tree *Tree
	in   *inputs
	out  []block
}

// node writes n at one block, and all that lies below it from another.
func (w *rtasWriter) node(n *node, at, below uint32) content {
	record := (*rtasNode)(unsafe.Pointer(&w.out[at]))
	var children [maxWidth]content
	if n.bottom {
		w.leaves(record, w.tree.refs[n.first:][:n.count], below, &children)
	} else {
		children = w.children(n, below)
		for i := range min(n.count, maxWidth-1) {
			record.slots[i] = 1
		}
	}
	whole := content{box: emptyBox}
	for i := range n.count {
		whole.box.unite(&children[i].box)
		whole.mask |= children[i].mask
	}
	for axis := range 3 {
		record.planes[axis][0] = [6]uint8{0x80, 0x80, 0x80, 0x80, 0x80, 0x80} // with an upper plane of 0, an unused slot
	}
	record.mask = 0xff
	if n.count > 0 {
		record.distance, record.mask = below-at, whole.mask
		record.quantize(&whole.box, children[:n.count])
	}
	return whole
}

func (w *rtasWriter) children(n *node, below uint32) (contents [maxWidth]content) {
	children := w.tree.nodes[n.first:][:n.count]
	starts := [maxWidth + 1]uint32{below + n.own}
	for i := range children {
		starts[i+1] = starts[i] + children[i].size
	}
	if n.size >= parallelSize {
		shared, starts := new([maxWidth]content), starts
		atOnce(len(children), func(i int) { shared[i] = w.node(&children[i], below+uint32(i), starts[i]) })
		return *shared
	}
	for i := range children {
		contents[i] = w.node(&children[i], below+uint32(i), starts[i])
	}
	return contents
}

// quantize lays a grid of 255 steps over the node, and rounds each child outwards to it.
// Like Intel's builder it first pads a box by an ulp, for the rounding of a float32 traversal.
func (n *rtasNode) quantize(whole *box, children []content) {
	const ulp = 2 * kernel.Unit
	var pads [maxWidth]float64
	for i := range children {
		pads[i] = kernel.Mul(children[i].box.magnitude(), ulp)
	}
	pad := kernel.Mul(whole.magnitude(), ulp)
	for axis := range 3 {
		n.origin[axis] = kernel.RoundDown(float64(whole.Min[axis]) - pad)
		origin := float64(n.origin[axis])
		_, exponent := math.Frexp((float64(whole.Max[axis]) + pad - origin) * 256 / 255)
		if pad == 0 || exponent < math.MinInt8 {
			exponent = math.MinInt8
		}
		n.exponent[axis] = int8(exponent)
		step, perStep := kernel.Pow2(int32(exponent)-8), kernel.Pow2(8-int32(exponent))
		for i := range children {
			low, high := float64(children[i].box.Min[axis])-pads[i], float64(children[i].box.Max[axis])+pads[i]
			lower, upper := math.Floor((low-origin)*perStep), math.Ceil((high-origin)*perStep)
			// Subtracting the origin can round away a coordinate near zero.
			if origin+kernel.Mul(lower, step) > low {
				lower--
			}
			if origin+kernel.Mul(upper, step) < high {
				upper++
			}
			n.planes[axis][0][i], n.planes[axis][1][i] = uint8(max(lower, 0)), uint8(min(upper, 255))
		}
	}
}
