package kernel

import (
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// MaxWidth is the most slots that a node may have.
const MaxWidth = 16

// Decoder reads one layout. Its methods are kernel code, and their receiver is
// an empty struct. They see damaged bytes as a matter of course. Out parameters
// hold leftovers, so a method sets every field that has a meaning.
type Decoder interface {
	// Header fills in a header that has Step 1, the box [Everything] and no root. A GPU
	// prepares the geometries at the same time, so it must not read what [Geometry.Prepare] writes.
	Header(s *Structure, out *Header)
	// Node decodes what the slots of a node have in common.
	Node(s *Structure, link Link, out *Node)
	// Slot decodes slot i of a node, for each i below the layout's width.
	Slot(s *Structure, link Link, node *Node, i uint32, out *Slot)
	// Item decodes the record of a ListLink, or the first entry of a RangeLink.
	// It starts with [Item.Refer].
	Item(s *Structure, link Link, out *Item)
}

// InstanceDecoder is a [Decoder] whose items can have the form InstanceCopy.
type InstanceDecoder interface {
	// Instance fills in a [NewInstance] from the item at a link.
	Instance(s *Structure, link Link, out *Instance)
}

// RecordDecoder is a [Decoder] that reads input instances of the format [bvh.Described].
type RecordDecoder interface {
	// Record fills in a [NewInstance] from an element of g.Data.
	Record(s *Structure, g *Geometry, index uint32, out *Instance)
}

// Auditor is a [Decoder] with rules of its own that a walk does not reach.
type Auditor interface {
	// Audit fills in a [NewAudit], for each i below [Header.Audits].
	Audit(s *Structure, i uint32, out *Audit)
}

// Layout is a decoder and the facts that a backend needs about it.
type Layout struct {
	Name    string
	Decoder Decoder
	// GLSL is the decoder's twin. Its functions are named Prefix_Header,
	// Prefix_Node and so on. Layouts of one package share one text. An empty
	// Prefix is the name that internal/glslgen gives to the type of Decoder.
	GLSL, Prefix string

	API   bvh.API // whose rules the inputs follow by default
	Width uint32  // slots in a node, from 2 to MaxWidth
	// NodeSpacing is the least distance between two nodes, and the divisor of their keys.
	NodeSpacing uint32
	// NodeSize, if not 0, is the length of a node, which may be more than the spacing.
	NodeSize uint32
	// Indexed tells that the nodes form an array, so that findings give an index too.
	Indexed bool
	// Lists tells that the decoder returns ListLinks.
	Lists bool
	// AuditSpacing bounds [Header.Audits]: there is at most one for so many bytes.
	AuditSpacing uint32
	// IndexPerInstance tells that each input instance takes a geometry index.
	// An instance's item then has that index for its Geometry, and the Index None.
	IndexPerInstance bool
	// Anonymous tells that leaves hold copies without an index.
	Anonymous bool
	// ManyRoots tells that the decoder honours [Structure.Start] and [Structure.End].
	ManyRoots bool

	// InstanceError bounds the rounding of a transformed point, in Units of the
	// magnitudes of its terms. A dot product of four needs 4.
	InstanceError uint32
	// AnyInversion allows inverses that were not computed by cofactors.
	AnyInversion bool

	// Buffers and Params name what [Structure.Buffer] and [Structure.Param] return, in order.
	Buffers []string
	Params  []string
	// Root, if not nil, returns the key of a structure's root node, where that is
	// known without reading a buffer.
	Root func(s *bvh.Structure) (key uint32, ok bool)
	// TargetKey, if not nil, returns the key by which records of the format
	// [bvh.Described] name a target. Otherwise that is its place in the list of targets.
	TargetKey func(target *bvh.Structure) (uint32, error)
	// Treeless, if not nil, tells that the decoder can present a structure without
	// nodes as one leaf. See [Structure.Treeless].
	Treeless func(s *bvh.Structure) bool
	// Validate, if not nil, refuses a structure that the layout cannot read.
	Validate func(s *bvh.Structure) error
	// NodeID, if not nil, returns the caller's own id for the record at an offset.
	NodeID func(s *Structure, offset int64) (id uint64, ok bool)
	// Fields names the fields from [fault.FieldDescribed] on.
	Fields []string
	// Hint, if not empty, is added to a report in which most of a tree fails.
	Hint string
}

// Handle is a [Layout] as users hold it. A type that embeds one is a layout too.
type Handle struct{ *handle }

type handle struct {
	name   string
	layout func() *Layout
}

// NewHandle wraps a layout.
func NewHandle(l *Layout) Handle { return LazyHandle(l.Name, func() *Layout { return l }) }

// LazyHandle wraps a layout that is made when it is first used.
func LazyHandle(name string, layout func() *Layout) Handle {
	return Handle{&handle{name, sync.OnceValue(layout)}}
}

// Name implements [bvh.Layout].
func (h Handle) Name() string {
	if h.handle == nil {
		return ""
	}
	return h.name
}

func (h Handle) unwrap() *Layout {
	if h.handle == nil {
		return nil
	}
	return h.layout()
}

// Unwrap returns the layout behind a [Handle], or nil if l has none.
func Unwrap(l bvh.Layout) *Layout {
	if h, ok := l.(interface{ unwrap() *Layout }); ok {
		return h.unwrap()
	}
	return nil
}
