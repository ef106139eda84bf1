//go:build bvhcheck && glfw

package debug_test

import (
	"runtime"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/check/debug"
	"github.com/bvhcheck/bvhcheck/gpu"
)

func TestAdoptsTheCurrentContext(t *testing.T) {
	runtime.LockOSThread()
	require.NoError(t, glfw.Init())
	t.Cleanup(glfw.Terminate)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLDebugContext, glfw.True)
	window, err := glfw.CreateWindow(1, 1, "engine", nil, nil)
	require.NoError(t, err)
	window.MakeContextCurrent()
	require.NoError(t, gl.Init())

	var spoken []fault.Code
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageCallback(func(source, kind, id, _ uint32, _ int32, _ string, _ unsafe.Pointer) {
		if source == gl.DEBUG_SOURCE_THIRD_PARTY && kind != gl.DEBUG_TYPE_PUSH_GROUP && kind != gl.DEBUG_TYPE_POP_GROUP {
			spoken = append(spoken, fault.Code(id))
		}
	}, nil)
	var backends []string
	configure(t, check.Options{}, func(f *debug.Failure) {
		require.NoError(t, f.Err)
		backends = append(backends, f.Report.Run.Backend)
	})

	scene := sail(2)
	debug.Check(scene, fault.AfterBuild)

	nodes := scene.Structures[0].Nodes
	var name uint32
	gl.GenBuffers(1, &name)
	gl.BindBuffer(gl.ARRAY_BUFFER, name)
	gl.BufferData(gl.ARRAY_BUFFER, int(nodes.Size()), gl.Ptr(nodes.Bytes()), gl.STATIC_DRAW)
	scene.Structures[0].Nodes = gpu.Buffer(name, 0, nodes.Size())
	debug.Check(scene, fault.AfterCopy)

	assert.Equal(t, []string{"cpu", "gpu"}, backends)
	assert.Equal(t, []fault.Code{fault.OutsideBox, fault.OutsideBox}, spoken)
}
