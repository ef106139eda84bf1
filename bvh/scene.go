package bvh

import (
	"fmt"
	"slices"
	"strings"
)

// Scene is a set of structures whose instances may link to one another.
type Scene struct {
	Structures []Structure

	// Partial marks a scene that may lack structures or hold stale ones, as a
	// driver's dump does. A link that leads to no structure, or to several, is
	// then listed as not checked, and address ranges may overlap.
	Partial bool
}

// Structure is one acceleration structure and the inputs of its build.
type Structure struct {
	// Name is unique within the scene. Findings use it.
	Name string
	// Layout tells how to read Nodes. It may be nil when Nodes is absent.
	Layout Layout
	// Nodes is the tree as its builder wrote it. When it is absent, only the
	// inputs are checked.
	Nodes Buffer
	// Primitives is the second buffer of layouts that keep primitive indices or
	// triangles apart from the nodes. Without it, entry i is primitive i.
	Primitives Array
	// Buffers holds any further buffers that the layout names.
	Buffers map[string]Buffer
	// Params holds the values that a layout description leaves to each
	// structure, such as its root in a buffer that holds many trees.
	Params map[string]int64
	// Roots lists, in ascending order, the byte offsets in Nodes of several trees
	// that share the geometry. Each runs to the next. Empty means one tree.
	Roots []int64

	// Address is the device address of Nodes, or 0 if nothing links by address.
	Address uint64
	// Splits allows the builder to clip a primitive and reference it from
	// several leaves, and to open an instance.
	Splits bool
	// AllowUpdate tells that the build allowed refits.
	AllowUpdate bool
	// HitGroups is the number of entries in the shader table that this
	// structure's instances index, or 0 if it is not known.
	HitGroups uint32
	// API tells whose rules the inputs follow.
	API API

	// Geometries are the inputs, in geometry-index order. Nil means that they
	// are not known, and only the tree is checked. An empty slice means a build
	// from nothing.
	Geometries []Geometry
}

// Layout is a binary format for trees. The values come from this package's
// sub-packages, such as xe.RTAS and tinybvh.Binary. A checker refuses other
// implementations: describe a layout of your own with the package custom.
type Layout interface {
	// Name returns the layout's name in a capture manifest.
	Name() string
}

// API selects the rules that a structure's inputs must follow.
type API uint32

// The rule sets.
const (
	// DefaultAPI is the layout's own, or Vulkan where there is no layout.
	DefaultAPI API = iota
	Vulkan
	DXR
	// LevelZero's builder drops bad primitives, so they are warnings.
	// Geometry types may mix, and instances may nest.
	LevelZero
	// NoAPI is for engines: no primitive is inactive, so every NaN is an error.
	NoAPI
)

var apiNames = []string{"default", "vulkan", "dxr", "level-zero", "none"}

// String returns the API's name in a capture manifest.
func (a API) String() string { return nameOf(apiNames, uint32(a)) }

// ParseAPI is the inverse of [API.String].
func ParseAPI(name string) (API, error) {
	a, err := valueOf(apiNames, "api", name)
	return API(a), err
}

func nameOf(names []string, value uint32) string {
	if uint64(value) < uint64(len(names)) {
		return names[value]
	}
	return fmt.Sprint(value)
}

func valueOf(names []string, what, name string) (uint32, error) {
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("unknown %s %q (known: %s)", what, name, strings.Join(names, ", "))
	}
	return uint32(i), nil
}
