package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// openFlags supply what a file does not say about itself.
type openFlags struct{ layout, mesh string }

func addOpenFlags(cmd *cobra.Command) *openFlags {
	o := new(openFlags)
	cmd.Flags().StringVar(&o.layout, "layout", "", "the `NAME|FILE` of the layout, built in or described, of a bare node buffer")
	cmd.Flags().StringVar(&o.mesh, "mesh", "", "the OBJ or glTF `FILE` that the tree was built from")
	return o
}

func (o *openFlags) options() (opts capture.Options, err error) {
	opts.Mesh = o.mesh
	if o.layout != "" {
		opts.Layout, err = loadLayout(o.layout)
	}
	return opts, err
}

// loadLayout takes the name of a built-in layout, or else the path of a description.
func loadLayout(word string) (bvh.Layout, error) {
	layout, unknown := capture.LayoutByName(word)
	if unknown == nil {
		return layout, nil
	}
	text, err := mapped.ReadFile(word, maxSettingsSize)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(word, `./\`) {
		return nil, usageError{unknown}
	}
	if err != nil {
		return nil, err
	}
	if layout, err = custom.Parse(text); err != nil {
		return nil, fmt.Errorf("%s: %w", word, err)
	}
	return layout, nil
}

// open opens one path. The caller closes it.
func (o *openFlags) open(path string) (*capture.Capture, error) {
	opts, err := o.options()
	if err != nil {
		return nil, err
	}
	return capture.Open(path, opts)
}

// structureNamed returns the index of the structure that --structure names.
func structureNamed(scene *bvh.Scene, name string) (uint32, error) {
	const listed = 20
	var names []string
	for i := range scene.Structures {
		if scene.Structures[i].Name == name {
			return uint32(i), nil
		}
		if i < listed {
			names = append(names, scene.Structures[i].Name)
		}
	}
	return 0, usageError{textfile.Unknown("structure", name, names)}
}

// closeInput replaces the outcome if the input turns out to have shrunk while it was read.
func closeInput(input io.Closer, path string, outcome *error) {
	if err := input.Close(); err != nil {
		*outcome = fmt.Errorf("%s: %w", path, err)
	}
}
