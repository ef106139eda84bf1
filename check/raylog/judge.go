package raylog

import (
	"math"

	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// verdict is what the replay makes of one record.
type verdict uint8

const (
	agrees verdict = iota
	// undecided is for a record that only a shader's verdict, or a structure that the scene lacks, can account for.
	undecided
	unwritten
	illegal
	treeAtFault
	traversalAtFault
)

// The tracer bounds the t of a watertight test. No API demands that test, so
// a logged t gets the further room that two other common ones need. Both errors
// lie across the triangle, so along the ray they grow with its obliquity.
const (
	// Möller and Trumbore divide one triple product by another. Each is rounded
	// four times, and on a sliver cancels by its length over its width.
	maxAspect     = 256
	quotientError = 2 * 4 * maxAspect * kernel.Unit
	// A stored plane is rounded once and meets the origin in a sum of four, so its
	// error grows with the origin's coordinates and not with the distance.
	planeError = 8 * kernel.Unit
)

// judge compares records with a scene.
type judge struct {
	tracer        *trace.Tracer
	structure     int
	mask          uint32
	pipelineFlags trace.Flags
}

// view is the tracer's Tree or Inputs.
type view func(structure int, ray trace.Ray, filter trace.Filter) trace.Result

// comparison is how a record differs from one view of the scene.
type comparison struct {
	// passed is the nearest hit that the record leaves out and no correct traversal could.
	passed *trace.Hit
	// matched is a primitive at the t of a logged hit. With phantom there is none, nor an excuse.
	matched   trace.Hit
	isMatched bool
	phantom   bool
	undecided bool
	tangled   bool
}

// judgement is a verdict with its evidence.
type judgement struct {
	verdict      verdict
	inputs, tree comparison
}

func (j *judge) judge(r *Record) (result judgement) {
	switch {
	case r.Kind == 0:
		return judgement{verdict: unwritten}
	case r.rayProblem() != "" || flagProblem(r.Flags) != "":
		return judgement{verdict: illegal}
	case r.Kind == Intersection || r.Direction == [3]float32{}:
		// A traversal may call an intersection shader for a box that the ray misses.
		return judgement{verdict: agrees}
	}
	inputs, tree := &result.inputs, &result.tree
	if *inputs = j.compare(r, j.tracer.Inputs); inputs.passed == nil && !inputs.phantom && !inputs.undecided {
		return result
	}
	var treeIsRight bool
	if inputs.passed != nil {
		// Leaves may be coarser than the inputs, so that a clear hit only grazes there.
		delivery := j.find(r, j.tracer.Tree, inputs.passed, trace.Grazes)
		treeIsRight, tree.tangled = delivery.Found, delivery.Tangled
	} else if *tree = j.compare(r, j.tracer.Tree); inputs.phantom {
		treeIsRight = tree.phantom
	} else if tree.passed != nil && j.find(r, j.tracer.Inputs, tree.passed, trace.AnyHit).Found {
		// The inputs do not say that the triangle is opaque, but its leaf does.
		treeIsRight, inputs.passed = true, tree.passed
	} else {
		return judgement{verdict: undecided}
	}
	if result.verdict = treeAtFault; treeIsRight && !tree.tangled {
		result.verdict = traversalAtFault
	}
	return result
}

func (j *judge) ray(r *Record, from, to float64) trace.Ray {
	return trace.Ray{
		Origin: r.Origin, Direction: r.Direction, Flags: r.Flags&^trace.AcceptFirstHit | j.pipelineFlags, Mask: j.mask,
		TMin: max(r.TMin, math.Nextafter32(float32(from), 0)), TMax: math.Nextafter32(float32(to), float32(math.Inf(1))),
	}
}

// room returns how far a logged t may lie outside the tracer's bounds, for a surface that faces the ray.
func (r *Record) room(t float32) float64 {
	if math.IsInf(float64(t), 0) {
		return 0
	}
	return quotientError*math.Abs(float64(t)) + planeError*largest(r.Origin)/largest(r.Direction)
}

// obliquity returns the secant of the angle between the ray and a hit's normal.
func (r *Record) obliquity(h *trace.Hit) float64 {
	var along, normal, direction float64
	for axis, n := range h.Normal {
		d := float64(r.Direction[axis])
		along, normal, direction = along+n*d, normal+n*n, direction+d*d
	}
	if along == 0 {
		return math.MaxFloat32
	}
	return math.Sqrt(normal) * math.Sqrt(direction) / math.Abs(along)
}

func largest(v [3]float32) float64 {
	return max(math.Abs(float64(v[0])), math.Abs(float64(v[1])), math.Abs(float64(v[2])))
}

// compare traces a record that agrees only once, as a rule.
func (j *judge) compare(r *Record, through view) (c comparison) {
	t, room, startRoom := float64(r.T), r.room(r.T), r.room(r.TMin)
	claimsNearest := r.Kind == Miss || r.Kind == ClosestHit && r.Flags&trace.AcceptFirstHit == 0

	var mayEndSearch bool
	match := func(h trace.Hit) bool {
		if room := room * r.obliquity(&h); r.isHit() && h.Earliest <= t+room && t-room <= h.Latest {
			c.matched, c.isMatched = h, true
			mayEndSearch = mayEndSearch || h.Doubt&trace.AnyHit != 0
		}
		return false
	}
	if claimsNearest {
		nearer := through(j.structure, j.ray(r, 0, t+room), func(h trace.Hit) bool {
			match(h)
			obliquity := r.obliquity(&h)
			inside := float64(r.TMin)+startRoom*obliquity < h.Earliest && h.Latest < t-room*obliquity
			c.undecided = c.undecided || inside && h.Doubt == trace.AnyHit
			return inside && h.Doubt == 0
		})
		c.tangled, c.undecided = nearer.Tangled, c.undecided || nearer.Incomplete
		if nearer.Found {
			c.passed = new(nearer.Hit)
		}
	}
	if !r.isHit() {
		return c
	}
	if !claimsNearest || c.passed != nil { // the search above ended early
		c.tangled = through(j.structure, j.ray(r, t-room, t+room), match).Tangled || c.tangled
	}
	if !c.isMatched {
		// An oblique triangle may lie further along the ray, and a sliver beside it. And an
		// intersection shader may report any t in the ray's range, even outside its box.
		ray := j.ray(r, 0, math.Inf(1))
		ray.Blur = room * largest(r.Direction)
		var procedural, anyHit bool
		whole := through(j.structure, ray, func(h trace.Hit) bool {
			if h.Doubt&trace.Procedural != 0 && r.T >= r.TMin {
				procedural, anyHit = true, anyHit || h.Doubt&trace.AnyHit != 0
			}
			return match(h)
		})
		if !c.isMatched {
			c.phantom, c.undecided, mayEndSearch = !procedural && !whole.Incomplete, true, anyHit
		}
	}
	if mayEndSearch && c.passed != nil { // an any-hit shader may accept its hit and end the search
		c.passed, c.undecided = nil, true
	}
	return c
}

// find looks in a view for the hit, or another at the same t, with no doubt but those allowed.
func (j *judge) find(r *Record, through view, hit *trace.Hit, allowed trace.Doubt) trace.Result {
	return through(j.structure, j.ray(r, 0, hit.Latest), func(h trace.Hit) bool {
		return h.Doubt&^allowed == 0 && h.Latest >= hit.Earliest
	})
}
