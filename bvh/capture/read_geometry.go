package capture

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

func (r *manifestReader) geometryList(list textfile.Value) ([]bvh.Geometry, error) {
	if !list.Present() {
		return nil, nil
	}
	if err := list.Expect(textfile.Array); err != nil {
		return nil, err
	}
	geometries := make([]bvh.Geometry, 0, min(list.Len(), 1024)) // millions of "{}" must fail first
	for v := range list.Elements() {
		g, err := r.geometry(v)
		if err != nil {
			return nil, err
		}
		geometries = append(geometries, g)
	}
	return geometries, nil
}

func (r *manifestReader) geometry(v textfile.Value) (g bvh.Geometry, err error) {
	r.geometryKeys = geometryKeys{}
	keys := &r.geometryKeys
	if err := v.Decode(keys); err != nil {
		return g, err
	}
	if keys.Type == "" {
		return g, missingKey(v, "type")
	}
	g = bvh.Geometry{FirstVertex: keys.FirstVertex, Targets: keys.Targets, Opaque: keys.Opaque, Mask: keys.Mask}
	if g.Type, err = bvh.ParseGeometryType(keys.Type); err != nil {
		return g, v.Member("type").Errorf("%w", err)
	}
	if err := keys.fit(g.Type, v); err != nil {
		return g, err
	}
	if keys.Transform != nil {
		g.Transform = new([12]float32)
		for i, x := range keys.Transform {
			g.Transform[i] = float32(x)
		}
	}
	if g.Vertices, err = r.files.array(keys.Vertices, vertexFormats); err != nil {
		return g, err
	}
	if g.Indices, err = r.files.array(keys.Indices, indexFormats); err != nil {
		return g, err
	}
	formats := boxFormats
	if keys.Maxima != nil {
		formats = cornerFormats
	}
	if g.Boxes, err = r.files.array(keys.Boxes, formats); err != nil {
		return g, err
	}
	if g.Maxima, err = r.files.array(keys.Maxima, cornerFormats); err != nil {
		return g, err
	}
	g.Instances, err = r.files.array(keys.Instances, instanceFormats)
	return g, err
}

// fit refuses keys that the type would ignore, and the lack of one that it needs.
func (k *geometryKeys) fit(t bvh.GeometryType, v textfile.Value) error {
	own := geometryTypeKeys[t]
	for _, key := range [...]struct {
		name  string
		given bool
	}{
		{"vertices", k.Vertices != nil}, {"indices", k.Indices != nil}, {"first_vertex", k.FirstVertex != 0},
		{"transform", k.Transform != nil}, {"boxes", k.Boxes != nil}, {"maxima", k.Maxima != nil},
		{"instances", k.Instances != nil}, {"targets", k.Targets != nil},
	} {
		switch place := slices.Index(own, key.name); {
		case key.given && place < 0:
			return v.Member(key.name).Errorf("the key does not belong in a geometry of type %q", t)
		case !key.given && place == 0:
			return missingKey(v, key.name)
		}
	}
	return nil
}
