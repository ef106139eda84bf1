// Package fault defines what a check can find: the error struct that kernels
// append, and the table of codes that explains it.
package fault

// None stands in a field of a [Record] that has no meaning for it.
const None = 0xffffffff

// Marker is in every stored [Record]. It is the value that Intel's GRL writes
// into an ERROR_INFO that holds an error.
const Marker = 0xaaaccaaa

// Record is the error struct. The GPU kernels, the CPU backend and the C
// library all use these 64 bytes, of which the first 16 are laid out as GRL's
// ERROR_INFO. The code's message tells what Detail, Found, Expected, Count and
// Related mean.
type Record struct {
	Code         Code   // what is wrong
	Position     uint32 // low half of the byte offset in the structure's nodes
	When         uint32 // the caller's stamp
	Marker       uint32 // always 0xaaaccaaa
	PositionHigh uint32 // high half of the offset; all ones when there is no offset
	Structure    uint32 // index in the scene
	Slot         uint32 // child slot of the record at the offset; all ones for none
	Geometry     uint32 // geometry index; all ones for none
	Primitive    uint32 // index within the geometry; all ones for none
	Vertex       uint32 // index within the geometry's vertices; all ones for none
	Detail       uint32 // which field, axis or face
	Found        uint32 // the value found: an integer, or the bits of a float
	Expected     uint32 // the value expected, or the limit
	Count        uint32 // how many things the fault affects
	Related      uint32 // low half of a second offset, or of an address
	RelatedHigh  uint32 // high half of it
}

// NewRecord returns a record that has a code and a structure, and no position.
func NewRecord(code Code, structure uint32) Record {
	return Record{
		Code: code, Marker: Marker, Structure: structure,
		Position: None, PositionHigh: None, Slot: None, Geometry: None, Primitive: None, Vertex: None,
	}
}

// Offset returns the record's byte offset in its structure's nodes, if it has one.
func (r *Record) Offset() (offset int64, ok bool) {
	if r.PositionHigh == None {
		return 0, false
	}
	return int64(r.PositionHigh)<<32 | int64(r.Position), true
}

// SetOffset places the record at a byte offset in its structure's nodes.
func (r *Record) SetOffset(offset int64) {
	r.Position, r.PositionHigh = uint32(offset), uint32(offset>>32)
}

// The stamps that [Record.When] usually holds, with GRL's values. Any other value is passed through.
const (
	AfterBuild   = 3 // GRL's "after a SAH build"; it has 1 and 2 for its other builders
	AfterUpdate  = 4
	BeforeUpdate = 5
	AfterCopy    = 6
)
