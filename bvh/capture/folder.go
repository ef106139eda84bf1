package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"syscall"
	"unicode"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

const (
	// maxMaps is half of what Linux allows a process. The Go runtime and the
	// graphics driver need some too, and crash without them.
	maxMaps = 32 << 10
	// maxUnmappable bounds a file that is read because mapping it failed, for
	// the cause may be a lack of memory.
	maxUnmappable = 256 << 20
)

// liveMaps counts the maps of all open captures.
var liveMaps atomic.Int64

// confined is a folder that no path or symbolic link leads out of.
type confined struct{ root *os.Root }

// Open does not block on a pipe, as os.Root.FS would.
func (c confined) Open(name string) (fs.File, error) {
	f, err := c.root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (c confined) Stat(name string) (fs.FileInfo, error) { return c.root.Stat(name) }

// folder loads each file of a capture once, and owns the maps.
type folder struct {
	fsys   fs.FS
	loaded map[string][]byte
	maps   []*mapped.File
	copied int64
	// expected is the part of a manifest that names the files to come, until they have been surveyed.
	expected textfile.Value
}

func newFolder(fsys fs.FS) *folder { return &folder{fsys: fsys, loaded: map[string][]byte{}} }

// has reports whether anything goes by the name, readable or not.
func (f *folder) has(name string) bool {
	_, err := fs.Stat(f.fsys, name)
	return !errors.Is(err, fs.ErrNotExist)
}

// localName turns a path as a manifest spells it into the name of a file in its folder.
func localName(written string) (string, error) {
	name := path.Clean(strings.ReplaceAll(written, `\`, "/"))
	switch {
	case written == "":
		return "", errors.New("the path is empty")
	case path.IsAbs(name), len(name) > 2 && name[1:3] == ":/":
		return "", errors.New("the path is absolute; give it relative to the manifest")
	case !fs.ValidPath(name):
		return "", errors.New("the path leads out of the capture's folder")
	}
	return name, nil
}

// named returns the bytes of a file that a manifest names.
func (f *folder) named(written string) ([]byte, error) {
	name, err := localName(written)
	var data []byte
	if err == nil {
		data, err = f.load(name)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %.200q: %w%s", written, err, f.hint(name, err))
	}
	return data, nil
}

// hint guesses why a file is missing.
func (f *folder) hint(name string, err error) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return `; write a backslash as \\, or use /`
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	// It may be a folder's name that differs. From the top, the search is no longer than the folders are deep.
	for i := range len(name) {
		if name[i] == '/' && !f.has(name[:i]) {
			name = name[:i]
			break
		}
	}
	entries, _ := fs.ReadDir(f.fsys, path.Dir(name)) // without a listing there is no hint
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if near := textfile.Nearest(path.Base(name), names); near != "" && near != path.Base(name) {
		return fmt.Sprintf("; the nearest name in the folder is %+q", near)
	}
	return ""
}

// load returns a file's bytes, which stay valid until unmap.
func (f *folder) load(name string) ([]byte, error) {
	if data, ok := f.loaded[name]; ok {
		return data, nil
	}
	file, size, err := f.open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := f.mapOrRead(file, size)
	if err != nil {
		return nil, err
	}
	f.loaded[name] = data
	return data, nil
}

// lend passes a file's bytes to use, which must not keep them.
func (f *folder) lend(name string, use func([]byte) error) error {
	short := newFolder(f.fsys)
	data, err := short.load(name)
	if err != nil {
		return fmt.Errorf("cannot read %q: %w", name, err)
	}
	err = mapped.Guard(func() error { return use(data) })
	return cmp.Or(short.unmap(), err)
}

// open opens a regular file. It looks before opening, since that alone can act
// on a device, and again after, since the file may have been swapped.
func (f *folder) open(name string) (fs.File, int64, error) {
	if err := regular(fs.Stat(f.fsys, name)); err != nil {
		return nil, 0, err
	}
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, 0, withoutPath(err)
	}
	info, err := file.Stat()
	if err := regular(info, err); err != nil {
		file.Close()
		return nil, 0, err
	}
	return file, info.Size(), nil
}

func regular(info fs.FileInfo, err error) error {
	switch {
	case err != nil:
		return withoutPath(err)
	case !info.Mode().IsRegular():
		return notRegular(info)
	}
	return nil
}

func notRegular(info fs.FileInfo) error {
	if info.IsDir() {
		return errors.New("it is a folder, not a file")
	}
	return errors.New("it is a pipe, a socket or a device, not a regular file")
}

// withoutPath drops the system call and path from an error, which callers word better.
func withoutPath(err error) error {
	pathError, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	if strings.Contains(pathError.Err.Error(), "path escapes") { // os exports no value for it
		return errors.New("a symbolic link is absolute or leads out of the capture's folder")
	}
	return pathError.Err
}

func (f *folder) mapOrRead(file fs.File, size int64) ([]byte, error) {
	if osFile, ok := file.(*os.File); ok && size >= mapped.SmallFile && liveMaps.Load() < maxMaps {
		m, err := mapped.Map(osFile)
		if err == nil {
			liveMaps.Add(1)
			f.maps = append(f.maps, m)
			return m.Bytes, nil
		}
		if size > maxUnmappable {
			return nil, fmt.Errorf("mapping its %d bytes into memory: %w", size, err)
		}
	}
	if err := f.reserve(size); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("reading its %d bytes: %w", size, withoutPath(err))
	}
	return data, nil
}

// detach hands over what has been loaded so far, which the caller unmaps.
func (f *folder) detach() *folder {
	earlier := &folder{maps: f.maps}
	f.maps = nil
	clear(f.loaded)
	return earlier
}

func (f *folder) unmap() error {
	if f == nil {
		return nil
	}
	var first error
	for _, m := range f.maps {
		first = cmp.Or(first, m.Close())
	}
	liveMaps.Add(-int64(len(f.maps)))
	f.maps, f.loaded = nil, nil
	return first
}
