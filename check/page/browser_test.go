package page_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/browser"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func saved(t testing.TB, scene *bvh.Scene) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, pageOf(t, scene), 0o600))
	return path
}

// stage is a screenshot of the middle of the 3D view.
type stage struct{ *image.RGBA }

func look(t *testing.T, tab *browser.Tab) stage {
	t.Helper()
	whole, err := png.Decode(bytes.NewReader(tab.Screenshot()))
	require.NoError(t, err)
	centre := centreOf(tab, "#stage")
	s := stage{image.NewRGBA(image.Rect(0, 0, 240, 240))}
	draw.Draw(s, s.Rect, whole, centre.Sub(image.Pt(120, 120)), draw.Src)
	return s
}

func centreOf(tab *browser.Tab, selector string) image.Point {
	at := tab.Eval(`(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector("` + selector + `").getBoundingClientRect())`).([]any)
	return image.Pt(int(at[0].(float64)), int(at[1].(float64)))
}

func (s stage) count(is func(color.RGBA) bool) (n int) {
	for y := range s.Rect.Dy() {
		for x := range s.Rect.Dx() {
			if is(s.RGBAAt(x, y)) {
				n++
			}
		}
	}
	return n
}

func (s stage) differs(other stage) bool { return !bytes.Equal(s.Pix, other.Pix) }

func isRed(c color.RGBA) bool  { return c.R > 130 && c.G < c.R/2 && c.B < c.R/2 }
func isGrey(c color.RGBA) bool { return c.R > 45 && c.B > c.R && c.B-c.R < 30 }

func click(tab *browser.Tab, selector string) {
	at := centreOf(tab, selector)
	tab.Mouse("mousePressed", float64(at.X), float64(at.Y))
	tab.Mouse("mouseReleased", float64(at.X), float64(at.Y))
}

func TestInChromium(t *testing.T) {
	tab := browser.Start(t)
	const name = "</script><img src=x onerror=alert(1)>"
	scene := withLostPrimitives(t, 2)
	scene.Structures[0].Name = name
	address := tab.Open(saved(t, scene))

	first := look(t, tab)
	assert.Greater(t, first.count(isRed), 1000, "the lost triangle is drawn")
	assert.Greater(t, first.count(isGrey), 1000, "and the mesh around it")
	assert.Contains(t, tab.Eval(`document.getElementById("title").textContent`), name+": primitive")
	assert.Contains(t, tab.Eval(`document.getElementById("witness").textContent`), "the ray from")
	assert.EqualValues(t, 0, tab.Eval(`document.images.length`))

	click(tab, "#link-1")
	second := look(t, tab)
	assert.True(t, second.differs(first), "clicking a finding changes the view")
	assert.Greater(t, second.count(isRed), 1000)

	at := centreOf(tab, "#stage")
	x, y := float64(at.X), float64(at.Y)
	tab.Mouse("mousePressed", x, y)
	tab.Mouse("mouseMoved", x+20, y)
	tab.Mouse("mouseMoved", x+60, y)
	tab.Mouse("mouseReleased", x+60, y)
	turned := look(t, tab)
	assert.True(t, turned.differs(second), "dragging orbits")
	tab.Mouse("mouseWheel", x, y)
	assert.Less(t, look(t, tab).count(isRed), turned.count(isRed), "the wheel zooms out")
	click(tab, "#close")
	assert.False(t, look(t, tab).differs(second), "the button goes back")

	assert.Empty(t, tab.Complaints)
	assert.Equal(t, []string{address}, tab.Requests)

	address = tab.Open(saved(t, scenes.Spec{Layout: xe.RTAS}.Must()))
	clean := look(t, tab)
	assert.Zero(t, clean.count(isRed))
	assert.Greater(t, clean.count(isGrey), 1000)
	assert.Empty(t, tab.Complaints)
	assert.Equal(t, []string{address}, tab.Requests)

	tab.Open(saved(t, &bvh.Scene{}))
	tab.Screenshot()
	assert.Empty(t, tab.Complaints)
	tab.Eval(`console.error("a complaint")`)
	assert.Len(t, tab.Complaints, 1, "errors are noticed")
}

// BenchmarkLargeScene writes and opens the page for ten million triangles with many faults.
func BenchmarkLargeScene(b *testing.B) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 10_000_000}.Must()
	moveVertices(scene, 500)
	path := filepath.Join(b.TempDir(), "page.html")
	b.Run("check and write", func(b *testing.B) {
		for b.Loop() {
			html := pageOf(b, scene)
			require.NoError(b, os.WriteFile(path, html, 0o600))
			b.ReportMetric(float64(len(html))/1e6, "MB")
		}
	})
	b.Run("open", func(b *testing.B) {
		tab := browser.Start(b)
		before := tab.CPUSeconds()
		for b.Loop() {
			tab.Open(path)
			tab.Screenshot()
		}
		b.ReportMetric((tab.CPUSeconds()-before)/float64(b.N), "CPU-s/op")
	})
}
