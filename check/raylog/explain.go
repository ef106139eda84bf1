package raylog

import (
	"cmp"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/bvh/fault"
	"github.com/bvhcheck/bvhcheck/check"
	"github.com/bvhcheck/bvhcheck/cpu/trace"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
	"github.com/bvhcheck/bvhcheck/internal/plan"
	"github.com/bvhcheck/bvhcheck/internal/tree"
)

// input is a primitive or an instance of a structure.
type input struct {
	structure           int
	geometry, primitive uint32
}

// place is a record of a structure, or one slot of it.
type place struct {
	structure int
	offset    int64
	slot      uint32
}

// explainer finds, among the errors of a scene, those that bear on some inputs.
type explainer struct {
	plan *plan.Plan
	// Each map keeps the first error that has its key.
	named      map[input]*check.Finding
	placed     map[place]*check.Finding
	structural map[int]*check.Finding
	inNode     map[place]*check.Finding // structural errors, whatever their slot
	// wanted holds the inputs in question, and reached the error on the way to each that a walk found.
	wanted  map[int]map[input]bool
	reached map[input]*check.Finding
	// breaks holds the errors in the links of nodes that a walk came to, by structure.
	breaks map[int][]obstacle
}

// maxBreaks bounds the search for one input's cause. A tree with more is beyond explaining ray by ray.
const maxBreaks = 1024

func newExplainer(scene *bvh.Scene, findings []check.Finding) (*explainer, error) {
	p, err := tree.Open(scene)
	if err != nil {
		return nil, err
	}
	e := &explainer{
		plan: p, named: map[input]*check.Finding{}, placed: map[place]*check.Finding{}, structural: map[int]*check.Finding{},
		wanted: map[int]map[input]bool{}, reached: map[input]*check.Finding{},
		inNode: map[place]*check.Finding{}, breaks: map[int][]obstacle{},
	}
	for i := len(findings) - 1; i >= 0; i-- {
		f := &findings[i]
		if f.Severity != fault.Error {
			continue
		}
		structure := int(f.Record.Structure)
		if f.Primitive != nil {
			e.named[input{structure, f.Record.Geometry, *f.Primitive}] = f
		}
		// An error in one primitive's leaf says nothing of the others.
		if f.Offset != nil && (f.Primitive == nil || hidesMany(f.Code)) {
			e.placed[place{structure, *f.Offset, f.Record.Slot}] = f
		}
		if f.Primitive == nil {
			e.structural[structure] = f
			if f.Offset != nil {
				e.inNode[place{structure, *f.Offset, kernel.None}] = f
			}
		}
	}
	return e, nil
}

// hidesMany tells the codes that name one primitive as an example of all below a node.
func hidesMany(code fault.Code) bool {
	return code == fault.OutsideBox || code == fault.InstanceOutsideBox || code == fault.NaNSpread || code == fault.NodeMask
}

// inputsOf returns the primitive of a hit, and the instance in the traced structure that leads to it.
func inputsOf(top int, h *trace.Hit) []input {
	inputs := []input{{h.Structure, h.Geometry, h.Primitive}}
	if h.Instance != trace.None {
		inputs = append(inputs, input{top, h.InstanceGeometry, h.Instance})
	}
	return inputs
}

func (e *explainer) want(inputs []input) {
	for _, in := range inputs {
		if e.wanted[in.structure] == nil {
			e.wanted[in.structure] = map[input]bool{}
		}
		e.wanted[in.structure][in] = true
	}
}

// search walks each structure that has wanted inputs, once for all of them.
func (e *explainer) search() {
	var walker tree.Walker
	for structure := range e.wanted {
		for _, row := range tree.Rows(e.plan, uint32(structure)) {
			if row.HasTree {
				e.walk(&walker, structure, row)
			}
		}
	}
}

// obstacle is an error at one step of a walk.
type obstacle struct {
	finding *check.Finding
	depth   uint32
	box     kernel.Box
}

func (e *explainer) walk(w *tree.Walker, structure int, row *kernel.Structure) {
	var above []obstacle
	w.Walk(row, func(step *tree.Step) bool {
		for len(above) > 0 && above[len(above)-1].depth >= step.Depth {
			above = above[:len(above)-1]
		}
		at, slot := step.BoxPlace()
		for _, p := range []place{{structure, int64(at), slot}, {structure, int64(step.Link.At), kernel.None}} {
			if f := e.placed[p]; f != nil {
				above = append(above, obstacle{f, step.Depth, step.Box})
			}
		}
		f := e.inNode[place{structure, int64(step.Link.At), kernel.None}]
		if f != nil && step.Link.Kind == kernel.NodeLink && !step.Again && len(e.breaks[structure]) < maxBreaks {
			e.breaks[structure] = append(e.breaks[structure], obstacle{f, step.Depth, step.Region})
		}
		w.Items(row, step, func(_ kernel.Link, item *kernel.Item) {
			isInstance, parts := tree.IsInstance(row, item), uint32(1)
			if !isInstance {
				parts = tree.Parts(row, item)
			}
			for part := range parts {
				geometry, primitive := tree.Name(row, item, part)
				in := input{structure, geometry, primitive}
				if !e.wanted[structure][in] || e.reached[in] != nil {
					continue
				}
				var shape *kernel.Primitive
				if !isInstance {
					shape = w.Primitive(row, item, part)
				}
				e.reached[in] = firstInTheWay(above, shape)
			}
		})
		return true
	})
}

// firstInTheWay passes over boxes that are too small only for other primitives. The shape may be nil.
func firstInTheWay(above []obstacle, shape *kernel.Primitive) *check.Finding {
	for _, o := range above {
		if o.finding.Code != fault.OutsideBox || shape == nil || !holds(&o.box, shape) {
			return o.finding
		}
	}
	return nil
}

func holds(box *kernel.Box, shape *kernel.Primitive) bool {
	for _, corner := range shape.Corner {
		for axis, bits := range corner {
			if key := kernel.KeyOf(bits); key < box.Min[axis] || key > box.Max[axis] {
				return false
			}
		}
	}
	return true
}

// explain returns the error that best accounts for what became of the inputs, or nil.
func (e *explainer) explain(inputs []input) *check.Finding {
	for _, byInput := range []map[input]*check.Finding{e.named, e.reached} {
		for _, in := range inputs {
			if f := byInput[in]; f != nil {
				return f
			}
		}
	}
	// A broken link leaves no path to follow, and what lay below it is not listed as lost.
	for _, in := range inputs {
		if f := cmp.Or(e.deepestBreakAround(in), e.structural[in.structure]); f != nil {
			return f
		}
	}
	return nil
}

// deepestBreakAround returns the error of the lowest broken node whose region holds a primitive.
func (e *explainer) deepestBreakAround(in input) (deepest *check.Finding) {
	s := &e.plan.Structures[in.structure]
	if !s.HasInputs || in.geometry >= s.GeometryIndices {
		return nil
	}
	g := s.GeometryOf(in.geometry)
	if !g.Usable || g.Type == bvh.Instances || in.primitive >= g.Primitives {
		return nil
	}
	var shape kernel.Primitive
	g.Read(in.primitive, 0, false, &shape)
	var depth uint32
	for _, b := range e.breaks[in.structure] {
		if (deepest == nil || b.depth > depth) && holds(&b.box, &shape) {
			deepest, depth = b.finding, b.depth
		}
	}
	return deepest
}
