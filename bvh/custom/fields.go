package custom

import (
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// Limits on a description.
const (
	maxNames   = 256
	maxBuffers = 32
	maxStride  = 1 << 20
	maxOffset  = 1 << 30
)

// record is an array of structs, or the fields that belong to none.
type record struct {
	name                string
	variable            string // that selects the record in question
	buffer              formula.Buffer
	start, stride, size uint32
}

type scalar struct {
	bytes uint32
	kind  kind
}

var scalars = map[string]scalar{
	"int8": {1, signed}, "int16": {2, signed}, "int32": {4, signed}, "int64": {8, signed},
	"uint8": {1, unsigned}, "uint16": {2, unsigned}, "uint32": {4, unsigned}, "uint64": {8, unsigned},
	"float16": {2, stored}, "float32": {4, stored}, "float64": {8, stored},
}

// field is a [Field] that has been checked.
type field struct {
	scalar
	record *record
	source formula.Source
	offset *formula.Term // from the start of the buffer, in record 0
	end    uint32        // of its last value there
}

func (c *compiler) declareFields(at key, fields map[string]Field, r *record) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if c.declare(at.at("fields", name), name); c.err != nil {
			return
		}
		c.fields[name] = c.newField(at.at("fields", name), fields[name], r)
	}
}

func (c *compiler) newField(at key, in Field, r *record) *field {
	f := &field{record: r, offset: zero, source: formula.Source{Buffer: r.buffer, Stride: r.stride}}
	typeName, isVector := strings.CutSuffix(in.Type, "x3")
	if f.scalar = scalars[typeName]; f.bytes == 0 {
		err := refusal(in.Type)
		if err == nil {
			err = textfile.Unknown("type", typeName, slices.Sorted(maps.Keys(scalars)))
		}
		c.require(in.Type != "", at.at("type"), "missing")
		c.fail(&keyError{at.at("type"), err})
		return f
	}
	f.source.Bytes = min(f.bytes, 4)
	if in.Buffer != "" {
		f.source.Buffer = c.buffer(at.at("buffer"), in.Buffer)
	}
	own := f.source.Buffer == r.buffer
	if in.Stride != nil {
		f.source.Stride = *in.Stride
	} else if r.variable != "" {
		c.require(own, at.at("stride"), "missing; a field in another buffer than its %s needs a stride of its own", r.name)
		c.require(r.stride != 0, key{r.name, "stride"}, "missing; the fields need it")
	}
	c.require(f.source.Stride <= maxStride, at.at("stride"), "the limit is %d", maxStride)
	c.require(f.source.Stride%f.source.Bytes == 0, at, "a %s must be aligned to %d bytes, but the stride is %d; join smaller fields instead", typeName, f.source.Bytes, f.source.Stride)

	if in.Offset != "" {
		f.offset = c.integer(at.at("offset"), in.Offset, inOffset).term
		c.require(f.offset.Uses&formula.Memory == 0, at.at("offset"), "an offset cannot use floats")
	}
	if isVector {
		c.require(f.offset.Uses&formula.Axis == 0, at.at("offset"), "it already has the axis or the row in it, so the type is %s, without x3", typeName)
		f.offset = formula.New(formula.Add, f.offset, formula.New(formula.Multiply, formula.Get(formula.Axis), formula.Const(f.bytes)))
	}
	if c.err != nil {
		return f
	}
	for _, offset := range c.offsets(f.offset) {
		c.require(offset <= maxOffset, at.at("offset"), "it comes to %d; expected 0 to %d", int32(offset), maxOffset)
		c.require(offset%f.source.Bytes == 0, at.at("offset"), "a %s must be aligned to %d bytes, but it lies at %d; join smaller fields instead", typeName, f.source.Bytes, offset)
		f.end = max(f.end, offset+f.bytes)
	}
	if in.Stride == nil && r.variable != "" {
		c.require(f.end <= r.size, at.at("offset"), "the field ends at byte %d, but a %s has %d", f.end, r.name, r.size)
	}
	if own {
		f.offset = formula.New(formula.Add, f.offset, formula.Const(r.start))
		f.end += r.start
	}
	return f
}

// offsets returns an offset's value for each slot, axis and column that it depends on.
func (c *compiler) offsets(t *formula.Term) (values []uint32) {
	if t.Uses == 0 {
		return []uint32{t.Value}
	}
	v := formula.Var(1) << bits.TrailingZeros32(uint32(t.Uses))
	for i := range map[formula.Var]uint32{formula.Slot: c.width, formula.Axis: 3, formula.Column: 4}[v] {
		values = append(values, c.offsets(t.With(v, i))...)
	}
	return values
}

func (c *compiler) buffer(at key, name string) formula.Buffer {
	i := slices.Index(c.buffers, name)
	if i < 0 {
		c.require(isLabel(name), at, "a buffer's name must be one short line")
		c.require(len(c.buffers) < maxBuffers, at, "the limit is %d buffers", maxBuffers)
		i, c.buffers = len(c.buffers), append(c.buffers, name)
	}
	return formula.Buffer(i)
}

// capacity returns how many records have the field inside its buffer.
func (f *field) capacity() *formula.Term {
	end := f.end
	if r := f.record; f.source.Buffer == r.buffer && f.source.Stride == r.stride {
		end = max(end, r.start+r.size)
	}
	return formula.From(f.source, formula.Fit, formula.Const(end))
}

func (f *field) read(index *formula.Term) value {
	t := formula.From(f.source, formula.Read, index, f.offset)
	if f.bytes == 8 {
		high := formula.From(f.source, formula.Read, index, formula.New(formula.Add, f.offset, formula.Const(4)))
		return valueOf(f.narrow(t, high), f.kind)
	}
	switch {
	case f.bytes == 4:
		return valueOf(t, f.kind)
	case f.kind == stored:
		return valueOf(formula.New(formula.FromHalf, t), stored)
	case f.kind == signed:
		spare := formula.Const(32 - 8*f.bytes)
		t = formula.New(formula.ShiftRightSigned, formula.New(formula.ShiftLeft, t, spare), spare)
	}
	return valueOf(t, signed) // as in C, whatever is narrower than an int becomes one
}

// narrow converts 64 bits to 32. An integer that does not fit becomes the largest, which no array reaches.
func (f *field) narrow(low, high *formula.Term) *formula.Term {
	switch f.kind {
	case stored:
		return formula.New(formula.FromDouble, low, high)
	case unsigned:
		return formula.New(formula.Select, high, formula.Const(1<<32-1), low)
	}
	fits := formula.New(formula.Equal, high, formula.New(formula.ShiftRightSigned, low, formula.Const(31)))
	return formula.New(formula.Select, fits, low, formula.Const(1<<31-1))
}
