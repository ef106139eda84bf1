package finish

import (
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Fingerprint is what an update must not change. It never changes once it is made.
type Fingerprint struct {
	structures map[string]*structurePrint
}

type structurePrint struct {
	hasInputs, allowUpdate bool
	level                  kernel.Level
	geometries             []geometryPrint
	// cost is the SAH cost, or 0 if it was not measured.
	cost float64
}

type geometryPrint struct {
	kind                bvh.GeometryType
	format, indexFormat bvh.Format
	elements, opaque    uint32
	transformed         bool
	// readable is false if the descriptor is too broken for sums to have been taken.
	readable bool
	sums     [kernel.PrintWords]uint32
	// inactive has the words of the bitmap that are not 0, which for most geometries is none.
	inactive []inactiveWord
}

type inactiveWord struct{ first, bits uint32 }

func (g *geometryPrint) count() uint32 { return g.sums[kernel.PrintCountWord] }

func (g *geometryPrint) indices() [4]uint32 { return [4]uint32(g.sums[kernel.PrintIndexWord:]) }

func (s *structurePrint) hasSameInputs(other *structurePrint) bool {
	return slices.EqualFunc(s.geometries, other.geometries, func(a, b geometryPrint) bool { return a.sums == b.sums })
}

// takeFingerprint reads no buffer, so it serves scenes that stay on the device.
func (f *Finisher) takeFingerprint() {
	p := f.plan
	inactive := f.result.Prints[p.Scratch.Inactive-p.Scratch.Prints:]
	geometries := make([]geometryPrint, len(p.Geometries))
	for i := range geometries {
		g := &p.Geometries[i]
		geometries[i] = geometryPrint{
			kind: g.Type, format: g.Data.Format, indexFormat: g.Indices.Format, elements: g.Data.Count, opaque: g.Opaque,
			transformed: g.HasTransform, readable: g.IsReadable(), sums: [kernel.PrintWords]uint32(f.result.Prints[i*kernel.PrintWords:]),
		}
		for word, bits := range inactive[g.FirstID/32:][:(g.Room+31)/32] {
			if bits != 0 {
				geometries[i].inactive = append(geometries[i].inactive, inactiveWord{32 * uint32(word), bits})
			}
		}
	}
	structures := make([]structurePrint, len(p.Names))
	f.Fingerprint = &Fingerprint{structures: make(map[string]*structurePrint, len(p.Names))}
	for i, name := range p.Names {
		s := &p.Structures[i]
		structures[i] = structurePrint{
			hasInputs: s.HasInputs, allowUpdate: s.AllowUpdate, level: s.InputLevel, geometries: geometries[s.FirstGeometry:][:s.Geometries],
		}
		if i < len(f.Stats) {
			structures[i].cost = f.Stats[i].SAHCost
		}
		f.Fingerprint.structures[name] = &structures[i]
	}
}
