package main

import (
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's programs read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

var (
	binary  screen.Binary
	formula screen.Formula
)

const ruleBits = (1<<screen.Rules - 1) << screen.FirstRule

func expandBinary() {
	magnitude, infinity := table("magnitude", kernel.Magnitude), table("infinity", kernel.Infinity)
	negateMaxima := table("negateMaxima", 1, 1, 1, 0, 1<<32-1, 1<<32-1, 1<<32-1, 0)
	oneDeeper := table("oneDeeper", 0, 0, 0, 0, 0, 0, 0, 1<<16|1)
	TEXT("expandBinaryAVX2", NOSPLIT, "func(b, nodes, t *byte, first, count, root uint32)")
	e, t := newExpansion(), Load(Param("t"), GP64())
	column := func(field uintptr) Mem { return at(t, unsafe.Offsetof(binary.Columns)+8*field) }
	words, box := loaded(column(unsafe.Offsetof(formula.Word))), loaded(at(t, unsafe.Offsetof(binary.Box)))
	add := spread(Load(Param("root"), GP32()))
	VPAND(column(unsafe.Offsetof(formula.Root)), add, add)
	VPADDD(column(unsafe.Offsetof(formula.Add)), add, add)

	// evaluate computes all eight formulas for the node whose index fills a vector.
	evaluate := func(node Mem, index reg.Register) reg.VecVirtual {
		v, self := YMM(), YMM()
		VPERMD(node, words, v)
		VPSRLVD(column(unsafe.Offsetof(formula.Shift)), v, v)
		VPAND(column(unsafe.Offsetof(formula.Mask)), v, v)
		VPMINUD(column(unsafe.Offsetof(formula.Cap)), v, v)
		VPAND(column(unsafe.Offsetof(formula.Node)), index, self)
		VPADDD(add, self, self)
		VPADDD(self, v, v)
		return v
	}
	locate := func(index reg.Register) Mem {
		IMULQ(at(t, unsafe.Offsetof(binary.Stride)), index)
		return indexed(e.nodes, index, 1)
	}
	// children returns the first two lanes.
	children := func(v reg.VecVirtual) [2]reg.GPVirtual {
		first, second := GP64(), GP64()
		VMOVQ(v.AsX(), second)
		MOVL(second.As32(), first.As32())
		SHRQ(U8(32), second)
		return [2]reg.GPVirtual{first, second}
	}
	parameter := func(name string) Mem {
		b, err := Param(name).Resolve()
		if err != nil {
			panic(err)
		}
		return b.Addr
	}

	e.loop(func() {
		id, ids, parent := GP64(), YMM(), loaded(at(e.open, 0))
		MOVL(at(e.open, unsafe.Offsetof(item.ID)), id.As32())
		VPBROADCASTD(at(e.open, unsafe.Offsetof(item.ID)), ids)
		VPADDD(oneDeeper, parent, parent)
		var items, links [2]reg.VecVirtual
		var holds [2]reg.GPVirtual
		for i, child := range children(evaluate(locate(id), ids)) {
			place := GP32()
			MOVL(child.As32(), place)
			SUBL(parameter("first"), place)
			CMPL(place, parameter("count"))
			JAE(LabelRef("unsure"))
			index := spread(child.As32())
			node := locate(child)

			Comment("A leaf, or else an inner node that meets every rule.")
			links[i] = evaluate(node, index)
			met, broken := YMM(), GP32()
			VPMINUD(column(unsafe.Offsetof(formula.Last)), links[i], met)
			VPCMPEQD(links[i], met, met)
			holds[i] = signs(met)
			MOVL(holds[i].As32(), broken)
			SHLL(U8(31-screen.IsLeaf), broken)
			SARL(U8(31), broken)
			ORL(holds[i].As32(), broken)
			NOTL(broken)
			TESTL(U32(ruleBits), broken)
			JNZ(LabelRef("unsure"))

			bits, keys, nan := YMM(), YMM(), YMM()
			VPERMD(node, box, bits)
			VPAND(magnitude, bits, keys)
			VPCMPGTD(infinity, keys, nan)
			VTESTPS(nan, nan)
			JNZ(LabelRef("unsure"))
			VPSIGND(bits, keys, keys)
			VPSIGND(negateMaxima, keys, keys)
			VPMAXSD(parent, keys, keys)
			VPBLENDD(U8(idLane), index, keys, keys)
			items[i] = keys
		}
		for i := range items {
			VMOVDQU(items[i], at(e.inner, 0))
			VMOVDQU(items[i], at(e.leaves, 0))
			advance(e.leaves, holds[i], screen.IsLeaf)
			NOTL(holds[i].As32())
			advance(e.inner, holds[i], screen.IsLeaf)

			Comment("Fetch an inner node's children. A leaf's links mean nothing, so it fetches node 0.")
			SHLL(U8(31-screen.IsLeaf), holds[i].As32())
			SARL(U8(31), holds[i].As32())
			for _, child := range children(links[i]) {
				ANDL(holds[i].As32(), child.As32())
				PREFETCHT0(locate(child))
			}
		}
	})
}
