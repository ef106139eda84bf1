package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/internal/inspect"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

func init() { subcommands = append(subcommands, inspectCommand) }

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "inspect CAPTURE [--at OFFSET]",
		Short:   "Print a tree, or one record with its path and bytes",
		Example: "  bvhcheck inspect capture --depth 2\n  bvhcheck inspect capture --structure terrain --at 0x4a80",
		Args:    oneArgument("CAPTURE"),
	}
	files := addOpenFlags(cmd)
	at := cmd.Flags().String("at", "", "print the record at this byte `OFFSET`, in decimal or with 0x")
	name := cmd.Flags().String("structure", "", "print only the structure with this `NAME`")
	depth := cmd.Flags().Uint32("depth", 2, "without --at, print `N` levels below the root")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		offset, err := parseOffset(*at)
		if err != nil && cmd.Flags().Changed("at") {
			return usagef("--at takes a byte offset such as 128 or 0x80, not %q", *at)
		}
		opened, err := files.open(args[0])
		if err != nil {
			return err
		}
		defer closeInput(opened, args[0], &err)
		p, err := tree.Open(opened.Scene)
		if err != nil {
			return err
		}
		first, end := uint32(0), uint32(len(p.Names))
		if cmd.Flags().Changed("structure") {
			if first, err = structureNamed(opened.Scene, *name); err != nil {
				return err
			}
			end = first + 1
		}
		printed := false
		for i := first; i < end && err == nil; i++ {
			if *at != "" && uint64(offset) >= uint64(p.Structures[i].Nodes.Size) {
				continue
			}
			if printed {
				fmt.Fprintln(cmd.OutOrStdout())
			}
			if printed = true; *at == "" {
				err = inspect.Tree(cmd.Context(), cmd.OutOrStdout(), p, i, *depth)
			} else {
				err = inspect.Record(cmd.Context(), cmd.OutOrStdout(), p, i, offset)
			}
		}
		if !printed && *at != "" {
			return usagef("the offset %#x lies past the end of the nodes", offset)
		}
		return err
	}
	return cmd
}

// parseOffset does not take a leading 0 for octal, since offsets are pasted from padded columns.
func parseOffset(text string) (int64, error) {
	base := 10
	if len(text) > 2 && (text[:2] == "0x" || text[:2] == "0X") {
		text, base = text[2:], 16
	}
	offset, err := strconv.ParseUint(text, base, 63)
	return int64(offset), err
}
