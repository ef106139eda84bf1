package bvh

// GeometryType tells what a [Geometry] holds.
type GeometryType uint32

// The geometry types.
const (
	Triangles GeometryType = iota
	Quads
	AABBs
	Instances
	Null // an empty slot that takes one geometry index
)

var geometryTypeNames = []string{"triangles", "quads", "aabbs", "instances", "null"}

// String returns the type's name in a capture manifest.
func (t GeometryType) String() string { return nameOf(geometryTypeNames, uint32(t)) }

// ParseGeometryType is the inverse of [GeometryType.String].
func ParseGeometryType(name string) (GeometryType, error) {
	t, err := valueOf(geometryTypeNames, "geometry type", name)
	return GeometryType(t), err
}

// Geometry is one input of a build.
type Geometry struct {
	Type GeometryType

	// Vertices and Indices serve Triangles and Quads. Without Indices, the
	// vertices are taken in order. Indices.Count counts indices, not primitives.
	Vertices, Indices Array
	// FirstVertex is added to each index.
	FirstVertex uint32
	// Transform, if not nil, is applied to the vertices: three rows of four.
	Transform *[12]float32

	// Boxes serves AABBs. Where the two corners lie in separate arrays, Boxes has
	// the minima and Maxima the rest, both as Float32x3.
	Boxes, Maxima Array

	// Instances serves Instances. A VulkanInstance names its target by address.
	// The other formats choose among Targets, which are names of structures.
	Instances Array
	Targets   []string

	// Opaque and Mask, if not nil, are compared with leaves that store them.
	Opaque *bool
	Mask   *uint8
}
