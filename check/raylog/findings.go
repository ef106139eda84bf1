package raylog

import (
	"context"
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
)

// causeCap is the cap on each code when the scene is searched for causes. It is
// high because the one finding that explains a ray may be any of them.
const causeCap = 1 << 16

// composer turns verdicts into a report. It judges again the few records whose findings are kept.
type composer struct {
	*check.Reporter
	report *Report
	judge  *judge
	scene  *bvh.Scene
	// suspects holds, for each of the report's disagreements, the inputs that the tree mishandled.
	suspects [][]input
}

func compose(ctx context.Context, j *judge, scene *bvh.Scene, log *Log, verdicts []verdict, policy check.Policy) (*Report, error) {
	report := &Report{Replay: Summary{
		Structure: scene.Structures[j.structure].Name, Records: len(verdicts), Counter: log.Counter, Disagreements: []Disagreement{},
	}}
	c := composer{Reporter: check.NewReporter(&report.Report, policy), report: report, judge: j, scene: scene}
	if log.Overflowed() {
		c.Add(check.Finding{Code: fault.LogOverflow, Message: fmt.Sprintf(
			"the log has room for %d records and needs a capacity of %d; its last record may be torn, and is ignored", len(log.Slots), log.Counter)})
	}
	blank, summary := 0, &report.Replay
	for slot, v := range verdicts {
		switch r := &log.Slots[slot]; v {
		case unwritten:
			blank++
		case undecided:
			summary.Undecided++
		case illegal:
			summary.Illegal++
			c.illegal(slot, r)
		case treeAtFault:
			summary.Tree++
			c.disagreement(fault.TreeAtFault, Tree, slot, r)
		case traversalAtFault:
			summary.Traversal++
			c.disagreement(fault.TraversalAtFault, Traversal, slot, r)
		}
	}
	if blank > 0 {
		c.Add(check.Finding{Code: fault.UnwrittenRecords, Message: fmt.Sprintf("%d of the first %d slots hold only zeros", blank, len(verdicts))})
	}
	c.limitations(log)
	if summary.Disagree = summary.Tree + summary.Traversal; summary.Disagree > 0 {
		return report, c.causes(ctx, len(verdicts))
	}
	return report, nil
}

// keep counts a finding, and returns it to be worded if it is within the cap.
func (c *composer) keep(code fault.Code) *check.Finding {
	n := len(c.report.Findings)
	if c.Add(check.Finding{Code: code}); len(c.report.Findings) == n {
		return nil
	}
	return &c.report.Findings[n]
}

// subject gives every value in the fewest digits that restore it, so that the ray can be pasted into a test.
func subject(slot int, r *Record) string {
	return fmt.Sprintf("record %d (%s at index %d,%d,%d; origin %v, direction %v, tmin %v, t %v, flags %#x)",
		slot, r.Kind, r.Index[0], r.Index[1], r.Index[2], r.Origin, r.Direction, r.TMin, r.T, uint32(r.Flags))
}

func (c *composer) illegal(slot int, r *Record) {
	if problem := r.rayProblem(); problem != "" {
		if f := c.keep(fault.IllegalRay); f != nil {
			f.Message = subject(slot, r) + " has an illegal ray: " + problem
		}
	}
	if problem := flagProblem(r.Flags); problem != "" {
		if f := c.keep(fault.IllegalFlags); f != nil {
			f.Message = subject(slot, r) + " has illegal flags: " + problem
		}
	}
}

func (c *composer) disagreement(code fault.Code, blame Blame, slot int, r *Record) {
	f := c.keep(code)
	if f == nil {
		return
	}
	j := c.judge.judge(r)
	hit, problem, reason := j.inputs.passed, "reports a hit where the inputs have nothing", "the tree has nothing there either"
	switch {
	case hit != nil:
		problem, reason = fmt.Sprintf("passes %s at t = %.7g", c.name(hit), hit.T), "the tree delivers that hit"
		if blame == Tree {
			reason = "the tree does not deliver that hit"
		}
	case j.tree.isMatched:
		hit = &j.tree.matched
		reason = "the tree has " + c.name(hit) + " there"
	case blame == Tree:
		reason = "the tree leads the ray to a shape that is not known"
	}
	if j.tree.tangled {
		reason = "the tree leads the ray to one record again and again"
	}
	f.Message = fmt.Sprintf("%s %s; the %s is at fault: %s", subject(slot, r), problem, blame, reason)

	f.Structure = c.report.Replay.Structure
	suspects := []input{{c.judge.structure, trace.None, trace.None}}
	if hit != nil {
		suspects = inputsOf(c.judge.structure, hit)
		f.Structure = c.scene.Structures[hit.Structure].Name
		if hit.Primitive != trace.None {
			f.Primitive = new(hit.Primitive)
		}
		if hit.Geometry != trace.None {
			f.Geometry = new(hit.Geometry)
		}
	}
	c.suspects = append(c.suspects, suspects)
	c.report.Replay.Disagreements = append(c.report.Replay.Disagreements,
		Disagreement{Record: slot, Index: r.Index, Blame: blame, Finding: len(c.report.Findings) - 1})
}

func (c *composer) name(h *trace.Hit) string {
	name := "an unnumbered primitive"
	if h.Primitive != trace.None {
		name = fmt.Sprint("primitive ", h.Primitive)
	}
	if h.Geometry != trace.None {
		name += fmt.Sprint(" of geometry ", h.Geometry)
	}
	if h.Instance != trace.None {
		name += fmt.Sprint(" in instance ", h.Instance)
	}
	return name
}

// causes checks the scene, and adds each finding that explains a record blamed on the tree, once.
func (c *composer) causes(ctx context.Context, records int) error {
	checked, err := check.Scene(ctx, c.scene, check.Options{Policy: check.Policy{Cap: causeCap}})
	if err != nil {
		return err
	}
	summary := &c.report.Replay
	if summary.Traversal > 0 && !checked.Valid {
		c.note(check.Hint, "the scene itself is %s; a traversal that reads a broken tree can go wrong in other ways than the replay's, so check the capture first", checked.Verdict())
	}
	if 2*summary.Traversal > records {
		c.note(check.Hint, "most records disagree: make sure that the log belongs to this capture, to the structure %s and to the mask %#x", summary.Structure, c.judge.mask)
	}
	e, err := newExplainer(c.scene, checked.Findings)
	if err != nil {
		return err
	}
	for i, d := range summary.Disagreements {
		if d.Blame == Tree {
			e.want(c.suspects[i])
		}
	}
	e.search()
	added := map[*check.Finding]*int{}
	for i := range summary.Disagreements {
		d := &summary.Disagreements[i]
		if d.Blame != Tree {
			continue
		}
		cause := e.explain(c.suspects[i])
		if cause == nil {
			c.report.Findings[d.Finding].Message += "; no one finding explains it, and the scene is " + checked.Verdict()
			continue
		}
		c.report.Findings[d.Finding].Message += "; the cause is " + cause.Code.String()
		if cause.Offset != nil {
			c.report.Findings[d.Finding].Message += fmt.Sprintf(" at %#x of %s", *cause.Offset, cause.Structure)
		}
		if _, done := added[cause]; !done {
			n := len(c.report.Findings)
			added[cause] = nil
			if c.Add(*cause); len(c.report.Findings) > n {
				added[cause] = &n
			}
		}
		d.Cause = added[cause]
	}
	return nil
}

func (c *composer) note(kind check.NoteKind, format string, args ...any) {
	c.Note(check.Note{Kind: kind, Message: fmt.Sprintf(format, args...)})
}

// limitations says what the replay could not know.
func (c *composer) limitations(log *Log) {
	switch summary := &c.report.Replay; {
	case log.Counter == 0:
		c.note(check.NotChecked, "the log has no records")
	case log.Guessed && summary.Records == len(log.Slots):
		c.note(check.NotChecked, "every slot is in use and there is no counter: if the log overflowed, records are missing and the last may be torn")
	}
	if n := c.report.Replay.Undecided; n > 0 {
		c.note(check.NotChecked, "%d of the records, which depend on a shader's verdict or on a structure that the capture lacks; "+
			"if the traversal accepts every triangle, log the flag 0x1 (force opaque)", n)
	}
	var noInputs, noTree int
	for i := range c.scene.Structures {
		if s := &c.scene.Structures[i]; s.Geometries == nil {
			noInputs++
		} else if !s.Nodes.Present() {
			noTree++
		}
	}
	if noInputs > 0 {
		c.note(check.NotChecked, "what the tree has lost, in the structures without inputs (%d): the tree stands in for them", noInputs)
	}
	if noTree > 0 {
		c.note(check.NotChecked, "the tree's share of the blame, in the structures without a tree (%d): the inputs stand in for it", noTree)
	}
}
