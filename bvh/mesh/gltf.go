package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

const glbMagic = "glTF"

// A small document can describe a vast mesh, by placing one mesh many times or
// by leaving an accessor without data. So the vertices and triangles that it may
// expand to are limited to a fixed allowance, plus some for each byte read.
const (
	freeElements    = 1 << 24
	elementsPerByte = 16
)

// documentLimits keep a few bytes of JSON from each costing a large struct. They grow with its size,
// since a CAD model has ten objects for each of its many parts. One string may hold a whole buffer,
// and some exporters write names in a code page.
func documentLimits(size int) textfile.JSONLimits {
	return textfile.JSONLimits{Token: textfile.MaxJSONSize, Values: 1<<24 + size/8, Objects: max(1<<20, size/24), AnyBytes: true}
}

// maxBuffers allows for exporters that write a file for each accessor.
const maxBuffers = 1 << 17

// unreadableExtensions change how positions are stored or placed.
var unreadableExtensions = []string{
	"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing",
}

// gltfReader flattens a document. It loads buffers itself, since the library's
// decoder allocates whatever length a file claims.
type gltfReader struct {
	doc    gltf.Document
	binary []byte // the second chunk of a GLB
	read   readFunc

	buffers   map[int][]byte
	files     map[string][]byte
	bytesRead int64
}

func parseGLB(data []byte, read readFunc) (*Mesh, error) {
	const headerSize, chunkHeaderSize = 12, 8
	if len(data) < headerSize {
		return nil, errors.New("the GLB header is cut short")
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, fmt.Errorf("GLB version %d is not supported; expected 2", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length < headerSize || length > int64(len(data)) {
		return nil, fmt.Errorf("the GLB header gives a length of %d bytes, but the file has %d", length, len(data))
	}
	var text, bin []byte
	for rest := data[headerSize:length]; len(rest) >= chunkHeaderSize; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeaderSize])
		if rest = rest[chunkHeaderSize:]; size > int64(len(rest)) {
			return nil, fmt.Errorf("the GLB chunk %q has %d bytes, but only %d are left", kind, size, len(rest))
		}
		if kind == "JSON" && text == nil {
			text = rest[:size]
		} else if kind == "BIN\x00" && bin == nil {
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if len(text) > textfile.MaxJSONSize { // before its padding is searched
		return nil, fmt.Errorf("the GLB's JSON has %d bytes, more than the limit of %d MiB", len(text), textfile.MaxJSONSize>>20)
	}
	// Some exporters pad the text with zeros instead of spaces.
	return parseGLTF(bytes.TrimRight(text, "\x00"), bin, read)
}

func parseGLTF(text, bin []byte, read readFunc) (*Mesh, error) {
	r := gltfReader{
		binary: bin, read: read, bytesRead: int64(len(text) + len(bin)),
		buffers: map[int][]byte{}, files: map[string][]byte{},
	}
	root, err := documentLimits(len(text)).Parse("", text)
	if err != nil {
		return nil, err
	}
	// encoding/json panics if its text changes, as a mapped file can.
	if err := json.Unmarshal(bytes.Clone(root.Raw()), &r.doc); err != nil {
		return nil, fmt.Errorf("not a glTF 2 document: %w", err)
	}
	if n := len(r.doc.Buffers); n > maxBuffers {
		return nil, fmt.Errorf("the document has %d buffers, more than the limit of %d", n, maxBuffers)
	}
	for _, name := range r.doc.ExtensionsRequired {
		if slices.Contains(unreadableExtensions, name) {
			return nil, fmt.Errorf("the extension %s is not supported; export the mesh without it", name)
		}
	}
	placements, err := r.placements()
	if err != nil {
		return nil, err
	}
	return r.flatten(placements)
}

func (r *gltfReader) flatten(placements []placement) (*Mesh, error) {
	// The scene is measured before any of it is decoded.
	var total size
	sizes := map[int]size{}
	for _, p := range placements {
		own, ok := sizes[p.mesh]
		if !ok {
			var err error
			if own, err = r.measure(p.mesh); err != nil {
				return nil, fmt.Errorf("mesh %d: %w", p.mesh, err)
			}
			sizes[p.mesh] = own
		}
		if total = total.plus(own); total.elements() > bvh.MaxPrimitives {
			break
		}
	}
	if limit := min(freeElements+elementsPerByte*r.bytesRead, bvh.MaxPrimitives); total.elements() > limit {
		return nil, fmt.Errorf("the scene expands to more than %d vertices and triangles, which is the limit for %d bytes of input", limit, r.bytesRead)
	}

	world := total.newMesh()
	meshes := map[int]*Mesh{} // in their own space
	for _, p := range placements {
		if meshes[p.mesh] == nil {
			meshes[p.mesh] = sizes[p.mesh].newMesh()
			if err := r.decode(meshes[p.mesh], r.doc.Meshes[p.mesh]); err != nil {
				return nil, fmt.Errorf("mesh %d: %w", p.mesh, err)
			}
		}
		p.appendTo(world, meshes[p.mesh])
	}
	return world, nil
}

type size struct{ vertices, triangles int64 }

func (s size) plus(t size) size { return size{s.vertices + t.vertices, s.triangles + t.triangles} }

func (s size) elements() int64 { return s.vertices + s.triangles }

func (s size) newMesh() *Mesh {
	return &Mesh{Vertices: make([][3]float32, 0, s.vertices), Indices: make([]uint32, 0, 3*s.triangles)}
}

// positionsOf returns a primitive's accessor of positions, if it has any and is made of triangles.
func positionsOf(primitive *gltf.Primitive) (accessor int, ok bool) {
	accessor, ok = primitive.Attributes[gltf.POSITION]
	return accessor, ok && slices.Contains(triangleModes, primitive.Mode)
}

// measure returns the size that decode will give a mesh.
func (r *gltfReader) measure(index int) (s size, err error) {
	source, err := item(r.doc.Meshes, "mesh", index)
	if err != nil {
		return s, err
	}
	seen := map[int]bool{}
	for _, primitive := range source.Primitives {
		if primitive == nil {
			return s, errors.New("a primitive is null")
		}
		accessor, ok := positionsOf(primitive)
		if !ok {
			continue
		}
		corners, err := r.count(accessor)
		if !seen[accessor] {
			s.vertices, seen[accessor] = s.vertices+corners, true
		}
		if err == nil && primitive.Indices != nil {
			corners, err = r.count(*primitive.Indices)
		}
		if err != nil {
			return s, err
		}
		if primitive.Mode == gltf.PrimitiveTriangles {
			s.triangles += corners / 3
		} else {
			s.triangles += max(corners-2, 0)
		}
	}
	return s, nil
}

// decode joins the primitives of a mesh that has been measured.
func (r *gltfReader) decode(m *Mesh, source *gltf.Mesh) (err error) {
	type span struct{ first, count uint32 }
	shared := map[int]span{} // primitives often share their positions
	for _, primitive := range source.Primitives {
		accessor, ok := positionsOf(primitive)
		if !ok {
			continue
		}
		vertices, ok := shared[accessor]
		if !ok {
			vertices = span{uint32(len(m.Vertices)), uint32(r.doc.Accessors[accessor].Count)}
			shared[accessor] = vertices
			if m.Vertices, err = r.appendPositions(m.Vertices, r.doc.Accessors[accessor]); err != nil {
				return fmt.Errorf("accessor %d: %w", accessor, err)
			}
		}
		corners, err := r.corners(primitive.Indices, vertices.count)
		if err != nil {
			return err
		}
		if m.Indices, err = appendTriangles(m.Indices, primitive.Mode, corners, vertices.first); err != nil {
			return err
		}
	}
	return nil
}

// corners returns a primitive's indices, which count up if it has none.
func (r *gltfReader) corners(accessor *int, vertices uint32) ([]uint32, error) {
	if accessor == nil {
		corners := make([]uint32, vertices)
		for i := range corners {
			corners[i] = uint32(i)
		}
		return corners, nil
	}
	corners, err := r.indices(r.doc.Accessors[*accessor])
	if err == nil && len(corners) > 0 && slices.Max(corners) >= vertices {
		err = fmt.Errorf("it uses vertex %d, but the primitive has %d", slices.Max(corners), vertices)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", *accessor, err)
	}
	return corners, nil
}

var triangleModes = []gltf.PrimitiveMode{gltf.PrimitiveTriangles, gltf.PrimitiveTriangleStrip, gltf.PrimitiveTriangleFan}

// appendTriangles orders each triangle's corners as the glTF specification does.
func appendTriangles(indices []uint32, mode gltf.PrimitiveMode, corners []uint32, base uint32) ([]uint32, error) {
	add := func(a, b, c int) { indices = append(indices, base+corners[a], base+corners[b], base+corners[c]) }
	if mode == gltf.PrimitiveTriangles && len(corners)%3 != 0 {
		return nil, fmt.Errorf("a list of triangles has %d corners; expected a multiple of 3", len(corners))
	}
	for i := 0; i+2 < len(corners); i++ {
		switch mode {
		case gltf.PrimitiveTriangleStrip:
			add(i, i+1+i%2, i+2-i%2)
		case gltf.PrimitiveTriangleFan:
			add(i+1, i+2, 0)
		default:
			add(i, i+1, i+2)
			i += 2
		}
	}
	return indices, nil
}

// item looks up an index that the document gave.
func item[T any](list []*T, what string, index int) (*T, error) {
	if index < 0 || index >= len(list) || list[index] == nil {
		return nil, fmt.Errorf("there is no %s %d", what, index)
	}
	return list[index], nil
}
