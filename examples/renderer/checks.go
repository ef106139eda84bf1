//go:build glfw

package main

import (
	"context"
	"fmt"
	"io"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/raylog"
	"github.com/bvhcheck/bvhcheck/gpu"
)

// framesInFlight bounds the checks that may hold device memory at once.
const framesInFlight = 3

// checks is all that the renderer needs of bvhcheck.
type checks struct {
	renderer *renderer
	device   *gpu.Device
	checker  *check.Checker
	scene    *bvh.Scene
	pending  []*check.Pending

	out     io.Writer
	broken  bool
	verdict string
}

func newChecks(r *renderer) (*checks, error) {
	device, err := gpu.Attach()
	if err != nil {
		return nil, err
	}
	return &checks{
		renderer: r, device: device,
		checker: check.NewChecker(check.Options{Device: device, StackLimit: stackSize, Policy: check.Policy{Cap: 3}}),
		scene:   describe(r, func(b buffer) bvh.Buffer { return gpu.Buffer(b.name, 0, int64(b.size)) }),
	}, nil
}

// describe tells bvhcheck what the renderer's buffers hold.
func describe(r *renderer, place func(buffer) bvh.Buffer) *bvh.Scene {
	return &bvh.Scene{Structures: []bvh.Structure{{
		Name:       "flag",
		Layout:     tinybvh.Binary,
		Nodes:      place(r.nodes),
		Primitives: bvh.NewArray(place(r.entries), bvh.Uint32, 0),
		Geometries: []bvh.Geometry{{
			Vertices: bvh.NewArray(place(r.vertices), bvh.Float32x3, 16),
			Indices:  bvh.NewArray(place(r.indices), bvh.Uint32, 0),
		}},
	}}}
}

// submit returns at once, and the next frame may overwrite the buffers.
func (c *checks) submit(frame uint32) error {
	c.checker.Options.When = frame
	pending, err := c.checker.Submit(context.Background(), c.scene)
	if err == nil {
		c.pending = append(c.pending, pending)
	}
	return err
}

// collect takes the reports that are ready, and waits only while more than most are not.
func (c *checks) collect(most int) error {
	for len(c.pending) > 0 {
		result := c.pending[0].Poll
		if len(c.pending) > most {
			result = c.pending[0].Wait
		}
		report, err := result(context.Background())
		if report == nil {
			return err
		}
		c.pending, c.verdict = c.pending[1:], report.Verdict()
		if report.Valid == c.broken {
			c.broken = !report.Valid
			for _, finding := range report.Findings {
				fmt.Fprintf(c.out, "frame %d: %s\n", finding.When, finding.String())
			}
			fmt.Fprintln(c.out, c.verdict)
		}
	}
	return nil
}

// replay traces the frame again with the ray log on, and judges each ray on the CPU.
func (c *checks) replay() error {
	r := c.renderer
	r.trace(true)
	rays, err := raylog.Parse(r.rayRecords.read(), r.rayCounter.read())
	if err != nil {
		return err
	}
	scene := describe(r, func(b buffer) bvh.Buffer { return bvh.BufferOf(b.read()) })
	report, err := raylog.Replay(context.Background(), scene, rays, raylog.Options{})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.out, "of %d rays, the tree loses %d and the shader %d\n", report.Replay.Records, report.Replay.Tree, report.Replay.Traversal)
	return err
}
