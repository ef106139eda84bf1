//glsl:translate

package shaders

import (
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The bindings of the storage blocks. Each bank then takes one as an array of
// words, and after those each that serves Quad takes another.
const (
	StructuresBinding = iota
	GeometriesBinding
	// WorkBinding has the [State], scratch memory and the small tables.
	WorkBinding
	// ListsBinding has the queues, the deferred work and the records.
	ListsBinding
	FixedBlocks
)

// SetupBinding is that of the one uniform block.
const SetupBinding = 0

// Setup is what the host tells the kernels about a pass over one batch of structures.
type Setup struct {
	Params kernel.Params
	Phase  kernel.Phase
	// Serial tells this pass from every other, so that a stale [State] is never believed.
	Serial uint32
	// Zero is a 0 that no compiler knows.
	Zero uint32

	// The batch, in structures, geometries and words of a bitmap.
	FirstStructure, EndStructure uint32
	FirstGeometry, EndGeometry   uint32
	FirstWord, EndWord           uint32
	Structures                   uint32 // in the scene

	// What the kernel Start does: the scratch words that it zeroes, and whether
	// it prepares the tables, restarts the summaries, and empties the lists.
	FirstZero, EndZero          uint32
	Prepares, Restarts, Empties bool
	// Forces makes every structure doubtful as it is restarted.
	Forces bool
	// Walks is false in a pass that ends with Start.
	Walks bool
	// StartGroups is the size of that dispatch.
	StartGroups uint32

	// Where the small tables lie, counted like scratch memory.
	Targets, Buffers, LayoutParams uint32
	// Where the lists lie, and how many entries each has room for. Filters is None where there are none.
	QueueRoom               uint32 // of each of two, which come first
	Deferred, DeferredRoom  uint32
	Parts, PartRoom         uint32
	Instances, InstanceRoom uint32
	Records, RecordRoom     uint32
	Filters                 uint32

	// MostGroups and MostSteps bound one round of a walk, and GroupSteps their product.
	MostGroups, MostSteps, GroupSteps uint32
	// Rounds is how many the host submits at a time.
	Rounds uint32

	// The job's fields that tell whether the bytes must be kept.
	KeepBytes  bool
	StackLimit uint32
}

// Groups is the size of an indirect dispatch.
type Groups struct {
	X, Y, Z uint32
}

// Stage tells how far a pass has come.
type Stage uint32

// The stages.
const (
	Walking Stage = iota
	CheckingParts
	CheckingInstances
	Sweeping
	Listing
	Auditing
	Done
	// Stalled tells that neither queue has room for a group's stack.
	Stalled
	// Crowded tells that a piecemeal or glancing walk has no room for its leaves.
	Crowded
)

// State is what the kernels tell each other and the host. The last group of each
// dispatch to finish works out the size of the next.
type State struct {
	// Sizes has the next dispatch of each stage. That of Done is the kernel Snapshot's.
	Sizes [Done + 1]Groups

	Serial uint32
	Stage  Stage
	// Cut tells that the driver has ended a loop before its time.
	Cut uint32
	// Finished counts the groups of this dispatch that have, and Dispatches those of this pass that ran.
	Finished, Dispatches uint32

	// A round takes from the top of one queue, and then from the rows that no walk
	// has started at. It spills onto the other queue.
	Round, Queued, NextRow, Taken, Spilled uint32
	// Share is how much a group takes at a time.
	Share, Steps uint32

	// These are above the groups of audits that headers ask for.
	Listings, Audits uint32
	// Tasks counts the groups that each stage after the walk takes in all.
	Tasks    [Done]uint32
	NextTask uint32

	// These count on past their lists' room.
	Parts, Instances, Deferred, Records uint32
	// In a variant with filters, Totals counts the records of each code, and Below those that pass its filter's bound.
	Totals, Below [fault.CodeLimit]uint32
}

// The words of a filter, which picks the records of one code when there is no room for all.
const (
	// StrideWord tells that one in so many is kept; with 0, none.
	StrideWord = iota
	// BoundWord starts a record. Only those before it count.
	BoundWord
	FilterWords = BoundWord + 16
)

// Leaf is what a piecemeal walk queues: the worker's state as it is about to check an item.
type Leaf struct {
	Next  kernel.Work
	Trail kernel.Trail
	Item  kernel.Item
	// Above is the kind of the open link.
	Above          kernel.LinkKind
	Geometry, Part uint32
}

// Slice is the most groups in one dispatch of a stage after the walk, which keeps it short.
const Slice = 8192

// GroupSize is that of every kernel but Walk. A group of Audit takes one group of audits.
const GroupSize = kernel.AuditGroup
