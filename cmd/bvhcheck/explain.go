package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/codedocs"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

func init() { subcommands = append(subcommands, explainCommand) }

func explainCommand() *cobra.Command {
	var list bool
	cmd := &cobra.Command{
		Use:               "explain CODE",
		Short:             "Tell what a code means, how it shows, its usual causes and what to try",
		Long:              "Tell what a code means, how it shows, its usual causes and what to try.\nCODE is a name, or the number in an error struct.",
		Example:           "  bvhcheck explain topology.cycle\n  bvhcheck explain --list",
		ValidArgsFunction: completeCodes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if list && len(args) == 0 {
				return listCodes(cmd.OutOrStdout())
			}
			if list || len(args) != 1 {
				return usagef("explain takes one CODE, or --list")
			}
			code, err := parseCode(args[0])
			if err != nil {
				return usageError{err}
			}
			_, err = io.WriteString(cmd.OutOrStdout(), codedocs.Text(code))
			return err
		},
	}
	cmd.Flags().BoolVar(&list, "list", false, "list every code")
	return cmd
}

func listCodes(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, code := range fault.Codes() {
		fmt.Fprintf(table, "%d\t%s\t%s\n", code, code, code.Info().Severity)
	}
	return table.Flush()
}

// parseCode takes a name or a number, and suggests a name when it knows neither.
func parseCode(word string) (fault.Code, error) {
	word = strings.TrimSpace(word)
	number, err := strconv.ParseUint(word, 0, 32)
	names := codeNames()
	near := textfile.Nearest(word, names)
	for i, code := range fault.Codes() {
		if word == names[i] || err == nil && fault.Code(number) == code {
			return code, nil
		}
		if near == "" && strings.HasSuffix(names[i], "."+word) {
			near = names[i]
		}
	}
	if near != "" {
		return 0, fmt.Errorf("unknown code %.80q (did you mean %q?)", word, near)
	}
	return 0, fmt.Errorf("unknown code %.80q ('bvhcheck explain --list' lists them)", word)
}

func codeNames() (names []string) {
	for _, code := range fault.Codes() {
		names = append(names, code.String())
	}
	return names
}

func completeCodes(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return codeNames(), cobra.ShellCompDirectiveNoFileComp
}
