// Package codedocs turns the table of codes into prose: the text of
// "bvhcheck explain", and the page docs/codes.md.
package codedocs

//go:generate go test . -run TestPageIsCurrent -update

import (
	"fmt"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

type section struct{ title, text string }

func sections(info fault.Info) []section {
	all := []section{
		{"What it means", info.Meaning},
		{"What you would see", info.Symptom},
		{"Usual causes", info.Causes},
		{"What to try", info.Advice},
	}
	if len(info.VUIDs) > 0 {
		all = append(all, section{"Vulkan rules", strings.Join(info.VUIDs, ", ")})
	}
	if len(info.GRL) > 0 {
		var numbers []string
		for _, number := range info.GRL {
			numbers = append(numbers, fmt.Sprintf("%#x", number))
		}
		all = append(all, section{"GRL error codes", strings.Join(numbers, ", ")})
	}
	return all
}

func standing(info fault.Info) string {
	if info.Severity == fault.Off {
		return fmt.Sprintf("off by default, code %d", info.Code)
	}
	return fmt.Sprintf("%s, code %d", info.Severity, info.Code)
}

// Text explains one code for a terminal.
func Text(code fault.Code) string {
	const width = 80
	var b strings.Builder
	fmt.Fprintf(&b, "%s (%s)\n", code, standing(code.Info()))
	for _, s := range sections(code.Info()) {
		fmt.Fprintf(&b, "\n%s\n", s.title)
		line := " "
		for word := range strings.FieldsSeq(s.text) {
			if len(line) > 1 && len(line)+1+len(word) > width {
				fmt.Fprintln(&b, line)
				line = " "
			}
			line += " " + word
		}
		fmt.Fprintln(&b, line)
	}
	return b.String()
}

const preface = `<!-- Generated from the table in bvh/fault by "go generate ./internal/codedocs". Do not edit. -->

# Codes

Every finding has a code, whose name and number never change. ` + "`bvhcheck explain CODE`" + ` prints its entry.
An **error** means that rays can go wrong or that traversal can crash. A **warning** is legal but suspect.
[The command's page](command.md#living-with-findings) tells how to ignore a code or change its severity.

`

var markdownEscaper = strings.NewReplacer("<", "&lt;", "*", `\*`)

// Page returns the text of docs/codes.md.
func Page() string {
	var families []string
	members := map[string][]fault.Code{}
	for _, code := range fault.Codes() {
		if members[code.Check()] == nil {
			families = append(families, code.Check())
		}
		members[code.Check()] = append(members[code.Check()], code)
	}
	var index, entries strings.Builder
	index.WriteString("| family | codes |\n| --- | --- |\n")
	for _, family := range families {
		fmt.Fprintf(&entries, "\n## %s\n", family)
		var links []string
		for _, code := range members[family] {
			_, short, _ := strings.Cut(code.String(), ".")
			links = append(links, fmt.Sprintf("[%s](#%s%s)", short, family, short))
			fmt.Fprintf(&entries, "\n### %s\n\n*%s*\n\n", code, standing(code.Info()))
			for _, s := range sections(code.Info()) {
				fmt.Fprintf(&entries, "- **%s:** %s\n", s.title, markdownEscaper.Replace(s.text))
			}
		}
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s |\n", family, strings.Join(links, ", "))
	}
	return preface + index.String() + entries.String()
}
