package capture

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// maxIndented is the most structures of a manifest that is indented for people.
// A larger one has a structure to a line, which takes half the space.
const maxIndented = 1000

// writeManifest streams the structures, so that their text is never all in memory.
func writeManifest(w io.Writer, scene *bvh.Scene, files *filePlan) error {
	partial := ""
	if scene.Partial {
		partial = ` "partial": true,`
	}
	if _, err := fmt.Fprintf(w, `{"version": %d,%s "structures": [`, manifestVersion, partial); err != nil {
		return err
	}
	separator := "\n  "
	for i := range scene.Structures {
		s := &scene.Structures[i]
		text, err := marshalStructure(s, files, len(scene.Structures) <= maxIndented)
		if err != nil {
			return fmt.Errorf("structure %q: %w", s.Name, err)
		}
		if _, err := fmt.Fprintf(w, "%s%s", separator, text); err != nil {
			return err
		}
		separator = ",\n  "
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

func marshalStructure(s *bvh.Structure, files *filePlan, indent bool) (text []byte, err error) {
	var keys struct {
		structureKeys
		Geometries []geometryKeys `json:"geometries,omitzero"`
	}
	keys.structureKeys = structureKeys{
		Name: &s.Name, Address: address(s.Address), Nodes: files.reference(s.Nodes), Primitives: files.array(s.Primitives),
		Params: s.Params, Roots: s.Roots, Splits: s.Splits, AllowUpdate: s.AllowUpdate, HitGroups: s.HitGroups,
	}
	if keys.Layout.written, err = marshalLayout(s.Layout); err != nil {
		return nil, err
	}
	if s.API != bvh.DefaultAPI {
		keys.API = s.API.String()
	}
	if s.Buffers != nil {
		keys.Buffers = map[string]*reference{}
	}
	for name, b := range s.Buffers {
		if b.Present() {
			keys.Buffers[name] = files.reference(b)
		}
	}
	if s.Geometries != nil {
		keys.Geometries = make([]geometryKeys, len(s.Geometries))
	}
	for i := range s.Geometries {
		keys.Geometries[i] = keysOfGeometry(&s.Geometries[i], files)
	}
	if indent {
		return json.MarshalIndent(&keys, "  ", "  ")
	}
	return json.Marshal(&keys)
}

// marshalLayout writes a description in full, unless it is a built-in one.
func marshalLayout(layout bvh.Layout) ([]byte, error) {
	if layout == nil {
		return nil, nil
	}
	if described, ok := layout.(json.Marshaler); ok && !reflect.DeepEqual(layout, builtIn(layout.Name())) {
		return described.MarshalJSON()
	}
	return json.Marshal(layout.Name())
}

// keysOfGeometry leaves out the fields that the geometry's type does not use.
func keysOfGeometry(g *bvh.Geometry, files *filePlan) geometryKeys {
	keys := geometryKeys{Type: g.Type.String(), Opaque: g.Opaque, Mask: g.Mask}
	switch g.Type {
	case bvh.Triangles, bvh.Quads:
		keys.Vertices, keys.Indices, keys.FirstVertex = files.array(g.Vertices), files.array(g.Indices), g.FirstVertex
		if g.Transform != nil {
			keys.Transform = new([12]float)
			for i, x := range g.Transform {
				keys.Transform[i] = float(x)
			}
		}
	case bvh.AABBs:
		keys.Boxes, keys.Maxima = files.array(g.Boxes), files.array(g.Maxima)
	case bvh.Instances:
		keys.Instances, keys.Targets = files.array(g.Instances), g.Targets
	}
	return keys
}
