package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	what    string
	options []string
}

// addChoice adds such a flag. The first option is the default.
func addChoice(cmd *cobra.Command, name, usage string, options ...string) *choice {
	c := &choice{value: options[0], what: name, options: options}
	cmd.Flags().Var(c, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func (c *choice) String() string { return c.value }

func (c *choice) Type() string { return strings.Join(c.options, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.options, value) {
		return textfile.Unknown(c.what, value, c.options)
	}
	c.value = value
	return nil
}

// printable is a result with a text form. Its JSON form is that of encoding/json.
type printable interface {
	WriteText(io.Writer) error
}

// formatFlag is --format.
type formatFlag struct{ *choice }

func addFormatFlag(cmd *cobra.Command) formatFlag {
	return formatFlag{addChoice(cmd, "format", "print for a person, or one line of JSON", "text", "json")}
}

func (f formatFlag) isJSON() bool { return f.value == "json" }

// print writes a result to standard output.
func (f formatFlag) print(cmd *cobra.Command, result printable) error {
	if f.isJSON() {
		return writeJSON(cmd.OutOrStdout(), result)
	}
	return result.WriteText(cmd.OutOrStdout())
}

// writeJSON writes one line. It also escapes the controls above ASCII and the
// direction overrides, which JSON allows and a terminal would obey.
func writeJSON(w io.Writer, value any) error {
	var raw bytes.Buffer
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	line := bytes.NewBuffer(make([]byte, 0, raw.Len()))
	for _, r := range raw.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			line.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(line, `\u%04x`, unit)
		}
	}
	_, err := line.WriteTo(w)
	return err
}
