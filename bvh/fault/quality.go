package fault

// Trees and inputs that are correct but slow. They are only sought when quality is asked for.
const (
	Degraded Code = iota + 176
	Outlier
	StackedInstances
	MostlyDegenerate
)

var qualityCodes = []Info{{
	Code: Degraded, Name: "quality.degraded", Severity: Warning,
	Meaning: "A refitted tree's SAH cost is more than twice that of the previous build.",
	Symptom: "Frames get slower as an animation goes on, and are fast again after a rebuild.",
	Causes:  "Primitives that were neighbours in the build have moved apart, as particles and debris do.",
	Advice:  "Rebuild now and then, or build in a typical pose.",
}, {
	Code: Outlier, Name: "quality.outlier", Severity: Warning,
	Meaning: "A few primitives or instances lie more than 1,024 times further from the rest than the rest is wide.",
	Symptom: "Tracing is many times slower, because a builder that sorts on a grid puts everything else in one cell.",
	Causes:  "An object hidden by moving it far away, or a position that was never set.",
	Advice:  "Hide the object with a mask of 0, or leave it out.",
}, {
	Code: StackedInstances, Name: "quality.stacked-instances", Severity: Warning,
	Meaning: "At least 32 instances of one structure lie on one spot, to within an eighth of their size.",
	Symptom: "A slow patch on the screen, or a lost device when the camera looks at it.",
	Causes:  "A pool of objects parked at the origin, or transforms that were never written.",
	Advice:  "Give parked instances a mask of 0, or leave them out.",
}, {
	Code: MostlyDegenerate, Name: "quality.mostly-degenerate", Severity: Warning,
	Meaning: "More than half of a geometry's active triangles are points or lines.",
	Symptom: "The mesh is invisible to rays, or nearly so, and still takes time to build.",
	Causes:  "Lines or a strip passed as a triangle list, or small triangles moved so far from the origin that their vertices round together.",
	Advice:  "Check the topology of the draw call. Move large offsets from the geometry's transform to the instance's.",
}}
