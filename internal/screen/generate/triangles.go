package main

import (
	"fmt"
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's programs read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// lead is how many triangles ahead vertices are fetched. Indices are fetched twice as far ahead.
const lead = 12

// triangles holds the registers of the loops, of which there is one for each size of index, with and without copies.
type triangles struct {
	b, nodes                     reg.Register
	leaves, vertices, indices    reg.GPVirtual
	stride, vertexCount, i       reg.GPVirtual
	xyz, magnitude, depthAndNeed reg.VecVirtual
	huge                         Mem
}

func (t *triangles) mesh(field uintptr) Mem { return at(t.b, unsafe.Offsetof(batch.Mesh)+field) }
func (t *triangles) refs(field uintptr) Mem { return at(t.b, unsafe.Offsetof(batch.Refs)+field) }

// ref returns the element of one of the refs' arrays, some way ahead of the current one.
func (t *triangles) ref(field uintptr, size uint8, ahead int) Mem {
	return t.refs(field).Idx(t.i, size).Offset(ahead * int(size))
}

func checkTriangles() {
	xyz, magnitude := table("xyz", 1<<32-1, 1<<32-1, 1<<32-1, 0), table("magnitudeOfXYZ", kernel.Magnitude)
	t := triangles{huge: table("largestSound", kernel.HugeBits-1), i: GP64(), xyz: XMM(), magnitude: XMM(), depthAndNeed: XMM()}
	TEXT("checkTrianglesAVX2", NOSPLIT, "func(b, nodes *byte)")
	t.b, t.nodes = Load(Param("b"), GP64()), Load(Param("nodes"), GP64())
	t.leaves = quadword(at(t.b, unsafe.Offsetof(batch.Leaves)))
	t.vertices, t.indices = quadword(t.mesh(unsafe.Offsetof(batch.Mesh.Vertices))), quadword(t.mesh(unsafe.Offsetof(batch.Mesh.Indices)))
	t.stride, t.vertexCount = quadword(t.mesh(unsafe.Offsetof(batch.Mesh.Stride))), quadword(t.mesh(unsafe.Offsetof(batch.Mesh.Count)))
	VMOVDQU(xyz, t.xyz)
	VMOVDQU(magnitude, t.magnitude)
	VPBROADCASTD(at(t.b, unsafe.Offsetof(batch.Depth)), t.depthAndNeed)
	CMPQ(t.count(), U8(0))
	JE(LabelRef("done"))

	for _, size := range []int{4, 2, 0} {
		name, other := fmt.Sprint("index", size), fmt.Sprint("not", size)
		if size != 0 {
			CMPQ(t.mesh(unsafe.Offsetof(batch.Mesh.IndexSize)), U8(size))
			JNE(LabelRef(other))
			t.headStart(name+"Indices", 2*lead, func() { t.fetchIndices(size, 0) })
		}
		t.headStart(name+"Vertices", lead, func() { t.fetchVertices(size, 0) })
		XORL(t.i.As32(), t.i.As32())
		CMPQ(t.refs(unsafe.Offsetof(batch.Refs.RecordSize)), U8(0))
		JE(LabelRef(name))
		t.loop(name+"Copies", size, true)
		t.loop(name, size, false)
		if size != 0 {
			Label(other)
		}
	}
	Label("done")
	VPEXTRD(U8(3), t.depthAndNeed, at(t.b, unsafe.Offsetof(batch.Depth)))
	RET()
}

func (t *triangles) count() Mem { return t.refs(unsafe.Offsetof(batch.Refs.Count)) }

// headStart runs fetch for the first few refs.
func (t *triangles) headStart(label string, refs int, fetch func()) {
	XORL(t.i.As32(), t.i.As32())
	Label(label)
	fetch()
	INCQ(t.i)
	CMPQ(t.i, t.count())
	JAE(LabelRef(label + "End"))
	CMPQ(t.i, U8(refs))
	JB(LabelRef(label))
	Label(label + "End")
}

// firstIndex returns the position of the first index of a triangle some way ahead.
func (t *triangles) firstIndex(ahead int) reg.GPVirtual {
	i := GP64()
	MOVL(t.ref(unsafe.Offsetof(batch.Refs.Primitive), 4, ahead), i.As32())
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

// fetchIndices may be given what lies past the last ref, since a prefetch never faults.
func (t *triangles) fetchIndices(size, ahead int) {
	first := t.firstIndex(ahead)
	PREFETCHT0(indexed(t.indices, first, uint8(size)))
	PREFETCHT0(indexed(t.indices, first, uint8(size)).Offset(2 * size))
}

// fetchVertices aims at another coordinate of each, which reaches both ends of three that lie side by side.
func (t *triangles) fetchVertices(size, ahead int) {
	first := t.firstIndex(ahead)
	for corner := range 3 {
		index := t.index(first, size, corner)
		IMULQ(t.stride, index)
		PREFETCHT0(indexed(t.vertices, index, 1).Offset(4 * corner))
	}
}

func (t *triangles) loop(name string, size int, copies bool) {
	Label(name)
	ahead := GP64()
	LEAQ(at(t.i, lead), ahead)
	CMPQ(ahead, t.count())
	JAE(LabelRef(name + "Check"))
	if size != 0 {
		t.fetchIndices(size, 2*lead)
	}
	t.fetchVertices(size, lead)

	Label(name + "Check")
	low, high := t.check(size, copies, name+"Doubt", name+"Outside")
	Label(name + "Next")
	INCQ(t.i)
	CMPQ(t.i, t.count())
	JB(LabelRef(name))
	JMP(LabelRef("done"))

	Label(name + "Outside")
	CMPB(t.refs(unsafe.Offsetof(batch.Refs.Splits)), U8(0))
	JE(LabelRef(name + "Doubt"))
	VPABSD(low, low)
	VPABSD(high, high)
	VPMAXSD(low, high, high)
	VPCMPGTD(t.huge, high, high)
	VTESTPS(high, high)
	JNZ(LabelRef(name + "Doubt"))
	MOVB(U8(1), t.ref(unsafe.Offsetof(batch.Refs.Piece), 1, 0))
	JMP(LabelRef(name + "Next"))

	Label(name + "Doubt")
	MOVB(U8(1), at(t.b, unsafe.Offsetof(batch.Doubted)).Idx(t.leaf(), 1))
	MOVB(U8(1), at(t.b, unsafe.Offsetof(batch.Doubts)))
	JMP(LabelRef(name + "Next"))
}

func byteAt(m Mem) reg.GPVirtual {
	r := GP64()
	MOVBLZX(m, r.As32())
	return r
}

func (t *triangles) leaf() reg.GPVirtual {
	return byteAt(t.ref(unsafe.Offsetof(batch.Refs.Leaf), 1, 0))
}

// check jumps to a label unless the triangle is clean, and returns the keys of its minima and negated maxima.
// Masked loads read nothing past a vertex's twelve bytes. A region holds no coordinate that is not sound.
func (t *triangles) check(size int, copies bool, doubt, outside string) (low, high reg.VecVirtual) {
	leaf, negatedMax := t.leaf(), XMM()
	SHLL(U8(itemShift), leaf.As32())
	ADDQ(t.leaves, leaf)
	VMOVDQU(at(leaf, unsafe.Offsetof(item.NegatedMax)), negatedMax)
	VPMAXUW(negatedMax, t.depthAndNeed, t.depthAndNeed)

	first := t.firstIndex(0)
	var vertices [3]reg.VecVirtual
	for corner := range vertices {
		index := t.index(first, size, corner)
		CMPQ(index, t.vertexCount)
		JAE(LabelRef(doubt))
		IMULQ(t.stride, index)
		vertices[corner] = XMM()
		VPMASKMOVD(indexed(t.vertices, index, 1), t.xyz, vertices[corner])
	}
	if copies {
		record := GP64()
		MOVL(at(leaf, unsafe.Offsetof(item.ID)), record.As32())
		IMULQ(t.refs(unsafe.Offsetof(batch.Refs.RecordSize)), record)
		ADDQ(t.nodes, record)
		stored := [3]reg.VecVirtual{XMM(), XMM(), XMM()}
		for corner, v := range stored {
			VPMASKMOVD(indexed(record, byteAt(t.ref(unsafe.Offsetof(batch.Refs.Corners), 4, 0).Offset(corner)), 1), t.xyz, v)
			VPXOR(vertices[corner], v, v)
		}
		VPOR(stored[0], stored[1], stored[1])
		VPOR(stored[1], stored[2], stored[2])
		VPTEST(stored[2], stored[2])
		JNZ(LabelRef(doubt))
	}
	for _, v := range vertices {
		size := XMM()
		VPAND(v, t.magnitude, size)
		VPSIGND(v, size, v)
	}
	low, high = XMM(), XMM()
	VPMINSD(vertices[0], vertices[1], low)
	VPMAXSD(vertices[0], vertices[1], high)
	VPMINSD(vertices[2], low, low)
	VPMAXSD(vertices[2], high, high)
	Comment("The mask is -1 in each lane that counts, so it also negates.")
	VPSIGND(t.xyz, high, high)
	below, above := XMM(), XMM()
	VMOVDQU(at(leaf, 0), below)
	VPCMPGTD(low, below, below)
	VPCMPGTD(high, negatedMax, above)
	VPOR(below, above, above)
	VTESTPS(t.xyz, above)
	JNZ(LabelRef(outside))
	return low, high
}
