package raylog

import (
	"fmt"
	"io"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// Report is a [check.Report] with the replay's counts. Beside the replay's own
// findings it holds those faults of the tree that explain one, and no others.
type Report struct {
	check.Report
	Replay Summary `json:"replay"`
}

// Summary counts what became of the records.
type Summary struct {
	// Structure is the one that the rays were traced in.
	Structure string `json:"structure"`
	// Records is the length of [Log.Records], and Counter the log's.
	Records int    `json:"records"`
	Counter uint32 `json:"counter"`
	// Disagree is the sum of Tree and Traversal, which count the records blamed on each.
	Disagree  int `json:"disagree"`
	Tree      int `json:"tree"`
	Traversal int `json:"traversal"`
	// Illegal counts the records that were not replayed because of their ray or flags.
	Illegal int `json:"illegal"`
	// Undecided counts those that are right or wrong by what a shader decided, or by
	// a structure that the scene lacks.
	Undecided int `json:"undecided"`
	// Disagreements has an entry for each finding on a record that disagrees.
	Disagreements []Disagreement `json:"disagreements"`
}

// Disagreement ties a record to its findings, by their places in [check.Report.Findings].
type Disagreement struct {
	// Record is the slot in the log, and Index the record's.
	Record  int       `json:"record"`
	Index   [3]uint32 `json:"index"`
	Blame   Blame     `json:"blame"`
	Finding int       `json:"finding"`
	// Cause is the fault of the tree that explains the record, if one was found and kept.
	Cause *int `json:"cause,omitempty"`
}

// Blame tells whose fault a wrong record is.
type Blame string

// The two culprits.
const (
	Tree      Blame = "tree"
	Traversal Blame = "traversal"
)

// WriteText writes the counts and the findings for a person to read. It is safe for a terminal.
func (r *Report) WriteText(w io.Writer) error {
	s := &r.Replay
	line := fmt.Sprintf("replayed %d of %d records in %s: %d disagree", s.Records, s.Counter, s.Structure, s.Disagree)
	if s.Disagree > 0 {
		line += fmt.Sprintf(" (tree %d, traversal %d)", s.Tree, s.Traversal)
	}
	if _, err := fmt.Fprintln(w, plain.Text(line)); err != nil {
		return err
	}
	return r.Report.WriteText(w)
}
