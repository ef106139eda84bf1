package sqtt

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/allocs"
)

var generations = []Generation{GFX9, GFX10, GFX11, GFX12}

func sample() (entries []Entry) {
	random := rand.New(rand.NewPCG(1, 2))
	var now uint64
	e := NewEncoder(CommandBuffer{ID: 0xabcde, Device: 1 << 40}, func(m Marker) {
		now += random.Uint64N(1 << random.UintN(36))
		entries = append(entries, Entry{Queue{ME: uint8(random.UintN(4)), Pipe: uint8(random.UintN(4))}, now, m})
	})
	for _, label := range []string{"", "a", "four", "größer"} {
		e.Push(label)
		e.Command(EventBuild, func() { e.Dispatch(1, 2, 3); e.DispatchIndirect() })
		e.Barrier(WaitComputeShaders | InvalidateGL1)
		e.Pop()
	}
	e.BindPipeline(Compute, 1<<63|5)
	e.End()
	return entries
}

func TestRoundTripAndTruncation(t *testing.T) {
	for _, g := range generations {
		want := sample()
		tokens, err := Synthesize(want, g)
		require.NoError(t, err)
		assert.Zero(t, len(tokens)%32)
		for i := range want {
			if g == GFX9 {
				want[i].Time = 0
			}
		}
		trace, err := Decode(tokens, g)
		require.NoError(t, err)
		require.Equal(t, &Trace{Entries: want}, trace)

		for n := range tokens {
			trace, err := Decode(tokens[:n], g)
			require.NoError(t, err)
			require.Equal(t, want[:len(trace.Entries)], append([]Entry{}, trace.Entries...), "a cut trace gives a prefix")
			require.LessOrEqual(t, trace.Broken, 1)
		}
	}
}

func TestFieldsReadBack(t *testing.T) {
	var m []Marker
	e := NewEncoder(CommandBuffer{ID: 1<<20 | 7}, func(marker Marker) { m = append(m, marker) })
	e.Dispatch(4, 5, 6)
	e.Trigger("größer")
	e.Command(EventDispatchIndirect, e.DispatchIndirect)
	e.Dispatch(1, 1, 1)
	e.Trigger(string(slices.Repeat([]byte("x"), MaxLabel+1)))

	assert.EqualValues(t, 7, m[0].CommandBuffer())
	dims, ok := m[1].Dims()
	assert.True(t, ok)
	assert.Equal(t, [3]uint32{4, 5, 6}, dims)
	_, text := m[2].Label()
	assert.Equal(t, "größer", text)
	call, _ := m[3].Call()
	assert.Equal(t, APIDispatchIndirect, call)
	kind, id := m[6].Event()
	assert.Equal(t, EventInternal, kind, "the type returns after a command")
	assert.EqualValues(t, 2, id)
	_, text = m[7].Label()
	assert.Len(t, text, MaxLabel)
}

// nibbles builds a string of tokens that need not be whole bytes.
type nibbles []byte

func (n *nibbles) add(token uint64, bits int) {
	for ; bits > 0; bits, token = bits-4, token>>4 {
		*n = append(*n, byte(token&15))
	}
}

func (n *nibbles) write(register, value uint64) { n.add(0b1001|register<<16|value<<32, 64) }

func (n nibbles) decode(t *testing.T, g Generation) *Trace {
	tokens := make([]byte, (len(n)+1)/2)
	for i, nibble := range n {
		tokens[i/2] |= nibble << (i % 2 * 4)
	}
	trace, err := Decode(tokens, g)
	require.NoError(t, err)
	return trace
}

// These are the tokens that no hardware trace at hand contains.
func TestRareTokens(t *testing.T) {
	for _, c := range []struct {
		g     Generation
		token uint64
		bits  int
		time  uint64
	}{
		{GFX10, 0b0000001 | 1<<14 | 900<<16, 64, 900},
		{GFX10, 0b0000001 | 2<<14 | 900<<16, 64, 0},
		{GFX11, 0b0000001 | 1<<9 | 900<<12, 48, 0},
		{GFX12, 0b0000001 | 1<<7 | 900<<12, 64, 0},
		{GFX10, 0b0110001 | 3<<7, 64, 3},
		{GFX11, 0b11100 | 3<<5 | 1<<47, 48, 3},
		{GFX12, 0b11100 | 3<<5 | 0xff_ff<<40, 56, 3},
		{GFX11, 0b00101 | 5<<5, 20, 5},
		{GFX12, 0b00101 | 5<<5 | 1<<23, 24, 5},
		{GFX11, 0b0100001 | 6<<8 | 1<<63, 64, 6},
		{GFX12, 0b0100001 | 6<<8, 72, 6},
		{GFX11, 0b00110 | 2<<5 | 1<<51, 52, 2},
		{GFX12, 0b0000110 | 7<<7 | 1<<55, 56, 7},
		{GFX12, 0b1000110 | 7<<7 | 1<<31, 32, 7},
		{GFX12, 0b1100110 | 7<<7 | 1<<23, 24, 7},
		{GFX12, 0b010110 | 7<<6 | 1<<47, 48, 7},
		{GFX12, 0b110110 | 1<<27, 28, 1},
		{GFX11, 0b1001 | 1<<15 | evenRegister<<16 | 6<<32, 64, 0}, // relative to the compute registers
	} {
		t.Run(fmt.Sprintf("%d/%#x", c.g, c.token), func(t *testing.T) {
			var n nibbles
			n.add(c.token, c.bits)
			n.add(0, 4)
			n.write(evenRegister, 0x506)
			assert.Equal(t, &Trace{Entries: []Entry{{Time: c.time, Marker: Marker{0x506}}}}, n.decode(t, c.g))
		})
	}
}

func TestRecovery(t *testing.T) {
	const even, odd = evenRegister, oddRegister
	for name, c := range map[string]struct {
		writes [][2]uint64
		want   []Marker
		broken int
	}{
		"lost dword":            {[][2]uint64{{even, 0x103}}, nil, 1},
		"starts in the middle":  {[][2]uint64{{odd, 1}}, nil, 1},
		"label of 4 GiB":        {[][2]uint64{{even, 0x2005}, {odd, 0xffffffff}}, nil, 1},
		"unknown kind":          {[][2]uint64{{even, 0x17}, {odd, 9}}, []Marker{{0x17, 9}}, 0},
		"unknown and longer":    {[][2]uint64{{even, 0x8}, {odd, 9}}, []Marker{{0x8}}, 0},
		"extra dwords are moot": {[][2]uint64{{even, 0x76}}, []Marker{{0x76}}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var n nibbles
			for _, w := range append(c.writes, [2]uint64{even, 0x506}) {
				n.write(w[0], w[1])
			}
			trace := n.decode(t, GFX11)
			var got []Marker
			for _, entry := range trace.Entries {
				got = append(got, entry.Marker)
			}
			assert.Equal(t, append(c.want, Marker{0x506}), got)
			assert.Equal(t, c.broken, trace.Broken)
		})
	}
	var n nibbles
	n.add(0b1000001, 8)
	assert.Equal(t, 1, n.decode(t, GFX11).UnknownTokens)
}

func TestRefusals(t *testing.T) {
	_, err := Decode(nil, 5)
	assert.ErrorIs(t, err, errors.ErrUnsupported)
	_, err = Synthesize([]Entry{{Time: 2}, {Time: 1}}, GFX11)
	assert.ErrorContains(t, err, "time 1 cannot follow 2")
	_, err = Synthesize([]Entry{{Queue: Queue{ME: 4}}}, GFX11)
	assert.ErrorContains(t, err, "no compute queue 4.0")
}

func TestLongTracesAreCountedFirst(t *testing.T) {
	const marker = "\x09\x00\x42\xc3\x06\x00\x00\x00"
	tokens := []byte(strings.Repeat(marker, MaxMarkers+1))
	assert.Less(t, allocs.Bytes(func() {
		_, err := Decode(tokens, GFX11)
		assert.ErrorContains(t, err, "more markers than the limit")
	}), 2*len(tokens))

	trace, err := Decode(tokens[:(shortTrace+2)*len(marker)], GFX11)
	require.NoError(t, err)
	require.Len(t, trace.Entries, shortTrace+2)
	assert.Equal(t, Entry{Marker: Marker{6}}, trace.Entries[shortTrace+1])
}

func FuzzDecode(f *testing.F) {
	for i, g := range generations {
		tokens, err := Synthesize(sample(), g)
		require.NoError(f, err)
		f.Add(tokens, uint8(i))
	}
	f.Fuzz(func(t *testing.T, tokens []byte, choice uint8) {
		g := generations[choice%4]
		trace, err := Decode(tokens, g)
		require.NoError(t, err)
		for i, entry := range trace.Entries {
			_, text := entry.Marker.Label()
			require.LessOrEqual(t, len(text), MaxLabel)
			trace.Entries[i].Time = 0
		}
		tokens, err = Synthesize(trace.Entries, g)
		require.NoError(t, err)
		again, err := Decode(tokens, g)
		require.NoError(t, err)
		require.Equal(t, &Trace{Entries: trace.Entries}, again)
	})
}

func ExampleEncoder() {
	e := NewEncoder(CommandBuffer{ID: 2}, func(m Marker) {
		// A driver would put the register writes of m.Writes() into its command stream.
		fmt.Printf("%08x\n", m)
	})
	e.Command(EventBuild, func() { e.Dispatch(50, 1, 1) })
	e.End()
	// Output:
	// [00000101 00000000 00000000 00000000]
	// [00000506]
	// [80001000 00000002 00000000 00000032 00000001 00000001]
	// [08000506]
	// [00000102 00000000 00000000]
}
