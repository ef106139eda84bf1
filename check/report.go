package check

import (
	"time"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// ReportVersion is the version of the JSON form of a [Report].
const ReportVersion = 1

// Report is the result of a check. Everything outside Run is the same for
// every backend, thread count and run. Its JSON form is stable.
type Report struct {
	Version int `json:"version"`
	// Valid is true when there is no error. There may be warnings.
	Valid bool `json:"valid"`
	// Errors and Warnings are true totals, even past the cap on each code.
	Errors   int64 `json:"errors"`
	Warnings int64 `json:"warnings"`
	// Truncated tells that the cap left some findings out.
	Truncated bool      `json:"truncated"`
	Findings  []Finding `json:"findings"`
	// Totals counts the findings of each code, kept or not.
	Totals map[fault.Code]int64 `json:"totals,omitempty"`
	// Notes tell what was not checked and why, and what else a reader should know.
	Notes []Note `json:"notes,omitempty"`
	// Stats has one for each structure, if [Options.Quality] is set.
	Stats []Stats `json:"stats,omitempty"`
	Run   Run     `json:"run"`

	// Fingerprint is set if [Options.Fingerprint] is. It is not saved.
	Fingerprint *Fingerprint `json:"-"`
}

// Finding is one fault. Fields that have no meaning for it are nil or empty.
type Finding struct {
	Code      fault.Code     `json:"code"`
	Check     string         `json:"check"`
	Severity  fault.Severity `json:"severity"`
	Structure string         `json:"structure,omitempty"`
	// Offset counts bytes in the structure's nodes.
	Offset *int64 `json:"offset,omitempty"`
	// Node is the index of the node at Offset, or the caller's own id for it.
	Node *uint64 `json:"node,omitempty"`
	Slot *uint32 `json:"slot,omitempty"`
	// Geometry, Primitive and Vertex name the input. An instance is a primitive.
	Geometry  *uint32 `json:"geometry,omitempty"`
	Primitive *uint32 `json:"primitive,omitempty"`
	Vertex    *uint32 `json:"vertex,omitempty"`
	// Count is the number of primitives that the fault affects.
	Count uint32 `json:"count,omitempty"`
	// Related holds the offsets of other records that take part, such as the
	// second parent of a shared node.
	Related []int64 `json:"related,omitempty"`
	When    uint32  `json:"when"`
	Message string  `json:"message"`
	VUID    string  `json:"vuid,omitempty"`
	// With [Options.Witness], a finding that can lose geometry has a Witness, or NoWitness says why not.
	Witness   *Witness `json:"witness,omitempty"`
	NoWitness string   `json:"no_witness,omitempty"`

	// Record is the error struct behind the finding. It is not saved.
	Record fault.Record `json:"-"`
}

// Note is a remark on a report that is not a fault.
type Note struct {
	Kind      NoteKind `json:"kind"`
	Structure string   `json:"structure,omitempty"`
	Message   string   `json:"message"`
}

// NoteKind tells what a [Note] is about.
type NoteKind string

// The kinds of note.
const (
	NotChecked NoteKind = "not-checked" // a rule could not be applied
	Empty      NoteKind = "empty"       // a structure holds nothing that a ray can hit
	Hint       NoteKind = "hint"        // a likelier cause than the findings suggest
)

// Run tells how a report was made.
type Run struct {
	Backend string `json:"backend"` // "cpu" or "gpu"
	Device  string `json:"device"`
	// Seconds is the check alone, without loading, start-up or upload.
	Seconds float64 `json:"seconds"`
	// Reason tells why the CPU was used when the choice was open.
	Reason string `json:"reason,omitempty"`
	// Path is what the command was asked to check. Failure is why it could not,
	// in the line that it prints for such a path among several.
	Path    string `json:"path,omitempty"`
	Failure string `json:"failure,omitempty"`

	// Upload is what it took to bring the buffers to a GPU. It is not saved, and nor is the rest.
	Upload time.Duration `json:"-"`
	// WorkingBytes is the memory that the backend used beyond the scene's own.
	WorkingBytes int64 `json:"-"`
	// Passes is filled in if [Options.Profile] is set.
	Passes []Pass `json:"-"`
}

// Pass is the time that one stage of a check took.
type Pass struct {
	Name string
	// Start counts from the start of the check.
	Start, Duration time.Duration
	// SharedBytes is the shared memory of the stage's kernel on a GPU.
	SharedBytes int
}
