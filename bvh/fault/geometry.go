package fault

import "math"

// Faults between the leaves, the boxes above them and the inputs.
const (
	UnknownGeometry Code = iota + 112
	UnknownPrimitive
	WrongLeafKind
	LeafDiffers
	VertexDiffers
	OutsideBox
	NaNSpread
	Lost
	Repeated
	SplitGap
	LeafIndexOutOfRange
)

var geometryCodes = []Info{{
	Code: UnknownGeometry, Name: "geometry.unknown-geometry", Severity: Error,
	message: "the leaf names geometry {found}; expected less than {expected}",
	Meaning: "A leaf's geometry index is not that of any input.",
	Symptom: "Garbage triangles, the wrong material, or a lost device when the shader table is indexed.",
	Causes:  "A leaf that the builder never wrote, or a refit with fewer geometries than the build.",
	Advice:  "Inspect the leaf's raw bytes. A fill pattern means that the builder never wrote it.",
	GRL:     []uint32{0x200},
}, {
	Code: UnknownPrimitive, Name: "geometry.unknown-primitive", Severity: Error,
	message: "the leaf names primitive {found} of {geometry}; expected less than {expected}",
	Meaning: "A leaf's primitive index is past the end of its geometry.",
	Symptom: "Garbage triangles or attributes, or a lost device.",
	Causes:  "Indices counted across geometries instead of within one, or a tree kept after its mesh shrank.",
	Advice:  "Rebuild after any change of count, and check the base of the indices.",
	GRL:     []uint32{0x200},
}, {
	Code: WrongLeafKind, Name: "geometry.wrong-leaf-kind", Severity: Error,
	message: "the leaf holds {found:type}, but {geometry} holds {expected:type}",
	Meaning: "A leaf is of another kind than the geometry that it names.",
	Symptom: "The wrong shader runs, or the device is lost.",
	Causes:  "A wrong geometry index, or geometries reordered after the build.",
	Advice:  "Keep the order of geometries, null ones included, the same in builds and refits.",
}, {
	Code: LeafDiffers, Name: "geometry.leaf-differs", Severity: Error,
	message: "the leaf of {primitive} has {detail:field} {found:hex}; its input has {expected:hex}",
	Meaning: "A leaf's mask, opacity or vertex indices differ from its input's.",
	Symptom: "Cut-outs turn solid or the reverse, or some rays miss the primitive.",
	Causes:  "Flags or indices changed without a rebuild, or a builder that drops the field.",
	Advice:  "Rebuild the structure. If the difference stays, the builder is at fault.",
}, {
	Code: VertexDiffers, Name: "geometry.vertex-differs", Severity: Error,
	message: "the leaf of {primitive} has {found:float} in {detail:corner}; its input gives {expected:float}",
	Meaning: "The copy of a primitive in a leaf is not that primitive. For a box, the corners are its min and max; for a triangle stored as edges, corners 1 and 2 are the edges.",
	Symptom: "Rays hit the rest pose of an animated mesh, or shade a triangle with another's attributes.",
	Causes:  "A skipped refit, a build that raced with skinning, a wrong primitive index, or a conversion that ignores the index buffer.",
	Advice:  "If every leaf differs, check the order of the passes and the barriers. If one does, inspect its indices.",
}, {
	Code: OutsideBox, Name: "geometry.outside-box", Severity: Error,
	message: "the box's {detail:face} is {found:float}, but {primitive} reaches {expected:float}; the box cuts off {count:primitives}",
	special: outsideBoxMessage,
	Meaning: "A box does not enclose the primitives below it.",
	Symptom: "Holes with straight edges, or cracks, that change with the view.",
	Causes:  "A skipped refit, rounding to nearest instead of outwards, or a race in a parallel bottom-up pass.",
	Advice:  "A difference in the last digits points to rounding. A large one points to a stale box.",
}, {
	Code: NaNSpread, Name: "geometry.nan-spread", Severity: Error,
	message: "the NaN in {subject} has spread to this box, which now hides {count:primitives}",
	Meaning: "The tree holds a primitive with a NaN, and the boxes above it hold the NaN too.",
	Symptom: "The whole object, or a large part of it, vanishes.",
	Causes:  "A builder that takes the min and max of inactive primitives like any others.",
	Advice:  "Leave primitives with a NaN out of the tree or out of its boxes, or mend the vertex.",
}, {
	Code: Lost, Name: "geometry.lost", Severity: Error,
	message: "{primitive} is in no leaf",
	Meaning: "An active primitive or instance cannot be reached from the root.",
	Symptom: "A triangle or object that no ray ever hits.",
	Causes:  "A leaf count that overflowed its field, a subtree that was unlinked, or a primitive that became active in a refit.",
	Advice:  "Mend any topology error first. Then look at the count of the leaf that holds the primitive's neighbours.",
}, {
	Code: Repeated, Name: "geometry.repeated", Severity: Error,
	message: "{primitive} is referenced more than once, and the structure does not allow splits",
	Meaning: "A primitive or instance is in several leaves, or twice in one.",
	Symptom: "Transparent surfaces are too dark, and usually another primitive is missing.",
	Causes:  "A race or an off-by-one while partitioning, or a builder with spatial splits that was not declared.",
	Advice:  "If the builder splits primitives on purpose, set splits.",
}, {
	Code: SplitGap, Name: "geometry.split-gap", Severity: Error,
	Meaning: "The boxes of a split triangle's leaves do not cover it between them.",
	Symptom: "A slit or hole in the middle of a large triangle.",
	Causes:  "Clipping that is unstable for triangles nearly parallel to the split plane, or a piece that was dropped.",
	Advice:  "Clip in float64 and round the pieces' boxes outwards. The finding gives the gap's size.",
}, {
	Code: LeafIndexOutOfRange, Name: "geometry.leaf-index-out-of-range", Severity: Error,
	message: "the leaf uses vertex {found} of {geometry}; expected less than {expected}",
	Meaning: "A leaf holds or names a triangle that uses a vertex past the end of its geometry.",
	Symptom: "Spikes, garbage attributes or a lost device.",
	Causes:  "Indices changed after the build, or not rebased when meshes were joined.",
	Advice:  "Rebuild after any change of indices, and check the base that is added to them.",
}}

// outsideBoxMessage words a box that has no face to blame, or a leaf whose primitives are not known.
func outsideBoxMessage(r *Record) string {
	switch nan := math.IsNaN(float64(math.Float32frombits(r.Found))); {
	case r.Geometry == None && nan:
		return "the box holds a NaN, so no ray reaches the leaf at {related}; leaves cut off: {count}"
	case r.Geometry == None:
		return "the box's {detail:face} is {found:float}, so no ray reaches the leaf at {related}, whose box lies beyond {expected:float}; leaves cut off: {count}"
	case nan:
		return "the box holds a NaN, so it cuts off {count:primitives}"
	}
	return ""
}
