package main

import (
	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
)

// openFlags supply what a file does not say about itself.
type openFlags struct{ layout, mesh string }

func addOpenFlags(cmd *cobra.Command) *openFlags {
	o := new(openFlags)
	cmd.Flags().StringVar(&o.layout, "layout", "", "the layout of a bare node buffer: `NAME|FILE`, a built-in one or a description")
	cmd.Flags().StringVar(&o.mesh, "mesh", "", "the OBJ or glTF `FILE` that the tree was built from")
	return o
}

func (o *openFlags) options() (opts capture.Options, err error) {
	opts.Mesh = o.mesh
	if o.layout != "" {
		opts.Layout, err = capture.LayoutByName(o.layout)
	}
	return opts, err
}

// open opens one path. The caller closes it.
func (o *openFlags) open(path string) (*capture.Capture, error) {
	opts, err := o.options()
	if err != nil {
		return nil, err
	}
	return capture.Open(path, opts)
}
