package finish

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// degradation is how many times its cost a refit may reach without a warning.
const degradation = 2

// The details of a [fault.DescriptorChanged], in the order of their VUIDs.
const (
	changedGeometries = iota
	changedBuildFlags
	changedLevel
	changedType
	changedFlags
	changedVertexFormat
	changedVertexCount
	changedIndexFormat
	addedTransform
	removedTransform
)

func (f *Finisher) checkUpdate(previous *Fingerprint) {
	for i, name := range f.plan.Names {
		s := &f.plan.Structures[i]
		before, now := previous.structures[name], f.Fingerprint.structures[name]
		if before != nil && before.cost > 0 && now.cost > degradation*before.cost {
			found := f.unplacedFault(fault.Degraded, s)
			found.Found, found.Expected = kernel.Narrow(now.cost), kernel.Narrow(before.cost)
			found.Text = fmt.Sprintf("the SAH cost is %.4g, which is %.1f times the previous build's %.4g", now.cost, now.cost/before.cost, before.cost)
			f.add(found)
		}
		if before == nil || !before.hasInputs || !now.hasInputs {
			f.Skipped[i] |= NoPrevious
			continue
		}
		f.compareStructures(s, before, now)
	}
}

func (f *Finisher) compareStructures(s *kernel.Structure, before, now *structurePrint) {
	// A scene that is refitted also holds static structures, which are not.
	if !before.allowUpdate && s.FollowsVulkanOrDXR() && !before.hasSameInputs(now) {
		f.add(f.unplacedFault(fault.UpdateNotAllowed, s))
	}
	changed := func(detail uint32, what string, was, is any) bool {
		return f.changed(s, kernel.None, detail, what, was, is)
	}
	if s.FollowsVulkanOrDXR() {
		changed(changedBuildFlags, "allow_update", before.allowUpdate, now.allowUpdate)
	}
	if changed(changedLevel, "the level", levelName(before.level), levelName(now.level)) ||
		changed(changedGeometries, "the number of geometries", len(before.geometries), len(now.geometries)) {
		return
	}
	for i := range now.geometries {
		f.compareGeometries(s, s.Geometry(s.FirstGeometry+uint32(i)).Index, &before.geometries[i], &now.geometries[i])
	}
}

func levelName(level kernel.Level) string {
	if level == kernel.TopLevel {
		return "top"
	}
	return "bottom"
}

// changed reports a part of a descriptor, if it differs.
func (f *Finisher) changed(s *kernel.Structure, geometry, detail uint32, what string, was, is any) bool {
	if was == is {
		return false
	}
	found := f.unplacedFault(fault.DescriptorChanged, s)
	found.Geometry, found.Detail = geometry, detail
	if geometry != kernel.None {
		what += fmt.Sprint(" of geometry ", geometry)
	}
	found.Text = fmt.Sprintf("%s is %v; in the build it was %v", what, is, was)
	f.add(found)
	return true
}

func (f *Finisher) compareGeometries(s *kernel.Structure, geometry uint32, before, now *geometryPrint) {
	changed := func(detail uint32, what string, was, is any) bool {
		return f.changed(s, geometry, detail, what, was, is)
	}
	if changed(changedType, "the type", before.kind, now.kind) {
		return
	}
	if before.opaque != kernel.None && now.opaque != kernel.None {
		changed(changedFlags, "the opaque flag", before.opaque == 1, now.opaque == 1)
	}
	recounted := before.count() != now.count() && before.readable && now.readable
	if now.kind == bvh.Triangles || now.kind == bvh.Quads {
		changed(changedVertexFormat, "the vertex format", before.format, now.format)
		if now.indexFormat != 0 || !recounted {
			changed(changedVertexCount, "the vertex count", before.elements, now.elements)
		}
		changed(changedIndexFormat, "the index format", indexFormatName(before.indexFormat), indexFormatName(now.indexFormat))
		changed(addedTransform+kernel.Bit(before.transformed), "the transform", presence(before.transformed), presence(now.transformed))
	}
	found := f.unplacedFault(fault.CountChanged, s)
	found.Geometry = geometry
	switch {
	case recounted:
		found.Found, found.Expected = now.count(), before.count()
		f.add(found)
	case before.readable && now.readable:
		if now.indexFormat != 0 && before.indexFormat != 0 && before.indices() != now.indices() {
			found.Code, found.Primitive = fault.IndexChanged, onlyChange(before.indices(), now.indices(), now.count())
			f.add(found)
		}
		f.compareActivity(s, geometry, 0, before, now)
		f.compareActivity(s, geometry, 1, now, before)
	}
}

func indexFormatName(format bvh.Format) string {
	if format == 0 {
		return "none"
	}
	return format.String()
}

func presence(present bool) string {
	if present {
		return "present"
	}
	return "absent"
}

// onlyChange returns the primitive whose change explains the difference between two prints of indices, or None.
func onlyChange(before, now [4]uint32, count uint32) uint32 {
	a, b := now[0]-before[0], now[1]-before[1]
	for i := range count {
		if a*i == now[2]-before[2] && b*i == now[3]-before[3] {
			return i
		}
	}
	return kernel.None
}

// compareActivity reports the primitives that are inactive in one print and not in the other.
// The detail is 0 if they have become active, and 1 if they have become inactive.
func (f *Finisher) compareActivity(s *kernel.Structure, geometry, detail uint32, inactive, active *geometryPrint) {
	found := f.unplacedFault(fault.ActivityChanged, s)
	found.Geometry, found.Detail = geometry, detail
	others := active.inactive
	for _, word := range inactive.inactive {
		for len(others) > 0 && others[0].first < word.first {
			others = others[1:]
		}
		if len(others) > 0 && others[0].first == word.first {
			word.bits &^= others[0].bits
		}
		if word.bits != 0 {
			found.Primitive = min(found.Primitive, word.first+kernel.LowestBit(word.bits))
			found.Count += kernel.OnesCount(word.bits)
		}
	}
	if found.Count == 0 {
		return
	}
	states := [2]string{"active", "inactive"}
	found.Text = fmt.Sprintf("%s is %s, but was %s in the build", f.subject(&found), states[detail], states[1-detail])
	if found.Count > 1 {
		found.Text += fmt.Sprintf(", like %d more", found.Count-1)
	}
	f.add(found)
}
