package shapes

import (
	"container/heap"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

type nearLink struct {
	distance float64
	row      *kernel.Structure
	link     kernel.Link
}

type nearest []nearLink

func (n nearest) Len() int           { return len(n) }
func (n nearest) Less(i, j int) bool { return n[i].distance < n[j].distance }
func (n nearest) Swap(i, j int)      { n[i], n[j] = n[j], n[i] }
func (n *nearest) Push(x any)        { *n = append(*n, x.(nearLink)) }

func (n *nearest) Pop() any {
	last := (*n)[len(*n)-1]
	*n = (*n)[:len(*n)-1]
	return last
}

// NearInstances is about how many instances [Scene.Near] divides its limit among.
const NearInstances = 6

// Near returns what a structure's tree holds around a point, in about limit
// triangles, and the radius within which that is all that it holds.
func (c *Scene) Near(structure uint32, centre Vec, limit int) (list []Shape, radius float64) {
	var waiting nearest
	seen := make(map[kernel.Link]bool)
	add := func(above nearLink, slot *kernel.Slot) {
		if above.link = slot.Link; slot.Link.Kind == kernel.NoLink || seen[slot.Link] {
			return
		}
		seen[slot.Link] = true
		if box := BoxOf(&slot.Box); !box.IsEmpty() {
			above.distance = max(above.distance, box.Distance(centre))
		}
		heap.Push(&waiting, above)
	}
	for _, row := range tree.Rows(c.Plan, structure) {
		root := tree.Root(row)
		add(nearLink{row: row}, &root)
	}
	for triangles := 0; len(waiting) > 0; {
		next := heap.Pop(&waiting).(nearLink)
		if triangles >= limit || len(seen) > 16*limit {
			return slices.Clip(list), next.distance
		}
		if next.link.Kind == kernel.NodeLink {
			for _, slot := range c.reader.Slots(next.row, next.link) {
				add(next, &slot)
			}
			continue
		}
		item, rest := c.reader.Item(next.row, next.link)
		before := len(list)
		list = c.Item(list, next.row, next.link, item, limit/NearInstances, Coarse)
		for i := before; i < len(list); i++ {
			triangles += list[i].Triangles()
		}
		add(next, &kernel.Slot{Link: rest, Box: kernel.Everything()})
	}
	return list, math.Inf(1)
}
