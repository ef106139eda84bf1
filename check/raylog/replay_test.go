package raylog

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func open(t testing.TB, path string) *bvh.Scene {
	c, err := capture.Open(path, capture.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, c.Close()) })
	return c.Scene
}

func replay(t testing.TB, scene *bvh.Scene, log *Log, opts Options) *Report {
	report, err := Replay(t.Context(), scene, log, opts)
	require.NoError(t, err)
	return report
}

var uncapped = Options{Policy: check.Policy{Cap: check.MaxCap}}

func TestCorpusAgrees(t *testing.T) {
	for name, scene := range map[string]string{
		"scene": "scene", "scene-overflow-skip": "scene", "scene-overflow-clamp": "scene", "update-before": "update-before",
	} {
		report := replay(t, open(t, corpus.Path(t, "lavapipe", scene)), load(t, corpus.Path(t, "raylog", name)), Options{})
		assert.True(t, report.Valid, name)
		assert.Zero(t, report.Replay.Disagree+report.Replay.Undecided, name)
		if !strings.Contains(name, "overflow") {
			assert.Empty(t, report.Findings)
		} else if assert.Len(t, report.Findings, 1) {
			assert.Equal(t, fault.LogOverflow, report.Findings[0].Code)
			assert.Contains(t, report.Findings[0].Message, "a capacity of 817")
		}
	}
}

func TestCorpusAgainstTheWrongCapture(t *testing.T) {
	log := load(t, corpus.Path(t, "raylog", "update-before"))
	report := replay(t, open(t, corpus.Path(t, "lavapipe", "update-after")), log, uncapped)
	kinds := map[Kind]int{}
	for _, d := range report.Replay.Disagreements {
		kinds[log.Slots[d.Record].Kind]++
	}
	assert.Equal(t, map[Kind]int{AnyHit: 19, ClosestHit: 150, Miss: 2}, kinds)
	assert.Equal(t, 171, report.Replay.Disagree)
	assert.Contains(t, fmt.Sprint(report.Notes), "belongs to this capture")
}

func TestBrokenRowIsBlamedOnTheTree(t *testing.T) {
	scene, log := open(t, corpus.Testdata(t, "raylog", "row")), load(t, corpus.Testdata(t, "raylog", "broken-row"))
	report := replay(t, scene, log, Options{})
	summary, err := json.Marshal(report.Replay)
	require.NoError(t, err)
	assert.JSONEq(t, `{"structure": "world", "records": 8, "counter": 8, "disagree": 1, "tree": 1, "traversal": 0, "illegal": 0, "undecided": 0,
		"disagreements": [{"record": 7, "index": [7, 0, 0], "blame": "tree", "finding": 0, "cause": 1}]}`, string(summary))
	assert.Equal(t, map[fault.Code]int64{fault.TreeAtFault: 1, fault.Lost: 1}, report.Totals)
	assert.Contains(t, report.Findings[0].Message, "passes primitive 7 of geometry 0 in instance 0 at t = 1;")
	assert.EqualValues(t, 7, *report.Findings[1].Primitive)

	report = replay(t, scene, log, Options{Policy: check.Policy{Severity: map[fault.Code]fault.Severity{fault.Lost: fault.Off}}})
	assert.Len(t, report.Findings, 1)
	assert.Nil(t, report.Replay.Disagreements[0].Cause)
}

func TestSoundTraversalsAgree(t *testing.T) {
	for name, shape := range map[string]scenes.Shape{"terrain": scenes.Terrain, "soup": scenes.Soup, "knot": scenes.Knot, "slivers": scenes.Slivers} {
		for _, place := range [][2]float32{{1, 0}, {1e-6, 0}, {1e8, 0}, {1, 1000}} {
			m := shape(2000, 1)
			for i := range m.Vertices {
				for axis := range 3 {
					m.Vertices[i][axis] = m.Vertices[i][axis]*place[0] + place[1]
				}
			}
			e := newEngine(t, m)
			report := replay(t, e.scene, e.record(4000), Options{})
			assert.Empty(t, report.Findings, "%s, scaled by %g and moved by %g", name, place[0], place[1])
			assert.Zero(t, report.Replay.Undecided)
		}
	}
}

func TestShortStackIsBlamedOnTheTraversal(t *testing.T) {
	e := newEngine(t, scenes.Soup(5000, 1))
	right := e.record(4000)
	e.stack = 5
	wrong := e.record(4000)
	report := replay(t, e.scene, wrong, uncapped)
	assert.Equal(t, map[fault.Code]int64{fault.TraversalAtFault: int64(report.Replay.Disagree)}, report.Totals)

	// Every fourth ray aims at the middle of a triangle, so rounding can seldom excuse its loss.
	var lost, found int
	for i := 0; i < len(wrong.Slots); i += 4 {
		if wrong.Slots[i] != right.Slots[i] {
			lost++
		}
	}
	for _, d := range report.Replay.Disagreements {
		require.NotEqual(t, right.Slots[d.Record], wrong.Slots[d.Record])
		if d.Record%4 == 0 {
			found++
		}
	}
	assert.Greater(t, lost, 100)
	assert.InEpsilon(t, lost, found, 0.01)

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(7))
	again := replay(t, e.scene, wrong, uncapped)
	again.Run = report.Run
	assert.Equal(t, report, again)

	capped := replay(t, e.scene, wrong, Options{Policy: check.Policy{Cap: 3}})
	assert.Equal(t, report.Errors, capped.Errors)
	assert.Equal(t, report.Replay.Disagree, capped.Replay.Disagree)
	assert.Equal(t, report.Findings[:3], capped.Findings)
}

// causes counts the records that each finding explains, by its code and node.
func causes(t *testing.T, report *Report) map[string]int {
	counts := map[string]int{}
	for _, d := range report.Replay.Disagreements {
		require.Equal(t, Tree, d.Blame, report.Findings[d.Finding].Message)
		require.NotNil(t, d.Cause, report.Findings[d.Finding].Message)
		f := report.Findings[*d.Cause]
		counts[fmt.Sprint(f.Code, " ", *f.Node)]++
	}
	assert.EqualValues(t, report.Replay.Tree+len(counts), report.Errors, "each cause is listed once")
	return counts
}

func TestEachRayGetsItsOwnCause(t *testing.T) {
	e := newEngine(t, scenes.Terrain(2000, 1))
	left := e.nodes[0].first
	below := e.nodes[left].first
	// Two boxes on one path, and one beside them, lose different triangles.
	e.nodes[left].low[0] += 0.1
	e.nodes[below].high[2] -= 0.1
	e.nodes[left+1].high[0] -= 0.1
	log := e.record(4000)
	report := replay(t, e.scene, log, uncapped)
	assert.Len(t, causes(t, report), 3)
	for _, d := range report.Replay.Disagreements {
		n, cut := e.nodes[*report.Findings[*d.Cause].Node], false
		for i := range uint32(3) {
			for axis, x := range e.corner(*report.Findings[d.Finding].Primitive, i) {
				cut = cut || x < n.low[axis] || x > n.high[axis]
			}
		}
		require.True(t, cut, "the box of the cause cuts the triangle that was passed")
	}
}

func TestBrokenLinksAreTheCause(t *testing.T) {
	e := newEngine(t, scenes.Terrain(2000, 1))
	left := e.nodes[0].first
	e.nodes[left].first, e.nodes[left+1].first = 1<<24, 1<<24
	counts := causes(t, replay(t, e.scene, e.record(400), uncapped))
	assert.Len(t, counts, 2)
	assert.Positive(t, counts[fmt.Sprint(fault.ChildOutOfRange, " ", left)])
	assert.Positive(t, counts[fmt.Sprint(fault.ChildOutOfRange, " ", left+1)])
}

func TestCycleIsBlamedOnTheTree(t *testing.T) {
	e := newEngine(t, scenes.Terrain(2000, 1))
	log := e.record(40)
	for i := range log.Slots {
		log.Slots[i].Kind, log.Slots[i].T = Miss, math.MaxFloat32 // a traversal that gave up
	}
	e.nodes[e.nodes[0].first].first = e.nodes[0].first
	report := replay(t, e.scene, log, uncapped)
	assert.Positive(t, report.Replay.Tree)
	assert.Positive(t, report.Totals[fault.Cycle])
	assert.Contains(t, fmt.Sprint(report.Notes), "the scene itself is invalid")
}

func TestLogProblems(t *testing.T) {
	e := newEngine(t, scenes.Terrain(50, 1))
	log := e.record(8)
	log.Slots[7].TMin = -1
	assert.Equal(t, map[fault.Code]int64{fault.IllegalRay: 1}, replay(t, e.scene, log, Options{}).Totals)
	log.Counter = 9
	assert.Equal(t, map[fault.Code]int64{fault.LogOverflow: 1}, replay(t, e.scene, log, Options{}).Totals, "the last record may be torn")
	log.Counter, log.Slots[7], log.Slots[2] = 8, Record{}, Record{}
	report := replay(t, e.scene, log, Options{})
	assert.Equal(t, map[fault.Code]int64{fault.UnwrittenRecords: 1}, report.Totals)
	assert.Empty(t, report.Notes)
	log.Guessed = true
	assert.Contains(t, fmt.Sprint(replay(t, e.scene, log, Options{}).Notes), "there is no counter")
	assert.Contains(t, fmt.Sprint(replay(t, e.scene, &Log{}, Options{}).Notes), "no records")
}

func TestRefusals(t *testing.T) {
	e := newEngine(t, scenes.Terrain(50, 1))
	log := e.record(8)
	for want, run := range map[string]func() (*Report, error){
		"needs a scene":            func() (*Report, error) { return Replay(t.Context(), nil, log, Options{}) },
		"no structure to trace":    func() (*Report, error) { return Replay(t.Context(), &bvh.Scene{}, log, Options{}) },
		`no structure called "ab"`: func() (*Report, error) { return Replay(t.Context(), e.scene, log, Options{Structure: "ab"}) },
		"pipeline's flags":         func() (*Report, error) { return Replay(t.Context(), e.scene, log, Options{PipelineFlags: 0x300}) },
		"shader kind 3": func() (*Report, error) {
			return Replay(t.Context(), e.scene, &Log{[]Record{{Kind: 3}}, 1, false}, Options{})
		},
		"context canceled": func() (*Report, error) {
			ctx, cancel := context.WithCancel(t.Context())
			return Replay(ctx, e.scene, log, Options{Progress: func(float64) { cancel() }})
		},
	} {
		_, err := run()
		assert.ErrorContains(t, err, want)
	}
}

func FuzzReplay(f *testing.F) {
	scene := open(f, corpus.Testdata(f, "raylog", "row"))
	for record := range slices.Chunk(read(f, corpus.Testdata(f, "raylog", "broken-row.log"))[:8*RecordSize], RecordSize) {
		f.Add(record)
	}
	f.Fuzz(func(t *testing.T, records []byte) {
		if log, err := Parse(records, nil); err == nil {
			report := replay(t, scene, log, Options{})
			_, err := json.Marshal(report)
			require.NoError(t, err)
			require.Equal(t, report.Replay.Disagree+report.Replay.Illegal == 0, report.Valid)
		}
	})
}

// Seen along one of its edges a triangle is a needle, whose blunt end Möller and Trumbore's test places badly.
func TestRaysAlongAnEdgeAgree(t *testing.T) {
	e := newEngine(t, &mesh.Mesh{Vertices: [][3]float32{{-0.356, 0.183, 0.923}, {-0.362, 0.192, 0.93}, {-0.348, 0.181, 0.916}}, Indices: []uint32{0, 1, 2}})
	random, recorder := rand.New(rand.NewPCG(3, 4)), NewRecorder(20000)
	edge, inwards := e.corner(0, 2).minus(e.corner(0, 1)), e.corner(0, 0).minus(e.corner(0, 1))
	for range 20000 {
		r, depth := Record{Kind: Miss, T: 9}, 0.02*(random.Float32()-0.5)
		for axis := range 3 {
			r.Direction[axis] = 200*edge[axis] + 0.2*(random.Float32()-0.5)
			r.Origin[axis] = e.corner(0, 1)[axis] + edge[axis]/2 + depth*inwards[axis] - r.Direction[axis]
		}
		recorder.Add(e.trace(r))
	}
	assert.Zero(t, replay(t, e.scene, recorder.Log(), Options{}).Replay.Disagree)
}
