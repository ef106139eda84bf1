package scenes

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/build"
)

// Spec describes a sound scene. Only Layout is required.
type Spec struct {
	Layout  bvh.Layout // xe.RTAS or tinybvh.Binary
	Version int        // as in [build.Options]
	Seed    uint64

	Shape     Shape // [Terrain] if nil
	Triangles int   // in each mesh; 1000 if 0
	Meshes    int   // each is a structure, called "mesh" if it is the only one, else "mesh0" and so on; 1 if 0
	// Instances, if not 0, adds a last structure called "world" that places the meshes in turn.
	Instances int

	Splits float64 // as in [build.Options]; with [Slivers] it makes a split-heavy tree
	// Scattered leaves the subtrees in memory as a parallel builder would, not in the order of a walk.
	Scattered bool
}

// Build generates the scene.
func (spec Spec) Build(ctx context.Context) (*bvh.Scene, error) {
	trees, err := spec.Trees(ctx)
	if err != nil {
		return nil, err
	}
	return Of(trees...), nil
}

// Must is Build for tests, which know that their spec is right.
func (spec Spec) Must() *bvh.Scene {
	scene, err := spec.Build(context.Background())
	if err != nil {
		panic(err)
	}
	return scene
}

// Of returns the scene of some trees.
func Of(trees ...*build.Tree) *bvh.Scene {
	scene := &bvh.Scene{Structures: make([]bvh.Structure, len(trees))}
	for i, t := range trees {
		scene.Structures[i] = t.Structure
	}
	return scene
}

// Trees generates the scene's structures in a form that can be refitted.
func (spec Spec) Trees(ctx context.Context) ([]*build.Tree, error) {
	if spec.Shape == nil {
		spec.Shape = Terrain
	}
	trees := make([]*build.Tree, cmp.Or(spec.Meshes, 1))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trees {
		group.Go(func() (err error) {
			if err := ctx.Err(); err != nil {
				return err
			}
			opts := build.Options{Name: "mesh", Address: spec.address(i), Splits: spec.Splits}
			if len(trees) > 1 {
				opts.Name = fmt.Sprint("mesh", i)
			}
			trees[i], err = spec.tree(ctx, spec.Shape(cmp.Or(spec.Triangles, 1000), spec.Seed+uint64(i)).Geometry(), opts)
			return err
		})
	}
	if err := group.Wait(); err != nil || spec.Instances == 0 {
		return trees, err
	}
	opts := build.Options{Name: "world", Address: spec.address(len(trees)), Targets: trees}
	world, err := spec.tree(ctx, Instances(trees, Placements(spec.Instances, spec.Seed)), opts)
	return append(trees, world), err
}

// address gives each structure room for the worst case.
func (spec Spec) address(structure int) uint64 {
	const base, bytesPerReference = 1 << 32, 256
	references := uint64(float64(cmp.Or(spec.Triangles, 1000))*(1+spec.Splits)) + 1
	return base + uint64(structure)*references*bytesPerReference
}

func (spec Spec) tree(ctx context.Context, g bvh.Geometry, opts build.Options) (*build.Tree, error) {
	opts.Layout, opts.Version = spec.Layout, spec.Version
	t, err := build.New(ctx, []bvh.Geometry{g}, opts)
	if err == nil && spec.Scattered {
		scatter(&t.Structure, spec.Seed)
	}
	return t, err
}
