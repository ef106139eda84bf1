package shapes

import "slices"

// Frame returns the box that a picture of some shapes should show. It leaves out
// the outermost few where they would make the rest too small to see.
func Frame(list []Shape) Box {
	whole := Bounds(list)
	if len(list) == 0 {
		return whole
	}
	var core Box
	low, high := make([]float64, len(list)), make([]float64, len(list))
	for axis := range 3 {
		for i := range list {
			b := list[i].Bounds()
			low[i], high[i] = b.Min[axis], b.Max[axis]
		}
		slices.Sort(low)
		slices.Sort(high)
		core.Min[axis], core.Max[axis] = low[len(list)/20], high[len(list)-1-len(list)/20]
	}
	if size := core.Size(); size == 0 || size > whole.Size()/16 {
		return whole
	}
	margin := core.Max.Minus(core.Min).Times(0.2)
	return Box{core.Min.Minus(margin), core.Max.Plus(margin)}
}

// Viewpoint returns a direction from which to look at a box, and the axis that is
// up. That is y, unless the box is a sheet across another axis.
func Viewpoint(b Box) (from, up Vec) {
	extent := b.Max.Minus(b.Min)
	for _, axis := range []int{2, 0} {
		if 2*extent[axis] < min(extent[(axis+1)%3], extent[(axis+2)%3]) {
			from[axis], from[(axis+1)%3], from[(axis+2)%3], up[axis] = 0.7, 0.35, -0.6, 1
			return from.Unit(), up
		}
	}
	return Vec{0.4, 0.62, 0.7}.Unit(), Vec{0, 1, 0}
}
