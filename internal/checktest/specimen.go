package checktest

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/corpus"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Source names a structure of a sound capture in testdata/layouts.
type Source struct{ Folder, Structure string }

// Specimen is a structure whose nodes a test may damage.
type Specimen struct {
	*bvh.Structure
	Scene *bvh.Scene
	// Inner and Leaves are the links of the sound tree, in the order of a walk. The root is first.
	Inner, Leaves []Edge
}

// Edge is a link from a slot of the record at Parent to the record at Child.
type Edge struct{ Parent, Slot, Child int }

// Load returns a fresh copy of the structure, in its scene.
func (from Source) Load(t testing.TB) *Specimen {
	t.Helper()
	scene := Open(t, corpus.InMemory(t, corpus.Testdata(t, "layouts", from.Folder)))
	i := slices.IndexFunc(scene.Structures, func(s bvh.Structure) bool { return s.Name == from.Structure })
	require.GreaterOrEqual(t, i, 0, "no structure %v", from)
	s := &Specimen{Structure: &scene.Structures[i], Scene: scene}
	s.Nodes = bvh.BufferOf(slices.Clone(s.Bytes()))

	p, err := tree.Open(scene)
	require.NoError(t, err)
	new(tree.Walker).Walk(&p.Structures[i], func(step *tree.Step) bool {
		edge := Edge{Parent: int(step.Parent.At), Slot: int(int32(step.Slot)), Child: int(step.Link.At)}
		if step.Link.Kind == kernel.NodeLink {
			s.Inner = append(s.Inner, edge)
		} else {
			s.Leaves = append(s.Leaves, edge)
		}
		return true
	})
	return s
}

// Bytes returns the nodes, which may be written.
func (s *Specimen) Bytes() []byte { return s.Nodes.Bytes() }

// Word returns the word at an offset in the nodes.
func (s *Specimen) Word(at int) uint32 { return binary.LittleEndian.Uint32(s.Bytes()[at:]) }

// Set writes words from an offset on.
func (s *Specimen) Set(at int, words ...uint32) {
	for i, word := range words {
		binary.LittleEndian.PutUint32(s.Bytes()[at+4*i:], word)
	}
}

// SetFloats is [Specimen.Set] for float32 values.
func (s *Specimen) SetFloats(at int, values ...float32) {
	for i, value := range values {
		s.Set(at+4*i, math.Float32bits(value))
	}
}

// Add adds to the word at an offset.
func (s *Specimen) Add(at, n int) { s.Set(at, s.Word(at)+uint32(n)) }

// Nudge moves the float32 at an offset up by so many ulps.
func (s *Specimen) Nudge(at int, ulps int32) {
	s.Set(at, kernel.BitsOf(kernel.KeyOf(s.Word(at))+ulps))
}

// ForgetInputs leaves the scene as a driver's dump would have it.
func (s *Specimen) ForgetInputs() {
	for i := range s.Scene.Structures {
		s.Scene.Structures[i].Geometries = nil
	}
}

// Anywhere is what an edit returns when the place of its findings is of no interest.
const Anywhere = -1

// Change is an edit to a sound structure, and all the codes that it must then give.
type Change struct {
	name  string
	codes []fault.Code
	edit  func(s *Specimen) int
}

// Changes runs a subtest for each change, on a fresh copy, after one that sees the structure pass as it is.
func (from Source) Changes(t *testing.T, changes ...Change) {
	t.Helper()
	for _, c := range append([]Change{Passes("unchanged", func(*Specimen) {})}, changes...) {
		t.Run(from.Structure+"/"+c.name, func(t *testing.T) {
			s := from.Load(t)
			at := c.edit(s)
			report := Check(t, s.Scene, check.Options{})
			require.ElementsMatch(t, c.codes, DistinctCodes(report), Text(report))
			placed := at == Anywhere || slices.ContainsFunc(report.Findings, func(f check.Finding) bool {
				return f.Code == c.codes[0] && f.Structure == from.Structure && f.Offset != nil && *f.Offset == int64(at)
			})
			require.True(t, placed, "nothing at %#x\n%s", at, Text(report))
		})
	}
}

// Fails returns a change that must give the codes, and no others.
// Its edit returns the offset at which a finding with the first code must lie.
func Fails(name string, edit func(s *Specimen) int, codes ...fault.Code) Change {
	return Change{name: name, codes: codes, edit: edit}
}

// Passes returns a change that must give no finding.
func Passes(name string, edit func(s *Specimen)) Change {
	return Change{name: name, edit: func(s *Specimen) int { edit(s); return Anywhere }}
}
