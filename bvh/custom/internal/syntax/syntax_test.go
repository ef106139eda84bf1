package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// spell writes an expression with every parenthesis.
func spell(e *Expr) string {
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = spell(arg)
	}
	switch e.Kind {
	case Index:
		return e.Text + "[" + args[0] + "]"
	case Component:
		return args[0] + "." + "xyz"[e.Bits:][:1]
	case Call:
		return e.Text + "(" + strings.Join(args, ", ") + ")"
	case Unary:
		return "(" + e.Text + args[0] + ")"
	case Binary:
		return "(" + strings.Join(args, " "+e.Text+" ") + ")"
	case Ternary:
		return fmt.Sprintf("(%s ? %s : %s)", args[0], args[1], args[2])
	}
	return e.Text
}

var spellings = map[string]string{
	"a||b&&c|d^e&f":       "(a || (b && (c | (d ^ (e & f)))))",
	"a==b<<c+d*-e":        "(a == (b << (c + (d * (-e)))))",
	"a - b - c / d % e":   "((a - b) - ((c / d) % e))",
	"a.x > b[1].z":        "(a.x > b[1].z)",
	"a ? b : c ? d : e":   "(a ? b : (c ? d : e))",
	"!~x[f(1, 0x1e+2)]":   "(!(~x[f(1, (0x1e + 2))]))",
	"1e-3f+.5 - 2.E+1":    "((1e-3f + .5) - 2.E+1)",
	"(a < b) == (c >= d)": "((a < b) == (c >= d))",
}

func TestPrecedenceIsCs(t *testing.T) {
	for text, want := range spellings {
		e, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, spell(e))
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := Parse(text)
		if err != nil || len(spell(e)) > MaxLength {
			return
		}
		again, err := Parse(spell(e))
		require.NoError(t, err)
		require.Equal(t, spell(e), spell(again))
	})
}
