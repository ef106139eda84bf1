//go:build glfw

// Renderer ray-traces a waving flag in a compute shader, refits its BVH on the GPU, and
// has bvhcheck check the buffers of every frame where they lie.
//
//	go run -tags glfw ./examples/renderer
//
// Space stops the refit, or starts it again: holes appear, and the check names them.
// R logs the rays of one frame and replays them, to tell whose fault the holes are.
package main

import (
	"errors"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func init() { runtime.LockOSThread() }

func main() {
	a, err := newApp(800, 500)
	if err != nil {
		log.Fatal(err)
	}
	a.checks.out = os.Stdout
	for err == nil && !a.window.ShouldClose() {
		err = a.frame(float32(glfw.GetTime()))
		a.window.SwapBuffers()
		glfw.PollEvents()
	}
	if err := errors.Join(err, a.close()); err != nil {
		log.Fatal(err)
	}
}

type app struct {
	window   *glfw.Window
	renderer *renderer
	checks   *checks

	frames            uint32
	skipRefit, replay bool
}

func newApp(width, height int) (*app, error) {
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
	window, err := glfw.CreateWindow(width, height, "bvhcheck", nil, nil)
	if err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	if err := gl.Init(); err != nil {
		return nil, err
	}
	a := &app{window: window}
	if a.renderer, err = newRenderer(int32(width), int32(height)); err != nil {
		return nil, err
	}
	a.checks, err = newChecks(a.renderer)
	window.SetKeyCallback(a.onKey)
	return a, err
}

func (a *app) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
	if action != glfw.Press {
		return
	}
	switch key {
	case glfw.KeySpace:
		a.skipRefit = !a.skipRefit
	case glfw.KeyR:
		a.replay = true
	case glfw.KeyEscape:
		a.window.SetShouldClose(true)
	}
}

func (a *app) frame(seconds float32) error {
	a.frames++
	a.renderer.deform(seconds)
	if !a.skipRefit {
		a.renderer.refit()
	}
	if err := a.checks.submit(a.frames); err != nil {
		return err
	}
	a.renderer.trace(false)
	a.renderer.show(a.window.GetFramebufferSize())

	if a.replay {
		a.replay = false
		if err := a.checks.replay(); err != nil {
			return err
		}
	}
	err := a.checks.collect(framesInFlight)
	a.window.SetTitle("Space: refit on or off. R: replay. " + a.checks.verdict)
	return err
}

func (a *app) close() error {
	defer glfw.Terminate()
	return a.checks.device.Close()
}
