// Package page writes a report as one HTML file that works offline, and draws each
// finding in 3D. The file holds some of the scene's geometry, and stays under 10 MB
// however large the scene is.
package page

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	style string
	//go:embed camera.js
	cameraScript string
	//go:embed solids.js
	solidsScript string
	//go:embed overlay.js
	overlayScript string
	//go:embed page.js
	pageScript string
)

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{"text": text, "place": place, "size": size}).Parse(markup))
})

// Limits on what is listed. With those of text, they bound the size of all but the pictures.
const (
	maxFindings = 1000
	maxRows     = 100 // of notes, and of statistics
)

// document is what the template shows.
type document struct {
	Report   *check.Report
	Groups   []*group
	Notes    []check.Note
	Stats    []check.Stats
	Unlisted struct{ Notes, Stats int }
	Pictures *gallery

	Style  template.CSS
	Script template.JS
	Policy string
}

// group is the findings of one code.
type group struct {
	fault.Info
	Total, Unlisted int64
	Entries         []*entry
}

type entry struct {
	*check.Finding
	// ID is the finding's place in the report, and View that of its picture in the gallery, or -1.
	ID, View int
}

// Write writes the page for a report and the scene that it is about, which must be in
// host memory. Witness rays are drawn if the report has them: see [check.Options.Witness].
// If it has no statistics, Write gathers them. It does all its work on one thread.
func Write(ctx context.Context, w io.Writer, scene *bvh.Scene, report *check.Report) error {
	if report == nil {
		return errors.New("the report is nil")
	}
	d := &document{Report: report, Groups: groupsOf(report), Stats: report.Stats, Style: template.CSS(style)}
	if err := mapped.Guard(func() error { return d.study(ctx, scene) }); err != nil {
		return err
	}
	d.Notes, d.Unlisted.Notes = first(report.Notes)
	d.Stats, d.Unlisted.Stats = first(d.Stats)

	// A browser hashes a script after it has turned CRLF into LF.
	script := strings.ReplaceAll(cameraScript+solidsScript+overlayScript+pageScript, "\r\n", "\n")
	hash := sha256.Sum256([]byte(script))
	d.Script = template.JS(script)
	d.Policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	return layout().Execute(w, d)
}

func (d *document) study(ctx context.Context, scene *bvh.Scene) error {
	p, err := tree.Open(scene)
	if err != nil {
		return err
	}
	if len(d.Stats) == 0 {
		measured, err := check.Scene(ctx, scene, check.Options{Quality: true, Threads: 1, Policy: check.Policy{Cap: 1}})
		if err != nil {
			return err
		}
		d.Stats = measured.Stats
	}
	d.Pictures, err = draw(ctx, p, d.Report, inTurn(d.Groups))
	return err
}

func first[T any](rows []T) (listed []T, unlisted int) {
	return rows[:min(len(rows), maxRows)], max(0, len(rows)-maxRows)
}

// groupsOf puts errors before warnings, and then goes by code, which has causes before
// their effects. It shares the room evenly among the codes.
func groupsOf(report *check.Report) []*group {
	var groups []*group
	byCode := make(map[fault.Code]*group)
	for i := range report.Findings {
		f := &report.Findings[i]
		g := byCode[f.Code]
		if g == nil {
			g = &group{Info: f.Code.Info()}
			g.Severity, byCode[f.Code], groups = f.Severity, g, append(groups, g)
		}
		g.Entries = append(g.Entries, &entry{Finding: f, ID: i, View: -1})
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Code, b.Code)) })
	for _, g := range groups {
		g.Total = max(report.Totals[g.Code], int64(len(g.Entries)))
		g.Entries = g.Entries[:min(len(g.Entries), maxFindings/len(groups))]
		g.Unlisted = g.Total - int64(len(g.Entries))
	}
	return groups
}

// inTurn returns the first entry of each group, then the second of each, and so on.
func inTurn(groups []*group) (entries []*entry) {
	for i, more := 0, true; more; i++ {
		more = false
		for _, g := range groups {
			if i < len(g.Entries) {
				entries, more = append(entries, g.Entries[i]), true
			}
		}
	}
	return entries
}

// text cuts a user's text short, and spells out the characters that would hide or reorder others.
func text(s string) string { return clipped(s, 320) }

func clipped(s string, longest int) string {
	if s = plain.Text(s); len(s) > longest {
		return strings.ToValidUTF8(s[:longest], "") + "…"
	}
	return s
}

func place(f *check.Finding) string {
	where := clipped(f.Structure, 80)
	if f.Offset != nil {
		where += fmt.Sprintf(" at %#x", *f.Offset)
	}
	if f.Slot != nil {
		where += fmt.Sprint(" slot ", *f.Slot)
	}
	return where
}

func size(bytes int64) string {
	value, units := float64(bytes), []string{"B", "kB", "MB", "GB"}
	for value >= 999.5 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return fmt.Sprintf("%.3g %s", value, units[0])
}
