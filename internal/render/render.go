// Package render draws a scene through its tree, and marks where that differs from its inputs.
package render

import (
	"context"
	"image"
	"image/color"
	"math"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
)

// Options tell what to draw.
type Options struct {
	Structure     int
	Width, Height int
	// Heat draws the steps of each ray instead of what it hits.
	Heat bool
	// From is the direction from the scene to the camera. Zero leaves that to [shapes.Viewpoint].
	From shapes.Vec
}

// Picture is an image, and counts of its rays.
type Picture struct {
	Image *image.RGBA
	// Block is the side of the square of pixels that one ray stands for. It is 1 unless rays are very slow.
	Block int
	Rays  int
	// Lost rays miss what they should hit, Stray ones hit what is not there, Tangled ones
	// run into a cycle, and for Unknown ones the right answer is not known.
	Lost, Stray, Tangled, Unknown int
	MeanSteps                     float64
	MostSteps                     int
}

type verdict uint8

const (
	right verdict = iota
	lost
	stray
	tangled
	unknown
)

type sample struct {
	verdict verdict
	// light is 0 for a ray that hits nothing.
	light uint8
	steps uint32
	work  uint32
}

// maxWork bounds the tracer's mean steps for a pixel. Rays in sound scenes take a tenth as many.
const maxWork = 512

// Draw renders a structure. The shapes and the tracer are those of one scene.
func Draw(ctx context.Context, scene *shapes.Scene, tracer *trace.Tracer, opts Options) (*Picture, error) {
	const framed, probes = 1 << 16, 12
	d := &drawing{tracer: tracer, Options: opts, camera: newCamera(scene.All(uint32(opts.Structure), framed, shapes.Sampled), opts)}
	probe, err := d.shoot(ctx, (max(opts.Width, opts.Height)+probes-1)/probes)
	if err != nil {
		return nil, err
	}
	work := 0.0
	for _, s := range probe {
		work += float64(s.work) / float64(len(probe))
	}
	block := max(1, int(math.Ceil(math.Sqrt(work/maxWork))))
	samples, err := d.shoot(ctx, block)
	if err != nil {
		return nil, err
	}
	return d.paint(samples, block), nil
}

type drawing struct {
	Options
	tracer *trace.Tracer
	camera camera
}

func blocks(pixels, block int) int { return (pixels + block - 1) / block }

// shoot traces one ray for each block of pixels, on every core.
func (d *drawing) shoot(ctx context.Context, block int) ([]sample, error) {
	columns, rows := blocks(d.Width, block), blocks(d.Height, block)
	samples := make([]sample, columns*rows)
	var next atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			return mapped.Guard(func() error {
				for row := int(next.Add(1) - 1); row < rows; row = int(next.Add(1) - 1) {
					for column := 0; column < columns && ctx.Err() == nil; column++ {
						x, y := (float64(column)+0.5)*float64(block), (float64(row)+0.5)*float64(block)
						samples[row*columns+column] = d.sample(d.camera.ray(x, y))
					}
				}
				return ctx.Err()
			})
		})
	}
	return samples, group.Wait()
}

func (d *drawing) sample(ray trace.Ray) sample {
	got := d.tracer.Tree(d.Structure, ray, nil)
	s := sample{light: light(ray, got), steps: uint32(got.Steps), work: uint32(got.Steps)}
	if got.Tangled {
		s.verdict = tangled
	}
	if d.Heat || got.Tangled {
		return s
	}
	// The right t lies between the first hit that a traversal may find and the first that it must.
	earliest := math.Inf(1)
	want := d.tracer.Inputs(d.Structure, ray, func(h trace.Hit) bool {
		earliest = min(earliest, h.Earliest)
		return h.Doubt&trace.Grazes == 0
	})
	s.work += uint32(want.Steps)
	switch {
	case got.Incomplete || want.Incomplete:
		s.verdict = unknown
	case want.Found && (!got.Found || got.Hit.Earliest > want.Hit.Latest):
		s.verdict, s.light = lost, light(ray, want)
	case got.Found && got.Hit.Doubt&trace.Grazes == 0 && got.Hit.Latest < earliest:
		s.verdict = stray
	}
	return s
}

// light shades a surface as if lit from the camera and from above.
func light(ray trace.Ray, r trace.Result) uint8 {
	if !r.Found {
		return 0
	}
	normal := shapes.Vec(r.Hit.Normal).Unit()
	facing := 0.6*math.Abs(normal.Dot(shapes.Widen(ray.Direction).Unit())) + 0.4*math.Abs(normal.Dot(shapes.Vec{0.36, 0.8, 0.48}))
	if math.IsNaN(facing) {
		facing = 0
	}
	return uint8(70 + 185*min(facing, 1))
}

var (
	background = color.RGBA{20, 23, 28, 255}
	surfaces   = [...]color.RGBA{
		right: {215, 220, 228, 255}, lost: {255, 40, 40, 255}, stray: {60, 130, 255, 255},
		tangled: {255, 60, 255, 255}, unknown: {200, 190, 120, 255},
	}
	// heat gets lighter all the way, so that it reads without colour too.
	heat = [...]color.RGBA{background, {60, 30, 120, 255}, {170, 45, 100, 255}, {240, 120, 35, 255}, {255, 250, 170, 255}}
)

func (d *drawing) paint(samples []sample, block int) *Picture {
	p := &Picture{Image: image.NewRGBA(image.Rect(0, 0, d.Width, d.Height)), Block: block, Rays: len(samples)}
	var counts [len(surfaces)]int
	for _, s := range samples {
		counts[s.verdict]++
		p.MeanSteps += float64(s.steps) / float64(len(samples))
		if s.verdict != tangled {
			p.MostSteps = max(p.MostSteps, int(s.steps))
		}
	}
	p.Lost, p.Stray, p.Tangled, p.Unknown = counts[lost], counts[stray], counts[tangled], counts[unknown]
	for y := range d.Height {
		for x := range d.Width {
			p.Image.SetRGBA(x, y, d.colour(samples[y/block*blocks(d.Width, block)+x/block], p.MostSteps))
		}
	}
	return p
}

func (d *drawing) colour(s sample, mostSteps int) color.RGBA {
	switch {
	case d.Heat && s.verdict == right:
		// The root keeps a few costly rays from leaving all others dark.
		level := math.Sqrt(float64(s.steps)/float64(max(mostSteps, 1))) * float64(len(heat)-1)
		below := min(int(level), len(heat)-2)
		return mix(heat[below], heat[below+1], level-float64(below))
	case s.verdict == right && s.light == 0:
		return background
	case s.verdict == right || s.verdict == unknown:
		return mix(color.RGBA{}, surfaces[s.verdict], float64(max(s.light, 70))/255)
	}
	return mix(color.RGBA{}, surfaces[s.verdict], 0.6+0.4*float64(s.light)/255)
}

func mix(a, b color.RGBA, t float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + t*(float64(b)-float64(a)))) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}
