package bench

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/bvhcheck/bvhcheck/gpu"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// Report is what was measured, and on what.
type Report struct {
	Version int    `json:"version"`
	CPU     string `json:"cpu"`
	GPU     string `json:"gpu,omitempty"`
	// Notes tell what was left out, and why.
	Notes []string `json:"notes,omitempty"`
	Rows  []Row    `json:"rows"`
}

// Row is one scene on one backend. Each time is the least of several.
type Row struct {
	Scene      string `json:"scene"`
	Layout     string `json:"layout"`
	Primitives int64  `json:"primitives"`
	Bytes      int64  `json:"bytes"`
	Valid      bool   `json:"valid"`
	Backend    string `json:"backend"`
	Threads    int    `json:"threads,omitempty"`

	// Seconds is the check alone, once the bytes are where the backend reads them.
	Seconds float64 `json:"seconds"`
	// ReadSeconds is a plain read of as many bytes, by the same threads or device. Ratio is Seconds over it.
	ReadSeconds float64 `json:"read_seconds"`
	Ratio       float64 `json:"ratio"`
	// WholeSeconds runs from the call to the report, with the planning and any upload.
	WholeSeconds  float64 `json:"whole_seconds"`
	UploadSeconds float64 `json:"upload_seconds,omitempty"`
	// Speedup compares the row with that of one thread.
	Speedup float64 `json:"speedup,omitempty"`
	// Slowdown compares it with the scene Against, primitive for primitive.
	Against  string  `json:"against,omitempty"`
	Slowdown float64 `json:"slowdown,omitempty"`

	WorkingBytes int64  `json:"working_bytes"`
	Allocations  uint64 `json:"allocations"`
	Passes       []Pass `json:"passes,omitempty"`
}

// Pass is one stage of a row's fastest check.
type Pass struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

func newReport(device *gpu.Device) *Report {
	r := &Report{Version: 1, CPU: fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0)), Rows: []Row{}}
	if device != nil {
		r.GPU = device.Name()
	}
	return r
}

// over is a quotient that JSON can hold.
func over(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func (row *Row) perPrimitive() float64 { return over(row.Seconds, float64(row.Primitives)) }

func (r *Report) add(row Row, against string) {
	row.Ratio = over(row.Seconds, row.ReadSeconds)
	for _, earlier := range r.Rows {
		if earlier.Scene == row.Scene && earlier.Threads == 1 && row.Threads > 1 {
			row.Speedup = over(earlier.Seconds, row.Seconds)
		}
		if earlier.Scene == against && earlier.Threads == row.Threads {
			row.Against, row.Slowdown = against, over(row.perPrimitive(), earlier.perPrimitive())
		}
	}
	r.Rows = append(r.Rows, row)
}

// WriteText writes a table.
func (r *Report) WriteText(w io.Writer) error {
	var text bytes.Buffer
	fmt.Fprintf(&text, "CPU: %s\n", r.CPU)
	if r.GPU != "" {
		fmt.Fprintf(&text, "GPU: %s\n", plain.Text(r.GPU))
	}
	for _, note := range r.Notes {
		fmt.Fprintln(&text, plain.Text(note))
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nscene\tlayout\tprimitives\tMB\ton\tcheck\tplain read\tratio\tns each\twhole call\tmemory\tnotes")
	for _, row := range r.Rows {
		fmt.Fprintf(table, "%s\t%s\t%d\t%.4g\t%s\t%s\t%s\t%.1f\t%.2f\t%s\t%.1f%%\t%s\n",
			plain.Text(row.Scene), plain.Text(row.Layout), row.Primitives, float64(row.Bytes)/1e6, row.place(),
			duration(row.Seconds), duration(row.ReadSeconds), row.Ratio, 1e9*row.perPrimitive(), duration(row.WholeSeconds),
			100*over(float64(row.WorkingBytes), float64(row.Bytes)), row.notes())
		for _, pass := range row.Passes {
			fmt.Fprintf(table, "\t\t\t\t\t%s\t\t\t\t\t\t%s\n", duration(pass.Seconds), pass.Name)
		}
	}
	_ = table.Flush() // a bytes.Buffer does not fail
	var trimmed strings.Builder
	for line := range strings.Lines(text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(w, trimmed.String())
	return err
}

func (row *Row) place() string {
	switch row.Threads {
	case 0:
		return "GPU"
	case 1:
		return "1 thread"
	}
	return fmt.Sprintf("%d threads", row.Threads)
}

func (row *Row) notes() string {
	var notes []string
	if row.Speedup != 0 {
		notes = append(notes, fmt.Sprintf("%.2f times as fast as one", row.Speedup))
	}
	if row.Against != "" {
		notes = append(notes, fmt.Sprintf("%.1f times as long as %s", row.Slowdown, row.Against))
	}
	if row.UploadSeconds != 0 {
		notes = append(notes, fmt.Sprintf("upload %.1f GB/s", float64(row.Bytes)/row.UploadSeconds/1e9))
	}
	if row.Allocations == 0 {
		notes = append(notes, "no allocation")
	}
	if !row.Valid {
		notes = append(notes, "has errors")
	}
	return strings.Join(notes, "; ")
}

func duration(seconds float64) string {
	switch {
	case seconds < 0.9995e-3:
		return fmt.Sprintf("%.3g us", seconds*1e6)
	case seconds < 0.9995:
		return fmt.Sprintf("%.3g ms", seconds*1e3)
	}
	return fmt.Sprintf("%.3g s", seconds)
}
