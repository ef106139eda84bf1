package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check/raylog"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

func init() { subcommands = append(subcommands, replayCommand) }

// maxCounterSize allows for a counter that was saved with the rest of its allocation.
const maxCounterSize = 1 << 16

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay --log FILE [--count FILE] CAPTURE",
		Short: "Retrace a log of rays, and blame each wrong one on the tree or the traversal",
		Long: `Trace the rays of an invocation log again, against the inputs of a capture.
For each record that disagrees, say whether the tree fails to deliver the right
hit, and why, or the traversal failed to find it. Also find illegal rays and flags.`,
		Example: "  bvhcheck replay --log frame.log --count frame.count capture",
		Args:    oneArgument("CAPTURE"),
	}
	var (
		logPath, countPath string
		opts               raylog.Options
	)
	format, flags := addFormatFlag(cmd), cmd.Flags()
	flags.StringVar(&logPath, "log", "", "the record buffer, a `FILE` of 52-byte records")
	flags.StringVar(&countPath, "count", "", "the counter buffer, a `FILE` that starts with a 32-bit integer")
	opts.Mask = flags.Uint32("mask", raylog.DefaultMask, "the instance mask `N` of every ray")
	flags.Uint32Var((*uint32)(&opts.PipelineFlags), "pipeline-flags", 0, "ray flags `N` that the pipeline adds, which records leave out")
	flags.StringVar(&opts.Structure, "structure", "", "the `NAME` of the structure that the rays were traced in (default: the top level)")
	opening, severities := addOpenFlags(cmd), addPolicyFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if logPath == "" {
			return usagef("replay needs --log")
		}
		if err := opts.Validate(); err != nil {
			return usageError{err}
		}
		if opts.Policy, err = severities.policy(); err != nil {
			return err
		}
		progress := startProgress(cmd, "reading")
		defer progress.stop()
		log, err := readLog(logPath, countPath)
		if err != nil {
			return err
		}
		capture, err := opening.open(args[0])
		if err != nil {
			return err
		}
		defer closeInput(capture, args[0], &err)
		if opts.Structure != "" {
			if _, err := structureNamed(capture.Scene, opts.Structure); err != nil {
				return err
			}
		}
		opts.Progress = func(done float64) { progress.update("replaying", done) }
		report, err := raylog.Replay(cmd.Context(), capture.Scene, log, opts)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		progress.stop()
		if err := format.print(cmd, report); err != nil {
			return err
		}
		return verdict(&report.Report)
	}
	return cmd
}

func readLog(logPath, countPath string) (_ *raylog.Log, err error) {
	records, err := mapped.Open(logPath, raylog.MaxCapacity*raylog.RecordSize)
	if err != nil {
		return nil, err
	}
	defer closeInput(records, logPath, &err)
	var counter []byte
	if countPath != "" {
		if counter, err = mapped.ReadFile(countPath, maxCounterSize); err != nil {
			return nil, err
		}
	}
	log, err := raylog.Parse(records.Bytes, counter)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", logPath, err)
	}
	return log, nil
}
