package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/mesh"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

func init() { subcommands = append(subcommands, buildCommand) }

func buildCommand() *cobra.Command {
	var (
		opts        build.Options
		layout, dir string
	)
	cmd := &cobra.Command{
		Use:     "build MESH --layout NAME -o DIR",
		Short:   "Build a tree over an OBJ or glTF mesh, and save it as a capture",
		Example: "  bvhcheck build bunny.obj --layout xe-rtas -o bunny",
		Args:    oneArgument("MESH"),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if layout == "" || dir == "" {
				return usagef("build needs --layout and -o")
			}
			if opts.Layout, err = capture.LayoutByName(layout); err != nil {
				return usageError{err}
			}
			// A build of nothing judges the options, before a large mesh is read.
			if _, err := build.New(context.Background(), nil, opts); err != nil {
				return usageError{err}
			}
			return buildMesh(cmd, args[0], dir, opts)
		},
	}
	cmd.Flags().StringVar(&layout, "layout", "", "the layout's `NAME`: xe-rtas or tinybvh")
	cmd.Flags().StringVarP(&dir, "output", "o", "", "the capture's folder, `DIR`; a capture that is there is replaced")
	cmd.Flags().IntVar(&opts.Version, "layout-version", 0, "the format version `N` of xe-rtas: 1 (the default) or 2")
	cmd.Flags().Float64Var(&opts.Splits, "splits", 0, "cut large triangles, with a `BUDGET` of so many further references for each")
	return cmd
}

func buildMesh(cmd *cobra.Command, path, dir string, opts build.Options) error {
	progress := startProgress(cmd, "reading the mesh")
	defer progress.stop()
	m, err := mesh.Load(path)
	if err != nil {
		return err
	}
	progress.update("building", 0)
	opts.Name = structureName(path)
	tree, err := build.New(cmd.Context(), []bvh.Geometry{m.Geometry()}, opts)
	if err != nil {
		return err
	}
	progress.update("writing the capture", 0)
	scene := &bvh.Scene{Structures: []bvh.Structure{tree.Structure}}
	if err := uninterrupted(func() error { return capture.Write(dir, scene) }); err != nil {
		return err
	}
	progress.stop()
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %d triangles, %d bytes of %s nodes\n",
		plain.Text(dir), len(m.Indices)/3, tree.Structure.Nodes.Size(), opts.Layout.Name())
	return err
}

func structureName(path string) string {
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return cmp.Or(strings.ToValidUTF8(name, "_"), "mesh")
}
