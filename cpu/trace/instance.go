package trace

import (
	"math"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// transformError covers an inverse by cofactors in float32, and a dot product of four with it.
const transformError = kernel.InversionError + 4*kernel.Unit

// transform is an instance's way from its holder's space to its target's.
type transform struct {
	forward, inverse kernel.WideMatrix
	// gain bounds the error of a float32 inverse and of its use, in object space,
	// for each unit of the magnitudes that go in.
	gain float64
}

// transformOf inverts the instance's matrix, unless it may use a stored inverse, right or wrong.
func transformOf(instance *kernel.Instance, stored bool) (m transform, ok bool) {
	stored = stored && instance.HasInverse
	if m.forward, ok = tree.Forward(instance); !ok && !stored {
		return m, false
	}
	inversion := kernel.Invert(&m.forward)
	invertible := ok && !inversion.IsSingular()
	switch {
	case stored:
		m.inverse = kernel.Widen(&instance.Inverse)
	case invertible:
		m.inverse = inversion.Inverse(&m.forward)
	default:
		return m, false
	}
	if invertible {
		determinant := math.Abs(inversion.Determinant)
		m.gain = transformError * norm(&inversion.Terms) / determinant * inversion.Permanent / determinant
	}
	return m, true
}

func (m *transform) shift() float64 {
	return largest(vector{m.forward[0][3], m.forward[1][3], m.forward[2][3]})
}

// norm returns the most that a matrix lengthens a vector, along an axis.
func norm(m *kernel.WideMatrix) float64 {
	var sums vector
	for row := range 3 {
		sums[row] = math.Abs(m[row][0]) + math.Abs(m[row][1]) + math.Abs(m[row][2])
	}
	return largest(sums)
}

// descend carries the ray through an instance, which has the indices given.
func (s *search) descend(outer *frame, instance *kernel.Instance, to kernel.Destination, geometry, index uint32, stored bool) {
	if s.hides(instance.Mask) {
		return
	}
	if to.Row == kernel.None || outer.depth == MaxNesting {
		s.result.Incomplete = s.result.Incomplete || to.Unknown || to.Row != kernel.None
		return
	}
	for _, above := range s.frames[:outer.depth+1] {
		if above.structure == to.Row {
			s.result.Tangled = true
			return
		}
	}
	m, ok := transformOf(instance, stored)
	if !ok {
		return
	}
	f := s.frame(outer.depth + 1)
	for axis := range 3 {
		row := vector(m.inverse[axis][:3])
		f.origin[axis] = kernel.Apply(m.inverse[axis], outer.origin)
		f.direction[axis] = dot(row, outer.direction)
		for k := range 3 {
			f.toObject[axis][k] = dot(row, vector{outer.toObject[0][k], outer.toObject[1][k], outer.toObject[2][k]})
		}
	}
	stretch := norm(&m.inverse)
	f.offset = stretch*outer.offset + m.gain*(largest(outer.origin)+m.shift())
	f.drift = stretch*outer.drift + m.gain*largest(outer.direction)
	f.flags, f.instanceGeometry, f.instance = instance.Flags, outer.instanceGeometry, outer.instance
	if outer.depth == 0 {
		f.instanceGeometry, f.instance = geometry, index
	}
	if f.aim() {
		s.enter(f, to)
	}
}
