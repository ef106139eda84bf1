// Package witness searches for a float32 ray that hits a primitive, and that a faulty tree does not deliver.
package witness

import (
	"cmp"
	"math"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Proof is a ray, what it hits, and what the tree gives it instead.
type Proof struct {
	Ray  trace.Ray
	Hit  trace.Hit
	Tree trace.Result
}

// Limits on the search, which count work and not time, so that its outcome is always the same.
const (
	maxVictims = 32
	maxParts   = 3 // of one victim
	// maxCaseSteps bounds the tracer's steps for one finding, and maxSceneSteps those for all.
	maxCaseSteps  = 1 << 19
	maxSceneSteps = 1 << 26
	// One fault can give dozens of findings that no ray proves, and each would take all its steps.
	// After n of those a finding gets 1/(n+1) of them, down to this.
	leastCaseSteps = 1 << 15
)

// Finder finds proofs in one scene.
type Finder struct {
	scene  *shapes.Scene
	tracer *trace.Tracer
	// left is the steps that the current case may take, and spent those of all cases.
	left, spent int
	// exhausted counts the cases that have used up their steps in vain.
	exhausted int
	// anyLost holds, for a structure, a proof for one of its lost primitives, or nil.
	anyLost map[uint32]*Proof
}

// NewFinder returns a finder.
func NewFinder(scene *shapes.Scene) *Finder {
	return &Finder{scene: scene, tracer: tree.NewTracer(scene.Plan).(*trace.Tracer), anyLost: make(map[uint32]*Proof)}
}

// Find returns a proof of a fault that can lose geometry, or else the reason why it has none.
func (f *Finder) Find(c *blame.Case) (proof *Proof, reason string) {
	if f.spent >= maxSceneSteps {
		return nil, "the search was given up, after too much work on earlier findings"
	}
	f.left = max(maxCaseSteps/(1+f.exhausted), leastCaseSteps)
	victims := c.Victims(maxVictims, shapes.Sampled)
	f.spent += c.Looks
	for _, mask := range masksFor(c.Code) {
		for i := range victims {
			if proof = f.aim(c.Row, &victims[i], mask); proof != nil {
				return proof, ""
			}
		}
	}
	if f.left <= 0 {
		f.exhausted++
	}
	if c.Code == fault.Lost {
		if proof = f.lostInstead(c); proof != nil {
			return proof, ""
		}
	}
	switch {
	case !c.Row.HasInputs && (len(victims) == 0 || victims[0].Instance != kernel.None):
		return nil, "without the inputs it is not known what rays should hit"
	case len(victims) > 0 && blame.HarmOf(c.Code) <= blame.Gaps:
		return nil, "no float32 ray was found that clearly hits the part that is cut off and misses through the tree; the error may be only an ulp or so, or another leaf may make up for it"
	case len(victims) > 0:
		return nil, "each ray that was tried either does not clearly hit the input, or gets its hit from the tree too"
	case c.Row.Anonymous && blame.HarmOf(c.Code) == blame.Severs:
		return nil, "the leaves have no ids, so it is not known which inputs this fault puts out of reach"
	}
	return nil, "no geometry was found that this fault puts out of reach"
}

// masksFor tries single bits too, for the faults that only some masks show.
func masksFor(code fault.Code) []uint32 {
	masks := []uint32{math.MaxUint32}
	if code == fault.NodeMask || code == fault.LeafDiffers || code == fault.InstanceDiffers {
		for bit := range 8 {
			masks = append(masks, 1<<bit)
		}
	}
	return masks
}

// lostInstead serves a lost primitive that no ray can tell from one that the tree
// holds in the same place. It looks for any other of the structure's that is lost too.
func (f *Finder) lostInstead(c *blame.Case) *Proof {
	proof, done := f.anyLost[c.Row.Index]
	if done {
		return proof
	}
	f.left = 4 * maxCaseSteps
	var list []shapes.Shape
	for lost := c.Lost(); len(lost) > 0 && proof == nil && f.left > 0; lost = lost[1:] {
		f.left--
		list = f.scene.Input(list[:0], c.Row, c.Row.Geometry(lost[0].Row), lost[0].Index, 1, shapes.Sampled)
		if len(list) > 0 {
			face := list[0].Faces()[0]
			ray, distance := rayTo(face.Centre(), face.Normal().Unit().Times(-1), face.Bounds().Size())
			proof = f.verify(c.Row, &list[0], ray, distance)
		}
	}
	f.anyLost[c.Row.Index] = proof
	return proof
}

// aim tries rays at the parts of a victim. Traversal is not confined to the part of
// a ray that is inside a box, so the whole ray must stay clear of it: it runs
// along the face that cuts, or starts outside that face and leads away.
func (f *Finder) aim(s *kernel.Structure, v *blame.Victim, mask uint32) *Proof {
	size := v.Bounds().Size()
	for _, part := range append(inTheOpen(v), v.Missed[:min(maxParts, len(v.Missed))]...) {
		centre, directions := part.Centre(), directionsAt(part.Normal().Unit())
		points := []shapes.Vec{centre}
		// Where a leaf's copy is a little off, only the rim is lost.
		for _, outwards := range []float64{0.7, 0.995} {
			for _, corner := range part[:3] {
				points = append(points, centre.Plus(corner.Minus(centre).Times(outwards)))
			}
		}
		for _, point := range points {
			for _, scale := range []float64{1, 0x1p-4, 0x1p-10, 0x1p4} {
				for _, direction := range directions {
					if f.left <= 0 {
						return nil
					}
					ray, distance := rayTo(point, direction, size*scale)
					ray.Mask = mask
					if proof := f.verify(s, &v.Shape, ray, distance); proof != nil {
						return proof
					}
				}
			}
		}
	}
	return nil
}

// inTheOpen returns, for each axis, the largest part of a victim through which a line
// along that axis meets none of the boxes. A larger part may be only an ulp from one.
func inTheOpen(v *blame.Victim) (parts []shapes.Polygon) {
	work := maxCaseSteps
	for axis := 0; axis < 3 && len(v.Boxes) > 0; axis++ {
		shadows := slices.DeleteFunc(slices.Clone(v.Boxes), shapes.Box.IsEmpty)
		for i := range shadows {
			shadows[i].Min[axis], shadows[i].Max[axis] = math.Inf(-1), math.Inf(1)
		}
		var best shapes.Polygon
		for _, missed := range v.Missed {
			for _, part := range missed.Outside(shadows, &work) {
				if math.Abs(part.Normal()[axis]) > math.Abs(best.Normal()[axis]) {
					best = part
				}
			}
		}
		if best != nil {
			parts = append(parts, best)
		}
	}
	slices.SortStableFunc(parts, shapes.Larger)
	return parts
}

// directionsAt starts with the axis that meets a surface most squarely. A ray along
// an axis is the best witness, since every traversal gets its box tests exactly right.
func directionsAt(normal shapes.Vec) []shapes.Vec {
	axes := []shapes.Vec{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	slices.SortStableFunc(axes, func(a, b shapes.Vec) int { return cmp.Compare(math.Abs(b.Dot(normal)), math.Abs(a.Dot(normal))) })
	var directions []shapes.Vec
	for _, line := range append(axes, normal) {
		if slope := line.Dot(normal); slope != 0 {
			back := line.Times(math.Copysign(1, slope))
			directions = append(directions, back.Times(-1), back)
		}
	}
	return directions
}

// rayTo returns a ray that comes to a point from about a distance away. Where
// rounding has moved its origin, one that need not run along an axis is aimed again.
func rayTo(point, direction shapes.Vec, distance float64) (trace.Ray, float64) {
	_, exponent := math.Frexp(distance)
	origin := point.Minus(direction.Times(math.Ldexp(0.5, exponent))).Narrow()
	way := point.Minus(shapes.Widen(origin))
	if math.Abs(direction[0])+math.Abs(direction[1])+math.Abs(direction[2]) != 1 {
		direction = way.Unit()
	}
	// Adding zero makes a -0 positive, which slab tests that pick a side by d < 0 need.
	return trace.NewRay(origin, direction.Plus(shapes.Vec{}).Narrow()), way.Length()
}

// verify returns a proof if the ray hits the shape clear of its edges, at about a
// distance, before any other triangle, and the tree gives it nothing so near.
func (f *Finder) verify(s *kernel.Structure, shape *shapes.Shape, ray trace.Ray, distance float64) *Proof {
	is := func(h trace.Hit) bool {
		return shape.Name == shapes.Name{
			InstanceGeometry: h.InstanceGeometry, Instance: h.Instance,
			Structure: uint32(h.Structure), Geometry: h.Geometry, Primitive: h.Primitive,
		}
	}
	// Boxes may overlap and be empty inside, so only the box itself can stand for a hit on it.
	rival := func(h trace.Hit) bool { return h.Doubt&trace.Procedural == 0 }
	if shape.IsBox {
		rival = is
	}
	delivered := f.count(f.tracer.Tree(int(s.Index), ray, rival))
	if delivered.Incomplete || delivered.Found && (shape.IsBox || delivered.Hit.Earliest <= distance) {
		return nil
	}

	tracer, structure := f.tracer, int(s.Index)
	clearly := func(h trace.Hit) bool { return is(h) && h.Doubt&trace.Grazes == 0 }
	if !s.HasInputs || shape.Primitive == kernel.None {
		if tracer, structure = alone(shape), 0; tracer == nil {
			return nil
		}
		clearly = func(h trace.Hit) bool { return h.Doubt&trace.Grazes == 0 }
	}
	wanted := f.count(tracer.Inputs(structure, ray, clearly))
	if !wanted.Found || wanted.Hit.T == 0 || delivered.Found && delivered.Hit.Earliest <= wanted.Hit.Latest {
		return nil
	}
	if nearest := f.count(tracer.Inputs(structure, ray, rival)); nearest.Found && nearest.Hit.Latest < wanted.Hit.Earliest {
		return nil
	}
	wanted.Hit.Structure, wanted.Hit.Geometry, wanted.Hit.Primitive = int(shape.Structure), shape.Geometry, shape.Primitive
	return &Proof{ray, wanted.Hit, delivered}
}

// alone returns a tracer for a triangle that is known only from its leaf, or nil for any other shape.
func alone(shape *shapes.Shape) *trace.Tracer {
	if shape.IsBox || shape.Instance != kernel.None {
		return nil
	}
	corners := [][3]float32{shape.Corner[0].Narrow(), shape.Corner[1].Narrow(), shape.Corner[2].Narrow()}
	geometry := bvh.Geometry{Vertices: bvh.ArrayOf(corners, bvh.Float32x3)}
	tracer, _ := trace.New(&bvh.Scene{Structures: []bvh.Structure{{Geometries: []bvh.Geometry{geometry}}}})
	return tracer
}

func (f *Finder) count(r trace.Result) trace.Result {
	f.left -= 1 + r.Steps
	f.spent += 1 + r.Steps
	return r
}
