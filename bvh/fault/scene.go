package fault

// Faults between structures.
const (
	AddressOverlap Code = iota + 144
)

var sceneCodes = []Info{{
	Code: AddressOverlap, Name: "scene.address-overlap", Severity: Error,
	Meaning: "Two structures occupy some of the same device memory.",
	Symptom: "One object flickers or vanishes when another is built, or the device is lost.",
	Causes:  "A suballocator that uses the compacted size too early, or forgets alignment.",
	Advice:  "Allocate the size that the build asks for, and compare the two ranges with the allocator's records.",
	VUIDs:   []string{vuidBuild + "dstAccelerationStructure-03702"},
}}
