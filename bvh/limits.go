package bvh

// Limits on a scene. A larger one is refused with an error that names the limit.
const (
	MaxStructures = 1 << 22   // structures in a scene, each extra root counted as one
	MaxGeometries = 1 << 24   // geometries in a scene
	MaxPrimitives = 1 << 30   // primitives and instances in a scene
	MaxBufferSize = 1<<34 - 1 // bytes in one buffer, which also bounds the number of nodes
)
