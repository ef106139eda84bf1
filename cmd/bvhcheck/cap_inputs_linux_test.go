package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/require"
)

var le = binary.LittleEndian

// A part writes a piece of a file. Files are streamed, since they are large.
type part func(w io.Writer)

func text(format string, args ...any) part {
	return func(w io.Writer) { fmt.Fprintf(w, format, args...) }
}

func raw(values ...any) part {
	return func(w io.Writer) {
		for _, v := range values {
			if s, ok := v.(string); ok {
				v = []byte(s)
			}
			_ = binary.Write(w, le, v)
		}
	}
}

func repeated(s string, n int) part {
	return func(w io.Writer) {
		block := []byte(strings.Repeat(s, min(n, 1+1<<16/len(s))))
		for left := n * len(s); left > 0; left -= len(block) {
			_, _ = w.Write(block[:min(left, len(block))])
		}
	}
}

// numbered formats each number below n.
func numbered(format string, n int) part {
	return func(w io.Writer) {
		for i := range n {
			fmt.Fprintf(w, format, i)
		}
	}
}

func joined(parts ...part) part {
	return func(w io.Writer) {
		for _, p := range parts {
			p(w)
		}
	}
}

func (p part) String() string {
	var s strings.Builder
	p(&s)
	return s.String()
}

// wide turns ASCII into UTF-16.
func wide(s string) string { return strings.Join(strings.Split(s, ""), "\x00") + "\x00" }

func manifest(structures ...part) part {
	return joined(text(`{"version":1,"structures":[`), joined(structures...), text("]}"))
}

// inputs is the folder that a refusal's files go in.
type inputs struct {
	*testing.B
	dir string
}

// file makes a file, and pads it with a hole if it is shorter than size.
func file(name string, size int64, parts ...part) func(inputs) {
	return func(in inputs) {
		f, err := os.Create(filepath.Join(in.dir, name))
		require.NoError(in, err)
		defer f.Close()
		w := bufio.NewWriterSize(f, 1<<16)
		joined(parts...)(w)
		require.NoError(in, w.Flush())
		if written, _ := f.Seek(0, io.SeekCurrent); written < size {
			require.NoError(in, f.Truncate(size))
		}
	}
}

func captureOf(structures ...part) func(inputs) {
	return file("capture.json", 0, manifest(structures...))
}

func files(makers ...func(inputs)) func(inputs) {
	return func(in inputs) {
		for _, make := range makers {
			make(in)
		}
	}
}

func holes(format string, n int, size int64) func(inputs) {
	return func(in inputs) {
		for i := range n {
			f, err := os.Create(filepath.Join(in.dir, fmt.Sprintf(format, i)))
			require.NoError(in, err)
			require.NoError(in, errors.Join(f.Truncate(size), f.Close()))
		}
	}
}

// description is a sound layout description, with room for more values and a name that numbered can fill in.
func description(values string) string {
	return `{"version":1,"name":"l%[1]d","values":{` + values + `"n":"w&15"},"node":{"stride":28,"fields":{` +
		`"lo":{"offset":"4*axis","type":"float32"},"hi":{"offset":"4*axis+12","type":"float32"},"w":{"offset":24,"type":"uint32"}},` +
		`"box":{"min":"lo","max":"hi"},"leaf":{"if":"n>0","first":"w>>4","count":"n"},"children":{"link":"(w>>4)+slot"}}}`
}

// chunks are equal entries of an RDF index, which share their bytes.
type chunks struct {
	name     string
	count    int
	header   part
	data     part   // nil, or compressed
	declared uint64 // the size that data is said to expand to
}

func rdfFile(size int64, all ...chunks) func(inputs) {
	return func(in inputs) {
		var body string
		var index []part
		var entries uint64
		for _, c := range all {
			header, data, compression := c.header.String(), "", uint32(0)
			if c.data != nil {
				data, compression = c.data.String(), 1
			}
			at := uint64(32 + len(body))
			entry := raw(c.name, make([]byte, 16-len(c.name)), compression, uint32(3),
				at, uint64(len(header)), at+uint64(len(header)), uint64(len(data)), c.declared)
			body, index, entries = body+header+data, append(index, repeated(entry.String(), c.count)), entries+uint64(c.count)
		}
		file("in", size, raw("AMD_RDF ", uint64(3), uint64(32+len(body)), 64*entries, body), joined(index...))(in)
	}
}

func compressed(parts ...part) part {
	return func(w io.Writer) {
		z, _ := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1)) // the options are sound
		joined(parts...)(z)
		z.Close()
	}
}

// bomb is a zstd frame of so many runs of 128 KiB, which does not tell its size.
func bomb(windowLog byte, runs int) part {
	return joined(raw("\x28\xb5\x2f\xfd\x00", (windowLog-10)<<3), repeated("\x02\x00\x10x", runs), raw("\x01\x00\x00"))
}

func profileChunk(kind uint64, size int, body ...any) part {
	return raw(slices.Concat([]any{kind, uint64(16 + size)}, body)...)
}

var profileHeader = raw("B00P", uint32(1), uint64(0), uint32(56), make([]byte, 36))

// codeObject is an ELF file with one section, which holds metadata of the given size.
func codeObject(size int, metadata ...part) part {
	return joined(raw("\x7fELF\x02\x01", make([]byte, 12), uint16(224), make([]byte, 20), uint64(64), make([]byte, 10), uint16(64), uint32(1),
		uint32(0), uint32(7), make([]byte, 16), uint64(128), uint64(20+size), make([]byte, 24),
		uint32(7), uint32(size), uint32(32), "AMDGPU\x00\x00"), joined(metadata...))
}

// kernels is a code object that lists n kernels, each with as little as can be.
func kernels(n int) part {
	return codeObject(21+n, raw("\x81\xaeamdhsa.kernels\xdd", binary.BigEndian.AppendUint32(nil, uint32(n))), repeated("\x80", n))
}
