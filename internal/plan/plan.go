package plan

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

// Plan is a scene as kernels see it. It must not be copied.
type Plan struct {
	kernel.Scene
	// TakesPrints, set before [Plan.Reset], has screening fill in [Result.Prints].
	TakesPrints bool
	// Names has one for each structure. Rows of Structures past those are further roots.
	Names   []string
	Layouts []*kernel.Layout
	// MissingTargets has, by structure, the first name among its targets that the scene lacks.
	MissingTargets map[uint32]string
	// Sources are the buffers that spans name. They may overlap or repeat.
	Sources []Source
	// Scratch lays out scratch memory. [Job.Params] completes it.
	Scratch  kernel.Params
	Features Features

	// Bytes adds up the sizes of the sources. Resident tells that some are in device memory.
	Bytes    int64
	Resident bool
	// IDWords is the length of a bitmap of primitives, and NodeWords that of the
	// part of a bitmap of records that is about nodes.
	IDWords, NodeWords uint32
	// AuditGroups bounds the groups of audits of all rows.
	AuditGroups uint32
	// ScreenWords is all the scratch memory that screening uses.
	ScreenWords uint32

	primitives uint64
	rowOf      map[string]uint32
	windows    []window
}

// Source is one of the caller's buffers.
type Source struct {
	Buffer bvh.Buffer
	// Quads tells that it is read with [kernel.Span.Quad].
	Quads bool
}

// Features tell which parts of the passes a scene can reach. A GPU leaves the others out.
type Features struct {
	Instances   bool
	Splits      bool
	Conversions bool // some vertices are not [kernel.Geometry.Plain]
	Anonymous   bool
}

// New returns the plan of a scene.
func New(scene *bvh.Scene) (*Plan, error) {
	p := new(Plan)
	return p, p.Reset(scene)
}

// Reset makes p the plan of a scene, reusing its memory. It reads no buffer.
func (p *Plan) Reset(scene *bvh.Scene) error {
	if scene == nil {
		return errors.New("the scene is nil")
	}
	p.Clear()
	rows, geometries := 0, 0
	for i := range scene.Structures {
		geometries += len(scene.Structures[i].Geometries)
		rows += max(1, len(scene.Structures[i].Roots))
	}
	if rows > bvh.MaxStructures {
		return fmt.Errorf("the scene has %d trees; the limit is %d", rows, bvh.MaxStructures)
	}
	if geometries > bvh.MaxGeometries {
		return fmt.Errorf("the scene has %d geometries; the limit is %d", geometries, bvh.MaxGeometries)
	}
	// Growing step by step would leave several times the tables' size in garbage.
	p.Structures = slices.Grow(p.Structures, rows)
	p.Names = slices.Grow(p.Names, len(scene.Structures))
	p.Geometries = slices.Grow(p.Geometries, geometries)
	p.Sources = slices.Grow(p.Sources, rows+geometries)
	for i := range scene.Structures {
		if err := p.addStructure(&scene.Structures[i], scene.Partial); err != nil {
			return inStructure(&scene.Structures[i], err)
		}
	}
	if err := p.checkParams(scene); err != nil {
		return err
	}
	p.addAddresses()
	for i := range scene.Structures {
		if err := p.addTargets(scene, i); err != nil {
			return inStructure(&scene.Structures[i], err)
		}
	}
	for i := range scene.Structures {
		p.addRoots(i, scene.Structures[i].Roots)
	}
	return p.layOutScratch(scene)
}

func inStructure(s *bvh.Structure, err error) error {
	return fmt.Errorf("structure %q: %w", s.Name, err)
}

// Clear drops the references to the last scene's memory, and keeps its own.
func (p *Plan) Clear() {
	clear(p.rowOf)
	*p = Plan{
		Scene: kernel.Scene{
			Structures: emptied(p.Structures), Geometries: emptied(p.Geometries),
			Targets: p.Targets[:0], Buffers: emptied(p.Buffers), Params: p.Params[:0],
		},
		Names: p.Names[:0], Layouts: emptied(p.Layouts), Sources: emptied(p.Sources),
		TakesPrints: p.TakesPrints, rowOf: p.rowOf, windows: emptied(p.windows),
	}
	if p.rowOf == nil {
		p.rowOf = make(map[string]uint32)
	}
}

func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}

// Layout returns a row's layout, or nil if it has none.
func (p *Plan) Layout(s *kernel.Structure) *kernel.Layout {
	if s.Layout == kernel.None {
		return nil
	}
	return p.Layouts[s.Layout]
}

// Row returns the first row of the structure that has a name.
func (p *Plan) Row(name string) (row uint32, ok bool) {
	row, ok = p.rowOf[name]
	return row, ok
}

// Prepare decodes the headers on the host, which must have every buffer.
// Node and slot are scratch.
func (p *Plan) Prepare(node *kernel.Node, slot *kernel.Slot) {
	for i := range p.Geometries {
		p.Geometries[i].Prepare()
	}
	for i := range p.Structures {
		p.Structures[i].Prepare(node, slot)
	}
}

// Spans yields every span of the tables. That of an absent buffer has the source -1.
func (p *Plan) Spans() iter.Seq[*kernel.Span] {
	return func(yield func(*kernel.Span) bool) {
		for i := range p.Structures {
			if s := &p.Structures[i]; !yield(&s.Nodes) || !yield(&s.Entries.Span) {
				return
			}
		}
		for i := range p.Geometries {
			if g := &p.Geometries[i]; !yield(&g.Data.Span) || !yield(&g.Indices.Span) || !yield(&g.StoredCount) {
				return
			}
		}
		for i := range p.Buffers {
			if !yield(&p.Buffers[i]) {
				return
			}
		}
	}
}

// Adopt takes host copies of the sources that are in device memory, by source.
func (p *Plan) Adopt(copies [][]byte) {
	for i := range p.Sources {
		if handle, _ := p.Sources[i].Buffer.Device(); handle != nil {
			p.Sources[i].Buffer = bvh.BufferOf(copies[i])
		}
	}
	for span := range p.Spans() {
		if span.Source >= 0 {
			*span = kernel.NewSpan(p.Sources[span.Source].Buffer.Bytes(), span.Source)
		}
	}
	p.Resident = false
}

// span adds a source.
func (p *Plan) span(b bvh.Buffer, quads bool) (kernel.Span, error) {
	if !b.Present() {
		return kernel.Span{Source: -1}, nil
	}
	handle, offset := b.Device()
	if b.Size() < 0 || offset < 0 {
		return kernel.Span{}, errors.New("the buffer's size or offset is negative")
	}
	if b.Size() > bvh.MaxBufferSize {
		return kernel.Span{}, fmt.Errorf("the buffer has %d bytes; the limit is %d", b.Size(), int64(bvh.MaxBufferSize))
	}
	span := kernel.NewSpan(b.Bytes(), int32(len(p.Sources)))
	span.Size = kernel.Offset(b.Size())
	p.Sources = append(p.Sources, Source{Buffer: b, Quads: quads})
	p.Bytes += b.Size()
	p.Resident = p.Resident || handle != nil
	return span, nil
}
