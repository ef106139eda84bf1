package bench

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// The chart's measures, in pixels.
const (
	chartWidth  = 760
	labelWidth  = 170
	plotWidth   = 500
	lineHeight  = 20
	chartMargin = 16
)

const chartStyle = `text{font:12px sans-serif;fill:#24292f}.title{font-weight:600}.dim{fill:#57606a}` +
	`.grid{stroke:#d8dee4}.span{stroke:#8c959f;stroke-width:2}.read{fill:#fff;stroke:#57606a;stroke-width:2}.check{fill:#0969da}`

// panel is the rows of one backend of one machine.
type panel struct {
	title string
	rows  []Row
}

func panelsOf(reports []*Report) (panels []panel) {
	for _, r := range reports {
		for _, row := range r.Rows {
			title := row.place() + " of " + r.CPU
			if row.Threads == 0 {
				title = r.GPU
			}
			if row.Primitives == 0 || row.Seconds <= 0 || row.ReadSeconds <= 0 {
				continue
			}
			i := slices.IndexFunc(panels, func(p panel) bool { return p.title == title })
			if i < 0 {
				i, panels = len(panels), append(panels, panel{title: title})
			}
			panels[i].rows = append(panels[i].rows, row)
		}
	}
	return panels
}

// decades returns the logarithms of the nanoseconds that a primitive takes to read, and to check.
func (row *Row) decades() (read, check float64) {
	each := 1e9 / float64(row.Primitives)
	return math.Log10(row.ReadSeconds * each), math.Log10(row.Seconds * each)
}

func escaped(text string) string { return html.EscapeString(plain.Text(text)) }

// Chart draws reports as SVG. Its scale is logarithmic, so the line from a plain read to its check shows their ratio.
func Chart(reports []*Report) ([]byte, error) {
	panels := panelsOf(reports)
	if len(panels) == 0 {
		return nil, errors.New("there is no row to draw")
	}
	low, high, lines := math.Inf(1), math.Inf(-1), 3
	for _, p := range panels {
		lines += 1 + len(p.rows)
		for _, row := range p.rows {
			read, check := row.decades()
			low, high = min(low, math.Floor(min(read, check))), max(high, math.Floor(max(read, check))+1)
		}
	}
	x := func(decade float64) float64 { return labelWidth + plotWidth*(decade-low)/(high-low) }
	height := lines*lineHeight + chartMargin

	var svg bytes.Buffer
	put := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	put(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img">`, chartWidth, height)
	put(`<title>Time to check a primitive, beside a plain read of its bytes</title><style>%s</style>`, chartStyle)
	put(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	put(`<circle class="read" cx="%d" cy="16" r="4"/><text x="%d" y="20">plain read</text>`, labelWidth, labelWidth+10)
	put(`<circle class="check" cx="%d" cy="16" r="5"/><text x="%d" y="20">check, and its ratio to the read</text>`, labelWidth+100, labelWidth+110)
	put(`<text class="dim" x="%d" y="%d">ns for each primitive</text>`, chartMargin, 2*lineHeight+4)
	for decade := low; decade <= high; decade++ {
		put(`<text class="dim" x="%.1f" y="%d" text-anchor="middle">%g</text>`, x(decade), 2*lineHeight+4, math.Pow10(int(decade)))
	}
	y := 3 * lineHeight
	for _, p := range panels {
		put(`<text class="title" x="%d" y="%d">%s</text>`, chartMargin, y+6, escaped(p.title))
		for decade := low; decade <= high; decade++ {
			put(`<path class="grid" d="M%.1f %dv%d"/>`, x(decade), y+lineHeight/2+2, len(p.rows)*lineHeight-4)
		}
		for _, row := range p.rows {
			y += lineHeight
			read, check := row.decades()
			put(`<text x="%d" y="%d">%s</text><path class="span" d="M%.1f %dH%.1f"/>`, 2*chartMargin, y+4, escaped(row.Scene), x(read), y, x(check))
			put(`<circle class="read" cx="%.1f" cy="%d" r="4"/><circle class="check" cx="%.1f" cy="%[2]d" r="5"/>`, x(read), y, x(check))
			put(`<text class="dim" x="%.1f" y="%d">%.1f×</text>`, x(max(read, check))+10, y+4, row.Ratio)
		}
		y += lineHeight
	}
	put(`</svg>`)
	return svg.Bytes(), nil
}
