package decoder

import (
	"crypto/sha256"
	_ "embed" // for the decoder's twin
	"fmt"
	"strings"
)

//go:embed decoder.glsl
var glsl string

// GLSL returns the twin of the program's decoder, and the prefix of its methods.
// Programs that differ have different prefixes, so one kernel can hold several.
func (p *Program) GLSL() (text, prefix string) {
	var holes strings.Builder
	for i, t := range p.Words {
		fmt.Fprintf(&holes, "uint decoder_word%d(uint s, formula_Place p) { return %s; }\n", i, t.GLSL())
	}
	for i, t := range p.Vectors {
		fmt.Fprintf(&holes, "uvec3 decoder_vector%d(uint s, formula_Place p) { return %s; }\n", i, t.VectorGLSL())
	}
	sum := sha256.Sum256([]byte(holes.String()))
	name := fmt.Sprintf("described%x_", sum[:12])
	text = callHoles(callHoles(glsl, "word"), "vector") + holes.String()
	return strings.ReplaceAll(text, "decoder_", name), name + "Decoder"
}

// callHoles turns each call of a method, whose first argument is a number, into a
// call of that number's own function. A driver would inline a switch at every call.
func callHoles(text, method string) string {
	parts := strings.Split(text, "decoder_Decoder_"+method+"(")
	for i := 1; i < len(parts); i++ {
		number, _, _ := strings.Cut(parts[i], "u")
		_, rest, _ := strings.Cut(parts[i], ", ")
		parts[i] = number + "(" + rest
	}
	return strings.Join(parts, "decoder_"+method)
}
