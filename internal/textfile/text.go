// Package textfile reads text files as people's tools write them: with a
// byte-order mark, in UTF-16, with CRLF, and as JSON with comments and trailing
// commas. What it cannot accept, it refuses with a line and a column.
package textfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

// Limits on text in UTF-16 or UTF-32, which has to be copied.
const (
	MaxWide      = 512 << 20 // bytes in the file
	MaxConverted = 256 << 20 // bytes as UTF-8
)

// withoutMarks drops two as well, which a file has if a tool took its first for text.
func withoutMarks(text []byte) []byte {
	mark := []byte("\xef\xbb\xbf")
	return bytes.TrimPrefix(bytes.TrimPrefix(text, mark), mark)
}

// wide is the encoding UTF-16 or UTF-32. The zero value is any other.
type wide struct {
	unit      int // bytes
	bigEndian bool
}

// encodingOf goes by a file's first four bytes. All our formats start with an
// ASCII character, so a zero byte gives UTF-16 away even without a mark.
func encodingOf(head []byte) wide {
	switch {
	case len(head) < 2:
	case bytes.HasPrefix(head, []byte("\xff\xfe\x00\x00")):
		return wide{4, false}
	case bytes.HasPrefix(head, []byte("\x00\x00\xfe\xff")):
		return wide{4, true}
	case bytes.HasPrefix(head, []byte("\xff\xfe")), head[0] != 0 && head[1] == 0:
		return wide{2, false}
	case bytes.HasPrefix(head, []byte("\xfe\xff")), head[0] == 0 && head[1] != 0:
		return wide{2, true}
	}
	return wide{}
}

// ascii returns how many bytes at the start of data are ASCII characters, in whole steps of 8.
func (e wide) ascii(data []byte) int {
	mask := uint64(0xff80ff80ff80ff80)
	if e.unit == 4 {
		mask = 0xffffff80ffffff80
	}
	if e.bigEndian {
		mask = bits.ReverseBytes64(mask)
	}
	n := 0
	for n+8 <= len(data) && binary.LittleEndian.Uint64(data[n:])&mask == 0 {
		n += 8
	}
	return n
}

func (e wide) unitAt(data []byte) rune {
	switch e {
	case wide{2, false}:
		return rune(binary.LittleEndian.Uint16(data))
	case wide{2, true}:
		return rune(binary.BigEndian.Uint16(data))
	case wide{4, false}:
		return rune(binary.LittleEndian.Uint32(data))
	}
	return rune(binary.BigEndian.Uint32(data))
}

// decode returns the first character, or U+FFFD for what is none, and the bytes after it.
func (e wide) decode(data []byte) (r rune, rest []byte) {
	if len(data) < e.unit {
		return utf8.RuneError, nil
	}
	if r = e.unitAt(data); utf8.ValidRune(r) {
		return r, data[e.unit:]
	}
	if e.unit == 2 && len(data) >= 4 {
		if r = utf16.DecodeRune(r, e.unitAt(data[2:])); r != utf8.RuneError {
			return r, data[4:]
		}
	}
	return utf8.RuneError, data[e.unit:]
}

// size returns the length of data as UTF-8.
func (e wide) size(data []byte) (size int) {
	for len(data) > 0 {
		if n := e.ascii(data); n > 0 {
			size, data = size+n/e.unit, data[n:]
			continue
		}
		var r rune
		r, data = e.decode(data)
		size += utf8.RuneLen(r)
	}
	return size
}

// convert allocates once, which the transformers of x/text cannot.
func (e wide) convert(data []byte, size int) []byte {
	text, low := make([]byte, 0, size), 0
	if e.bigEndian {
		low = e.unit - 1
	}
	for len(data) > 0 {
		n := e.ascii(data)
		for i := low; i < n; i += e.unit {
			text = append(text, data[i])
		}
		if data = data[n:]; len(data) > 0 {
			var r rune
			r, data = e.decode(data)
			text = utf8.AppendRune(text, r)
		}
	}
	return text
}

// UTF8 returns short data as UTF-8 without a byte-order mark. Data that is neither
// UTF-16 nor UTF-32 is passed through unchecked and uncopied. Line ends are kept.
func UTF8(data []byte) []byte {
	if e := encodingOf(data); e.unit != 0 {
		data = e.convert(data, len(data))
	}
	return withoutMarks(data)
}

// Convert is [UTF8] for data of any size. It refuses too large a copy before making it.
func Convert(data []byte) ([]byte, error) {
	if e := encodingOf(data); e.unit != 0 {
		if len(data) > MaxWide {
			return nil, fmt.Errorf("the file has %d bytes, more than the limit of %d MiB on UTF-%d; save it as UTF-8", len(data), MaxWide>>20, 8*e.unit)
		}
		size := e.size(data)
		if size > MaxConverted {
			return nil, fmt.Errorf("its UTF-%d converts to %d bytes, more than the limit of %d MiB; save it as UTF-8", 8*e.unit, size, MaxConverted>>20)
		}
		data = e.convert(data, size)
	}
	return withoutMarks(data), nil
}
