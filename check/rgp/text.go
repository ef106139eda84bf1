package rgp

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/bvhcheck/bvhcheck/check/rgp/codeobject"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// WriteText writes the commands, the code objects and then the findings for a
// person to read. It is safe for a terminal, whatever the capture holds.
func (r *Report) WriteText(w io.Writer) error {
	var listing strings.Builder
	t := table{tabwriter.NewWriter(&listing, 0, 0, 2, ' ', 0)}
	if r.GPU != "" {
		t.heading("GPU: " + r.GPU)
	}
	for i := range r.Events {
		if i == 0 || r.Events[i].Queue != r.Events[i-1].Queue {
			t.heading(r.Events[i].Queue.String())
			t.row("cycle", "command", "dispatches", "size", "barriers inside", "labels")
		}
		t.event(&r.Events[i])
	}
	for i := range r.CodeObjects {
		t.codeObject(&r.CodeObjects[i])
	}
	_ = t.Flush() // a strings.Builder takes everything

	var trimmed strings.Builder
	for line := range strings.Lines(listing.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	if _, err := io.WriteString(w, trimmed.String()); err != nil {
		return err
	}
	return r.Report.WriteText(w)
}

type table struct{ *tabwriter.Writer }

func (t table) heading(text string) { fmt.Fprintln(t, plain.Text(text)) }

func (t table) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprint(t, "\t", plain.Text(fmt.Sprint(cell)))
	}
	fmt.Fprintln(t)
}

func (t table) event(e *Event) {
	switch {
	case e.BarriersBefore == 1:
		t.row("", "barrier", "", "", "", "")
	case e.BarriersBefore > 1:
		t.row("", fmt.Sprint(e.BarriersBefore, " barriers"), "", "", "", "")
	}
	for _, mark := range e.Marks {
		t.row("", "label", "", "", "", mark)
	}
	size := "indirect"
	if e.Dims != nil {
		size = fmt.Sprintf("%dx%dx%d", e.Dims[0], e.Dims[1], e.Dims[2])
	}
	t.row(e.Time, e.Command, e.Dispatches, size, e.BarriersInside, strings.Join(e.Labels, " > "))
}

func (t table) codeObject(object *CodeObject) {
	heading := fmt.Sprintf("code object %d, %s", object.Index, object.Target)
	if object.Pipeline != nil {
		heading += ", pipeline " + object.Pipeline.String()
	}
	t.heading(heading)
	t.row("stage", "runs", "SGPRs", "VGPRs", "scratch", "LDS", "name")
	runs := map[codeobject.HardwareStage][]string{}
	for _, shader := range object.Shaders {
		for _, hardware := range shader.Hardware {
			if name := shader.Stage.String(); !slices.Contains(runs[hardware], name) {
				runs[hardware] = append(runs[hardware], name)
			}
		}
	}
	for _, stage := range object.Stages {
		t.resources(string(stage.Hardware), strings.Join(runs[stage.Hardware], ", "), stage.EntryPoint, stage.Resources)
	}
	for _, function := range object.Functions {
		t.resources("function", function.Subtype, fmt.Sprintf("%s (stack %d)", function.Name, function.StackSize), function.Resources)
	}
}

func (t table) resources(stage, runs, name string, r codeobject.Resources) {
	lds := "not recorded"
	if r.LDS != nil {
		lds = fmt.Sprint(*r.LDS)
	}
	t.row(clip(stage), clip(runs), r.SGPRs, r.VGPRs, r.Scratch, lds, name)
}

// clip keeps one long cell from widening every row of its table.
func clip(cell string) string { return fmt.Sprintf("%.40s", cell) }

func stageName(stage *codeobject.Stage) string {
	if stage.EntryPoint == "" {
		return string(stage.Hardware)
	}
	return fmt.Sprintf("%s (%s)", stage.Hardware, stage.EntryPoint)
}
