package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/bvh/custom"
)

func init() { subcommands = append(subcommands, layoutsCommand) }

func layoutsCommand() *cobra.Command {
	var described []string
	for _, layout := range capture.Layouts() {
		if _, ok := layout.(*custom.Layout); ok {
			described = append(described, layout.Name())
		}
	}
	return &cobra.Command{
		Use:   "layouts [NAME]",
		Short: "List the built-in layouts, or print one's description to start your own from",
		Example: "  bvhcheck layouts\n  bvhcheck layouts pbrt > mine.json\n" +
			"  bvhcheck check --layout mine.json --mesh model.obj nodes.bin",
		ValidArgsFunction: cobra.FixedCompletions(described, cobra.ShellCompDirectiveNoFileComp),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch len(args) {
			case 0:
				return listLayouts(cmd.OutOrStdout())
			case 1:
				return printLayout(cmd.OutOrStdout(), args[0])
			}
			return usagef("layouts takes at most one NAME")
		},
	}
}

func listLayouts(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, layout := range capture.Layouts() {
		if described, ok := layout.(*custom.Layout); ok {
			fmt.Fprintf(table, "%s\tdescription\t%s\n", layout.Name(), described.Description().About)
		} else {
			fmt.Fprintf(table, "%s\tdecoder\t%s\n", layout.Name(), aboutDecoders[layout.Name()])
		}
	}
	return table.Flush()
}

var aboutDecoders = map[string]string{
	"amd-rra":      "AMD's RT IP 1.1 and 2.0, as Radeon Raytracing Analyzer traces hold them",
	"cwbvh":        "tinybvh's BVH8_CWBVH: compressed 8-wide nodes",
	"cwbvh-biased": "compressed 8-wide nodes whose exponents are biased by 127",
	"lavapipe":     "Mesa's Vulkan driver for the CPU",
	"radv":         "Mesa's Vulkan driver for AMD GPUs",
	"tinybvh":      "tinybvh's BVH: binary nodes of 32 bytes",
	"tinybvh4":     "tinybvh's BVH4_GPU: 4-wide nodes with triangles between them",
	"xe-anv":       "Intel Xe, as Mesa's Vulkan driver builds it",
	"xe-grl":       "Intel Xe, as GRL builds it",
	"xe-rtas":      "Intel Xe, as the Level Zero and Embree builder writes it",
}

func printLayout(w io.Writer, name string) error {
	layout, err := capture.LayoutByName(name)
	if err != nil {
		return usageError{err}
	}
	described, ok := layout.(*custom.Layout)
	if !ok {
		return usagef("the layout %s is decoded by code, and has no description; 'bvhcheck layouts' lists those that have one", name)
	}
	_, err = io.WriteString(w, described.Text())
	return err
}
