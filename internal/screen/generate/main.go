// Command generate writes the fast path's AVX2 assembly. Each function follows the
// portable Go that calls it, which is the place to read first.
package main

import (
	"flag"
	"fmt"
	"unsafe"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo's programs read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"github.com/bvhcheck/bvhcheck/internal/screen"
)

var forXe = flag.Bool("xe", false, "write the function of the package xe")

func main() {
	flag.Parse()
	ConstraintExpr("!purego")
	if *forXe {
		expandXe()
	} else {
		checkTriangles()
		expandBinary()
	}
	Generate()
}

// Values that only lend their types.
var (
	batch screen.Batch
	item  screen.Item
)

const (
	itemSize  = 32
	itemShift = 5
	// tooDeep has the bits of an item's last word that a node must not have.
	tooDeep = (0x10000 - screen.Deepest) * 0x10001
	// idLane selects the ID in a blend.
	idLane = 1 << 3
	// lengthAt is the place of a slice's length.
	lengthAt = 8
)

func at(base reg.Register, offset uintptr) Mem { return Mem{Base: base, Disp: int(offset)} }

func indexed(base, index reg.Register, scale uint8) Mem {
	return Mem{Base: base, Index: index, Scale: scale}
}

// table declares a constant vector. One value fills it.
func table(name string, words ...uint32) Mem {
	m := GLOBL(name, RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(words[i%len(words)]))
	}
	return m
}

func loaded(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

func quadword(m Op) reg.GPVirtual {
	r := GP64()
	MOVQ(m, r)
	return r
}

// spread returns a vector full of a 32-bit register.
func spread(r reg.Register) reg.VecVirtual {
	v := YMM()
	VMOVD(r, v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

// expansion is the frame of a function that serves screen.Decoder.Expand.
// Its registers point at the node that is open, and past the ends of two lists.
type expansion struct {
	nodes                     reg.Register
	open, inner, leaves       reg.GPVirtual
	end                       Mem
	innerAt, leavesAt, unsure uintptr
}

func endOf(b reg.Register, slice uintptr) reg.GPVirtual {
	end := quadword(at(b, slice+lengthAt))
	SHLQ(U8(itemShift), end)
	ADDQ(at(b, slice), end)
	return end
}

func newExpansion() *expansion {
	if unsafe.Sizeof(item) != itemSize {
		panic(fmt.Sprint("an item has ", unsafe.Sizeof(item), " bytes"))
	}
	e := &expansion{innerAt: unsafe.Offsetof(batch.Inner), leavesAt: unsafe.Offsetof(batch.Leaves), unsure: unsafe.Offsetof(batch.Unsure)}
	b := Load(Param("b"), GP64())
	e.nodes, e.end = Load(Param("nodes"), GP64()), AllocLocal(8)
	e.open = quadword(at(b, unsafe.Offsetof(batch.Open)))
	MOVQ(endOf(b, unsafe.Offsetof(batch.Open)), e.end)
	e.inner, e.leaves = endOf(b, e.innerAt), endOf(b, e.leavesAt)
	return e
}

// loop runs body for each open node. Until it moves a list's end, body may jump to "unsure".
func (e *expansion) loop(body func()) {
	Label("node")
	CMPQ(e.open, e.end)
	JAE(LabelRef("done"))
	TESTL(U32(tooDeep), at(e.open, unsafe.Offsetof(item.Depth)))
	JNZ(LabelRef("unsure"))
	body()
	ADDQ(U8(itemSize), e.open)
	JMP(LabelRef("node"))

	Label("unsure")
	b := Load(Param("b"), GP64())
	VMOVDQU(loaded(at(e.open, 0)), at(endOf(b, e.unsure), 0))
	INCQ(at(b, e.unsure+lengthAt))
	ADDQ(U8(itemSize), e.open)
	JMP(LabelRef("node"))

	Label("done")
	b = Load(Param("b"), GP64())
	setEnd := func(slice uintptr, end reg.Register) {
		SUBQ(at(b, slice), end)
		SHRQ(U8(itemShift), end)
		MOVQ(end, at(b, slice+lengthAt))
	}
	setEnd(e.innerAt, e.inner)
	setEnd(e.leavesAt, e.leaves)
	VZEROUPPER()
	RET()
}

// advance moves the end of a list past one item if a bit is set. Which list a
// child goes to has no pattern, so it is written to both, and no branch is taken.
func advance(end reg.Register, bits reg.GPVirtual, bit int) {
	step := GP64()
	MOVL(bits.As32(), step.As32())
	if bit != itemShift {
		ROLL(U8((itemShift-bit)&31), step.As32())
	}
	ANDL(U8(itemSize), step.As32())
	ADDQ(step, end)
}

// signs returns the top bit of each lane.
func signs(v reg.Register) reg.GPVirtual {
	bits := GP64()
	VMOVMSKPS(v, bits.As32())
	return bits
}
