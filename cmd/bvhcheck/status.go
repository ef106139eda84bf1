package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/plain"
)

// The exit statuses.
const (
	statusValid   = 0
	statusInvalid = 1
	statusUsage   = 2
	statusFailed  = 3
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// usageError blames the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// statusOf takes any error but the two above to mean that the work could not be done.
func statusOf(err error) int {
	if err == nil {
		return statusValid
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return statusUsage
	}
	return statusFailed
}

// verdict is what a command returns once it has printed a report.
func verdict(report *check.Report) error {
	if report.Valid {
		return nil
	}
	return exitStatus(statusInvalid)
}

// complain indents further lines, so that a file's name cannot pass for a message of its own.
func complain(stderr io.Writer, err error) {
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	for i, line := range lines {
		lines[i] = plain.Text(strings.TrimPrefix(line, "\t"))
	}
	fmt.Fprintln(stderr, "bvhcheck:", strings.Join(lines, "\n  "))
}

// oneArgument demands one argument, and names it when it is missing.
func oneArgument(name string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, not %d", cmd.Name(), name, len(args))
		}
		return nil
	}
}
