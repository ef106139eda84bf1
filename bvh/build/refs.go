package build

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// ref stands for what one leaf record holds: a triangle, two that share an edge,
// a quad, a box or an instance.
type ref struct {
	box       box
	primitive uint32
	// packed holds the geometry's place in the list above 8 bits of partner.
	packed uint32
}

func (r *ref) geometry() uint32 { return r.packed >> 8 }

// partner is how far after the primitive its paired triangle comes, or 0.
func (r *ref) partner() uint32 { return r.packed & 0xff }

const (
	// chunkSize is fixed, because triangles pair only within a chunk and the
	// tree must not depend on the number of threads.
	chunkSize = 1 << 16
	// pairWindow is how far ahead a triangle looks for a partner, as in Intel's builder.
	pairWindow = 31
)

// inChunks calls work in parallel on the chunks of n things, and returns the error of the first that fails.
func inChunks(ctx context.Context, n int, work func(chunk, begin, end int) error) error {
	failures := make([]error, chunks(n))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for chunk := range failures {
		group.Go(func() error {
			if failures[chunk] = ctx.Err(); failures[chunk] == nil {
				failures[chunk] = work(chunk, chunk*chunkSize, min(n, (chunk+1)*chunkSize))
			}
			return nil
		})
	}
	_ = group.Wait()
	for _, err := range failures {
		if err != nil {
			return err
		}
	}
	return nil
}

func chunks(n int) int { return (n + chunkSize - 1) / chunkSize }

// gather returns the references of all usable primitives.
func (in *inputs) gather(ctx context.Context) ([]ref, error) {
	var all [][]ref
	for i := range in.geometries {
		n := int(in.geometries[i].Primitives)
		parts := make([][]ref, chunks(n))
		err := inChunks(ctx, n, func(chunk, begin, end int) (err error) {
			parts[chunk], err = in.gatherChunk(uint32(i), uint32(begin), uint32(end))
			return err
		})
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	return slices.Concat(all...), nil
}

func (in *inputs) gatherChunk(geometry, begin, end uint32) ([]ref, error) {
	refs := make([]ref, 0, end-begin)
	for primitive := begin; primitive < end; primitive++ {
		r := ref{primitive: primitive, packed: geometry << 8}
		usable, err := in.measure(&r)
		if err != nil {
			return nil, err
		}
		if usable {
			refs = append(refs, r)
		}
	}
	if g := &in.geometries[geometry]; in.shape.pairs && g.Type == bvh.Triangles && g.Indices.Format != 0 {
		return pair(g, refs), nil
	}
	return refs, nil
}

// pair joins each triangle with the first of the next few that adds at most one vertex.
func pair(g *geometry, refs []ref) []ref {
	indices := make([][3]uint32, len(refs))
	for i := range refs {
		first := 3 * refs[i].primitive
		indices[i] = [3]uint32{g.Indices.Index(first), g.Indices.Index(first + 1), g.Indices.Index(first + 2)}
	}
	taken := make([]bool, len(refs))
	paired := refs[:0]
	for i, r := range refs {
		if taken[i] {
			continue
		}
		for j := i + 1; j < len(refs) && refs[j].primitive-r.primitive <= pairWindow; j++ {
			if !taken[j] && canPair(&indices[i], &indices[j]) {
				taken[j] = true
				r.box.unite(&refs[j].box)
				r.packed |= refs[j].primitive - r.primitive
				break
			}
		}
		paired = append(paired, r)
	}
	return paired
}

// cornerOf returns which corner of a triangle has an index, or 3 if none does.
func cornerOf(triangle *[3]uint32, index uint32) uint32 {
	switch index {
	case triangle[0]:
		return 0
	case triangle[1]:
		return 1
	case triangle[2]:
		return 2
	}
	return 3
}

func canPair(first, second *[3]uint32) bool {
	return cornerOf(first, second[0])/3+cornerOf(first, second[1])/3+cornerOf(first, second[2])/3 <= 1
}

// read fetches the one or two triangles of a reference, or its box.
func (in *inputs) read(r *ref, halves *[2]kernel.Primitive) []kernel.Primitive {
	g := &in.geometries[r.geometry()]
	g.Read(r.primitive, 0, false, &halves[0])
	switch {
	case g.Type == bvh.Quads:
		g.Read(r.primitive, 1, false, &halves[1])
	case r.partner() != 0:
		g.Read(r.primitive+r.partner(), 0, false, &halves[1])
	default:
		return halves[:1]
	}
	return halves[:]
}

// measure sets a reference's box, if its primitive can have a leaf.
func (in *inputs) measure(r *ref) (usable bool, err error) {
	if in.geometries[r.geometry()].Type == bvh.Instances {
		return in.measureInstance(r)
	}
	var storage [2]kernel.Primitive
	halves := in.read(r, &storage)
	r.box = emptyBox
	for i := range halves {
		if halves[i].Grade > in.shape.worstGrade {
			return false, nil
		}
		for _, corner := range &halves[i].Corner {
			p := kernel.Floats(corner)
			r.box.include(&p, &p)
		}
	}
	return r.partner() == 0 || canPair(&halves[0].Vertex, &halves[1].Vertex), nil
}

// remeasure is measure for a reference that already has a leaf.
func (in *inputs) remeasure(r *ref) error {
	usable, err := in.measure(r)
	if err == nil && !usable {
		return fmt.Errorf("geometry %d: primitive %d has become unusable or has other indices, so the tree must be built anew", r.geometry(), r.primitive)
	}
	return err
}
