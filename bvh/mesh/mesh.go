// Package mesh reads triangle meshes from Wavefront OBJ, glTF and GLB files.
//
// Only positions and triangles are kept. Nothing is welded, reordered or
// dropped, so that primitive indices mean what they meant to the program that
// built a tree over the same file.
package mesh

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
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
	var files openFiles
	data, err := files.load(path, os.Stat, os.Open)
	if err != nil {
		return nil, err
	}
	var m *Mesh
	err = mapped.Guard(func() (err error) {
		m, err = parse(data, func(name string) ([]byte, error) {
			root, err := os.OpenRoot(filepath.Dir(path))
			if err != nil {
				return nil, err
			}
			defer root.Close()
			return files.load(filepath.FromSlash(name), root.Stat, root.Open)
		})
		return err
	})
	if err := cmp.Or(files.close(), err); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// A mesh's small files are copied, and so are all after maxMaps, since a process may have only so many maps.
const (
	maxMaps   = 1 << 13
	maxCopied = 512 << 20
)

type openFiles struct {
	maps   []*mapped.File
	copied int64
}

// load refuses pipes and devices, which may never end.
func (o *openFiles) load(name string, stat func(string) (fs.FileInfo, error), open func(string) (*os.File, error)) ([]byte, error) {
	info, err := stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if info.Size() < mapped.SmallFile || len(o.maps) == maxMaps {
		if info.Size() > maxCopied-o.copied {
			return nil, fmt.Errorf("the files that cannot be mapped into memory pass the limit of %d MiB; export the mesh with one buffer", maxCopied>>20)
		}
		o.copied += info.Size()
		data := make([]byte, info.Size())
		_, err := io.ReadFull(f, data)
		return data, err
	}
	file, err := mapped.Load(f, bvh.MaxBufferSize)
	if err != nil {
		return nil, err
	}
	o.maps = append(o.maps, file)
	return file.Bytes, nil
}

func (o *openFiles) close() (first error) {
	for _, file := range o.maps {
		first = cmp.Or(first, file.Close())
	}
	return first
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
	text, err := textfile.Convert(data)
	if err != nil {
		return nil, err
	}
	head := bytes.TrimSpace(text[:min(len(text), maxStatement)])
	if bytes.HasPrefix(head, []byte("{")) {
		return parseGLTF(text, nil, read)
	}
	return parseOBJ(text)
}
