package decoder

import (
	"crypto/sha256"
	_ "embed" // for the decoder's twin
	"fmt"
	"strconv"
	"strings"
)

//go:embed decoder.glsl
var glsl string

// GLSL returns the twin of the program's decoder, and the prefix of its methods.
// Programs that differ have different prefixes, so one kernel can hold several.
func (p *Program) GLSL() (text, prefix string) {
	var holes strings.Builder
	for i, t := range p.Words {
		fmt.Fprintf(&holes, "uint decoder_word%d(uint s, formula_Place p) {\n%s}\n", i, t.GLSL())
	}
	for i, t := range p.Vectors {
		fmt.Fprintf(&holes, "uvec3 decoder_vector%d(uint s, formula_Place p) {\n%s}\n", i, t.VectorGLSL())
	}
	sum := sha256.Sum256([]byte(holes.String()))
	name := fmt.Sprintf("described%x_", sum[:12])
	// One function with a switch would be inlined whole at every call, so each formula has its own.
	text = rewriteCalls(glsl, "fixed", ")", func(n int) string { return fmt.Sprintf("%du", p.fixed(Word(n))) })
	for _, method := range []string{"word", "vector"} {
		text = rewriteCalls(text, method, ", ", func(n int) string { return fmt.Sprintf("decoder_%s%d(", method, n) })
	}
	return strings.ReplaceAll(text+holes.String(), "decoder_", name), name + "Decoder"
}

// rewriteCalls replaces each call of a method, up to the end of its first argument, which is a number.
func rewriteCalls(text, method, end string, with func(number int) string) string {
	parts := strings.Split(text, "decoder_Decoder_"+method+"(")
	for i := 1; i < len(parts); i++ {
		digits, _, _ := strings.Cut(parts[i], "u")
		number, err := strconv.Atoi(digits)
		if err != nil {
			panic("decoder: " + method + " takes a constant")
		}
		_, rest, _ := strings.Cut(parts[i], end)
		parts[i] = with(number) + rest
	}
	return strings.Join(parts, "")
}
