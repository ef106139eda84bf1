package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh/capture"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

func init() { subcommands = append(subcommands, checkCommand) }

// checkRun is one run of "bvhcheck check".
type checkRun struct {
	cmd      *cobra.Command
	backend  backendFlag
	format   formatFlag
	open     *openFlags
	policy   *policyFlags
	profile  profile
	previous string
	html     string

	checker *check.Checker
	opening capture.Options
}

func checkCommand() *cobra.Command {
	c := &checkRun{checker: check.NewChecker(check.Options{})}
	cmd := &cobra.Command{
		Use:   "check [flags] PATH...",
		Short: "Check captures, drivers' dumps or saved trees",
		Long: `Check captures, drivers' dumps or saved trees.

A PATH is a capture's folder, its capture.json, or a foreign file or dump folder,
which is told by its content. Several paths are checked one by one.`,
		Example: `  bvhcheck check frame-120
  bvhcheck check --format json --warnings-as-errors captures/*
  bvhcheck check bunny.bvh --mesh bunny.obj`,
		RunE: func(_ *cobra.Command, paths []string) error { return c.run(paths) },
	}
	c.cmd, c.backend, c.format = cmd, addBackendFlag(cmd), addFormatFlag(cmd)
	opts, flags := &c.checker.Options, cmd.Flags()
	flags.Var((*stamp)(&opts.When), "when", "stamp the findings with a number, or after-build, before-update, after-update or after-copy")
	flags.IntVar(&opts.StackLimit, "stack-limit", 0, "object to a scene that needs more than `N` entries of traversal stack")
	flags.StringVar(&c.previous, "previous", "", "hold the scene to the rules for a refit of this `CAPTURE`; implies --quality")
	flags.BoolVar(&opts.Quality, "quality", false, "give statistics, and warn of trees that are sound but slow")
	c.open = addOpenFlags(cmd)
	flags.BoolVar(&opts.Witness, "witness", false, "give each finding that loses geometry a ray that proves it")
	flags.StringVar(&c.html, "html", "", "write a page that draws the findings to `FILE`; implies --witness")
	c.policy = addPolicyFlags(cmd)
	flags.IntVar(&opts.Threads, "threads", 0, "use at most `N` threads of the CPU (default all)")
	flags.StringVar(&c.profile.path, "profile", "", "write each pass's time to a trace `FILE` that Perfetto opens")
	return cmd
}

// prepare judges the command line, before anything slow begins.
func (c *checkRun) prepare(paths []string) (err error) {
	opts := &c.checker.Options
	switch {
	case len(paths) == 0:
		return usagef("%s needs a PATH", c.cmd.Name())
	case opts.StackLimit < 0:
		return usagef("--stack-limit must not be negative")
	case opts.Threads < 0:
		return usagef("--threads must not be negative")
	case c.html != "" && len(paths) > 1:
		return usagef("--html takes one PATH, not %d", len(paths))
	}
	if err := opts.Validate(); err != nil {
		return usageError{err}
	}
	inputs := append([]string{c.previous, c.policy.config, c.open.layout, c.open.mesh}, paths...)
	if err := errors.Join(spareInputs(c.html, pageMark, inputs...), spareInputs(c.profile.path, profileMark, inputs...)); err != nil {
		return err
	}
	opts.Witness = opts.Witness || c.html != ""
	opts.Profile = c.profile.path != ""
	if opts.Policy, err = c.policy.policy(); err != nil {
		return err
	}
	c.opening, err = c.open.options()
	return err
}

func (c *checkRun) run(paths []string) error {
	if err := c.prepare(paths); err != nil {
		return err
	}
	release, err := c.backend.open(&c.checker.Options)
	if err != nil {
		return err
	}
	defer release()
	if err := c.loadPrevious(); err != nil {
		return err
	}

	worst := statusValid
	for _, path := range paths {
		report, failure := c.checkPath(path)
		if err := c.cmd.Context().Err(); err != nil {
			return err
		}
		if err := c.print(path, report, failure, len(paths) > 1); err != nil {
			return err
		}
		if failure == nil {
			c.profile.add(&report.Run)
			failure = verdict(report)
		}
		worst = max(worst, statusOf(failure))
	}
	if err := c.profile.write(); err != nil {
		return err
	}
	return exitStatus(worst)
}

func (c *checkRun) checkPath(path string) (report *check.Report, err error) {
	progress := startProgress(c.cmd, "opening "+path)
	defer progress.stop()
	opened, err := capture.Open(path, c.opening)
	if err != nil {
		return nil, err
	}
	defer closeInput(opened, path, &err)
	progress.update("checking "+path, 0)
	c.checker.Options.Progress = progress.callback()
	err = mapped.Guard(func() (err error) {
		report, err = c.checker.Check(c.cmd.Context(), opened.Scene)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	report.Run.Path = path
	if c.html != "" {
		progress.update("drawing the page", 0)
		err = writePage(c.cmd.Context(), c.html, opened.Scene, report)
	}
	return report, err
}

// print tells what became of one path. Among several, each has a heading or a
// line of JSON even if it could not be checked, so that lines and paths match up.
func (c *checkRun) print(path string, report *check.Report, failure error, several bool) error {
	var err error
	if several && !c.format.isJSON() {
		_, err = fmt.Fprintf(c.cmd.OutOrStdout(), "== %s\n", plain.Text(path))
	}
	if failure != nil {
		complain(c.cmd.ErrOrStderr(), failure)
		if !several || !c.format.isJSON() {
			return err
		}
		report = &check.Report{Version: check.ReportVersion, Findings: []check.Finding{}, Run: check.Run{Path: path, Failure: failure.Error()}}
	}
	return errors.Join(err, c.format.print(c.cmd, report))
}
