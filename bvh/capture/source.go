package capture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

var le = binary.LittleEndian

// fileKinds lists the files that Open reads, those with the surest signs first.
var fileKinds = []struct {
	name string
	is   func(*source) bool
	read func(*source) (*bvh.Scene, error)
}{
	{"a capture: a folder with capture.json, or that file", isManifest, readManifest},
	{"an .rra trace", isTrace, readTrace},
	{"a bvh_dump folder of Mesa's ANV driver, or one file of its BVH_ANV folder", isHexDump, readHexDump},
	{"a serialized Vulkan structure of ANV, GRL, RADV or lavapipe", isSerialized, readSerialized},
	{"a file of tinybvh's BVH::Save", isTinyBVH, readTinyBVH},
	{"a file of madmann91/bvh's Bvh::serialize", isMadmann91, readMadmann91},
	{"a bare node buffer, if its layout is named (--layout)", isBare, readBare},
}

// unknownKind makes source.read list the kinds that are known.
type unknownKind string

func (e unknownKind) Error() string { return string(e) }

// source is the file or folder that is being opened.
type source struct {
	files  *folder
	name   string     // "." for the folder
	layout bvh.Layout // the caller's choice, or nil

	data []byte
	text []byte // the start of data in UTF-8, or nil if that is not text

	// triangles is the size of the mesh that the file says it was built over, or 0.
	triangles int
}

func (from *source) read() (*bvh.Scene, error) {
	scene, err := from.readByContent()
	if cause, ok := errors.AsType[unknownKind](err); ok {
		var list strings.Builder
		for _, kind := range fileKinds {
			list.WriteString("; " + kind.name)
		}
		return nil, unsupported("%s. Supported: %s", cause, list.String()[len("; "):])
	}
	return scene, err
}

func (from *source) readByContent() (scene *bvh.Scene, err error) {
	if from.name == "." {
		return readDumpFolder(from)
	}
	if from.data, err = from.files.load(from.name); err != nil {
		return nil, err
	}
	from.text = leadingText(from.data)
	for _, kind := range fileKinds {
		if kind.is(from) {
			return kind.read(from)
		}
	}
	if len(from.data) == 0 {
		return nil, unknownKind("the file is empty")
	}
	return nil, unknownKind("the file is of no known kind")
}

// leadingText returns the first page of a text file. Every tree has zero bytes
// there, so a buffer that happens to start with a brace is not taken for JSON.
func leadingText(data []byte) []byte {
	text := textfile.UTF8(data[:min(len(data), 4096)])
	if bytes.ContainsFunc(text, func(r rune) bool { return r < '\t' }) {
		return nil
	}
	return text
}

// layoutOr returns the caller's layout, or else the built-in one with the name.
func (from *source) layoutOr(name string) (bvh.Layout, error) {
	if from.layout != nil {
		return from.layout, nil
	}
	return LayoutByName(name)
}

// alone returns the scene of a file with one structure, which it names after the
// file. Whatever that structure links to is missing, so the scene is partial.
func (from *source) alone(layout string, s bvh.Structure) (scene *bvh.Scene, err error) {
	s.Name = cmp.Or(strings.TrimSuffix(from.name, path.Ext(from.name)), from.name)
	if s.Layout, err = from.layoutOr(layout); err != nil {
		return nil, err
	}
	return &bvh.Scene{Structures: []bvh.Structure{s}, Partial: true}, nil
}

func isBare(from *source) bool { return from.layout != nil }

func readBare(from *source) (*bvh.Scene, error) {
	// A mesh, or a hex listing with offsets, must not be called an invalid tree.
	if bytes.Contains(from.text, []byte("\n")) && !bytes.ContainsFunc(from.text, func(r rune) bool { return r > '~' }) {
		return nil, unknownKind("the file is text, but neither a manifest nor plain pairs of hexadecimal digits")
	}
	return from.alone("", bvh.Structure{Nodes: bvh.BufferOf(from.data)})
}

// attachMesh makes the mesh in a file the input of the scene's only structure.
func (from *source) attachMesh(scene *bvh.Scene, file string) error {
	if n := len(scene.Structures); n != 1 {
		return fmt.Errorf("the mesh %s can be the input of one structure, but there are %d", plain.Text(file), n)
	}
	m, err := mesh.Load(file)
	if err != nil {
		return err
	}
	if n := len(m.Indices) / 3; from.triangles != 0 && n != from.triangles {
		return fmt.Errorf("the mesh %s has %d triangles, but the tree was built over %d", plain.Text(file), n, from.triangles)
	}
	scene.Structures[0].Geometries = []bvh.Geometry{m.Geometry()}
	return nil
}
