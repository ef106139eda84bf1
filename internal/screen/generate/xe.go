package main

import (
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's programs read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// An Xe node, as bvh/xe/node.go has it.
const (
	xeBlockShift  = 6
	xeDistanceAt  = 12
	xeTypeAt      = 16
	xeExponentsAt = 18
	xeMaskAt      = 21
	xeSlotsAt     = 22
	xeLowerXAt    = 28
	xeUpperXAt    = 34

	xeWidth         = 6
	xeTypeQuad      = 4
	xeLeastExponent = -70
)

func expandXe() {
	const ones, zero = 1<<32 - 1, 0x80
	// Of the 32 bytes that start one before a slot's lower x plane, these words hold its
	// planes. A shuffle then moves each to byte 2, which multiplies it by the fine steps.
	planeWords := table("planeWords", 0, 3, 6, 0, 1, 4, 7, 0)
	pick := func(from uint32) uint32 { return zero<<24 | from<<16 | zero<<8 | zero }
	planeBytes := table("planeBytes", pick(1), pick(5), pick(9), pick(zero), pick(3), pick(7), pick(11), pick(zero))
	tolerance := table("tolerance", ones, ones, ones, 0, 1, 1, 1, 0)
	xyz, maxima := table("xyz", ones, ones, ones, 0), table("maxima", 0, 0, 0, 0, 1<<31, 1<<31, 1<<31, 0)
	magnitude, largest := table("magnitude", kernel.Magnitude), table("largest", kernel.Infinity-1)
	least, bias := table("leastExponent", 1<<32+xeLeastExponent), table("bias", 127-24)
	codeBits, quad := table("codeBits", 15<<2), table("quad", xeTypeQuad<<2)

	TEXT("expandAVX2", NOSPLIT, "func(b, nodes *byte, inner, quads struct{ first, end uint32 })")
	e, blocksAt := newExpansion(), AllocLocal(32)
	// A block is in a region if its distance from the first is below the size.
	regionOf := func(name string) (first, size reg.VecVirtual) {
		first, size = spread(Load(Param(name).Field("first"), GP32())), spread(Load(Param(name).Field("end"), GP32()))
		VPSUBD(first, size, size)
		return first, size
	}
	firstInner, innerSize := regionOf("inner")
	firstQuad, quadSize := regionOf("quads")
	permutation := loaded(planeWords)

	e.loop(func() {
		node := GP64()
		MOVL(at(e.open, unsafe.Offsetof(item.ID)), node.As32())
		SHLQ(U8(xeBlockShift), node)
		ADDQ(e.nodes, node)
		CMPB(at(node, xeMaskAt), U8(0xff))
		JNE(LabelRef("unsure"))
		TESTB(U8(0xff&^xeTypeQuad), at(node, xeTypeAt))
		JNZ(LabelRef("unsure"))

		Comment("The grid, in both halves. Negating it in the upper one negates the maxima exactly.")
		origin, scale, wide, small := YMM(), YMM(), YMM(), loaded(least)
		VBROADCASTI128(at(node, 0), origin)
		VPAND(xyz, origin, origin)
		VPBROADCASTD(at(node, xeExponentsAt), scale.AsX())
		VPMOVSXBD(scale.AsX(), scale)
		VPAND(magnitude, origin, wide)
		VPCMPGTD(largest, wide, wide)
		VPCMPGTD(scale, small, small)
		VPOR(small, wide, wide)
		VPTEST(xyz, wide)
		JNZ(LabelRef("unsure"))
		VPADDD(bias, scale, scale)
		VPSLLD(U8(23), scale, scale)
		VPAND(xyz, scale, scale)
		VPXOR(maxima, scale, scale)
		VPXOR(maxima, origin, origin)

		Comment("The slots in use.")
		lower, upper, used := XMM(), XMM(), GP64()
		VMOVQ(at(node, xeLowerXAt), lower)
		VMOVQ(at(node, xeUpperXAt), upper)
		VPANDN(lower, upper, lower)
		VPMOVMSKB(lower, used.As32())
		NOTL(used.As32())
		ANDL(U8(1<<xeWidth-1), used.As32())
		JZ(LabelRef("unsure"))

		Comment("Each slot's block. A product adds up the steps before it.")
		steps, factor, blocks, start := quadword(at(node, xeSlotsAt)), GP64(), YMM(), GP32()
		MOVQ(U64(0x0303030303), factor)
		ANDQ(factor, steps)
		MOVQ(U64(0x010101010100), factor)
		IMULQ(factor, steps)
		VMOVQ(steps, blocks.AsX())
		VPMOVZXBD(blocks.AsX(), blocks)
		MOVL(at(e.open, unsafe.Offsetof(item.ID)), start)
		ADDL(at(node, xeDistanceAt), start)
		VPADDD(spread(start), blocks, blocks)
		VMOVDQU(blocks, blocksAt)

		Comment("Each slot's type, times four: the node's, or in a mixed node its own code.")
		types, isInner, isQuad, own := YMM(), YMM(), YMM(), GP32()
		MOVBLZX(at(node, xeTypeAt), own)
		SHLL(U8(2), own)
		nodeType := spread(own)
		VPXOR(isInner, isInner, isInner)
		VPCMPEQD(isInner, nodeType, types)
		VPMOVZXBD(at(node, xeSlotsAt), isQuad)
		VPAND(isQuad, types, types)
		VPAND(codeBits, types, types)
		VPOR(nodeType, types, types)
		VPCMPEQD(isInner, types, isInner)
		VPCMPEQD(quad, types, isQuad)
		within := func(is, first, size reg.VecVirtual) reg.GPVirtual {
			place, outside := YMM(), YMM()
			VPSUBD(first, blocks, place)
			VPMAXUD(place, size, outside)
			VPCMPEQD(place, outside, outside)
			VPANDN(is, outside, is)
			slots := signs(is)
			ANDL(used.As32(), slots.As32())
			return slots
		}
		inner, leaves, known := within(isInner, firstInner, innerSize), within(isQuad, firstQuad, quadSize), GP32()
		LEAL(indexed(inner, leaves, 1), known)
		CMPL(known, used.As32())
		JNE(LabelRef("unsure"))

		Comment("One deeper, and a need of one more for each other child.")
		parent := loaded(at(e.open, 0))
		POPCNTL(used.As32(), used.As32())
		SHLL(U8(16), used.As32())
		SUBL(U32(1<<16-1), used.As32())
		deeper := spread(used.As32())
		VPANDN(deeper, loaded(xyz), deeper)
		VPADDD(deeper, parent, parent)

		for slot := range xeWidth {
			planes, keys, block, id := YMM(), YMM(), GP64(), YMM()
			VPERMD(at(node, uintptr(xeLowerXAt-1+slot)), permutation, planes)
			VPSHUFB(planeBytes, planes, planes)
			VPADDD(tolerance, planes, planes)
			VCVTDQ2PS(planes, planes)
			VMULPS(scale, planes, planes)
			VADDPS(origin, planes, planes)
			VPAND(magnitude, planes, keys)
			VPSIGND(planes, keys, keys)
			VPMAXSD(parent, keys, keys)
			VPBROADCASTD(blocksAt.Offset(4*slot), id)
			VPBLENDD(U8(idLane), id, keys, keys)
			VMOVDQU(keys, at(e.inner, 0))
			VMOVDQU(keys, at(e.leaves, 0))
			advance(e.inner, inner, slot)
			advance(e.leaves, leaves, slot)
			MOVL(blocksAt.Offset(4*slot), block.As32())
			SHLQ(U8(xeBlockShift), block)
			PREFETCHT0(indexed(e.nodes, block, 1))
		}
	})
}
