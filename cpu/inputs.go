//glsl:translate

package cpu

import (
	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// What every Vulkan device supports. DXR allows one more of each.
const (
	mostPrimitives = 1<<29 - 1
	mostInstances  = 1<<24 - 1
)

// vulkanBoxAlignment is stricter than the 4 that reading a box needs.
const vulkanBoxAlignment = 8

// uint16Vertices is how many vertices 16-bit indices can name.
const uint16Vertices = 1 << 16

// standing tells what a tree must do about an input.
type standing uint32

const (
	// required inputs must be in a leaf.
	required standing = iota
	// optional ones may be left out: no ray hits them, or builders may drop them.
	optional
	// inactive ones should be left out.
	inactive
	// faulty ones have a finding of their own, which says enough.
	faulty
)

func inputFault(code fault.Code, geometry, primitive, detail, found, expected uint32) kernel.Fault {
	f := kernel.NewFault(code, detail, found, expected)
	f.Geometry = geometry
	f.Primitive = primitive
	return f
}

// describe checks the descriptor in a row of the table of geometries.
func (w *worker) describe(row uint32) {
	g := w.structure(0).Geometry(row)
	s := w.structure(g.Owner)
	if g.Type == bvh.Null || w.skips(w.flags(s)) {
		return
	}
	field := fault.FieldVertices
	data := g.Data
	alignment := data.Alignment
	switch g.Type {
	case bvh.AABBs:
		field = fault.FieldBoxes
		if s.API == bvh.Vulkan && data.Format == bvh.AABB {
			alignment = vulkanBoxAlignment
		}
	case bvh.Instances:
		field = fault.FieldInstances
	}
	w.checkArray(s, g.Index, &data, field, alignment)
	w.checkIndices(s, g)
	if g.HasTransform {
		w.checkTransform(s, g)
	}
	if s.FollowsVulkanOrDXR() {
		w.checkMixture(s, g)
	}
}

func (w *worker) checkArray(s *kernel.Structure, geometry uint32, a *kernel.Array, field fault.Field, alignment uint32) {
	if a.Format == 0 {
		return
	}
	if a.Capacity() < a.Count {
		w.emit(s, inputFault(fault.BufferOverrun, geometry, kernel.None, uint32(field), a.Count, a.Capacity()))
	}
	if a.Stride%alignment != 0 {
		w.emit(s, inputFault(fault.BadStride, geometry, kernel.None, uint32(field), a.Stride, alignment))
	}
}

func (w *worker) checkIndices(s *kernel.Structure, g *kernel.Geometry) {
	indices := g.Indices
	field := fault.FieldIndices
	if g.Type == bvh.AABBs {
		field = fault.FieldBoxes
	}
	w.checkArray(s, g.Index, &indices, field, indices.Alignment)
	// With a stored count, the array's own is only its capacity.
	if indices.Count%g.Corners() != 0 && g.StoredCount.Size == 0 {
		w.emit(s, inputFault(fault.PartialPrimitive, g.Index, kernel.None, uint32(fault.FieldIndices), indices.Count, g.Corners()))
	}
	if indices.Format == 0 && g.FirstVertex > g.Data.Count {
		w.emit(s, inputFault(fault.IndexOutOfRange, g.Index, 0, 1, g.FirstVertex, g.Data.Count))
	}
	vertices := g.Data.Count - min(g.Data.Count, g.FirstVertex)
	if indices.Format == bvh.Uint16 && vertices > uint16Vertices && indices.Count+g.Corners() > vertices {
		w.emit(s, inputFault(fault.IndicesTooNarrow, g.Index, kernel.None, 0, vertices, uint16Vertices))
	}
}

func (w *worker) checkTransform(s *kernel.Structure, g *kernel.Geometry) {
	transform := g.Transform
	entry := kernel.FirstNonFinite(&transform)
	if entry != kernel.None {
		// Under DXR, a NaN here makes the triangles inactive.
		if s.API != bvh.DXR || !kernel.IsNaN(kernel.Entry(&transform, entry)) {
			w.emit(s, nonFiniteTransform(s, g.Index, kernel.None, entry, kernel.Entry(&transform, entry)))
		}
		return
	}
	if s.API == bvh.Vulkan {
		wide := kernel.Widen(&transform)
		inversion := kernel.Invert(&wide)
		if inversion.IsSingular() {
			w.emit(s, inputFault(fault.SingularTransform, g.Index, kernel.None, 0, 0, 0))
		}
	}
}

func nonFiniteTransform(s *kernel.Structure, geometry, instance, entry, value uint32) kernel.Fault {
	if s.API == bvh.LevelZero {
		return inputFault(fault.DroppedInput, geometry, instance, uint32(fault.FieldTransform), value, 0)
	}
	return inputFault(fault.NonFiniteTransform, geometry, instance, entry, value, 0)
}

// checkMixture applies the rules of Vulkan and DXR on what one structure may hold.
// The details count off their VUIDs.
func (w *worker) checkMixture(s *kernel.Structure, g *kernel.Geometry) {
	instances := g.Type == bvh.Instances
	if g.Type != s.FirstType || instances && g.Before > 0 {
		rule := 3 - kernel.Bit(instances)
		if s.FirstType == bvh.Instances {
			rule = kernel.Bit(instances)
		}
		w.emit(s, inputFault(fault.MixedGeometry, g.Index, kernel.None, rule, uint32(g.Type), uint32(s.FirstType)))
	}
	most := mostPrimitives + kernel.Bit(s.API == bvh.DXR)
	if instances {
		most -= mostPrimitives - mostInstances
	}
	if g.Before <= most && g.Before+g.Primitives > most {
		rule := kernel.Bit(g.Type == bvh.AABBs) + 2*kernel.Bit(instances)
		w.emit(s, inputFault(fault.TooManyInputs, g.Index, kernel.None, rule, g.Before+g.Primitives, most))
	}
}

// primitiveFault returns what the rules of the structure's API say of w.primitive, which may be nothing.
func (w *worker) primitiveFault(s *kernel.Structure, g *kernel.Geometry, index uint32) kernel.Fault {
	grade := w.primitive.Grade
	flaw := w.primitive.Flaw
	f := inputFault(0, g.Index, index, flaw%3, w.primitive.Coordinate(flaw), 0)
	field := fault.FieldVertices
	if w.primitive.IsBox {
		field = fault.FieldBoxes
	}
	switch {
	case grade == kernel.BadIndex:
		f = inputFault(fault.IndexOutOfRange, g.Index, index, kernel.Bit(g.Indices.Format == 0), w.primitive.Vertex[flaw/3], g.Data.Count)
		field = fault.FieldIndices
	case grade == kernel.Inverted && s.API != bvh.DXR:
		f.Code = fault.InvertedBox
		f.Expected = w.primitive.Coordinate(flaw + 3)
	case grade == kernel.Huge || grade == kernel.Infinite:
		f.Code = fault.HugeInput
	case grade == kernel.NaN || grade == kernel.NaNInX && !s.FollowsVulkanOrDXR():
		f.Code = fault.NaNInput
	}
	if grade != kernel.BadIndex {
		f.Vertex = w.primitive.Vertex[flaw/3]
	}
	if s.API == bvh.LevelZero && f.Code != 0 && f.Code != fault.HugeInput {
		f.Code = fault.DroppedInput
		f.Detail = uint32(field)
	}
	return f
}

// judgePrimitive reports the fault of w.primitive, if any. A vertex is reported once, however many use it.
func (w *worker) judgePrimitive(s *kernel.Structure, g *kernel.Geometry, index uint32) {
	f := w.primitiveFault(s, g, index)
	if f.Code == 0 {
		return
	}
	if f.Vertex != kernel.None && g.VertexBits != kernel.None && w.phase == kernel.Reporting {
		if w.mark(w.params.Named+g.VertexBits, f.Vertex) {
			return
		}
		f.Primitive = kernel.None
	}
	w.emit(s, f)
}

// judgeInstance applies the rules for an input instance to w.input. Its faults are copies of the given one.
func (w *worker) judgeInstance(s *kernel.Structure, f kernel.Fault) standing {
	if w.input.Fault.Code != 0 {
		w.emit(s, recoded(f, w.input.Fault.Code, w.input.Fault.Detail, w.input.Fault.Found, w.input.Fault.Expected))
		return faulty
	}
	if s.IsInactive(&w.input) {
		return inactive
	}
	const forcedBoth = kernel.ForceOpaque | kernel.ForceNonOpaque
	if s.FollowsVulkanOrDXR() && w.input.Flags&forcedBoth == forcedBoth {
		w.emit(s, recoded(f, fault.ConflictingFlags, 0, w.input.Flags, 0))
	}
	w.checkHitGroup(s, w.input.HitGroup, f)

	if !w.input.HasForward && !w.input.HasInverse {
		return required
	}
	matrix := w.input.Forward
	if !w.input.HasForward {
		matrix = w.input.Inverse
	}
	entry := kernel.FirstNonFinite(&matrix)
	if entry != kernel.None {
		flaw := nonFiniteTransform(s, f.Geometry, f.Primitive, entry, kernel.Entry(&matrix, entry))
		w.emit(s, recoded(f, flaw.Code, flaw.Detail, flaw.Found, 0))
		if s.API == bvh.LevelZero {
			return optional
		}
		return faulty
	}
	wide := kernel.Widen(&matrix)
	inversion := kernel.Invert(&wide)
	if inversion.IsSingular() && (s.API == bvh.Vulkan || s.API == bvh.NoAPI) {
		w.emit(s, recoded(f, fault.SingularTransform, 0, 0, 0))
		return faulty
	}
	if inversion.IsIllConditioned() {
		w.emit(s, recoded(f, fault.IllConditionedTransform, 0, 0, 0))
	}
	if w.input.Mask == 0 || inversion.IsSingular() {
		return optional
	}
	return required
}

func (w *worker) checkHitGroup(s *kernel.Structure, hitGroup uint32, f kernel.Fault) {
	if s.HitGroups != 0 && hitGroup != kernel.None && hitGroup >= s.HitGroups {
		w.emit(s, recoded(f, fault.HitGroupOutOfRange, 0, hitGroup, s.HitGroups))
	}
}

// recoded returns another fault of the same record and primitive.
func recoded(f kernel.Fault, code fault.Code, detail, found, expected uint32) kernel.Fault {
	f.Code = code
	f.Detail = detail
	f.Found = found
	f.Expected = expected
	return f
}
