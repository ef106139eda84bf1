// Package blame finds what a finding is about in space: the path to its record,
// the box at fault, and the geometry that rays miss because of it.
package blame

import (
	"context"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Fault is the part of a finding that tells where it is. Any of the pointers may be nil.
type Fault struct {
	Code                      fault.Code
	Structure                 string
	Offset                    *int64
	Slot, Geometry, Primitive *uint32
}

// Case is a fault, placed in its structure.
type Case struct {
	Fault
	// Row is the structure's row that holds the fault, or nil if the scene has no such structure.
	Row *kernel.Structure
	// Path leads from the root to the link at fault, or is empty. A long one lacks
	// its middle. A last link that cannot be followed is NoLink, and has its parent's box.
	Path []tree.Step
	// Regions are the spaces in which rays can come to the input that the fault names.
	Regions []shapes.Box
	// Looks counts the records and shapes that its methods have gone through.
	Looks int

	scene  *shapes.Scene
	survey *survey
	// guessed tells that a better Path may yet turn up.
	guessed bool
	// leaf is an item that holds the input.
	leaf kernel.Link
}

// Investigate places faults. It walks each of their structures once.
func Investigate(ctx context.Context, scene *shapes.Scene, faults []Fault) ([]Case, error) {
	cases := make([]Case, len(faults))
	surveys := make(map[uint32]*survey)
	for i, f := range faults {
		c := &cases[i]
		c.Fault, c.scene = f, scene
		row, ok := scene.Plan.Row(f.Structure)
		if !ok {
			continue
		}
		if c.Row = &scene.Plan.Structures[row]; surveys[row] == nil {
			surveys[row] = newSurvey(c.Row)
		}
		c.survey = surveys[row]
		c.survey.seek(c)
	}
	for row, s := range surveys {
		if s.run(ctx, tree.Rows(scene.Plan, row)); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return cases, nil
}

// Step returns the link at fault, or nil.
func (c *Case) Step() *tree.Step {
	if len(c.Path) == 0 {
		return nil
	}
	return &c.Path[len(c.Path)-1]
}

// name is an input's geometry and primitive index.
type name [2]uint32

func (f *Fault) name() name { return name{orNone(f.Geometry), orNone(f.Primitive)} }

func orNone(index *uint32) uint32 {
	if index == nil {
		return kernel.None
	}
	return *index
}

// survey is one walk of a structure, for all of its cases.
type survey struct {
	structure *kernel.Structure
	walker    tree.Walker
	byOffset  map[kernel.Offset][]*Case
	byName    map[name][]*Case
	// reached has a bit for each of the structure's primitive ids, from firstID on.
	reached []uint64
	firstID uint32
	lost    []Input
	// severing counts the cases that put a part of the tree out of reach.
	severing int
}

func newSurvey(s *kernel.Structure) *survey {
	v := &survey{structure: s, byOffset: make(map[kernel.Offset][]*Case), byName: make(map[name][]*Case)}
	if s.Geometries > 0 {
		last := s.Geometry(s.FirstGeometry + s.Geometries - 1)
		v.firstID = s.Geometry(s.FirstGeometry).FirstID
		v.reached = make([]uint64, (last.FirstID+last.Room-v.firstID)/64+1)
	}
	return v
}

func (v *survey) seek(c *Case) {
	if HarmOf(c.Code) == Severs {
		v.severing++
	}
	if c.Offset != nil {
		v.byOffset[kernel.Offset(*c.Offset)] = append(v.byOffset[kernel.Offset(*c.Offset)], c)
	}
	if c.Primitive != nil {
		v.byName[c.name()] = append(v.byName[c.name()], c)
	}
}

func (v *survey) run(ctx context.Context, rows []*kernel.Structure) {
	w := &v.walker
	for _, row := range rows {
		if !row.HasTree {
			return
		}
		w.Walk(row, func(step *tree.Step) bool {
			w.Stop = ctx.Err() != nil
			if step.Parent.Kind == kernel.HeaderLink {
				v.pass(row, 0, kernel.None, w.Path, false)
			} else {
				v.pass(row, step.Parent.At, step.Slot, w.Path, false)
			}
			if step.Again {
				return false
			}
			v.pass(row, step.Link.At, kernel.None, w.Path, false)
			if step.Link.Kind == kernel.NodeLink && len(v.byOffset) > 0 {
				v.deadEnds(w, row, step)
			}
			w.Items(row, step, func(link kernel.Link, item *kernel.Item) {
				v.pass(row, link.At, kernel.None, w.Path, false)
				if item.Fault.Code != 0 {
					v.pass(row, item.Fault.At, item.Fault.Slot, w.Path, true)
				}
				v.hold(row, step, link, item)
			})
			return true
		})
	}
	v.listLost()
}

// deadEnds passes the slots of a node that a walk does not follow.
func (v *survey) deadEnds(w *tree.Walker, row *kernel.Structure, step *tree.Step) {
	for i, slot := range w.Slots(row, step.Link) {
		if slot.Link.Kind != kernel.NoLink && slot.Fault.Code == 0 {
			continue
		}
		path := append(w.Path, tree.Step{Parent: step.Link, Slot: uint32(i), Box: step.Box, Region: step.Region, Depth: step.Depth + 1})
		v.pass(row, step.Link.At, uint32(i), path, true)
		if slot.Fault.Code != 0 {
			v.pass(row, slot.Fault.At, slot.Fault.Slot, path, true)
		} else if slot.OwnBox {
			v.pass(row, slot.Link.At, kernel.None, path, true)
		}
	}
}

// pass gives a path to the cases at a place that have none yet.
func (v *survey) pass(row *kernel.Structure, at kernel.Offset, slot uint32, path []tree.Step, guess bool) {
	for _, c := range v.byOffset[at] {
		exact := orNone(c.Slot) == slot
		if c.Path == nil && (exact || slot == kernel.None) || c.guessed && exact {
			c.Row, c.Path, c.guessed = row, Shorten(path), guess || !exact
		}
	}
}

// Shorten returns a copy of a path, without the middle of a long one.
func Shorten(path []tree.Step) []tree.Step {
	const head, tail = 8, 56
	if len(path) <= head+tail {
		return slices.Clone(path)
	}
	return slices.Concat(path[:head], path[len(path)-tail:])
}

// maxRegions is far above the pieces that any builder makes of one primitive.
const maxRegions = 1 << 14

func (v *survey) hold(row *kernel.Structure, step *tree.Step, link kernel.Link, item *kernel.Item) {
	g := tree.Input(row, item)
	for part := range item.Count {
		geometry, primitive := tree.Name(row, item, part)
		if g != nil && primitive < g.Primitives {
			id := g.FirstID + primitive - v.firstID
			v.reached[id/64] |= 1 << (id % 64)
		}
		for _, c := range v.byName[name{geometry, primitive}] {
			if region := shapes.BoxOf(&step.Region); len(c.Regions) < maxRegions && (part == 0 || item.First.Index != primitive) {
				c.Regions = append(c.Regions, region)
			}
			if c.leaf.Kind == kernel.NoLink || c.Offset != nil && link.At == kernel.Offset(*c.Offset) {
				c.leaf = link
			}
		}
	}
}

// Input is a primitive or an instance, by its geometry's row.
type Input struct{ Row, Index uint32 }

func (v *survey) listLost() {
	s := v.structure
	for row := s.FirstGeometry; row < s.FirstGeometry+s.Geometries; row++ {
		g := s.Geometry(row)
		for i := uint32(0); g.Usable && i < g.Primitives && (!s.Anonymous || tree.Halves(g) == 0); i++ {
			if id := g.FirstID + i - v.firstID; v.reached[id/64]>>(id%64)&1 == 0 {
				v.lost = append(v.lost, Input{row, i})
			}
		}
	}
}

// Lost returns the inputs that are in no leaf of the structure, active or not.
func (c *Case) Lost() []Input { return c.survey.lost }
