package check

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/finish"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// String returns the finding on one line, like a compiler's diagnostic:
// where, how bad, what, and the code.
func (f Finding) String() string {
	var where []string
	if f.Structure != "" {
		where = append(where, f.Structure)
	}
	if f.Offset != nil {
		where = append(where, fmt.Sprintf("at %#x", *f.Offset))
	}
	if f.Node != nil {
		where = append(where, finish.NodeLabel(*f.Node))
	}
	if f.Slot != nil {
		where = append(where, fmt.Sprint("slot ", *f.Slot))
	}
	line := fmt.Sprintf("%s: %s [%s]", f.Severity, f.Message, strings.TrimSpace(f.Code.String()+" "+f.VUID))
	if len(where) > 0 {
		line = strings.Join(where, " ") + ": " + line
	}
	return plain.Text(line)
}

// String returns the note on one line.
func (n Note) String() string {
	line := strings.ReplaceAll(string(n.Kind), "-", " ") + ": " + n.Message
	if n.Structure != "" {
		line = n.Structure + ": " + line
	}
	return plain.Text(line)
}

// Verdict returns a summary such as "invalid: 2 errors, 1 warning".
func (r *Report) Verdict() string {
	verdict := "valid"
	if !r.Valid {
		verdict = "invalid"
	}
	return fmt.Sprintf("%s: %s, %s", verdict, counted(r.Errors, "error", "errors"), counted(r.Warnings, "warning", "warnings"))
}

// WriteText writes the report for a person to read. It is safe for a terminal,
// whatever the scene's names hold.
func (r *Report) WriteText(w io.Writer) error {
	var lines []string
	omitted := make(map[fault.Code]int64, len(r.Totals))
	maps.Copy(omitted, r.Totals)
	for i := range r.Findings {
		lines = append(lines, r.Findings[i].String())
		lines = append(lines, r.Findings[i].witnessLines()...)
		omitted[r.Findings[i].Code]--
	}
	for _, code := range slices.Sorted(maps.Keys(omitted)) {
		if n := omitted[code]; n > 0 {
			lines = append(lines, fmt.Sprintf("... and %d more [%s]", n, code))
		}
	}
	for _, note := range r.Notes {
		lines = append(lines, note.String())
	}
	lines = append(lines, r.Verdict()+r.Run.text())

	out := bufio.NewWriter(w)
	_ = writeStats(out, r.Stats) // Flush returns the first error
	for _, line := range lines {
		_, _ = out.WriteString(line + "\n")
	}
	return out.Flush()
}

func (r Run) text() string {
	if r.Backend == "" {
		return ""
	}
	text := fmt.Sprintf(" (%.2f ms on the %s, %s", r.Seconds*1e3, strings.ToUpper(r.Backend), r.Device)
	if r.Reason != "" {
		text += "; " + r.Reason
	}
	return plain.Text(text + ")")
}

func counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
