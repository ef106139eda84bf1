//glsl:translate

package kernel

// Box is an axis-aligned box. Faces 0 to 2 are its minima, and 3 to 5 its maxima.
type Box struct {
	Min, Max [3]Key
}

// beyond is above the key of every number.
const beyond = 0x7fffffff

// Everything returns the box that holds all of space.
func Everything() Box {
	return Box{Min: [3]Key{-Infinity, -Infinity, -Infinity}, Max: [3]Key{Infinity, Infinity, Infinity}}
}

// Nothing returns the box that stands for one with a NaN. Every face of it cuts off everything.
func Nothing() Box {
	return Box{Min: [3]Key{beyond, beyond, beyond}, Max: [3]Key{-beyond, -beyond, -beyond}}
}

// FloatBox returns the box between two stored corners.
func FloatBox(low, high Vec) Box {
	if max(Largest(low), Largest(high)) > Infinity {
		return Nothing()
	}
	return Box{Min: keysOf(low), Max: keysOf(high)}
}

func keysOf(v Vec) [3]Key { return [3]Key{KeyOf(v[0]), KeyOf(v[1]), KeyOf(v[2])} }

// HasNaN reports whether the box is, or was intersected with, [Nothing].
func (b *Box) HasNaN() bool { return b.Min[0] == beyond }

// IsEmpty reports whether the box holds no point.
func (b *Box) IsEmpty() bool {
	return b.Min[0] > b.Max[0] || b.Min[1] > b.Max[1] || b.Min[2] > b.Max[2]
}

// IsFinite reports whether every face is at a finite place.
func (b *Box) IsFinite() bool {
	return min(b.Min[0], b.Min[1], b.Min[2], b.Max[0], b.Max[1], b.Max[2]) > -Infinity &&
		max(b.Min[0], b.Min[1], b.Min[2], b.Max[0], b.Max[1], b.Max[2]) < Infinity
}

// Face returns the place of one face.
func (b *Box) Face(face uint32) Key {
	if face < 3 {
		return b.Min[face]
	}
	return b.Max[face-3]
}

// Intersect shrinks the box to what it shares with another.
func (b *Box) Intersect(other *Box) {
	b.Min = [3]Key{max(b.Min[0], other.Min[0]), max(b.Min[1], other.Min[1]), max(b.Min[2], other.Min[2])}
	b.Max = [3]Key{min(b.Max[0], other.Max[0]), min(b.Max[1], other.Max[1]), min(b.Max[2], other.Max[2])}
}

// Unite grows the box to hold another.
func (b *Box) Unite(other *Box) {
	b.Min = [3]Key{min(b.Min[0], other.Min[0]), min(b.Min[1], other.Min[1]), min(b.Min[2], other.Min[2])}
	b.Max = [3]Key{max(b.Max[0], other.Max[0]), max(b.Max[1], other.Max[1]), max(b.Max[2], other.Max[2])}
}

// Cuts returns a bit for each face of the box that the other sticks out of.
func (b *Box) Cuts(other *Box) uint32 {
	return Bit(other.Min[0] < b.Min[0]) | Bit(other.Min[1] < b.Min[1])<<1 | Bit(other.Min[2] < b.Min[2])<<2 |
		Bit(other.Max[0] > b.Max[0])<<3 | Bit(other.Max[1] > b.Max[1])<<4 | Bit(other.Max[2] > b.Max[2])<<5
}

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
