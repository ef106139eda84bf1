package shaders

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// choice returns a function that runs the statement whose place a selector gives. The last
// serves the rest. Each sets the result, if there is one, in the variable value.
func choice(heading, selector string, statements map[int]string, places int) string {
	body, left := "", len(statements)
	for place := range places {
		if statement, ok := statements[place]; ok {
			if left--; left > 0 {
				body += fmt.Sprintf("if (%s == %du) { %s } else ", selector, place, statement)
			} else {
				body += "{ " + statement + " }"
			}
		}
	}
	if result, _, _ := strings.Cut(heading, " "); result != "void" {
		body = result + " value; " + body + " return value;"
	}
	return heading + " {\n\t" + body + "\n}\n"
}

// banks declares the variant's banks, and the functions that choose among them.
func (v Variant) banks() string {
	var text strings.Builder
	word, vec, quad := map[int]string{}, map[int]string{}, map[int]string{}
	const block = "layout(std430, binding = %d) readonly buffer %sBlock%d { %s %[2]s%[3]d[]; };\n"
	for bank := range v.Banks {
		fmt.Fprintf(&text, block, FixedBlocks+bank, "bank_words", bank, "uint")
		word[bank] = fmt.Sprintf("value = bank_words%d[i];", bank)
		vec[bank] = fmt.Sprintf("value = uvec3(bank_words%[1]d[i], bank_words%[1]d[i + 1u], bank_words%[1]d[i + 2u]);", bank)
	}
	quad[0] = "value = uvec4(0u);" // a scene of inputs alone may have no such bank
	for bank := range v.QuadBanks {
		fmt.Fprintf(&text, block, FixedBlocks+v.Banks+bank, "bank_quads", bank, "uvec4")
		quad[bank] = fmt.Sprintf("value = bank_quads%d[i];", bank)
	}
	return text.String() +
		choice("uint bank_word(uint bank, uint i)", "bank", word, v.Banks) +
		choice("uvec3 bank_vec(uint bank, uint i)", "bank", vec, v.Banks) +
		choice("uvec4 bank_quad(uint bank, uint i)", "bank", quad, v.Banks)
}

// components returns the functions that get and set a vector's component, or a row of doubles, by a variable.
// NVIDIA's compiler gets some such indexing wrong.
func components() string {
	var text strings.Builder
	for _, of := range [][2]string{
		{"uint", "uvec%d"}, {"int", "ivec%d"}, {"bool", "bvec%d"}, {"float", "vec%d"}, {"double", "dvec%d"},
		{"dvec2", "dvec2[%d]"}, {"dvec3", "dvec3[%d]"}, {"dvec4", "dvec4[%d]"},
	} {
		get, set := "v[0]", "i == 0u ? x : v[0]"
		for n := 1; n < 4; n++ {
			get, set = fmt.Sprintf("i == %du ? v[%[1]d] : %s", n, get), fmt.Sprintf("%s, i == %du ? x : v[%[2]d]", set, n)
			fmt.Fprintf(&text, "%[1]s component(%[2]s v, uint i) { return %[3]s; }\n"+
				"%[2]s with_component(%[2]s v, uint i, %[1]s x) { return %[2]s(%[4]s); }\n", of[0], fmt.Sprintf(of[1], n+1), get, set)
		}
	}
	return text.String()
}

// Prefix returns how the names of a layout's GLSL functions start. Layouts with one prefix decode alike.
func Prefix(l *kernel.Layout) string {
	if l.Prefix != "" {
		return l.Prefix
	}
	return strings.Replace(reflect.TypeOf(l.Decoder).String(), ".", "_", 1)
}

// methods lists what a decoder may have, with the parameters that follow the row.
var methods = []struct{ name, parameters, arguments string }{
	{"Header", "inout kernel_Header header", "header"},
	{"Node", "kernel_Link link, inout kernel_Node node", "link, node"},
	{"Slot", "kernel_Link link, kernel_Node node, uint i, inout kernel_Slot slot", "link, node, i, slot"},
	{"Item", "kernel_Link link, inout kernel_Item item", "link, item"},
	{"Instance", "kernel_Link link, inout kernel_Instance instance", "link, instance"},
	{"Record", "uint g, uint index, inout kernel_Instance instance", "g, index, instance"},
	{"Audit", "uint i, inout kernel_Audit audit", "i, audit"},
}

// required counts the methods that every decoder has.
const required = 4

// decoders returns the functions that call the decoder of a row's layout.
func decoders(l *library, layouts []*kernel.Layout) (text string) {
	for i, method := range methods {
		calls := map[int]string{}
		for place, layout := range layouts {
			if name := Prefix(layout) + "_" + method.name; i < required || l.byName[name] != nil {
				calls[place] = name + "(s, " + method.arguments + ");"
			}
		}
		text += choice("void decode_"+method.name+"(uint s, "+method.parameters+")", "structures[s].Layout", calls, len(layouts))
	}
	return text
}
