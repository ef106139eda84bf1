// Command bvhcheck tells whether a built BVH can make rays miss, hang or crash,
// and where. Run "bvhcheck help", or see docs/command.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/internal/mapped"
)

// subcommands is filled by the init function of each subcommand's file.
// What a subcommand's RunE returns sets the exit status: see [statusOf].
var subcommands []func() *cobra.Command

func main() {
	os.Exit(run(interruptible(), os.Args[1:], os.Stdout, os.Stderr))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "bvhcheck",
		Short: "Check ray-tracing BVHs",
		Long: `bvhcheck tells whether a built BVH can make rays miss, hang or crash, and where.

Exit status: 0 no error; 1 errors found; 2 wrong usage; 3 could not check.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	for _, subcommand := range subcommands {
		root.AddCommand(subcommand())
	}
	return root
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	defer func() {
		// The runtime would exit with 2, which here blames the user.
		if cause := recover(); cause != nil {
			fmt.Fprintf(stderr, "bvhcheck: internal error: %v\n%s", cause, debug.Stack())
			status = statusFailed
		}
	}()
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := false
	for _, cmd := range root.Commands() {
		work := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			started = true
			return mapped.Guard(func() error { return work(cmd, args) })
		}
	}
	if len(args) == 0 {
		root.SetOut(stderr)
		_ = root.Help()
		return statusUsage
	}

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
	case !started: // cobra refused the command line
		err = usageError{err}
	case errors.Is(err, context.Canceled):
		err = errInterrupted
	}
	if _, told := errors.AsType[exitStatus](err); err != nil && !told {
		complain(stderr, err)
	}
	if status = statusOf(err); status == statusUsage {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return status
}
