package bvh

import (
	"fmt"
	"strings"
)

// Format is the encoding of one element of an [Array]. The zero Format is invalid.
type Format uint32

// Vertex formats. Those with two components have z = 0, and a fourth component is ignored.
const (
	Float32x3 Format = iota + 1
	Float32x2
	Float16x4
	Float16x2
	Snorm16x4
	Snorm16x2
	Unorm16x4
	Unorm16x2
	Snorm8x4
	Snorm8x2
	Unorm8x4
	Unorm8x2
	Unorm10x3 // x in bits 0-9, y in 10-19, z in 20-29
)

// Index formats. Uint64 serves only [Structure.Primitives].
const (
	Uint16 Format = iota + 32
	Uint32
	Uint64
)

// Record formats.
const (
	// AABB is a [Box].
	AABB Format = iota + 48
	// VulkanInstance is VkAccelerationStructureInstanceKHR, or D3D12_RAYTRACING_INSTANCE_DESC.
	VulkanInstance
	// TinyBVHInstance is tinybvh's BLASInstance.
	TinyBVHInstance
	// Described is a record whose shape the structure's layout description gives.
	// It has no size of its own, so its array needs a stride.
	Described
)

var formats = [...]struct {
	name                  string
	size, read, alignment int64
}{
	Float32x3:       {"float32x3", 12, 12, 4},
	Float32x2:       {"float32x2", 8, 8, 4},
	Float16x4:       {"float16x4", 8, 6, 2},
	Float16x2:       {"float16x2", 4, 4, 2},
	Snorm16x4:       {"snorm16x4", 8, 6, 2},
	Snorm16x2:       {"snorm16x2", 4, 4, 2},
	Unorm16x4:       {"unorm16x4", 8, 6, 2},
	Unorm16x2:       {"unorm16x2", 4, 4, 2},
	Snorm8x4:        {"snorm8x4", 4, 3, 1},
	Snorm8x2:        {"snorm8x2", 2, 2, 1},
	Unorm8x4:        {"unorm8x4", 4, 3, 1},
	Unorm8x2:        {"unorm8x2", 2, 2, 1},
	Unorm10x3:       {"unorm10x3", 4, 4, 4},
	Uint16:          {"uint16", 2, 2, 2},
	Uint32:          {"uint32", 4, 4, 4},
	Uint64:          {"uint64", 8, 8, 4},
	AABB:            {"aabb", 24, 24, 4},
	VulkanInstance:  {"vulkan", 64, 64, 4},
	TinyBVHInstance: {"tinybvh", 192, 192, 4},
	Described:       {"described", 0, 4, 4},
}

// ParseFormat returns the format with the name that [Format.String] gives.
func ParseFormat(name string) (Format, error) {
	var known []string
	for f, info := range formats {
		if info.name == "" {
			continue
		}
		if info.name == name {
			return Format(f), nil
		}
		known = append(known, info.name)
	}
	return 0, fmt.Errorf("unknown format %q (known: %s)", name, strings.Join(known, ", "))
}

// row is f's place in the table; row 0 is blank.
func (f Format) row() Format {
	if int(f) >= len(formats) {
		return 0
	}
	return f
}

// String returns the format's name in a capture manifest.
func (f Format) String() string {
	if name := formats[f.row()].name; name != "" {
		return name
	}
	return fmt.Sprintf("Format(%d)", uint32(f))
}

// Size returns the stride of tightly packed elements.
func (f Format) Size() int64 { return formats[f.row()].size }

// BytesRead returns how many bytes of an element a builder reads.
// It is less than the size where a fourth component is ignored.
func (f Format) BytesRead() int64 { return formats[f.row()].read }

// Alignment returns the number that a stride must be a multiple of.
func (f Format) Alignment() int64 { return formats[f.row()].alignment }

// IsVertex reports whether f is a vertex format.
func (f Format) IsVertex() bool { return f >= Float32x3 && f <= Unorm10x3 }
