package bvh

import (
	"fmt"
	"unsafe"
)

// Buffer is a run of bytes, on the host or in device memory.
// The zero Buffer is absent, which is not the same as empty.
type Buffer struct {
	// A geometry holds eight buffers and a scene millions of geometries, so the
	// rarer kind lies behind a pointer. In an absent buffer both fields are nil.
	host   []byte
	device *deviceRange
}

type deviceRange struct {
	handle       any
	offset, size int64
}

// BufferOf returns a buffer over the memory of s, without a copy.
// T must hold no pointers.
func BufferOf[T any](s []T) Buffer {
	var element T
	size := len(s) * int(unsafe.Sizeof(element))
	if size == 0 {
		return Buffer{host: []byte{}}
	}
	return Buffer{host: unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), size)}
}

// DeviceBuffer returns a buffer over device memory. Only the backend that made
// the handle, which must be comparable, can read it. Most callers want gpu.Buffer.
func DeviceBuffer(handle any, offset, size int64) Buffer {
	return Buffer{device: &deviceRange{handle, offset, size}}
}

// Present reports whether b is anything but the zero Buffer.
func (b Buffer) Present() bool { return b.host != nil || b.device != nil }

// Size returns the length of b in bytes.
func (b Buffer) Size() int64 {
	if b.device != nil {
		return b.device.size
	}
	return int64(len(b.host))
}

// Bytes returns the memory of a host buffer, and nil for a device buffer.
func (b Buffer) Bytes() []byte { return b.host }

// Device returns the handle and offset of a device buffer.
// The handle of a host buffer is nil.
func (b Buffer) Device() (handle any, offset int64) {
	if b.device == nil {
		return nil, 0
	}
	return b.device.handle, b.device.offset
}

// Slice returns size bytes of b, starting at offset.
func (b Buffer) Slice(offset, size int64) (Buffer, error) {
	if offset < 0 || size < 0 || offset > b.Size() || size > b.Size()-offset {
		return Buffer{}, fmt.Errorf("%d bytes at offset %d do not fit a buffer of %d bytes", size, offset, b.Size())
	}
	if b.device != nil {
		return DeviceBuffer(b.device.handle, b.device.offset+offset, size), nil
	}
	return Buffer{host: b.host[offset : offset+size : offset+size]}, nil
}

// Array is a buffer seen as evenly spaced elements. Its fields are taken
// literally, as a builder would take them: a count that overruns the buffer is
// a finding. [NewArray] and [ArrayOf] fill in the usual values.
type Array struct {
	Buffer Buffer
	Format Format
	Count  int64 // elements
	Stride int64 // bytes from one element to the next

	// StoredCount, if present, starts with a uint32 that lowers Count. It lets
	// a count that a build shader wrote stay in device memory.
	StoredCount Buffer
}

// NewArray returns an array of as many elements as fit in b.
// A stride of 0 means that they are tightly packed.
func NewArray(b Buffer, format Format, stride int64) Array {
	if stride == 0 {
		stride = format.Size()
	}
	a := Array{Buffer: b, Format: format, Stride: stride}
	if need := format.BytesRead(); stride > 0 && b.Size() >= need {
		a.Count = (b.Size()-need)/stride + 1
	}
	return a
}

// ArrayOf returns an array over the memory of s, without a copy. Each T starts
// with one element, unless T is smaller than an element, as when a []float32
// holds vertices: then the elements are tightly packed.
func ArrayOf[T any](s []T, format Format) Array {
	var element T
	stride := int64(unsafe.Sizeof(element))
	if stride < format.BytesRead() {
		stride = 0
	}
	return NewArray(BufferOf(s), format, stride)
}

// Present reports whether the array has a buffer.
func (a Array) Present() bool { return a.Buffer.Present() }
