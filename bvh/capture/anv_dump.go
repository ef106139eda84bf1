package capture

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// With INTEL_DEBUG=bvh_blas,bvh_tlas, Mesa's ANV driver writes each build to
// bvh_dump/BVH_ANV and each refit to bvh_dump/BVH_ANV_UPDATE, as hexadecimal
// text. The folders beside those hold the builder's scratch data.

var (
	dumpFileName = regexp.MustCompile(`(?i)^[bt]las_\d+\.txt$`)
	hexDumpStart = regexp.MustCompile(`^([\s\pZ,]*(0[xX])?[[:xdigit:]]{2}){8}`)

	errNoANVHeader = unsupported("the dump starts with no header of ANV that is known. It is damaged, from a later Mesa, " +
		"or not from the folder BVH_ANV, which holds the trees. To check it anyway, name its layout (--layout)")
)

// isHexDump also takes text that is only called or laid out like a dump, so that its fault gets a line.
func isHexDump(from *source) bool {
	return hexDumpStart.Match(from.text) || len(from.text) > 0 && dumpFileName.MatchString(from.name)
}

func readHexDump(from *source) (*bvh.Scene, error) {
	nodes, err := decodeHex("", from.data)
	if err != nil {
		return nil, err
	}
	address, known := anvAddress(nodes)
	if !known && from.layout == nil {
		return nil, errNoANVHeader
	}
	return from.alone("xe-anv", bvh.Structure{Nodes: bvh.BufferOf(nodes), Address: address})
}

// readDumpFolder reads BVH_ANV, bvh_dump, or the folder that holds bvh_dump.
func readDumpFolder(from *source) (*bvh.Scene, error) {
	scene := &bvh.Scene{Partial: true}
	top := "."
	if from.files.has("bvh_dump") {
		top = "bvh_dump"
	}
	builds := path.Join(top, "BVH_ANV")
	if !from.files.has(builds) {
		builds = top
	}
	var (
		files []string
		text  int64
	)
	for _, dir := range []string{builds, path.Join(top, "BVH_ANV_UPDATE")} {
		names, err := dumpFiles(from.files.fsys, dir)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			s := bvh.Structure{Name: strings.TrimSuffix(name, path.Ext(name)), AllowUpdate: dir != builds}
			if s.AllowUpdate {
				s.Name = "update/" + s.Name
			}
			file := path.Join(dir, name)
			if info, err := fs.Stat(from.files.fsys, file); err == nil { // else loading it will say why
				text += min(info.Size(), math.MaxInt64-text)
			}
			scene.Structures, files = append(scene.Structures, s), append(files, file)
		}
	}
	if err := checkHexSize(text); err != nil {
		return nil, err
	}
	known := false
	for i, file := range files {
		s := &scene.Structures[i]
		err := from.files.lend(file, func(text []byte) error {
			nodes, err := decodeHex(file, text)
			address, ok := anvAddress(nodes)
			s.Nodes, s.Address, known = bvh.BufferOf(nodes), address, known || ok
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	switch {
	case len(scene.Structures) == 0:
		return nil, unknownKind("the folder has neither " + manifestName + " nor a dump in BVH_ANV")
	case !known && from.layout == nil:
		// One known header shows that the others are damaged, which is for a check to report.
		return nil, errNoANVHeader
	}
	layout, err := from.layoutOr("xe-anv")
	for i := range scene.Structures {
		scene.Structures[i].Layout = layout
	}
	return scene, err
}

// dumpFiles lists a folder's dumps: the bottom level first, each level by number.
func dumpFiles(fsys fs.FS, dir string) ([]string, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list %q: %w", dir, withoutPath(err))
	}
	var names []string
	for _, entry := range entries {
		if dumpFileName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	slices.SortFunc(names, func(a, b string) int {
		const lowerCase = 0x20
		return cmp.Or(cmp.Compare(a[0]|lowerCase, b[0]|lowerCase), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	return names, nil
}

// anvAddress returns the address at which a structure was built. ANV's header
// has no magic number, and its fields moved down by 8 bytes in 2026. Three sizes
// that depend on one another tell where they are.
func anvAddress(nodes []byte) (address uint64, known bool) {
	for _, at := range [...]int{48, 40} {
		if len(nodes) < at+40 {
			continue
		}
		field := func(i int) uint64 { return le.Uint64(nodes[at+8*i:]) }
		compacted, serialized, size, instances := field(0), field(1), field(2), field(3)
		if size == compacted && serialized == compacted+serializedHeaderSize+8*instances {
			return field(4), true
		}
	}
	return 0, false
}
