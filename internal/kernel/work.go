//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh/fault"

// Phase is one walk over a scene. A sound structure sees only the first.
type Phase uint32

// The phases.
const (
	// Screening reports nothing: whatever it would report makes the structure Doubtful.
	Screening Phase = iota
	// Linking follows the links of doubtful structures, to learn whether they are trees.
	Linking
	// Tallying counts primitives, and counts those that stick out against the slots that cut them.
	Tallying
	// Reporting appends the records. It changes nothing that it reads, so it can be run again.
	Reporting
)

// Flags of a [Summary].
const (
	// Doubtful structures are walked with care.
	Doubtful = 1 << iota
	// Tangled ones are no trees, so their boxes and leaves are skipped.
	Tangled
	// Overlapping ones are tangled because their ranges add up to too much.
	Overlapping
	// Severed ones have a link that cannot be followed, so that loss is to be expected.
	Severed
	// HoldsInstances is set by the first instance leaf.
	HoldsInstances
	// Nests tells that an instance's target may hold instances too.
	Nests
	// Unresolved tells that an instance's link could not be judged.
	Unresolved
	// Boxless tells that a leaf names a primitive whose shape is not known.
	Boxless
	// Mislisted tells that an entry of a table is wrong, so that gaps in the table are to be expected.
	Mislisted
)

// Summary is what a walk learns about a structure beside its faults.
type Summary struct {
	Flags uint32
	// Depth counts the nodes above the deepest leaf, and one more. It is 0 if there is no leaf.
	Depth uint32
	// Need is the most entries on the stack of a ray that enters every box.
	Need uint32
}

// The words of a [Summary] in scratch memory.
const (
	FlagsWord = iota
	DepthWord
	NeedWord
	LongEntriesWord // adds up the counts of long ranges
	SummaryWords
)

// The words of a slot's tally in scratch memory.
const (
	CountWord    = iota // primitives that the slot cuts off
	WitnessWord         // the complement of the least key among them
	PositionWord        // low half of the offset of the record that holds the box
	SlotWord            // the high half << 8, and the slot or 0xff
	TallyWords
)

// The words of a geometry's print in scratch memory. All are sums over its
// primitives, so the order of the additions does not matter.
const (
	PrintCountWord = iota
	PrintValueWord // hashes of the positions, or of the instance records
	// Two hashes of each primitive's indices, and then the same times its number.
	// If one primitive changes, the ratio of the differences tells which.
	PrintIndexWord
	PrintWords = PrintIndexWord + 4
)

// Counters at the start of scratch memory.
const (
	RankedWord   = iota // nodes that have been given a rank
	RepeatedWord        // primitives that are in several leaves
	CounterWords = 4
)

// AuditGroup is the unit of [Structure.FirstAudit].
const AuditGroup = 64

// Params is what the passes know beyond the tables. Scratch memory is one array
// of words, and the plan lays it out.
type Params struct {
	When             uint32
	Rows, Geometries uint32
	// Lanes is the largest width of the scene's layouts.
	Lanes uint32
	// Enabled has a bit for each code that is to be reported.
	Enabled [fault.CodeLimit / 32]uint32

	Summaries uint32
	// Prints has one for each geometry, and Inactive a bit for each primitive id.
	// They follow the summaries, and are 0 in a plan that takes no prints.
	Prints, Inactive uint32
	// Held and Again have a bit for each primitive id. Without splits, they tell
	// that it is in a leaf, and in another. With splits, that a leaf's boxes hold
	// all of it, and that some leaf's hold a part.
	Held, Again uint32
	// Listed has a bit for each node's key, where a layout has audits: see [Audit.Lists].
	Listed uint32
	// Reached, Relinked and Visited have a bit for each record: a link leads to
	// it, another does too, and the reporting walk has been there.
	Reached, Relinked, Visited uint32
	// Ranks has, for each word of Reached that is about nodes, the rank of its first node.
	Ranks uint32
	// Named has a bit for each vertex that has been reported.
	Named uint32
	// Tallies has one for each row's header, then Lanes+1 for each ranked node:
	// its slots, and its mask.
	Tallies uint32
}

// Work is a link that is yet to be followed, and what lies above it.
type Work struct {
	Link Link
	// Region is the intersection of the boxes above, and Mask that of the masks.
	Region      Box
	Row, Mask   uint32
	Depth, Need uint32
}

// Trail is what a careful walk carries beside its [Work]: the tally of the slot
// that set each of the region's six faces, then of the node that cleared each
// of the mask's eight bits.
type Trail = [14]uint32

// DeferredKind tells what the host is to do with a [Deferred].
type DeferredKind uint32

// The kinds of deferred work.
const (
	// Piece is a split primitive that sticks out of its region.
	Piece DeferredKind = iota
	// Covered is a split primitive that some leaf's region holds whole.
	Covered
	// Placed is an instance that is opened, or whose target's bounds do not fit its region.
	Placed
)

// Deferred is rare heavy work that the host finishes for both backends.
type Deferred struct {
	Kind DeferredKind
	Row  uint32
	// ID is the primitive's within the scene, or None where it has none.
	ID uint32
	// Link leads to the item, and Part tells which of its two primitives is meant.
	Part   uint32
	Link   Link
	Region Box
}
