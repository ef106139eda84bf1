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

// region is the blocks from first up to end. It lies in the buffer.
type region struct {
	first, end uint32
}

// Header.Words holds the region of each kind of record.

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
	out.Words = [8]uint32{root, end, root, end, root, end, root, end}
}

// truncated returns the fault of a buffer that has fewer bytes than it needs.
func truncated(s *kernel.Structure, need uint32) kernel.Fault {
	return kernel.NewFault(fault.Truncated, 0, s.Nodes.Size.Low(), need)
}

func badHeader(field fault.Field, found, expected uint32) kernel.Fault {
	return kernel.FaultAt(fault.BadHeader, 0, field, found, expected)
}
