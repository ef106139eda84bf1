package xe

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// exactPlane rounds the true place of a plane once.
func exactPlane(origin uint32, exponent, fine int32) kernel.Key {
	sum := new(big.Float).SetPrec(600).SetFloat64(math.Ldexp(float64(fine), int(exponent)-24))
	rounded, _ := sum.Add(sum, big.NewFloat(kernel.Wide(origin))).Float32()
	return kernel.KeyOf(kernel.Bits(rounded))
}

func TestSlotsDecodeAsTheirBytesSay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var words [16]uint32
	raw := (*[blockSize]byte)(unsafe.Pointer(&words))
	s := &kernel.Structure{Nodes: kernel.NewSpan(raw[:], 0)}
	interleave(0, 1000, &s.Header)

	for range 2000 {
		for i := range words {
			words[i] = random.Uint32()
		}
		for axis := range 3 { // a finite origin, of about the grid's size
			exponent := min(max(int(int8(raw[18+axis]))+127+random.IntN(60)-30, 0), 254)
			words[axis] = words[axis]&0x807fffff | uint32(exponent)<<23
		}
		words[3], raw[16] = 7, typeQuad

		var node kernel.Node
		decodeNode(s, 0, &node)
		used, child := uint32(0), 7
		for i := range width {
			var slot kernel.Slot
			decodeSlot(s, 0, &node, uint32(i), &slot)
			if raw[28+i] >= 0x80 && raw[34+i] < 0x80 {
				require.Equal(t, kernel.NoLink, slot.Link.Kind)
			} else {
				used++
				require.Equal(t, kernel.Offset(child*blockSize), slot.Link.At)
				var box kernel.Box
				for axis := range 3 {
					exponent := int32(int8(raw[18+axis]))
					box.Min[axis] = exactPlane(words[axis], exponent, int32(raw[28+12*axis+i])<<16-1)
					box.Max[axis] = exactPlane(words[axis], exponent, int32(raw[34+12*axis+i])<<16+1)
				}
				require.Equal(t, box, slot.Box, "node %x, slot %d", raw, i)
			}
			child += int(raw[22+i] & 3)
		}
		require.Equal(t, used, node.Used)
		require.Equal(t, uint32(raw[21]), node.Mask)
	}
}

func TestFloat32PlanesNeedNoDenormals(t *testing.T) {
	const leastNormal = 0x00800000
	for _, fine := range []int32{-1, 1, fineSteps - 1, 255*fineSteps + 1} {
		distance := plane(0, leastFloat32Exponent, fine)
		for _, denormal := range []uint32{leastNormal - 1, 1<<31 | (leastNormal - 1)} {
			require.Equal(t, distance, plane(denormal, leastFloat32Exponent, fine))
		}
		for _, neighbour := range []kernel.Key{-distance - 1, -distance + 1} {
			sum := plane(kernel.BitsOf(neighbour), leastFloat32Exponent, fine)
			require.GreaterOrEqual(t, max(sum, -sum), kernel.Key(leastNormal))
		}
	}
}

func TestArraysDoNotWrap(t *testing.T) {
	require.Equal(t, region{5, 7}, arrayAt(5, 6, fatLeafEntrySize))
	require.Equal(t, region{5, 8}, arrayAt(5, 16, fatLeafEntrySize))
	require.Equal(t, region{5, math.MaxUint32}, arrayAt(5, math.MaxUint32, instanceRecordSize))
	require.False(t, arrayAt(math.MaxUint32, 1, backPointerSize).liesIn(3, 100))
	require.True(t, arrayAt(math.MaxUint32, 0, backPointerSize).liesIn(3, 100))
}
