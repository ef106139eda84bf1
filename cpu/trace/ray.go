package trace

import (
	"math"

	"github.com/bvhcheck/bvhcheck/bvh/fault"
)

// Ray is a ray as a shader gives it. Its direction need not have unit length.
// A ray with a NaN, or without a direction, hits nothing.
type Ray struct {
	Origin, Direction [3]float32
	// A triangle is hit when TMin < t < TMax, and a box when TMin <= t <= TMax.
	TMin, TMax float32
	Flags      Flags
	// Mask hides the instances, nodes and primitives with whose masks it shares no bit.
	Mask uint32
	// Blur is how far, beyond rounding, the ray may be from where it is said to be.
	// What it passes within that distance is a hit with the doubt [Grazes].
	Blur float64
}

// NewRay returns a ray without an end, that no mask but 0 hides anything from.
func NewRay(origin, direction [3]float32) Ray {
	return Ray{Origin: origin, Direction: direction, TMax: float32(math.Inf(1)), Mask: math.MaxUint32}
}

// Flags are the ray flags of Vulkan and DXR. Those without a name here have no effect on traversal.
type Flags uint32

// The ray flags.
const (
	ForceOpaque     Flags = 0x1
	ForceNonOpaque  Flags = 0x2
	AcceptFirstHit  Flags = 0x4 // the search ends at the first hit that is accepted
	CullBackFacing  Flags = 0x10
	CullFrontFacing Flags = 0x20
	CullOpaque      Flags = 0x40
	CullNonOpaque   Flags = 0x80
	SkipTriangles   Flags = 0x100
	SkipProcedural  Flags = 0x200
)

// None stands for an index that a [Hit] does not have.
const None = fault.None

// Hit is a primitive that a ray meets, or passes so closely that a float32 traversal may hit it.
type Hit struct {
	// T is where the ray meets the triangle, or enters the box.
	T float64
	// Earliest and Latest bound the t that a correct float32 traversal may report.
	Earliest, Latest float64
	// Normal is perpendicular to the surface, in the ray's space. It has no particular length.
	Normal [3]float64
	// Doubt is 0 for a hit that every correct traversal has to find and accept.
	Doubt Doubt

	// Structure is the index in the scene of the structure that holds the primitive.
	Structure int
	// Geometry and Primitive name the input. A leaf that stores no index has the Primitive None.
	Geometry, Primitive uint32
	// InstanceGeometry and Instance name the input instance, in the structure that
	// was traced, through which the ray came. Without one they are None.
	InstanceGeometry, Instance uint32
}

// Doubt holds the reasons why a correct traversal may not report a [Hit].
type Doubt uint8

// The doubts.
const (
	// Grazes tells that the ray is within float32 rounding of the primitive's edge,
	// or the hit within rounding of TMin or TMax.
	Grazes Doubt = 1 << iota
	// Misses comes with Grazes, when the ray is on the outer side.
	Misses
	// AnyHit tells that the primitive is not known to be opaque, so a shader may ignore it.
	AnyHit
	// Procedural tells that the primitive is a box, whose contents only a shader knows.
	Procedural
)

// Filter plays the part of an any-hit shader. It is offered, in no particular
// order and perhaps more than once, each hit that may be nearer than those that
// it has accepted. A nil Filter accepts all that do not have the doubt [Misses].
type Filter func(Hit) bool

// Result is the outcome of tracing one ray.
type Result struct {
	// Hit is the nearest hit that was accepted, if Found. Of several at one t,
	// it is the one with the lowest indices.
	Hit   Hit
	Found bool
	// Steps counts the nodes and leaf entries that were read.
	Steps int
	// Incomplete tells that there may be further hits: the ray met an instance whose
	// target a partial scene lacks or a primitive whose shape is not known, or it
	// ran into [MaxSteps] or [MaxNesting].
	Incomplete bool
	// Tangled tells that the ray went round a cycle, or came to one record by so
	// many ways that the repeats were cut short. A real traversal may never end.
	Tangled bool
}

// Limits on the work for one ray.
const (
	MaxSteps   = 1 << 22
	MaxNesting = 16 // instances within instances
)
