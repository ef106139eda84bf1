package plan

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/bvhcheck/bvhcheck/bvh"
	"github.com/bvhcheck/bvhcheck/internal/kernel"
)

func keyOf(t kernel.Target) uint64 { return uint64(t.Key.High)<<32 | uint64(t.Key.Low) }

func byKey(a, b kernel.Target) int {
	return cmp.Or(cmp.Compare(keyOf(a), keyOf(b)), cmp.Compare(a.Row, b.Row))
}

// addAddresses starts the table of targets with the structures that have an address, modulo 2^48.
func (p *Plan) addAddresses() {
	for i := range p.Structures {
		if s := &p.Structures[i]; s.Address != (kernel.Address{}) {
			p.Targets = append(p.Targets, kernel.Target{Key: kernel.Address{Low: s.Address.Low, High: s.Address.High & 0xffff}, Row: s.Row})
		}
	}
	slices.SortFunc(p.Targets, byKey)
	for i := range p.Structures {
		p.Structures[i].Addresses = uint32(len(p.Targets))
	}
	for earlier, later := range p.Overlaps() {
		earlier.Ambiguous, later.Ambiguous = true, true
	}
}

// Overlaps yields each structure that starts inside another, after the one that reaches furthest.
func (p *Plan) Overlaps() iter.Seq2[*kernel.Structure, *kernel.Structure] {
	return func(yield func(earlier, later *kernel.Structure) bool) {
		if len(p.Structures) == 0 {
			return
		}
		var end uint64
		var furthest *kernel.Structure
		for _, target := range p.Targets[:p.Structures[0].Addresses] {
			s := &p.Structures[target.Row]
			if keyOf(target) < end && !yield(furthest, s) {
				return
			}
			if own := keyOf(target) + uint64(max(s.Nodes.Size, 1)); own > end {
				end, furthest = own, s
			}
		}
	}
}

// addTargets adds the keys by which a structure's input instances name their targets.
func (p *Plan) addTargets(scene *bvh.Scene, index int) error {
	s := &p.Structures[index]
	for i := range scene.Structures[index].Geometries {
		g := &p.Geometries[int(s.FirstGeometry)+i]
		if g.Type != bvh.Instances || g.Data.Format == bvh.VulkanInstance {
			continue
		}
		if err := p.addKeys(scene, g, scene.Structures[index].Geometries[i].Targets); err != nil {
			return fmt.Errorf("geometry %d: %w", i, err)
		}
	}
	return nil
}

func (p *Plan) addKeys(scene *bvh.Scene, g *kernel.Geometry, names []string) error {
	s := &p.Structures[g.Owner]
	var targetKey func(*bvh.Structure) (uint32, error)
	if g.Data.Format == bvh.Described {
		if _, ok := s.Decoder.(kernel.RecordDecoder); !ok {
			return errors.New("the instances are of the format \"described\", but the structure's layout does not describe instances")
		}
		targetKey = p.Layout(s).TargetKey
	}
	g.FirstTarget = uint32(len(p.Targets))
	for place, name := range names {
		row, ok := p.rowOf[name]
		if !ok {
			// As after a free: the instances that choose it dangle.
			if p.MissingTargets == nil {
				p.MissingTargets = make(map[uint32]string)
			}
			p.MissingTargets[s.Index] = cmp.Or(p.MissingTargets[s.Index], name)
			continue
		}
		key := uint32(place)
		if targetKey != nil {
			var err error
			if key, err = targetKey(&scene.Structures[row]); err != nil {
				return fmt.Errorf("target %q: %w", name, err)
			}
		}
		p.Targets = append(p.Targets, kernel.Target{Key: kernel.Address{Low: key}, Row: row})
	}
	g.Targets = uint32(len(p.Targets)) - g.FirstTarget
	slices.SortFunc(p.Targets[g.FirstTarget:], byKey)
	return nil
}
