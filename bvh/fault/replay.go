package fault

// Faults that the replay of a ray log finds.
const (
	TreeAtFault Code = iota + 192
	TraversalAtFault
	IllegalRay
	IllegalFlags
	LogOverflow
	UnwrittenRecords
)

var replayCodes = []Info{{
	Code: TreeAtFault, Name: "replay.tree-at-fault", Severity: Error,
	Meaning: "A logged result disagrees with the build's inputs, and the tree does not deliver the right one either.",
	Symptom: "Holes in an object, or surfaces where there are none.",
	Causes:  "A fault of the builder, of a refit or of the upload. The report includes the finding that explains it.",
	Advice:  "Mend that finding, then record and replay again.",
}, {
	Code: TraversalAtFault, Name: "replay.traversal-at-fault", Severity: Error,
	Meaning: "A logged result disagrees with the build's inputs, although the tree delivers the right one.",
	Symptom: "Holes, light leaks or far surfaces in front of near ones, while the tree checks as valid.",
	Causes: "A traversal stack that is too short, a wrong box or triangle test, or rays traced before the build had finished. " +
		"A replay against the wrong capture, structure or mask looks the same.",
	Advice: "Paste the ray into a test of the traversal. Compare the stack's size with the tree's need, and look for a missing barrier.",
}, {
	Code: IllegalRay, Name: "replay.illegal-ray", Severity: Error,
	Meaning: "A ray has a NaN, an origin or direction that is not finite, a negative start, or an end before its start.",
	Symptom: "Black or flickering pixels, very slow frames, or a lost device.",
	Causes:  "A zero vector that was normalised, or a shadow ray whose offset is longer than the way to the light.",
	Advice:  "Test the ray before tracing it, starting at the pixel that the finding names.",
}, {
	Code: IllegalFlags, Name: "replay.illegal-flags", Severity: Error,
	Meaning: "A ray has flags that exclude each other, or a bit that is no flag.",
	Symptom: "Hits that differ between GPUs.",
	Causes:  "Flags combined from several places, or the mask passed in their position.",
	Advice:  "Keep at most one flag on opacity and one on facing, and do not skip both kinds of primitive.",
}, {
	Code: LogOverflow, Name: "replay.log-overflow", Severity: Warning,
	Meaning: "More records were offered than the log can hold, so only some were replayed.",
	Symptom: "A replay that finds nothing, although the picture is wrong.",
	Causes:  "A buffer sized for one record a ray, where any-hit and intersection shaders add more; or a counter that was not zeroed.",
	Advice:  "Record again with the capacity that the finding gives.",
}, {
	Code: UnwrittenRecords, Name: "replay.unwritten-records", Severity: Warning,
	Meaning: "Slots that the counter says were taken hold only zeros.",
	Symptom: "A replay that finds nothing, although the picture is wrong.",
	Causes:  "A buffer read back before the work had finished, a counter that was not zeroed, or the counter of another run.",
	Advice:  "Zero the counter before the run, and wait for the work before reading either buffer.",
}}
