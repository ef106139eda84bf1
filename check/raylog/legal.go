package raylog

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/bvhcheck/bvhcheck/cpu/trace"
)

// flagNames are DXR's, by bit.
var flagNames = []string{
	"FORCE_OPAQUE", "FORCE_NON_OPAQUE", "ACCEPT_FIRST_HIT_AND_END_SEARCH", "SKIP_CLOSEST_HIT_SHADER",
	"CULL_BACK_FACING_TRIANGLES", "CULL_FRONT_FACING_TRIANGLES", "CULL_OPAQUE", "CULL_NON_OPAQUE",
	"SKIP_TRIANGLES", "SKIP_PROCEDURAL_PRIMITIVES", "FORCE_OMM_2_STATE",
}

// exclusiveFlags holds the groups of which a ray may have only one flag.
var exclusiveFlags = [...]trace.Flags{
	trace.ForceOpaque | trace.ForceNonOpaque | trace.CullOpaque | trace.CullNonOpaque,
	trace.CullBackFacing | trace.CullFrontFacing | trace.SkipTriangles,
	trace.SkipTriangles | trace.SkipProcedural,
}

// flagProblem says why flags are illegal, or returns "".
func flagProblem(flags trace.Flags) string {
	if unknown := uint32(flags) >> len(flagNames) << len(flagNames); unknown != 0 {
		return fmt.Sprintf("the bits %#x are not ray flags", unknown)
	}
	for _, group := range exclusiveFlags {
		if set := uint32(flags & group); bits.OnesCount32(set) > 1 {
			var names []string
			for ; set != 0; set &= set - 1 {
				names = append(names, flagNames[bits.TrailingZeros32(set)])
			}
			return strings.Join(names, " and ") + " exclude each other"
		}
	}
	return ""
}

// rayProblem says why a record's ray is illegal, or returns "".
func (r *Record) rayProblem() string {
	switch {
	case !finite(r.Origin):
		return "its origin is not finite"
	case !finite(r.Direction):
		return "its direction is not finite"
	case math.IsNaN(float64(r.TMin)) || math.IsNaN(float64(r.T)):
		return "its range has a NaN"
	case r.TMin < 0:
		return "it starts at a negative t"
	case r.T < r.TMin && !r.isHit(): // a hit there is the traversal's doing
		return "it ends before it starts"
	}
	return ""
}

func (r *Record) isHit() bool { return r.Kind == AnyHit || r.Kind == ClosestHit }

func finite(v [3]float32) bool {
	return math.Abs(float64(v[0]))+math.Abs(float64(v[1]))+math.Abs(float64(v[2])) < math.Inf(1)
}
