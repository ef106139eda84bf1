// Package mesh reads triangle meshes from Wavefront OBJ, glTF and GLB files.
//
// Only positions and triangles are kept. Nothing is welded, reordered or
// dropped, so that primitive indices mean what they meant to the program that
// built a tree over the same file.
package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// Mesh is an indexed triangle mesh.
type Mesh struct {
	Vertices [][3]float32
	Indices  []uint32 // three for each triangle
}

// Geometry returns the mesh as the input of a build. It shares the mesh's memory.
func (m *Mesh) Geometry() bvh.Geometry {
	return bvh.Geometry{
		Type:     bvh.Triangles,
		Vertices: bvh.ArrayOf(m.Vertices, bvh.Float32x3),
		Indices:  bvh.ArrayOf(m.Indices, bvh.Uint32),
	}
}

// Load reads an OBJ, glTF or GLB file, told by its content. A file with no
// triangle is an error.
//
// An OBJ file's faces are taken in order, and a polygon becomes a fan around its
// first corner. A glTF file's default scene is flattened into world space, and
// its buffers must lie in the file's own folder or below it.
func Load(path string) (*Mesh, error) {
	folder := filepath.Dir(path)
	data, err := readRegular(path, os.Stat, os.ReadFile)
	if err != nil {
		return nil, err
	}
	m, err := parse(data, func(name string) ([]byte, error) {
		root, err := os.OpenRoot(folder)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		return readRegular(filepath.FromSlash(name), root.Stat, root.ReadFile)
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// readRegular refuses pipes and devices, which may never end.
func readRegular(name string, stat func(string) (fs.FileInfo, error), read func(string) ([]byte, error)) ([]byte, error) {
	info, err := stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	case info.Size() > bvh.MaxBufferSize:
		return nil, fmt.Errorf("%s has %d bytes; the limit is %d", name, info.Size(), int64(bvh.MaxBufferSize))
	}
	return read(name)
}

// readFunc reads a file that a glTF document names.
type readFunc func(name string) ([]byte, error)

func parse(data []byte, read readFunc) (*Mesh, error) {
	m, err := parseByContent(data, read)
	if err == nil && len(m.Indices) == 0 {
		return nil, errors.New("the mesh has no triangles")
	}
	return m, err
}

func parseByContent(data []byte, read readFunc) (*Mesh, error) {
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		return parseGLB(data, read)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return parseGLTF(text, nil, read)
	}
	return parseOBJ(text)
}
