package main

import (
	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check"
)

func init() { subcommands = append(subcommands, statsCommand) }

// statsCommand is "check --quality" under the name that people look for.
func statsCommand() *cobra.Command {
	cmd := checkCommand()
	cmd.Use, cmd.Short = "stats [flags] PATH...", "Give counts, depth, leaf sizes, memory and SAH cost"
	cmd.Long = cmd.Short + `.

It also checks the scene, and warns of trees that are sound but slow.`
	cmd.Example = `  bvhcheck stats frame-120
  bvhcheck stats frame-120 --previous frame-0`
	quality := cmd.Flags().Lookup("quality")
	quality.Hidden = true
	_ = quality.Value.Set("true") // which a flag of type bool takes
	return cmd
}

// loadPrevious takes the fingerprint of --previous. That capture's own faults are not reported.
func (c *checkRun) loadPrevious() error {
	if c.previous == "" {
		return nil
	}
	opts := &c.checker.Options
	opts.Quality = true
	earlier := checkRun{cmd: c.cmd, opening: c.opening, checker: check.NewChecker(*opts)}
	earlier.checker.Options.Fingerprint = true
	report, err := earlier.checkPath(c.previous)
	if err == nil {
		opts.Previous = report.Fingerprint
	}
	return err
}
