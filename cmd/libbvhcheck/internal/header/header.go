// Package header writes the part of bvhcheck.h that repeats Go's declarations: the
// error struct, the codes, and the values of the scene's enumerations.
package header

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

//go:generate go test -run TestHeaderIsCurrent -update

const (
	opening = "/* Generated from the Go declarations by \"go generate ./cmd/libbvhcheck/...\". */\n"
	closing = "/* End of the generated part. */\n"
)

// Refresh returns a header with its generated part written anew. The error struct's
// comments come from the Go file at recordPath, which declares [fault.Record].
func Refresh(header, recordPath string) (string, error) {
	before, rest, opens := strings.Cut(header, opening)
	_, after, closes := strings.Cut(rest, closing)
	if !opens || !closes {
		return "", errors.New("the header lacks the comments around its generated part")
	}
	record, err := errorStruct(recordPath)
	if err != nil {
		return "", err
	}
	var codes []constant
	for _, code := range fault.Codes() {
		codes = append(codes, constant{code.String(), uint32(code)})
	}
	parts := []string{
		before + opening, record,
		enum("Codes.", "", codes),
		enum("Severities.", "", named(func(s string) (v fault.Severity, err error) { err = v.UnmarshalText([]byte(s)); return v, err })),
		enum("The usual values of when.", "", []constant{
			{"after build", fault.AfterBuild}, {"after update", fault.AfterUpdate},
			{"before update", fault.BeforeUpdate}, {"after copy", fault.AfterCopy},
		}),
		enum("Formats of vertices, indices and records (docs/captures.md).", "FORMAT_", named(bvh.ParseFormat)),
		enum("Types of geometry.", "TYPE_", named(bvh.ParseGeometryType)),
		enum("Whose rules the inputs follow. 0 is the layout's own.", "API_", named(bvh.ParseAPI)),
		closing + after,
	}
	return strings.Join(parts, "\n"), nil
}

type constant struct {
	name  string
	value uint32
}

// named lists the values of an enumeration: those whose names parse back to them.
func named[T interface {
	~uint8 | ~uint32
	fmt.Stringer
}](parse func(string) (T, error)) (list []constant) {
	for number := range uint32(256) {
		name := T(number).String()
		if parsed, err := parse(name); err == nil && parsed == T(number) && name != "" {
			list = append(list, constant{name, number})
		}
	}
	return list
}

var separator = regexp.MustCompile(`[^A-Z0-9]`)

func enum(about, prefix string, constants []constant) string {
	var lines []string
	for _, c := range constants {
		lines = append(lines, fmt.Sprintf("    BVHCHECK_%s%s = %d", prefix, separator.ReplaceAllString(strings.ToUpper(c.name), "_"), c.value))
	}
	return fmt.Sprintf("/* %s */\nenum {\n%s\n};\n", about, strings.Join(lines, ",\n"))
}

var wordStart = regexp.MustCompile(`\B[A-Z]`)

func errorStruct(path string) (string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
	if err != nil {
		return "", err
	}
	var fields strings.Builder
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == "Record" {
			for _, field := range spec.Type.(*ast.StructType).Fields.List {
				name := strings.ToLower(wordStart.ReplaceAllString(field.Names[0].Name, "_$0"))
				fmt.Fprintf(&fields, "    uint32_t %-14s /* %s */\n", name+";", strings.TrimSpace(field.Comment.Text()))
			}
		}
	}
	return fmt.Sprintf(`/* The error struct, as the kernels write it. Its first 16 bytes are laid out as ERROR_INFO of Intel's GRL. */
typedef struct bvhcheck_error {
%s} bvhcheck_error;
#define BVHCHECK_NONE %#xu
#define BVHCHECK_MARKER %#xu
`, &fields, uint32(fault.None), uint32(fault.Marker)), nil
}
