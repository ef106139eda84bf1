package capture

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// This file declares the manifest's keys, for reading and writing alike.

const (
	manifestName    = "capture.json"
	manifestVersion = 1
)

type manifestKeys struct {
	Schema     string         `json:"$schema"` // for editors
	Version    int64          `json:"version"`
	Partial    bool           `json:"partial"`
	Structures textfile.Value `json:"structures"`
}

// structureKeys lacks "geometries", which the reader takes one at a time.
type structureKeys struct {
	Name        *string               `json:"name"`
	Layout      layoutKey             `json:"layout,omitzero"`
	Address     address               `json:"address,omitzero"`
	Nodes       *reference            `json:"nodes,omitzero"`
	Primitives  *reference            `json:"primitives,omitzero"`
	Buffers     map[string]*reference `json:"buffers,omitzero"`
	Params      map[string]int64      `json:"params,omitzero"`
	Roots       []int64               `json:"roots,omitzero"`
	Splits      bool                  `json:"splits,omitzero"`
	AllowUpdate bool                  `json:"allow_update,omitzero"`
	HitGroups   uint32                `json:"hit_groups,omitzero"`
	API         string                `json:"api,omitzero"`
}

type geometryKeys struct {
	Type        string     `json:"type"`
	Vertices    *reference `json:"vertices,omitzero"`
	Indices     *reference `json:"indices,omitzero"`
	FirstVertex uint32     `json:"first_vertex,omitzero"`
	Transform   *[12]float `json:"transform,omitzero"`
	Boxes       *reference `json:"boxes,omitzero"`
	Maxima      *reference `json:"maxima,omitzero"`
	Instances   *reference `json:"instances,omitzero"`
	Targets     []string   `json:"targets,omitzero"`
	Opaque      *bool      `json:"opaque,omitzero"`
	Mask        *uint8     `json:"mask,omitzero"`
}

// reference names a run of bytes in a file, and how to see it as an array.
type reference struct {
	File        *string    `json:"file"`
	Offset      int64      `json:"offset,omitzero"`
	Size        *int64     `json:"size,omitzero"`
	Count       *int64     `json:"count,omitzero"`
	Stride      *int64     `json:"stride,omitzero"`
	Format      string     `json:"format,omitzero"`
	StoredCount *reference `json:"stored_count,omitzero"`

	at textfile.Value
}

func (r *reference) UnmarshalValue(v textfile.Value) error {
	if v.Kind() == textfile.String {
		return v.Errorf(`expected an object, such as {"file": %.80s}`, v.Raw())
	}
	type keysOnly reference
	r.at = v
	return v.Decode((*keysOnly)(r))
}

// layoutKey is a name, the path of a description, or a description.
type layoutKey struct {
	read    textfile.Value
	written json.RawMessage
}

func (k *layoutKey) UnmarshalValue(v textfile.Value) error {
	k.read = v
	return nil
}

func (k layoutKey) MarshalJSON() ([]byte, error) { return k.written, nil }

// address is written in hexadecimal as a string, since JSON numbers lose bits in
// most languages. A number is read too.
type address uint64

func (a *address) UnmarshalValue(v textfile.Value) error {
	if v.Kind() == textfile.Number {
		if bytes.ContainsAny(v.Source(), "eE") {
			return v.Errorf(`%.80s may have been rounded; print every digit, or a hexadecimal string`, v.Source())
		}
		return v.Decode((*uint64)(a))
	}
	if err := v.Expect(textfile.String); err != nil {
		return err
	}
	n, err := strconv.ParseUint(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(v.Text())), "0x"), 16, 64)
	if err != nil {
		return v.Errorf(`expected up to 64 bits in hexadecimal, such as "0x7f0000200000", found %.80s`, v.Raw())
	}
	*a = address(n)
	return nil
}

func (a address) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%#x", uint64(a)), nil }

// float is a number, or a string for the values that JSON lacks. A capture must
// be able to hold them, as they are what a check looks for.
type float float32

func (f *float) UnmarshalValue(v textfile.Value) error {
	if v.Kind() == textfile.String {
		if x, err := strconv.ParseFloat(v.Text(), 32); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
			*f = float(x)
			return nil
		}
	}
	return v.Decode((*float32)(f))
}

func (f float) MarshalJSON() ([]byte, error) {
	switch x := float64(f); {
	case math.IsNaN(x):
		return []byte(`"NaN"`), nil
	case math.IsInf(x, 1):
		return []byte(`"Infinity"`), nil
	case math.IsInf(x, -1):
		return []byte(`"-Infinity"`), nil
	}
	return json.Marshal(float32(f))
}

// The formats that each array may have. The first is the default.
var (
	vertexFormats = []bvh.Format{
		bvh.Float32x3, bvh.Float32x2, bvh.Float16x4, bvh.Float16x2, bvh.Snorm16x4, bvh.Snorm16x2, bvh.Unorm16x4,
		bvh.Unorm16x2, bvh.Snorm8x4, bvh.Snorm8x2, bvh.Unorm8x4, bvh.Unorm8x2, bvh.Unorm10x3,
	}
	indexFormats     = []bvh.Format{bvh.Uint32, bvh.Uint16}
	primitiveFormats = []bvh.Format{bvh.Uint32, bvh.Uint16, bvh.Uint64, bvh.Described}
	boxFormats       = []bvh.Format{bvh.AABB}
	cornerFormats    = []bvh.Format{bvh.Float32x3}
	instanceFormats  = []bvh.Format{bvh.VulkanInstance, bvh.TinyBVHInstance, bvh.Described}
)

// geometryTypeKeys lists the keys that belong to each type, the required one first.
// "type", "opaque" and "mask" belong to all.
var geometryTypeKeys = map[bvh.GeometryType][]string{
	bvh.Triangles: {"vertices", "indices", "first_vertex", "transform"},
	bvh.Quads:     {"vertices", "indices", "first_vertex", "transform"},
	bvh.AABBs:     {"boxes", "maxima"},
	bvh.Instances: {"instances", "targets"},
}
