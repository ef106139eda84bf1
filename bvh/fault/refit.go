package fault

// Faults in what a structure keeps beside its tree, for refits and copies.
const (
	RefitCounter Code = iota + 64
	RefitChildCount
	RefitRegion
	RefitTableCount
	RefitNodeOutOfRange
	RefitWrongNode
	RefitEntryDiffers
	RefitCoverage
	RecordDiffers
	StoredError
)

const staleBoxes = "The structure traces well now, and has holes after its next refit."

var refitCodes = []Info{{
	Code: RefitCounter, Name: "refit.counter", Severity: Error,
	message: "the node's refit counter is {found}; expected 0",
	Meaning: "The counter by which a refit waits for a node's children was not reset.",
	Symptom: staleBoxes,
	Causes:  "A refit that was still running when the structure was read, or one that stopped part of the way up.",
	Advice:  "Check the barrier after the refit, then look for a wrong child count below this node.",
	GRL:     []uint32{0x400},
}, {
	Code: RefitChildCount, Name: "refit.child-count", Severity: Error,
	message: "the {detail:field} gives node {count} {found} children; it has {expected}",
	Meaning: "A back pointer or a refit table disagrees with a node about how many children it has.",
	Symptom: staleBoxes,
	Causes:  "Refit data written before the node's slots were final.",
	Advice:  "Write a node and its refit data from the same count.",
	GRL:     []uint32{0x500, 0x4000, 0x9000},
}, {
	Code: RefitRegion, Name: "refit.region", Severity: Error,
	message: "there is no room for the {count} entries of the {detail:field} from block {found} on",
	Meaning: "The back pointers or a refit table run past their region or the buffer, or lie on top of other data.",
	Symptom: "A refit overwrites part of the structure, or loses the device.",
	Causes:  "A region sized for fewer nodes than were built, or a compaction that moved the data and kept its old position.",
	Advice:  "Compare the header's positions with the sizes that its counts imply.",
	GRL:     []uint32{0x900},
}, {
	Code: RefitTableCount, Name: "refit.table-count", Severity: Error,
	message: "the header gives the {detail:field} {found} entries; the tree leaves it {expected}",
	Meaning: "The lengths of the refit tables do not fit the number of nodes or leaves.",
	Symptom: "A refit skips nodes, or follows garbage entries and loses the device.",
	Causes:  "Counters that were not cleared before the tables were filled, or tables filled twice.",
	Advice:  "Clear the counts with the header, and fill the tables once after each build.",
	GRL:     []uint32{0x1000, 0x6000},
}, {
	Code: RefitNodeOutOfRange, Name: "refit.node-out-of-range", Severity: Error,
	message: "the entry of the {detail:field} names node {found}; expected less than {expected}",
	Meaning: "An entry of a refit table names a node that does not exist.",
	Symptom: "A refit writes boxes over leaves, or loses the device.",
	Causes:  "An entry that was counted and never written, or a block number where a node index belongs.",
	Advice:  "Inspect the entry's raw bytes. A fill pattern means that it was never written.",
	GRL:     []uint32{0x2000, 0x7000},
}, {
	Code: RefitWrongNode, Name: "refit.wrong-node", Severity: Error,
	message: "the entry names node {count}, whose type {found} does not belong in the {detail:field}",
	Meaning: "A table of nodes above leaves lists a node above nodes, or the reverse.",
	Symptom: "A refit reads nodes as triangles, and the object vanishes.",
	Causes:  "Tables kept from an earlier build, or filled before the nodes' types were written.",
	Advice:  "Fill the tables after the tree is complete, with a barrier between.",
	GRL:     []uint32{0x5000, 0xa000},
}, {
	Code: RefitEntryDiffers, Name: "refit.entry-differs", Severity: Error,
	message: "the refit entry's {detail:field} is {found:hex}; expected {expected:hex}",
	Meaning: "An entry of a refit table disagrees with the node, leaf or input that it repeats.",
	Symptom: staleBoxes,
	Causes:  "Tables kept from an earlier build, or records moved after the tables were filled.",
	Advice:  "Fill the tables again whenever nodes or leaves move.",
	GRL:     []uint32{0x3000, 0x8000},
}, {
	Code: RefitCoverage, Name: "refit.coverage", Severity: Error,
	message: "no entry of the refit tables lists this record",
	Meaning: "A structure has refit tables, and they leave out a node or a leaf.",
	Symptom: staleBoxes,
	Causes:  "A race on the counter that hands out entries, so that one record is listed in another's place.",
	Advice:  "Take each entry's place from an atomic counter.",
}, {
	Code: RecordDiffers, Name: "refit.record-differs", Severity: Error,
	message: "the structure's own record of {subject} has {detail:field} {found:hex}; expected {expected:hex}",
	Meaning: "The structure's copy of an instance record differs from that instance's leaf, or its description of a geometry from that input.",
	Symptom: "The object moves, changes or vanishes when the structure is serialized and read back, and tools show other inputs than were built.",
	Causes:  "A refit that wrote the leaves but not the records, or inputs of another build.",
	Advice:  "Write the records in every build and refit.",
}, {
	Code: StoredError, Name: "refit.stored-error", Severity: Warning,
	message: "the header holds GRL's error {found:hex}, found at position {count} with the stamp {expected}",
	Meaning: "One of GRL's own debug kernels has stored an error in the structure's header.",
	Symptom: "The context was lost to a page fault at a null address.",
	Causes:  "Whatever that kernel found. If nothing else is reported, the fault was in the build's descriptors, or has since been overwritten.",
	Advice:  "Look for GRL's number in the table of codes.",
}}
