// Package raylog records the rays that a traversal traced, and replays them
// against a scene to tell whether a wrong result is the fault of the tree or of
// the traversal.
//
// A shader records with the snippet that [GLSL] returns, and Go code with a
// [Recorder]. Both write the layout of PIX's DXR invocation log. That layout is
// taken from DXC's source: no log of PIX's own has been read, and none of these
// has been opened in PIX.
package raylog

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/bvhcheck/bvhcheck/cpu/trace"
)

// RecordSize is the size of a stored [Record], in bytes.
const RecordSize = 52

// Kind tells which shader a [Record] comes from. A slot that was never written has 0.
type Kind uint32

// The kinds, numbered as in DXIL, and what [Record.T] is in each.
const (
	Intersection Kind = 8 + iota // the nearest accepted hit so far, at first the ray's end
	AnyHit                       // a candidate hit, which the shader may yet ignore
	ClosestHit                   // the accepted hit
	Miss                         // the ray's end
)

func (k Kind) known() bool { return k >= Intersection && k <= Miss }

// String returns a name such as "closest hit".
func (k Kind) String() string {
	if !k.known() {
		return fmt.Sprintf("Kind(%d)", uint32(k))
	}
	return [...]string{"intersection", "any hit", "closest hit", "miss"}[k-Intersection]
}

// Record is one invocation of a shader for a ray.
type Record struct {
	Kind Kind
	// Index names the pixel or thread that traced the ray.
	Index [3]uint32
	// Origin and Direction are in world space. The direction may have any length.
	Origin, Direction [3]float32
	TMin, T           float32
	// Flags should have [trace.ForceOpaque] if the traversal accepts every triangle.
	Flags trace.Flags
}

var le = binary.LittleEndian

func (r *Record) floats() [8]*float32 {
	return [8]*float32{&r.Origin[0], &r.Origin[1], &r.Origin[2], &r.Direction[0], &r.Direction[1], &r.Direction[2], &r.TMin, &r.T}
}

func (r *Record) decode(b []byte) {
	r.Kind, r.Flags = Kind(le.Uint32(b)), trace.Flags(le.Uint32(b[48:]))
	for i := range r.Index {
		r.Index[i] = le.Uint32(b[4+4*i:])
	}
	for i, f := range r.floats() {
		*f = math.Float32frombits(le.Uint32(b[16+4*i:]))
	}
}

func (r *Record) appendTo(b []byte) []byte {
	b = le.AppendUint32(b, uint32(r.Kind))
	for _, i := range r.Index {
		b = le.AppendUint32(b, i)
	}
	for _, f := range r.floats() {
		b = le.AppendUint32(b, math.Float32bits(*f))
	}
	return le.AppendUint32(b, uint32(r.Flags))
}
