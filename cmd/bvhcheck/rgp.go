package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check/rgp"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func init() { subcommands = append(subcommands, rgpCommand) }

// maxProfileSize is where the offsets of the older container end, even if they are taken as unsigned.
const maxProfileSize = 1 << 32

func rgpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rgp FILE",
		Short: "List and check the ray tracing in a Radeon GPU Profiler capture",
		Long: `List each queue's builds, copies and traces with their barriers and labels, and
each code object's stages and resources. Find traces that follow a build with no
barrier, unbalanced markers, impossible stage mappings and oversized LDS.

FILE is an .rgp capture or a bare code object.`,
		Example: "  bvhcheck rgp frame.rgp",
		Args:    oneArgument("FILE"),
	}
	format, severities := addFormatFlag(cmd), addPolicyFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		policy, err := severities.policy()
		if err != nil {
			return err
		}
		file, err := mapped.Open(args[0], maxProfileSize)
		if err != nil {
			return err
		}
		defer closeInput(file, args[0], &err)
		report, err := rgp.Check(cmd.Context(), file.Bytes, rgp.Options{Policy: policy})
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		if err := format.print(cmd, report); err != nil {
			return err
		}
		return verdict(&report.Report)
	}
	return cmd
}
