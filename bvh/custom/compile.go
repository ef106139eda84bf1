package custom

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/decoder"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/syntax"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

const maxRequirements = 16

// compiler turns a description into a program. It keeps its first error, and
// goes on with zeros for whatever has failed.
type compiler struct {
	*Description
	*decoder.Program
	layout *kernel.Layout
	err    error

	width    uint32
	declared map[string]key
	fields   map[string]*field
	buffers  []string
}

func compile(d *Description) (*kernel.Layout, error) {
	c := compiler{
		Description: d, Program: decoder.NewProgram(), err: checkVersion(d.Version),
		declared: map[string]key{}, fields: map[string]*field{}, buffers: []string{"nodes", "primitives", "instances"},
		layout: &kernel.Layout{
			Name: cmp.Or(d.Name, "custom"), API: bvh.NoAPI, Indexed: true, Params: slices.Clone(d.Params),
			// An engine transforms and inverts with whatever matrix code it has.
			InstanceError: 8, AnyInversion: true,
			Hint: "most of the tree fails, so the layout description is likelier to be wrong than the tree: " +
				"compare its stride, offsets, leaf test and links with your traversal code",
		},
	}
	c.require(isLabel(c.layout.Name), key{"name"}, "a layout's name must be one short line")
	c.require(d.Node != nil || d.Instance != nil, key{"node"}, "missing")
	for _, step := range []func(){c.declareAll, c.nodes, c.primitives, c.instances, c.finish} {
		if c.err != nil {
			return nil, c.err
		}
		step()
	}
	return c.layout, nil
}

func (c *compiler) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *compiler) require(ok bool, at key, format string, args ...any) {
	if !ok {
		c.fail(at.errorf(format, args...))
	}
}

func isLabel(text string) bool {
	return len(text) <= 80 && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func (c *compiler) declare(at key, name string) {
	other, taken := c.declared[name]
	c.require(syntax.IsName(name) && isLabel(name), at, "a name is up to 80 letters, digits and underscores, and starts with no digit")
	c.require(!taken, at, "the name %q is taken by %s", name, strings.Join(other, "."))
	c.require(len(c.declared) < maxNames, at, "the limit is %d fields, values and parameters", maxNames)
	c.declared[name] = at
}

func (c *compiler) declareAll() {
	c.setWidth()
	for i, name := range c.Params {
		c.declare(key{"params", strconv.Itoa(i)}, name)
	}
	c.declareFields(nil, c.Fields, &record{})
	if n := c.Node; n != nil {
		c.requireStride("node", n.Stride)
		c.require(n.Stride >= 4, key{"node", "stride"}, "expected at least 4")
		c.require(n.Size <= maxStride, key{"node", "size"}, "the limit is %d", maxStride)
		c.require(n.Start <= maxStride && n.Start%4 == 0, key{"node", "start"}, "expected a multiple of 4 up to %d", maxStride)
		c.declareFields(key{"node"}, n.Fields, &record{"node", "self", formula.Nodes, n.Start, n.Stride, cmp.Or(n.Size, n.Stride)})
	}
	if p := c.Primitive; p != nil {
		c.requireStride("primitive", cmp.Or(p.Stride, 1))
		c.require(p.Size == 0 || p.Size <= maxStride && p.Stride != 0 && p.Size%p.Stride == 0, key{"primitive", "size"}, "expected a multiple of the stride, up to %d", maxStride)
		buffer := c.buffer(key{"primitive", "buffer"}, cmp.Or(p.Buffer, "primitives"))
		c.require(buffer != formula.Instances, key{"primitive", "buffer"}, "the instances can be read only under instance")
		c.declareFields(key{"primitive"}, p.Fields, &record{"primitive", "entry", buffer, 0, p.Stride, cmp.Or(p.Size, p.Stride)})
	}
	if i := c.Instance; i != nil {
		c.requireStride("instance", i.Stride)
		c.require(i.Stride%4 == 0, key{"instance", "stride"}, "expected a multiple of 4")
		c.declareFields(key{"instance"}, i.Fields, &record{"instance", "instance", formula.Instances, 0, i.Stride, i.Stride})
	}
	names := slices.Sorted(maps.Keys(c.Values))
	for _, name := range names {
		c.declare(key{"values", name}, name)
	}
	for _, name := range names {
		c.expression(key{"values", name}, Expr(name), anywhere)
	}
}

func (c *compiler) requireStride(record string, stride uint32) {
	c.require(stride != 0, key{record, "stride"}, "missing; it is the distance in bytes from one %s to the next", record)
	c.require(stride <= maxStride, key{record, "stride"}, "the limit is %d", maxStride)
}

func (c *compiler) expression(at key, text Expr, k known) value {
	if c.require(text != "", at, "missing"); c.err != nil {
		return valueOf(zero, signed)
	}
	v, err := (&scope{compiler: c, known: k}).parse(text)
	if err == nil {
		return v
	}
	if _, placed := errors.AsType[*keyError](err); !placed {
		err = &keyError{at, err}
	}
	c.fail(err)
	return valueOf(zero, signed)
}

func (c *compiler) integer(at key, text Expr, k known) value {
	v := c.expression(at, text, k)
	if v.isFloat() {
		c.fail(&keyError{at, errFloat})
		return valueOf(zero, signed)
	}
	return v
}

// optional is [compiler.integer] for a key that has a default.
func (c *compiler) optional(at key, text Expr, k known, otherwise *formula.Term) value {
	if text == "" {
		return valueOf(otherwise, signed)
	}
	return c.integer(at, text, k)
}

// each compiles one expression that depends on a variable, or one for each of its count values.
func (c *compiler) each(at key, list Exprs, variable string, count uint32, one func(key, Expr) value) value {
	is := variables[variable].is
	if len(list) == 1 {
		v := one(at, list[0])
		c.require(v.term.Uses&is != 0, at, "it is the same for every %s: give a list of %d, or use %s", variable, count, map[string]string{
			"slot": "slot in it", "axis": "a field of a type such as float32x3",
		}[variable])
		return v
	}
	c.require(len(list) != 0, at, "missing")
	if c.require(len(list) == int(count), at, "expected one expression or %d, found %d", count, len(list)); c.err != nil {
		return valueOf(zero, signed)
	}
	choices := make([]value, count)
	for i, text := range list {
		choices[i] = one(at.at(strconv.Itoa(i)), text)
	}
	return pick(valueOf(formula.Get(is), signed), choices)
}

func (c *compiler) vector(at key, list Exprs, k known) value {
	return c.each(at, list, "axis", 3, func(at key, text Expr) value { return c.expression(at, text, k|anAxis) })
}

// requirements returns the field of the first one that fails, or 0, and that field's value.
func (c *compiler) requirements(at key, conditions map[string]Expr, k known) (rule, found *formula.Term) {
	rule, found = zero, zero
	if c.require(len(conditions) <= maxRequirements, at, "the limit is %d requirements", maxRequirements); c.err != nil {
		return rule, found
	}
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(conditions))) {
		c.require(syntax.IsName(name), at.at(name), "a requirement's key is the field or value that it is about")
		subject := c.expression(at.at(name), Expr(name), k)
		if subject.kind == computed {
			subject.term = subject.float(0)
		}
		holds := c.integer(at.at(name), conditions[name], k).term
		holds.Visit(func(t *formula.Term) {
			if t.Op == formula.PeerParam { // a link to nothing has a finding of its own
				holds = formula.New(formula.Select, formula.New(formula.Equal, t.Args[0], formula.Const(kernel.None)), one, holds)
			}
		})
		rule = formula.New(formula.Select, holds, rule, formula.Const(uint32(fault.FieldDescribed)+uint32(len(c.layout.Fields))))
		found = formula.New(formula.Select, holds, found, subject.term)
		c.layout.Fields = append(c.layout.Fields, fmt.Sprintf("field %q", name))
	}
	return rule, found
}

// capacity returns how many records lie in their buffers with all the fields that the terms read of them.
func (c *compiler) capacity(v formula.Var, terms ...*formula.Term) *formula.Term {
	ends := map[formula.Source]uint32{}
	var sources []formula.Source // in a fixed order
	for _, term := range terms {
		term.Visit(func(t *formula.Term) {
			if t.Op != formula.Read || !t.Args[0].IsVar(v) || t.Source.Stride == 0 {
				return
			}
			source := formula.Source{Buffer: t.Source.Buffer, Stride: t.Source.Stride}
			if ends[source] == 0 {
				sources = append(sources, source)
			}
			ends[source] = max(ends[source], slices.Max(c.offsets(t.Args[1]))+t.Source.Bytes)
		})
	}
	least := formula.Const(kernel.None)
	for _, source := range sources {
		least = formula.New(formula.Min, least, formula.From(source, formula.Fit, formula.Const(ends[source])))
	}
	return least
}

func (c *compiler) finish() {
	c.layout.Buffers = c.buffers[formula.FirstNamed:]
	c.layout.Decoder = c.Decoder()
	c.layout.GLSL, c.layout.Prefix = c.GLSL()
	c.layout.Validate, c.layout.Treeless = c.needs().check, hasDescribedInstances
}

func flag(on bool) *formula.Term { return formula.Const(kernel.Bit(on)) }

func uses(v formula.Var, terms ...*formula.Term) bool {
	return slices.ContainsFunc(terms, func(t *formula.Term) bool { return t.Uses&v != 0 })
}
