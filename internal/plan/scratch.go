package plan

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

const (
	// maxScratchWords keeps every index into scratch memory below 2^31.
	maxScratchWords = 1 << 31
	// freeNodeWords is how large the bitmap of nodes may get before trees that share a buffer are given windows.
	freeNodeWords = 1 << 22
	// A geometry that uses only a small part of a shared vertex buffer gets no bitmap of vertices.
	maxVerticesPerIndex = 256
)

func wordsFor(bits uint32) uint64 { return (uint64(bits) + 31) / 32 }

// layOutScratch puts what screening needs first, so that a sound scene pays for nothing else.
func (p *Plan) layOutScratch(scene *bvh.Scene) error {
	if p.setKeys() > freeNodeWords+uint64(p.largestNodes()/64) {
		p.setWindows(scene)
	}
	var records, audits uint64
	p.Scratch.Lanes = 1
	for i := range p.Structures {
		s := &p.Structures[i]
		s.NodeBits, s.FirstAudit = uint32(records), uint32(audits)
		records += wordsFor(s.Keys)
		p.Scratch.Lanes = max(p.Scratch.Lanes, s.Width)
		if layout := p.Layout(s); s.HasTree && layout.AuditSpacing != 0 {
			audits += uint64(s.Nodes.Size)/uint64(layout.AuditSpacing)/kernel.AuditGroup + 1
		}
	}
	nodes := records
	screened := p.setListBits(nodes, true)
	records = p.setListBits(screened, false)

	next := uint64(kernel.CounterWords)
	take := func(words uint64) uint32 {
		next += words
		return uint32(next - words)
	}
	p.Scratch.Rows, p.Scratch.Geometries = uint32(len(p.Structures)), uint32(len(p.Geometries))
	p.Scratch.Summaries = take(uint64(len(p.Names)) * kernel.SummaryWords)
	if p.TakesPrints {
		p.Scratch.Prints = take(uint64(len(p.Geometries)) * kernel.PrintWords)
		p.Scratch.Inactive = take(uint64(p.IDWords))
	}
	p.Scratch.Held = take(uint64(p.IDWords))
	p.Scratch.Again = take(uint64(p.IDWords))
	p.Scratch.Listed = take(nodes * min(audits, 1))
	p.Scratch.Reached = take(records)
	p.Scratch.Relinked = take(records)
	p.Scratch.Visited = take(records)
	p.Scratch.Named = take(p.setVertexBits())
	p.Scratch.Ranks = take(nodes)
	p.Scratch.Tallies = take(0)
	if next > maxScratchWords || audits > maxScratchWords {
		return fmt.Errorf("checking the scene would take %d MiB of scratch memory; the limit is %d: give each structure only its own part of a shared buffer", next>>18, maxScratchWords>>18)
	}
	p.NodeWords, p.AuditGroups, p.ScreenWords = uint32(nodes), uint32(audits), p.Scratch.Reached+uint32(screened)
	return nil
}

// CarefulWords returns the size of all scratch memory, given the count in [kernel.RankedWord].
func (p *Plan) CarefulWords(ranked uint32) (uint32, error) {
	tallies := uint64(p.Scratch.Rows) + uint64(ranked)*uint64(p.Scratch.Lanes+1)
	words := uint64(p.Scratch.Tallies) + tallies*kernel.TallyWords
	if words > maxScratchWords {
		return 0, fmt.Errorf("the scene has faults, and placing them among %d nodes would take %d MiB of scratch memory; the limit is %d", ranked, words>>18, maxScratchWords>>18)
	}
	return uint32(words), nil
}

// setKeys lets each row reach every node of its part of the buffer, and returns the words that this takes.
func (p *Plan) setKeys() (words uint64) {
	for i := range p.Structures {
		s := &p.Structures[i]
		if !s.HasTree {
			continue
		}
		layout := p.Layout(s)
		spacing := kernel.Offset(layout.NodeSpacing)
		s.FirstKey = uint32(s.Start / spacing)
		s.Keys = uint32((s.End+spacing-1)/spacing) - s.FirstKey
		if layout.Lists {
			s.ListKeys = uint32(s.Nodes.Size / 4)
		}
		s.ClaimsLists = !s.HasInputs || s.Splits || s.Anonymous
		words += wordsFor(s.Keys)
	}
	return words
}

func (p *Plan) largestNodes() (size kernel.Offset) {
	for i := range p.Structures {
		size = max(size, p.Structures[i].Nodes.Size)
	}
	return size
}

func (p *Plan) setListBits(next uint64, claimed bool) uint64 {
	for i := range p.Structures {
		if s := &p.Structures[i]; s.ClaimsLists == claimed {
			s.ListBits = uint32(next)
			next += wordsFor(max(s.ListKeys, s.Keys)) // a leaf that is a node has a node's key
		}
	}
	return next
}

func (p *Plan) setVertexBits() (words uint64) {
	for i := range p.Geometries {
		g := &p.Geometries[i]
		g.VertexBits = kernel.None
		if g.Indices.Format != 0 && uint64(g.Data.Capacity()) <= maxVerticesPerIndex*uint64(g.Indices.Capacity()) {
			g.VertexBits = uint32(words)
			words += wordsFor(g.Data.Capacity())
		}
	}
	return words
}

// window is a tree's root in a node buffer that others may share.
type window struct {
	buffer    bufferID
	root, row uint32
}

type bufferID struct {
	handle      any
	start, size int64
}

// setWindows confines each tree to the nodes between the roots before and after its own.
// Without that, thousands of trees in one buffer would each need a bit for every node of it.
func (p *Plan) setWindows(scene *bvh.Scene) {
	for i := range scene.Structures {
		in, s := &scene.Structures[i], &p.Structures[i]
		if !s.HasTree || len(in.Roots) > 0 || p.Layout(s).Root == nil {
			continue
		}
		if root, ok := p.Layout(s).Root(in); ok && root < s.Keys {
			id := bufferID{size: in.Nodes.Size()}
			if id.handle, id.start = in.Nodes.Device(); id.handle == nil {
				id.start = int64(uintptr(unsafe.Pointer(unsafe.SliceData(in.Nodes.Bytes()))))
			}
			p.windows = append(p.windows, window{id, root, s.Row})
		}
	}
	slices.SortFunc(p.windows, func(a, b window) int {
		return cmp.Or(cmp.Compare(a.buffer.start, b.buffer.start), cmp.Compare(a.buffer.size, b.buffer.size), cmp.Compare(a.root, b.root))
	})
	for first, last := 0, 0; first < len(p.windows); first = last {
		own := p.windows[first]
		for last < len(p.windows) && p.windows[last].buffer == own.buffer && p.windows[last].root == own.root {
			last++
		}
		for _, w := range p.windows[first:last] {
			s := &p.Structures[w.row]
			if last < len(p.windows) && p.windows[last].buffer == own.buffer {
				s.Keys = p.windows[last].root
			}
			if first > 0 && p.windows[first-1].buffer == own.buffer {
				s.FirstKey = p.windows[first-1].root + 1
				s.Keys -= s.FirstKey
			}
		}
	}
}
