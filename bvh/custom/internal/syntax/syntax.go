// Package syntax parses the expressions of a layout description, which are a subset of C's.
package syntax

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// MaxLength bounds an expression's text, and with it the depth of its tree.
const MaxLength = 1000

// Kind tells what an [Expr] is.
type Kind int

// The kinds of expression.
const (
	Int       Kind = iota // Bits
	Uint                  // Bits
	Float                 // Bits of a float32
	Name                  // Text
	Index                 // Text[Args[0]]
	Component             // Args[0].x, .y or .z, which Bits counts
	Call                  // Text(Args...)
	Unary                 // Text Args[0]
	Binary                // Args[0] Text Args[1]
	Ternary               // Args[0] ? Args[1] : Args[2]
)

// Expr is a parsed expression.
type Expr struct {
	Kind Kind
	Text string
	Bits uint32
	Args []*Expr

	enclosed bool // it stood in parentheses
}

// levels lists the binary operators from the loosest to the tightest.
var levels = [][]string{
	{"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "%"},
}

// IsComparison reports whether a binary operator compares.
func IsComparison(operator string) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, operator)
}

// IsName reports whether text could be the name of a field.
func IsName(text string) bool {
	return text != "" && !isDigit(text[0]) && wordLength(text) == len(text)
}

// Parse returns the tree of an expression.
func Parse(text string) (*Expr, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the expression is longer than the limit of %d characters", MaxLength)
	}
	p := parser{rest: text}
	p.advance()
	e := p.ternary()
	if p.token != "" {
		p.unexpected("an operator")
	}
	return e, p.err
}

// parser keeps its first error, and sees the end of the text from then on.
type parser struct {
	token, rest string
	err         error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.token, p.rest = "", ""
}

func (p *parser) unexpected(want string) {
	switch p.token {
	case "":
		p.fail(fmt.Errorf("expected %s, but the expression ends", want))
	case "=":
		p.fail(errors.New(`"=" is no operator; compare with "=="`))
	default:
		p.fail(fmt.Errorf("expected %s, found %q", want, p.token))
	}
}

func (p *parser) advance() {
	text := strings.TrimLeft(p.rest, " \t\r\n")
	n := tokenLength(text)
	p.token, p.rest = text[:n], text[n:]
}

func (p *parser) accept(token string) bool {
	if p.token != token {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.unexpected(strconv.Quote(token))
	}
}

func (p *parser) ternary() *Expr {
	condition := p.binary(0)
	if !p.accept("?") {
		return condition
	}
	yes := p.ternary()
	p.expect(":")
	return &Expr{Kind: Ternary, Args: []*Expr{condition, yes, p.ternary()}}
}

func (p *parser) binary(level int) *Expr {
	if level == len(levels) {
		return p.unary()
	}
	e := p.binary(level + 1)
	for slices.Contains(levels[level], p.token) {
		operator := p.token
		p.advance()
		e = &Expr{Kind: Binary, Text: operator, Args: []*Expr{e, p.binary(level + 1)}}
		p.refuseTraps(e)
	}
	return e
}

// refuseTraps refuses what C parses otherwise than its writer thinks, such as a & 1 == 0 and a < b < c.
func (p *parser) refuseTraps(e *Expr) {
	if e.Text == "&&" || e.Text == "||" {
		return
	}
	for _, operand := range e.Args {
		if operand.Kind == Binary && !operand.enclosed && IsComparison(operand.Text) {
			p.fail(fmt.Errorf("%q beside %q needs parentheses", operand.Text, e.Text))
		}
	}
}

func (p *parser) unary() *Expr {
	operator := p.token
	if p.accept("-") || p.accept("~") || p.accept("!") {
		return &Expr{Kind: Unary, Text: operator, Args: []*Expr{p.unary()}}
	}
	return p.primary()
}

func (p *parser) primary() *Expr {
	e := &Expr{Kind: Name, Text: p.token}
	switch {
	case p.accept("("):
		e = p.ternary()
		e.enclosed = true
		p.expect(")")
	case IsName(p.token):
		p.advance()
		p.suffix(e)
		if p.accept(".") {
			axis := slices.Index([]string{"x", "y", "z"}, p.token)
			if axis < 0 {
				p.unexpected("x, y or z")
			}
			p.advance()
			e = &Expr{Kind: Component, Bits: uint32(axis), Args: []*Expr{e}}
		}
	case startsNumber(p.token):
		p.advance()
		if err := e.setNumber(); err != nil {
			p.fail(err)
		}
	default:
		p.unexpected("a name or a number")
	}
	return e
}

func (p *parser) suffix(e *Expr) {
	switch {
	case p.accept("["):
		e.Kind, e.Args = Index, []*Expr{p.ternary()}
		p.expect("]")
	case p.accept("("):
		e.Kind, e.Args = Call, []*Expr{p.ternary()}
		for p.accept(",") {
			e.Args = append(e.Args, p.ternary())
		}
		p.expect(")")
	}
}

func (e *Expr) setNumber() error {
	text := strings.ToLower(e.Text)
	prefixed := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b")
	if !prefixed && strings.ContainsAny(text, ".e") {
		x, err := strconv.ParseFloat(strings.TrimSuffix(text, "f"), 32)
		if err != nil {
			return fmt.Errorf("%q is not a float32", e.Text)
		}
		e.Kind, e.Bits = Float, math.Float32bits(float32(x))
		return nil
	}
	digits, unsigned := strings.CutSuffix(text, "u")
	if !prefixed && len(digits) > 1 && digits[0] == '0' {
		return fmt.Errorf("%q starts with 0, which C would read as octal", e.Text)
	}
	n, err := strconv.ParseUint(digits, 0, 32)
	if err != nil {
		return fmt.Errorf("%q is not an integer of 32 bits", e.Text)
	}
	e.Kind, e.Bits = Int, uint32(n)
	if unsigned || n > math.MaxInt32 {
		e.Kind = Uint
	}
	return nil
}
