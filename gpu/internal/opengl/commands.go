//go:build cgo && (linux || windows)

package opengl

import (
	"fmt"
	"strings"
	"time"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
)

func (c *context) Compile(name, source string) (driver.Program, error) {
	// Or the timer that ends the last pass would wait for the compiler, and count its seconds.
	gl.Flush()
	shader := gl.CreateShader(gl.COMPUTE_SHADER)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	var ok int32
	if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok); ok == 0 {
		return 0, fmt.Errorf("the kernel %s does not compile: %s", name, logOf(shader, gl.GetShaderInfoLog))
	}
	program := gl.CreateProgram()
	gl.AttachShader(program, shader)
	gl.LinkProgram(program)
	gl.DetachShader(program, shader)
	if gl.GetProgramiv(program, gl.LINK_STATUS, &ok); ok == 0 {
		defer gl.DeleteProgram(program)
		return 0, fmt.Errorf("the kernel %s does not link: %s", name, logOf(program, gl.GetProgramInfoLog))
	}
	gl.ObjectLabel(gl.PROGRAM, program, -1, gl.Str("bvhcheck "+name+"\x00"))
	return driver.Program(program), nil
}

func logOf(object uint32, get func(object uint32, room int32, length *int32, text *uint8)) string {
	text := make([]byte, 2048)
	var length int32
	get(object, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}

func (c *context) DeleteProgram(p driver.Program) { gl.DeleteProgram(uint32(p)) }

// order makes what kernels have written visible to the commands that follow.
func (c *context) order() {
	if c.unordered {
		gl.MemoryBarrier(gl.SHADER_STORAGE_BARRIER_BIT | gl.COMMAND_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT)
		c.unordered = false
	}
}

func (c *context) Dispatch(p driver.Program, groups uint32) {
	c.order()
	c.use(uint32(p))
	gl.DispatchCompute(groups, 1, 1)
	c.unordered = true
}

func (c *context) DispatchIndirect(p driver.Program, counts driver.Buffer, offset int64) {
	c.order()
	c.use(uint32(p))
	c.bind(gl.DISPATCH_INDIRECT_BUFFER, counts.Name)
	gl.DispatchComputeIndirect(int(offset))
	c.unordered = true
}

func (c *context) NewFence() driver.Fence {
	fence := gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	return driver.Fence(fence)
}

func (c *context) Reached(f driver.Fence, timeout time.Duration) (bool, error) {
	status := gl.ClientWaitSync(uintptr(f), 0, uint64(timeout))
	// After a reset every fence counts as reached.
	if status == gl.WAIT_FAILED || c.hasResets && gl.GetGraphicsResetStatus() != gl.NO_ERROR {
		return false, driver.ErrLost
	}
	return status != gl.TIMEOUT_EXPIRED, nil
}

func (c *context) DeleteFence(f driver.Fence) { gl.DeleteSync(uintptr(f)) }

func (c *context) NewTimer() driver.Timer {
	var query uint32
	gl.GenQueries(1, &query)
	gl.QueryCounter(query, gl.TIMESTAMP)
	return driver.Timer(query)
}

func (c *context) Time(t driver.Timer) time.Duration {
	if c.hasQueryBuffers { // a bound query buffer would receive the result
		c.bind(gl.QUERY_BUFFER, 0)
	}
	var nanoseconds uint64
	gl.GetQueryObjectui64v(uint32(t), gl.QUERY_RESULT, &nanoseconds)
	return time.Duration(nanoseconds)
}

func (c *context) DeleteTimer(t driver.Timer) { gl.DeleteQueries(1, (*uint32)(&t)) }

func (c *context) Group(name string, f func()) {
	gl.PushDebugGroup(gl.DEBUG_SOURCE_THIRD_PARTY, 0, -1, gl.Str(name+"\x00"))
	defer gl.PopDebugGroup()
	f()
}

func (c *context) Message(id uint32, isError bool, text string) {
	kind, severity := uint32(gl.DEBUG_TYPE_OTHER), uint32(gl.DEBUG_SEVERITY_MEDIUM)
	if isError {
		kind, severity = gl.DEBUG_TYPE_ERROR, gl.DEBUG_SEVERITY_HIGH
	}
	room := int(integer(gl.MAX_DEBUG_MESSAGE_LENGTH)) - 1
	text = strings.ToValidUTF8(text[:max(0, min(len(text), room))], "")
	gl.DebugMessageInsert(gl.DEBUG_SOURCE_THIRD_PARTY, kind, id, severity, -1, gl.Str(text+"\x00"))
}
