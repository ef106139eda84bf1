package fault

// Faults in the shape of a tree.
const (
	BadHeader Code = iota + 32
	Truncated
	ChildOutOfRange
	ChildMisaligned
	BadField
	Cycle
	Shared
	LeafOutOfRange
	LeavesOverlap
	NodeMask
	ParentLink
	SkipLink
	Unreachable
	InexactIndex
	FlatBox
	StackOverflow
	VeryDeep
)

var topologyCodes = []Info{{
	Code: BadHeader, Name: "topology.bad-header", Severity: Error,
	message: "the header's {detail:field} holds {found}, which does not agree with {expected}",
	Meaning: "A field of the structure's header has a value that the layout, the buffer or another field rules out.",
	Symptom: "Nothing is hit, or the device is lost.",
	Causes:  "A structure read before its build had finished, the wrong layout, or a dump that starts at the wrong byte.",
	Advice:  "Check the layout's name, the offset of the dump, and the barrier between the build and the read.",
	GRL:     []uint32{0x80000000},
}, {
	Code: Truncated, Name: "topology.truncated", Severity: Error,
	message: "the buffer has {found} bytes; the header and root need {expected}",
	Meaning: "The node buffer is too short to hold even a root.",
	Symptom: "Nothing is hit, or traversal reads outside the buffer.",
	Causes:  "A node count of 0 after the build, or a dump that was cut off.",
	Advice:  "Check the size that is uploaded or saved against the builder's count of used nodes.",
}, {
	Code: ChildOutOfRange, Name: "topology.child-out-of-range", Severity: Error,
	message: "the link {found:hex} leads outside the {detail:field}, which ends at {related}",
	Meaning: "A link leads to a record that lies, wholly or in part, outside the place where such records are kept.",
	Symptom: "Missing geometry, a hang or a lost device.",
	Causes:  "Nodes moved or compacted without rewriting links, an upload that is too short, or a link in the wrong unit.",
	Advice:  "Inspect the node, and compare the link's unit and base with what traversal assumes.",
	GRL:     []uint32{0x1, 0x2},
}, {
	Code: ChildMisaligned, Name: "topology.child-misaligned", Severity: Error,
	message: "the link {found:hex} leads into the middle of a record; they are {expected} bytes apart",
	Meaning: "A link does not lead to the start of a record.",
	Symptom: "Garbage geometry, a hang or a lost device.",
	Causes:  "Records of two sizes counted as one size, or a link in bytes where traversal expects an index.",
	Advice:  "Inspect the node, and check how the builder steps from one child to the next.",
	GRL:     []uint32{0x40},
}, {
	Code: BadField, Name: "topology.bad-field", Severity: Error,
	message: "the {detail:field} is {found:hex}, which the layout does not allow here",
	Meaning: "A node or leaf has a type, count or other field with a value that has no meaning there.",
	Symptom: "Missing geometry, or a lost device.",
	Causes:  "A record that was never written or was overwritten, or a bit field that overflowed into its neighbour.",
	Advice:  "Inspect the record's raw bytes. A fill pattern means that the builder never wrote it.",
	GRL:     []uint32{0x4, 0x8},
}, {
	Code: Cycle, Name: "topology.cycle", Severity: Error,
	message: "the link leads back to the node at {related:place}, which is this node or one above it",
	Meaning: "A node is its own descendant.",
	Symptom: "Traversal never ends: a hang, then a lost device.",
	Causes:  "A zeroed node, which reads as a link to the root, or a rotation or reinsertion that was half done.",
	Advice:  "Inspect the node. If it is all zeros, look for a missing barrier or a node that was allocated and never filled.",
	GRL:     []uint32{0x80},
}, {
	Code: Shared, Name: "topology.shared", Severity: Error,
	message: "the link leads to the record at {related:place}, which another link leads to as well",
	Meaning: "Several links lead to one record, so the nodes do not form a tree.",
	Symptom: "Geometry that one of the links should lead to is missing, and refits give wrong boxes.",
	Causes:  "A race in the node allocator, a leaf list without its end mark, or a stale link to a node that was reused.",
	Advice:  "Inspect both parents: the one whose box does not fit the child has the wrong link.",
}, {
	Code: LeafOutOfRange, Name: "topology.leaf-out-of-range", Severity: Error,
	message: "the leaf has {count:entries} from {found} on, but there are only {expected}",
	Meaning: "A leaf's range runs past the end of the primitive entries.",
	Symptom: "Stray or missing triangles, or a lost device.",
	Causes:  "An index array cut to the triangle count although splits made it longer, or a count that overflowed.",
	Advice:  "Upload as many entries as the builder made, not as many as there are triangles.",
}, {
	Code: LeavesOverlap, Name: "topology.leaves-overlap", Severity: Error,
	message: "the leaves hold more than {expected} entries between them, so their ranges overlap many times over",
	Meaning: "The leaves' counts add up to far more than the number of entries.",
	Symptom: "Tracing is extremely slow, and may trip the GPU's watchdog.",
	Causes:  "An end index stored where a count belongs.",
	Advice:  "Check what the builder stores in a leaf against what traversal, or the layout description, reads.",
}, {
	Code: NodeMask, Name: "topology.node-mask", Severity: Error,
	message: "the node's mask lacks bit {detail}, which hides {count:primitives} below it, such as {primitive} with mask {found:hex}",
	Meaning: "A node's mask lacks a bit that a leaf below it has.",
	Symptom: "Objects are missing for some kinds of ray only, such as shadow rays.",
	Causes:  "A mask changed in a leaf without updating the nodes above it.",
	Advice:  "Make each node's mask the OR of its children's, in refits too.",
}, {
	Code: ParentLink, Name: "topology.parent-link", Severity: Error,
	message: "the child's parent link is {found:hex}; expected {expected:hex}",
	Meaning: "A record's parent link does not name the node that links to it.",
	Symptom: "Stackless traversal skips geometry or loops, and refits leave stale boxes.",
	Causes:  "A subtree moved by a rotation, reinsertion or compaction that kept its old parent link.",
	Advice:  "Write the parent link wherever the child link is written.",
	GRL:     []uint32{0x600, 0x700, 0x800},
}, {
	Code: SkipLink, Name: "topology.skip-link", Severity: Error,
	message: "the skip link is {found:signed}; expected {expected:signed}",
	Meaning: "A node's skip link does not lead to the first node after its subtree.",
	Symptom: "Rays that miss this node also miss others, or loop.",
	Causes:  "Nodes inserted or removed after the links were computed, or trees joined without rebasing them.",
	Advice:  "Compute skip links last, on the final order of the nodes.",
}, {
	Code: Unreachable, Name: "topology.unreachable", Severity: Warning,
	message: "the header counts this record as used, but no link leads to it",
	Meaning: "A node or leaf inside the range that the structure says it uses cannot be reached from the root.",
	Symptom: "Wasted memory, and bottom-up refits may count the node as a child. Live primitives below it are reported as lost.",
	Causes:  "Primitives removed without freeing their nodes.",
	Advice:  "Compact or rebuild the structure.",
}, {
	Code: InexactIndex, Name: "topology.inexact-index", Severity: Warning,
	message: "an integer is stored as the float {found:float}, and floats past 16777216 skip integers",
	Meaning: "A layout that stores integers as float values holds one above 2^24.",
	Symptom: "Large scenes lose triangles or hang, while small ones work.",
	Causes:  "Links and indices packed into a float texture by value.",
	Advice:  "Store the integer's bits instead of its value.",
}, {
	Code: FlatBox, Name: "topology.flat-box", Severity: Off,
	message: "the box has no thickness: min and max {detail:axis} are both {found:float}",
	Meaning: "A box has no extent on one axis. That is valid, but a slab test with a strict comparison never enters it.",
	Symptom: "Floors and walls that lie exactly in an axis plane are missing.",
	Causes:  "Traversal that tests tmin < tmax instead of tmin <= tmax.",
	Advice:  "Make the comparison inclusive, or pad the boxes. Turn this code on if your traversal is strict.",
}, {
	Code: StackOverflow, Name: "topology.stack-overflow", Severity: Error,
	Meaning: "A ray can need more entries than the traversal stack has.",
	Symptom: "Speckled holes that move with the camera, a hang or a lost device.",
	Causes:  "Many primitives in one place, sizes that span many orders of magnitude, or two levels that share one stack.",
	Advice:  "Limit the builder's depth, or enlarge the stack to the need that the finding gives.",
}, {
	Code: VeryDeep, Name: "topology.very-deep", Severity: Warning,
	Meaning: "No stack limit was given, and the tree is deeper than 256, the largest stack in common use.",
	Symptom: "Speckled holes, very slow frames or a lost device.",
	Causes:  "A builder that splits off one primitive at a time when it finds no good split.",
	Advice:  "Fall back to a median split, and give your stack's size as the stack limit.",
}}
