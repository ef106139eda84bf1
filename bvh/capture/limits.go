package capture

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

const (
	// maxDescription bounds a layout description in bytes, and maxDescriptions
	// the distinct ones of a capture, each of which has to be compiled.
	maxDescription  = 1 << 20
	maxDescriptions = 1 << 10
	// maxCopied bounds the bytes of a capture that are read into memory instead of being mapped.
	maxCopied = 8 << 30
	// surveyAt is how much may be copied before the files to come are held to maxCopied.
	// Looking at each file twice would slow the captures that are nowhere near it.
	surveyAt = 64 << 20
	// maxHexText bounds the text of a dump, in all its files.
	maxHexText = 16 << 30
)

var errTooMuchCopied = fmt.Errorf("what cannot be mapped into memory passes the limit of %d GiB; put small buffers together in a few files", maxCopied>>30)

// countWithinLimits counts the structures, and refuses too large a scene before it costs memory.
func countWithinLimits(structures textfile.Value) (int, error) {
	count, trees, geometries := 0, 0, 0
	for v := range structures.Elements() {
		count, trees = count+1, trees+1
		for key, list := range v.Members() {
			switch {
			case key.Is("roots"):
				trees += max(list.Len()-1, 0)
			case key.Is("geometries"):
				if geometries += list.Len(); geometries > bvh.MaxGeometries {
					return 0, structures.Errorf("the scene has more than the limit of %d geometries", bvh.MaxGeometries)
				}
			}
		}
		if trees > bvh.MaxStructures {
			return 0, structures.Errorf("the scene has more than the limit of %d structures, where each root counts as one", bvh.MaxStructures)
		}
	}
	return count, nil
}

// addFileNames adds the files that a part of a manifest names as buffers.
func addFileNames(names map[string]bool, v textfile.Value) {
	for element := range v.Elements() {
		addFileNames(names, element)
	}
	for key, value := range v.Members() {
		if !key.Is("file") || value.Kind() != textfile.String {
			addFileNames(names, value)
		} else if name, err := localName(value.Text()); err == nil && name != manifestName {
			names[name] = true
		}
	}
}

// reserve counts size bytes that are about to be copied.
func (f *folder) reserve(size int64) error {
	if size < 0 || size > maxCopied-f.copied {
		return errTooMuchCopied
	}
	if f.copied+size > surveyAt && f.expected.Present() {
		if f.copied+f.survey() > maxCopied {
			return errTooMuchCopied
		}
		f.expected = textfile.Value{}
	}
	f.copied += size
	return nil
}

// survey returns the least that the expected files will still have to be copied for.
// It counts as if the maps that are left went to the largest.
func (f *folder) survey() (copied int64) {
	names := map[string]bool{}
	addFileNames(names, f.expected)
	var large []int64
	for name := range names {
		if _, ok := f.loaded[name]; ok {
			continue
		}
		switch info, err := fs.Stat(f.fsys, name); {
		case err != nil: // loading it will say so
		case info.Size() < mapped.SmallFile:
			copied += info.Size()
		default:
			large = append(large, min(info.Size(), maxCopied))
		}
	}
	slices.Sort(large)
	for _, size := range large[:max(0, len(large)-int(max(0, maxMaps-liveMaps.Load())))] {
		copied += size
	}
	return copied
}
