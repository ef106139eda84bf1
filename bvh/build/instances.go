package build

import (
	"fmt"

	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// instance fetches the record of a reference. The target is nil if the instance is inactive.
func (in *inputs) instance(r *ref, record *kernel.Instance) (target *Tree, err error) {
	g := &in.geometries[r.geometry()]
	g.ReadInstance(nil, r.primitive, record)
	if record.Naming == kernel.ByKey {
		if uint64(record.Start.Low) >= uint64(len(g.targets)) {
			return nil, fmt.Errorf("geometry %d: instance %d names target %d of %d", r.geometry(), r.primitive, record.Start.Low, len(g.targets))
		}
		return g.targets[record.Start.Low], nil
	}
	address := uint64(record.Start.High)<<32 | uint64(record.Start.Low)
	if address == 0 {
		return nil, nil
	}
	if target = in.byAddress[address]; target == nil {
		return nil, fmt.Errorf("geometry %d: instance %d links to %#x, which is the address of no target", r.geometry(), r.primitive, address)
	}
	return target, nil
}

func (in *inputs) measureInstance(r *ref) (usable bool, err error) {
	var record kernel.Instance
	target, err := in.instance(r, &record)
	if target == nil {
		return false, err
	}
	if _, ok := invert(&record.Forward); !ok {
		return false, nil
	}
	bounds := box(target.Bounds)
	if bounds.isEmpty() {
		bounds = box{} // Vulkan counts it as a point at the instance's origin
	}
	for axis, row := range kernel.Widen(&record.Forward) {
		low, high := row[3], row[3]
		for k := range 3 {
			a, b := kernel.Mul(row[k], float64(bounds.Min[k])), kernel.Mul(row[k], float64(bounds.Max[k]))
			low, high = low+min(a, b), high+max(a, b)
		}
		r.box.Min[axis], r.box.Max[axis] = kernel.RoundDown(low), kernel.RoundUp(high)
	}
	return r.box.magnitude() < in.shape.maxCoordinate, nil
}

// invert returns the inverse of a transform, if it has one that float32 can hold.
func invert(m *kernel.Matrix) (inverse kernel.Matrix, ok bool) {
	if kernel.FirstNonFinite(m) != kernel.None {
		return inverse, false
	}
	wide := kernel.Widen(m)
	inversion := kernel.Invert(&wide)
	if inversion.IsSingular() {
		return inverse, false
	}
	for i, row := range inversion.Inverse(&wide) {
		for j, x := range row {
			inverse[i][j] = kernel.Narrow(x)
		}
	}
	return inverse, kernel.FirstNonFinite(&inverse) == kernel.None
}
