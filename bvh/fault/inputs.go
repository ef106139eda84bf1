package fault

// Faults in what a builder is given. They need no tree.
const (
	BufferOverrun Code = iota + 1
	BadStride
	PartialPrimitive
	IndexOutOfRange
	IndicesTooNarrow
	NaNInput
	HugeInput
	InvertedBox
	DroppedInput
	NonFiniteTransform
	SingularTransform
	IllConditionedTransform
	MixedGeometry
	ConflictingFlags
	HitGroupOutOfRange
	UnknownTarget
	TooManyInputs
)

const (
	vuidBuild    = "VUID-vkCmdBuildAccelerationStructuresKHR-"
	vuidRange    = "VUID-VkAccelerationStructureBuildRangeInfoKHR-"
	vuidInfo     = "VUID-VkAccelerationStructureBuildGeometryInfoKHR-"
	vuidVertices = "VUID-VkAccelerationStructureGeometryTrianglesDataKHR-vertexStride-03735"
	vuidBoxes    = "VUID-VkAccelerationStructureGeometryAabbsDataKHR-stride-03545"
	vuidMatrix   = "VUID-VkTransformMatrixKHR-matrix-03799"
)

var (
	overrunRules  = []string{vuidBuild + "pInfos-03804", vuidBuild + "pInfos-03806", vuidBuild + "pInfos-03811", vuidBuild + "pInfos-03813"}
	indexRules    = []string{vuidRange + "maxVertex-10774", vuidRange + "None-10775"}
	invertedRules = []string{"VUID-VkAabbPositionsKHR-minX-03546", "VUID-VkAabbPositionsKHR-minY-03547", "VUID-VkAabbPositionsKHR-minZ-03548"}
	mixedRules    = []string{vuidInfo + "type-03789", vuidInfo + "type-03790", vuidInfo + "type-03791", vuidInfo + "type-03792"}
	tooManyRules  = []string{vuidInfo + "type-03795", vuidInfo + "type-03794", vuidBuild + "pInfos-03801"}
)

// byDetail picks the rule whose place in the list is the record's Detail, counted from first.
func byDetail(rules []string, first uint32) func(*Record) string {
	return func(r *Record) string {
		if i := r.Detail - first; i < uint32(len(rules)) {
			return rules[i]
		}
		return ""
	}
}

var inputCodes = []Info{{
	Code: BufferOverrun, Name: "inputs.buffer-overrun", Severity: Error,
	message: "{geometry} declares {found} {detail:field}, but the buffer holds {expected}",
	Meaning: "An array's count and stride reach past the end of its buffer.",
	Symptom: "Stray triangles, a crash in the builder, or a lost device.",
	Causes:  "A count in bytes instead of elements, a stride from another vertex format, or an offset applied twice.",
	Advice:  "Compare offset + (count - 1) x stride + element size with the size of the allocation.",
	GRL:     []uint32{0x100}, VUIDs: overrunRules, vuid: byDetail(overrunRules, uint32(FieldVertices)),
}, {
	Code: BadStride, Name: "inputs.bad-stride", Severity: Error,
	message: "the {detail:field} of {geometry} have a stride of {found}; expected a multiple of {expected}",
	Meaning: "An array's stride is not a multiple of what its elements must be aligned to.",
	Symptom: "Scrambled geometry, or a fault on devices that cannot read unaligned data.",
	Causes:  "A packed vertex struct, or a stride in components instead of bytes.",
	Advice:  "Pad the element, or pass the size of the struct as the stride.",
	GRL:     []uint32{0x100}, VUIDs: []string{vuidVertices, vuidBoxes},
	vuid: byDetail([]string{vuidVertices, "", vuidBoxes}, uint32(FieldVertices)),
}, {
	Code: PartialPrimitive, Name: "inputs.partial-primitive", Severity: Error,
	message: "{geometry} has {found} {detail:field}; expected a multiple of {expected}",
	Meaning: "The index count does not make a whole number of primitives.",
	Symptom: "The last triangle is missing, or most of the mesh is.",
	Causes:  "A primitive count passed as an index count, or a strip passed as a list.",
	Advice:  "Give three indices for each triangle and four for each quad.",
}, {
	Code: IndexOutOfRange, Name: "inputs.index-out-of-range", Severity: Error,
	message: "{primitive} uses vertex {found}, first vertex included; expected less than {expected}",
	Meaning: "A primitive names a vertex past the end of its geometry's vertices.",
	Symptom: "Spikes to the origin or to random places, missing triangles, or a lost device.",
	Causes:  "Vulkan's maxVertex passed as a count, a first vertex added twice, or 16-bit indices read as 32-bit ones.",
	Advice:  "Check the index format, the first vertex and the vertex count against the draw call for the same mesh.",
	VUIDs:   indexRules, vuid: byDetail(indexRules, 0),
}, {
	Code: IndicesTooNarrow, Name: "inputs.indices-too-narrow", Severity: Warning,
	message: "{geometry} has {found} vertices, but its 16-bit indices reach only {expected}",
	Meaning: "The mesh has enough indices to use every vertex, yet they are too narrow to name them all.",
	Symptom: "Part of the mesh is missing, and long triangles join unrelated parts.",
	Causes:  "Indices cut to 16 bits on export or upload.",
	Advice:  "Use 32-bit indices, or split the mesh.",
}, {
	Code: NaNInput, Name: "inputs.nan", Severity: Error,
	message: "{subject} has a NaN in {detail:axis}",
	Meaning: "A vertex or box holds a NaN that does not mark it as inactive. Only a NaN in x does, and only under Vulkan and DXR.",
	Symptom: "Whole objects vanish, because the NaN spreads to every box above the primitive.",
	Causes:  "Skinning with zero weights, a normalised zero vector, or memory that was never written.",
	Advice:  "Trace the named vertex back to the shader or loader that wrote it.",
}, {
	Code: HugeInput, Name: "inputs.huge", Severity: Warning,
	message: "{subject} has {detail:axis} = {found:float}, too large for a builder to take areas in float32",
	Meaning: "A coordinate is infinite, or so large (1.844e18) that its square overflows float32.",
	Symptom: "Tracing is very slow, or the builder drops the primitive or hangs.",
	Causes:  "FLT_MAX as a placeholder, a division by zero, or a box for something unbounded.",
	Advice:  "Clamp the primitive to the scene, or keep it out of the tree.",
}, {
	Code: InvertedBox, Name: "inputs.inverted-box", Severity: Error,
	message: "{primitive} has min {detail:axis} = {found:float}, above its max of {expected:float}",
	Meaning: "An input box has its minimum above its maximum. DXR allows that; Vulkan and most engines do not.",
	Symptom: "The primitive is never hit on some devices.",
	Causes:  "An empty box that was never grown, or corners transformed without sorting them again.",
	Advice:  "Sort the corners, or mark the box as inactive with a NaN in min x.",
	VUIDs:   invertedRules, vuid: byDetail(invertedRules, 0),
}, {
	Code: DroppedInput, Name: "inputs.dropped", Severity: Warning,
	message: "the builder drops {subject}, and whatever uses it, for the value {found:hex} in the {detail:field}",
	Meaning: "Level Zero's builder silently leaves out a primitive with a NaN, an index out of range, an inverted box or a non-finite transform.",
	Symptom: "A hole where the primitive should be.",
	Causes:  "The same as inputs.nan, inputs.index-out-of-range and inputs.inverted-box.",
	Advice:  "Mend the input, or ignore this code if primitives are hidden this way on purpose.",
}, {
	Code: NonFiniteTransform, Name: "inputs.non-finite-transform", Severity: Error,
	message: "the transform of {subject} holds {found:float} in {detail:entry}",
	Meaning: "The transform of a geometry, or of an active instance, holds a NaN or an infinity.",
	Symptom: "The object vanishes, and often its neighbours do too.",
	Causes:  "A zero quaternion or scale that was normalised or inverted, or a record that was never written.",
	Advice:  "Mend the transform. To hide an instance, set its reference or its mask to 0.",
	VUIDs:   []string{vuidMatrix},
}, {
	Code: SingularTransform, Name: "inputs.singular-transform", Severity: Error,
	message: "the transform of {subject} has no inverse",
	Meaning: "The 3x3 part of a transform has determinant 0.",
	Symptom: "The object is missing or smeared across the screen.",
	Causes:  "A matrix stored as four rows of three instead of three rows of four, or a scale of 0.",
	Advice:  "Transpose the matrix. To hide an instance, set its reference or its mask to 0.",
	VUIDs:   []string{vuidMatrix},
}, {
	Code: IllConditionedTransform, Name: "inputs.ill-conditioned-transform", Severity: Warning,
	message: "the transform of {subject} is too close to singular to invert in float32",
	Meaning: "Rounding alone can make this transform's determinant wrong by a quarter, so its stored inverse is not checked. Under DXR and Level Zero, which have no rule against it, a singular transform is reported here too.",
	Symptom: "Cracks, or hits in the wrong place on this object.",
	Causes:  "A flattening scale along an oblique axis.",
	Advice:  "Bake the stretch into the vertices.",
}, {
	Code: MixedGeometry, Name: "inputs.mixed-geometry", Severity: Error,
	message: "{geometry} holds {found:type}, and cannot follow a first geometry of {expected:type}",
	Meaning: "Vulkan and DXR allow one type of geometry in a bottom level, and one array of instances in a top level.",
	Symptom: "The build fails, or geometry of one type is missing.",
	Causes:  "Triangles and boxes of one object gathered into one build.",
	Advice:  "Build a structure for each type, and instance both.",
	GRL:     []uint32{0x100}, VUIDs: mixedRules, vuid: byDetail(mixedRules, 0),
}, {
	Code: ConflictingFlags, Name: "inputs.conflicting-flags", Severity: Error,
	message: "{instance} has flags {found:hex}, which force it to be both opaque and not opaque",
	Meaning: "An instance sets both force-opaque and force-non-opaque.",
	Symptom: "Any-hit shaders run on some devices and not on others.",
	Causes:  "Flags of two materials combined with OR.",
	Advice:  "Set one of the two.",
}, {
	Code: HitGroupOutOfRange, Name: "inputs.hit-group-out-of-range", Severity: Error,
	message: "{instance} has hit group offset {found}; expected less than {expected}",
	Meaning: "An instance's hit group offset lies outside the shader table.",
	Symptom: "The wrong material, or a lost device when a ray hits the instance.",
	Causes:  "A shader table rebuilt without the top level, or an offset in bytes instead of records.",
	Advice:  "Rebuild the table and the instance records together.",
}, {
	Code: UnknownTarget, Name: "inputs.unknown-target", Severity: Error,
	message: "the input record of {instance} names the target {related}, where no structure starts",
	Meaning: "An instance's input record refers to no structure of the scene.",
	Symptom: "The object is missing, or the device is lost during the build or the first trace.",
	Causes:  "A bottom level that was freed or compacted after its address was taken, or the address of its buffer instead of its own.",
	Advice:  "Query the address again after every build or copy, and keep bottom levels alive while a top level names them.",
	VUIDs:   []string{vuidBuild + "pInfos-12281"},
}, {
	Code: TooManyInputs, Name: "inputs.too-many", Severity: Warning,
	message: "with {geometry} the structure has {found} primitives; every device supports {expected}",
	Meaning: "A structure has more primitives or instances than Vulkan and DXR promise to support.",
	Symptom: "The build fails or loses the device on some GPUs.",
	Causes:  "Everything gathered into one structure.",
	Advice:  "Split the structure, or check the device's own limits.",
	VUIDs:   tooManyRules, vuid: byDetail(tooManyRules, 0),
}}
