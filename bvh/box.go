package bvh

// Box is an axis-aligned box. It has the memory layout of VkAabbPositionsKHR.
type Box struct {
	Min, Max [3]float32
}
