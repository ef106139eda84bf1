//glsl:translate

package xe

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Every record starts on a block.
const (
	blockShift = 6
	blockSize  = 1 << blockShift
)

func blockOf(at kernel.Offset) uint32 { return (at >> blockShift).Low() }

// offsetOf is for blocks that are known to lie in the buffer, or just past it.
func offsetOf(block uint32) kernel.Offset { return kernel.Offset(block) << blockShift }

// region is the blocks from first up to end.
type region struct {
	first, end uint32
}

// Header.Words starts with the region of each kind of record. From this word on, it is the layout's.
const layoutWords = 8

func nodeRegion(s *kernel.Structure) region {
	return region{first: s.Header.Words[0], end: s.Header.Words[1]}
}

func quadRegion(s *kernel.Structure) region {
	return region{first: s.Header.Words[2], end: s.Header.Words[3]}
}

func proceduralRegion(s *kernel.Structure) region {
	return region{first: s.Header.Words[4], end: s.Header.Words[5]}
}

func instanceRegion(s *kernel.Structure) region {
	return region{first: s.Header.Words[6], end: s.Header.Words[7]}
}

// holds reports whether a record of so many blocks lies in the region.
func (r region) holds(block, blocks uint32) bool {
	return block >= r.first && block < r.end && blocks <= r.end-block
}

// arrayAt returns the region that so many elements fill, each of a block or less.
func arrayAt(first, count, size uint32) region {
	if count == 0 {
		return region{first: 0, end: 0}
	}
	blocks := count/blockSize*size + (count%blockSize*size+blockSize-1)/blockSize
	return region{first: first, end: first + min(blocks, kernel.None-first)}
}

func (r region) blocks() uint32 { return r.end - r.first }

// liesIn reports whether the region is absent, or lies between two blocks.
func (r region) liesIn(first, end uint32) bool {
	return r.first|r.end == 0 || first <= r.first && r.first <= r.end && r.end <= end
}

func (r region) overlaps(other region) bool { return max(r.first, other.first) < min(r.end, other.end) }

// misplaced returns the header's fault when the region does not lie between two blocks.
func (r region) misplaced(name fault.Field, first, end uint32) kernel.Fault {
	if r.first < first {
		return badHeader(name, r.first, first)
	}
	if r.end < r.first {
		return badHeader(name, r.end, r.first)
	}
	return badHeader(name, r.end, end)
}

// missed returns the fault of a link that leads outside the region.
func (r region) missed(at kernel.Offset, link uint32, name fault.Field) kernel.Fault {
	return kernel.OutOfRange(at, link, name, offsetOf(r.end))
}

func nodeLink(block uint32) kernel.Link {
	return kernel.Link{Kind: kernel.NodeLink, Key: block, At: offsetOf(block)}
}

func leafLink(block, tag uint32) kernel.Link {
	at := offsetOf(block)
	return kernel.Link{Kind: kernel.ListLink, Tag: tag, Key: kernel.ListKey(at, tag), At: at}
}

// setRoot fills in the root of a header whose bounds are stored at an offset.
func setRoot(s *kernel.Structure, root uint32, bounds kernel.Offset, out *kernel.Header) {
	out.Root.Link = nodeLink(root)
	out.Root.Box = kernel.FloatBox(s.Nodes.Vec(bounds), s.Nodes.Vec(bounds+12))
	out.Entry = offsetOf(root)
}

// interleave lets every kind of record lie anywhere from the root up to end.
func interleave(root, end uint32, out *kernel.Header) {
	out.Words = [16]uint32{root, end, root, end, root, end, root, end, 0, 0, 0, 0, 0, 0, 0, 0}
}

// truncated returns the fault of a buffer that has fewer bytes than it needs.
func truncated(s *kernel.Structure, need uint32) kernel.Fault {
	return kernel.NewFault(fault.Truncated, 0, s.Nodes.Size.Low(), need)
}

func badHeader(field fault.Field, found, expected uint32) kernel.Fault {
	return kernel.FaultAt(fault.BadHeader, 0, field, found, expected)
}

func noFault() kernel.Fault { return kernel.NewFault(0, 0, 0, 0) }
