package fault

// Faults in a profiler capture.
const (
	MissingBarrier Code = iota + 208
	UnbalancedMarkers
	StageMapping
	LDSTooLarge
)

var rgpCodes = []Info{{
	Code: MissingBarrier, Name: "rgp.missing-barrier", Severity: Warning,
	Meaning: "Rays are traced after a command that writes an acceleration structure, on the same queue, with no barrier between. " +
		"A capture names no structures and shows no semaphores, so the two may be unrelated or ordered in another way.",
	Symptom: "Objects flicker or vanish for a frame, or the device is lost, although every dump of the tree is sound.",
	Causes:  "A barrier that follows the build but not a later copy, compaction or deserialization.",
	Advice:  "Put a barrier from acceleration structure writes to acceleration structure reads before the trace.",
}, {
	Code: UnbalancedMarkers, Name: "rgp.unbalanced-markers", Severity: Warning,
	Meaning: "A command buffer, API call, barrier or label is opened and never closed, or closed and never opened.",
	Symptom: "The profiler shows work under the wrong command or label, or leaves it out.",
	Causes:  "An early return between two markers, a label that spans frames, or a trace buffer that filled up.",
	Advice:  "Close the marker on every path. If the trace ends early, capture again with a larger buffer.",
}, {
	Code: StageMapping, Name: "rgp.stage-mapping", Severity: Error,
	Meaning: "A code object maps an API stage to a hardware stage that cannot run it.",
	Symptom: "The profiler lacks a shader of the pipeline, or shows it under another stage.",
	Causes:  "A driver that indexes the code object's record with Gallium's stage numbers where Mesa's are expected.",
	Advice:  "Convert the stage before filling in the record, and give the two numberings different types.",
}, {
	Code: LDSTooLarge, Name: "rgp.lds-too-large", Severity: Error,
	Meaning: "A shader claims more shared memory (LDS) than the device has.",
	Symptom: "The dispatch fails or hangs, or the profiler's occupancy figures are wrong.",
	Causes:  "A traversal stack in shared memory that is too deep for the workgroup, or a size multiplied twice by the allocation granule.",
	Advice:  "Shrink the stack or the workgroup, and check that the size is recorded in bytes.",
}}
