package scenes

import (
	"math"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// VulkanInstance is a record of the format [bvh.VulkanInstance].
type VulkanInstance struct {
	Transform                      [12]float32
	IndexAndMask, HitGroupAndFlags uint32 // 24 and 8 bits each
	Address                        uint64
}

// TinyBVHInstance is a record of the format [bvh.TinyBVHInstance].
type TinyBVHInstance struct {
	Transform, Inverse [16]float32
	Min                [3]float32
	Target             uint32
	Max                [3]float32
	Mask               uint32
	_                  [32]byte
}

// Placements returns transforms that turn and scale a shape at random, and set it on a square lattice.
func Placements(n int, seed uint64) [][12]float32 {
	const spacing = 3
	random, side := source(seed), int(math.Ceil(math.Sqrt(float64(n))))
	transforms := make([][12]float32, n)
	for i := range transforms {
		x := inCube(random).unit()
		y := x.cross(inCube(random)).unit()
		position := vector{spacing * float64(i%side), random.Float64(), spacing * float64(i/side)}
		for column, axis := range [3]vector{x, y, x.cross(y)} {
			scale := 0.6 + 0.6*random.Float64()
			for row := range 3 {
				transforms[i][4*row+column], transforms[i][4*row+3] = float32(scale*axis[row]), float32(position[row])
			}
		}
	}
	return transforms
}

// Instances returns a geometry that places the targets in turn, in the records that their layout uses.
func Instances(targets []*build.Tree, transforms [][12]float32) bvh.Geometry {
	g := bvh.Geometry{Type: bvh.Instances}
	if isRTAS(&targets[0].Structure) {
		records := make([]VulkanInstance, len(transforms))
		for i, transform := range transforms {
			records[i] = VulkanInstance{transform, uint32(i) | 0xff<<24, 0, targets[i%len(targets)].Structure.Address}
		}
		g.Instances = bvh.ArrayOf(records, bvh.VulkanInstance)
		return g
	}
	records := make([]TinyBVHInstance, len(transforms))
	for i, transform := range transforms {
		records[i] = tinyInstance(transform, targets[i%len(targets)].Bounds)
		records[i].Target = uint32(i % len(targets))
	}
	for _, t := range targets {
		g.Targets = append(g.Targets, t.Structure.Name)
	}
	g.Instances = bvh.ArrayOf(records, bvh.TinyBVHInstance)
	return g
}

func tinyInstance(transform [12]float32, bounds bvh.Box) TinyBVHInstance {
	record := TinyBVHInstance{Transform: [16]float32{15: 1}, Inverse: [16]float32{15: 1}, Mask: 0xffff}
	var placement kernel.Placement
	for i, x := range transform {
		record.Transform[i], placement.Forward[i/4][i%4] = x, float64(x)
	}
	inversion := kernel.Invert(&placement.Forward)
	inverse := inversion.Inverse(&placement.Forward)
	for i := range transform {
		record.Inverse[i] = float32(inverse[i/4][i%4])
	}
	var local kernel.Box
	for axis := range 3 {
		local.Min[axis], local.Max[axis] = kernel.Round(float64(bounds.Min[axis])), kernel.Round(float64(bounds.Max[axis]))
	}
	world := placement.Bounds(&local)
	for axis := range 3 {
		record.Min[axis], record.Max[axis] = kernel.Float(kernel.BitsOf(world.Min[axis])), kernel.Float(kernel.BitsOf(world.Max[axis]))
	}
	return record
}
