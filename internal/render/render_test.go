package render_test

import (
	"context"
	"encoding/binary"
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/render"
	"github.com/bvhcheck/bvhcheck/internal/scenes"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

const width, height = 48, 32

func draw(ctx context.Context, t *testing.T, scene *bvh.Scene, heat bool) (*render.Picture, error) {
	t.Helper()
	p, err := tree.Open(scene)
	require.NoError(t, err)
	tracer, err := trace.New(scene)
	require.NoError(t, err)
	return render.Draw(ctx, shapes.New(p), tracer, render.Options{Structure: tracer.Top(), Width: width, Height: height, Heat: heat})
}

func drawn(t *testing.T, scene *bvh.Scene) *render.Picture {
	t.Helper()
	picture, err := draw(t.Context(), t, scene, false)
	require.NoError(t, err)
	return picture
}

// covered returns the rectangle around all that is not background.
func covered(p *render.Picture) (r image.Rectangle) {
	for y := range height {
		for x := range width {
			if p.Image.RGBAAt(x, y) != p.Image.RGBAAt(0, 0) {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func TestFramesAnyScene(t *testing.T) {
	for name, c := range map[string]struct{ scale, shift, outlier float32 }{
		"plain": {1, 0, 0}, "tiny": {1e-30, 0, 0}, "huge": {1e17, 0, 0}, "far": {1, 1e5, 0}, "an outlier": {1, 0, 1e6},
	} {
		t.Run(name, func(t *testing.T) {
			knot := scenes.Knot(600, 1)
			for i := range knot.Vertices {
				for axis := range 3 {
					knot.Vertices[i][axis] = knot.Vertices[i][axis]*c.scale + c.shift
				}
			}
			knot.Vertices[0][1] -= c.outlier
			built, err := build.New(t.Context(), []bvh.Geometry{knot.Geometry()}, build.Options{Layout: tinybvh.Binary})
			require.NoError(t, err)
			picture := drawn(t, scenes.Of(built))
			assert.Zero(t, picture.Lost+picture.Stray+picture.Tangled+picture.Unknown)
			r := covered(picture)
			assert.True(t, r.Dx() > width*3/4 || r.Dy() > height*3/4, "%v is too small", r)
			assert.True(t, r.Min.X > 0 && r.Max.X < width, "%v is cut off", r)
		})
	}
}

func TestMarksWrongPixels(t *testing.T) {
	shrunk := scenes.Spec{Layout: tinybvh.Binary}.Must()
	binary.LittleEndian.PutUint32(shrunk.Structures[0].Nodes.Bytes()[16:], 0)
	picture, red := drawn(t, shrunk), 0
	for i := 0; i < len(picture.Image.Pix); i += 4 {
		if picture.Image.Pix[i]/4 > picture.Image.Pix[i+1] {
			red++
		}
	}
	assert.Greater(t, picture.Lost, 50)
	assert.Equal(t, picture.Lost, red)

	stale := scenes.Spec{Layout: xe.RTAS, Instances: 4}.Must()
	binary.LittleEndian.PutUint32(stale.Structures[1].Geometries[0].Instances.Buffer.Bytes()[28:], math.Float32bits(2))
	picture = drawn(t, stale)
	assert.Positive(t, picture.Lost)
	assert.Positive(t, picture.Stray)

	cycle := scenes.Spec{Layout: tinybvh.Binary}.Must()
	binary.LittleEndian.PutUint32(cycle.Structures[0].Nodes.Bytes()[64+12:], 2)
	assert.Positive(t, drawn(t, cycle).Tangled)
}

func TestHeat(t *testing.T) {
	scene := scenes.Spec{Layout: tinybvh.Binary}.Must()
	tight, err := draw(t.Context(), t, scene, true)
	require.NoError(t, err)
	nodes := scene.Structures[0].Nodes.Bytes()
	for at := 64; at < len(nodes); at += 32 {
		copy(nodes[at:at+12], nodes)
		copy(nodes[at+16:at+28], nodes[16:])
	}
	loose, err := draw(t.Context(), t, scene, true)
	require.NoError(t, err)
	assert.Greater(t, loose.MeanSteps, 20*tight.MeanSteps)
	assert.Equal(t, 1, tight.Block)
	assert.Greater(t, loose.Block, 1, "slow rays are thinned out")
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := draw(ctx, t, scenes.Spec{Layout: xe.RTAS}.Must(), false)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNoWrongPixelInSoundCaptures(t *testing.T) {
	for _, family := range corpus.Families {
		for _, c := range corpus.Captures(t, family) {
			if c.Defective() {
				continue
			}
			opened, err := capture.Open(c.Dir, capture.Options{})
			require.NoError(t, err)
			picture := drawn(t, opened.Scene)
			assert.Zero(t, picture.Lost+picture.Stray+picture.Tangled, "%s/%s", family, c.Name)
			require.NoError(t, opened.Close())
		}
	}
}
