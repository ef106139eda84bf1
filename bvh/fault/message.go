package fault

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh"
)

// Terms is what a scene can tell about a record, and the record cannot. Any field may be left out.
type Terms struct {
	Instances bool                      // the record's geometry holds instances
	Fields    []string                  // the names of a description's fields, from [FieldDescribed] on
	Place     func(offset int64) string // spells the offset of another node
}

// Message says what the record found and what was expected.
// It leaves out the structure and the offset.
func (r *Record) Message() string { return r.MessageIn(Terms{}) }

// MessageIn is [Record.Message] in the terms of the record's structure.
func (r *Record) MessageIn(terms Terms) string {
	info := r.Code.Info()
	template := info.message
	if info.special != nil {
		template = cmp.Or(info.special(r), template)
	}
	if template == "" {
		return info.Meaning
	}
	var text strings.Builder
	for rest := template; rest != ""; {
		var literal, placeholder string
		literal, rest, _ = strings.Cut(rest, "{")
		placeholder, rest, _ = strings.Cut(rest, "}")
		text.WriteString(literal)
		text.WriteString(terms.expand(r, placeholder))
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
func (t *Terms) expand(r *Record, placeholder string) string {
	name, style, _ := strings.Cut(placeholder, ":")
	switch name {
	case "":
		return ""
	case "primitive":
		if t.Instances {
			return t.expand(r, "instance")
		}
		return r.name("primitive", r.Primitive)
	case "instance":
		return r.name("instance", r.Primitive)
	case "vertex":
		return r.name("vertex", r.Vertex)
	case "subject":
		return t.expand(r, r.subject())
	case "geometry":
		if r.Geometry == None {
			return "the structure"
		}
		return fmt.Sprint("geometry ", r.Geometry)
	case "related":
		related := uint64(r.RelatedHigh)<<32 | uint64(r.Related)
		if style == "place" && t.Place != nil {
			return t.Place(int64(related))
		}
		return fmt.Sprintf("%#x", related)
	case "detail":
		if own := r.Detail - uint32(FieldDescribed); style == "field" && own < uint32(len(t.Fields)) {
			return t.Fields[own]
		}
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

// subject returns the placeholder that names most closely the input that a record is about.
func (r *Record) subject() string {
	switch {
	case r.Vertex != None:
		return "vertex"
	case r.Primitive != None:
		return "primitive"
	}
	return "geometry"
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
