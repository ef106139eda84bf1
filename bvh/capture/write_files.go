package capture

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh"
)

const (
	// maxSeparateFiles is the most files that Write makes. A scene that needs
	// more goes into one, since each file costs a wait for the disk.
	maxSeparateFiles = 256
	// packedAlignment keeps records as aligned in that file as in one of their own.
	packedAlignment = 64
)

// span identifies a buffer's memory.
type span struct {
	start uintptr
	size  int
}

func spanOf(data []byte) span {
	if len(data) == 0 {
		return span{}
	}
	return span{uintptr(unsafe.Pointer(unsafe.SliceData(data))), len(data)}
}

// piece is a distinct buffer of the scene, and its place in a file.
type piece struct {
	data      []byte
	structure string // of its first use, which names the file
	role      string
	order     int
	file      *outputFile
	offset    int64
}

// outputFile holds pieces in ascending order. They may overlap.
type outputFile struct {
	name   string
	pieces []*piece
	size   int64
}

func (f *outputFile) add(p *piece, offset int64) {
	p.file, p.offset = f, offset
	f.pieces = append(f.pieces, p)
	f.size = max(f.size, offset+int64(len(p.data)))
}

func (f *outputFile) writeTo(w io.Writer) error {
	var padding [packedAlignment]byte
	var written int64
	for _, p := range f.pieces {
		if p.offset > written {
			if _, err := w.Write(padding[:p.offset-written]); err != nil {
				return err
			}
			written = p.offset
		}
		fresh := p.data[min(written-p.offset, int64(len(p.data))):]
		if _, err := w.Write(fresh); err != nil {
			return err
		}
		written += int64(len(fresh))
	}
	return nil
}

// filePlan tells where each buffer of a scene is written.
type filePlan struct {
	list   []*outputFile
	pieces map[span]*piece
}

// planFiles gives each run of overlapping buffers a file, under a name that
// none of existing has. The plan does not depend on where memory happens to lie.
func planFiles(scene *bvh.Scene, existing []fs.DirEntry) (*filePlan, error) {
	plan := &filePlan{pieces: map[span]*piece{}}
	for i := range scene.Structures {
		if err := plan.collect(&scene.Structures[i]); err != nil {
			return nil, err
		}
	}
	type run struct {
		file  *outputFile
		start uintptr
		first *piece
	}
	var runs []run
	for _, p := range slices.SortedFunc(maps.Values(plan.pieces), func(a, b *piece) int {
		return cmp.Compare(spanOf(a.data).start, spanOf(b.data).start)
	}) {
		start := spanOf(p.data).start
		if n := len(runs); n == 0 || start >= runs[n-1].start+uintptr(runs[n-1].file.size) {
			runs = append(runs, run{new(outputFile), start, p})
		}
		last := &runs[len(runs)-1]
		last.file.add(p, int64(start-last.start))
		if p.order < last.first.order {
			last.first = p
		}
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.first.order, b.first.order) })

	taken := names{manifestName: true}
	for _, entry := range existing {
		taken[strings.ToLower(entry.Name())] = true
	}
	if len(runs) <= maxSeparateFiles {
		for _, r := range runs {
			r.file.name = taken.claim(r.first.structure, r.first.role)
			plan.list = append(plan.list, r.file)
		}
		return plan, nil
	}
	packed := &outputFile{name: taken.claim("buffers", "bin")}
	for _, r := range runs {
		base := (packed.size + packedAlignment - 1) / packedAlignment * packedAlignment
		for _, p := range r.file.pieces {
			packed.add(p, base+p.offset)
		}
	}
	plan.list = []*outputFile{packed}
	return plan, nil
}

// collect adds the buffers of s.
func (plan *filePlan) collect(s *bvh.Structure) (err error) {
	buffer := func(role string, b bvh.Buffer) {
		if handle, _ := b.Device(); handle != nil {
			err = fmt.Errorf("structure %q has its %s in device memory; read the buffer back first", s.Name, role)
		} else if key := spanOf(b.Bytes()); b.Present() && plan.pieces[key] == nil {
			plan.pieces[key] = &piece{data: b.Bytes(), structure: s.Name, role: role, order: len(plan.pieces)}
		}
	}
	array := func(role string, a bvh.Array) {
		buffer(role, a.Buffer)
		buffer("count", a.StoredCount)
	}
	buffer("nodes", s.Nodes)
	array("primitives", s.Primitives)
	for _, name := range slices.Sorted(maps.Keys(s.Buffers)) {
		buffer(name, s.Buffers[name])
	}
	for i := range s.Geometries {
		g := &s.Geometries[i]
		array("vertices", g.Vertices)
		array("indices", g.Indices)
		array("boxes", g.Boxes)
		array("maxima", g.Maxima)
		array("instances", g.Instances)
	}
	return err
}

// reference returns the place of a buffer, or nil for an absent one.
func (plan *filePlan) reference(b bvh.Buffer) *reference {
	if !b.Present() {
		return nil
	}
	p := plan.pieces[spanOf(b.Bytes())]
	r := &reference{File: &p.file.name, Offset: p.offset}
	if p.offset+b.Size() != p.file.size {
		r.Size = new(b.Size())
	}
	return r
}

func (plan *filePlan) array(a bvh.Array) *reference {
	r := plan.reference(a.Buffer)
	if r == nil {
		return nil
	}
	r.Count, r.StoredCount = new(a.Count), plan.reference(a.StoredCount)
	if a.Format != 0 {
		r.Format = a.Format.String()
	}
	if a.Stride != a.Format.Size() || a.Stride == 0 {
		r.Stride = new(a.Stride)
	}
	return r
}

// names holds the file names in use, in lower case, as some file systems see them.
type names map[string]bool

var (
	unportable    = regexp.MustCompile(`^-|[^A-Za-z0-9_-]+`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d|)$`)
)

// claim returns a free name, like stem.extension, that every system accepts.
func (taken names) claim(stem, extension string) string {
	portable := func(s string) string {
		return windowsDevice.ReplaceAllString(unportable.ReplaceAllString(s[:min(len(s), 48)], "_"), "${1}_")
	}
	stem, extension = portable(stem), portable(extension)
	name := stem + "." + extension
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s.%d.%s", stem, n, extension)
	}
	taken[strings.ToLower(name)] = true
	return name
}
