package custom

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/decoder"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

var (
	indexedEntries = formula.New(formula.IndexedEntries)
	indexedEntry   = formula.New(formula.IndexedEntry, formula.Get(formula.Entry))
)

// step returns the distance from one entry of a leaf to the next.
func (c *compiler) step() *formula.Term {
	p := c.Primitive
	if p == nil || p.Size == 0 {
		return one
	}
	step := formula.Const(p.Size / p.Stride)
	if c.Instance != nil {
		return formula.New(formula.Select, formula.Get(formula.Top), one, step)
	}
	return step
}

func (c *compiler) primitives() {
	c.Words[decoder.Step] = c.step()
	c.Words[decoder.Entries], c.Words[decoder.Index] = indexedEntries, indexedEntry
	p, at := c.Primitive, key{"primitive"}
	if p == nil {
		return
	}
	form, indices := c.copyOf(at, p)
	index := c.optional(at.at("index"), p.Index, inEntry, indexedEntry)
	geometry := c.optional(at.at("geometry"), p.Geometry, inEntry, zero)
	if c.layout.Anonymous = p.Index == "" && form != kernel.Reference; c.layout.Anonymous {
		index.term = formula.Const(kernel.None)
	} else if p.Index != "" && form != kernel.Reference {
		// None would make the copy one without an index, which is no fault.
		index.term = formula.New(formula.Min, index.term, formula.Const(kernel.None-1))
	}
	c.require(p.Index != "" || form != kernel.Reference || p.Stride == 0, at.at("index"), `missing; give it, or one of "indices", "vertices", "edges" and "box"`)
	c.Words[decoder.Form] = formula.Const(uint32(form))
	c.Words[decoder.Index], c.Words[decoder.Geometry] = index.term, geometry.term
	c.Words[decoder.EntryInexact] = derive(zero, signed, index, geometry, indices).inexact
	c.Words[decoder.EntryRule], c.Words[decoder.EntryFound] = c.requirements(at.at("require"), p.Require, inEntry)

	c.Words[decoder.HasLast], c.Words[decoder.Last] = flag(p.Last != ""), c.optional(at.at("last"), p.Last, inEntry, zero).term

	terms := slices.Concat(c.Words[decoder.Last:decoder.EntryInexact], c.Vectors[decoder.Corner0:decoder.Corner2+1])
	entries := c.capacity(formula.Entry, terms...)
	if entries.Op != formula.Constant { // the last record that fits takes a whole step
		entries = formula.New(formula.Add, entries, formula.New(formula.Subtract, c.step(), one))
	}
	entries = formula.New(formula.Min, entries, c.optional(at.at("count"), p.Count, aTree|aRoot, formula.Const(kernel.None)).term)
	// The structure's array may state a count. Its elements are taken for words unless it says otherwise.
	if index.term == indexedEntry || p.Stride >= 4 && p.Size <= p.Stride && slices.Contains(buffersOf(entries), formula.Primitives) {
		entries = formula.New(formula.Min, entries, indexedEntries)
	}
	c.Words[decoder.Entries] = entries
	c.Words[decoder.EntriesUseNode] = flag(uses(formula.Node, terms...))
}

// copyOf compiles the copy of its primitive that an entry holds, and returns the integers in it.
func (c *compiler) copyOf(at key, p *Primitive) (form kernel.Form, indices value) {
	indices = valueOf(zero, signed)
	set := func(name string, f kernel.Form, count int) bool {
		c.require(form == kernel.Reference, at.at(name), `give only one of "indices", "vertices", "edges" and "box"`)
		c.require(count == 3, at.at(name), "expected a list of 3, found %d", count)
		form = f
		return c.err == nil
	}
	corners := func(name string, list Exprs) {
		for i := range list {
			c.Vectors[decoder.Corner0+decoder.Vector(i)] = c.vector(at.at(name, strconv.Itoa(i)), list[i:i+1], inEntry).float(0)
		}
	}
	if p.Indices != nil && set("indices", kernel.IndexCopy, len(p.Indices)) {
		var list []value
		for i, text := range p.Indices {
			list = append(list, c.integer(at.at("indices", strconv.Itoa(i)), text, inEntry))
		}
		c.Vectors[decoder.Corner0] = pick(valueOf(formula.Get(formula.Axis), signed), list).term
		indices = derive(zero, signed, list...)
	}
	if p.Vertices != nil && set("vertices", kernel.TriangleCopy, len(p.Vertices)) {
		corners("vertices", p.Vertices)
	}
	if p.Edges != nil && set("edges", kernel.EdgeCopy, len(p.Edges)) {
		corners("edges", p.Edges)
	}
	if p.Box != nil && set("box", kernel.BoxCopy, 3) {
		c.require(p.Box.If == "" && p.Box.Tolerance == 0, at.at("box"), `a primitive's box has only "min" and "max"`)
		c.Vectors[decoder.Corner0] = c.vector(at.at("box", "min"), p.Box.Min, inEntry).float(0)
		c.Vectors[decoder.Corner1] = c.vector(at.at("box", "max"), p.Box.Max, inEntry).float(0)
	}
	return form, indices
}

func (c *compiler) instances() {
	in, at := c.Instance, key{"instance"}
	if in == nil {
		return
	}
	c.require(in.Forward != "" || in.Inverse != "", at.at("forward"), `missing; give "forward", "inverse" or both`)
	// What an instance keeps in its leaf is not known from its record alone.
	var record, leaf uint32
	var all []*formula.Term
	add := func(part uint32, terms ...*formula.Term) {
		if uses(formula.Node, terms...) {
			leaf |= part
		} else {
			record |= part
		}
		all = append(all, terms...)
	}
	target := c.integer(at.at("target"), in.Target, inInstance)
	c.Words[decoder.Target] = target.term
	add(decoder.TargetPart, target.term)
	if in.Forward != "" {
		add(decoder.ForwardPart, c.matrix(at.at("forward"), in.Forward, decoder.Forward0))
	}
	if in.Inverse != "" {
		add(decoder.InversePart, c.matrix(at.at("inverse"), in.Inverse, decoder.Inverse0))
	}
	c.Words[decoder.InstanceRule], c.Words[decoder.InstanceFound] = c.requirements(at.at("require"), in.Require, inInstance|aTarget)
	add(decoder.RulesPart, c.Words[decoder.InstanceRule], c.Words[decoder.InstanceFound])
	c.Words[decoder.InstanceCapacity] = c.capacity(formula.Entry, all...)
	c.Words[decoder.RecordParts] = formula.Const(record)
	c.targetKey(at.at("target_key"), in.TargetKey)

	// The leaves of a top level hold instances, whatever those of a bottom level hold.
	top := map[decoder.Word]*formula.Term{
		decoder.Entries: indexedEntries, decoder.Index: indexedEntry, decoder.Form: formula.Const(uint32(kernel.Reference)),
		decoder.HasLast: zero, decoder.Last: zero, decoder.Geometry: zero, decoder.EntryRule: zero, decoder.EntryFound: zero, decoder.EntryInexact: zero,
		decoder.EntriesUseNode: flag(leaf != 0),
	}
	if leaf != 0 {
		c.Words[decoder.LeafParts] = formula.Const(leaf | record&^decoder.RulesPart)
		top[decoder.Form] = formula.Const(uint32(kernel.InstanceCopy))
	}
	if !uses(formula.Entry, target.inexact) {
		top[decoder.EntryInexact] = target.inexact
	}
	for word, term := range top {
		if c.Words[word] != term {
			c.Words[word] = formula.New(formula.Select, formula.Get(formula.Top), term, c.Words[word])
		}
	}
}

// matrix fills the four vectors from first on.
func (c *compiler) matrix(at key, text Expr, first decoder.Vector) *formula.Term {
	t := c.expression(at, text, inInstance|anAxis|aColumn).float(0)
	c.require(uses(formula.Axis, t) && uses(formula.Column, t), at,
		`it must depend on both row and column, as a float32 field at the offset "16*row + 4*column" does`)
	for column := range uint32(4) {
		c.Vectors[first+decoder.Vector(column)] = t.With(formula.Column, column)
	}
	return t
}

func (c *compiler) targetRow() *formula.Term {
	return formula.New(formula.TargetRow, c.Words[decoder.Target])
}

func (c *compiler) targetKey(at key, name string) {
	switch {
	case name == "":
	case slices.Contains(c.Params, name):
		c.layout.TargetKey = func(target *bvh.Structure) (uint32, error) { return uint32(target.Params[name]), nil }
	case name == "root":
		c.layout.TargetKey = rootOf
	default:
		c.fail(&keyError{at, textfile.Unknown("parameter", name, append([]string{"root"}, c.Params...))})
	}
}

// rootOf returns the index of a structure's root.
func rootOf(s *bvh.Structure) (uint32, error) {
	layout := kernel.Unwrap(s.Layout)
	if layout == nil {
		return 0, errors.New("instances name it by its root, but it has no layout")
	}
	if layout.Root == nil {
		return 0, fmt.Errorf("instances name it by its root, which the layout %s does not give as a parameter or a number", layout.Name)
	}
	key, _ := layout.Root(s)
	if described, ok := layout.Decoder.(interface{ FirstKey() uint32 }); ok {
		key -= described.FirstKey()
	}
	return key, nil
}
