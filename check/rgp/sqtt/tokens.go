package sqtt

import (
	"encoding/binary"
	"strconv"
)

// From GFX10 on, a trace is one little-endian string of bits. Tokens are whole
// nibbles, and their low bits tell their shape.

type tokenRole uint8

const (
	unknownToken tokenRole = iota
	otherToken
	registerToken
	timestampToken
	shortTimeToken
	trailedToken // followed by bytes for as long as their low bit is set
)

type tokenShape struct {
	role                  tokenRole
	bits                  uint8
	deltaFirst, deltaBits uint8 // the field that advances the clock
}

// Each row applies to the generations for which it has a length: GFX10, GFX11, GFX12.
// The longest pattern that matches wins.
var tokenRows = []struct {
	pattern               string
	bits                  [3]uint8
	deltaFirst, deltaBits uint8
	role                  tokenRole
}{
	{"010", [3]uint8{20, 20, 0}, 4, 3, otherToken}, // instruction
	{"010", [3]uint8{0, 0, 20}, 3, 3, otherToken},
	{"011", [3]uint8{12, 12, 12}, 3, 3, otherToken}, // vector instruction
	{"0000", [3]uint8{4, 4, 4}, 0, 0, otherToken},   // padding
	{"1000", [3]uint8{8, 8, 8}, 4, 4, shortTimeToken},
	{"1001", [3]uint8{64, 64, 64}, 4, 3, registerToken},
	{"1101", [3]uint8{12, 12, 12}, 4, 3, otherToken},  // immediate
	{"1110", [3]uint8{8, 8, 8}, 4, 2, otherToken},     // ALU execution
	{"1111", [3]uint8{8, 8, 8}, 4, 2, otherToken},     // memory execution
	{"00100", [3]uint8{24, 24, 24}, 5, 3, otherToken}, // immediate mask
	{"10100", [3]uint8{24, 24, 24}, 5, 3, otherToken}, // wave ready
	{"01100", [3]uint8{32, 32, 32}, 5, 2, otherToken}, // wave start
	{"11100", [3]uint8{48, 48, 0}, 5, 2, otherToken},  // extended wave start
	{"11100", [3]uint8{0, 0, 40}, 5, 2, trailedToken},
	{"00101", [3]uint8{20, 20, 24}, 5, 3, otherToken}, // wave allocation
	{"10101", [3]uint8{20, 20, 20}, 5, 3, otherToken}, // wave end
	{"00110", [3]uint8{52, 52, 52}, 5, 3, otherToken}, // long shader data
	{"10110", [3]uint8{28, 28, 28}, 5, 3, otherToken}, // short shader data
	{"010110", [3]uint8{0, 0, 48}, 6, 3, otherToken},  // lane counts
	{"0000110", [3]uint8{0, 0, 56}, 7, 3, otherToken}, // long shader data
	{"1000110", [3]uint8{0, 0, 32}, 7, 3, otherToken}, // short shader data
	{"1100110", [3]uint8{0, 0, 24}, 7, 3, otherToken}, // lane count
	{"0000001", [3]uint8{64, 48, 64}, 0, 0, timestampToken},
	{"0010001", [3]uint8{64, 64, 64}, 0, 0, otherToken},  // header
	{"0100001", [3]uint8{64, 64, 72}, 8, 3, otherToken},  // new program counter
	{"0110001", [3]uint8{64, 48, 48}, 7, 2, otherToken},  // utilisation
	{"1010001", [3]uint8{24, 24, 24}, 7, 9, otherToken},  // miscellaneous
	{"1110001", [3]uint8{64, 64, 64}, 7, 3, otherToken},  // register initialisation
	{"01100001", [3]uint8{24, 24, 24}, 8, 3, otherToken}, // event
	{"11100001", [3]uint8{32, 32, 32}, 8, 3, otherToken}, // synchronised event
}

// shapes gives the shape of a token by its low byte.
var shapes = map[Generation]*[256]tokenShape{GFX10: shapesOf(0), GFX11: shapesOf(1), GFX12: shapesOf(2)}

func shapesOf(column int) *[256]tokenShape {
	var table [256]tokenShape
	for i := range table {
		table[i] = tokenShape{role: unknownToken, bits: 4} // AMD's decoder, too, skips a nibble
	}
	for _, row := range tokenRows { // short patterns come first
		low, _ := strconv.ParseUint(row.pattern, 2, 8)
		for ; low < 256 && row.bits[column] > 0; low += 1 << len(row.pattern) {
			table[low] = tokenShape{row.role, row.bits[column], row.deltaFirst, row.deltaBits}
		}
	}
	return &table
}

// A GFX9 token is whole bytes, and its low nibble tells how many.
var gfx9Lengths = [16]int{2, 8, 8, 4, 2, 6, 2, 2, 2, 2, 2, 8, 6, 4, 8, 6}

const gfx9Register = 2

// write is one register write, as a token logs it.
type write struct {
	queue    Queue
	time     uint64
	register uint16
	value    uint32
}

// scanGFX9 calls visit with each register write until it returns false.
func scanGFX9(tokens []byte, visit func(write) bool) {
	for len(tokens) > 0 && len(tokens) >= gfx9Lengths[tokens[0]&15] {
		if tokens[0]&15 == gfx9Register {
			t := binary.LittleEndian.Uint64(tokens)
			if !visit(write{queueOf(t >> 5), 0, uint16(t >> 16), uint32(t >> 32)}) {
				return
			}
		}
		tokens = tokens[gfx9Lengths[tokens[0]&15]:]
	}
}

// scan is scanGFX9 for later generations. It returns the number of unknown tokens.
func scan(tokens []byte, g Generation, visit func(write) bool) (unknown int) {
	const computeRelative = 1 << 15 // the register is not an absolute address
	var (
		table = shapes[g]
		end   = 8 * uint64(len(tokens))
		time  uint64
	)
	for at := uint64(0); at < end; {
		t := bitsAt(tokens, at)
		if t == 0 { // padding, which can fill most of a buffer
			at += 64
			continue
		}
		shape := table[uint8(t)]
		if at += uint64(shape.bits); at > end {
			break // the buffer ends where it is full, not between tokens
		}
		time += t >> shape.deltaFirst & (1<<shape.deltaBits - 1)
		switch shape.role {
		case unknownToken:
			unknown++
		case shortTimeToken:
			time += 4
		case timestampToken:
			time += timestampDelta(t, g)
		case trailedToken:
			for at < end && bitsAt(tokens, at)&1 == 1 {
				at += 8
			}
		case registerToken:
			if t&computeRelative == 0 && !visit(write{queueOf(t >> 7), time, uint16(t >> 16), uint32(t >> 32)}) {
				return unknown
			}
		}
	}
	return unknown
}

// bitsAt returns the 64 bits from a position inside the tokens, with zeros past their end.
func bitsAt(tokens []byte, at uint64) uint64 {
	rest := tokens[at/8:]
	if len(rest) < 9 {
		var padded [9]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return binary.LittleEndian.Uint64(rest)>>(at%8) | uint64(rest[8])<<(64-at%8)
}

// timestampDelta returns 0 for a sample of the real-time clock.
func timestampDelta(t uint64, g Generation) uint64 {
	switch {
	case g == GFX10 && t>>14&3 == 1:
		return t >> 16
	case g == GFX11 && t>>8&3 != 0b10:
		return t >> 12 & (1<<36 - 1)
	case g == GFX12 && t>>7&3 != 0b01:
		return t >> 12
	}
	return 0
}

func queueOf(bits uint64) Queue { return Queue{Pipe: uint8(bits & 3), ME: uint8(bits >> 2 & 3)} }

func (q Queue) bits() uint64 { return uint64(q.Pipe | q.ME<<2) }
