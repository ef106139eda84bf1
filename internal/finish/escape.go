package finish

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// leavesThatConvict is how many leaves must have gaps at one slot for its box to take
// the blame. Fewer can be the neighbours of a leaf that has lost its pieces.
const leavesThatConvict = 5

// escape is a point of a split primitive or of an instance that lies outside the boxes above it.
type escape struct {
	leaf *kernel.Deferred
	gap
	// slack is how far the point may be from where the builder took it to be.
	slack               point
	geometry, primitive uint32
	// A split primitive has an ulp, and a number of pieces.
	ulp    float64
	pieces uint32

	// culprit is the slot whose box excludes the point, and plane where its face is.
	culprit place
	plane   float64
	// cutOff tells that the leaf's own box holds the point, so that no piece has been lost.
	cutOff bool
}

type leafKey struct {
	row, key, tag uint32
	at            kernel.Offset
}

func keyOfLeaf(row uint32, link kernel.Link) leafKey {
	return leafKey{row, link.Key, link.Tag, link.At}
}

// reportEscapes gives one fault for each box that is to blame, and one for each gap that has none.
func (f *Finisher) reportEscapes(escapes []escape) {
	f.findCulprits(escapes)
	slices.SortFunc(escapes, func(a, b escape) int {
		return cmp.Or(
			cmp.Compare(a.culprit.structure, b.culprit.structure), cmp.Compare(a.culprit.at, b.culprit.at), cmp.Compare(a.culprit.slot, b.culprit.slot),
			cmp.Compare(a.leaf.Kind, b.leaf.Kind), a.leaf.Compare(b.leaf), cmp.Compare(a.primitive, b.primitive))
	})
	for len(escapes) > 0 {
		first, count, leaves := &escapes[0], 1, 1
		for ; count < len(escapes) && escapes[count].culprit == first.culprit && escapes[count].leaf.Kind == first.leaf.Kind; count++ {
			leaves += int(kernel.Bit(escapes[count].leaf.Link.At != escapes[count-1].leaf.Link.At))
		}
		cutOff := slices.ContainsFunc(escapes[:count], func(e escape) bool { return e.cutOff })
		switch {
		case first.leaf.Kind == kernel.Placed:
			f.blameBox(fault.InstanceOutsideBox, first, count)
		case (cutOff || leaves >= leavesThatConvict) && f.enabled(fault.OutsideBox):
			f.blameBox(fault.OutsideBox, first, count)
		default:
			for i := range escapes[:count] {
				f.reportGap(&escapes[i])
			}
		}
		escapes = escapes[count:]
	}
}

// findCulprits walks each structure that has escapes once, because a region does not say which slots made it.
func (f *Finisher) findCulprits(escapes []escape) {
	byLeaf := make(map[leafKey][]*escape)
	var structures []uint32
	for i := range escapes {
		e := &escapes[i]
		structure := f.plan.Structures[e.leaf.Row].Index
		region := boundsOf(&e.leaf.Region)
		e.culprit, e.plane = place{structure, e.leaf.Link.At, kernel.None}, region[e.face]
		key := keyOfLeaf(e.leaf.Row, e.leaf.Link)
		byLeaf[key], structures = append(byLeaf[key], e), append(structures, structure)
	}
	slices.Sort(structures)
	for _, structure := range slices.Compact(structures) {
		f.walk(structure, func(s *kernel.Structure, step *tree.Step) {
			f.walker.Items(s, step, func(link kernel.Link, _ *kernel.Item) {
				for _, e := range byLeaf[keyOfLeaf(s.Row, link)] {
					if e.leaf.Region == step.Region {
						e.accuse(f.walker.Path)
					}
				}
			})
		})
	}
}

// accuse picks a box that excludes the point. For a split primitive, and for a NaN, that is the
// highest: boxes further down leave the point to other leaves anyway. For an instance it is
// the lowest: below a shrunken box all is well, and a stale leaf spoils all above it.
func (e *escape) accuse(path []tree.Step) {
	excludes := func(box *kernel.Box) (face int, ok bool) {
		b := boundsOf(box).widened(e.slack)
		face, distance := b.furthest(&e.point)
		return face, distance > 0
	}
	// Regions only shrink on the way down.
	guilty := sort.Search(len(path)-1, func(i int) bool {
		_, ok := excludes(&path[i].Region)
		return ok
	})
	if e.leaf.Kind == kernel.Placed && !path[guilty].Region.HasNaN() {
		// A chain with an escape at every level must not cost the square of its length.
		const mostLevels = 1024
		for i := len(path) - 1; i > max(guilty, len(path)-mostLevels); i-- {
			if _, ok := excludes(&path[i].Box); ok {
				guilty = i
				break
			}
		}
	}
	_, outsideLeaf := excludes(&path[len(path)-1].Box)
	e.cutOff = !outsideLeaf
	e.face, _ = excludes(&path[guilty].Box)
	e.culprit.at, e.culprit.slot = path[guilty].BoxPlace()
	e.plane = kernel.Wide(kernel.BitsOf(path[guilty].Box.Face(uint32(e.face))))
}

func (f *Finisher) blameBox(code fault.Code, e *escape, count int) {
	found := f.newFault(code, &f.plan.Structures[e.leaf.Row], e.culprit.at)
	found.Slot, found.Geometry, found.Primitive, found.Count = e.culprit.slot, e.geometry, e.primitive, uint32(count)
	found.Detail, found.Found, found.Expected = uint32(e.face), kernel.Narrow(e.plane), kernel.Narrow(e.point[e.face%3])
	if e.leaf.Region.HasNaN() {
		found.Found = kernel.QuietNaN
	}
	found.relate(e.leaf.Link.At)
	if code == fault.InstanceOutsideBox && count > 1 {
		found.Text = fmt.Sprintf("%s; the box cuts %d instances", f.message(&found), count)
	}
	f.add(found)
}

func (f *Finisher) reportGap(e *escape) {
	found := f.newFault(fault.SplitGap, &f.plan.Structures[e.leaf.Row], e.leaf.Link.At)
	found.Geometry, found.Primitive, found.Count = e.geometry, e.primitive, 1
	found.Detail, found.Found, found.Expected = uint32(e.face), kernel.Narrow(e.distance), e.pieces
	found.relate(e.culprit.at)
	if e.culprit.at != e.leaf.Link.At {
		found.Others = []int64{int64(e.culprit.at)}
	}
	leaves := fmt.Sprintf("this leaf, the nearest of its %d", e.pieces)
	if e.pieces == 1 {
		leaves = "this leaf, its only one"
	}
	found.Text = fmt.Sprintf("%s has a gap: its point (%g, %g, %g) is %.3g (%.0f ulps) outside the boxes of %s",
		f.subject(&found), float32(e.point[0]), float32(e.point[1]), float32(e.point[2]), e.distance, e.distance/e.ulp, leaves)
	f.add(found)
}
