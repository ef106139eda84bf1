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
)

const glbMagic = "glTF"

// A small document can describe a vast mesh, by placing one mesh many times or
// by leaving an accessor without data. So the vertices and triangles that it may
// expand to are limited to a fixed allowance, plus some for each byte read.
const (
	freeElements    = 1 << 24
	elementsPerByte = 16
)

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
	meshes    map[int]*Mesh // in their own space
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
	// Some exporters pad the text with zeros instead of spaces.
	return parseGLTF(bytes.TrimRight(text, "\x00"), bin, read)
}

func parseGLTF(text, bin []byte, read readFunc) (*Mesh, error) {
	r := gltfReader{
		binary: bin, read: read, bytesRead: int64(len(text) + len(bin)),
		buffers: map[int][]byte{}, files: map[string][]byte{}, meshes: map[int]*Mesh{},
	}
	if err := json.Unmarshal(text, &r.doc); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
		}
		return nil, fmt.Errorf("not a glTF 2 document: %w", err)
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
	var vertices, triangles int64
	for _, p := range placements {
		if r.meshes[p.mesh] == nil {
			m, err := r.mesh(p.mesh, vertices+triangles)
			if err != nil {
				return nil, fmt.Errorf("mesh %d: %w", p.mesh, err)
			}
			r.meshes[p.mesh] = m
		}
		vertices += int64(len(r.meshes[p.mesh].Vertices))
		triangles += int64(len(r.meshes[p.mesh].Indices) / 3)
		if err := r.allow(vertices + triangles); err != nil {
			return nil, err
		}
	}
	world := &Mesh{Vertices: make([][3]float32, 0, vertices), Indices: make([]uint32, 0, 3*triangles)}
	for _, p := range placements {
		p.appendTo(world, r.meshes[p.mesh])
	}
	return world, nil
}

// allow tests a total of vertices and triangles against the limit.
func (r *gltfReader) allow(elements int64) error {
	if limit := min(freeElements+elementsPerByte*r.bytesRead, bvh.MaxPrimitives); elements > limit {
		return fmt.Errorf("the scene expands to more than %d vertices and triangles, which is the limit for %d bytes of input", limit, r.bytesRead)
	}
	return nil
}

// mesh joins a mesh's primitives. Before it, spent elements have been counted.
func (r *gltfReader) mesh(index int, spent int64) (*Mesh, error) {
	source, err := item(r.doc.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	m := new(Mesh)
	type span struct{ first, count uint32 }
	shared := map[int]span{} // primitives often share their positions
	for _, primitive := range source.Primitives {
		if primitive == nil {
			return nil, errors.New("a primitive is null")
		}
		accessor, ok := primitive.Attributes[gltf.POSITION]
		if !ok || !slices.Contains(triangleModes, primitive.Mode) {
			continue
		}
		held := spent + int64(len(m.Vertices)+len(m.Indices)/3)
		vertices, ok := shared[accessor]
		if !ok {
			positions, err := r.positions(accessor, held)
			if err != nil {
				return nil, fmt.Errorf("accessor %d: %w", accessor, err)
			}
			vertices = span{uint32(len(m.Vertices)), uint32(len(positions))}
			shared[accessor] = vertices
			m.Vertices = append(m.Vertices, positions...)
			held += int64(len(positions))
		}
		corners, err := r.corners(primitive.Indices, vertices.count, held)
		if err != nil {
			return nil, err
		}
		if m.Indices, err = appendTriangles(m.Indices, primitive.Mode, corners, vertices.first); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// corners returns a primitive's indices, which count up if it has none.
func (r *gltfReader) corners(accessor *int, vertices uint32, spent int64) ([]uint32, error) {
	if accessor == nil {
		if err := r.allow(spent + int64(vertices)/3); err != nil {
			return nil, err
		}
		corners := make([]uint32, vertices)
		for i := range corners {
			corners[i] = uint32(i)
		}
		return corners, nil
	}
	corners, err := r.indices(*accessor, spent)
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
