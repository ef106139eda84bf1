package page_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/page"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func write(t testing.TB, scene *bvh.Scene, report *check.Report) []byte {
	t.Helper()
	var html bytes.Buffer
	require.NoError(t, page.Write(t.Context(), &html, scene, report))
	return html.Bytes()
}

func pageOf(t testing.TB, scene *bvh.Scene) []byte {
	t.Helper()
	report, err := check.Scene(t.Context(), scene, check.Options{Witness: true})
	require.NoError(t, err)
	return write(t, scene, report)
}

// withLostPrimitives takes the last entry from some leaves of a tinybvh tree.
func withLostPrimitives(t testing.TB, lost int) *bvh.Scene {
	scene := scenes.Spec{Layout: tinybvh.Binary, Triangles: 400}.Must()
	nodes := scene.Structures[0].Nodes.Bytes()
	for at := len(nodes) / 64 * 32; lost > 0; at += 32 {
		require.Less(t, at, len(nodes))
		if nodes[at+28] > 1 {
			nodes[at+28]--
			lost--
		}
	}
	return scene
}

// moveVertices lifts some vertices of the first structure, as a skipped refit would leave them.
func moveVertices(scene *bvh.Scene, count int64) {
	vertices := scene.Structures[0].Geometries[0].Vertices
	for i := range count {
		y := vertices.Buffer.Bytes()[(2*i+1)*vertices.Count/(2*count)*vertices.Stride+4:]
		lift := 8 / float32(math.Sqrt(float64(vertices.Count)))
		binary.LittleEndian.PutUint32(y, math.Float32bits(math.Float32frombits(binary.LittleEndian.Uint32(y))+lift))
	}
}

type part struct{ Role, Text string }

type picture struct {
	Story                       string
	Near                        []byte
	Solids, Boxes, Labels, Path []part
	Ray, Link                   []any
}

func picturesOf(t *testing.T, html []byte) []picture {
	t.Helper()
	_, data, _ := bytes.Cut(html, []byte(`id="pictures">`))
	data, _, _ = bytes.Cut(data, []byte("</script>"))
	var gallery struct{ Views []picture }
	require.NoError(t, json.Unmarshal(data, &gallery))
	return gallery.Views
}

func roles(parts ...[]part) (list []string) {
	for _, p := range slices.Concat(parts...) {
		list = append(list, p.Role)
	}
	return list
}

func TestBoxFault(t *testing.T) {
	scene := scenes.Spec{Layout: tinybvh.Binary}.Must()
	moveVertices(scene, 1)
	html := pageOf(t, scene)
	p := picturesOf(t, html)[1]
	assert.Subset(t, roles(p.Boxes), []string{"guilty", "ancestor"})
	assert.Subset(t, roles(p.Solids), []string{"missed", "subject"})
	assert.Len(t, p.Ray, 2)
	assert.Equal(t, "root 0x0", p.Path[0].Text)
	for _, text := range []string{"invalid: ", "geometry.outside-box", fault.OutsideBox.Info().Advice, "<dt>Primitives</dt><dd>1000</dd>"} {
		assert.Contains(t, string(html), text)
	}
	assert.Equal(t, p, picturesOf(t, pageOf(t, scene))[1], "the same scene gives the same picture")
}

func TestCycle(t *testing.T) {
	scene := scenes.Spec{Layout: tinybvh.Binary}.Must()
	nodes := scene.Structures[0].Nodes.Bytes()
	child := binary.LittleEndian.Uint32(nodes[12:])
	grandchild := binary.LittleEndian.Uint32(nodes[32*child+12:])
	binary.LittleEndian.PutUint32(nodes[32*grandchild+12:], child)
	p := picturesOf(t, pageOf(t, scene))[1]
	assert.Len(t, p.Link, 2)
	assert.Contains(t, roles(p.Solids), "missed")
	assert.Equal(t, part{"other", fmt.Sprintf("slot 0: back to %#x", 32*child)}, p.Path[len(p.Path)-1])
}

func TestStaleInstance(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 100, Instances: 4}.Must()
	binary.LittleEndian.PutUint32(scene.Structures[1].Geometries[0].Instances.Buffer.Bytes()[28:], math.Float32bits(3))
	assert.Subset(t, roles(picturesOf(t, pageOf(t, scene))[1].Solids), []string{"missed", "stored"})
}

func TestNamesStayText(t *testing.T) {
	scene := withLostPrimitives(t, 1)
	scene.Structures[0].Name = "</script><!--<img>\x1b\u202e\xff"
	html := string(pageOf(t, scene))
	assert.Equal(t, 2, strings.Count(html, "</script>"))
	for _, raw := range []string{"<img", "<!--", "\x1b", "\u202e", "\xff"} {
		assert.NotContains(t, html, raw)
	}
}

// Neither a large mesh, nor many findings, nor long names make a large page.
func TestSizeIsBounded(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 120_000}.Must()
	scene.Structures[0].Name = strings.Repeat(`"`, 5000)
	moveVertices(scene, 1000)
	report, err := check.Scene(t.Context(), scene, check.Options{Policy: check.Policy{Cap: 5000}})
	require.NoError(t, err)
	require.Greater(t, len(report.Findings), 2000)
	html := write(t, scene, report)
	assert.Less(t, len(html), 10_000_000)
	assert.Contains(t, string(html), " more</p>")
	assert.NotEmpty(t, picturesOf(t, html)[1].Near, "the mesh is coarse, so the fault's neighbours come with it")
}

func TestRefusals(t *testing.T) {
	scene := withLostPrimitives(t, 1)
	report, err := check.Scene(t.Context(), scene, check.Options{})
	require.NoError(t, err)
	assert.Error(t, page.Write(t.Context(), io.Discard, scene, nil))
	assert.Error(t, page.Write(t.Context(), io.Discard, nil, report))
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, page.Write(ended, io.Discard, scene, report), context.Canceled)

	scene.Structures[0].Name = "another"
	assert.Len(t, picturesOf(t, write(t, scene, report)), 1, "a finding in no structure has no picture")
}

// Whatever the damage, each finding gets a picture.
func TestCorpus(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range corpus.Faults(t, family) {
			opened, err := capture.OpenFS(c.FS(t), ".", capture.Options{})
			if err != nil {
				continue
			}
			report, err := check.Scene(t.Context(), opened.Scene, check.Options{Policy: check.Policy{Cap: 2}})
			if err == nil {
				assert.Len(t, picturesOf(t, write(t, opened.Scene, report)), 1+len(report.Findings), "%s %s", family, c.ID)
			}
		}
	}
}

func FuzzWrite(f *testing.F) {
	var sound []*bvh.Scene
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		scene := scenes.Spec{Layout: layout, Triangles: 20, Instances: 3}.Must()
		for which, s := range scene.Structures {
			f.Add(uint8(2*len(sound)+which), s.Nodes.Bytes())
		}
		sound = append(sound, scene)
	}
	f.Fuzz(func(t *testing.T, which uint8, nodes []byte) {
		scene := &bvh.Scene{Structures: slices.Clone(sound[which/2%2].Structures)}
		scene.Structures[which%2].Nodes = bvh.BufferOf(slices.Clone(nodes))
		require.NotEmpty(t, picturesOf(t, pageOf(t, scene)))
	})
}
