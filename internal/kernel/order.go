//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh/fault"

// Record returns the fault as an error struct.
func (f *Fault) Record(structure, when uint32) fault.Record {
	r := fault.Record{
		Code: f.Code, Position: None, When: when, Marker: fault.Marker, PositionHigh: None, Structure: structure,
		Slot: f.Slot, Geometry: f.Geometry, Primitive: f.Primitive, Vertex: f.Vertex,
		Detail: f.Detail, Found: f.Found, Expected: f.Expected, Count: f.Count,
		Related: f.Related.Low, RelatedHigh: f.Related.High,
	}
	if f.Placed {
		r.Position = f.At.Low()
		r.PositionHigh = f.At.High()
	}
	return r
}

// Compare orders records: by structure, by position with the unplaced last, and
// then by every other field. It returns -1, 0 or 1.
func Compare(a, b *fault.Record) int32 {
	order := compareQuads([4]uint32{a.Structure, a.PositionHigh, a.Position, a.Slot}, [4]uint32{b.Structure, b.PositionHigh, b.Position, b.Slot})
	if order == 0 {
		order = compareQuads([4]uint32{uint32(a.Code), a.Geometry, a.Primitive, a.Vertex}, [4]uint32{uint32(b.Code), b.Geometry, b.Primitive, b.Vertex})
	}
	if order == 0 {
		order = compareQuads([4]uint32{a.Detail, a.Found, a.Expected, a.Count}, [4]uint32{b.Detail, b.Found, b.Expected, b.Count})
	}
	if order == 0 {
		order = compareQuads([4]uint32{a.RelatedHigh, a.Related, 0, 0}, [4]uint32{b.RelatedHigh, b.Related, 0, 0})
	}
	return order
}

func compareQuads(a, b [4]uint32) int32 {
	for i := range uint32(4) {
		if a[i] != b[i] {
			return 1 - 2*int32(Bit(a[i] < b[i]))
		}
	}
	return 0
}
