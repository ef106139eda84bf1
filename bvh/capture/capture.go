// Package capture turns files into a [bvh.Scene], and a scene into files.
//
// A capture is a folder that holds capture.json and the raw buffers that it
// names. [Open] also reads what drivers and other libraries write, and tells
// the formats apart by their content. docs/captures.md describes them all.
//
// Files may come from strangers: nothing outside a capture's folder is read,
// and a file that cannot be understood gives a [FormatError] or an
// [UnsupportedError]. Bytes that are understood and wrong still load, so that
// a check can say what is wrong with them.
package capture

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

// Options supplies what a file does not say about itself. The zero value suits
// captures and drivers' dumps.
type Options struct {
	// Layout is the layout of a bare node buffer. In a manifest it serves the
	// structures that name no layout, an unknown one or this one; if there are
	// none, it replaces the layout of them all. In any other file it replaces the
	// layout that the content tells.
	Layout bvh.Layout
	// Mesh is the path of an OBJ or glTF file that holds the inputs of a file
	// with one structure, and replaces any that the file names. It is a path of
	// the operating system, also for [OpenFS].
	Mesh string
}

// Capture is a scene and the memory maps behind it.
type Capture struct {
	// Scene's buffers are read-only, and valid until Close.
	Scene *bvh.Scene

	files *folder
}

// Close unmaps the files and sets Scene to nil. Calling it again does nothing.
// An error tells that a file has shrunk since Open: do not believe a report on it.
func (c *Capture) Close() error {
	c.Scene = nil
	return c.files.unmap()
}

// Open reads a capture's folder, its manifest, or a foreign file or dump folder.
// Large files are mapped into memory, not read.
func Open(path string, opts Options) (*Capture, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	dir, name := path, "."
	if !info.IsDir() {
		if !info.Mode().IsRegular() {
			return nil, classify(path, notRegular(info))
		}
		// The user chose this path, so its links are followed. The exception is
		// capture.json, which comes with the folder and must stay inside it.
		resolved := path
		if filepath.Base(path) != manifestName {
			if resolved, err = filepath.EvalSymlinks(path); err != nil {
				return nil, err
			}
		}
		dir, name = filepath.Dir(resolved), filepath.Base(resolved)
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return open(confined{root}, name, path, opts)
}

// OpenFS is [Open] for the folder or file called name in fsys; "." is its root.
// Symbolic links are left to fsys: [os.Root.FS] confines them, [os.DirFS] does not.
func OpenFS(fsys fs.FS, name string, opts Options) (*Capture, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	dir, base := name, "."
	if !info.IsDir() {
		dir, base = path.Dir(name), path.Base(name)
	}
	sub, err := fs.Sub(fsys, dir)
	if err != nil {
		return nil, err
	}
	return open(sub, base, name, opts)
}

// open reads the file called name in fsys, or the folder itself if name is ".".
// Errors call it shown.
func open(fsys fs.FS, name, shown string, opts Options) (*Capture, error) {
	c := &Capture{files: newFolder(fsys)}
	if name == "." && c.files.has(manifestName) {
		name, shown = manifestName, filepath.Join(shown, manifestName)
	}
	from := source{files: c.files, name: name, layout: opts.Layout}
	err := mapped.Guard(func() (err error) {
		c.Scene, err = from.read()
		return err
	})
	if err != nil {
		err = classify(shown, err)
	} else if opts.Mesh != "" {
		err = from.attachMesh(c.Scene, opts.Mesh)
	}
	if err != nil {
		_ = c.Close() // the first error says more
		return nil, err
	}
	return c, nil
}
