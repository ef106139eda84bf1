package finish

import (
	"sort"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// longestChain is the most pieces that the short cut takes. Fewer than manyBoxes never exhaust the coverer's steps.
const longestChain = 8

// chain is a short cut for the usual split triangle, whose boxes each take one end off what
// is left of it. It may only answer "covered". It widens the boxes by half of the coverer's
// tolerance, so the coverer would agree, in whatever order it took them: the other half
// is 2^29 times the rounding of float64.
type chain struct {
	geometry  *kernel.Geometry
	primitive kernel.Primitive
	boxes     [longestChain]bounds
	// Each cut adds at most one corner.
	polygons [2][3 + longestChain]point
}

// isChained reports whether h.group is the pieces of an input triangle, and surely covers it.
func (h *hand) isChained() bool {
	c, first := &h.chain, h.group[0]
	if first.Kind != kernel.Piece || first.ID == kernel.None || len(h.group) > longestChain {
		return false
	}
	if g := c.geometry; g == nil || first.ID-g.FirstID >= g.Room {
		all := h.plan.Geometries
		c.geometry = &all[sort.Search(len(all), func(i int) bool { return all[i].FirstID > first.ID })-1]
	}
	g, p := c.geometry, &c.primitive
	if g.Type != bvh.Triangles || !g.Usable || first.ID-g.FirstID >= g.Primitives {
		return false
	}
	if g.Read(first.ID-g.FirstID, 0, false, p); p.Grade != kernel.Sound {
		return false
	}
	tolerance := kernel.Mul(coverUlps/2, ulpOf(p))
	for i, d := range h.group {
		if d.Region.HasNaN() {
			return false
		}
		for axis := range 3 {
			c.boxes[i][axis], c.boxes[i][axis+3] = placeOf(d.Region.Min[axis])-tolerance, placeOf(d.Region.Max[axis])+tolerance
		}
	}
	for i := range p.Corner {
		for axis := range 3 {
			c.polygons[0][i][axis] = kernel.Wide(p.Corner[i][axis])
		}
	}
	return c.covers(c.boxes[:len(h.group)])
}

// placeOf converts a key without a branch on its sign, which has no pattern.
func placeOf(key kernel.Key) float64 {
	sign := key >> 31
	return kernel.Wide(uint32((key^sign)-sign) | uint32(sign)<<31)
}

// outside returns a bit for each face that a point lies beyond.
func (b *bounds) outside(p *point) uint32 {
	return kernel.Bit(p[0] < b[0]) | kernel.Bit(p[1] < b[1])<<1 | kernel.Bit(p[2] < b[2])<<2 |
		kernel.Bit(p[0] > b[3])<<3 | kernel.Bit(p[1] > b[4])<<4 | kernel.Bit(p[2] > b[5])<<5
}

func (c *chain) covers(boxes []bounds) bool {
	left := c.polygons[0][:3]
	for turn := 1; len(boxes) > 0; turn ^= 1 {
		var rest []point
		used := 0
		for ; used < len(boxes); used++ {
			var covered bool
			if rest, covered = peel(left, &boxes[used], &c.polygons[turn]); covered {
				return true
			} else if rest != nil {
				break
			}
		}
		if rest == nil {
			return false
		}
		boxes[used] = boxes[0]
		left, boxes = rest, boxes[1:]
	}
	return false
}

// peel reports whether a box holds all of a convex polygon. If not, and the box holds all that
// is on the inner side of one of its faces, it returns the rest. Otherwise that is nil.
func peel(polygon []point, box *bounds, room *[3 + longestChain]point) (rest []point, covered bool) {
	var faces [len(room)]uint32
	some, all := uint32(0), uint32(kernel.None)
	for i := range polygon {
		faces[i] = box.outside(&polygon[i])
		some |= faces[i]
		if faces[i] != 0 {
			all &= faces[i]
		}
	}
	if some == 0 {
		return nil, true
	}
	// Only a face that every outer corner is beyond leaves the inner side with none of them.
	for ; all != 0; all &= all - 1 {
		if rest = cutAt(polygon, faces[:len(polygon)], box, int(kernel.LowestBit(all)), room); rest != nil {
			break
		}
	}
	return rest, false
}

// cutAt returns the part beyond a face, if there is one on each side and the edges cross it inside the box.
func cutAt(polygon []point, faces []uint32, box *bounds, face int, room *[3 + longestChain]point) []point {
	axis, n, crossings := face%3, 0, 0
	from := len(polygon) - 1
	for to := range polygon {
		p, q := &polygon[from], &polygon[to]
		if (faces[from] == 0) != (faces[to] == 0) {
			if crossings++; crossings > 2 {
				return nil
			}
			t, crossing := (box[face]-p[axis])/(q[axis]-p[axis]), &room[n]
			for k := range crossing {
				crossing[k] = p[k] + kernel.Mul(t, q[k]-p[k])
			}
			if crossing[axis] = box[face]; box.outside(crossing) != 0 {
				return nil
			}
			n++
		}
		if faces[to] != 0 {
			room[n] = *q
			n++
		}
		from = to
	}
	if crossings == 0 {
		return nil
	}
	return room[:n]
}
