//glsl:translate

package kernel

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// Prepare decodes the row's header and finds its bounds. It uses node and slot as scratch.
func (s *Structure) Prepare(node *Node, slot *Slot) {
	header := Header{Step: 1}
	header.Root.Box = Everything()
	bounds := Everything()
	if s.HasTree {
		header = s.DecodeHeader(header)
	}
	if header.Root.Fault.Code == fault.Truncated && s.Nodes.Size == 0 && s.Headless && s.HasInputs && (s.Primitives == 0 || s.API != bvh.NoAPI) {
		// An engine has no header to write when it has nothing to build. Under an API, all inputs may be inactive.
		header.Root.Fault.Code = 0
		bounds = Nothing()
	}
	if s.InputLevel != UnknownLevel {
		header.Level = s.InputLevel
	}
	s.Header = header

	root := header.Root.Link
	if root.Kind != NoLink && !s.ManyRoots {
		bounds = header.Root.Box
		if root.Kind == NodeLink && bounds == Everything() {
			bounds = Nothing()
			s.DecodeNode(root, node)
			for i := uint32(0); node.Used > 0 && i < s.Width; i++ {
				s.DecodeSlot(root, node, i, slot)
				if slot.Link.Kind != NoLink {
					bounds.Unite(&slot.Box)
				}
			}
		}
	}
	s.Bounds = bounds
}

// Prepare counts the geometry's primitives, and tells whether they can be read.
func (g *Geometry) Prepare() {
	g.Primitives = g.CountPrimitives()
	g.Usable = g.IsReadable()
}

// IsReadable reports whether the descriptor is sound enough to read primitives through.
func (g *Geometry) IsReadable() bool {
	return g.Data.IsSound() && g.Indices.IsSound() && (!g.HasTransform || FirstNonFinite(&g.Transform) == None)
}

// CountPrimitives serves headers too: a GPU decodes them while it prepares the geometries.
func (g *Geometry) CountPrimitives() uint32 {
	if g.StoredCount.Holds(0, 4) {
		return min(g.Room, g.PrimitivesIn(g.StoredCount.Word(0)))
	}
	return g.Room
}

// IsSound reports whether the array is absent, or aligned and inside its buffer.
func (a *Array) IsSound() bool {
	return a.Format == 0 || a.Stride%a.Alignment == 0 && a.Capacity() == a.Count
}

// Corners returns how many indices make a primitive.
func (g *Geometry) Corners() uint32 {
	switch g.Type {
	case bvh.Triangles:
		return 3
	case bvh.Quads:
		return 4
	}
	return 1
}

// PrimitivesIn returns how many primitives a count of indices makes, or without indices a count of Data.
func (g *Geometry) PrimitivesIn(count uint32) uint32 {
	if g.Indices.Format == 0 {
		count -= min(count, g.FirstVertex)
	}
	return count / g.Corners()
}
