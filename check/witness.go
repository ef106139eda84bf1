package check

import (
	"context"
	"encoding/json"
	"fmt"
	"math"

	"github.com/bvhcheck/bvhcheck/internal/blame"
	"github.com/bvhcheck/bvhcheck/internal/mapped"
	"github.com/bvhcheck/bvhcheck/internal/plain"
	"github.com/bvhcheck/bvhcheck/internal/shapes"
	"github.com/bvhcheck/bvhcheck/internal/witness"
)

// Witness is a ray that hits a primitive, and that the tree does not deliver. It is in the
// space of its finding's structure, runs from t = 0 without an end, and has no flags.
//
// It has been traced both ways. It hits clear of the primitive's edges, with no other
// triangle before it; through the tree it hits nothing, or something further on.
type Witness struct {
	Origin    [3]float32 `json:"origin"`
	Direction [3]float32 `json:"direction"`
	// Mask, if not 0, is the mask that the ray needs. Otherwise it has every bit set.
	Mask uint32 `json:"mask,omitempty"`
	// T is where the ray hits the triangle, or enters the box.
	T float64 `json:"t"`
	// Geometry and Primitive name what it hits. That need not be what the finding names.
	Geometry  uint32 `json:"geometry"`
	Primitive uint32 `json:"primitive"`
	// Where the ray passes through an instance of the finding's structure, Instance is
	// its index, and Structure the name of the one that holds the primitive.
	Instance  *uint32 `json:"instance,omitempty"`
	Structure string  `json:"structure,omitempty"`
	// TreeT is the t of the hit that the tree delivers instead, or nil if it delivers none.
	TreeT *float64 `json:"tree_t,omitempty"`
}

// MarshalJSON writes the ray with all its digits, so that a reader with float64 gets the same ray.
func (w Witness) MarshalJSON() ([]byte, error) {
	type fields Witness
	return json.Marshal(struct {
		Origin    shapes.Vec `json:"origin"`
		Direction shapes.Vec `json:"direction"`
		fields
	}{shapes.Widen(w.Origin), shapes.Widen(w.Direction), fields(w)})
}

// String returns the witness on one line.
func (w Witness) String() string {
	o, d := w.Origin, w.Direction
	text := fmt.Sprintf("the ray from (%v, %v, %v) along (%v, %v, %v)", o[0], o[1], o[2], d[0], d[1], d[2])
	if w.Mask != 0 {
		text += fmt.Sprintf(" with mask %#x", w.Mask)
	}
	text += fmt.Sprintf(" hits primitive %d of geometry %d", w.Primitive, w.Geometry)
	if w.Instance != nil {
		text += fmt.Sprintf(" of %s, in instance %d,", w.Structure, *w.Instance)
	}
	text += fmt.Sprintf(" at t = %.7g; through the tree ", w.T)
	if w.TreeT == nil {
		return plain.Text(text + "it misses")
	}
	return plain.Text(text + fmt.Sprintf("its first hit is at t = %.7g", *w.TreeT))
}

func (f *Finding) witnessLines() []string {
	switch {
	case f.Witness != nil:
		return []string{"  witness: " + f.Witness.String()}
	case f.NoWitness != "":
		return []string{"  no witness: " + plain.Text(f.NoWitness)}
	}
	return nil
}

func (t *task) addWitnesses(ctx context.Context, report *Report) error {
	if !t.opts.Witness {
		return nil
	}
	var faults []blame.Fault
	var findings []*Finding
	for i := range report.Findings {
		if f := &report.Findings[i]; blame.HarmOf(f.Code) != blame.Harmless {
			findings = append(findings, f)
			faults = append(faults, blame.Fault{
				Code: f.Code, Structure: f.Structure, Offset: f.Offset, Slot: f.Slot, Geometry: f.Geometry, Primitive: f.Primitive,
			})
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return mapped.Guard(func() error {
		scene := shapes.New(&t.plan)
		cases, err := blame.Investigate(ctx, scene, faults)
		finder := witness.NewFinder(scene)
		for i := 0; i < len(cases) && err == nil; i++ {
			if t.opts.Progress != nil {
				t.opts.Progress("seeking witnesses", float64(i)/float64(len(cases)))
			}
			if proof, reason := finder.Find(&cases[i]); proof == nil {
				findings[i].NoWitness = reason
			} else {
				findings[i].Witness = t.witness(proof)
			}
			err = ctx.Err()
		}
		return err
	})
}

func (t *task) witness(proof *witness.Proof) *Witness {
	w := &Witness{
		Origin: proof.Ray.Origin, Direction: proof.Ray.Direction, T: proof.Hit.T,
		Geometry: proof.Hit.Geometry, Primitive: proof.Hit.Primitive, Instance: unlessNone(proof.Hit.Instance),
	}
	if proof.Ray.Mask != math.MaxUint32 {
		w.Mask = proof.Ray.Mask
	}
	if w.Instance != nil {
		w.Structure = t.plan.Names[proof.Hit.Structure]
	}
	if proof.Tree.Found {
		w.TreeT = new(proof.Tree.Hit.T)
	}
	return w
}
