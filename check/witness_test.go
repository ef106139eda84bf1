package check_test

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/bruteforce"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
)

func witnessed(t *testing.T, scene *bvh.Scene) *check.Report {
	t.Helper()
	report, err := check.Scene(t.Context(), scene, check.Options{Backend: check.CPU, Witness: true})
	require.NoError(t, err)
	return report
}

// confirmWitnesses sees by brute force that each witness hits its primitive first, and returns how many there are.
func confirmWitnesses(t *testing.T, scene *bvh.Scene, report *check.Report) (count int) {
	t.Helper()
	var last check.Witness
	for _, f := range report.Findings {
		w := f.Witness
		if w == nil {
			continue
		}
		if count++; *w == last {
			continue
		}
		last = *w
		hits := bruteforce.Hits(scene, f.Structure, w.Origin, w.Direction)
		i := slices.IndexFunc(hits, func(h bruteforce.Hit) bool {
			return h.Geometry == int(w.Geometry) && h.Primitive == int(w.Primitive) && (w.Instance == nil || h.Instance == int(*w.Instance))
		})
		require.NotEqual(t, -1, i, "%s\n%s", &f, w)
		require.InEpsilon(t, hits[i].T, w.T, 1e-6)
		require.InEpsilon(t, hits[0].T, w.T, 1e-3, "another triangle comes first")
		require.True(t, w.TreeT == nil || *w.TreeT > w.T)
	}
	return count
}

func TestWitnessesOfRealDefects(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "engines", "defects.json"))
	require.NoError(t, err)
	var defects []struct {
		Capture string
		Ray     any
	}
	require.NoError(t, json.Unmarshal(data, &defects))
	dirs := []string{"lavapipe/broken/row", "xe/defect-lost-partner", "xe/defect-split-quad"}
	for _, d := range defects {
		if d.Ray != nil {
			dirs = append(dirs, "engines/"+d.Capture)
		}
	}
	for _, dir := range dirs {
		t.Run(dir, func(t *testing.T) {
			scene := checktest.Open(t, os.DirFS(corpus.Path(t, dir)))
			report := witnessed(t, scene)
			assert.Positive(t, confirmWitnesses(t, scene, report))
			for _, f := range report.Findings {
				assert.Empty(t, f.NoWitness, "%s", &f)
			}
		})
	}
}

// Whatever the damage, the search ends, and gives a ray or a reason for none.
func TestWitnessesOfPatchedCaptures(t *testing.T) {
	with, without := 0, 0
	for _, family := range corpus.Families {
		for _, c := range corpus.Faults(t, family) {
			opened, err := capture.OpenFS(c.FS(t), ".", capture.Options{})
			if err != nil {
				continue
			}
			report, err := check.Scene(t.Context(), opened.Scene, check.Options{Witness: true, Policy: check.Policy{Cap: 3}})
			if err != nil {
				continue
			}
			if slices.ContainsFunc(report.Findings, func(f check.Finding) bool { return f.Witness != nil }) {
				with++
			} else if i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.NoWitness != "" }); i >= 0 {
				without++
				t.Log(family, c.ID, report.Findings[i].Code, report.Findings[i].NoWitness)
			}
		}
	}
	t.Log(with, "cases have a witness;", without, "have a reason for none")
	assert.Greater(t, with, 2*without)
}

// ramp is one triangle in a tinybvh tree, whose only box ends at a given x instead of 4.
func ramp(t *testing.T, maxX float32) *bvh.Scene {
	vertices := bvh.ArrayOf([]float32{0, 0, 0, 4, 0, 1, 0, 4, 1}, bvh.Float32x3)
	tree, err := build.New(t.Context(), []bvh.Geometry{{Vertices: vertices}}, build.Options{Layout: tinybvh.Binary, Name: "ramp"})
	require.NoError(t, err)
	binary.LittleEndian.PutUint32(tree.Structure.Nodes.Bytes()[16:], math.Float32bits(maxX))
	return scenes.Of(tree)
}

func TestWitnessStaysOutOfTheBox(t *testing.T) {
	scene := ramp(t, 3)
	report := checktest.Check(t, scene, check.Options{Witness: true})
	require.Equal(t, 1, confirmWitnesses(t, scene, report))
	w := report.Findings[0].Witness
	assert.True(t, w.Origin[0] > 3 && w.Direction[0] >= 0, w.String())
	assert.Contains(t, checktest.Text(report), "\n  witness: the ray from (3.")

	data, err := json.Marshal(w)
	require.NoError(t, err)
	var wide struct{ Origin [3]float64 }
	var back check.Witness
	require.NoError(t, json.Unmarshal(data, &wide))
	require.NoError(t, json.Unmarshal(data, &back))
	assert.Equal(t, float64(w.Origin[0]), wide.Origin[0])
	assert.Equal(t, *w, back)

	assert.Nil(t, checktest.Check(t, scene, check.Options{}).Findings[0].Witness, "nobody asked")
}

func TestNoWitnessOfOneUlp(t *testing.T) {
	report := witnessed(t, ramp(t, math.Nextafter32(4, 0)))
	require.Len(t, report.Findings, 1)
	assert.Nil(t, report.Findings[0].Witness)
	assert.Contains(t, checktest.Text(report), "\n  no witness: no float32 ray was found")
}

func TestWitnessThroughAnInstance(t *testing.T) {
	for _, layout := range []bvh.Layout{xe.RTAS, tinybvh.Binary} {
		scene := scenes.Spec{Layout: layout, Shape: scenes.Knot, Triangles: 200, Instances: 4}.Must()
		records := scene.Structures[1].Geometries[0].Instances
		binary.LittleEndian.PutUint32(records.Buffer.Bytes()[2*records.Stride+28:], math.Float32bits(9)) // lift it
		report := witnessed(t, scene)
		require.Positive(t, confirmWitnesses(t, scene, report), checktest.Text(report))
		w := report.Findings[0].Witness
		assert.Equal(t, "mesh", w.Structure)
		assert.EqualValues(t, 2, *w.Instance)
	}
}

func TestWitnessOfANodeMask(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 50}.Must()
	scene.Structures[0].Nodes.Bytes()[128+21] &^= 4
	report := witnessed(t, scene)
	require.Equal(t, []fault.Code{fault.NodeMask}, checktest.Codes(report))
	require.Equal(t, 1, confirmWitnesses(t, scene, report))
	assert.EqualValues(t, 4, report.Findings[0].Witness.Mask)
}

func TestWitnessWithoutInputs(t *testing.T) {
	scene := scenes.Spec{Layout: xe.RTAS, Triangles: 50}.Must()
	binary.LittleEndian.PutUint32(scene.Structures[0].Nodes.Bytes()[20:], 0) // the header's max x
	bare := &bvh.Scene{Structures: slices.Clone(scene.Structures)}
	bare.Structures[0].Geometries = nil
	assert.Equal(t, 1, confirmWitnesses(t, scene, witnessed(t, bare)))
}
