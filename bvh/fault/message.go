package fault

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// Message says what the record found and what was expected.
// It leaves out the structure and the offset.
func (r *Record) Message() string {
	info := r.Code.Info()
	if info.message == "" {
		return info.Meaning
	}
	var text strings.Builder
	for rest := info.message; rest != ""; {
		var literal, placeholder string
		literal, rest, _ = strings.Cut(rest, "{")
		placeholder, rest, _ = strings.Cut(rest, "}")
		text.WriteString(literal)
		text.WriteString(r.expand(placeholder))
	}
	return text.String()
}

// VUID returns the Vulkan rule that the record breaks, or "".
// It applies only where the inputs follow Vulkan's rules.
func (r *Record) VUID() string {
	switch info := r.Code.Info(); {
	case info.vuid != nil:
		return info.vuid(r)
	case len(info.VUIDs) == 1:
		return info.VUIDs[0]
	}
	return ""
}

// expand gives the text of a placeholder: a field's name, then perhaps a colon and a style.
func (r *Record) expand(placeholder string) string {
	name, style, _ := strings.Cut(placeholder, ":")
	switch name {
	case "":
		return ""
	case "primitive":
		return r.name("primitive", r.Primitive)
	case "instance":
		return r.name("instance", r.Primitive)
	case "vertex":
		return r.name("vertex", r.Vertex)
	case "subject":
		return r.subject()
	case "geometry":
		if r.Geometry == None {
			return "the structure"
		}
		return fmt.Sprint("geometry ", r.Geometry)
	case "related":
		return fmt.Sprintf("%#x", uint64(r.RelatedHigh)<<32|uint64(r.Related))
	case "detail":
		return styled(r.Detail, style)
	case "found":
		return styled(r.Found, style)
	case "expected":
		return styled(r.Expected, style)
	case "count":
		return styled(r.Count, style)
	}
	return "{" + placeholder + "}"
}

// subject names the input that a record is about, as closely as it can.
func (r *Record) subject() string {
	switch {
	case r.Vertex != None:
		return r.name("vertex", r.Vertex)
	case r.Primitive != None:
		return r.name("primitive", r.Primitive)
	}
	return r.expand("geometry")
}

func (r *Record) name(noun string, index uint32) string {
	switch {
	case index == None:
		return "an unnumbered " + noun
	case r.Geometry == None:
		return fmt.Sprint(noun, " ", index)
	}
	return fmt.Sprintf("%s %d of geometry %d", noun, index, r.Geometry)
}

func styled(v uint32, style string) string {
	axis := "xyz"[v%3:][:1]
	switch style {
	case "hex":
		return fmt.Sprintf("%#x", v)
	case "signed":
		return fmt.Sprint(int32(v))
	case "float":
		return strconv.FormatFloat(float64(math.Float32frombits(v)), 'g', -1, 32)
	case "field":
		return Field(v).String()
	case "type":
		return bvh.GeometryType(v).String()
	case "axis":
		return axis
	case "face":
		return [2]string{"min ", "max "}[v/3%2] + axis
	case "corner":
		return fmt.Sprintf("%s of corner %d", axis, v/3)
	case "entry":
		return fmt.Sprintf("row %d, column %d", v/4, v%4)
	case "primitives":
		return counted(v, "primitive", "primitives")
	case "entries":
		return counted(v, "entry", "entries")
	}
	return fmt.Sprint(v)
}

func counted(n uint32, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
