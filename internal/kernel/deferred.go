package kernel

import (
	"cmp"
	"slices"
)

// Compare gives deferred work an order that does not depend on the backend.
func (d *Deferred) Compare(other *Deferred) int {
	if d.Row == other.Row && d.Link.At != other.Link.At {
		return cmp.Compare(d.Link.At, other.Link.At)
	}
	return cmp.Or(
		cmp.Compare(d.Row, other.Row), cmp.Compare(d.Link.Kind, other.Link.Kind), cmp.Compare(d.Link.Key, other.Link.Key),
		cmp.Compare(d.Link.Tag, other.Link.Tag), cmp.Compare(d.Part, other.Part),
		slices.Compare(d.Region.Min[:], other.Region.Min[:]), slices.Compare(d.Region.Max[:], other.Region.Max[:]))
}
