package custom

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/decoder"
	"github.com/bvhcheck/bvhcheck/bvh/custom/internal/formula"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/textfile"
)

// needs is what a description asks of a structure.
type needs struct {
	buffers, params []string
	// trees has the reads of a bottom and of a top level, and instances those of described instances.
	trees     [2]reads
	instances reads

	hasNodes, namesGeometry, instancesInLeaves bool
	instanceStride, primitiveStride            int64
}

// reads has, for each buffer, how many bytes are read at fixed places, or -1 if nothing is read.
type reads []int64

func (c *compiler) needs() *needs {
	n := &needs{buffers: c.buffers, params: c.layout.Params, hasNodes: c.Node != nil, instancesInLeaves: !c.Words[decoder.LeafParts].Is(0)}
	if c.Instance != nil {
		n.instanceStride = int64(c.Instance.Stride)
	}
	if c.Primitive != nil {
		n.namesGeometry, n.primitiveStride = c.Primitive.Geometry != "", int64(c.Primitive.Stride)
		if c.Primitive.Buffer != "" || c.Primitive.Size != 0 {
			n.primitiveStride = 0
		}
	}
	for top := range uint32(2) {
		vectors := c.Vectors[:decoder.Corner2+1]
		if top == 1 && c.Instance != nil {
			vectors = c.Vectors[:decoder.Corner0]
		}
		n.trees[top] = c.reads(top, slices.Concat(c.Words[:decoder.InstanceCapacity], vectors))
	}
	n.instances = c.reads(1, slices.Concat(c.Words[decoder.InstanceCapacity:], c.Vectors[decoder.Forward0:]))
	return n
}

func (c *compiler) reads(top uint32, terms []*formula.Term) reads {
	r := slices.Repeat(reads{-1}, len(c.buffers))
	for _, term := range terms {
		term.With(formula.Top, top).Visit(func(t *formula.Term) {
			var end int64
			if t.Op == formula.Read && (t.Args[0].Op == formula.Constant || t.Source.Stride == 0) {
				end = int64(t.Args[0].Value)*int64(t.Source.Stride) + int64(slices.Max(c.offsets(t.Args[1]))+t.Source.Bytes)
			}
			if t.Op == formula.Read || t.Op == formula.Fit {
				r[t.Source.Buffer] = max(r[t.Source.Buffer], end)
			}
		})
	}
	return r
}

// buffersOf returns the buffers whose sizes a term depends on.
func buffersOf(term *formula.Term) (buffers []formula.Buffer) {
	term.Visit(func(t *formula.Term) {
		if t.Op == formula.Fit {
			buffers = append(buffers, t.Source.Buffer)
		}
	})
	return buffers
}

func isTop(s *bvh.Structure) bool {
	for i := range s.Geometries {
		if s.Geometries[i].Type == bvh.Instances {
			return true
		}
	}
	return false
}

func hasDescribedInstances(s *bvh.Structure) bool {
	return slices.ContainsFunc(s.Geometries, func(g bvh.Geometry) bool { return g.Type == bvh.Instances && g.Instances.Format == bvh.Described })
}

func (n *needs) check(s *bvh.Structure) error {
	for name := range s.Params {
		if !slices.Contains(n.params, name) {
			return textfile.Unknown("parameter", name, n.params)
		}
	}
	if err := n.checkInstances(s); err != nil || !s.Nodes.Present() {
		return err
	}
	switch p := s.Primitives; {
	case !n.hasNodes:
		return errors.New(`it has nodes, but its layout's description has no "node"`)
	case len(s.Geometries) > 1 && !n.namesGeometry:
		return fmt.Errorf(`it has %d geometries, but its layout's description has no "geometry" under "primitive", so it takes one`, len(s.Geometries))
	case p.Format == bvh.Described && n.primitiveStride != 0 && p.Stride != n.primitiveStride && !isTop(s):
		return fmt.Errorf("its primitives have a stride of %d, but the description says %d", p.Stride, n.primitiveStride)
	}
	return n.checkBuffers(s, n.trees[kernel.Bit(isTop(s))])
}

func (n *needs) checkInstances(s *bvh.Structure) error {
	for i := range s.Geometries {
		g := &s.Geometries[i]
		switch described := g.Instances.Format == bvh.Described; {
		case g.Type != bvh.Instances:
		case n.instanceStride != 0 && len(s.Geometries) > 1:
			return fmt.Errorf("its layout describes instances, which must be a structure's only geometry, not one of %d", len(s.Geometries))
		case !described && n.instancesInLeaves:
			return fmt.Errorf(`its layout keeps part of an instance in the leaf, so the instances need the format "described", not %q`, g.Instances.Format)
		case !described:
		case n.instanceStride == 0:
			return errors.New(`its instances have the format "described", but its layout's description has no "instance"`)
		case g.Instances.Stride != n.instanceStride:
			return fmt.Errorf("its instances have a stride of %d, but the description says %d", g.Instances.Stride, n.instanceStride)
		case n.instancesInLeaves && !s.Nodes.Present():
			return errors.New("its layout keeps part of an instance in the leaf, so it needs nodes")
		case s.Primitives.Present() && !s.Nodes.Present():
			return errors.New("it has primitives, but no nodes whose leaves could name them")
		default:
			return n.checkBuffers(s, n.instances)
		}
	}
	return nil
}

// checkBuffers leaves the nodes to the passes, for which short ones are a finding.
func (n *needs) checkBuffers(s *bvh.Structure, r reads) error {
	for i, size := range r {
		if buffer := formula.Buffer(i); size < 0 || buffer == formula.Nodes || buffer == formula.Instances {
			continue
		}
		name := n.buffers[i]
		given, where := s.Buffers[name], "among its buffers"
		if formula.Buffer(i) == formula.Primitives {
			given, where = s.Primitives.Buffer, "beside its nodes"
		}
		if !given.Present() {
			return fmt.Errorf("its layout reads %q, which is not %s", name, where)
		}
		if given.Size() < size {
			return fmt.Errorf("the buffer %q has %d bytes, but its layout reads %d", name, given.Size(), size)
		}
	}
	return nil
}
