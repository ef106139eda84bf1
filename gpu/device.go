package gpu

import (
	"errors"
	"fmt"
	"sync"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/gpu/internal/opengl"
	"github.com/bvhcheck/bvhcheck/internal/plan"
)

// ErrLost tells that the device was reset or removed. Close it, and open another.
var ErrLost = driver.ErrLost

var errClosed = errors.New("the GPU device is closed")

// Device is a GPU. It keeps its kernels and its memory between checks, until it is closed.
//
// One from [Open] or [Lazy] may be used by several goroutines at once. One from
// [Attach] is used only where its context is current.
type Device struct {
	connect  func() (driver.Context, error)
	attached bool

	// mu is held while the context is in use.
	mu sync.Mutex
	gl driver.Context
	// broken is why the device cannot be used, now or later.
	broken   error
	limits   limits
	programs map[programKey]driver.Program
	habits   map[string]habits // by the prefixes of the layouts
	uploader uploader
	serial   uint32

	// pool is apart, so that ending a check waits for no other.
	pool struct {
		sync.Mutex
		all, idle []*workspace
	}
}

// Open returns a device with a context of its own. It takes hardware if there is
// any, and otherwise a software renderer. It needs no display, except on Windows
// and in a build with the tag glfw, where the context is a hidden window's.
func Open() (*Device, error) { return opened(Lazy()) }

// Lazy returns a device that is opened when a check first chooses it.
func Lazy() *Device { return &Device{connect: opengl.Open} }

// Attach returns a device on the EGL, GLX or WGL context that is current on the
// caller's thread. Each later call, Close too, must come from a thread where that
// context is current, and leaves its state as it was.
func Attach() (*Device, error) { return opened(&Device{connect: opengl.Attach, attached: true}) }

func opened(d *Device) (*Device, error) {
	if err := d.use(func() error { return nil }); err != nil {
		return nil, err
	}
	return d, nil
}

// Unavailable returns why this build can open no device, or nil if it has the backend. It opens nothing.
func Unavailable() error { return opengl.Unavailable() }

// bufferObject is the handle of a [Buffer].
type bufferObject uint32

// Buffer returns size bytes of an OpenGL buffer object, from an offset. Only a
// device from [Attach] can check it. Nodes are read in place if the offset is a
// multiple of 16, and inputs if it is one of 4; others are first copied on the GPU.
func Buffer(name uint32, offset, size int64) bvh.Buffer {
	return bvh.DeviceBuffer(bufferObject(name), offset, size)
}

// use calls f where the context is current, opening the device if need be.
func (d *Device) use(f func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.gl == nil && d.broken == nil {
		d.broken = d.open()
	}
	if d.broken != nil {
		return d.broken
	}
	err := d.gl.Do(f)
	if errors.Is(err, ErrLost) {
		d.broken = err
	}
	return err
}

func (d *Device) open() error {
	if d.connect == nil {
		return errors.New("the GPU device was not made by Open, Lazy or Attach")
	}
	gl, err := d.connect()
	if err != nil {
		return err
	}
	if err := gl.Do(func() error { return selfTest(gl) }); err != nil {
		gl.Close()
		return fmt.Errorf("%s: %w", gl.Info().Name, err)
	}
	d.gl, d.limits, d.uploader = gl, limitsOf(gl.Info()), uploader{gl: gl}
	d.programs, d.habits = map[programKey]driver.Program{}, map[string]habits{}
	return nil
}

// Name returns the driver's name for the device, or "" if it is not open.
func (d *Device) Name() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.gl == nil {
		return ""
	}
	return d.gl.Info().Name
}

// Speak serves the package check, and may change. It writes a finding to the debug
// output of an attached context, as a third party's message whose id is the code.
func (d *Device) Speak(m plan.Message) {
	if d.attached {
		// The report has the finding too, so nothing is lost if the context is.
		_ = d.use(func() error {
			d.gl.Message(uint32(m.Code), m.Severity == fault.Error, m.Text)
			return nil
		})
	}
}

// Close frees all that the device holds. Checks that are in flight then end with an error.
func (d *Device) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.gl == nil {
		d.broken = errClosed
		return nil
	}
	released := false
	err := d.gl.Do(func() error {
		d.pool.Lock()
		defer d.pool.Unlock()
		for _, w := range d.pool.all {
			w.release(d.gl)
		}
		d.pool.all = nil
		for _, program := range d.programs {
			d.gl.DeleteProgram(program)
		}
		d.uploader.release()
		released = true
		return nil
	})
	if !released {
		return err // it can be closed where its context is current
	}
	d.gl.Close()
	d.gl, d.broken = nil, errClosed
	return nil
}
