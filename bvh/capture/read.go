package capture

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// manifestReader holds what the structures of one manifest share.
type manifestReader struct {
	files      *folder
	names      map[string]struct{}
	layouts    map[string]bvh.Layout // by the JSON text of "layout"
	described  map[string]bvh.Layout // by file, since a path has many spellings
	compiled   int
	option     bvh.Layout
	optionUsed bool

	// Decoding into these again and again keeps a large manifest from leaving its size in garbage.
	structureKeys readStructureKeys
	geometryKeys  geometryKeys
}

type readStructureKeys struct {
	structureKeys
	Geometries textfile.Value `json:"geometries"`
}

// isManifest reports whether the file is called like a manifest or starts like JSON.
func isManifest(from *source) bool {
	text := bytes.TrimSpace(from.text)
	return from.name == manifestName || bytes.HasPrefix(text, []byte("{")) ||
		bytes.HasPrefix(text, []byte("//")) || bytes.HasPrefix(text, []byte("/*"))
}

func readManifest(from *source) (*bvh.Scene, error) {
	defer from.files.detach().unmap() //nolint:errcheck // The scene keeps none of the manifest's text.
	root, err := textfile.ParseJSON("", from.data)
	if err != nil {
		return nil, err
	}
	if from.name != manifestName && !root.Member("structures").Present() {
		return nil, unknownKind(`the file is JSON, but has no key "structures"`)
	}
	keys, err := readHead(root)
	if err != nil {
		return nil, err
	}
	count, err := countWithinLimits(keys.Structures)
	if err != nil {
		return nil, err
	}
	from.files.expected = keys.Structures
	defer func() { from.files.expected = textfile.Value{} }()

	// Millions of "{}" must fail before they cost a structure each.
	expected := min(count, len(from.data)/32)
	r := manifestReader{
		files: from.files, option: from.layout, names: make(map[string]struct{}, expected),
		layouts: map[string]bvh.Layout{}, described: map[string]bvh.Layout{},
	}
	scene := &bvh.Scene{Partial: keys.Partial, Structures: slices.Grow([]bvh.Structure(nil), expected)}
	for v := range keys.Structures.Elements() {
		s, err := r.structure(v)
		if err != nil {
			return nil, err
		}
		scene.Structures = append(scene.Structures, s)
	}
	if r.option != nil && !r.optionUsed {
		for i := range scene.Structures {
			scene.Structures[i].Layout = r.option
		}
	}
	return scene, nil
}

// readHead reads the top-level keys, the version first: a later one may have others.
func readHead(root textfile.Value) (keys manifestKeys, err error) {
	version := root.Member("version")
	if err := version.Decode(&keys.Version); err != nil {
		return keys, err
	}
	if version.Present() && keys.Version != manifestVersion {
		return keys, version.Errorf("%w", unsupported("this release reads version %d, not %d", manifestVersion, keys.Version))
	}
	if err := root.Decode(&keys); err != nil {
		return keys, err
	}
	if !version.Present() {
		return keys, missingKey(root, "version")
	}
	if !keys.Structures.Present() {
		return keys, missingKey(root, "structures")
	}
	return keys, keys.Structures.Expect(textfile.Array)
}

func missingKey(object textfile.Value, key string) error {
	return object.Errorf("the key %q is missing", key)
}

func (r *manifestReader) structure(v textfile.Value) (s bvh.Structure, err error) {
	r.structureKeys = readStructureKeys{}
	keys := &r.structureKeys
	if err := v.Decode(keys); err != nil {
		return s, err
	}
	if keys.Name == nil {
		return s, missingKey(v, "name")
	}
	s = bvh.Structure{
		Name: *keys.Name, Params: keys.Params, Roots: keys.Roots, Address: uint64(keys.Address),
		Splits: keys.Splits, AllowUpdate: keys.AllowUpdate, HitGroups: keys.HitGroups,
	}
	if _, taken := r.names[s.Name]; taken && s.Name != "" {
		return s, v.Member("name").Errorf("an earlier structure is also called %.80q", s.Name)
	}
	r.names[s.Name] = struct{}{}
	if keys.API != "" {
		if s.API, err = bvh.ParseAPI(keys.API); err != nil {
			return s, v.Member("api").Errorf("%w", err)
		}
	}
	for i, root := range s.Roots {
		if root < 0 || i > 0 && root <= s.Roots[i-1] {
			return s, v.Member("roots").Errorf("expected ascending byte offsets, found %d at place %d", root, i)
		}
	}
	if s.Layout, err = r.layout(keys.Layout.read); err != nil {
		return s, err
	}
	if s.Layout == nil && keys.Nodes != nil {
		return s, missingKey(v, "layout")
	}
	if err := r.treeBuffers(&s, &keys.structureKeys); err != nil {
		return s, err
	}
	s.Geometries, err = r.geometryList(keys.Geometries)
	return s, err
}

func (r *manifestReader) treeBuffers(s *bvh.Structure, keys *structureKeys) (err error) {
	if s.Nodes, err = r.files.buffer(keys.Nodes); err != nil {
		return err
	}
	if s.Primitives, err = r.files.array(keys.Primitives, primitiveFormats); err != nil || keys.Buffers == nil {
		return err
	}
	s.Buffers = make(map[string]bvh.Buffer, len(keys.Buffers))
	for _, name := range slices.Sorted(maps.Keys(keys.Buffers)) {
		if s.Buffers[name], err = r.files.buffer(keys.Buffers[name]); err != nil {
			return err
		}
	}
	return nil
}

func (r *manifestReader) layout(v textfile.Value) (bvh.Layout, error) {
	source := v.Source()
	if len(source) > maxDescription {
		return nil, v.Errorf("the description is larger than the limit of %d MiB", maxDescription>>20)
	}
	if layout, ok := r.layouts[string(source)]; ok {
		return layout, nil
	}
	layout, err := r.newLayout(v)
	r.layouts[string(source)] = layout
	return layout, err
}

// compile compiles a description that has not been seen before.
func (r *manifestReader) compile(description textfile.Value) (bvh.Layout, error) {
	if r.compiled++; r.compiled > maxDescriptions {
		return nil, description.Errorf(`the capture has more than the limit of %d distinct descriptions; put what differs in "params"`, maxDescriptions)
	}
	return describedLayout(description)
}

func (r *manifestReader) newLayout(v textfile.Value) (bvh.Layout, error) {
	if v.Kind() == textfile.Object {
		return r.compile(v)
	}
	if v.Present() && v.Kind() != textfile.String {
		return nil, v.Errorf("expected a layout's name, a description or the path of one, found %s", v.Kind())
	}
	name := v.Text()
	isPath := strings.ContainsAny(name, `./\`)
	if !v.Present() || r.option != nil && (name == r.option.Name() || !isPath && builtIn(name) == nil) {
		r.optionUsed = true
		return r.option, nil
	}
	find := LayoutByName
	if isPath {
		find = r.descriptionFile
	}
	layout, err := find(name)
	if err != nil {
		return nil, v.Errorf("%w", err)
	}
	return layout, nil
}

func (r *manifestReader) descriptionFile(name string) (bvh.Layout, error) {
	data, err := r.files.named(name)
	if err != nil {
		return nil, err
	}
	name, _ = localName(name) // named has accepted it
	if layout, ok := r.described[name]; ok {
		return layout, nil
	}
	if len(data) > maxDescription {
		return nil, unsupported("%q is larger than the limit of %d MiB on a description", name, maxDescription>>20)
	}
	description, err := textfile.ParseJSON(name, data)
	if err != nil {
		return nil, err
	}
	r.described[name], err = r.compile(description)
	return r.described[name], err
}
