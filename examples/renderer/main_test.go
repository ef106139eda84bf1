//go:build glfw

package main

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

var pictures = flag.String("pictures", "", "a folder to save the pictures in")

const width, height = 320, 200

// flagPixels counts the pixels that are not sky.
func flagPixels(t *testing.T, name string) (count int) {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		gl.ReadPixels(0, int32(height-1-y), width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(&picture.Pix[y*picture.Stride]))
	}
	for i := 0; i < len(picture.Pix); i += 4 {
		if red, blue := picture.Pix[i], picture.Pix[i+2]; red > blue {
			count++
		}
	}
	if *pictures != "" {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, picture))
		require.NoError(t, os.WriteFile(filepath.Join(*pictures, name+".png"), file.Bytes(), 0o666))
	}
	return count
}

func TestSkippedRefitMakesHolesThatTheCheckNames(t *testing.T) {
	runtime.LockOSThread()
	a, err := newApp(width, height)
	require.NoError(t, err)
	defer func() { assert.NoError(t, a.close()) }()

	spoken := 0
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageCallback(func(source, kind, id, _ uint32, _ int32, message string, _ unsafe.Pointer) {
		if source == gl.DEBUG_SOURCE_THIRD_PARTY && fault.Code(id) == fault.OutsideBox {
			spoken++
		} else {
			assert.NotEqual(t, uint32(gl.DEBUG_TYPE_ERROR), kind, message)
		}
	}, nil)

	// play presses keys, draws frames, and returns what the renderer prints.
	play := func(keys []glfw.Key, seconds ...float32) string {
		var out strings.Builder
		a.checks.out = &out
		for _, key := range keys {
			a.onKey(a.window, key, 0, glfw.Press, 0)
		}
		for _, s := range seconds {
			require.NoError(t, a.frame(s))
		}
		require.NoError(t, a.checks.collect(0))
		return out.String()
	}
	assert.Empty(t, play(nil, 0, 0.2, 0.4, 0.6, 0.8, 1))
	assert.Zero(t, spoken)

	both := []glfw.Key{glfw.KeySpace, glfw.KeyR}
	printed := play(both, 1.08)
	holed := flagPixels(t, "holed")
	t.Log(printed)
	assert.Regexp(t, `frame 7: flag at .*\[geometry.outside-box\]`, printed)
	assert.Regexp(t, `the tree loses [1-9]\d+ and the shader 0\n`, printed)
	assert.Equal(t, 3, spoken, "each finding also goes to the debug output")

	printed = play(both, 1.08)
	whole := flagPixels(t, "whole")
	assert.Contains(t, printed, "the tree loses 0 and the shader 0\n")
	assert.Regexp(t, `(?m)^valid`, printed)
	assert.Greater(t, whole, width*height/3)
	assert.Greater(t, whole-holed, whole/50)
}
