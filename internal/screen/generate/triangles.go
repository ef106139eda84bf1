package main

import (
	"fmt"
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's programs read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/screen"
)

var ref screen.Ref

const (
	refSize = int(unsafe.Sizeof(ref))
	// lead is how far ahead vertices are fetched, in bytes of refs. Indices are fetched twice as far ahead.
	lead = 12 * refSize
)

// triangles holds the registers of the loops, of which there is one for each size of index, with and without copies.
type triangles struct {
	nodes                     reg.Register
	leaves, vertices, indices reg.GPVirtual
	// cursor runs over the refs. It starts before first, so that the fetching gets its lead.
	cursor                       reg.GPVirtual
	first, end, count            Mem
	stride                       reg.GPVirtual
	xyz, magnitude, depthAndNeed reg.VecVirtual
}

func checkTriangles() {
	xyz, magnitude := table("xyz", 1<<32-1, 1<<32-1, 1<<32-1, 0), table("magnitudeOfXYZ", kernel.Magnitude)
	TEXT("checkTrianglesAVX2", NOSPLIT, "func(b, nodes *byte)")
	b := Load(Param("b"), GP64())
	mesh := func(field uintptr) Mem { return at(b, unsafe.Offsetof(batch.Mesh)+field) }
	t := triangles{
		nodes: Load(Param("nodes"), GP64()), leaves: quadword(at(b, unsafe.Offsetof(batch.Leaves))),
		vertices: quadword(mesh(unsafe.Offsetof(batch.Mesh.Vertices))), indices: quadword(mesh(unsafe.Offsetof(batch.Mesh.Indices))),
		stride: quadword(mesh(unsafe.Offsetof(batch.Mesh.Stride))), cursor: quadword(at(b, unsafe.Offsetof(batch.Refs))),
		first: at(b, unsafe.Offsetof(batch.Refs)), end: AllocLocal(8), count: mesh(unsafe.Offsetof(batch.Mesh.Count)),
		xyz: XMM(), magnitude: XMM(), depthAndNeed: XMM(),
	}
	end := quadword(at(b, unsafe.Offsetof(batch.Refs)+lengthAt))
	IMUL3Q(U32(refSize), end, end)
	ADDQ(t.cursor, end)
	MOVQ(end, t.end)
	SUBQ(U32(2*lead), t.cursor)
	VMOVDQU(xyz, t.xyz)
	VMOVDQU(magnitude, t.magnitude)
	VPBROADCASTD(at(b, unsafe.Offsetof(batch.Depth)), t.depthAndNeed)

	for _, size := range []int{4, 2, 0} {
		name, other := fmt.Sprint("index", size), fmt.Sprint("not", size)
		if size != 0 {
			CMPQ(mesh(unsafe.Offsetof(batch.Mesh.IndexSize)), U8(size))
			JNE(LabelRef(other))
		}
		CMPB(at(b, unsafe.Offsetof(batch.Copies)), U8(0))
		JE(LabelRef(name))
		t.loop(b, name+"Copies", size, true)
		t.loop(b, name, size, false)
		if size != 0 {
			Label(other)
		}
	}
	Label("done")
	VPEXTRD(U8(3), t.depthAndNeed, at(b, unsafe.Offsetof(batch.Depth)))
	RET()
}

// firstIndex returns the position of the first index of a triangle some way ahead.
func (t *triangles) firstIndex(ahead int) reg.GPVirtual {
	i := GP64()
	MOVL(at(t.cursor, uintptr(ahead)+unsafe.Offsetof(ref.Primitive)), i.As32())
	LEAQ(indexed(i, i, 2), i)
	return i
}

func (t *triangles) index(first reg.Register, size, corner int) reg.GPVirtual {
	index := GP64()
	switch size {
	case 4:
		MOVL(indexed(t.indices, first, 4).Offset(4*corner), index.As32())
	case 2:
		MOVWLZX(indexed(t.indices, first, 2).Offset(2*corner), index.As32())
	default:
		LEAQ(at(first, uintptr(corner)), index)
	}
	return index
}

// unlessInside jumps to a label if there is no ref some way ahead.
func (t *triangles) unlessInside(ahead int, label string) {
	p := GP64()
	LEAQ(at(t.cursor, uintptr(ahead)), p)
	CMPQ(p, t.end)
	JAE(LabelRef(label))
	if ahead < 2*lead {
		CMPQ(p, t.first)
		JB(LabelRef(label))
	}
}

func (t *triangles) loop(b reg.Register, name string, size int, copies bool) {
	Label(name)
	if size != 0 {
		t.unlessInside(2*lead, name+"Vertices")
		first := t.firstIndex(2 * lead)
		PREFETCHT0(indexed(t.indices, first, uint8(size)))
		PREFETCHT0(indexed(t.indices, first, uint8(size)).Offset(2 * size))
		Label(name + "Vertices")
	}
	t.unlessInside(lead, name+"Check")
	first := t.firstIndex(lead)
	for corner := range 3 {
		index := t.index(first, size, corner)
		IMULQ(t.stride, index)
		PREFETCHT0(indexed(t.vertices, index, 1).Offset(4 * corner))
	}

	Label(name + "Check")
	CMPQ(t.cursor, t.first)
	JB(LabelRef(name + "Next"))
	CMPQ(t.cursor, t.end)
	JAE(LabelRef("done"))
	t.check(size, copies, name+"Doubt")
	Label(name + "Next")
	ADDQ(U8(refSize), t.cursor)
	JMP(LabelRef(name))

	Label(name + "Doubt")
	MOVB(U8(1), indexed(b, t.placeByte(0), 1).Offset(int(unsafe.Offsetof(batch.Doubted))))
	MOVB(U8(1), at(b, unsafe.Offsetof(batch.Doubts)))
	JMP(LabelRef(name + "Next"))
}

func (t *triangles) placeByte(i int) reg.GPVirtual {
	r := GP64()
	MOVBLZX(at(t.cursor, unsafe.Offsetof(ref.Place)+uintptr(i)), r.As32())
	return r
}

// check jumps to doubt unless the triangle is clean. Masked loads read nothing past a vertex's twelve bytes.
func (t *triangles) check(size int, copies bool, doubt string) {
	leaf, negatedMax := t.placeByte(0), XMM()
	SHLL(U8(itemShift), leaf.As32())
	VMOVDQU(indexed(t.leaves, leaf, 1).Offset(int(unsafe.Offsetof(item.NegatedMax))), negatedMax)
	VPMAXUW(negatedMax, t.depthAndNeed, t.depthAndNeed)

	first, low, high, wrong := t.firstIndex(0), XMM(), XMM(), XMM()
	var record reg.GPVirtual
	if copies {
		record = quadword(at(t.cursor, unsafe.Offsetof(ref.Record)))
		ADDQ(t.nodes, record)
	}
	VPXOR(wrong, wrong, wrong)
	for corner := range 3 {
		index, vertex, key := t.index(first, size, corner), XMM(), XMM()
		CMPQ(index, t.count)
		JAE(LabelRef(doubt))
		IMULQ(t.stride, index)
		VPMASKMOVD(indexed(t.vertices, index, 1), t.xyz, vertex)
		if copies {
			stored := XMM()
			VPMASKMOVD(indexed(record, t.placeByte(1+corner), 1), t.xyz, stored)
			VPXOR(vertex, stored, stored)
			VPOR(stored, wrong, wrong)
		}
		VPAND(vertex, t.magnitude, key)
		VPSIGND(vertex, key, key)
		if corner == 0 {
			VMOVDQA(key, low)
			VMOVDQA(key, high)
		} else {
			VPMINSD(key, low, low)
			VPMAXSD(key, high, high)
		}
	}
	Comment("The mask is -1 in each lane that counts, so it also negates.")
	below := XMM()
	VPMINSD(indexed(t.leaves, leaf, 1), low, below)
	VPXOR(indexed(t.leaves, leaf, 1), below, below)
	VPSIGND(t.xyz, high, high)
	VPCMPGTD(high, negatedMax, high)
	VPOR(below, wrong, wrong)
	VPOR(high, wrong, wrong)
	VPTEST(t.xyz, wrong)
	JNZ(LabelRef(doubt))
}
