package raylog

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

var (
	inf = float32(math.Inf(1))
	nan = float32(math.NaN())
)

func sheet(x, z float32, opaque *bool) bvh.Geometry {
	m := mesh.Mesh{Vertices: [][3]float32{{x, 0, z}, {x + 1, 0, z}, {x, 1, z}}, Indices: []uint32{0, 1, 2}}
	g := m.Geometry()
	g.Opaque = opaque
	return g
}

// The rays of these tests run along z, through one column of the scene.
const (
	twoOpaque    = 0  // opaque triangles at t = 1 and 2
	glassInFront = 10 // the nearer is not opaque
	glassBehind  = 20 // the further is not opaque
	box          = 30 // an opaque procedural box from t = 1 to 2, and an opaque triangle at 3
	unstated     = 40 // one triangle at t = 1, whose input says nothing of opacity
	nothing      = 50
)

// columns returns the scene under an instance whose mask is 0x0f.
func columns(t *testing.T) (*bvh.Scene, []bvh.Geometry) {
	yes, no := new(true), new(false)
	boxes := scenes.Boxes(1, 1)
	copy(elements[float32](boxes.Boxes.Buffer), []float32{box, 0, 1, box + 1, 1, 2})
	boxes.Opaque = yes
	geometries := []bvh.Geometry{
		sheet(twoOpaque, 1, yes), sheet(twoOpaque, 2, yes), sheet(glassInFront, 1, no), sheet(glassInFront, 2, yes),
		sheet(glassBehind, 1, yes), sheet(glassBehind, 2, no), boxes, sheet(box, 3, yes), sheet(unstated, 1, yes),
	}
	mesh, err := build.New(t.Context(), geometries, build.Options{Layout: xe.RTAS, Name: "mesh", Address: 1 << 20})
	require.NoError(t, err)
	mesh.Structure.Geometries[8].Opaque = nil
	targets := []*build.Tree{mesh}
	instances := scenes.Instances(targets, [][12]float32{{0: 1, 5: 1, 10: 1}})
	elements[scenes.VulkanInstance](instances.Instances.Buffer)[0].IndexAndMask = 0x0f << 24
	world, err := build.New(t.Context(), []bvh.Geometry{instances}, build.Options{Layout: xe.RTAS, Name: "world", Targets: targets})
	require.NoError(t, err)
	return scenes.Of(mesh, world), mesh.Structure.Geometries
}

func along(kind Kind, column, tMin, t float32, flags trace.Flags) Record {
	return Record{Kind: kind, Origin: [3]float32{column + 0.25, 0.25, 0}, Direction: [3]float32{0, 0, 1}, TMin: tMin, T: t, Flags: flags}
}

func one(r Record) *Log { return &Log{Slots: []Record{r}, Counter: 1} }

func TestVerdicts(t *testing.T) {
	scene, _ := columns(t)
	j, err := newJudge(scene, &Options{})
	require.NoError(t, err)
	onEdge := func(kind Kind, y, t float32) Record {
		r := along(kind, twoOpaque, 0, t, 0)
		r.Origin[1] = y
		return r
	}
	const wrong = traversalAtFault
	for name, c := range map[string]struct {
		Record
		want verdict
	}{
		"nearest":                   {along(ClosestHit, twoOpaque, 0, 1, 0), agrees},
		"nearest, rounded":          {along(ClosestHit, twoOpaque, 0, 1.0001, 0), agrees},
		"a little too far":          {along(ClosestHit, twoOpaque, 0, 1.001, 0), wrong},
		"a little too near":         {along(ClosestHit, twoOpaque, 0, 0.999, 0), wrong},
		"second":                    {along(ClosestHit, twoOpaque, 0, 2, 0), wrong},
		"second as first found":     {along(ClosestHit, twoOpaque, 0, 2, trace.AcceptFirstHit), agrees},
		"second after the start":    {along(ClosestHit, twoOpaque, 1.5, 2, 0), agrees},
		"second, first at start":    {along(ClosestHit, twoOpaque, 1, 2, 0), agrees},
		"before the start":          {along(ClosestHit, twoOpaque, 1.5, 1, 0), wrong},
		"at infinity":               {along(ClosestHit, nothing, 0, inf, 0), wrong},
		"in thin air":               {along(ClosestHit, nothing, 0, 1, trace.AcceptFirstHit), wrong},
		"culled hit":                {along(ClosestHit, twoOpaque, 0, 1, trace.CullOpaque), wrong},
		"candidate":                 {along(AnyHit, glassBehind, 0, 2, 0), agrees},
		"candidate in thin air":     {along(AnyHit, glassBehind, 0, 1.5, 0), wrong},
		"miss":                      {along(Miss, nothing, 0, inf, 0), agrees},
		"miss through":              {along(Miss, twoOpaque, 0, inf, 0), wrong},
		"shadow ray through":        {along(Miss, twoOpaque, 0, 9, trace.AcceptFirstHit), wrong},
		"miss that ends on it":      {along(Miss, twoOpaque, 0, 1, 0), agrees},
		"miss that ends after it":   {along(Miss, twoOpaque, 0, 1.001, 0), wrong},
		"miss, back culled":         {along(Miss, twoOpaque, 0, 9, trace.CullBackFacing), agrees},
		"miss, front culled":        {along(Miss, twoOpaque, 0, 9, trace.CullFrontFacing), wrong},
		"miss, triangles skipped":   {along(Miss, twoOpaque, 0, 9, trace.SkipTriangles), agrees},
		"miss, forced non-opaque":   {along(Miss, twoOpaque, 0, 9, trace.ForceNonOpaque), undecided},
		"miss on the edge":          {onEdge(Miss, 1e-8, 9), agrees},
		"miss inside the edge":      {onEdge(Miss, 1e-4, 9), wrong},
		"hit on the edge":           {onEdge(ClosestHit, -1e-8, 1), agrees},
		"hit outside the edge":      {onEdge(ClosestHit, -1e-3, 1), wrong},
		"through glass":             {along(ClosestHit, glassInFront, 0, 2, 0), undecided},
		"through forced glass":      {along(ClosestHit, glassInFront, 0, 2, trace.ForceOpaque), wrong},
		"search ended on glass":     {along(ClosestHit, glassBehind, 0, 2, 0), undecided},
		"no shader to end it":       {along(ClosestHit, glassBehind, 0, 2, trace.ForceOpaque), wrong},
		"opaque by its leaf":        {along(Miss, unstated, 0, 9, 0), wrong},
		"inside a box":              {along(ClosestHit, box, 0, 1.5, 0), agrees},
		"reported beside a box":     {along(ClosestHit, box, 0, 2.5, 0), undecided},
		"reported past a triangle":  {along(ClosestHit, box, 0, 4, 0), wrong},
		"through an empty box":      {along(ClosestHit, box, 0, 3, 0), agrees},
		"intersection without need": {along(Intersection, nothing, 0, 9, 0), agrees},
	} {
		assert.Equal(t, c.want, j.judge(&c.Record).verdict, name)
	}
}

func TestOptions(t *testing.T) {
	scene, _ := columns(t)
	miss := one(along(Miss, twoOpaque, 0, 9, 0))
	for _, c := range []struct {
		opts Options
		want int
	}{
		{Options{}, 1},
		{Options{Mask: new(uint32(0x18))}, 1},
		{Options{Mask: new(uint32(0x10))}, 0},
		{Options{Mask: new(uint32(0))}, 0},
		{Options{Mask: new(uint32(0x10)), Structure: "mesh"}, 1},
		{Options{PipelineFlags: trace.SkipTriangles}, 0},
	} {
		assert.Equal(t, c.want, replay(t, scene, miss, c.opts).Replay.Disagree, "%+v", c.opts)
	}
}

func TestStaleLeafIsTheCauseOfAHitInThinAir(t *testing.T) {
	scene, geometries := columns(t)
	for i := range 3 {
		elements[vec](geometries[8].Vertices.Buffer)[i][2] = 5
	}
	report := replay(t, scene, one(along(ClosestHit, unstated, 0, 1, 0)), Options{})
	require.Equal(t, 1, report.Replay.Tree)
	assert.Contains(t, report.Findings[0].Message, "the tree has primitive 0 of geometry 8 in instance 0 there; the cause is geometry.")
	assert.EqualValues(t, 8, *report.Findings[1].Geometry)
}

func TestWhatTheCaptureLacks(t *testing.T) {
	scene, _ := columns(t)
	hit, miss := one(along(ClosestHit, twoOpaque, 0, 1, 0)), one(along(Miss, twoOpaque, 0, 9, 0))
	scene.Structures[0].Geometries = nil
	assert.True(t, replay(t, scene, hit, Options{}).Valid)
	report := replay(t, scene, miss, Options{})
	assert.Equal(t, 1, report.Replay.Traversal)
	assert.Contains(t, fmt.Sprint(report.Notes), "structures without inputs (1)")

	scene.Structures, scene.Partial = scene.Structures[1:], true
	report = replay(t, scene, hit, Options{})
	assert.True(t, report.Valid)
	assert.Equal(t, 1, report.Replay.Undecided)
}

func TestLegality(t *testing.T) {
	scene, _ := columns(t)
	for want, spoil := range map[string]func(*Record){
		"":                           func(r *Record) { r.TMin, r.T, r.Direction = inf, inf, [3]float32{} },
		"origin is not finite":       func(r *Record) { r.Origin[1] = inf },
		"direction is not finite":    func(r *Record) { r.Direction[2] = nan },
		"range has a NaN":            func(r *Record) { r.T = nan },
		"starts at a negative t":     func(r *Record) { r.TMin = -0x1p-100 },
		"ends before it starts":      func(r *Record) { r.TMin = 10 },
		"the bits 0x800 are not ray": func(r *Record) { r.Flags = 0xc01 },
		"FORCE_OPAQUE and CULL_OPAQ": func(r *Record) { r.Flags = 0x41 },
	} {
		r := along(Miss, nothing, 0, 9, 0)
		spoil(&r)
		report := replay(t, scene, one(r), Options{})
		if want == "" {
			assert.Empty(t, report.Findings)
		} else if assert.Len(t, report.Findings, 1, want) {
			assert.Contains(t, report.Findings[0].Message, want)
			assert.Equal(t, r.Flags != 0, report.Findings[0].Code == fault.IllegalFlags)
			assert.False(t, report.Valid)
		}
	}
	legal := 0
	for flags := range trace.Flags(1 << 12) {
		if flagProblem(flags) == "" {
			legal++
		}
	}
	// 5 choices of opacity, 3 of facing with or without skipping boxes or else skipping triangles, and 3 free bits.
	assert.Equal(t, 5*(3*2+1)*8, legal)
}
