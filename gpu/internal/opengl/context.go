//go:build cgo && (linux || windows)

package opengl

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"sync"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

type context struct {
	info driver.Info
	// What the device has beyond OpenGL 4.3.
	hasStorage, hasResets, hasQueryBuffers bool

	// calls leads to the thread of a context of our own. It is nil for the host's.
	calls chan func()
	ended chan struct{}
	// handle is the host's context, and saved is what the current call has changed in it.
	handle uintptr
	saved  savedState
	// unordered tells that a kernel may have run since the last barrier.
	unordered bool
}

// Unavailable returns why this build can open no device, or nil if it may.
func Unavailable() error { return nil }

// Open makes a context of its own, on a thread of its own.
func Open() (driver.Context, error) {
	c := &context{calls: make(chan func()), ended: make(chan struct{})}
	opened := make(chan error)
	go func() {
		defer close(c.ended)
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		destroy, err := create(c.describe)
		opened <- err
		if err != nil {
			return
		}
		defer destroy()
		for call := range c.calls {
			call()
		}
	}()
	if err := <-opened; err != nil {
		return nil, err
	}
	return c, nil
}

// MakeCurrent gives the caller's locked thread a context, as an engine would have. It serves tests.
func MakeCurrent() (destroy func(), err error) { return create(new(context).describe) }

// Attach uses the context that is current on the caller's thread.
func Attach() (driver.Context, error) {
	c := &context{handle: current()}
	if c.handle == 0 {
		return nil, errors.New("no OpenGL context is current on this thread")
	}
	if err := c.describe(); err != nil {
		return nil, err
	}
	return c, nil
}

// go-gl keeps one table of functions for the process.
var functions struct {
	sync.Mutex
	loaded bool
}

func loadFunctions() error {
	functions.Lock()
	defer functions.Unlock()
	if functions.loaded {
		return nil
	}
	if err := initGL(); err != nil {
		return fmt.Errorf("the driver lacks %w, which is part of OpenGL 4.3", err)
	}
	functions.loaded = true
	return nil
}

var softwareRenderer = regexp.MustCompile(`(?i)llvmpipe|softpipe|lavapipe|swiftshader|software|basic render`)

// describe reads the facts about the current context, and refuses one that is too old.
func (c *context) describe() error {
	if err := loadFunctions(); err != nil {
		return err
	}
	name, version := gl.GoStr(gl.GetString(gl.RENDERER)), gl.GoStr(gl.GetString(gl.VERSION))
	var major, minor int
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err != nil || 10*major+minor < 43 {
		return fmt.Errorf("%s has %q, and compute shaders need OpenGL 4.3", name, version)
	}
	c.info = driver.Info{
		Name: name, Software: softwareRenderer.MatchString(name),
		Blocks:         int(min(integer(gl.MAX_COMPUTE_SHADER_STORAGE_BLOCKS), integer(gl.MAX_SHADER_STORAGE_BUFFER_BINDINGS))),
		BlockAlignment: int64(integer(gl.SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT)),
	}
	gl.GetInteger64v(gl.MAX_SHADER_STORAGE_BLOCK_SIZE, &c.info.BlockSize)
	// NVIDIA gives just the version that was asked for, so the extensions tell more.
	for i := range integer(gl.NUM_EXTENSIONS) {
		switch gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) {
		case "GL_ARB_buffer_storage":
			c.hasStorage = true
		case "GL_KHR_robustness":
			c.hasResets = true
		case "GL_ARB_query_buffer_object":
			c.hasQueryBuffers = true
		case "GL_NV_shader_thread_group":
			c.info.Processors = int(integer(gl.SM_COUNT_NV))
		}
	}
	return nil
}

func integer(name uint32) uint32 {
	var value int32
	gl.GetIntegerv(name, &value)
	return uint32(value)
}

func (c *context) Info() driver.Info { return c.info }

func (c *context) Do(f func() error) error {
	if c.calls == nil {
		return c.borrow(f)
	}
	result := make(chan error, 1)
	c.calls <- func() {
		// A guard covers one goroutine, and this is not the caller's.
		err := mapped.Guard(f)
		if raised := c.raised(); raised != nil && (err == nil || errors.Is(raised, driver.ErrLost)) {
			err = raised
		}
		result <- err
	}
	return <-result
}

// raised takes the context's error flag. That of the host's context is the host's to read.
func (c *context) raised() error {
	switch code := gl.GetError(); code {
	case gl.NO_ERROR:
		return nil
	case gl.CONTEXT_LOST:
		return driver.ErrLost
	case gl.OUT_OF_MEMORY:
		return errors.New("the GPU is out of memory")
	default:
		return fmt.Errorf("OpenGL raised the error %#x", code)
	}
}

func (c *context) Close() {
	if c.calls != nil {
		close(c.calls)
		<-c.ended
	}
}
