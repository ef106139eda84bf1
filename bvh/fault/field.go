package fault

import "fmt"

// Field names the part of a record or descriptor that is wrong.
// Codes that cover several put one in [Record.Detail].
type Field uint32

// Fields of the inputs.
const (
	FieldVertices Field = iota + 1
	FieldIndices
	FieldBoxes
	FieldInstances
	FieldPrimitives
)

// Fields of headers.
const (
	FieldSize Field = iota + 16
	FieldVersion
	FieldRoot
	FieldNodeRegion
	FieldQuadRegion
	FieldProceduralRegion
	FieldInstanceRegion
	FieldLeafRegion
	FieldInstanceRecords
	FieldGeometryRecords
	FieldRefitRegion
	FieldNodeCount
)

// Fields of nodes and leaves.
const (
	FieldNodeType Field = iota + 48
	FieldChildType
	FieldSplitAxis
	FieldSlotBits
	FieldChildCount
	FieldEntryCount
	FieldFirstEntry
	FieldMask
	FieldOpaque
	FieldCustomIndex
	FieldHitGroup
	FieldFlags
	FieldGeometryType
	FieldPrimitiveCount
	FieldTriangleID
	FieldTarget
	FieldTransform
	FieldShaderIndex
)

// Fields of refit data.
const (
	FieldRefitCounter Field = iota + 96
	FieldParent
	FieldBackPointer
	FieldNodeIndex
	FieldFirstChild
	FieldLeafTable
	FieldInnerTable
	FieldQuadTable
	FieldVertexOffset
	FieldSlot
	FieldPosition
	FieldLeafCopy
)

// FieldDescribed is the first of the fields that a layout description names for itself.
const FieldDescribed Field = 256

var fieldNames = map[Field]string{
	FieldVertices: "vertices", FieldIndices: "indices", FieldBoxes: "boxes", FieldInstances: "instances",
	FieldPrimitives: "primitive entries",

	FieldSize: "size", FieldVersion: "format version", FieldRoot: "root offset", FieldNodeRegion: "node region",
	FieldQuadRegion: "quad region", FieldProceduralRegion: "procedural region", FieldInstanceRegion: "instance region",
	FieldLeafRegion: "leaf region", FieldInstanceRecords: "instance records", FieldGeometryRecords: "geometry records",
	FieldRefitRegion: "refit region", FieldNodeCount: "node count",

	FieldNodeType: "node type", FieldChildType: "child type", FieldSplitAxis: "split axis", FieldSlotBits: "slot bits",
	FieldChildCount: "child count", FieldEntryCount: "entry count", FieldFirstEntry: "first entry", FieldMask: "mask",
	FieldOpaque: "opaque bit", FieldCustomIndex: "custom index", FieldHitGroup: "hit group offset", FieldFlags: "flags",
	FieldGeometryType: "geometry type", FieldPrimitiveCount: "primitive count", FieldTriangleID: "triangle id",
	FieldTarget: "target", FieldTransform: "transform", FieldShaderIndex: "shader index",

	FieldRefitCounter: "refit counter", FieldParent: "parent", FieldBackPointer: "back pointer",
	FieldNodeIndex: "node index", FieldFirstChild: "first child", FieldLeafTable: "fat leaf table",
	FieldInnerTable: "inner node table", FieldQuadTable: "per-quad table", FieldVertexOffset: "vertex offset",
	FieldSlot: "slot", FieldPosition: "position", FieldLeafCopy: "copy of the leaf's indices and flags",
}

// String returns the field's name as messages give it.
func (f Field) String() string {
	if name, ok := fieldNames[f]; ok {
		return name
	}
	return fmt.Sprintf("field %d", uint32(f))
}
