package page

import (
	"context"
	"encoding/json"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// Budgets for the pictures. A triangle takes 48 bytes of the page.
const (
	maxPictureBytes = 6_000_000
	maxViews        = 400

	allMeshTriangles, mostMeshTriangles, leastMeshTriangles = 48_000, 24_000, 200
	allViewTriangles, mostViewTriangles                     = 50_000, 6_000
)

// gallery is the data that the page's script draws. Each view and mesh is JSON already, since its size counts.
type gallery struct {
	// Meshes show whole structures, and are shared among views.
	Meshes []json.RawMessage `json:"meshes"`
	// Views start with that of the whole scene, unless it has no structure.
	Views []json.RawMessage `json:"views"`
}

type painter struct {
	gallery
	scene         *shapes.Scene
	meshes        map[uint32]*mesh
	meshTriangles int
	bytes         int
}

// mesh is a structure as a whole, in a space of its own.
type mesh struct {
	Triangles []byte `json:"triangles"`

	index int
	frame shapes.Box
	space
}

// draw gives views to as many entries as there is room for, in their order.
func draw(ctx context.Context, p *plan.Plan, report *check.Report, entries []*entry) (*gallery, error) {
	entries = entries[:min(len(entries), maxViews)]
	structures := make(map[string]bool)
	var faults []blame.Fault
	for _, e := range entries {
		structures[e.Structure] = true
		other := blame.Fault{Structure: e.Structure}
		if len(e.Related) > 0 {
			other.Offset = &e.Related[0]
		}
		faults = append(faults, blame.Fault{
			Code: e.Code, Structure: e.Structure, Offset: e.Offset, Slot: e.Slot, Geometry: e.Geometry, Primitive: e.Primitive,
		}, other)
	}
	a := &painter{
		scene: shapes.New(p), meshes: make(map[uint32]*mesh),
		meshTriangles: min(max(allMeshTriangles/(len(structures)+1), leastMeshTriangles), mostMeshTriangles),
	}
	cases, err := blame.Investigate(ctx, a.scene, faults)
	if err != nil || len(p.Names) == 0 {
		return &a.gallery, err
	}
	if err := a.keep(&a.Views, a.overview(uint32(tree.Top(p)), report)); err != nil {
		return nil, err
	}
	for i, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if cases[2*i].Row == nil || a.bytes > maxPictureBytes {
			continue
		}
		// The first few are those that people look at.
		triangles := min(mostViewTriangles, max(allViewTriangles/len(entries), 2*mostViewTriangles/(i+2)))
		e.View = len(a.Views)
		if err := a.keep(&a.Views, a.portrait(e.Finding, &cases[2*i], &cases[2*i+1], triangles)); err != nil {
			return nil, err
		}
	}
	return &a.gallery, nil
}

func (a *painter) keep(list *[]json.RawMessage, picture any) error {
	data, err := json.Marshal(picture)
	*list = append(*list, data)
	a.bytes += len(data)
	return err
}

func (a *painter) mesh(structure uint32) *mesh {
	m := a.meshes[structure]
	if m == nil {
		list := a.scene.All(structure, a.meshTriangles, shapes.Coarse)
		m = &mesh{index: len(a.Meshes), frame: shapes.Frame(list)}
		if bounds := shapes.BoxOf(&a.scene.Plan.Structures[structure].Bounds); m.frame.IsEmpty() && drawable(bounds) {
			m.frame = bounds
		}
		m.space = spaceAround(m.frame)
		m.Triangles = m.encode(facesOf(list), 2*a.meshTriangles)
		a.meshes[structure] = m
		_ = a.keep(&a.Meshes, m) // bytes always marshal
	}
	return m
}

// surround adds the primitives around a view's centre, where they show more than the structure's mesh does.
func (a *painter) surround(v *view, s *kernel.Structure, triangles int) {
	each := 1
	switch s.FirstType {
	case bvh.Quads:
		each = 2
	case bvh.AABBs:
		each = 12
	case bvh.Instances:
		each = triangles / shapes.NearInstances
	}
	// Past this, float32 cannot place the mesh's corners to within a pixel.
	const closest = 1 << 12
	if !s.HasTree || s.HasInputs && int(s.Primitives) <= a.meshTriangles/max(each, 1) && v.MeshScale < closest {
		return
	}
	list, radius := a.scene.Near(s.Index, v.centre, triangles)
	if radius > v.radius/2 {
		v.Near, v.NearRadius = v.encode(facesOf(list), 2*triangles), float32(min(radius/v.radius, farthest))
	}
}

// overview shows a structure with the first boxes of its tree.
func (a *painter) overview(structure uint32, report *check.Report) *view {
	s, m := &a.scene.Plan.Structures[structure], a.mesh(structure)
	v := newView(m, m.frame)
	v.Title = "The whole of " + text(a.scene.Plan.Names[structure])
	switch {
	case len(report.Findings) > 0:
		v.Story = "Choose a finding to see where it is."
	case len(report.Notes) > 0:
		v.Story = "No fault was found. The notes tell what could not be checked."
	default:
		v.Story = "No fault was found."
	}
	const mostBoxes = 12
	var walker tree.Walker
	walker.Walk(s, func(step *tree.Step) bool {
		if step.Depth > 0 && len(v.Boxes) < mostBoxes {
			v.addBox(shapes.BoxOf(&step.Box), soundBox)
		}
		return step.Depth == 0 || step.Depth == 1 && s.Width == 2
	})
	return v
}
