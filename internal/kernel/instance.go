//glsl:translate

package kernel

import "github.com/bvhcheck/bvhcheck/bvh"

// ReadInstance fetches an input record of a usable geometry of instances.
func (g *Geometry) ReadInstance(s *Structure, index uint32, out *Instance) {
	*out = NewInstance()
	if g.Data.Format == bvh.Described {
		s.DecodeRecord(g, index, out)
		return
	}
	data := g.Data.Span
	at := g.Data.At(index)
	out.Forward = ReadMatrix(data, at)
	out.HasForward = true
	if g.Data.Format == bvh.TinyBVHInstance {
		out.Inverse = ReadMatrix(data, at+64)
		out.HasInverse = true
		out.Naming = ByKey
		out.Start.Low = data.Word(at + 140)
		out.Mask = data.Word(at+156) & 0xffff
		return
	}
	words := readRow(data, at+48)
	out.SetWords(words[0], words[1])
	out.FlagBits = 0xff
	out.Start = Address{Low: words[2], High: words[3]}
	out.NamesBase = true
}

// Destination is where an instance's link leads.
type Destination struct {
	// Row is the target's, or None.
	Row uint32
	// Unknown tells that the link cannot be judged: it may lead to a structure
	// that a partial scene lacks, or it leads to several.
	Unknown bool
	// Inset is the offset in the target that the link names.
	Inset uint32
	// Whole tells that the link enters the target at its root. If it does not,
	// Start is the offset of the node at which it does.
	Whole bool
	Start Offset
}

// Device addresses have 48 bits; drivers extend the sign or keep flags above them.
const addressHighBits = 0xffff

// Resolve follows an instance's link. The geometry lends its targets to a link by key.
func (s *Structure) Resolve(firstTarget, targets uint32, instance *Instance) Destination {
	d := Destination{Row: None, Unknown: s.Partial || instance.Naming == Unnamed}
	key := Address{Low: instance.Start.Low, High: instance.Start.High & addressHighBits}
	low := firstTarget
	high := low + targets
	if instance.Naming == ByAddress {
		low = 0
		high = s.Addresses
	}
	if low == high || instance.Naming == Unnamed {
		return d
	}
	for high-low > 1 {
		middle := low + (high-low)/2
		if precedes(key, s.Target(middle).Key) {
			high = middle
		} else {
			low = middle
		}
	}
	found := s.Target(low)
	if instance.Naming == ByKey {
		if found.Key.Low == key.Low {
			return Destination{Row: found.Row, Whole: true}
		}
		return d
	}
	if precedes(key, found.Key) {
		return d
	}
	return s.Peer(found.Row).enter(key, found.Key, instance)
}

// enter tells where an address at or past the structure's own leads.
func (s *Structure) enter(address, base Address, instance *Instance) Destination {
	inset := address.Low - base.Low
	near := address.High == base.High+Bit(address.Low < base.Low)
	// Without a tree the structure's size is not known, and a link can only name its start.
	if s.Ambiguous || !near || inset != 0 && Offset(inset) >= s.Nodes.Size {
		return Destination{Row: None, Unknown: s.Ambiguous || s.Partial}
	}
	d := Destination{Row: s.Row, Inset: inset, Start: Offset(inset)}
	entered := Offset(inset) == s.Header.Entry || inset == instance.OtherEntry
	if instance.NamesBase {
		entered = inset == 0
	}
	if entered {
		d.Start = Advance(s.Header.Root.Link.At, instance.Below, 1)
	}
	// A target whose header is broken has its own finding, and no root to miss.
	d.Whole = entered && instance.Below == 0 || s.Header.Root.Link.Kind == NoLink
	return d
}

func precedes(a, b Address) bool { return a.High < b.High || a.High == b.High && a.Low < b.Low }

// IsAt reports whether an address is the structure's, modulo 2^48.
func (s *Structure) IsAt(address Address) bool {
	return address.Low == s.Address.Low && (address.High^s.Address.High)&addressHighBits == 0
}

// Placement carries a target into the space of the structure that holds an instance of it.
type Placement struct {
	Forward WideMatrix
	// Slack is how far, on each axis, the builder's own arithmetic may move a point.
	Slack [3]float64
}

// Place returns the placement of an instance whose matrices are finite and not
// singular, for points inside the finite box bounds.
func (s *Structure) Place(instance *Instance, bounds *Box) Placement {
	p := Placement{Forward: Widen(&instance.Forward)}
	inverse := Widen(&instance.Inverse)
	if !instance.HasForward {
		inversion := Invert(&inverse)
		p.Forward = inversion.Inverse(&inverse)
	}
	var extent, size [3]float64
	for axis := range uint32(3) {
		extent[axis] = Wide(max(BitsOf(bounds.Min[axis])&Magnitude, BitsOf(bounds.Max[axis])&Magnitude))
	}
	for axis := range uint32(3) {
		size[axis] = ApplyAbs(p.Forward[axis], extent)
	}
	// The builder made its boxes with a matrix that we only know through its
	// inverse. That inverse's error, taken back to the world, adds to the slack.
	moved := [3]float64{ApplyAbs(inverse[0], size), ApplyAbs(inverse[1], size), ApplyAbs(inverse[2], size)}
	for axis := range uint32(3) {
		p.Slack[axis] = Mul(size[axis], Mul(float64(s.InstanceError), Unit)) + flushError
		if !instance.HasForward {
			p.Slack[axis] += Mul(ApplyAbs(p.Forward[axis], moved), InversionError)
		}
	}
	return p
}

// Bounds returns the least box that holds a finite box of the target once it is placed, less the slack.
func (p *Placement) Bounds(box *Box) Box {
	var placed Box
	for axis := range uint32(3) {
		row := p.Forward[axis]
		low := row[3] + p.Slack[axis]
		high := row[3] - p.Slack[axis]
		for k := range uint32(3) {
			a := Mul(row[k], Wide(BitsOf(box.Min[k])))
			b := Mul(row[k], Wide(BitsOf(box.Max[k])))
			low += min(a, b)
			high += max(a, b)
		}
		placed.Min[axis] = Round(low)
		placed.Max[axis] = Round(high)
	}
	return placed
}
