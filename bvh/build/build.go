// Package build is a small binned-SAH builder for demos, tests and benchmarks.
// It writes the layouts [xe.RTAS] and [tinybvh.Binary].
//
// It uses every core, and its output depends on the inputs alone. A primitive
// that no ray could hit reliably gets no leaf: one with a NaN, an infinity or an
// index out of range, an inverted box, or an instance that has no inverse.
package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/tinybvh"
	"github.com/bvhcheck/bvhcheck/bvh/xe"
)

// MaxSplits is the largest value of [Options.Splits].
const MaxSplits = maxPieces - 1

// Options tells what to build.
type Options struct {
	// Layout is xe.RTAS or tinybvh.Binary.
	Layout bvh.Layout
	// Version is the format version of xe.RTAS, 1 or 2. Zero means 1.
	Version int

	// Name and Address are those of the structure. A target of instances needs
	// an address if they are Vulkan's records, and a name if they are tinybvh's.
	Name    string
	Address uint64
	// Targets holds the trees that the instances link to.
	Targets []*Tree

	// Splits is the budget for cutting triangles with wasteful boxes before the
	// build: 0.5 allows half as many references again. Zero turns it off.
	Splits float64
}

// Tree is a built structure, with what it takes to refit it or to instance it.
type Tree struct {
	// Structure owns its nodes, and points at the caller's geometries.
	Structure bvh.Structure
	// Bounds is the box of the contents. It runs from +Inf to -Inf if there are none.
	Bounds bvh.Box

	format  format
	outline []outline
	nodes   []node
	refs    []ref
}

// format is what differs between the layouts.
type format interface {
	shape() shape
	// accept refuses inputs that the layout cannot express.
	accept(geometries []bvh.Geometry) error
	// size returns how many units the records just below a node take.
	size(in *inputs, children int, leaves []ref) uint32
	// write fills in the buffers of t.Structure, and t.Bounds.
	write(t *Tree, in *inputs)
}

func formatOf(opts Options) (format, error) {
	if opts.Layout == nil {
		return nil, errors.New("no layout is given")
	}
	switch name := opts.Layout.Name(); {
	case opts.Layout == xe.RTAS && opts.Version >= 0 && opts.Version <= 2:
		return rtas{version: uint32(max(opts.Version, 1))}, nil
	case opts.Layout == tinybvh.Binary && opts.Version == 0:
		return binaryTree{}, nil
	case opts.Layout == xe.RTAS || opts.Layout == tinybvh.Binary:
		return nil, fmt.Errorf("the layout %s has no version %d", name, opts.Version)
	default:
		return nil, fmt.Errorf("the builder writes xe-rtas and tinybvh, not %q", name)
	}
}

// New builds a tree over geometries in host memory.
//
// xe.RTAS takes any mix of geometries, with Vulkan's records for instances.
// tinybvh.Binary takes one geometry of triangles, boxes or instances.
func New(ctx context.Context, geometries []bvh.Geometry, opts Options) (*Tree, error) {
	f, err := formatOf(opts)
	if err != nil {
		return nil, err
	}
	if !(opts.Splits >= 0 && opts.Splits <= MaxSplits) {
		return nil, fmt.Errorf("the budget for splits is %v; it must be from 0 to %d", opts.Splits, MaxSplits)
	}
	in, err := newInputs(f, geometries, opts.Targets)
	if err != nil {
		return nil, err
	}
	if geometries == nil {
		geometries = []bvh.Geometry{} // nil would mean that they are not known
	}
	t := &Tree{format: f, outline: in.outline(), Structure: bvh.Structure{
		Name: opts.Name, Layout: opts.Layout, Address: opts.Address, Splits: opts.Splits > 0, Geometries: geometries,
	}}
	if t.refs, err = in.gather(ctx); err != nil {
		return nil, err
	}
	if opts.Splits > 0 {
		t.refs = in.presplit(ctx, t.refs, opts.Splits)
	}
	if len(t.refs) > bvh.MaxPrimitives {
		return nil, fmt.Errorf("the tree would have %d references; the limit is %d", len(t.refs), bvh.MaxPrimitives)
	}
	t.nodes = partition(ctx, f, in, t.refs)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f.write(t, in)
	return t, nil
}

// Refit returns a tree with the shape of t and the boxes of new geometries. It
// leaves t as it is. The geometries must have the types, counts and indices of
// the old ones; targets serves instances, as [Options.Targets] does.
//
// As in a driver's refit, a primitive that had no leaf gets none. Each piece of a
// split triangle grows to the whole. The result has AllowUpdate set.
func (t *Tree) Refit(ctx context.Context, geometries []bvh.Geometry, targets ...*Tree) (*Tree, error) {
	if t.format == nil {
		return nil, errors.New("the tree does not come from build.New")
	}
	in, err := newInputs(t.format, geometries, targets)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(in.outline(), t.outline) {
		return nil, errors.New("a refit needs geometries of the same number, types and counts as the build")
	}
	next := *t
	next.Structure.Geometries, next.Structure.AllowUpdate = geometries, true
	next.refs = slices.Clone(t.refs)
	err = inChunks(ctx, len(next.refs), func(_, begin, end int) error {
		for i := begin; i < end; i++ {
			if err := in.remeasure(&next.refs[i]); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	t.format.write(&next, in)
	return &next, nil
}
