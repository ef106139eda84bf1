package fault

// Faults in instance leaves.
const (
	DanglingLink Code = iota + 80
	MisaimedLink
	InconsistentLink
	WrongTarget
	NestedInstance
	InstanceCycle
	BadInverse
	InstanceDiffers
	TransformDiffers
	InstanceOutsideBox
	OpenedInstance
)

var instanceCodes = []Info{{
	Code: DanglingLink, Name: "instances.dangling-link", Severity: Error,
	message: "{instance} links to {related}, which is no structure of the scene",
	Meaning: "An instance's address, index or root leads to no structure.",
	Symptom: "The object is missing or shows as garbage, or the device is lost when a ray reaches it.",
	Causes:  "A bottom level freed or compacted without rebuilding the top level.",
	Advice:  "Rebuild the top level whenever a bottom level moves, and free the old one only afterwards.",
	GRL:     []uint32{0x10},
	VUIDs:   []string{vuidBuild + "pInfos-12281"},
}, {
	Code: MisaimedLink, Name: "instances.misaimed-link", Severity: Error,
	message: "{instance} starts at {related}, byte {found} of its target; the root is at byte {expected}",
	Meaning: "An instance starts inside its target, but not at the root, nor at an inner node of a build that may open instances.",
	Symptom: "Part of the object is missing, or the device is lost.",
	Causes:  "The header's size left out of the address or added twice, or a stale address inside reused memory.",
	Advice:  "Compare the difference with the size of the header. If the builder opens instances, set splits.",
	GRL:     []uint32{0x20},
}, {
	Code: InconsistentLink, Name: "instances.inconsistent-link", Severity: Error,
	message: "the start node of {instance} does not lie in the structure at {related}, which its leaf names",
	Meaning: "An instance leaf's two pointers, to its target and to its start node, disagree.",
	Symptom: "Rays hit one mesh while refits and copies use another.",
	Causes:  "A copy or deserialization that patched only one of the pointers.",
	Advice:  "Derive the start node from the structure pointer wherever either is written.",
	GRL:     []uint32{0x10},
}, {
	Code: WrongTarget, Name: "instances.wrong-target", Severity: Error,
	message: "the leaf of {instance} links to another structure than its input record, which names {related}",
	Meaning: "The built instance and its input record name different structures.",
	Symptom: "The wrong mesh, or an old level of detail, appears in the object's place.",
	Causes:  "Input records changed after the build, or read before their upload had finished.",
	Advice:  "Put a barrier between writing the records and building, and rebuild after every change.",
}, {
	Code: NestedInstance, Name: "instances.nested", Severity: Error,
	message: "{instance} links to {related}, which holds instances itself",
	Meaning: "Vulkan and DXR allow two levels only, and this instance's target is a top level.",
	Symptom: "The object is missing, or the device is lost.",
	Causes:  "A top level's address taken for a bottom level's, or reused memory.",
	Advice:  "Flatten the hierarchy into one top level.",
	VUIDs:   []string{vuidBuild + "pInfos-12281"},
}, {
	Code: InstanceCycle, Name: "instances.cycle", Severity: Error,
	message: "{instance} leads back to the structure that holds it",
	Meaning: "A structure is an instance of itself, directly or through others.",
	Symptom: "Traversal never ends: a hang, then a lost device.",
	Causes:  "A top level built in memory that a stale instance record still names.",
	Advice:  "Refresh the instance records before the build.",
}, {
	Code: BadInverse, Name: "instances.bad-inverse", Severity: Error,
	message: "world-to-object times object-to-world of {instance} has {found:float} in {detail:entry}; expected {expected:float}",
	Meaning: "An instance's two matrices are not each other's inverse, within the rounding of a float32 inversion.",
	Symptom: "The object is drawn in the wrong place and clipped by its own box, or is missing.",
	Causes:  "A transform updated without its inverse, or a determinant that left float32's range.",
	Advice:  "Recompute the inverse with the transform, in float64 if scales are extreme.",
}, {
	Code: InstanceDiffers, Name: "instances.differs", Severity: Error,
	message: "the leaf of {instance} has {detail:field} {found:hex}; its input has {expected:hex}",
	Meaning: "An instance leaf's mask, flags, custom index or hit group offset differs from its input record's.",
	Symptom: "The wrong material, wrong culling, or an object that some rays miss.",
	Causes:  "A refit that copies only transforms, or a builder that drops the field.",
	Advice:  "Rebuild the top level. If the difference stays, the builder is at fault.",
}, {
	Code: TransformDiffers, Name: "instances.transform-differs", Severity: Error,
	message: "the leaf of {instance} has {found:float} in {detail:entry} of its transform; its input has {expected:float}",
	Meaning: "An instance leaf's transform differs from its input record's.",
	Symptom: "Reflections and shadows lag behind the rasterised object.",
	Causes:  "A skipped update, or a build that ran before the records were uploaded.",
	Advice:  "Update the top level after every change, with a barrier after the upload.",
}, {
	Code: InstanceOutsideBox, Name: "instances.outside-box", Severity: Error,
	message: "the box's {detail:face} is {found:float}, but {instance} reaches {expected:float}",
	Meaning: "A box above an instance cuts off some of the target's geometry, as the instance places it.",
	Symptom: "The object is sliced by invisible planes, or missing.",
	Causes:  "A top level built before its bottom level, a box left in object space, or a target that grew in a refit.",
	Advice:  "Rebuild or refit the top level after its bottom levels, with a barrier between.",
}, {
	Code: OpenedInstance, Name: "instances.opened-wrongly", Severity: Error,
	message: "the leaves of {instance} do not divide its target between them: the record at {related} is below {found} of them; expected 1",
	Meaning: "An instance was opened into several leaves, and part of its target is below none of them, or below several.",
	Symptom: "Part of this instance is missing, while other instances of the mesh are whole.",
	Causes:  "A piece dropped when the budget for splits ran out, or a target rebuilt after the top level.",
	Advice:  "Rebuild the top level after its targets. If the fault stays, the builder is at fault.",
}}
