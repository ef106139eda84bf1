package render

import (
	"math"

	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
)

// camera shoots all its rays from one point, which float32 holds exactly however
// far from the origin the scene lies.
type camera struct {
	eye [3]float32
	// A ray's direction is corner + x*right + y*down.
	corner, right, down shapes.Vec
}

// newCamera frames a sample of a scene's shapes.
func newCamera(list []shapes.Shape, opts Options) camera {
	frame := shapes.Frame(list)
	if frame.IsEmpty() {
		frame = shapes.Box{Max: shapes.Vec{1, 1, 1}}
	}
	from, up := shapes.Viewpoint(frame)
	if opts.From != (shapes.Vec{}) {
		if from = opts.From.Unit(); math.Abs(from.Dot(up)) > 0.99 {
			up = shapes.Vec{up[1], up[2], up[0]}
		}
	}
	const distance, margin = 2, 1.08
	centre := frame.Centre()
	// A scene that is a few ulps wide must not round the eye onto itself.
	c := camera{eye: centre.Plus(from.Times(max(distance*frame.Size(), centre.Length()*0x1p-20))).Narrow()}
	eye := shapes.Widen(c.eye)
	forward := centre.Minus(eye).Unit()
	right := forward.Cross(up).Unit()
	down := forward.Cross(right)

	seen := shapes.Empty()
	for i := range list {
		for _, face := range list[i].Faces() {
			for _, corner := range face {
				for axis := range 3 {
					corner[axis] = min(max(corner[axis], frame.Min[axis]), frame.Max[axis])
				}
				way := corner.Minus(eye)
				seen.Grow(shapes.Vec{way.Dot(right), way.Dot(down)}.Times(1 / way.Dot(forward)))
			}
		}
	}
	width, height := float64(opts.Width), float64(opts.Height)
	middle, pixel := seen.Centre(), margin*max((seen.Max[0]-seen.Min[0])/width, (seen.Max[1]-seen.Min[1])/height)
	if seen.IsEmpty() {
		middle, pixel = shapes.Vec{}, 1/width
	}
	c.right, c.down = right.Times(pixel), down.Times(pixel)
	c.corner = forward.Plus(right.Times(middle[0] - pixel*width/2)).Plus(down.Times(middle[1] - pixel*height/2))
	return c
}

func (c *camera) ray(x, y float64) trace.Ray {
	return trace.NewRay(c.eye, c.corner.Plus(c.right.Times(x)).Plus(c.down.Times(y)).Narrow())
}
