package amd_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/amd"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// No trace from AMD's own driver is at hand, so these tests write structures as GPURT's source does.

// The places in a structure from newGPURT.
const (
	header = 256
	root   = header + 128
	inner  = root + 128
	leaf   = inner + 128
	leaf2  = leaf + 128

	rootPointer, innerPointer, leafPointer = 0x15, 0x25, 0x30
	bottomLevel, twoTriangles, pairs       = 1, 1 << 6, 2 << 6
)

// newGPURT returns a root over one box node over one leaf, all with the unit cube for a box.
func newGPURT(name string, address uint64, info, leafType uint32) *specimen {
	chunk := make([]byte, 28)
	le.PutUint32(chunk[16:], header)
	le.PutUint32(chunk[20:], 128)
	s := &specimen{Structure: &bvh.Structure{
		Name: name, Layout: amd.RRA, Address: address,
		Nodes: bvh.BufferOf(make([]byte, leaf2+128)), Buffers: map[string]bvh.Buffer{"chunk": bvh.BufferOf(chunk)},
	}}
	s.Set(header, info, header, 0, 2, 2, 0, 1, kernel.Bit(leafType == 7), 128, leaf-header)
	s.Set(header+72, 3)
	s.SetFloats(header+76, 0, 0, 0, 1, 1, 1)
	// Unused slots have a box of zeros, and no NaN.
	s.Set(root, innerPointer, kernel.None, kernel.None, kernel.None)
	s.Set(inner, leafPointer|leafType, kernel.None, kernel.None, kernel.None)
	s.SetFloats(root+16, 0, 0, 0, 1, 1, 1)
	s.SetFloats(inner+16, 0, 0, 0, 1, 1, 1)
	s.Set(header-28, innerPointer, 0, innerPointer, 0, rootPointer, 0, kernel.None)
	return s
}

// newSquare returns two opaque triangles in one node, each with its vertices turned.
func newSquare(info uint32) *specimen {
	s := newGPURT("square", 0x10000, bottomLevel|info, 1)
	vertices := []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1}
	s.SetFloats(leaf, vertices...)
	s.Set(leaf+48, 1<<24, 0, 1, (0|1<<2)<<8|(2|0<<2))
	opaque := true
	s.Geometries = []bvh.Geometry{{
		Vertices: bvh.ArrayOf(vertices, bvh.Float32x3), Indices: bvh.ArrayOf([]uint16{1, 2, 0, 2, 1, 3}, bvh.Uint16), Opaque: &opaque,
	}}
	return s
}

func newWorld() *specimen {
	s := newGPURT("world", 0x20000, 0, 6)
	for _, at := range []int{leaf, leaf + 80} {
		s.SetFloats(at, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
	}
	s.Set(leaf+48, 0xff<<24, 0, (0x10000+header)>>3, 0xffc00000, 0, rootPointer, header)
	return s
}

func codesOf(t *testing.T, specimens ...*specimen) []fault.Code {
	t.Helper()
	scene := new(bvh.Scene)
	for _, s := range specimens {
		scene.Structures = append(scene.Structures, *s.Structure)
	}
	return slices.Compact(checktest.Codes(checktest.Check(t, scene, check.Options{})))
}

func TestGPURTTriangles(t *testing.T) {
	assert.Empty(t, codesOf(t, newSquare(pairs)))
	assert.Equal(t, []fault.Code{fault.BadField}, codesOf(t, newSquare(0)), "a second triangle without compression")

	s := newSquare(twoTriangles)
	assert.Equal(t, []fault.Code{fault.Lost}, codesOf(t, s), "each triangle needs a pointer")
	s.Set(inner+4, leafPointer)
	s.SetFloats(inner+40, 0, 0, 0, 1, 1, 0)
	assert.Empty(t, codesOf(t, s))
	s.Set(header, bottomLevel|pairs)
	assert.Equal(t, []fault.Code{fault.Shared}, codesOf(t, s), "a pair's first triangle has two links")

	s = newSquare(pairs)
	s.Set(leaf+60, 0x0909)
	assert.Equal(t, []fault.Code{fault.VertexDiffers}, codesOf(t, s), "ids that do not turn the vertices")

	s = newSquare(pairs)
	s.Nudge(header+96, -1)
	assert.Equal(t, []fault.Code{fault.OutsideBox}, codesOf(t, s), "the header's bounds")
}

func TestGPURTProcedural(t *testing.T) {
	s := newGPURT("box", 0, bottomLevel, 7)
	s.Geometries = []bvh.Geometry{{Type: bvh.AABBs, Boxes: bvh.ArrayOf([]float32{0, 0, 0, 1, 1, 1}, bvh.AABB)}}
	s.Set(leaf+52, 7, 0)
	assert.Empty(t, codesOf(t, s))
	s.Set(leaf+52, 0, 7)
	assert.Equal(t, []fault.Code{fault.UnknownPrimitive, fault.Lost}, codesOf(t, s))
}

func TestGPURTInstances(t *testing.T) {
	square, world := newSquare(pairs), newWorld()
	assert.Empty(t, codesOf(t, square, world))
	assert.Equal(t, []fault.Code{fault.DanglingLink}, codesOf(t, world))

	world.Set(leaf+68, innerPointer)
	assert.Equal(t, []fault.Code{fault.MisaimedLink}, codesOf(t, square, world), "rebraided without saying so")
	world.Splits = true
	assert.Empty(t, codesOf(t, square, world))
	world.SetFloats(inner+16, 0, 0, 0, 1, 1, 0.5)
	assert.Equal(t, []fault.Code{fault.InstanceOutsideBox}, codesOf(t, square, world))

	world = newWorld()
	world.Set(leaf+56, 0, 0)
	assert.Empty(t, codesOf(t, world), "inactive")
}

func TestGPURTEmptyStructureHasNoRoot(t *testing.T) {
	empty := newGPURT("empty", 0x10000, bottomLevel, 0)
	empty.Nodes = bvh.BufferOf(empty.Bytes()[:root])
	assert.Equal(t, []fault.Code{fault.Truncated}, codesOf(t, empty))
	empty.Set(header+12, 0, 0)
	world := newWorld()
	world.SetFloats(inner+16, 0, 0, 0, 0, 0, 0)
	assert.Empty(t, codesOf(t, empty, world))
}
