package capture

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/atomicfile"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// Write saves a scene in host memory as a capture in dir, whole or not at all.
// Memory that several buffers share is written once.
//
// The folder may be new, be empty, or hold a capture. That capture is replaced,
// and files that its manifest does not name are left alone. Any other folder is
// refused, and so is a scene that [Open] could not read back.
func Write(dir string, scene *bvh.Scene) error {
	if err := write(dir, scene); err != nil {
		return fmt.Errorf("writing a capture to %s: %w", dir, err)
	}
	return nil
}

func write(dir string, scene *bvh.Scene) error {
	if scene == nil {
		return errors.New("the scene is nil")
	}
	if dir == "" {
		return errors.New("the path is empty")
	}
	dir = filepath.Clean(dir)
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return writeInto(dir, scene)
	}
	// A new folder appears only when it is complete.
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	temporary := atomicfile.TemporaryName(filepath.Dir(dir))
	if err := os.Mkdir(temporary, 0o777); err != nil {
		return withoutPath(err)
	}
	defer os.RemoveAll(temporary) // gone already after the rename
	if err := writeInto(temporary, scene); err != nil {
		return err
	}
	return os.Rename(temporary, dir)
}

// writeInto adds the new files under names that are free, and then switches to
// them by renaming the manifest. At every moment the folder is one whole capture.
func writeInto(dir string, scene *bvh.Scene) (err error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return withoutPath(err)
	}
	defer root.Close()
	entries, err := fs.ReadDir(root.FS(), ".")
	if err != nil {
		return err
	}
	var obsolete map[string]bool
	if len(entries) > 0 {
		if obsolete, err = filesOfCapture(root); err != nil {
			return fmt.Errorf("the folder is neither empty nor a capture (%s: %w)", manifestName, err)
		}
	}
	files, err := planFiles(scene, entries)
	if err != nil {
		return err
	}

	out := newFiles{root: root}
	defer func() {
		if err != nil {
			out.remove()
		}
	}()
	for _, f := range files.list {
		delete(obsolete, f.name) // the old manifest may name a file that is not there
		if err := out.create(f.name, f.writeTo); err != nil {
			return err
		}
	}
	draft := atomicfile.TemporaryName("")
	if err := out.create(draft, func(w io.Writer) error { return writeManifest(w, scene, files) }); err != nil {
		return err
	}
	written, err := open(confined{root}, draft, "the scene as a manifest", Options{})
	if err != nil {
		return err
	}
	if err := written.Close(); err != nil {
		return err
	}
	if err := root.Rename(draft, manifestName); err != nil {
		return err
	}
	for name := range obsolete {
		_ = root.Remove(name) // the new capture is whole, whatever is left of the old
	}
	return nil
}

// filesOfCapture returns the files that the manifest in root names as buffers.
// Nothing else about the old capture needs to be in order.
func filesOfCapture(root *os.Root) (map[string]bool, error) {
	old := newFolder(confined{root})
	defer old.unmap() //nolint:errcheck // Nothing was written.
	data, err := old.load(manifestName)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	return names, mapped.Guard(func() error {
		manifest, err := textfile.ParseJSON("", data)
		if err != nil {
			return err
		}
		keys, err := readHead(manifest)
		addFileNames(names, keys.Structures)
		return err
	})
}

// newFiles creates files, and can take them all back.
type newFiles struct {
	root  *os.Root
	names []string
}

func (n *newFiles) create(name string, fill func(io.Writer) error) error {
	f, err := n.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer f.Close()
	n.names = append(n.names, name)
	buffered := bufio.NewWriterSize(f, 64<<10)
	switch err := mapped.Guard(func() error { return fill(buffered) }); {
	case errors.Is(err, syscall.EFAULT): // the system, not we, touched the lost memory
		return mapped.ErrFault
	case err != nil:
		return err
	}
	return errors.Join(buffered.Flush(), f.Sync(), f.Close())
}

func (n *newFiles) remove() {
	for _, name := range n.names {
		_ = n.root.Remove(name) // the error that led here says more
	}
}
