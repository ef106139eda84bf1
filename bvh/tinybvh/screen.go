package tinybvh

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

// binaryScreen is the CPU's fast path for binary nodes.
var binaryScreen = func() *screen.Binary {
	const link, count = 3, 7
	isLeaf := screen.Word(count, math.MaxUint32) // count - 1 does not wrap
	isLeaf.Last = math.MaxUint32 - 1
	return screen.NewBinary(binaryNodeSize, [8]screen.Formula{
		screen.FirstChild: screen.Word(link, 0), screen.SecondChild: screen.Word(link, 1),
		screen.LeafFirst: screen.Word(link, 0), screen.LeafCount: screen.Word(count, 0), screen.IsLeaf: isLeaf,
	}, [3]uint32{0, 1, 2}, [3]uint32{4, 5, 6})
}()

func wholeWindow(s *kernel.Structure) screen.Window {
	return binaryScreen.Window(s, 0, kernel.None, 0)
}

func (binaryDecoder) Screens(s *kernel.Structure, link kernel.Link) bool {
	return wholeWindow(s).Holds(link.Key)
}

func (binaryDecoder) Expand(s *kernel.Structure, b *screen.Batch) {
	binaryScreen.Expand(s, b, wholeWindow(s))
}

func (binaryDecoder) Refer(s *kernel.Structure, b *screen.Batch, first int) int {
	return binaryScreen.Refer(s, b, wholeWindow(s), first)
}

func (binaryDecoder) Link(s *kernel.Structure, node uint32, _ bool) kernel.Link {
	var slot kernel.Slot
	readBinaryNode(s.Nodes, node, &slot)
	return slot.Link
}

func (binaryDecoder) Leaves() (kernel.LinkKind, uint32, uint32) { return kernel.RangeLink, 1, 0 }
