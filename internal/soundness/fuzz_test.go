package soundness

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/checktest"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// The switches of a fuzzed case.
const (
	editInputs = 1 << iota
	forgetInputs
	flipSplits
	flipAllowUpdate
	flipPartial
	measure
	capAtOne
)

// FuzzEdits changes a few words of a sound scene, in any layout. Unlike raw bytes, edits leave
// enough of a tree to reach the later rules. The backends must agree, and "valid" must hold for rays.
func FuzzEdits(f *testing.F) {
	folders, err := os.ReadDir(corpus.Testdata(f, "layouts"))
	require.NoError(f, err)
	scenes, aimed := make([]*bvh.Scene, len(folders)), make([]*probes, len(folders))
	for i, folder := range folders {
		scenes[i] = checktest.Open(f, corpus.InMemory(f, corpus.Testdata(f, "layouts", folder.Name())))
		f.Add(uint8(i), uint8(len(scenes[i].Structures)-1), uint8(0), []byte("\x00\x01\x43\x00\x1e\x00\x00\x00"))
	}
	f.Fuzz(func(t *testing.T, folder, structure, switches uint8, edits []byte) {
		which := int(folder) % len(scenes)
		scene := &bvh.Scene{Structures: slices.Clone(scenes[which].Structures), Partial: scenes[which].Partial != (switches&flipPartial != 0)}
		index := int(structure) % len(scene.Structures)
		s := &scene.Structures[index]
		s.Splits, s.AllowUpdate = s.Splits != (switches&flipSplits != 0), s.AllowUpdate != (switches&flipAllowUpdate != 0)
		buffers := ownBuffers(s, switches&editInputs != 0)
		for e := range slices.Chunk(edits[:len(edits)/editSize*editSize], editSize) {
			edit(buffers[int(e[0])%len(buffers)], e[1], int(le.Uint16(e[2:])), le.Uint32(e[4:]))
		}
		if switches&forgetInputs != 0 {
			s.Geometries = nil
		}
		var opts check.Options
		if switches&measure != 0 {
			opts.Quality, opts.Fingerprint, opts.Witness, opts.StackLimit = true, true, true, 8
		}
		if switches&capAtOne != 0 {
			opts.Policy.Cap = 1
		}
		report, err := checktest.Try(t, scene, opts)
		// Far from the origin, the tolerance for splits is as wide as a triangle.
		if err != nil || !report.Valid || switches&(editInputs|forgetInputs|flipPartial|flipSplits) != 0 {
			return
		}
		if aimed[which] == nil {
			aimed[which] = newProbes(t, scenes[which])
		}
		aimed[which].turn = int(crc32.ChecksumIEEE(edits) >> 8) // so that a failure comes again
		_, wrong := aimed[which].compare(t, scene, index)
		require.Empty(t, wrong, "the scene is called valid\n%s", checktest.Text(report))
	})
}

// The fuzzer found this cut of four ulps, through which a ray is lost.
func TestOnlySplitsExcuseACutOfAFewUlps(t *testing.T) {
	scene := checktest.Open(t, corpus.InMemory(t, corpus.Testdata(t, "layouts", "cwbvh-biased-far")))
	s := &scene.Structures[0]
	edit(ownBuffers(s, false)[0], 0, 256, 0x1e)
	require.Equal(t, []fault.Code{fault.OutsideBox}, checktest.Codes(checktest.Check(t, scene, check.Options{})))
	s.Splits = true
	require.Empty(t, checktest.Check(t, scene, check.Options{}).Findings)
}

var le = binary.LittleEndian

// ownBuffers gives the structure copies of its buffers, and returns those.
func ownBuffers(s *bvh.Structure, withInputs bool) []*bvh.Buffer {
	buffers := []*bvh.Buffer{&s.Nodes, &s.Primitives.Buffer}
	if withInputs {
		s.Geometries = slices.Clone(s.Geometries)
		for i := range s.Geometries {
			g := &s.Geometries[i]
			buffers = append(buffers, &g.Vertices.Buffer, &g.Indices.Buffer, &g.Boxes.Buffer, &g.Instances.Buffer)
		}
	}
	buffers = slices.DeleteFunc(buffers, func(b *bvh.Buffer) bool { return !b.Present() })
	for _, b := range buffers {
		*b = bvh.BufferOf(slices.Clone(b.Bytes()))
	}
	return buffers
}

// An edit is a byte each for the buffer and the kind, two for the word, and four for a value.
const editSize = 8

var oddWords = []uint32{0, 1, kernel.None, kernel.QuietNaN, kernel.Infinity, kernel.Infinity - 1, 0x80000000, 0xff800000, 0x00800000, 0xcdcdcdcd}

func edit(buffer *bvh.Buffer, kind uint8, word int, value uint32) {
	data := buffer.Bytes()
	words := len(data) / 4
	if words == 0 {
		return
	}
	here, other := data[word%words*4:], data[value%uint32(words)*4:]
	run := min(4<<(kind/8%6), len(here), len(other))
	switch kind % 8 {
	case 0:
		le.PutUint32(here, value)
	case 1:
		le.PutUint32(here, le.Uint32(here)^1<<(value%32))
	case 2:
		le.PutUint32(here, le.Uint32(here)+uint32(int8(value))<<(value>>8%32))
	case 3:
		le.PutUint32(here, oddWords[value%uint32(len(oddWords))])
	case 4:
		copy(here[:run], other)
	case 5:
		was := slices.Clone(here[:run])
		copy(here[:run], other)
		copy(other, was)
	case 6:
		clear(here[:run])
	case 7:
		*buffer = bvh.BufferOf(data[:len(data)-int(value%256)%len(data)])
	}
}
