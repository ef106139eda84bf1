package scenes

import (
	"encoding/binary"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
)

// runSize is about how many bytes a thread of a parallel builder takes from the allocator at once.
const runSize = 4096

// Both layouts keep a node's children side by side, and the link to them in its fourth word.
const linkOffset = 12

func isRTAS(s *bvh.Structure) bool { return s.Layout == xe.RTAS }

// link leads from a node to its first child. Both are byte offsets.
type link struct{ node, children int }

// scatter cuts the nodes of a tree from the package build into runs, and shuffles them.
func scatter(s *bvh.Structure, seed uint64) {
	old := s.Nodes.Bytes()
	unit, links := 32, binaryLinks
	if isRTAS(s) {
		unit, links = 64, rtasLinks
	}
	all := links(old, nil, rootOf(s))
	if len(all) == 0 {
		return
	}
	// The builder writes in the order of this walk, so the links ascend.
	cuts := []int{all[0].children}
	for _, l := range all {
		if l.children-cuts[len(cuts)-1] >= runSize {
			cuts = append(cuts, l.children)
		}
	}
	cuts = append(cuts, len(old))

	nodes := append(make([]byte, 0, len(old)), old[:cuts[0]]...)
	shift := make([]int32, len(old)/unit)
	for _, run := range source(seed).Perm(len(cuts) - 1) {
		for at := cuts[run]; at < cuts[run+1]; at += unit {
			shift[at/unit] = int32((len(nodes) - cuts[run]) / unit)
		}
		nodes = append(nodes, old[cuts[run]:cuts[run+1]]...)
	}
	for _, l := range all {
		change := shift[l.children/unit]
		if isRTAS(s) {
			change -= shift[l.node/unit] // its links are relative
		}
		word := nodes[l.node+unit*int(shift[l.node/unit])+linkOffset:]
		binary.LittleEndian.PutUint32(word, binary.LittleEndian.Uint32(word)+uint32(change))
	}
	s.Nodes = bvh.BufferOf(nodes)
}

func rootOf(s *bvh.Structure) int {
	if isRTAS(s) {
		return 128
	}
	return 0
}

func binaryLinks(nodes []byte, links []link, at int) []link {
	if len(nodes) == 0 || binary.LittleEndian.Uint32(nodes[at+28:]) != 0 {
		return links
	}
	children := 32 * int(binary.LittleEndian.Uint32(nodes[at+linkOffset:]))
	return binaryLinks(nodes, binaryLinks(nodes, append(links, link{at, children}), children), children+32)
}

func rtasLinks(nodes []byte, links []link, at int) []link {
	children := at + 64*int(binary.LittleEndian.Uint32(nodes[at+linkOffset:]))
	if children == at {
		return links
	}
	links = append(links, link{at, children})
	for slot := range 6 {
		inner := nodes[at+16] == 0 && nodes[at+22+slot]>>2 == 0
		if used := nodes[at+28+slot] <= nodes[at+34+slot]; used && inner {
			links = rtasLinks(nodes, links, children+64*slot)
		}
	}
	return links
}
