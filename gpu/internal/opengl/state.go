//go:build cgo && (linux || windows)

package opengl

import (
	"errors"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// savedState is the host's value of each piece of state, read just before we first change it.
type savedState struct {
	program    uint32
	hasProgram bool
	targets    []savedTarget
	blocks     []savedBlock
}

type savedTarget struct{ target, buffer uint32 }

type savedBlock struct {
	target, binding, buffer uint32
	offset, size            int64
}

// bindingOf names the query for each target that we bind buffers to.
var bindingOf = map[uint32]uint32{
	gl.COPY_READ_BUFFER: gl.COPY_READ_BUFFER_BINDING, gl.COPY_WRITE_BUFFER: gl.COPY_WRITE_BUFFER_BINDING,
	gl.SHADER_STORAGE_BUFFER: gl.SHADER_STORAGE_BUFFER_BINDING, gl.DISPATCH_INDIRECT_BUFFER: gl.DISPATCH_INDIRECT_BUFFER_BINDING,
	gl.QUERY_BUFFER: gl.QUERY_BUFFER_BINDING, gl.UNIFORM_BUFFER: gl.UNIFORM_BUFFER_BINDING,
}

// borrow calls f in the host's context, and puts back all that it changed.
func (c *context) borrow(f func() error) error {
	if current() != c.handle {
		return errors.New("the attached OpenGL context is not current on this thread")
	}
	if integer(gl.TRANSFORM_FEEDBACK_ACTIVE) != 0 && integer(gl.TRANSFORM_FEEDBACK_PAUSED) == 0 {
		return errors.New("transform feedback is active, so no other program can be used")
	}
	s := &c.saved
	if s.program = integer(gl.CURRENT_PROGRAM); s.program != 0 {
		var deleted int32
		if gl.GetProgramiv(s.program, gl.DELETE_STATUS, &deleted); deleted != 0 {
			return errors.New("the current program has been deleted, so it could not be made current again")
		}
	}
	defer c.restore()
	c.unordered = true // the host's kernels
	return f()
}

func (c *context) restore() {
	s := &c.saved
	if s.hasProgram {
		c.order() // so that the host's next build does not overtake our reads
		gl.UseProgram(s.program)
	}
	for _, b := range s.blocks {
		if b.size == 0 {
			gl.BindBufferBase(b.target, b.binding, b.buffer)
		} else {
			gl.BindBufferRange(b.target, b.binding, b.buffer, int(b.offset), int(b.size))
		}
	}
	// These come last, because binding a block also sets its target.
	for _, t := range s.targets {
		gl.BindBuffer(t.target, t.buffer)
	}
	*s = savedState{targets: s.targets[:0], blocks: s.blocks[:0]}
}

func (c *context) saveTarget(target uint32) {
	if c.calls != nil {
		return
	}
	for _, t := range c.saved.targets {
		if t.target == target {
			return
		}
	}
	c.saved.targets = append(c.saved.targets, savedTarget{target, integer(bindingOf[target])})
}

func (c *context) saveBlock(target, binding uint32) {
	if c.calls != nil {
		return
	}
	for _, b := range c.saved.blocks {
		if b.target == target && b.binding == binding {
			return
		}
	}
	c.saveTarget(target)
	var buffer int32
	gl.GetIntegeri_v(bindingOf[target], binding, &buffer)
	b := savedBlock{target: target, binding: binding, buffer: uint32(buffer)}
	if buffer != 0 {
		start, size := uint32(gl.SHADER_STORAGE_BUFFER_START), uint32(gl.SHADER_STORAGE_BUFFER_SIZE)
		if target == gl.UNIFORM_BUFFER {
			start, size = gl.UNIFORM_BUFFER_START, gl.UNIFORM_BUFFER_SIZE
		}
		gl.GetInteger64i_v(start, binding, &b.offset)
		gl.GetInteger64i_v(size, binding, &b.size)
	}
	c.saved.blocks = append(c.saved.blocks, b)
}

func (c *context) bind(target, buffer uint32) {
	c.saveTarget(target)
	gl.BindBuffer(target, buffer)
}

func (c *context) use(program uint32) {
	c.saved.hasProgram = true
	gl.UseProgram(program)
}
