package blame

import (
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Harm is the way in which a fault makes rays miss.
type Harm int

// The harms.
const (
	Harmless Harm = iota // rays may go wrong, but no geometry is lost
	Cuts                 // one box cuts off some of what is below it
	Gaps                 // the leaves of one input do not cover it between them
	Spoils               // one input is in no leaf, or wrong in its leaf
	Severs               // what should be below a record cannot be reached
)

// HarmOf returns what a code does to rays.
func HarmOf(code fault.Code) Harm {
	switch code {
	case fault.OutsideBox, fault.NaNSpread, fault.InstanceOutsideBox:
		return Cuts
	case fault.SplitGap, fault.OpenedInstance:
		return Gaps
	case fault.Lost, fault.VertexDiffers, fault.LeafDiffers, fault.LeafIndexOutOfRange, fault.NodeMask,
		fault.DanglingLink, fault.MisaimedLink, fault.InconsistentLink, fault.WrongTarget, fault.NestedInstance, fault.InstanceCycle,
		fault.BadInverse, fault.InstanceDiffers, fault.TransformDiffers:
		return Spoils
	case fault.BadHeader, fault.Truncated, fault.ChildOutOfRange, fault.ChildMisaligned, fault.BadField, fault.Cycle, fault.Shared,
		fault.LeafOutOfRange, fault.UnknownGeometry, fault.UnknownPrimitive, fault.WrongLeafKind:
		return Severs
	}
	return Harmless
}

// Victim is a shape that rays may miss.
type Victim struct {
	shapes.Shape
	// Missed are the parts of it at stake, the largest first: those outside all of Boxes.
	Missed []shapes.Polygon
	Boxes  []shapes.Box
}

// Limits on the work for one case.
const (
	maxLooks = 1 << 16 // records and shapes looked at
	maxClips = 1 << 22 // tests of a polygon against a box
)

// Subject returns the input that the fault names. An instance gives about limit shapes.
func (c *Case) Subject(limit int, detail shapes.Detail) []shapes.Shape {
	if g := c.Input(); g != nil {
		return c.scene.Input(nil, c.Row, g, *c.Primitive, limit, detail)
	}
	return c.Stored(limit, detail)
}

// Input returns the geometry of the input that the fault names, if that can be read.
func (c *Case) Input() *kernel.Geometry {
	if c.Row == nil || c.Primitive == nil || orNone(c.Geometry) >= c.Row.GeometryIndices {
		return nil
	}
	if g := c.Row.GeometryOf(*c.Geometry); g.Usable && *c.Primitive < g.Primitives {
		return g
	}
	return nil
}

// Stored returns what rays meet in that input's leaf.
func (c *Case) Stored(limit int, detail shapes.Detail) []shapes.Shape {
	if c.leaf.Kind == kernel.NoLink {
		return nil
	}
	var reader tree.Reader
	item, _ := reader.Item(c.Row, c.leaf)
	return slices.DeleteFunc(c.scene.Item(nil, c.Row, c.leaf, item, limit, detail), func(s shapes.Shape) bool {
		return s.Instance == kernel.None && s.Primitive != *c.Primitive
	})
}

// Victims returns up to limit shapes that the fault puts at stake. The input that it names comes first.
func (c *Case) Victims(limit int, detail shapes.Detail) []Victim {
	if c.Row == nil {
		return nil
	}
	// The little of an instance that sticks out must not be thinned away.
	looks := maxLooks
	if detail == shapes.Coarse {
		looks = limit
	}
	switch harm := HarmOf(c.Code); {
	case harm == Gaps, harm == Cuts && (c.Row.Splits || c.Step() == nil):
		return c.outside(c.Subject(looks, detail), withinAnUlp(c.Regions), limit)
	case harm == Cuts:
		box := shapes.BoxOf(&c.Step().Box)
		victims := c.outside(c.Subject(looks, detail), []shapes.Box{box}, limit)
		if c.Code == fault.InstanceOutsideBox && c.Primitive != nil {
			return victims
		}
		return append(victims, c.outside(c.below(box, limit, detail), []shapes.Box{box}, limit-len(victims))...)
	case c.Code == fault.NodeMask:
		return c.outside(append(c.Subject(limit/16, detail), c.below(shapes.Empty(), limit, detail)...), nil, limit)
	case harm == Spoils && c.Primitive != nil:
		return c.outside(c.Subject(limit, detail), nil, limit)
	case harm == Spoils:
		return c.outside(c.below(shapes.Empty(), limit, detail), nil, limit)
	case harm == Severs:
		return c.outside(c.severed(limit, detail), nil, limit)
	}
	return nil
}

// withinAnUlp widens the boxes of a split triangle's pieces. Where it is nearly parallel
// to a face, sound pieces leave large parts of it outside by less than that.
func withinAnUlp(boxes []shapes.Box) []shapes.Box {
	wider := slices.DeleteFunc(slices.Clone(boxes), shapes.Box.IsEmpty)
	for i := range wider {
		for b, axis := &wider[i], 0; axis < 3; axis++ {
			b.Min[axis] = float64(math.Nextafter32(float32(b.Min[axis]), float32(math.Inf(-1))))
			b.Max[axis] = float64(math.Nextafter32(float32(b.Max[axis]), float32(math.Inf(1))))
		}
	}
	return wider
}

// outside returns the shapes that the boxes do not cover, those with the largest gaps first.
func (c *Case) outside(list []shapes.Shape, boxes []shapes.Box, limit int) []Victim {
	var victims []Victim
	work := maxClips
	for i := 0; i < len(list) && len(victims) < 16*limit; i++ {
		if len(boxes) == 1 && boxes[0].Holds(list[i].Bounds()) {
			continue
		}
		v := Victim{Shape: list[i], Boxes: boxes}
		for _, face := range v.Faces() {
			v.Missed = append(v.Missed, face.Outside(boxes, &work)...)
		}
		if slices.SortStableFunc(v.Missed, shapes.Larger); len(v.Missed) > 0 {
			victims = append(victims, v)
		}
	}
	c.Looks += len(list) + maxClips - work
	slices.SortStableFunc(victims, func(a, b Victim) int { return shapes.Larger(a.Missed[0], b.Missed[0]) })
	return victims[:min(limit, len(victims))]
}

// below returns the shapes under the link at fault that stick out of a box, but for the
// subject. Under a wrong mask, they are those whose leaves have a bit that it lacks.
func (c *Case) below(box shapes.Box, limit int, detail shapes.Detail) (list []shapes.Shape) {
	if c.Step() == nil {
		return nil
	}
	w, looks := &c.survey.walker, 0
	var shown uint32
	if link := c.Step().Link; c.Code == fault.NodeMask && link.Kind == kernel.NodeLink {
		w.Slots(c.Row, link)
		shown = w.Node.Mask
	}
	w.WalkFrom(c.Row, *c.Step(), func(step *tree.Step) bool {
		// A box below may be wrong too, so it is trusted only once the subtree proves large.
		if looks++; looks > maxLooks/4 && box.Holds(shapes.BoxOf(&step.Box)) {
			return false
		}
		w.Items(c.Row, step, func(link kernel.Link, item *kernel.Item) {
			if shown != 0 && item.Mask&^shown == 0 {
				return
			}
			found := c.scene.Item(nil, c.Row, link, item, max(1, limit/16), detail)
			for i := range found {
				named := c.Primitive != nil && found[i].Instance == kernel.None && (name{found[i].Geometry, found[i].Primitive}) == c.name()
				if !named && !box.Holds(found[i].Bounds()) {
					list = append(list, found[i])
				}
			}
			looks += 1 + len(found)
			w.Stop = looks > maxLooks || len(list) >= limit
		})
		return looks <= maxLooks
	})
	c.Looks += looks
	return list
}

// severed returns the lost inputs that the link at fault should lead to: those in
// its region. If there are none its box may be wrong too, and its parent's serves.
// All of them serve for the only such fault, and for sharing, where the other link may be the wrong one.
func (c *Case) severed(limit int, detail shapes.Detail) (list []shapes.Shape) {
	lost := c.Lost()
	var regions []kernel.Box
	if n := len(c.Path); n > 1 {
		regions = append(regions, c.Path[n-1].Region, c.Path[n-2].Region)
	}
	if len(regions) == 0 || c.Code == fault.Shared || c.survey.severing == 1 {
		regions = append(regions, kernel.Everything())
	}
	var found []shapes.Shape
	for _, region := range regions {
		box := shapes.BoxOf(&region)
		var within []Input
		for i := 0; i < len(lost); i += 1 + len(lost)/maxLooks {
			c.Looks++
			found = c.scene.Input(found[:0], c.Row, c.Row.Geometry(lost[i].Row), lost[i].Index, 1, detail)
			if len(found) > 0 && box.Distance(found[0].Centre()) == 0 {
				within = append(within, lost[i])
			}
		}
		for i := 0; i < len(within); i += 1 + len(within)/limit {
			share := max(1, limit/len(within))
			list = c.scene.Input(list, c.Row, c.Row.Geometry(within[i].Row), within[i].Index, share, detail)
		}
		if len(list) > 0 {
			break
		}
	}
	return list
}
