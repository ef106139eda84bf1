package xe_test

import (
	"slices"
	"testing"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// Offsets in ANV's headers A and B.
const anvCompactedSize, anvSerializedSize, anvSize, anvInstanceCount, anvXe3 = 48, 56, 64, 72, 88

// toHeaderB moves the root of a top level to just after the header, where its instance table was.
func (s *specimen) toHeaderB() {
	root := int(s.Word(0))
	copy(s.Bytes()[256:], s.Bytes()[root:root+64])
	s.Add(256+12, (root-256)/64)
	s.Set(0, 256)
	copy(s.Bytes()[32:], s.Bytes()[36:48])
	s.Set(92, uint32(root))
}

func (s *specimen) toHeaderC() {
	s.toHeaderB()
	copy(s.Bytes(), s.Bytes()[8:256])
}

func (s *specimen) toXe3Leaves() {
	s.Set(anvXe3, 1)
	for _, at := range s.instances {
		hitGroup, flags := s.Word(at+4)&0xffffff, uint32(s.Bytes()[at+14])
		s.flip(at, hitGroup)
		s.flip(at+4, hitGroup^flags)
		s.flip(at+12, flags<<16)
	}
}

func (s *specimen) resize(by int) {
	for _, field := range []int{anvCompactedSize, anvSerializedSize, anvSize} {
		s.Add(field, by)
	}
}

func TestANVHeaders(t *testing.T) {
	bad := only(fault.BadHeader)
	for _, c := range []change{
		{"B", anvInstances, (*specimen).toHeaderB, nil},
		{"C, top level", anvInstances, (*specimen).toHeaderC, nil},
		{"C, bottom level", anvTriangles, (*specimen).toHeaderC, nil},
		{"B with Xe3 leaves", anvInstances, func(s *specimen) { s.toXe3Leaves(); s.toHeaderB() }, nil},
		{"C with Xe3 leaves", anvInstances, func(s *specimen) { s.toXe3Leaves(); s.toHeaderC() }, nil},
		{"Xe3 leaves unannounced", anvInstances, func(s *specimen) { s.toXe3Leaves(); s.Set(anvXe3, 2) }, only(fault.InstanceDiffers)},
		{"C with tight bounds", anvTriangles, func(s *specimen) { s.toHeaderC(); s.Add(12, -1) }, only(fault.OutsideBox)},
		{"C with sizes that differ", anvTriangles, func(s *specimen) { s.Add(anvSize, 64); s.toHeaderC() }, bad},
		{"root inside the table", anvInstances, func(s *specimen) { s.Add(0, -64) }, bad},
		{"root past 4 GiB", anvTriangles, func(s *specimen) { s.Set(4, 1) }, bad},
		{"instance count", anvInstances, func(s *specimen) { s.Add(anvInstanceCount, -1) }, bad},
		{"more instances than inputs", anvInstances, func(s *specimen) { s.Add(anvInstanceCount, 1); s.Add(anvSerializedSize, 8) }, bad},
		{"size past the buffer", anvTriangles, func(s *specimen) { s.resize(64) }, bad},
		{"size short of the last record", anvTriangles, func(s *specimen) { s.resize(-64) }, only(fault.ChildOutOfRange)},
	} {
		c.run(t)
	}
}

// rotate makes a leaf's first triangle start at its second vertex.
func (s *specimen) rotate(leaf int) {
	v := s.Bytes()[leaf+16:]
	copy(v, slices.Concat(v[12:36], v[:12]))
}

// pairUp merges two sibling triangles that share an edge, as later encoders do, and returns the leaf.
func (s *specimen) pairUp() int {
	vertex := func(leaf, i int) []byte { return s.Bytes()[leaf+16+12*i:][:12] }
	for _, node := range s.nodes {
		a := node + 64*int(s.Word(node+12))
		b := a + 64
		if s.Bytes()[node+16] != 4 || !slices.Contains(s.quads, b) || s.Word(b+8) < s.Word(a+8) {
			continue
		}
		s.rotate(a)
		word, own := s.Word(b+8)-s.Word(a+8), 0
		for i := range 3 {
			j := 0
			for j < 3 && !slices.Equal(vertex(a, j), vertex(b, i)) {
				j++
			}
			if j == 3 {
				copy(vertex(a, 3), vertex(b, i))
				own++
			}
			word |= uint32(j) << (16 + 2*i)
		}
		if own != 1 {
			s.rotate(a)
			s.rotate(a)
			continue
		}
		s.flip(a+12, word)
		for planes := node + 28; planes < node+64; planes += 12 {
			q := s.Bytes()[planes:]
			q[0], q[6] = min(q[0], q[1]), max(q[6], q[7])
		}
		s.dropSlot(node, 1)
		return a
	}
	panic("no two siblings share an edge")
}

func TestANVLeaves(t *testing.T) {
	forced := func(s *specimen, flags byte) int {
		leaf := s.instances[0]
		s.Geometries[0].Instances.Buffer.Bytes()[64*s.Word(leaf+76)+55] = flags
		return leaf + 14
	}
	for _, c := range []change{
		{"a rotated pair", anvTriangles, func(s *specimen) { s.pairUp() }, nil},
		{"a pair with the wrong delta", anvTriangles, func(s *specimen) { s.flip(s.pairUp()+12, 1<<15) }, only(fault.UnknownPrimitive, fault.Lost)},
		{"a rotated single triangle", anvTriangles, func(s *specimen) { s.rotate(s.quads[0]) }, only(fault.VertexDiffers)},
		{"bits above the geometry index", anvTriangles, func(s *specimen) { s.flip(s.quads[0]+4, 1<<24) }, nil},
		{"shader index", anvBoxes, func(s *specimen) { s.Add(s.procedurals[0], 1) }, only(fault.LeafDiffers)},
		{"no entries", anvBoxes, func(s *specimen) { s.Add(s.procedurals[0]+8, -1) }, only(fault.BadField)},
		{"inherited opacity", anvInstances, func(s *specimen) { s.Bytes()[forced(s, 0)] = 8 }, nil},
		{"forced opacity", anvInstances, func(s *specimen) { s.Bytes()[forced(s, 4)] = 8 }, only(fault.InstanceDiffers)},
		{"no inputs, instance index", anvInstances, func(s *specimen) {
			s.ForgetInputs()
			s.Set(s.instances[0]+76, s.Word(anvInstanceCount))
		}, only(fault.UnknownPrimitive)},
	} {
		c.run(t)
	}
}
