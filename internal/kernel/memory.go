package kernel

import (
	"math/bits"
	"unsafe"
)

// Offset counts bytes. It has 64 bits on the host and 32 on a GPU, which is only
// given buffers under 2 GiB. Compute one with [Advance] or [Step], which stop at
// a value that is outside every buffer; adding a record's size to that is safe.
// The two backends stop at different values, so test an offset before reporting it.
type Offset uint64

const nowhere Offset = 1 << 62

// Advance returns base + count*stride.
func Advance(base Offset, count, stride uint32) Offset {
	return min(base+min(Offset(count)*Offset(stride), nowhere), nowhere)
}

// Step returns base + count*stride, for a count that may be negative.
func Step(base Offset, count int32, stride uint32) Offset {
	if base >= nowhere {
		return nowhere
	}
	return min(base+Offset(int64(count)*int64(stride)), nowhere)
}

// Low returns the low half of an offset.
func (o Offset) Low() uint32 { return uint32(o) }

// High returns the high half of an offset.
func (o Offset) High() uint32 { return uint32(o >> 32) }

// Span is a buffer as a kernel sees it. A read outside it gives zeros.
type Span struct {
	Size Offset
	// Source is the buffer's index in the plan, by which a GPU finds its own copy.
	Source int32
	base   unsafe.Pointer
}

// NewSpan returns a span over host memory.
func NewSpan(b []byte, source int32) Span {
	return Span{Size: Offset(len(b)), Source: source, base: unsafe.Pointer(unsafe.SliceData(b))}
}

// Bytes returns the span's host memory, or nil if it has none.
func (b Span) Bytes() []byte {
	if b.base == nil {
		return nil
	}
	return unsafe.Slice((*byte)(b.base), b.Size)
}

// Holds reports whether size bytes at the offset lie inside the span.
func (b Span) Holds(at Offset, size uint32) bool { return at+Offset(size) <= b.Size }

// Word returns the uint32 at an offset, rounded down to a multiple of 4.
func (b Span) Word(at Offset) uint32 {
	if at &^= 3; at+4 > b.Size {
		return 0
	}
	return *(*uint32)(unsafe.Add(b.base, at))
}

// Half returns the uint16 at an offset, rounded down to a multiple of 2.
func (b Span) Half(at Offset) uint32 {
	if at &^= 1; at+2 > b.Size {
		return 0
	}
	return uint32(*(*uint16)(unsafe.Add(b.base, at)))
}

// Byte returns the byte at an offset.
func (b Span) Byte(at Offset) uint32 {
	if at >= b.Size {
		return 0
	}
	return uint32(*(*byte)(unsafe.Add(b.base, at)))
}

// Vec returns the three words at an offset, rounded down to a multiple of 4.
func (b Span) Vec(at Offset) Vec {
	if at &^= 3; at+12 > b.Size {
		return Vec{}
	}
	return *(*Vec)(unsafe.Add(b.base, at))
}

// Quad returns the four words at an offset, rounded down to a multiple of 16.
// A GPU reads them at once. It does not serve the arrays of a [Geometry], whose
// buffers are less strictly aligned.
func (b Span) Quad(at Offset) [4]uint32 {
	if at &^= 15; at+16 > b.Size {
		return [4]uint32{}
	}
	return *(*[4]uint32)(unsafe.Add(b.base, at))
}

// OnesCount returns the number of bits that are set.
func OnesCount(x uint32) uint32 { return uint32(bits.OnesCount32(x)) }

// LowestBit returns the place of the lowest bit that is set. There must be one.
func LowestBit(x uint32) uint32 { return uint32(bits.TrailingZeros32(x)) }
