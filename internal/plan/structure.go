package plan

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

func (p *Plan) addStructure(in *bvh.Structure, partial bool) error {
	index := uint32(len(p.Structures))
	if _, taken := p.rowOf[in.Name]; taken {
		return errors.New("another structure has the same name")
	}
	p.rowOf[in.Name] = index
	p.Names = append(p.Names, in.Name)
	p.Structures = append(p.Structures, kernel.Structure{
		Scene: &p.Scene, Layout: kernel.None, Index: index, Row: index, API: in.API,
		Address: kernel.Address{Low: uint32(in.Address), High: uint32(in.Address >> 32)},
		HasTree: in.Nodes.Present(), HasInputs: in.Geometries != nil,
		Splits: in.Splits, AllowUpdate: in.AllowUpdate, Partial: partial, HitGroups: in.HitGroups,
		ManyRoots: len(in.Roots) > 1,
	})
	s := &p.Structures[index]

	var err error
	if s.Nodes, err = p.span(in.Nodes, true); err != nil {
		return fmt.Errorf("nodes: %w", err)
	}
	s.End = s.Nodes.Size
	if s.Entries, err = p.entries(in.Primitives); err != nil {
		return fmt.Errorf("primitives: %w", err)
	}
	if err := p.setLayout(s, in); err != nil {
		return err
	}
	if s.API > bvh.NoAPI {
		return fmt.Errorf("unknown api %d", uint32(s.API))
	}
	if s.API == bvh.DefaultAPI {
		s.API = bvh.Vulkan
	}
	if !s.HasTree && !s.HasInputs {
		return errors.New("it has neither nodes nor geometries, so there is nothing to check")
	}
	if err := p.addGeometries(s, in.Geometries); err != nil {
		return err
	}
	_, decodesInstances := s.Decoder.(kernel.InstanceDecoder)
	p.Features.Instances = p.Features.Instances || s.InputLevel == kernel.TopLevel || decodesInstances && !s.HasInputs
	p.Features.Splits = p.Features.Splits || s.Splits
	p.Features.Anonymous = p.Features.Anonymous || s.Anonymous
	return nil
}

// entries converts a structure's Primitives, whose format defaults to Uint32.
func (p *Plan) entries(in bvh.Array) (kernel.Array, error) {
	if in.StoredCount.Present() {
		return kernel.Array{}, errors.New("only the arrays of a geometry can have a stored count")
	}
	if in.Present() && in.Format == 0 {
		given := in
		in = bvh.NewArray(in.Buffer, bvh.Uint32, in.Stride)
		if given.Count != 0 {
			in.Count = given.Count
		}
	}
	if in.Present() && !slices.Contains([]bvh.Format{bvh.Uint16, bvh.Uint32, bvh.Uint64, bvh.Described}, in.Format) {
		return kernel.Array{}, fmt.Errorf("%s is not a format for indices", in.Format)
	}
	return p.array(in, true)
}

func (p *Plan) setLayout(s *kernel.Structure, in *bvh.Structure) error {
	if in.Layout == nil {
		if s.HasTree {
			return errors.New("it has nodes but no layout")
		}
		return nil
	}
	layout := kernel.Unwrap(in.Layout)
	if layout == nil {
		return fmt.Errorf("the layout %q is not one of bvhcheck's: describe it with the package custom", in.Layout.Name())
	}
	if err := checkRoots(in, layout); err != nil {
		return err
	}
	s.Treeless = !s.HasTree && layout.Treeless != nil && layout.Treeless(in)
	s.HasTree = s.HasTree || s.Treeless
	if s.HasTree && layout.Validate != nil {
		if err := layout.Validate(in); err != nil {
			return err
		}
	}
	s.Layout = p.layoutIndex(layout)
	s.Decoder, s.Width = layout.Decoder, layout.Width
	s.InstanceError, s.AnyInversion, s.IndexPerInstance = layout.InstanceError, layout.AnyInversion, layout.IndexPerInstance
	s.Anonymous, s.Headless = layout.Anonymous, layout.API == bvh.NoAPI
	if s.API == bvh.DefaultAPI {
		s.API = layout.API
	}

	s.FirstBuffer, s.FirstParam = uint32(len(p.Buffers)), uint32(len(p.Params))
	for _, name := range layout.Buffers {
		span, err := p.span(in.Buffers[name], true)
		if err != nil {
			return fmt.Errorf("buffer %q: %w", name, err)
		}
		p.Buffers = append(p.Buffers, span)
	}
	for _, name := range layout.Params {
		p.Params = append(p.Params, uint32(in.Params[name]))
	}
	return nil
}

// layoutIndex looks at the latest few layouts only, so that a scene with a layout
// for each structure is not quadratic. A layout may then be listed twice.
func (p *Plan) layoutIndex(layout *kernel.Layout) uint32 {
	const recent = 64
	first := max(0, len(p.Layouts)-recent)
	if i := slices.Index(p.Layouts[first:], layout); i >= 0 {
		return uint32(first + i)
	}
	p.Layouts = append(p.Layouts, layout)
	return uint32(len(p.Layouts) - 1)
}

func checkRoots(in *bvh.Structure, layout *kernel.Layout) error {
	if len(in.Roots) == 0 || len(in.Roots) == 1 && in.Roots[0] == 0 {
		return nil
	}
	if !layout.ManyRoots {
		return fmt.Errorf("the layout %s has one root, at a place of its own, so roots cannot be given", layout.Name)
	}
	for i, root := range in.Roots {
		if root < 0 || i > 0 && root <= in.Roots[i-1] {
			return fmt.Errorf("roots must ascend from 0, but root %d is at %d", i, root)
		}
		if root%int64(layout.NodeSpacing) != 0 {
			return fmt.Errorf("root %d is at %d, which is not a multiple of %d", i, root, layout.NodeSpacing)
		}
	}
	return nil
}

// addRoots gives each root after the first a row. One past the buffer's end gets no bytes, which its decoder reports.
func (p *Plan) addRoots(index int, roots []int64) {
	for i, root := range roots {
		s := &p.Structures[index]
		if i > 0 {
			p.Structures = append(p.Structures, *s)
			s = &p.Structures[len(p.Structures)-1]
			s.Row = uint32(len(p.Structures) - 1)
		}
		s.Start, s.End = min(kernel.Offset(root), s.Nodes.Size), s.Nodes.Size
		if i+1 < len(roots) {
			s.End = min(kernel.Offset(roots[i+1]), s.End)
		}
	}
}
