package xe_test

import (
	"testing"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

const rtasRoot = 128

func (s *specimen) proceduralParent() int {
	return first(s.nodes, func(at int) bool { return s.Bytes()[at+16] == 3 })
}

func TestRTAS(t *testing.T) {
	badField, outOfRange := only(fault.BadField), only(fault.ChildOutOfRange)
	for _, c := range []change{
		{"version", rtasMixed, func(s *specimen) { s.Set(0, 3) }, only(fault.BadHeader)},
		{"the other version, without instances", rtasMixed, func(s *specimen) { s.Set(0, 2) }, nil},
		{"no room for the root", rtasMixed, func(s *specimen) { s.Nodes, _ = s.Nodes.Slice(0, rtasRoot+63) }, only(fault.Truncated)},
		{"a child in the header", rtasMixed, func(s *specimen) { s.Set(s.fatLeaf()+12, uint32(-s.fatLeaf()/64-6)) }, outOfRange},
		{"a link that is right modulo 4 GiB", rtasMixed, func(s *specimen) { s.Add(rtasRoot+12, 1<<26) }, outOfRange},
		{"node type", rtasMixed, func(s *specimen) { s.Bytes()[s.fatLeaf()+16] = 0x24 }, badField},
		{"child type", rtasMixed, func(s *specimen) { s.Bytes()[rtasRoot+22] |= 7 << 2 }, badField},
		{"the unused byte", rtasMixed, func(s *specimen) { s.Bytes()[rtasRoot+17] ^= 0xff }, nil},
		{"a NaN origin", rtasMixed, func(s *specimen) { s.Set(s.fatLeaf(), 0x7fc00000) }, only(fault.OutsideBox)},
		{"an infinite origin", rtasMixed, func(s *specimen) { s.Set(s.fatLeaf(), 0xff800000) }, only(fault.OutsideBox)},
		{"an entry past every block", rtasMixed, func(s *specimen) { s.Bytes()[s.proceduralParent()+22] |= 13 << 2 }, badField},
		{"an entry past its block's count", rtasMixed, func(s *specimen) { s.Bytes()[s.proceduralParent()+22] |= 12 << 2 }, badField},
		{"fourteen entries", rtasMixed, func(s *specimen) { s.Bytes()[s.procedurals[0]+8] = 14 }, badField},
		{"a procedural list that runs on", rtasMixed, func(s *specimen) { s.flip(s.procedurals[0]+8, 1<<19) }, only(fault.Shared)},
		{"opacity of a box", rtasMixed, func(s *specimen) {
			s.Geometries[s.Word(s.procedurals[0]+4)].Opaque = new(bool)
			s.flip(s.procedurals[0]+4, 1<<30)
		}, only(fault.LeafDiffers)},

		{"flags", rtasNested, func(s *specimen) { s.Bytes()[s.instances[0]+14] ^= 2 }, only(fault.InstanceDiffers)},
		{"Xe3 flags", rtasXe3, func(s *specimen) { s.Bytes()[s.instances[0]+4] ^= 2 }, only(fault.InstanceDiffers)},
		{"hit group", rtasNested, func(s *specimen) { s.Add(s.instances[0]+4, 5) }, nil},
		{"the target's address", rtasNested, func(s *specimen) { s.setTarget(s.instances[0], 0) }, nil},
		{"another address", rtasNested, func(s *specimen) { s.setTarget(s.instances[0], 64) }, only(fault.InconsistentLink)},
	} {
		c.run(t)
	}
}

// setTarget fills in the address that the Level Zero builder leaves 0.
func (s *specimen) setTarget(leaf int, off uint32) {
	s.Set(leaf+64, s.Word(leaf+8)-rtasRoot+off)
	s.Set(leaf+68, s.Word(leaf+12))
}
