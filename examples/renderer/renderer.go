//go:build glfw

package main

import (
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/check/raylog"
)

const (
	columns, rows = 65, 41 // of the flag's vertices
	stackSize     = 32
)

//go:embed shaders.glsl
var shaders string

type renderer struct {
	width, height                     int32
	deformer, refitter, tracer        uint32
	vertices, indices, nodes, entries buffer
	rayCounter, rayRecords            buffer
	// levels tells where each depth of the tree starts in the list of nodes to refit.
	levels []uint32
}

func newRenderer(width, height int32) (*renderer, error) {
	r := &renderer{width: width, height: height}
	vertices, indices := flatFlag()
	flag := bvh.Geometry{Vertices: bvh.ArrayOf(vertices, bvh.Float32x3), Indices: bvh.ArrayOf(indices, bvh.Uint32)}
	tree, err := build.New(context.Background(), []bvh.Geometry{flag}, build.Options{Layout: tinybvh.Binary})
	if err != nil {
		return nil, err
	}
	var byDepth []uint32
	byDepth, r.levels = sortByDepth(tree.Structure.Nodes.Bytes())

	r.vertices, r.indices = upload(0, vertices), upload(1, indices)
	r.nodes, r.entries = upload(2, tree.Structure.Nodes.Bytes()), upload(3, tree.Structure.Primitives.Buffer.Bytes())
	upload(4, byDepth)
	r.rayCounter, r.rayRecords = upload(6, []uint32{0}), upload(7, make([]byte, width*height*raylog.RecordSize))

	var picture, framebuffer uint32
	gl.GenTextures(1, &picture)
	gl.BindTexture(gl.TEXTURE_2D, picture)
	gl.TexStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height)
	gl.BindImageTexture(0, picture, 0, false, 0, gl.WRITE_ONLY, gl.RGBA8)
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
	gl.FramebufferTexture(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, picture, 0)

	for name, program := range map[string]*uint32{"DEFORM": &r.deformer, "REFIT": &r.refitter, "TRACE": &r.tracer} {
		if *program, err = compile(name); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func flatFlag() (vertices [][4]float32, indices []uint32) {
	for v := range uint32(columns * rows) {
		x, y := v%columns, v/columns
		vertices = append(vertices, [4]float32{float32(x), float32(y)})
		if x+1 < columns && y+1 < rows {
			indices = append(indices, v, v+1, v+columns, v+1, v+columns+1, v+columns)
		}
	}
	return vertices, indices
}

// sortByDepth lists the nodes breadth first, and where each level starts and the last one ends.
func sortByDepth(nodes []byte) (list, levels []uint32) {
	list, levels = []uint32{0}, []uint32{0}
	for start := uint32(0); int(start) < len(list); start = levels[len(levels)-1] {
		levels = append(levels, uint32(len(list)))
		for _, node := range list[start:] {
			first, count := binary.LittleEndian.Uint32(nodes[32*node+12:]), binary.LittleEndian.Uint32(nodes[32*node+28:])
			if count == 0 {
				list = append(list, first, first+1)
			}
		}
	}
	return list, levels
}

func (r *renderer) deform(seconds float32) {
	gl.UseProgram(r.deformer)
	gl.Uniform1f(0, seconds)
	dispatch(columns * rows)
}

func (r *renderer) refit() {
	gl.UseProgram(r.refitter)
	for depth, first := range slices.Backward(r.levels[:len(r.levels)-1]) {
		gl.Uniform2ui(0, first, r.levels[depth+1])
		dispatch(r.levels[depth+1] - first)
	}
}

func (r *renderer) trace(logRays bool) {
	gl.UseProgram(r.tracer)
	gl.Uniform1i(0, gl.FALSE)
	if logRays {
		gl.Uniform1i(0, gl.TRUE)
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, r.rayCounter.name)
		gl.ClearBufferData(gl.COPY_WRITE_BUFFER, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT, nil)
	}
	dispatch(uint32(r.width * r.height))
}

func (r *renderer) show(width, height int) {
	gl.BlitFramebuffer(0, 0, r.width, r.height, 0, 0, int32(width), int32(height), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

func dispatch(threads uint32) {
	gl.DispatchCompute((threads+63)/64, 1, 1)
	gl.MemoryBarrier(gl.ALL_BARRIER_BITS)
}

func compile(name string) (uint32, error) {
	source, free := gl.Strs(fmt.Sprintf("#version 430\n#define %s\n#define COLUMNS %d\n#define ROWS %d\n#define STACK_SIZE %d\n%s%s\x00",
		name, columns, rows, stackSize, raylog.GLSL(), shaders))
	defer free()
	program := gl.CreateShaderProgramv(gl.COMPUTE_SHADER, 1, source)
	var linked, length int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		message := make([]byte, 4096)
		gl.GetProgramInfoLog(program, int32(len(message)), &length, &message[0])
		return 0, fmt.Errorf("the shader %s: %s", name, message[:length])
	}
	return program, nil
}

type buffer struct {
	name uint32
	size int
}

// upload makes a storage buffer, which stays bound: a check leaves the context as it found it.
func upload[T any](binding uint32, data []T) buffer {
	b := buffer{size: binary.Size(data)}
	gl.GenBuffers(1, &b.name)
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, binding, b.name)
	gl.BufferData(gl.SHADER_STORAGE_BUFFER, b.size, gl.Ptr(bvh.BufferOf(data).Bytes()), gl.DYNAMIC_COPY)
	return b
}

func (b buffer) read() []byte {
	data := make([]byte, b.size)
	gl.BindBuffer(gl.COPY_READ_BUFFER, b.name)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, b.size, gl.Ptr(data))
	return data
}
