package fault

// Faults in an update, which only show against the build before it.
const (
	UpdateNotAllowed Code = iota + 160
	DescriptorChanged
	CountChanged
	IndexChanged
	ActivityChanged
)

// descriptorRules are in the order of the Detail of a DescriptorChanged.
var descriptorRules = []string{
	vuidBuild + "pInfos-03758", vuidBuild + "pInfos-03759", vuidBuild + "pInfos-03760", vuidBuild + "pInfos-03761",
	vuidBuild + "pInfos-03762", vuidBuild + "pInfos-03763", vuidBuild + "pInfos-03764", vuidBuild + "pInfos-03765",
	vuidBuild + "pInfos-03766", vuidBuild + "pInfos-03767",
}

var activityRules = []string{vuidBuild + "pInfos-03663", vuidBuild + "pInfos-03664"}

var updateCodes = []Info{{
	Code: UpdateNotAllowed, Name: "update.not-allowed", Severity: Error,
	message: "the inputs have changed, but the previous build did not allow updates",
	Meaning: "A structure was refitted although it was built without the flag that allows it. Engines that follow no API have no such flag.",
	Symptom: "Geometry stays in its old pose or has holes, or the device is lost.",
	Causes:  "A mesh that was static when it was loaded, and is animated later.",
	Advice:  "Build with the allow-update flag, or rebuild. If this was a rebuild, do not give a previous build.",
	VUIDs:   []string{vuidBuild + "pInfos-03667"},
}, {
	Code: DescriptorChanged, Name: "update.descriptor-changed", Severity: Error,
	Meaning: "An update changes the number of geometries, the build's flags or level, or a geometry's type, flags, formats, vertex count or use of a transform.",
	Symptom: "Scrambled or missing geometry on some devices, and none on others.",
	Causes:  "A change of material or level of detail that goes through the refit path.",
	Advice:  "Rebuild whenever anything but positions, transforms and instance records changes.",
	VUIDs:   descriptorRules, vuid: byDetail(descriptorRules, 0),
}, {
	Code: CountChanged, Name: "update.count-changed", Severity: Error,
	message: "{geometry} has {found} primitives or instances; it was built with {expected}",
	Meaning: "An update has more or fewer primitives or instances than the build.",
	Symptom: "New objects never appear, removed ones linger, or the device is lost.",
	Causes:  "Objects spawned or culled while the top level is only refitted.",
	Advice:  "Rebuild, or keep the count fixed and hide spare instances with a mask of 0.",
	VUIDs:   []string{vuidBuild + "primitiveCount-03769"},
}, {
	Code: IndexChanged, Name: "update.index-changed", Severity: Error,
	message: "the vertex indices of {subject} differ from those of the build",
	Meaning: "An update's index values differ from the build's. The primitive is named if it is the only one.",
	Symptom: "Triangles join the wrong vertices on devices that keep the build's indices or pairs.",
	Causes:  "Indices sorted for transparency, rewritten by culling, or switched with the level of detail.",
	Advice:  "Give the ray tracer an index buffer of its own, or rebuild.",
	VUIDs:   []string{vuidBuild + "pInfos-03768"},
}, {
	Code: ActivityChanged, Name: "update.activity-changed", Severity: Error,
	Meaning: "An update makes an inactive primitive or instance active, or the reverse. A NaN in x, or a reference of 0, makes one inactive.",
	Symptom: "What was switched on never appears, and what was switched off takes its neighbours with it.",
	Causes:  "Particles or debris hidden with a NaN, or an instance's reference cleared while its mesh streams in.",
	Advice:  "Hide a triangle by collapsing it to a point and an instance by a mask of 0, or rebuild.",
	VUIDs:   activityRules, vuid: byDetail(activityRules, 0),
}}
