//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh/fault"

// None stands for a value that a layout does not store.
const None = fault.None

// Fault is something wrong, on its way to becoming a [fault.Record], whose
// fields it shares. The zero Fault is no fault.
type Fault struct {
	Code                           fault.Code
	Placed                         bool // At has a meaning
	At                             Offset
	Slot                           uint32
	Geometry, Primitive, Vertex    uint32
	Detail, Found, Expected, Count uint32
	Related                        Address
}

// NewFault returns a fault that lies in no record.
func NewFault(code fault.Code, detail, found, expected uint32) Fault {
	return Fault{
		Code: code, Slot: None, Geometry: None, Primitive: None, Vertex: None,
		Detail: detail, Found: found, Expected: expected,
	}
}

// FaultAt returns a fault in the record at an offset.
func FaultAt(code fault.Code, at Offset, field fault.Field, found, expected uint32) Fault {
	f := NewFault(code, uint32(field), found, expected)
	f.Placed = true
	f.At = at
	return f
}

// OutOfRange returns the fault of a stored link that leads outside a region, which ends at end.
func OutOfRange(at Offset, link uint32, region fault.Field, end Offset) Fault {
	f := FaultAt(fault.ChildOutOfRange, at, region, link, 0)
	f.Related = AddressOf(end)
	return f
}

// Truncated returns the fault of a buffer that is shorter than its header and root need.
func Truncated(b Span, need uint32) Fault {
	return FaultAt(fault.Truncated, 0, fault.FieldSize, b.Size.Low(), need)
}

// LinkKind tells what a [Link] leads to.
type LinkKind uint32

// The kinds of link.
const (
	// NoLink is an unused slot, a link that cannot be followed, or the end of a list.
	NoLink LinkKind = iota
	// NodeLink leads to an inner node at At.
	NodeLink
	// ListLink leads to a leaf record at At, which may name a next one.
	// Each such record may be reached once only.
	ListLink
	// RangeLink leads to Count entries from Tag on, [Header.Step] apart.
	// At is the record that holds the range, where findings are placed. If that is
	// not the parent, it is a node: it has a Key, and may be reached once only.
	RangeLink
	// HeaderLink leads to [Header.Root]. Only a walk makes one.
	HeaderLink
)

// Link leads from a slot to what lies below it. A decoder returns a NodeLink or a
// ListLink only if the whole record lies in the buffer; the walk tests ranges.
type Link struct {
	Kind LinkKind
	// Tag is the decoder's own in a NodeLink or ListLink: a type, say.
	Tag uint32
	// Key stands for the record in a bitmap. Links
	// with one key must decode alike. A node's key is below the buffer's size over
	// [Layout.NodeSpacing]; a list record's is [ListKey].
	Key   uint32
	Count uint32
	At    Offset
}

// ListKey returns the key of a list record. Variant tells apart the entries
// or types that a record may be read as, and is less than its size in words.
func ListKey(at Offset, variant uint32) uint32 { return (at >> 2).Low() + variant }

// Level tells whether a structure holds instances.
type Level uint32

// The levels.
const (
	UnknownLevel Level = iota
	BottomLevel
	TopLevel
)

// Header is what a decoder learns before it reads a node.
type Header struct {
	// Root has the stated bounds of the whole tree, or [Everything]. If its link
	// is NoLink, its Fault says why.
	Root Slot
	// Entry is the offset that an instance's Start must have in this structure.
	Entry Offset
	Level Level
	// KeepsDegenerates tells that the builder drops no point or line, although it may. So a missing one was lost.
	KeepsDegenerates bool
	// Ranges lie in [0, Entries), and Step leads from one entry to the next.
	Entries, Step uint32
	// Audits is the number of times to call the decoder's Audit.
	Audits uint32
	// Listings tells how many of those, from the first on, may set [Audit.Lists].
	Listings uint32
	// Words is the decoder's own.
	Words [16]uint32
}

// Node is an inner node, before its slots are decoded.
type Node struct {
	Fault Fault
	// Used counts the slots that are in use. With none, no slot is decoded.
	Used uint32
	// Mask hides from a ray everything below the node, unless they share a bit.
	// It is 0xff in a layout that has none.
	Mask uint32
	// Words is the decoder's own. Index it with constants only, or a GPU keeps it in memory.
	Words [16]uint32
}

// Slot is one child of a node. A layout whose nodes hold their own boxes reads
// the child's record to fill it in, so every layout looks alike to the passes.
type Slot struct {
	// Fault is placed at this slot unless it names another record.
	// The link is followed in spite of it, unless it is NoLink.
	Fault Fault
	Link  Link
	// Box is widened by the layout's tolerance: whatever sticks out of it is wrong.
	Box Box
	// OwnBox tells that the box is stored in the record at Link.At.
	OwnBox bool
}

// Form tells how a leaf holds a primitive.
type Form uint32

// The forms.
const (
	// Reference is an index alone, of an input of any type.
	Reference Form = iota
	// BoxReference is the index of an input box.
	BoxReference
	// BoxCopy has a box's min and max in corners 0 and 1.
	BoxCopy
	// TriangleCopy has three vertices.
	TriangleCopy
	// EdgeCopy has a vertex in corner 0, and the float32 differences from it to the other two.
	EdgeCopy
	// IndexCopy has a triangle's three vertex indices in corner 0, without the geometry's first vertex.
	IndexCopy
	// InstanceCopy is decoded by the decoder's Instance.
	InstanceCopy
)

// Stored is one primitive of an [Item].
type Stored struct {
	// Index is the primitive's index in its geometry. A copy that has none has None.
	// For an instance, it is the position in the input array.
	Index  uint32
	Corner [3]Vec
}

// Item is one record of a list or one entry of a range.
type Item struct {
	Fault Fault
	// Next is the rest of a list.
	Next Link
	Form Form
	// Count is 1 or 2, or 0 after a fault that leaves nothing to check. Two
	// triangles with one index are the halves of an input quad abcd: abd and cdb.
	Count    uint32
	Geometry uint32
	// Mask and Opaque, which is 0 or 1, may be None.
	Mask, Opaque uint32
	// Rotated lets a triangle's corners start at any of the three.
	Rotated       bool
	First, Second Stored
}

// Refer makes the item one bare primitive, with no fault and nothing after it.
func (item *Item) Refer(form Form, geometry, index uint32) {
	item.Fault.Code = 0
	item.Next.Kind = NoLink
	item.Form = form
	item.Count = 1
	item.Geometry = geometry
	item.Mask = None
	item.Opaque = None
	item.Rotated = false
	item.First.Index = index
}

// Audit is one step of a layout's own rules, which go by index and not by links.
type Audit struct {
	Fault Fault
	// Used, unless it is NoLink, is a record that the header counts as used. It must
	// have been reached. A list record is only judged where lists are claimed.
	Used Link
	// Lists, unless it is None, is a record that an entry of a table stands for, and
	// Listed is Used, if some entry must stand for it. Both are offsets over [Layout.NodeSpacing].
	Lists, Listed uint32
}

// NewAudit returns an audit that finds nothing and asks for nothing.
func NewAudit() Audit { return Audit{Lists: None, Listed: None} }

// Address is a 64-bit device address, or an offset.
type Address struct {
	Low, High uint32
}

// AddressOf returns an offset in two halves.
func AddressOf(at Offset) Address { return Address{Low: at.Low(), High: at.High()} }

// Naming tells how an instance names its target.
type Naming uint32

// The ways to name a target.
const (
	// ByAddress resolves Start, modulo 2^48, against the scene's addresses.
	ByAddress Naming = iota
	// ByKey looks Start.Low up among the keys of its geometry's targets.
	ByKey
	// Unnamed is an input record that leaves the target to the leaf.
	Unnamed
)

// Matrix is the bits of an affine transform: three rows of four.
type Matrix = [3][4]uint32

// Instance is an instance leaf, or an input record.
type Instance struct {
	// Fault, if any, is reported, and nothing else is checked.
	Fault  Fault
	Naming Naming
	// Start is where traversal enters the target.
	Start Address
	// OtherEntry is an offset of Start in the target that is as good as
	// [Header.Entry], or None.
	OtherEntry uint32
	// NamesBase tells that Start must be the target's first byte instead, as in an input record.
	NamesBase bool
	// Below is how far past the target's root traversal starts, where the leaf
	// stores that apart from Start.
	Below uint32
	// Base is the address of the target's first byte, where the leaf stores that too.
	Base    Address
	HasBase bool
	// Placeholder marks a leaf that a builder keeps for an inactive instance.
	Placeholder bool

	Forward, Inverse       Matrix // object to world, and world to object
	HasForward, HasInverse bool
	// Eliminated tells that Inverse may come from Gaussian elimination on the 4x4 transpose.
	Eliminated bool

	// Mask, CustomIndex and HitGroup may be None.
	Mask, CustomIndex, HitGroup uint32
	// Flags are Vulkan's. FlagBits tells which of them are stored.
	Flags, FlagBits uint32
	// InheritsOpacity lets the leaf have any opacity flags when the input forces neither.
	InheritsOpacity bool
}

// Instance flags.
const (
	DisableCulling = 1 << iota
	FlipFacing
	ForceOpaque
	ForceNonOpaque
)

// NewInstance returns an instance that links by address and stores nothing.
func NewInstance() Instance {
	return Instance{OtherEntry: None, Mask: None, CustomIndex: None, HitGroup: None}
}
