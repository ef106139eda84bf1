package capture

import (
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/amd"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/bvh/lavapipe"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// layouts holds every built-in layout, one to a line.
var layouts = []bvh.Layout{
	amd.RADV,
	amd.RRA,
	custom.AilaLaine,
	custom.Madmann91,
	custom.PBRT,
	custom.ThreeMeshBVH,
	custom.ThreeMeshBVHV0,
	lavapipe.Layout,
	tinybvh.Binary,
	tinybvh.Wide4,
	tinybvh.CWBVH,
	tinybvh.BiasedCWBVH,
	xe.RTAS,
	xe.GRL,
	xe.ANV,
}

// describedLayout turns a layout description, from a manifest or from a file of
// its own, into a layout. It is called once for each distinct description.
func describedLayout(description textfile.Value) (bvh.Layout, error) {
	layout := new(custom.Layout)
	if err := description.Decode(layout); err != nil {
		return nil, err
	}
	return layout, nil
}

// Layouts returns the built-in layouts, sorted by name.
func Layouts() []bvh.Layout {
	return slices.SortedFunc(slices.Values(layouts), func(a, b bvh.Layout) int { return strings.Compare(a.Name(), b.Name()) })
}

// LayoutByName returns a built-in layout. The error for any other name suggests
// the right one, and matches [errors.ErrUnsupported].
func LayoutByName(name string) (bvh.Layout, error) {
	if layout := builtIn(name); layout != nil {
		return layout, nil
	}
	var names []string
	for _, layout := range Layouts() {
		names = append(names, layout.Name())
	}
	return nil, unsupportedCause{textfile.Unknown("layout", name, names)}
}

func builtIn(name string) bvh.Layout {
	for _, layout := range layouts {
		if layout.Name() == name {
			return layout
		}
	}
	return nil
}
