package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"path"
	"strings"

	"github.com/qmuntal/gltf"
)

// count returns the number of an accessor's elements, and loads its buffer.
func (r *gltfReader) count(index int) (int64, error) {
	a, err := item(r.doc.Accessors, "accessor", index)
	switch {
	case err != nil:
		return 0, err
	case a.Count < 0 || a.Count > math.MaxInt32:
		err = fmt.Errorf("its count is %d; the limit is %d", a.Count, math.MaxInt32)
	case a.BufferView != nil:
		_, _, err = r.view(*a.BufferView, a.ByteOffset, a.Count, elementSize(a))
	}
	if err != nil {
		return 0, fmt.Errorf("accessor %d: %w", index, err)
	}
	return int64(a.Count), nil
}

func elementSize(a *gltf.Accessor) int { return a.ComponentType.ByteSize() * a.Type.Components() }

func (r *gltfReader) appendPositions(to [][3]float32, a *gltf.Accessor) ([][3]float32, error) {
	if a.Type != gltf.AccessorVec3 {
		return nil, fmt.Errorf("positions have type %s; expected VEC3", a.Type)
	}
	size := a.ComponentType.ByteSize()
	return appendAccessor(to, r, a, func(element []byte) (position [3]float32) {
		for axis := range position {
			position[axis] = component(element[axis*size:], a.ComponentType, a.Normalized)
		}
		return position
	})
}

func (r *gltfReader) indices(a *gltf.Accessor) ([]uint32, error) {
	if a.Type != gltf.AccessorScalar || !isUnsigned(a.ComponentType) {
		return nil, errors.New("indices must be unsigned scalars")
	}
	return appendAccessor(nil, r, a, func(element []byte) uint32 { return unsigned(element, a.ComponentType) })
}

// appendAccessor decodes every element. One without a buffer view starts as zeros.
func appendAccessor[T any](to []T, r *gltfReader, a *gltf.Accessor, decode func([]byte) T) ([]T, error) {
	size := elementSize(a)
	var data []byte
	var stride int
	var err error
	if a.BufferView != nil {
		if data, stride, err = r.view(*a.BufferView, a.ByteOffset, a.Count, size); err != nil {
			return nil, err
		}
	}
	to = append(to, make([]T, a.Count)...)
	elements := to[len(to)-a.Count:]
	if a.BufferView != nil {
		for i := range elements {
			elements[i] = decode(data[i*stride:])
		}
	}
	if a.Sparse == nil {
		return to, nil
	}

	at, values := a.Sparse.Indices, a.Sparse.Values
	if a.Sparse.Count > a.Count || !isUnsigned(at.ComponentType) {
		return nil, errors.New("its sparse indices are too many, or are not unsigned")
	}
	places, placeStride, err := r.view(at.BufferView, at.ByteOffset, a.Sparse.Count, at.ComponentType.ByteSize())
	if err != nil {
		return nil, err
	}
	if data, stride, err = r.view(values.BufferView, values.ByteOffset, a.Sparse.Count, size); err != nil {
		return nil, err
	}
	for i := range a.Sparse.Count {
		place := unsigned(places[i*placeStride:], at.ComponentType)
		if int64(place) >= int64(a.Count) {
			return nil, fmt.Errorf("its sparse index %d is past its %d elements", place, a.Count)
		}
		elements[place] = decode(data[i*stride:])
	}
	return to, nil
}

// view returns bytes in which count elements of the given size are known to fit.
func (r *gltfReader) view(index, offset, count, size int) (data []byte, stride int, err error) {
	view, err := item(r.doc.BufferViews, "buffer view", index)
	if err != nil {
		return nil, 0, err
	}
	if data, err = r.buffer(view.Buffer); err != nil {
		return nil, 0, fmt.Errorf("buffer %d: %w", view.Buffer, err)
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteOffset > len(data)-view.ByteLength {
		return nil, 0, fmt.Errorf("buffer view %d, of %d bytes at offset %d, does not fit a buffer of %d bytes",
			index, view.ByteLength, view.ByteOffset, len(data))
	}
	data = data[view.ByteOffset:][:view.ByteLength]
	if stride = view.ByteStride; stride == 0 {
		stride = size
	}
	if stride < size || offset < 0 || offset > len(data) || count < 0 ||
		count > 0 && (len(data)-offset < size || count-1 > (len(data)-offset-size)/stride) {
		return nil, 0, fmt.Errorf("%d elements of %d bytes, at offset %d and stride %d, do not fit the %d bytes of buffer view %d",
			count, size, offset, stride, len(data), index)
	}
	return data[offset:], stride, nil
}

func (r *gltfReader) buffer(index int) ([]byte, error) {
	if data, ok := r.buffers[index]; ok {
		return data, nil
	}
	buffer, err := item(r.doc.Buffers, "buffer", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	switch _, encoded, isBase64 := strings.Cut(buffer.URI, ";base64,"); {
	case buffer.URI == "" && index == 0 && r.binary != nil:
		data = r.binary
	case buffer.URI == "":
		err = errors.New("it has no data")
	case isBase64 && strings.HasPrefix(buffer.URI, "data:"):
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	default:
		data, err = r.file(buffer.URI)
	}
	r.buffers[index] = data
	return data, err
}

func (r *gltfReader) file(uri string) ([]byte, error) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri // an exporter that does not escape a percent sign
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !fs.ValidPath(name) || strings.Contains(name, ":") {
		return nil, fmt.Errorf("%.200q is not a file in the document's folder", uri)
	}
	data, ok := r.files[name]
	if !ok {
		if data, err = r.read(name); err != nil {
			return nil, err
		}
		r.files[name] = data
		r.bytesRead += int64(len(data))
	}
	return data, nil
}

func isUnsigned(t gltf.ComponentType) bool {
	return t == gltf.ComponentUbyte || t == gltf.ComponentUshort || t == gltf.ComponentUint
}

func unsigned(b []byte, t gltf.ComponentType) uint32 {
	switch t { // ByteSize builds a map at each call
	case gltf.ComponentByte, gltf.ComponentUbyte:
		return uint32(b[0])
	case gltf.ComponentShort, gltf.ComponentUshort:
		return uint32(binary.LittleEndian.Uint16(b))
	}
	return binary.LittleEndian.Uint32(b)
}

// component reads a float, or one of the integers of KHR_mesh_quantization.
func component(b []byte, t gltf.ComponentType, normalized bool) float32 {
	raw := unsigned(b, t)
	value, full := float32(raw), float32(math.MaxUint32)
	switch t {
	case gltf.ComponentFloat:
		return math.Float32frombits(raw)
	case gltf.ComponentUbyte:
		full = math.MaxUint8
	case gltf.ComponentUshort:
		full = math.MaxUint16
	case gltf.ComponentByte:
		value, full = float32(int8(raw)), math.MaxInt8
	case gltf.ComponentShort:
		value, full = float32(int16(raw)), math.MaxInt16
	}
	if normalized {
		return max(value/full, -1)
	}
	return value
}
