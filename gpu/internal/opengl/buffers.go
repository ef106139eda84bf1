//go:build cgo && (linux || windows)

package opengl

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/bvhcheck/bvhcheck/gpu/internal/driver"
)

func (c *context) NewBuffer(size int64, usage driver.Usage) (driver.Buffer, error) {
	b := driver.Buffer{Size: size}
	gl.GenBuffers(1, &b.Name)
	c.bind(gl.COPY_WRITE_BUFFER, b.Name)
	switch {
	case !c.hasStorage:
		hints := [...]uint32{driver.Storage: gl.STATIC_COPY, driver.Upload: gl.STREAM_DRAW, driver.Readback: gl.STREAM_READ}
		gl.BufferData(gl.COPY_WRITE_BUFFER, int(size), nil, hints[usage])
	case usage == driver.Storage:
		// A driver may move a mutable buffer to host memory once it sees it read back.
		gl.BufferStorage(gl.COPY_WRITE_BUFFER, int(size), nil, gl.DYNAMIC_STORAGE_BIT)
	default:
		access := uint32(gl.MAP_PERSISTENT_BIT | gl.MAP_COHERENT_BIT | gl.MAP_WRITE_BIT)
		if usage == driver.Readback {
			access ^= gl.MAP_WRITE_BIT | gl.MAP_READ_BIT
		}
		gl.BufferStorage(gl.COPY_WRITE_BUFFER, int(size), nil, access|gl.CLIENT_STORAGE_BIT|gl.DYNAMIC_STORAGE_BIT)
		if memory := gl.MapBufferRange(gl.COPY_WRITE_BUFFER, 0, int(size), access); memory != nil {
			b.Mapped = unsafe.Slice((*byte)(memory), size)
		}
	}
	if parameter(gl.COPY_WRITE_BUFFER, gl.BUFFER_SIZE) != size {
		c.DeleteBuffer(b)
		return driver.Buffer{}, fmt.Errorf("the GPU has no room for a buffer of %d bytes", size)
	}
	return b, nil
}

func parameter(target, name uint32) (value int64) {
	gl.GetBufferParameteri64v(target, name, &value)
	return value
}

func (c *context) HostBuffer(name uint32) (driver.Buffer, error) {
	if c.calls != nil {
		return driver.Buffer{}, fmt.Errorf("buffer object %d belongs to another context: use gpu.Attach", name)
	}
	if !gl.IsBuffer(name) {
		return driver.Buffer{}, fmt.Errorf("%d is not the name of a buffer object", name)
	}
	c.bind(gl.COPY_READ_BUFFER, name)
	if parameter(gl.COPY_READ_BUFFER, gl.BUFFER_MAPPED) != 0 && parameter(gl.COPY_READ_BUFFER, gl.BUFFER_ACCESS_FLAGS)&gl.MAP_PERSISTENT_BIT == 0 {
		return driver.Buffer{}, fmt.Errorf("buffer object %d is mapped, so the GPU cannot read it", name)
	}
	return driver.Buffer{Name: name, Size: parameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE)}, nil
}

func (c *context) DeleteBuffer(b driver.Buffer) { gl.DeleteBuffers(1, &b.Name) }

func (c *context) Write(to driver.Buffer, offset int64, data []byte) {
	if len(data) > 0 {
		c.order()
		c.bind(gl.COPY_WRITE_BUFFER, to.Name)
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, int(offset), len(data), unsafe.Pointer(&data[0]))
	}
}

func (c *context) Read(from driver.Buffer, offset int64, data []byte) {
	if len(data) > 0 {
		c.order()
		c.bind(gl.COPY_READ_BUFFER, from.Name)
		gl.GetBufferSubData(gl.COPY_READ_BUFFER, int(offset), len(data), unsafe.Pointer(&data[0]))
	}
}

func (c *context) Copy(to driver.Buffer, offset int64, from driver.Range) {
	if from.Size > 0 {
		c.order()
		c.bind(gl.COPY_READ_BUFFER, from.Buffer.Name)
		c.bind(gl.COPY_WRITE_BUFFER, to.Name)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, int(from.Offset), int(offset), int(from.Size))
	}
}

func (c *context) Bind(binding uint32, r driver.Range) {
	c.bindBlock(gl.SHADER_STORAGE_BUFFER, binding, r)
}

func (c *context) BindUniform(binding uint32, r driver.Range) {
	c.bindBlock(gl.UNIFORM_BUFFER, binding, r)
}

func (c *context) bindBlock(target, binding uint32, r driver.Range) {
	c.saveBlock(target, binding)
	gl.BindBufferRange(target, binding, r.Buffer.Name, int(r.Offset), int(r.Size))
}
