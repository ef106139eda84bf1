package custom

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
)

// newestVersion is not exported: a description that named it would change its meaning with a release.
const newestVersion = 1

// Description tells how an engine's buffers hold a tree. Its JSON form is the
// layout file. docs/describing.md is the manual of both.
type Description struct {
	Schema  string `json:"$schema,omitempty"` // for editors
	Version int    `json:"version"`           // of the language: 1
	Name    string `json:"name,omitempty"`
	About   string `json:"about,omitempty"` // one line for people

	// Params names integers that each structure gives in its own Params. One that it leaves out is 0.
	Params []string `json:"params,omitempty"`
	// Fields belong to no record: a header, a grid, or an array that is only read as name[index].
	Fields map[string]Field `json:"fields,omitempty"`
	// Values names expressions, for use in others.
	Values map[string]Expr `json:"values,omitempty"`
	// Root is the root's index, or -1 in an empty tree. The default is 0, or each of a structure's Roots.
	Root Expr `json:"root,omitempty"`

	Node      *Node      `json:"node,omitempty"`
	Primitive *Primitive `json:"primitive,omitempty"`
	Instance  *Instance  `json:"instance,omitempty"`
}

// Field is a value in a record.
type Field struct {
	// Buffer is "nodes", "primitives", "instances" or one of a structure's Buffers.
	// The default is the record's own.
	Buffer string `json:"buffer,omitempty"`
	// Offset counts bytes in the record. It may use slot, axis, row and column.
	Offset Expr `json:"offset,omitempty"`
	// Type is int8 to int64, uint8 to uint64 or float16 to float64. With the
	// suffix x3, the field is three such values in a row, one for each axis.
	Type string `json:"type"`
	// Stride replaces the record's. A field in another buffer needs one.
	Stride *uint32 `json:"stride,omitempty"`
}

// Node describes the array of nodes. A node has its own Box, or its Children have theirs.
type Node struct {
	Stride uint32 `json:"stride"`
	// Size is a node's length, where links count in steps that are shorter than a node.
	Size uint32 `json:"size,omitempty"`
	// Start is the offset of node 0.
	Start uint32 `json:"start,omitempty"`
	// Count is the number of nodes, where the buffer has room for more.
	Count  Expr             `json:"count,omitempty"`
	Fields map[string]Field `json:"fields,omitempty"`

	Box      *Box      `json:"box,omitempty"`
	Leaf     *Leaf     `json:"leaf,omitempty"`
	Children *Children `json:"children,omitempty"`

	// Skip links to the node after this one's subtree, and SkipEnd is the root's Skip.
	Skip    Expr `json:"skip,omitempty"`
	SkipEnd Expr `json:"skip_end,omitempty"`
	// Sibling links to the parent's next child, and is -1 in the last.
	Sibling Expr `json:"sibling,omitempty"`
	Parent  Expr `json:"parent,omitempty"`
	// ID names an integer field that findings give in place of the node's index.
	ID string `json:"id,omitempty"`
	// Require maps a field or a value to a condition. Where that is false, the field is reported.
	Require map[string]Expr `json:"require,omitempty"`
}

// Children describes the slots of an inner node. Its expressions may use slot.
type Children struct {
	// Width is the number of slots. The default is the length of Link, or else 2.
	Width uint32 `json:"width,omitempty"`
	// Link is the index of each slot's child.
	Link Exprs `json:"link,omitempty"`
	// First, in place of Link, is the first child. The node's Skip or Sibling leads to the others.
	First Expr `json:"first,omitempty"`
	// Empty is true for a slot that is not in use.
	Empty   Expr            `json:"empty,omitempty"`
	Box     *Box            `json:"box,omitempty"`
	Leaf    *Leaf           `json:"leaf,omitempty"`
	Require map[string]Expr `json:"require,omitempty"`
}

// Box is an axis-aligned box. A corner is one expression that depends on the axis, or three.
type Box struct {
	// If is false where no box is stored.
	If  Expr  `json:"if,omitempty"`
	Min Exprs `json:"min"`
	Max Exprs `json:"max"`
	// Tolerance widens the box by so many more float32 roundings than its arithmetic explains.
	Tolerance uint32 `json:"tolerance,omitempty"`
}

// Leaf describes a node or a slot that holds a range of entries.
type Leaf struct {
	If    Expr `json:"if"`
	First Expr `json:"first"`
	// Count, or End, which is one past the last entry. With neither, a leaf has one
	// entry, or runs to the [Primitive] that is Last.
	Count Expr `json:"count,omitempty"`
	End   Expr `json:"end,omitempty"`
}

// Primitive describes a leaf's entries. Without it they are the elements of a
// structure's Primitives, and without those entry i is primitive i.
type Primitive struct {
	// Buffer is where the records lie. The default is "primitives".
	Buffer string `json:"buffer,omitempty"`
	Stride uint32 `json:"stride,omitempty"`
	// Size is a record's length, where entries count in steps that are shorter than a record.
	Size uint32 `json:"size,omitempty"`
	// Last is true for the entry that ends its leaf, where leaves have no count.
	Last Expr `json:"last,omitempty"`
	// Count is the number of entries, where the buffer has room for more.
	Count  Expr             `json:"count,omitempty"`
	Fields map[string]Field `json:"fields,omitempty"`

	// Index and Geometry name the input. A copy without an Index is matched to the input by value.
	Index    Expr `json:"index,omitempty"`
	Geometry Expr `json:"geometry,omitempty"`

	// An entry may hold one copy of its primitive: three vertex indices, three
	// vertices, a vertex and the edges from it to the other two, or a box.
	Indices  Exprs `json:"indices,omitempty"`
	Vertices Exprs `json:"vertices,omitempty"`
	Edges    Exprs `json:"edges,omitempty"`
	Box      *Box  `json:"box,omitempty"`

	Require map[string]Expr `json:"require,omitempty"`
}

// Instance describes input instances of the format [bvh.Described].
type Instance struct {
	Stride uint32           `json:"stride"`
	Fields map[string]Field `json:"fields,omitempty"`

	// Target selects among the geometry's Targets: the one at that place, or with
	// TargetKey the one whose "root", or whose parameter of that name, equals it.
	Target    Expr   `json:"target"`
	TargetKey string `json:"target_key,omitempty"`
	// Forward, from object to world, and Inverse give the element at row (0 to 2)
	// and column (0 to 3) of a matrix whose last column is the translation.
	Forward Expr `json:"forward,omitempty"`
	Inverse Expr `json:"inverse,omitempty"`

	Require map[string]Expr `json:"require,omitempty"`
}

// Expr is an expression in the syntax of C, such as "count > 0" or "word >> 4". JSON may give a bare number.
type Expr string

// UnmarshalJSON implements [json.Unmarshaler].
func (e *Expr) UnmarshalJSON(text []byte) error {
	var value any
	if err := json.Unmarshal(text, &value); err != nil {
		return err
	}
	switch value := value.(type) {
	case float64:
		if *e = Expr(bytes.TrimSpace(text)); value == float64(int32(value)) { // scripts print 12.0
			*e = Expr(strconv.Itoa(int(value)))
		}
	case string:
		if *e = Expr(value); value == "" {
			return errors.New("the expression is empty")
		}
	default:
		return errors.New(`expected a number or an expression in quotes, such as "count > 0"`)
	}
	return nil
}

// MarshalJSON implements [json.Marshaler].
func (e Expr) MarshalJSON() ([]byte, error) {
	if n, err := strconv.Atoi(string(e)); err == nil && strconv.Itoa(n) == string(e) {
		return []byte(e), nil
	}
	return marshal(string(e))
}

// Exprs is a list of expressions. JSON may give a list of one without its brackets.
type Exprs []Expr

// UnmarshalJSON implements [json.Unmarshaler].
func (e *Exprs) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		return json.Unmarshal(text, (*[]Expr)(e))
	}
	*e = make(Exprs, 1)
	return (*e)[0].UnmarshalJSON(text)
}

// MarshalJSON implements [json.Marshaler].
func (e Exprs) MarshalJSON() ([]byte, error) {
	if len(e) == 1 {
		return e[0].MarshalJSON()
	}
	return marshal([]Expr(e))
}

// marshal is [json.Marshal] without the escapes for HTML, which would hide the operators.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
