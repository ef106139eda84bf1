package shaders

import (
	"cmp"
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// How the structs that host and kernels share lie in device memory.
var (
	StructureWords = encodingOf[kernel.Structure](std430)
	GeometryWords  = encodingOf[kernel.Geometry](std430)
	SetupWords     = encodingOf[Setup](std140)
	TargetWords    = encodingOf[kernel.Target](packed)
	SpanWords      = encodingOf[kernel.Span](packed)
	RecordWords    = encodingOf[fault.Record](packed)
	DeferredWords  = encodingOf[kernel.Deferred](packed)
	LeafWords      = encodingOf[Leaf](packed)
	InstanceWords  = encodingOf[kernel.Instance](packed)
	trailWords     = encodingOf[kernel.Trail](packed)
	WorkWords      = encodingOf[kernel.Work](packed)
)

// rules say how members are aligned: as in a storage block, as in a uniform block, or not at all.
type rules int

const (
	std430 rules = iota
	std140
	packed
)

// Place is where a source of a plan lies on the device: at which word of which bank.
type Place struct{ Base, Bank uint32 }

// Encoding maps a Go struct to the words of its GLSL twin.
type Encoding[T any] struct {
	// Size counts the words from one element of an array to the next.
	Size    int
	members []member
}

// member is a scalar or a span.
type member struct {
	path   string // in GLSL, from the struct
	kind   reflect.Kind
	offset uintptr // in Go
	word   int
}

func encodingOf[T any](r rules) *Encoding[T] {
	members, size, _ := layOut(reflect.TypeFor[T](), r)
	return &Encoding[T]{Size: size, members: members}
}

// layOut returns a type's members, and its size and alignment in words.
func layOut(t reflect.Type, r rules) (members []member, size, alignment int) {
	alignment = 1
	add := func(path string, offset uintptr, of reflect.Type, least int) {
		inner, words, aligned := layOut(of, r)
		aligned = max(aligned, least)
		size = roundUp(size, aligned)
		for _, m := range inner {
			members = append(members, member{path + m.path, m.kind, offset + m.offset, size + m.word})
		}
		size, alignment = size+words, max(alignment, aligned)
	}
	least := 1
	if r == std140 {
		least = 4
	}
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[kernel.Span]():
		return []member{{kind: reflect.Struct}}, 3, 1
	case kind == reflect.Uint32 || kind == reflect.Int32 || kind == reflect.Bool || t == reflect.TypeFor[kernel.Offset]():
		return []member{{kind: kind}}, 1, 1
	case kind == reflect.Array:
		isVector := t.Len() >= 2 && t.Len() <= 4 && t.Elem().Kind() != reflect.Array && t.Elem().Kind() != reflect.Struct
		if isVector {
			least = 1
		}
		for i := range t.Len() {
			add(fmt.Sprintf("[%d]", i), uintptr(i)*t.Elem().Size(), t.Elem(), least)
		}
		if isVector && r != packed {
			return members, size, roundUp(size, 2)
		}
	case kind == reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("glsl") != "-" {
				add("."+field.Name, field.Offset, field.Type, 1)
			}
		}
		alignment = max(alignment, least)
	default:
		panic("shaders: no encoding for " + t.String())
	}
	return members, roundUp(size, alignment), alignment
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Encode writes values to words, which must have room. Places tells where their spans lie.
func (e *Encoding[T]) Encode(words []uint32, values []T, places []Place) {
	for i := range values {
		value, row := unsafe.Pointer(&values[i]), words[i*e.Size:][:e.Size]
		for j := range e.members {
			m := &e.members[j]
			switch from := unsafe.Add(value, m.offset); m.kind {
			case reflect.Bool:
				row[m.word] = kernel.Bit(*(*bool)(from))
			case reflect.Uint64:
				row[m.word] = (*kernel.Offset)(from).Low()
			case reflect.Struct:
				span, place := (*kernel.Span)(from), Place{}
				if span.Size > 0 {
					place = places[span.Source]
				}
				row[m.word], row[m.word+1], row[m.word+2] = span.Size.Low(), place.Base, place.Bank
			default:
				row[m.word] = *(*uint32)(from)
			}
		}
	}
}

// Word returns the word of a member, which is named as in ".Link.At".
func (e *Encoding[T]) Word(path string) int {
	return e.members[slices.IndexFunc(e.members, func(m member) bool { return m.path == path })].word
}

// Decode returns the values in words. They must hold nothing but integers.
func (e *Encoding[T]) Decode(words []uint32) []T {
	values := make([]T, len(words)/e.Size)
	for i := range values {
		for _, m := range e.members {
			to, word := unsafe.Add(unsafe.Pointer(&values[i]), m.offset), words[i*e.Size+m.word]
			if m.kind == reflect.Uint64 {
				*(*kernel.Offset)(to) = kernel.Offset(word)
			} else {
				*(*uint32)(to) = word
			}
		}
	}
	return values
}

// accessors returns GLSL for a packed struct: the constant name_words, name_load
// and name_store, which move one out of and into an array where its words lie a stride apart, and name_word, which returns one of its words.
func (e *Encoding[T]) accessors(name, array string) string {
	var load, store strings.Builder
	for _, m := range e.members {
		scalar := cmp.Or(map[reflect.Kind]string{reflect.Int32: "int", reflect.Bool: "bool"}[m.kind], "uint")
		fmt.Fprintf(&load, "\tvalue%s = %s(%s[at + %du * stride]);\n", m.path, scalar, array, m.word)
		fmt.Fprintf(&store, "\t%s[at + %du * stride] = uint(value%s);\n", array, m.word, m.path)
	}
	of := strings.ReplaceAll(reflect.TypeFor[T]().String(), ".", "_")
	return fmt.Sprintf("const uint %[1]s_words = %[2]du;\n"+
		"%[3]s %[1]s_load(uint at, uint stride) {\n\t%[3]s value;\n%[4]s\treturn value;\n}\n"+
		"uint %[1]s_word(%[3]s value, uint i) {\n\treturn %[5]s;\n}\n"+
		"void %[1]s_store(uint at, uint stride, %[3]s value) {\n%[6]s}\n", name, e.Size, of, &load, pick(e.members), &store)
}

// pick returns GLSL that chooses member i by its bits. An array would be kept in memory.
func pick(members []member) string {
	if len(members) == 1 {
		return "uint(value" + members[0].path + ")"
	}
	half := 1 << (bits.Len(uint(len(members)-1)) - 1)
	return fmt.Sprintf("either((i & %du) != 0u, %s, %s)", half, pick(members[:half]), pick(members[half:]))
}

// recordOrder returns GLSL for the words of a record, a digit each, from the
// one that weighs most in [kernel.Compare] to those that it ignores.
func recordOrder() string {
	only := func(word int) *fault.Record {
		words := make([]uint32, RecordWords.Size)
		words[word] = 1
		return &RecordWords.Decode(words)[0]
	}
	order := make([]int, RecordWords.Size)
	for word := range order {
		order[word] = word
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(kernel.Compare(only(b), only(a))) })
	var digits uint64
	for i, word := range order {
		digits |= uint64(word) << (4 * i)
	}
	return fmt.Sprintf("const uvec2 record_order = uvec2(%#xu, %#xu);\n", uint32(digits), digits>>32)
}
