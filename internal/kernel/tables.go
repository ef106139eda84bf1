//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh"

// Structure is a row of the scene's first table. A structure with several
// roots has a further row for each root after the first.
//
//glsl:table structures
type Structure struct {
	Scene   *Scene  `glsl:"-"`
	Decoder Decoder `glsl:"-"`

	Layout uint32 // index in the plan's layouts
	Index  uint32 // of the structure in the scene, which is also that of its first row
	Row    uint32
	API    bvh.API

	Nodes Span
	// Start and End are the part of Nodes that belongs to this row's root.
	Start, End Offset
	// Entries is the structure's Primitives. Its format is 0 when it is absent.
	Entries Array
	Address Address

	HasTree, HasInputs  bool
	Treeless            bool // HasTree is set although there are no nodes: the root is a range over the instances
	Splits, AllowUpdate bool
	Partial             bool // the scene is
	Ambiguous           bool // another structure overlaps its addresses
	ManyRoots           bool
	HitGroups           uint32

	// Copies of the layout's fields.
	Width, InstanceError uint32
	AnyInversion         bool
	Anonymous            bool
	// Headless tells that the layout is an engine's, whose empty tree may have no bytes.
	Headless bool

	// The structure's rows in the table of geometries.
	FirstGeometry, Geometries uint32
	// GeometryIndices is above every geometry index. It exceeds Geometries where
	// each instance takes an index, which IndexPerInstance tells.
	GeometryIndices  uint32
	IndexPerInstance bool
	// Primitives counts the inputs. FirstType is that of the first geometry that is not null.
	Primitives uint32
	FirstType  bvh.GeometryType
	InputLevel Level

	// Where the layout's further buffers and its parameters start.
	FirstBuffer, FirstParam uint32
	// Addresses counts the scene's structures that have one. They come first in the table of targets.
	Addresses uint32

	// Nodes have keys in [FirstKey, FirstKey+Keys), and list records below ListKeys.
	FirstKey, Keys, ListKeys uint32
	// NodeBits and ListBits are where their bits start in a bitmap of records, in words.
	NodeBits, ListBits uint32
	// ClaimsLists is set where counting primitives would not notice a shared leaf.
	ClaimsLists bool
	// FirstAudit is the first of the row's groups of audits.
	FirstAudit uint32

	// The rest is filled in by [Structure.Prepare].
	Header Header
	// Bounds holds all that a ray can hit in the structure, if that is sound.
	Bounds Box
}

// Array is a [bvh.Array].
type Array struct {
	Span          Span
	Format        bvh.Format
	Stride, Count uint32
	// BytesRead and Alignment are the format's.
	BytesRead, Alignment uint32
}

// Capacity returns how many of the elements lie inside the buffer.
func (a *Array) Capacity() uint32 {
	if !a.Span.Holds(0, a.BytesRead) {
		return 0
	}
	if a.Stride == 0 || a.Count == 0 || a.Span.Holds(a.At(a.Count-1), a.BytesRead) {
		return a.Count
	}
	return ((a.Span.Size - Offset(a.BytesRead)) / Offset(a.Stride)).Low() + 1
}

// At returns the offset of an element.
func (a *Array) At(i uint32) Offset { return Advance(0, i, a.Stride) }

// Index returns an element of an index array. One that needs more than 32 bits is None.
func (a *Array) Index(i uint32) uint32 {
	at := a.At(i)
	if a.Format == bvh.Uint16 {
		return a.Span.Half(at)
	}
	if a.Format == bvh.Uint64 && a.Span.Word(at+4) != 0 {
		return None
	}
	return a.Span.Word(at)
}

// IndexedEntries returns [Header.Entries] for a layout whose entries are primitive indices.
func (s *Structure) IndexedEntries() uint32 {
	if s.Entries.Format != 0 {
		return s.Entries.Capacity()
	}
	if s.HasInputs {
		return s.Primitives
	}
	return bvh.MaxPrimitives
}

// IndexedEntry returns the primitive that an entry names in such a layout.
func (s *Structure) IndexedEntry(entry uint32) uint32 {
	if s.Entries.Format == 0 {
		return entry
	}
	return s.Entries.Index(entry)
}

// Geometry is a row of the scene's second table.
//
//glsl:table geometries
type Geometry struct {
	Owner uint32 // the structure's row
	Index uint32 // the geometry index, or that of the first instance where each takes one
	Type  bvh.GeometryType

	// Data is the vertices, the boxes or the instances.
	// The format of Indices is 0 when there are none. Boxes have their maxima there, if those lie apart.
	Data, Indices Array
	// StoredCount, if it holds a word, lowers the count of Indices, or without them that of Data.
	StoredCount Span
	FirstVertex uint32

	Transform    Matrix
	HasTransform bool
	// Plain is set for float32x3 vertices without a transform.
	Plain bool
	// Mask and Opaque, which is 0 or 1, may be None.
	Mask, Opaque uint32

	// The geometry's rows in the table of targets.
	FirstTarget, Targets uint32

	// FirstID numbers the geometry's primitives within the scene. It is a multiple of 32.
	// Room is how many ids it has, and Before how many primitives precede it in its structure.
	FirstID, Room, Before uint32
	// VertexBits is where its bits start in the bitmap of vertices, in words, or None.
	VertexBits uint32

	// The rest is filled in by [Geometry.Prepare].
	Usable     bool // the descriptor is sound enough to read primitives through
	Primitives uint32
}

// Target is a row of a sorted table that leads from an address or a key to a structure.
type Target struct {
	Key Address
	Row uint32
}

// GeometryOf returns the geometry that has an index, which is below GeometryIndices.
func (s *Structure) GeometryOf(index uint32) *Geometry { return s.Geometry(s.RowOf(index)) }

// RowOf returns the row of that geometry.
func (s *Structure) RowOf(index uint32) uint32 {
	if !s.IndexPerInstance || s.InputLevel != TopLevel {
		return s.FirstGeometry + index
	}
	low := s.FirstGeometry
	high := low + s.Geometries
	for high-low > 1 {
		middle := low + (high-low)/2
		if s.Geometry(middle).Index <= index {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}
