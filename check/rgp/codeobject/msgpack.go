package codeobject

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// Limits on the metadata. Real files nest about six deep.
const (
	maxDepth    = 32
	maxValues   = 1 << 22
	maxMetadata = 64 << 20 // bytes
	maxPrograms = 1 << 16  // kernels, or pipelines
)

// table is a msgpack map. Integer keys, which registers have, are in decimal.
type table = map[string]any

// decoder drives the library one value at a time, since the library alone
// trusts declared lengths and nests without limit.
type decoder struct {
	*msgpack.Decoder
	values int
}

// decodeFirst decodes one value and ignores the rest: Mesa pads with whatever was in memory.
func decodeFirst(data []byte) (any, error) {
	d := decoder{Decoder: msgpack.NewDecoder(bytes.NewReader(data))}
	var value any
	err := d.measure(0)
	if err == nil {
		d.Reset(bytes.NewReader(data))
		value, err = d.value()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends in the middle of a value")
	}
	return value, err
}

func isMap(code byte) bool {
	return msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32
}

func isArray(code byte) bool {
	return msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32
}

// measure holds a value to the limits, before any of it costs memory.
func (d *decoder) measure(depth int) error {
	code, err := d.PeekCode()
	d.values++
	var n int
	switch {
	case err != nil:
	case depth > maxDepth:
		err = fmt.Errorf("it nests deeper than the limit of %d", maxDepth)
	case d.values > maxValues:
		err = fmt.Errorf("it has more values than the limit of %d", maxValues)
	case isMap(code):
		n, err = d.DecodeMapLen()
		n *= 2
	case isArray(code):
		n, err = d.DecodeArrayLen()
	default:
		err = d.Skip()
	}
	for ; n > 0 && err == nil; n-- {
		err = d.measure(depth + 1)
	}
	return err
}

func (d *decoder) value() (any, error) {
	code, err := d.PeekCode()
	switch {
	case err != nil:
		return nil, err
	case isMap(code):
		return d.table()
	case isArray(code):
		return d.list()
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		return d.DecodeString()
	case msgpcode.IsExt(code):
		return nil, d.Skip()
	}
	value, err := d.DecodeInterfaceLoose()
	if signed, ok := value.(int64); ok && signed >= 0 {
		value = uint64(signed)
	}
	return value, err
}

func (d *decoder) table() (table, error) {
	n, err := d.DecodeMapLen()
	entries := table{}
	for ; n > 0 && err == nil; n-- {
		var key, value any
		if key, err = d.value(); err != nil {
			break
		}
		value, err = d.value()
		switch key := key.(type) {
		case string:
			entries[key] = value
		case uint64:
			entries[strconv.FormatUint(key, 10)] = value
		}
	}
	return entries, err
}

func (d *decoder) list() ([]any, error) {
	n, err := d.DecodeArrayLen()
	items := slices.Grow([]any(nil), max(n, 0)) // measure has found them
	for ; n > 0 && err == nil; n-- {
		var item any
		item, err = d.value()
		items = append(items, item)
	}
	return items, err
}

// fields takes typed values out of decoded metadata, and keeps the first that has the wrong type.
type fields struct{ err error }

// as returns the zero T for an absent value.
func as[T any](f *fields, value any, key, want string) T {
	typed, ok := value.(T)
	if !ok && value != nil && f.err == nil {
		f.err = fmt.Errorf("%.64q is not %s", key, want)
	}
	return typed
}

func (f *fields) table(t table, key string) table { return as[table](f, t[key], key, "a map") }
func (f *fields) list(t table, key string) []any  { return as[[]any](f, t[key], key, "an array") }
func (f *fields) text(t table, key string) string { return as[string](f, t[key], key, "a string") }

func (f *fields) number(t table, key string) uint32 {
	n := as[uint64](f, t[key], key, "an unsigned integer")
	if n > math.MaxUint32 && f.err == nil {
		f.err = fmt.Errorf("%q is %d, which does not fit 32 bits", key, n)
	}
	return uint32(n)
}

func (f *fields) optional(t table, key string) *uint32 {
	if t[key] == nil {
		return nil
	}
	return new(f.number(t, key))
}

func (f *fields) hash(t table, key string) (hash [2]Hash) {
	halves := f.list(t, key)
	for i := range min(len(halves), len(hash)) {
		if signed, ok := halves[i].(int64); ok {
			hash[i] = Hash(signed)
		} else {
			hash[i] = Hash(as[uint64](f, halves[i], key, "an array of integers"))
		}
	}
	return hash
}
